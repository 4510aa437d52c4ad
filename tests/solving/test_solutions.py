from dataclasses import replace
from itertools import count, product
from random import Random

import pytest

from gridlens.generating import make_puzzle
from gridlens.model import Cage, Puzzle, all_cells, empty_grid, grid_from_values, make_rule
from gridlens.solving import find_loose_solutions, find_solutions, find_solutions_within, search
from gridlens.solving.plan import plan_of
from gridlens.solving.probing import probe

WHOLE_BOARD = tuple(all_cells(9))


def blank(kind, size, **fields):
    return Puzzle(kind=kind, size=size, givens=empty_grid(size), **fields)


@pytest.mark.parametrize(
    ("puzzle", "total"),
    [
        (blank("kenken", 3), 12),
        (blank("kenken", 4), 576),
        (blank("sudoku", 4), 288),
        (blank("sudoku", 4, diagonal=True), 48),
    ],
)
def test_counts_match_the_known_numbers_of_grids(puzzle, total):
    found = find_solutions(puzzle, limit=1000, time_limit=600)
    assert found.finished
    assert len(set(found.grids)) == len(found.grids) == total


def test_the_limit_stops_the_count():
    found = find_solutions(blank("sudoku", 9), limit=5)
    assert (len(found.grids), found.finished, found.status) == (5, True, "multiple")
    with pytest.raises(ValueError, match="at least 1"):
        find_solutions(blank("sudoku", 9), limit=0)


def test_clashing_givens_have_no_solution():
    assert find_solutions(Puzzle(kind="sudoku", size=4, givens=((1, 0, 0, 1), *empty_grid(4)[1:]))).status == "none"


def test_a_sparse_grid_with_a_hidden_contradiction_needs_few_nodes():
    # 1, 2 and 3 are barred from all but two cells of the last box, and no single shows it.
    givens = {(6, 0): 1, (6, 1): 2, (6, 2): 3, (7, 3): 1, (7, 4): 2, (7, 5): 3, (8, 8): 4}
    grid = grid_from_values([givens.get(cell, 0) for cell in WHOLE_BOARD], 9)
    assert find_solutions_within(Puzzle(kind="sudoku", size=9, givens=grid), 1500).status == "none"


def test_a_cage_can_cover_the_board():
    puzzle = blank("kenken", 9, cages=(Cage(WHOLE_BOARD, "+", 405),))
    (grid,) = find_solutions_within(puzzle, 500, limit=1).grids
    assert puzzle.is_solved_by(grid)


@pytest.mark.parametrize(
    "puzzle",
    [
        blank("sudoku", 16),
        blank("kenken", 9, cages=(Cage(WHOLE_BOARD[:80], "?", 400),)),
        blank("killer", 16, cages=tuple(Cage(tuple((r, c) for c in range(8)), "+", 68) for r in range(16))),
    ],
)
def test_the_time_limit_stops_building_and_searching(puzzle, monkeypatch):
    clock = count()
    monkeypatch.setattr(search, "monotonic", lambda: next(clock))
    found = find_solutions(puzzle, time_limit=5)
    assert (found.finished, found.status) == (False, "unfinished")
    assert next(clock) < 12


def test_one_solution_without_a_proof_is_unfinished():
    assert search.Solutions((empty_grid(4),), finished=False).status == "unfinished"


def test_random_guesses_follow_the_seed():
    fills = [find_solutions_within(blank("sudoku", 9), 500, limit=1, rng=Random(seed)).grids for seed in (1, 1, 2)]
    assert fills[0] == fills[1] != fills[2]


@pytest.mark.parametrize("seed", range(10))
def test_loose_cages_allow_the_solutions_of_every_combination(seed):
    rng = Random(seed)
    puzzle, _ = make_puzzle(rng.choice(("kenken", "killer")), 4, rng)
    blurred = rng.sample(puzzle.cages, min(4, len(puzzle.cages)))
    cages = [
        [cage, replace(cage, target=cage.target + rng.choice((-1, 1)))] if cage in blurred else [cage]
        for cage in puzzle.cages
    ]
    wanted = {grid for each in product(*cages) for grid in find_solutions(replace(puzzle, cages=each), limit=600).grids}
    found = find_loose_solutions(puzzle, cages, 100_000, limit=600)
    assert (set(found.grids), found.finished) == (wanted, True)


def test_the_time_limit_stops_the_building_of_many_sieves(monkeypatch):
    clock = count()
    monkeypatch.setattr(search, "monotonic", lambda: next(clock))
    lines = [make_rule("between-line", cells=WHOLE_BOARD[at : at + 20]) for at in range(60)]
    assert find_solutions(blank("sudoku", 9, rules=lines), time_limit=5).status == "unfinished"
    assert next(clock) < 12


def test_regions_past_those_that_become_houses_still_forbid_repeats():
    rng, solution = Random(0), make_puzzle("sudoku", 4, Random(0))[1]
    places = [[cell for cell in all_cells(4) if solution[cell[0]][cell[1]] == value] for value in range(1, 5)]
    regions = [make_rule("extra-region", cells=cells) for cells in rng.sample(list(product(*places)), 100)]
    puzzle = blank("sudoku", 4, rules=regions)
    found = find_solutions(puzzle, limit=100).grids
    assert len(found) == 24 and all(map(puzzle.is_solved_by, found))


def test_probing_shares_the_peers_of_cells_that_must_be_equal():
    plan = plan_of(blank("sudoku", 9, rules=[make_rule("clone", cells=[(0, 0)], copy=[(4, 4)])]))
    layout, five_at = plan.layout.with_own_placing(), lambda row, column: (9 * row + column) * 9 + 4
    probe(plan.start, layout, [], lambda: None)
    assert plan.layout.placing[five_at(0, 0)] & layout.bits_of[five_at(4, 8)]
    assert not layout.placing[five_at(0, 0)] & layout.bits_of[five_at(4, 8)]
    assert not layout.placing[five_at(4, 8)] & layout.bits_of[five_at(0, 0)]
