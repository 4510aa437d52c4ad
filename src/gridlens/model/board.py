"""Cells, grids of values, and the board that they lie on."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

Cell = tuple[int, int]
"""Row and column, from 0."""
Grid = tuple[tuple[int, ...], ...]
"""Rows of values from 1, with 0 for a cell that is empty or holds no digit."""


@dataclass(frozen=True)
class Board:
    """A rectangle of cells. Each, but for the `holes`, takes a value from 1 to `digits`."""

    rows: int
    columns: int
    digits: int
    holes: frozenset[Cell] = frozenset()
    squares: tuple[Cell, ...] = ((0, 0),)
    """The first cell of each Latin square on it. A Samurai has five, and a Kakuro none."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Those that take a value, in reading order."""
        every = ((row, column) for row in range(self.rows) for column in range(self.columns))
        return tuple(cell for cell in every if cell not in self.holes)

    @property
    def values(self) -> range:
        return range(1, self.digits + 1)

    @property
    def is_one_square(self) -> bool:
        return len(self.squares) == 1

    @cached_property
    def empty_grid(self) -> Grid:
        return ((0,) * self.columns,) * self.rows

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.columns and cell not in self.holes

    def __str__(self) -> str:
        return f"{self.rows}×{self.columns}"

    def grid_of(self, values: Iterable[int]) -> Grid:
        """Lay out a value for each of `cells`."""
        rows = [[0] * self.columns for _ in range(self.rows)]
        for (row, column), value in zip(self.cells, values, strict=True):
            rows[row][column] = value
        return tuple(map(tuple, rows))

    def ray(self, start: Cell, step: Cell) -> tuple[Cell, ...]:
        """The cells from `start` on, up to the edge or a hole."""
        cells = []
        while start in self:
            cells.append(start)
            start = moved(start, step)
        return tuple(cells)

    def pairs(self, steps: Iterable[Cell] = ((0, 1), (1, 0))) -> list[tuple[Cell, Cell]]:
        """Each two cells that are one of `steps` apart: by default, that share an edge."""
        return [(cell, moved(cell, step)) for cell, step in product(self.cells, steps) if moved(cell, step) in self]


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + times * step[0], cell[1] + times * step[1]


def step_between(start: Cell, end: Cell) -> Cell:
    return moved(end, start, -1)


def cell_name(cell: Cell) -> str:
    """The name that solvers use, counting from 1: `(0, 1)` is "r1c2"."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def number_alphabet(size: int) -> tuple[str, ...]:
    """How each value is printed, unless a page has symbols of its own."""
    return tuple(str(value) for value in range(1, size + 1))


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


def areas_of(labels: Grid) -> list[tuple[Cell, ...]]:
    """The cells that share each label, in reading order."""
    areas: dict[int, list[Cell]] = {}
    for row, line in enumerate(labels):
        for column, label in enumerate(line):
            areas.setdefault(label, []).append((row, column))
    return list(map(tuple, areas.values()))


def empty_grid(size: int) -> Grid:
    """A square grid with no values."""
    return ((0,) * size,) * size


def grid_from_values(values: Sequence[int], columns: int) -> Grid:
    """Fold values in reading order into rows."""
    return tuple(tuple(values[start : start + columns]) for start in range(0, len(values), columns))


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
