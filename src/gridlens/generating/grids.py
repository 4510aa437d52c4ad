"""Random full grids, and the givens that pin one down."""

from collections.abc import Container, Iterable
from dataclasses import replace
from random import Random

from gridlens.generating.recipe import Recipe
from gridlens.generating.shapes import random_regions
from gridlens.model import Cell, Grid, Puzzle, all_cells, empty_grid
from gridlens.solving import find_solutions_within

_FILL_NODES = 300
_SWAPS_PER_CELL = 12
_THINNING_NODES = 2000
"""Divided by the number of cells, as a large board has more givens to try and slower nodes."""


def random_solution(blank: Puzzle, rng: Random) -> Grid:
    """A random full grid for a puzzle with no clues. A fill that goes astray is cheaper to restart than to repair."""
    nodes = _FILL_NODES
    while not (found := find_solutions_within(blank, nodes, limit=1, rng=rng)).grids:
        if found.finished:
            raise ValueError(f"No grid obeys the rules of this {blank.title}.")
        nodes += nodes // 2
    return found.grids[0]


def random_jigsaw(size: int, rng: Random, *, diagonal: bool) -> tuple[Puzzle, Grid]:
    """A Jigsaw with no givens, and one of its solutions. Not every set of regions has any."""
    while True:
        regions = random_regions(size, rng, _SWAPS_PER_CELL * size * size)
        blank = Puzzle(kind="jigsaw", size=size, givens=empty_grid(size), regions=regions, diagonal=diagonal)
        if grids := find_solutions_within(blank, 2 * _FILL_NODES, limit=1, rng=rng).grids:
            return blank, grids[0]


def thin_givens(blank: Puzzle, solution: Grid, rng: Random, recipe: Recipe) -> Puzzle:
    """Start from the full `solution`, and remove as many givens as the recipe allows."""
    cells = all_cells(blank.size)
    full, nodes = replace(blank, givens=solution), _THINNING_NODES // len(cells)
    return without_givens(full, rng.sample(cells, len(cells)), len(cells), nodes, recipe)


def without_givens(puzzle: Puzzle, cells: Iterable[Cell], most: int, nodes: int, recipe: Recipe) -> Puzzle:
    """Remove up to `most` of the givens in `cells`, each only if `nodes` still prove the solution unique."""
    shown, tried = set(givens_of(puzzle)), set[Cell]()
    for cell in (cell for cell in cells if cell not in tried):
        if most <= 0 or len(shown) <= recipe.fewest_givens:
            break
        recipe.time_left()
        tried |= (taken := recipe.with_partners([cell], puzzle.size))
        thinner = replace(puzzle, givens=showing(puzzle.givens, shown - taken))
        if find_solutions_within(thinner, nodes).status == "solved":
            puzzle, shown, most = thinner, shown - taken, most - 1
    return puzzle


def givens_of(puzzle: Puzzle) -> list[Cell]:
    return [(r, c) for r, c in all_cells(puzzle.size) if puzzle.givens[r][c]]


def random_givens(solution: Grid, rng: Random, count: int) -> Grid:
    cells = all_cells(len(solution))
    return showing(solution, set(rng.sample(cells, min(count, len(cells)))))


def showing(solution: Grid, cells: Container[Cell]) -> Grid:
    """These cells of `solution`, with the rest empty."""
    return tuple(tuple(value * ((r, c) in cells) for c, value in enumerate(row)) for r, row in enumerate(solution))
