"""Turn what a caller gives into plain tuples and integers, or say what is wrong with it.

Tables are cached by these values, and a NumPy integer that got in would overflow their bitsets for good.
"""

from collections import Counter
from collections.abc import Iterable
from operator import index

from gridlens.errors import GridlensError
from gridlens.model.board import Board, Cell, Grid, all_cells, cell_name


def checked_values(rows: Iterable[Iterable[int]], size: int, name: str) -> Grid:
    """`rows` as a grid of values from 0 to `size`. The error for anything else calls them `name`."""
    grid = checked_square(rows, size, name)
    if min(map(min, grid)) < 0 or max(map(max, grid)) > size:
        r, c = next((r, c) for r, c in all_cells(size) if not 0 <= grid[r][c] <= size)
        raise invalid(f"The {name} have {grid[r][c]} in {cell_name((r, c))}. Use 1 to {size}, or 0 for an empty cell.")
    return grid


def invalid(message: str) -> GridlensError:
    return GridlensError("invalid_puzzle", message)


def whole_number(value: int, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise invalid(f"The {name} must be a whole number, not {value!r}.") from None


def checked_square(rows: Iterable[Iterable[int]], size: int, name: str) -> Grid:
    try:
        grid = tuple(tuple(map(index, row)) for row in rows)
    except TypeError:
        raise invalid(f"The {name} must be {size} rows of {size} whole numbers.") from None
    if len(grid) != size:
        raise invalid(f"The {name} have {len(grid)} rows. A {size}×{size} board needs {size}.")
    for number, row in enumerate(grid, 1):
        if len(row) != size:
            raise invalid(f"Row {number} of the {name} has {len(row)} cells. A {size}×{size} board needs {size}.")
    return grid


def checked_regions(rows: Grid, size: int) -> Grid:
    regions = checked_square(rows, size, "regions")
    for label, count in Counter(label for row in regions for label in row).items():
        if count != size:
            raise invalid(f"Region {label} has {count} cells. Every region of a {size}×{size} board needs {size}.")
    return regions


def plain_cells(cells: Iterable[Iterable[int]], owner: str) -> tuple[Cell, ...]:
    try:
        return tuple((index(row), index(column)) for row, column in cells)
    except (TypeError, ValueError):
        raise invalid(f"{owner} needs (row, column) pairs of whole numbers for its cells.") from None


def check_cells(cells: tuple[Cell, ...], board: Board, owner: str) -> None:
    """There must be some, each on the board and listed once."""
    if not cells:
        raise invalid(f"{owner} has no cells. Give it some, or remove it.")
    for cell in cells:
        if cell not in board:
            raise invalid(f"{owner} has {cell_name(cell)}, off the {board} board.")
    if len(set(cells)) < len(cells):
        raise invalid(f"{owner} has {cell_name(Counter(cells).most_common(1)[0][0])} twice. List it once.")
