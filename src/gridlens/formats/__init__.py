"""Puzzles as text, in and out. `reader` finds them, and `table` lists the formats that are written."""

from gridlens.formats.decoding import decode_lines
from gridlens.formats.reader import looks_like_puzzle, read_puzzles
from gridlens.formats.symbols import puzzle_to_line

__all__ = ["decode_lines", "looks_like_puzzle", "puzzle_to_line", "read_puzzles"]
