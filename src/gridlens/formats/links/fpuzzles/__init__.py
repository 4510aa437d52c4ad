"""f-puzzles: LZ-String of JSON. SudokuPad opens the same payload. Each of our rules knows its own key there."""

from gridlens.formats.links.fpuzzles.reading import read, read_payload
from gridlens.formats.links.fpuzzles.writing import FORMAT, write_payload

__all__ = ["FORMAT", "read", "read_payload", "write_payload"]
