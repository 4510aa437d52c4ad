"""The one model of a puzzle. Every kind is a setting of it."""

from dataclasses import dataclass
from typing import Literal

Cell = tuple[int, int]
"""Row and column, from 0."""
Grid = tuple[tuple[int, ...], ...]
"""Rows of values from 1 to the size, with 0 for an empty cell."""
Kind = Literal["sudoku", "jigsaw", "killer", "kenken"]
Operator = Literal["+", "-", "*", "/", "=", "?"]


@dataclass(frozen=True)
class Cage:
    """Cells whose values make `target` under `op`: `=` for one cell, `?` where the puzzle hides it."""

    cells: tuple[Cell, ...]
    op: Operator
    target: int


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """What a page prints: the givens and the rules that bind them."""

    kind: Kind
    size: int
    givens: Grid
    box: tuple[int, int] | None = None
    regions: Grid | None = None
    diagonal: bool = False
    cages: tuple[Cage, ...] = ()
