"""Towers, which is Skyscrapers: the clues above, below, left and right, parted by `/`, and then any givens."""

import re
from collections.abc import Sequence

from gridlens.formats.tatham.packing import damaged, needed_parts, packed_grid, tokens, unpacked_grid
from gridlens.formats.writing import NoRoomError, check_held
from gridlens.model import Board, Cell, Puzzle, check_size
from gridlens.model.rules.outside import Skyscraper

LOOK = re.compile(r"(?![\d/]*\b0\b)(?:\d{0,2}/){6}[\d/]*+(?:,|$)")
"""With a 0, it is a Sudoku whose cells are parted by slashes."""
_GIVENS = re.compile(r"(?!\dd[ehxu]$)(?:[a-z]{1,2}$|[a-z]{1,3}\d|\d\d?[a-z_])")
"""A word or a number after the clues is another field of a table."""
_SIZES = range(3, 10)
"""The game's own limits."""


def read(size: int, parts: Sequence[str]) -> Puzzle:
    check_size("skyscrapers", size)
    board, places = Board(size, size, size), _places(size)
    tokens(parts[0], "[0-9]{1,2}(?![0-9])|/", "clues")
    if len(clues := parts[0].split("/")) != len(places):
        raise damaged(f"This Towers ID has {len(clues)} places for clues, but a {board} board has {len(places)}")
    if odd := [clue for clue in clues if clue and int(clue) not in board.values]:
        raise damaged(f"The clue {odd[0]} is no count of towers from 1 to {size}")
    has_givens = len(parts) > 1 and bool(_GIVENS.match(parts[1]))
    parts = needed_parts(parts, "Towers", ["clues"] + ["givens"] * has_givens)
    return Puzzle(
        kind="skyscrapers",
        size=size,
        givens=unpacked_grid(parts[1], size, "givens") if has_givens else board.empty_grid,
        rules=tuple(Skyscraper.beside(at, int(clue), board) for at, clue in zip(places, clues, strict=True) if clue),
    )


def _places(size: int) -> list[Cell]:
    line, ends = range(size), (-1, size)
    return [(end, at) for end in ends for at in line] + [(at, end) for end in ends for at in line]


def write(puzzle: Puzzle) -> str:
    check_held(puzzle, ["skyscrapers"])
    board = puzzle.board
    if puzzle.size not in _SIZES:
        raise NoRoomError(f"a {board} board of Skyscrapers")
    clues = {rule.shapes(board)[0].cell: rule.value for rule in puzzle.rules if isinstance(rule, Skyscraper)}
    if len(clues) < len(puzzle.rules):
        raise NoRoomError("two clues in one place")
    if odd := [clue for clue in clues.values() if clue not in board.values]:
        raise NoRoomError(f"a clue of {odd[0]}")
    givens = f",{packed_grid(puzzle.givens)}" if any(map(any, puzzle.givens)) else ""
    return f"{puzzle.size}:{'/'.join(str(clues.get(place, '')) for place in _places(puzzle.size))}{givens}"
