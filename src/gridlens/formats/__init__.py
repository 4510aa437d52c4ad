"""Puzzles as text, in and out."""

from gridlens.formats.decoding import decode_lines
from gridlens.formats.json_lines import puzzle_to_json
from gridlens.formats.one_line import puzzle_to_line
from gridlens.formats.reader import looks_like_puzzle, read_puzzles
from gridlens.formats.values import TextPuzzle

__all__ = ["TextPuzzle", "decode_lines", "looks_like_puzzle", "puzzle_to_json", "puzzle_to_line", "read_puzzles"]
