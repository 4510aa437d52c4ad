"""Random full grids, and the givens that pin one down."""

from dataclasses import replace
from random import Random

from gridlens.generating.shapes import random_regions
from gridlens.model import Grid, Puzzle, all_cells, empty_grid, grid_from_values
from gridlens.solving import find_solutions_within

_FILL_NODES = 300
_SWAPS_PER_CELL = 12
_THINNING_NODES = 2000
"""Divided by the number of cells, as a large board has more givens to try and slower nodes."""


def random_solution(blank: Puzzle, rng: Random) -> Grid:
    """A random full grid for a puzzle with no clues. A fill that goes astray is cheaper to restart than to repair."""
    nodes = _FILL_NODES
    while not (grids := find_solutions_within(blank, nodes, limit=1, rng=rng).grids):
        nodes += nodes // 2
    return grids[0]


def random_jigsaw(size: int, rng: Random, *, diagonal: bool) -> tuple[Puzzle, Grid]:
    """A Jigsaw with no givens, and one of its solutions. Not every set of regions has any."""
    while True:
        regions = random_regions(size, rng, _SWAPS_PER_CELL * size * size)
        blank = Puzzle(kind="jigsaw", size=size, givens=empty_grid(size), regions=regions, diagonal=diagonal)
        if grids := find_solutions_within(blank, 2 * _FILL_NODES, limit=1, rng=rng).grids:
            return blank, grids[0]


def thin_givens(blank: Puzzle, solution: Grid, rng: Random, count: int) -> Puzzle:
    """Start from the full `solution` and remove givens, down to `count`, while it is easily proved the only one."""
    size = blank.size
    values = [value for row in solution for value in row]
    puzzle, left = replace(blank, givens=solution), len(values)
    for cell in rng.sample(range(len(values)), len(values)):
        if left <= count:
            break
        value, values[cell] = values[cell], 0
        thinner = replace(blank, givens=grid_from_values(values, size))
        if find_solutions_within(thinner, _THINNING_NODES // len(values)).status == "solved":
            puzzle, left = thinner, left - 1
        else:
            values[cell] = value
    return puzzle


def random_givens(solution: Grid, rng: Random, count: int) -> Grid:
    """`count` cells of `solution`, with the rest empty."""
    cells = all_cells(len(solution))
    shown = set(rng.sample(cells, min(count, len(cells))))
    return grid_from_values([solution[r][c] if (r, c) in shown else 0 for r, c in cells], len(solution))
