"""Random full grids, and choices of their cells."""

from collections.abc import Callable, Container, Iterable
from random import Random

from gridlens.errors import GridlensError
from gridlens.model import Cell, Grid, Puzzle, all_cells
from gridlens.solving import find_solutions_within

_FILL_NODES, _MOST_FILL_NODES = 300, 2000
_FILL_TRIES = 100


def random_solution(blank: Puzzle, rng: Random, check_time: Callable[[], object] = lambda: None) -> Grid:
    """A random full grid for a puzzle with no clues. A fill that goes astray is cheaper to restart than to repair."""
    nodes = max(_FILL_NODES, len(blank.board.cells))
    for _ in range(_FILL_TRIES):
        check_time()
        found = find_solutions_within(blank, nodes, limit=1, rng=rng)
        if found.grids:
            return found.grids[0]
        if found.finished:
            break
        nodes = min(nodes + nodes // 2, _MOST_FILL_NODES)
    cause = f"No grid {'exists' if found.finished else 'turned up'} for a {blank.title}."
    raise GridlensError("unsupported", cause, "Leave out a rule, or ask for another size.")


def givens_of(puzzle: Puzzle) -> list[Cell]:
    return [(r, c) for r, c in puzzle.board.cells if puzzle.givens[r][c]]


def random_givens(solution: Grid, rng: Random, count: int) -> Grid:
    cells = all_cells(len(solution))
    return showing(solution, set(rng.sample(cells, min(count, len(cells)))))


def showing(solution: Grid, cells: Container[object]) -> Grid:
    """These cells of `solution`, with the rest empty."""
    return tuple(tuple(value * ((r, c) in cells) for c, value in enumerate(row)) for r, row in enumerate(solution))


def turned(cells: Iterable[Cell], size: int) -> tuple[Cell, ...]:
    """Where a half turn of a square board takes them."""
    return tuple(sorted((size - 1 - row, size - 1 - column) for row, column in cells))
