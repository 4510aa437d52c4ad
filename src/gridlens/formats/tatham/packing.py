"""What the IDs of several games share: their parts, and how they pack walls and grids."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, groupby
from string import ascii_lowercase

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt
from gridlens.formats.writing import Area
from gridlens.model import Cell, Grid, all_cells, grid_from_values
from gridlens.model.checks import invalid

RUNS = "_" + ascii_lowercase
"""Each symbol stands for as many open edges, or blanks, as its place here."""
_MORE_OF_AN_ID = re.compile(r"(?=.*_)[a-z_]{10}|(?:[asmd]\d+){2}|\d\w*+:[a-z_\d/]{4}")


def needed_parts(parts: Sequence[str], game: str, names: list[str]) -> Sequence[str]:
    """Further parts are other fields of a table, unless they look like more of an ID."""
    if len(parts) < len(names) or any(_MORE_OF_AN_ID.match(part) for part in parts[len(names) :]):
        raise damaged(f"Commas part this {game} ID into {len(parts)}, but it needs {len(names)}: {', '.join(names)}")
    return parts[: len(names)]


def damaged(problem: str) -> GridlensError:
    return invalid(f"{problem}. Copy the whole game ID again.")


def tokens(text: str, pattern: str, name: str) -> list[str]:
    if stray := re.sub(pattern, "", text):
        raise damaged(f"{excerpt(stray)} has no meaning in the {name}")
    return re.findall(pattern, text)


@cache
def _inner_edges(size: int) -> list[tuple[Cell, Cell]]:
    """The cells on either side of each edge, in the order in which an ID lists its walls."""
    upright = [((r, c), (r, c + 1)) for r in range(size) for c in range(size - 1)]
    return upright + [((r, c), (r + 1, c)) for c in range(size) for r in range(size - 1)]


def areas_between(runs: Iterable[int], size: int, run_without_wall: int) -> list[Area]:
    """The cells that open edges join, ordered by first cell. Each run of open edges but one ends in a wall."""
    edges = _inner_edges(size)
    is_open: list[bool] = []
    for run in runs:
        is_open += [True] * run + [False] * (run != run_without_wall)
        if len(is_open) > len(edges) + 1:
            break
    if len(is_open) != len(edges) + 1 or is_open[-1]:  # an imaginary wall ends the list
        amount = "few" if len(is_open) <= len(edges) else "many"
        raise damaged(f"The walls describe too {amount} edges for a {size}×{size} board")
    area_of = {cell: [cell] for cell in all_cells(size)}
    for one, other in compress(edges, is_open):
        if (area := area_of[one]) is not area_of[other]:
            area += area_of[other]
            for cell in area:
                area_of[cell] = area
    return [tuple(sorted(area)) for cell, area in area_of.items() if cell == min(area)]


def walls_of(areas: Sequence[Area], size: int, run_without_wall: int) -> str:
    owner = {cell: number for number, area in enumerate(areas) for cell in area}
    walls, run = "", 0
    for one, other in _inner_edges(size):
        is_wall = owner[one] != owner[other]
        run += not is_wall
        if is_wall or run == run_without_wall:
            walls, run = walls + RUNS[run], 0
    return walls + RUNS[run]


def unpacked_grid(text: str, size: int, name: str) -> Grid:
    runs = tokens(text, r"\d{1,9}|[_a-z]", name)
    values = [value for token in runs for value in ([int(token)] if token.isdigit() else [0] * RUNS.index(token))]
    if len(values) != size * size:
        raise damaged(f"The {name} fill {len(values)} cells, but the board has {size * size}")
    return grid_from_values(values, size)


def packed_grid(grid: Grid) -> str:
    parts = []
    for is_filled, run in groupby((value for row in grid for value in row), bool):
        values = list(run)
        whole, rest = divmod(len(values), len(ascii_lowercase))
        parts.append("_".join(map(str, values)) if is_filled else "z" * whole + (RUNS[rest] if rest else ""))
    return "".join(parts)
