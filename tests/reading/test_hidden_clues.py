"""With too few clues, a unique solution is no evidence for a reading."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from gridlens.generating import make_puzzle
from gridlens.model import Cage, all_cells
from gridlens.reading.kinds import read_as
from gridlens.reading.targets import clue_text
from gridlens.solving import find_solutions
from tests.reading.boards import GIVENS, SOLUTION, SUDOKU, board_of, structure_of

DIAGONALS = np.maximum(np.eye(9), np.eye(9)[::-1])
CROSSED, CROSSED_SOLUTION = make_puzzle("sudoku", 9, random.Random(2), diagonal=True)
JIGSAW = make_puzzle("jigsaw", 7, random.Random(3))


def with_given(puzzle, cell, value):
    givens = np.array(puzzle.givens)
    givens[cell] = value
    return replace(puzzle, givens=givens)


def trap(puzzle, solution):
    """The puzzle without a needed clue, that clue's cell, and a wrong digit elsewhere that leaves one solution."""
    for hidden in map(tuple, np.argwhere(puzzle.givens).tolist()):
        seen = with_given(puzzle, hidden, 0)
        for other, (r, c) in product(find_solutions(seen, limit=3).grids, all_cells(puzzle.size)):
            is_wrong = (r, c) != hidden and other[r][c] != solution[r][c]
            if is_wrong and find_solutions(with_given(seen, (r, c), other[r][c])).status == "solved":
                return seen, hidden, (r, c), other[r][c]
    raise AssertionError


SEEN, HIDDEN, CELL, VALUE = trap(SUDOKU, SOLUTION)


def doubted(reading):
    return [doubt.cells[0] for doubt in reading.doubts]


@pytest.mark.parametrize(("puzzle", "solution"), [(SUDOKU, SOLUTION), JIGSAW])
@pytest.mark.parametrize(
    ("digit", "entry"), [(0.3, 0), (0.7, 0), (1, 0.95), (1, 0.6)], ids=["added", "faint", "promoted", "hesitant"]
)
def test_a_doubtful_digit_never_completes_the_clues(puzzle, solution, digit, entry):
    seen, _, cell, value = trap(puzzle, solution)
    board = board_of(seen, odds={cell: {value: digit, 0: 1 - digit}}, entries={cell: entry})
    reading = read_as(puzzle.kind, board, structure_of(seen), 10)
    assert (reading.status, doubted(reading)) == ("unsure", [cell])


def test_a_board_that_is_full_and_right_is_solved_whichever_digits_are_clues():
    filled = {(r, c): {SOLUTION[r][c]: 1} for r, c in all_cells(9) if not SUDOKU.givens[r][c]}
    roles = {cell: 0.7 if cell in filled else 0.3 for cell in all_cells(9)}
    reading = read_as("sudoku", board_of(SUDOKU, odds=filled, entries=roles), None, 10)
    assert (reading.status, reading.solution) == ("solved", SOLUTION)


def test_a_doubtful_digit_that_is_not_needed_does_no_harm():
    right = SOLUTION[CELL[0]][CELL[1]]
    reading = read_as("sudoku", board_of(SUDOKU, odds={CELL: {right: 1}}, entries={CELL: 0.6}), None, 10)
    assert (reading.status, reading.solution) == ("solved", SOLUTION)


def test_a_covered_cell_is_named_and_nothing_is_repaired():
    board = board_of(SEEN, odds={CELL: {VALUE: 1}}, entries={CELL: 0.95})
    board.covered[HIDDEN] = 1
    reading = read_as("sudoku", board, None, 10)
    assert (reading.status, reading.puzzle, reading.entries[CELL[0]][CELL[1]]) == ("multiple", SEEN, VALUE)
    assert HIDDEN in doubted(reading)


def test_a_cover_on_a_board_with_enough_clues_is_only_named():
    board = board_of(SUDOKU)
    board.covered[CELL] = 1
    reading = read_as("sudoku", board, None, 10)
    assert (reading.status, [(doubt.about, doubt.cells) for doubt in reading.doubts]) == (
        "solved",
        [("covered", (CELL,))],
    )


@pytest.mark.parametrize(("covered", "asked"), [(1, True), (0, False)])
def test_a_lone_wrong_entry_on_a_stained_board_is_asked_about(covered, asked):
    board = board_of(SUDOKU, odds={CELL: {VALUE: 1}}, entries={CELL: 1})
    board.covered[next(cell for cell in all_cells(9) if cell != CELL and not SUDOKU.givens[cell[0]][cell[1]])] = covered
    reading = read_as("sudoku", board, None, 10)
    assert (reading.status, CELL in doubted(reading)) == ("solved", asked)


@pytest.mark.parametrize(
    ("covered", "entry", "status"), [(1, 0.01, "unsure"), (0.1, 0.1, "unsure"), (0, 0.05, "solved")]
)
def test_a_needed_clue_that_may_stand_in_for_a_hidden_one(covered, entry, status):
    board = board_of(SEEN, odds={CELL: {VALUE: 1}}, entries={CELL: entry})
    board.covered[HIDDEN] = covered
    reading = read_as("sudoku", board, None, 10)
    assert (reading.status, CELL in doubted(reading)) == (status, status == "unsure")


def test_a_cover_on_a_clue_that_shows_through_hides_nothing():
    board = board_of(SUDOKU, entries=dict.fromkeys(GIVENS, 0.1))
    board.covered[GIVENS[0]] = 0.3
    assert read_as("sudoku", board, None, 10).status == "solved"


def loose_cage():
    """A KenKen, one of its cages, and another clue for that cage which leaves several solutions."""
    for seed in range(200):
        puzzle, _ = make_puzzle("kenken", 4, random.Random(seed))
        for cage, op, target in product(puzzle.cages, "+-*/", range(1, 13)):
            other = replace(cage, op=op, target=target)
            cages = tuple(other if each == cage else each for each in puzzle.cages)
            if len(cage.cells) == 2 and find_solutions(replace(puzzle, cages=cages)).status == "multiple":
                return puzzle, cage, other
    raise AssertionError


@pytest.mark.parametrize(("chance", "status"), [(0.1, "unsure"), (0.7, "unsure"), (0.99, "solved")])
def test_a_cages_clue_is_not_chosen_for_making_the_solution_unique(chance, status):
    puzzle, cage, other = loose_cage()
    structure = structure_of(puzzle, {cage.cells[0]: {clue_text(cage): chance, clue_text(other): 1 - chance}})
    reading = read_as("kenken", board_of(puzzle), structure, 10)
    assert (reading.status, reading.puzzle) == (status, puzzle)
    assert [doubt.cells for doubt in reading.doubts] == [cage.cells] * (status == "unsure")


def test_an_entry_never_completes_a_killer():
    # A cage that is a whole box says nothing, so the same digit fills the same gap.
    sudoku, solution = make_puzzle("sudoku", 4, random.Random(1))
    boxes = [tuple(product((r, r + 1), (c, c + 1))) for r, c in product((0, 2), repeat=2)]
    killer = replace(sudoku, kind="killer", cages=tuple(Cage(box, "+", 10) for box in boxes))
    seen, _, cell, value = trap(killer, solution)
    board = board_of(seen, odds={cell: {value: 1}}, entries={cell: 0.95})
    reading = read_as("killer", board, structure_of(seen), 10)
    assert (reading.status, doubted(reading)) == ("unsure", [cell])


def read_crossed(puzzle, strength, board=None):
    reading = read_as(
        "sudoku", board or board_of(puzzle), replace(structure_of(puzzle), diagonal=strength * DIAGONALS), 10
    )
    return (
        reading.status,
        reading.puzzle.diagonal,
        [(each.seen, each.used) for each in reading.doubts if each.about == "rule"],
    )


def test_only_clear_diagonals_give_solved():
    assert read_crossed(CROSSED, 0.9) == ("solved", True, [])
    assert read_crossed(CROSSED, 0.3) == ("unsure", True, [("diagonals", "diagonals")])
    assert read_crossed(CROSSED, 0) == ("multiple", False, [])
    assert read_crossed(SUDOKU, 0.3) == ("solved", False, [])


def test_faint_diagonals_are_not_applied_beside_a_covered_cell():
    board = board_of(CROSSED)
    board.covered[tuple(np.argwhere(np.equal(CROSSED.givens, 0))[0])] = 1
    assert read_crossed(CROSSED, 0.3, board) == ("multiple", False, [("diagonals", "")])


def shaded(puzzle, cells):
    board = board_of(puzzle)
    board.ground[:] -= 40 * np.asarray(cells)[..., None] + 3 * np.arange(9)[:, None]  # and the light is uneven
    return read_as("sudoku", board, structure_of(puzzle), 10)


def test_shaded_diagonals_are_clear():
    reading = shaded(CROSSED, DIAGONALS)
    assert (reading.status, reading.solution) == ("solved", CROSSED_SOLUTION)


def test_shading_is_a_doubt_only_with_several_solutions():
    windows = np.outer(*[np.arange(9) % 4 > 0] * 2)
    (doubt,) = shaded(SEEN, windows).doubts
    assert (doubt.about, doubt.seen, doubt.used) == ("rule", "marks", "")
    assert doubt.cells == tuple(map(tuple, np.argwhere(windows).tolist()))
    assert shaded(SUDOKU, windows).doubts == ()


@pytest.mark.parametrize(
    "cells",
    [np.zeros((9, 9)), np.greater(SEEN.givens, 0), (np.indices((9, 9)) // 3).sum(axis=0) % 2],
    ids=["none", "clues", "boxes"],
)
def test_decoration_is_no_rule(cells):
    assert shaded(SEEN, cells).doubts == ()
