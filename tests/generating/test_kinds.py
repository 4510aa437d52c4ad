"""Each kind looks as it does in print."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

import gridlens
from gridlens.generating import make_puzzle
from gridlens.generating.blocks import random_board
from gridlens.generating.grids import givens_of, turned
from gridlens.generating.sums import Sums
from gridlens.model import Board, Puzzle, areas_of, connected_parts
from gridlens.model.rules.kakuro import runs_of
from gridlens.solving import find_solutions


def easy(kind, seed=0, **options):
    fresh = gridlens.generate(kind, difficulty="easy", seed=seed, **options)
    assert find_solutions(fresh.puzzle, time_limit=600).grids == (fresh.solution,)
    return fresh.puzzle


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (5, 12), (10, 10), (13, 8), (16, 16)])
def test_a_kakuros_pattern_is_symmetric_and_connected_with_runs_of_two_to_nine(rows, columns):
    boards = [random_board(rows, columns, Random(seed), openness=36, symmetric=True) for seed in range(6)]
    assert any(boards)
    for board in filter(None, boards):
        assert {(rows - r, columns - c) for r, c in board.cells} == set(board.cells)
        assert {r for r, _ in board.cells} == set(range(1, rows))
        assert {c for _, c in board.cells} == set(range(1, columns))
        assert len(connected_parts(board.cells)) == 1
        assert all(2 <= len(cells) <= 9 for _, cells in runs_of(board))


def test_a_kakuro_has_a_sum_for_every_run_and_nothing_else():
    puzzle = easy("kakuro", size=7, columns=9)
    assert {cage.cells for cage in puzzle.cages} == {cells for _, cells in runs_of(puzzle.board)}
    assert (str(puzzle.board), givens_of(puzzle), puzzle.rules) == ("7×9", [], ())


@pytest.mark.parametrize("seed", range(10))
def test_a_run_keeps_just_the_digits_of_its_fillings(seed):
    rng = Random(seed)
    filling = rng.sample(range(1, 10), 8)
    known = [rng.getrandbits(9) | 1 << digit - 1 for digit in filling]
    sums = Sums(Board(2, 4, 9, squares=()))
    revised = sums.revised(filling, known, [0, 1])
    for run in sums.runs[0], sums.runs[2]:
        ways = [
            digits
            for digits in permutations(range(1, 10), len(run))
            if sum(digits) == sum(filling[cell] for cell in run)
            and all(revised[cell] >> digit - 1 & 1 for cell, digit in zip(run, digits, strict=True))
        ]
        assert tuple(filling[cell] for cell in run) in ways
        assert [revised[cell] for cell in run] == [sum({1 << way[at] - 1 for way in ways}) for at in range(len(run))]


@pytest.mark.parametrize(("rows", "columns", "largest"), [(7, 7, 5), (4, 9, 5), (11, 13, 6)])
def test_a_suguru_has_regions_of_mostly_four_and_five_and_few_givens(rows, columns, largest):
    puzzle, solution = make_puzzle("suguru", rows, Random(0), columns=columns)
    regions = areas_of(puzzle.regions)
    assert puzzle.is_solved_by(solution)
    assert all(len(connected_parts(cells)) == 1 and len(cells) <= largest for cells in regions)
    assert sum(len(cells) for cells in regions if len(cells) in (4, 5)) > rows * columns * 0.6
    assert len(givens_of(puzzle)) < rows * columns / 3


@pytest.mark.parametrize("seed", range(3))
def test_a_futoshiki_has_signs_and_few_givens(seed):
    puzzle = easy("futoshiki", seed)
    assert len(givens_of(puzzle)) <= 4 < len(puzzle.rules) <= 20


@pytest.mark.parametrize("seed", range(3))
def test_easy_skyscrapers_have_every_clue_and_hardly_a_given(seed):
    puzzle = easy("skyscrapers", seed)
    assert (len(puzzle.rules), len(givens_of(puzzle)) <= 4) == (20, True)
    assert find_solutions(replace(puzzle, rules=())).status == "multiple"


def test_a_samurai_is_symmetric_and_no_grid_can_be_solved_alone():
    puzzle = easy("samurai")
    assert list(turned(givens_of(puzzle), 21)) == givens_of(puzzle)
    for r, c in puzzle.board.squares:
        alone = Puzzle(kind="sudoku", size=9, givens=[row[c : c + 9] for row in puzzle.givens[r : r + 9]])
        assert find_solutions(alone).status == "multiple"
