"""The rules mend doubtful readings, and leave confident ones alone. Boards here are made of probabilities."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from gridlens.generating import make_puzzle
from gridlens.reading.kinds import read_as
from gridlens.reading.targets import clue_text
from gridlens.solving import find_solutions
from tests.reading.boards import GIVENS, KENKEN, SOLUTION, SUDOKU, board_of, structure_of


def misread(status):
    """A given, and another digit in its place that gives the puzzle this status."""
    for cell in GIVENS:
        for value in set(range(1, 10)) - {SOLUTION[cell[0]][cell[1]]}:
            givens = np.array(SUDOKU.givens)
            givens[cell] = value
            if find_solutions(replace(SUDOKU, givens=givens)).status == status:
                return cell, value, SOLUTION[cell[0]][cell[1]]
    raise AssertionError(status)


def test_a_clear_board_has_no_doubts():
    reading = read_as("sudoku", board_of(SUDOKU), None, 10)
    assert (reading.status, reading.solution, reading.doubts) == ("solved", SOLUTION, ())


def test_a_doubtful_misread_is_repaired_and_reported():
    cell, wrong, right = misread("none")
    reading = read_as("sudoku", board_of(SUDOKU, odds={cell: {wrong: 0.8, right: 0.2}}), None, 10)
    assert (reading.status, reading.puzzle) == ("solved", SUDOKU)
    (doubt,) = reading.doubts
    assert (doubt.cells, doubt.seen, doubt.used) == ((cell,), str(wrong), str(right))
    assert doubt.confidence == pytest.approx(0.2, abs=0.01)


@pytest.mark.parametrize("status", ["none", "multiple"])
def test_a_confident_clue_is_never_changed(status):
    cell, wrong, right = misread(status)
    reading = read_as("sudoku", board_of(SUDOKU, odds={cell: {wrong: 0.995, right: 0.005}}), None, 10)
    assert reading.status == status
    assert reading.puzzle.givens[cell[0]][cell[1]] == wrong


def test_two_readings_with_one_solution_each_are_unsure():
    cell, wrong, right = misread("solved")
    reading = read_as("sudoku", board_of(SUDOKU, odds={cell: {wrong: 0.97, right: 0.03}}), None, 10)
    assert reading.status == "unsure"
    assert [doubt.cells for doubt in reading.doubts] == [(cell,)]


def test_a_wrong_entry_that_looks_like_a_clue_stays_as_written():
    row, column = next(cell for cell in np.argwhere(np.equal(SUDOKU.givens, 0)).tolist())
    wrong = SOLUTION[row][column] % 9 + 1
    reading = read_as(
        "sudoku", board_of(SUDOKU, odds={(row, column): {wrong: 1}}, entries={(row, column): 0.3}), None, 10
    )
    assert (reading.status, reading.puzzle, reading.entries[row][column]) == ("solved", SUDOKU, wrong)


@pytest.mark.parametrize(("runner_up_is_right", "asked"), [(True, True), (False, False)])
def test_a_wrong_entry_is_doubted_only_if_it_may_be_right(runner_up_is_right, asked):
    cell = tuple(np.argwhere(np.equal(SUDOKU.givens, 0))[0].tolist())
    right = SOLUTION[cell[0]][cell[1]]
    wrong, other = right % 9 + 1, (right + 1) % 9 + 1
    odds = {cell: {wrong: 0.92, right if runner_up_is_right else other: 0.08}}
    reading = read_as("sudoku", board_of(SUDOKU, odds=odds, entries={cell: 1}), None, 10)
    assert (reading.entries[cell[0]][cell[1]], bool(reading.doubts)) == (wrong, asked)


@pytest.mark.parametrize(("clear_entries", "asked"), [(0, True), (3, False)])
def test_an_entry_that_is_one_of_two_wrong_digits_is_a_mistake_on_a_played_board(clear_entries, asked):
    cell, *others = map(tuple, np.argwhere(np.equal(SUDOKU.givens, 0))[: clear_entries + 1].tolist())
    right = SOLUTION[cell[0]][cell[1]]
    odds = {cell: {right % 9 + 1: 0.6, (right + 1) % 9 + 1: 0.4}} | {(r, c): {SOLUTION[r][c]: 1} for r, c in others}
    reading = read_as("sudoku", board_of(SUDOKU, odds=odds, entries=dict.fromkeys(odds, 1)), None, 10)
    assert bool(reading.doubts) == asked


@pytest.mark.parametrize("kind", ["kenken", "killer"])
@pytest.mark.parametrize("seed", range(8))
def test_any_one_shaky_wall_is_mended(kind, seed):
    rng = random.Random(seed)
    puzzle, solution = make_puzzle(kind, 6, rng)
    structure, wall = structure_of(puzzle), (rng.randrange(2), rng.randrange(5), rng.randrange(6))
    structure.cage_walls[wall] = 0.3 if structure.cage_walls[wall] > 0.5 else 0.7
    reading = read_as(kind, board_of(puzzle), structure, 10)
    assert (reading.status, reading.puzzle, reading.solution) == ("solved", puzzle, solution)
    assert [{doubt.seen, doubt.used} for doubt in reading.doubts] == [{"wall", "open"}]


def test_arithmetic_tells_a_blurred_sign():
    cage = next(cage for cage in KENKEN.cages if cage.op == "+" and cage.target > 4)
    structure = structure_of(KENKEN, {cage.cells[0]: {f"{cage.target}/": 0.8, f"{cage.target}+": 0.2}})
    reading = read_as("kenken", board_of(KENKEN), structure, 10)
    assert (reading.status, reading.puzzle) == ("solved", KENKEN)
    assert [(doubt.seen, doubt.used) for doubt in reading.doubts] == [(f"{cage.target}/", f"{cage.target}+")]


def test_many_blurred_clues_are_repaired_together():
    puzzle, solution = make_puzzle("kenken", 7, random.Random(4))
    sums = [cage for cage in puzzle.cages if cage.op == "+"]
    texts = {cage.cells[0]: {clue_text(cage): 0.6, f"{cage.target + 1}+": 0.4} for cage in sums}
    texts |= {cage.cells[0]: {f"{cage.target + 1}+": 0.75, clue_text(cage): 0.25} for cage in sums[:5]}
    reading = read_as("kenken", board_of(puzzle), structure_of(puzzle, texts), 10)
    assert (reading.status, reading.puzzle, reading.solution) == ("solved", puzzle, solution)
    assert sum(doubt.seen != doubt.used for doubt in reading.doubts) == 5


def test_a_confident_clue_out_of_reach_is_a_faulty_puzzle():
    cage = next(cage for cage in KENKEN.cages if cage.op == "+")
    structure = structure_of(KENKEN, {cage.cells[0]: {"88+": 0.9999, clue_text(cage): 0.0001}})
    assert read_as("kenken", board_of(KENKEN), structure, 10).status == "none"


def test_two_kenken_readings_with_one_solution_each_are_unsure():
    puzzle, cage, rival = next(ambiguous_clues())
    structure = structure_of(puzzle, {cage.cells[0]: {clue_text(cage): 0.9, clue_text(rival): 0.1}})
    reading = read_as("kenken", board_of(puzzle), structure, 10)
    assert (reading.status, reading.puzzle) == ("unsure", puzzle)
    assert [doubt.cells for doubt in reading.doubts] == [cage.cells]


def ambiguous_clues():
    """KenKens in which another sign on one clue gives another single solution."""
    for seed in range(200):
        puzzle, solution = make_puzzle("kenken", 4, random.Random(seed))
        for cage, op in product(puzzle.cages, "+-*/"):
            rival = replace(cage, op=op)
            found = find_solutions(replace(puzzle, cages=tuple(rival if c == cage else c for c in puzzle.cages)))
            if len(cage.cells) > 1 and found.status == "solved" and found.grids[0] != solution:
                yield puzzle, cage, rival


def test_signs_before_the_number_and_hidden_signs():
    first = structure_of(KENKEN, {cage.cells[0]: {f"{cage.op}{cage.target}".lstrip("="): 1} for cage in KENKEN.cages})
    assert read_as("kenken", board_of(KENKEN), first, 10).puzzle == KENKEN
    hidden = structure_of(KENKEN, {cage.cells[0]: {str(cage.target): 1} for cage in KENKEN.cages})
    assert {cage.op for cage in read_as("kenken", board_of(KENKEN), hidden, 10).puzzle.cages} - {"="} == {"?"}


def test_a_kenkens_large_digits_are_entries():
    reading = read_as("kenken", board_of(KENKEN, odds={(2, 2): {3: 1}}), structure_of(KENKEN), 10)
    assert (reading.puzzle, reading.entries[2][2]) == (KENKEN, 3)


def test_a_gap_in_a_jigsaws_wall_is_closed():
    puzzle, solution = make_puzzle("jigsaw", 7, random.Random(3))
    structure = structure_of(puzzle)
    structure.region_walls[tuple(np.argwhere(structure.region_walls > 0.5)[4])] = 0.2
    reading = read_as("jigsaw", board_of(puzzle), structure, 10)
    assert (reading.status, reading.solution) == ("solved", solution)
    assert [(doubt.seen, doubt.used) for doubt in reading.doubts] == [("open", "wall")]
