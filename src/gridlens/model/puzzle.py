"""The one model of a puzzle. Every kind is a setting of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod
from operator import index
from typing import Literal, get_args

from gridlens.errors import GridlensError

Cell = tuple[int, int]
"""Row and column, from 0."""
Grid = tuple[tuple[int, ...], ...]
"""Rows of values from 1 to the size, with 0 for an empty cell."""
Kind = Literal["sudoku", "jigsaw", "killer", "kenken"]
Operator = Literal["+", "-", "*", "/", "=", "?"]

KINDS: tuple[Kind, ...] = get_args(Kind)
OPERATORS: tuple[Operator, ...] = get_args(Operator)
MAX_SIZE = 16
MAX_KENKEN_SIZE = 9


@dataclass(frozen=True)
class House:
    """Cells that hold every value once, and what a person calls them: "row 3", "box 5"."""

    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Cage:
    """Cells whose values make `target` under `op`: `=` for one cell, `?` where the puzzle hides it."""

    cells: tuple[Cell, ...]
    op: Operator
    target: int

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "cells", tuple((index(row), index(column)) for row, column in self.cells))
            object.__setattr__(self, "target", index(self.target))
        except (TypeError, ValueError):
            raise _invalid(
                "A cage needs (row, column) pairs for its cells and a whole number for its target."
            ) from None

    def is_met_by(self, values: Sequence[int]) -> bool:
        """Whether `values` make the target. `-` and `/` take all the others from, or into, the largest."""
        return makes_target(self.op, self.target, values)


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """What a page prints: the givens and the rules that bind them.

    A malformed puzzle raises `GridlensError`. Clues that merely contradict each other are well formed.
    A Sudoku or Killer with neither `box` nor `regions` gets the usual box for its size.
    """

    kind: Kind
    size: int
    givens: Grid
    box: tuple[int, int] | None = None
    regions: Grid | None = None
    diagonal: bool = False
    cages: tuple[Cage, ...] = ()

    def __post_init__(self) -> None:
        # Tables are cached by these values, and a NumPy integer that got in would overflow their bitsets for good.
        object.__setattr__(self, "size", _whole(self.size, "size"))
        object.__setattr__(self, "diagonal", bool(self.diagonal))
        object.__setattr__(self, "cages", tuple(self.cages))
        check_size(self.kind, self.size)
        object.__setattr__(self, "givens", checked_values(self.givens, self.size, "givens"))
        if self.regions is not None:
            object.__setattr__(self, "regions", _checked_regions(self.regions, self.size))
        object.__setattr__(self, "box", _checked_box(self))
        _check_cages(self)

    @property
    def houses(self) -> tuple[House, ...]:
        """Rows, columns, boxes or regions, then diagonals."""
        return houses_of(self.size, self.box, self.regions, self.diagonal)

    def is_solved_by(self, grid: Grid) -> bool:
        """Whether `grid` keeps the givens and obeys every house and cage."""
        if len(grid) != self.size or any(len(row) != self.size for row in grid):
            return False
        if any(self.givens[r][c] not in (0, grid[r][c]) for r, c in all_cells(self.size)):
            return False
        every_value = set(range(1, self.size + 1))
        if any({grid[r][c] for r, c in house.cells} != every_value for house in self.houses):
            return False
        for cage in self.cages:
            values = [grid[r][c] for r, c in cage.cells]
            if not cage.is_met_by(values) or (self.kind == "killer" and len(set(values)) < len(values)):
                return False
        return True


def is_plain(puzzle: Puzzle) -> bool:
    """Whether it is the classic 9×9 Sudoku."""
    return (puzzle.kind, puzzle.size, puzzle.diagonal) == ("sudoku", 9, False)


def makes_target(op: Operator, target: int, values: Sequence[int]) -> bool:
    """Whether `values` make `target` under `op`."""
    match op:
        case "+" | "=":
            return sum(values) == target
        case "*":
            return prod(values) == target
        case "-":
            return 2 * max(values) - sum(values) == target
        case "/":
            return max(values) ** 2 == target * prod(values)
        case "?":
            return any(makes_target(shown, target, values) for shown in ("+", "*", "-", "/"))


def cell_name(cell: Cell) -> str:
    """The name that solvers use, counting from 1: `(0, 1)` is "r1c2"."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def all_cells(size: int) -> list[Cell]:
    """Every cell, in reading order."""
    return [(row, column) for row in range(size) for column in range(size)]


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """The four cells that share an edge with `cell`, on the board or off it."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def connected_parts(cells: Collection[Cell]) -> list[tuple[Cell, ...]]:
    """`cells` split into pieces that are joined by edges, in reading order."""
    left, parts = set(cells), []
    while left:
        part = [min(left)]
        left.remove(part[0])
        for cell in part:
            joined = left.intersection(neighbours(cell))
            left -= joined
            part += joined
        parts.append(tuple(sorted(part)))
    return parts


def empty_grid(size: int) -> Grid:
    """A grid with no values."""
    return ((0,) * size,) * size


def grid_from_values(values: Sequence[int], size: int) -> Grid:
    """Fold values in reading order into rows."""
    return tuple(tuple(values[start : start + size]) for start in range(0, size * size, size))


def box_numbers(size: int, box: tuple[int, int]) -> list[int]:
    """Each cell's box, from 0, in reading order."""
    tall, wide = box
    return [row // tall * tall + column // wide for row, column in all_cells(size)]


def box_shapes(size: int) -> tuple[tuple[int, int], ...]:
    """Every box, as rows and columns of at least 2, that tiles a board of this size."""
    return tuple((rows, size // rows) for rows in range(2, size // 2 + 1) if size % rows == 0)


def default_box(size: int) -> tuple[int, int] | None:
    """The squarest box that is no taller than wide, or None where the size has no boxes."""
    return max((shape for shape in box_shapes(size) if shape[0] <= shape[1]), default=None)


@lru_cache(maxsize=64)
def houses_of(size: int, box: tuple[int, int] | None, regions: Grid | None, diagonal: bool) -> tuple[House, ...]:
    """The houses of a board: rows, columns, boxes or regions, then diagonals."""
    line, cells = range(size), all_cells(size)
    houses = [House(f"row {r + 1}", tuple((r, c) for c in line)) for r in line]
    houses += [House(f"column {c + 1}", tuple((r, c) for r in line)) for c in line]
    if box is not None:
        tall, wide = box
        for number in line:
            top, left = number // tall * tall, number % tall * wide
            houses.append(House(f"box {number + 1}", tuple((top + i // wide, left + i % wide) for i in line)))
    if regions is not None:
        for label in dict.fromkeys(regions[r][c] for r, c in cells):
            members = tuple((r, c) for r, c in cells if regions[r][c] == label)
            houses.append(House(f"the region at {cell_name(members[0])}", members))
    if diagonal:
        houses.append(House("the falling diagonal", tuple((i, i) for i in line)))
        houses.append(House("the rising diagonal", tuple((i, size - 1 - i) for i in line)))
    return tuple(houses)


def check_size(kind: Kind, size: int) -> None:
    """Raise `GridlensError` unless a puzzle of this kind can have this size."""
    if kind not in KINDS:
        raise _invalid(f"{kind!r} is not a kind of puzzle. Use one of {', '.join(KINDS)}.")
    largest = MAX_KENKEN_SIZE if kind == "kenken" else MAX_SIZE
    if size > largest:
        raise GridlensError("too_large", f"The board is {size}×{size}. A {kind} can be at most {largest}×{largest}.")
    if size < 2:
        raise _invalid(f"The size is {size}. A board must be at least 2×2.")


def checked_values(rows: Iterable[Iterable[int]], size: int, name: str) -> Grid:
    """`rows` as a grid of values from 0 to `size`. The error for anything else calls them `name`."""
    grid = _checked_square(rows, size, name)
    if min(map(min, grid)) < 0 or max(map(max, grid)) > size:
        r, c = next((r, c) for r, c in all_cells(size) if not 0 <= grid[r][c] <= size)
        raise _invalid(f"The {name} have {grid[r][c]} in {cell_name((r, c))}. Use 1 to {size}, or 0 for an empty cell.")
    return grid


def _invalid(message: str) -> GridlensError:
    return GridlensError("invalid_puzzle", message)


def _whole(value: int, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise _invalid(f"The {name} must be a whole number, not {value!r}.") from None


def _checked_square(rows: Iterable[Iterable[int]], size: int, name: str) -> Grid:
    try:
        grid = tuple(tuple(map(index, row)) for row in rows)
    except TypeError:
        raise _invalid(f"The {name} must be {size} rows of {size} whole numbers.") from None
    if len(grid) != size:
        raise _invalid(f"The {name} have {len(grid)} rows. A {size}×{size} board needs {size}.")
    for number, row in enumerate(grid, 1):
        if len(row) != size:
            raise _invalid(f"Row {number} of the {name} has {len(row)} cells. A {size}×{size} board needs {size}.")
    return grid


def _checked_regions(rows: Grid, size: int) -> Grid:
    regions = _checked_square(rows, size, "regions")
    for label, count in Counter(label for row in regions for label in row).items():
        if count != size:
            raise _invalid(f"Region {label} has {count} cells. Every region of a {size}×{size} board needs {size}.")
    return regions


def _checked_box(puzzle: Puzzle) -> tuple[int, int] | None:
    kind, size, box = puzzle.kind, puzzle.size, puzzle.box
    if puzzle.regions is not None:
        if kind not in ("jigsaw", "killer"):
            raise _invalid(f"A {kind} has no regions. Remove them, or make the kind jigsaw.")
        if box is not None:
            raise _invalid("The puzzle has both a box and regions. Give one of them.")
        return None
    if kind == "jigsaw":
        raise _invalid("A jigsaw needs regions: a grid with the number of each cell's region.")
    if kind == "kenken":
        if box is not None:
            raise _invalid("A kenken has no boxes. Remove the box, or make the kind killer.")
        return None
    shapes = box_shapes(size)
    if not shapes:
        raise _invalid(f"No boxes tile a {size}×{size} board. Use a size such as 4, 6, 8, 9, 12 or 16, or a jigsaw.")
    if box is None:
        return default_box(size)
    if tuple(box) not in shapes:
        choices = " or ".join(f"{rows}×{columns}" for rows, columns in shapes)
        raise _invalid(f"Boxes of {'×'.join(map(str, box))} don't tile a {size}×{size} board. Use {choices}.")
    return shapes[shapes.index((box[0], box[1]))]


def _check_cages(puzzle: Puzzle) -> None:
    if puzzle.cages and puzzle.kind not in ("killer", "kenken"):
        raise _invalid(f"A {puzzle.kind} has no cages. Remove them, or make the kind killer or kenken.")
    allowed = ("+", "=") if puzzle.kind == "killer" else OPERATORS
    owners: dict[Cell, int] = {}
    for number, cage in enumerate(puzzle.cages, 1):
        if not cage.cells:
            raise _invalid(f"Cage {number} has no cells. Give it some, or remove it.")
        if cage.op not in allowed:
            raise _invalid(f"Cage {number} has the operator {cage.op!r}. A {puzzle.kind} uses {' '.join(allowed)}.")
        if cage.op == "=" and len(cage.cells) > 1:
            raise _invalid(f"Cage {number} has {len(cage.cells)} cells, but = is for one. Give its operator.")
        if cage.target < 0:
            raise _invalid(f"Cage {number} has the target {cage.target}. Write it without a sign.")
        for cell in cage.cells:
            if not (0 <= cell[0] < puzzle.size and 0 <= cell[1] < puzzle.size):
                raise _invalid(f"Cage {number} has {cell_name(cell)}, off the {puzzle.size}×{puzzle.size} board.")
            if cell in owners:
                raise _invalid(f"{cell_name(cell)} is in cage {owners[cell]} and again in cage {number}. List it once.")
            owners[cell] = number
