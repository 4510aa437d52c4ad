"""Puzzles to learn from, by the million: the product's way of thinning a random grid, on arrays and the bulk kernel.

Most puzzles that are thinned at random are easy, so five in seven are then bred for hardness, by swapping clues while
the kernel needs no fewer guesses.
"""

from concurrent.futures import ThreadPoolExecutor
from os import cpu_count

import numpy as np
from numpy.typing import NDArray

from gridlens.solving.kernel import GAVE_UP, solve_many

Digits = NDArray[np.uint8]

_CHUNK = 2000
_GENERATIONS = (0, 0, 2, 4, 8, 16, 32)
"""How long each chunk is bred, in turn."""
_ADDED_CLUES = 3
_GUESS_LADDER = (0, 2, 4, 7, 11, 16, 24, 36, 54, 80, 120, 180, 270)


def make_games(count: int, seed: int) -> tuple[Digits, Digits]:
    """About `count` distinct puzzles with one solution each, and those solutions: two arrays of (games, 81)."""
    chunks = range(-(-count // _CHUNK))
    with ThreadPoolExecutor(cpu_count()) as pool:
        made = list(pool.map(lambda number: _chunk(min(count, _CHUNK), seed, number), chunks))
    puzzles, solutions = (np.concatenate(part) for part in zip(*made, strict=True))
    _, distinct = np.unique(puzzles.view("V81"), return_index=True)
    order = np.random.default_rng(seed).permutation(distinct)
    return puzzles[order], solutions[order]


def hardness(puzzles: Digits) -> NDArray[np.int64]:
    """How many rungs of a ladder of guesses the kernel's proof climbs. The transposed puzzle's rungs are added."""
    rungs = np.zeros(len(puzzles), np.int64)
    for view in puzzles, puzzles.reshape(-1, 9, 9).transpose(0, 2, 1).reshape(-1, 81)[:, ::-1]:
        climbing = np.arange(len(puzzles))
        for guesses in _GUESS_LADDER:
            climbing = climbing[solve_many(view[climbing], guesses)[0] == GAVE_UP]
            rungs[climbing] += 1
    return rungs


def _chunk(count: int, seed: int, number: int) -> tuple[Digits, Digits]:
    rng = np.random.default_rng([seed, number])
    solutions = _random_grids(count, rng)
    puzzles = _thinned(solutions, rng.random(solutions.shape))
    scores = hardness(puzzles)
    for _ in range(_GENERATIONS[number % len(_GENERATIONS)]):
        children = _mutated(puzzles, solutions, rng)
        child_scores = hardness(children)
        better = child_scores >= scores
        puzzles[better], scores[better] = children[better], child_scores[better]
    return puzzles, solutions


def _random_grids(count: int, rng: np.random.Generator) -> Digits:
    """The three boxes on a diagonal share no row or column, so any digits in them can be completed."""
    seeds = np.zeros((count, 9, 9), np.uint8)
    for corner in (0, 3, 6):
        digits = rng.random((count, 9)).argsort(axis=1) + 1
        seeds[:, corner : corner + 3, corner : corner + 3] = digits.reshape(-1, 3, 3)
    return solve_many(seeds.reshape(-1, 81))[1]


def _mutated(puzzles: Digits, solutions: Digits, rng: np.random.Generator) -> Digits:
    """With a few more clues, which let some of the old ones go."""
    added = (rng.random(puzzles.shape) + (puzzles > 0)).argsort(axis=1).argsort(axis=1) < _ADDED_CLUES
    return _thinned(np.where(added, solutions, puzzles), rng.random(puzzles.shape) + added)


def _thinned(puzzles: Digits, turns: NDArray[np.float64]) -> Digits:
    """Remove every clue that the one solution can do without, those with the lowest `turns` first."""
    puzzles = puzzles.copy()
    order = np.where(puzzles > 0, turns, np.inf).argsort(axis=1)
    for cells in order.T:
        games = np.flatnonzero(puzzles[np.arange(len(puzzles)), cells])
        thinner = puzzles[games]
        thinner[np.arange(len(games)), cells[games]] = 0
        unique = solve_many(thinner)[0] == 1
        puzzles[games[unique]] = thinner[unique]
    return puzzles
