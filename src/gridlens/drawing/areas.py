"""What form some cells make."""

from collections.abc import Sequence
from itertools import pairwise

from gridlens.model import Cell, neighbours
from gridlens.model.board import step_between


def is_rectangle(cells: Sequence[Cell]) -> bool:
    rows, columns = {row for row, _ in cells}, {column for _, column in cells}
    return len(cells) == (max(rows) - min(rows) + 1) * (max(columns) - min(columns) + 1)


def is_diagonal(cells: Sequence[Cell]) -> bool:
    return steps_along(cells) in ({(1, 1)}, {(1, -1)})


def steps_along(cells: Sequence[Cell]) -> set[Cell]:
    """The ways, down and right, from each cell to the next."""
    return {step_between(*pair) for pair in pairwise(cells)}


def touch(one: Sequence[Cell], other: Sequence[Cell]) -> bool:
    """Whether they overlap or share an edge."""
    return not set(other).isdisjoint(near for cell in one for near in (cell, *neighbours(cell)))
