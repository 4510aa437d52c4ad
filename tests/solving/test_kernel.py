import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random

import numpy as np
import pytest

from gridlens.generating import make_puzzle
from gridlens.model import Puzzle, grid_from_values
from gridlens.solving import find_solutions

pytest.importorskip("numba")

from gridlens.solving.kernel import GAVE_UP, solve_many

CELLS = np.arange(81)
HOUSE_OF = (CELLS // 9, CELLS % 9, CELLS // 27 * 3 + CELLS % 9 // 3)


@pytest.fixture(scope="module")
def made():
    """The givens and the solutions of puzzles with as few givens as possible."""
    pairs = [make_puzzle("sudoku", 9, Random(seed)) for seed in range(20)]
    return as_rows([puzzle.givens for puzzle, _ in pairs]), as_rows([solution for _, solution in pairs])


@pytest.fixture(scope="module")
def altered(made):
    """Those puzzles with a cell or two emptied, filled or changed."""
    rng = Random(0)
    rows = np.repeat(made[0], 30, axis=0)
    for row in rows:
        for _ in range(rng.randint(1, 2)):
            row[rng.choice(rng.choice([CELLS, row.nonzero()[0]]).tolist())] = rng.choice([0, rng.randint(1, 9)])
    return rows


def as_rows(grids):
    return np.array(grids, np.uint8).reshape(-1, 81)


def solves(givens, solution):
    houses = [solution[house_of == house] for house_of in HOUSE_OF for house in range(9)]
    return all(set(house) == set(range(1, 10)) for house in houses) and (solution == givens)[givens > 0].all()


def engine_count(givens):
    return len(find_solutions(Puzzle(kind="sudoku", size=9, givens=grid_from_values(givens.tolist(), 9))).grids)


def test_unique_puzzles_and_full_grids_get_their_solutions(made):
    for givens in made:
        counts, solutions = solve_many(givens)
        assert (counts == 1).all()
        assert (solutions == made[1]).all()


def test_the_counts_are_those_of_the_engine(altered):
    counts, solutions = solve_many(altered)
    assert counts.tolist() == [engine_count(givens) for givens in altered]
    assert set(counts) == {0, 1, 2}
    assert all(map(solves, altered[counts > 0], solutions[counts > 0]))


def test_two_equal_givens_have_no_solution_exactly_if_they_share_a_house():
    pairs = list(combinations(CELLS, 2))
    givens = np.zeros((len(pairs), 81), np.uint8)
    for index, pair in enumerate(pairs):
        givens[index, pair] = 1 + index % 9
    expected = [0 if any(house_of[a] == house_of[b] for house_of in HOUSE_OF) else 2 for a, b in pairs]
    assert solve_many(givens)[0].tolist() == expected


def test_a_full_grid_with_any_digit_wrong_has_no_solution(made):
    givens = np.repeat(made[1][:1], 81 * 8, axis=0)
    for index, row in enumerate(givens):
        cell, step = divmod(index, 8)
        row[cell] = (row[cell] + step) % 9 + 1
    assert not solve_many(givens)[0].any()


def test_the_empty_grid_has_many_solutions():
    empty = np.zeros((1, 81), np.uint8)
    counts, solutions = solve_many(empty)
    assert counts.tolist() == [2]
    assert solves(empty[0], solutions[0])


def test_no_puzzles_give_no_answers():
    counts, solutions = solve_many(np.zeros((0, 81), np.uint8))
    assert (counts.shape, solutions.shape) == ((0,), (0, 81))


@pytest.mark.parametrize("bound", [0, 1, 3])
def test_at_the_bound_a_puzzle_is_given_up_and_never_miscounted(altered, bound):
    true_counts, _ = solve_many(altered)
    counts, _ = solve_many(altered, bound)
    decided = counts != GAVE_UP
    assert 0 < decided.sum() < len(altered)
    assert (counts == true_counts)[decided].all()


def test_threads_do_not_disturb_each_other(altered):
    batch = np.tile(altered, (10, 1))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(solve_many, [batch] * 4))
    for result in results:
        assert all(map(np.array_equal, result, solve_many(batch)))


def test_read_only_and_strided_arrays_are_taken(made):
    givens, solutions = made
    assert (solve_many(np.frombuffer(givens.tobytes(), np.uint8).reshape(-1, 81))[1] == solutions).all()
    assert (solve_many(np.asfortranarray(givens)[::2])[1] == solutions[::2]).all()


@pytest.mark.parametrize(
    "givens",
    [np.full((1, 81), 10, np.uint8), np.zeros((1, 80), np.uint8), np.zeros(81, np.uint8), np.zeros((1, 81), int)],
)
def test_other_arrays_are_refused(givens):
    with pytest.raises(ValueError, match="only 0 to 9"):
        solve_many(givens)


def test_it_works_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    only_an_impossible_folder = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    program = "from gridlens.solving.kernel import np, solve_many; print(solve_many(np.zeros((1, 81), np.uint8))[0])"
    run = subprocess.run(
        [sys.executable, "-c", program], env=os.environ | only_an_impossible_folder, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("[2]\n", "")
