"""Turn what a caller gives into plain tuples and integers, or say what is wrong with it.

Tables are cached by these values, and a NumPy integer that got in would overflow their bitsets for good.
"""

from collections import Counter
from collections.abc import Iterable
from operator import index

from gridlens.errors import GridlensError
from gridlens.model.board import Board, Cell, Grid, cell_name


def checked_values(rows: Iterable[Iterable[int]], board: Board, name: str) -> Grid:
    """`rows` as a grid of the board's values, or 0. The error for anything else calls them `name`."""
    grid, most = checked_grid(rows, board.rows, board.columns, name), board.digits
    if min(map(min, grid)) < 0 or max(map(max, grid)) > most:
        r, c = next((r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if not 0 <= value <= most)
        raise invalid(f"The {name} have {grid[r][c]} in {cell_name((r, c))}. Use 1 to {most}, or 0 for an empty cell.")
    for r, c in sorted(board.holes):
        if grid[r][c]:
            raise invalid(f"The {name} have {grid[r][c]} in {cell_name((r, c))}, which holds no digit. Put 0 there.")
    return grid


def invalid(message: str) -> GridlensError:
    return GridlensError("invalid_puzzle", message)


def whole_number(value: int, name: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise invalid(f"The {name} must be a whole number, not {value!r}.") from None


def checked_grid(lines: Iterable[Iterable[int]], rows: int, columns: int, name: str) -> Grid:
    try:
        grid = tuple(tuple(map(index, row)) for row in lines)
    except TypeError:
        raise invalid(f"The {name} must be {rows} rows of {columns} whole numbers.") from None
    if len(grid) != rows:
        raise invalid(f"The {name} have {len(grid)} rows. A {rows}×{columns} board needs {rows}.")
    for number, row in enumerate(grid, 1):
        if len(row) != columns:
            raise invalid(f"Row {number} of the {name} has {len(row)} cells. A {rows}×{columns} board needs {columns}.")
    return grid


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
        if cell in board.holes:
            raise invalid(f"{owner} has {cell_name(cell)}, which holds no digit.")
        if cell not in board:
            raise invalid(f"{owner} has {cell_name(cell)}, off the {board} board.")
    if len(set(cells)) < len(cells):
        raise invalid(f"{owner} has {cell_name(Counter(cells).most_common(1)[0][0])} twice. List it once.")
