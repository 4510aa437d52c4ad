"""No technique ever removes a true candidate, and each holds from just the facts that it says it needs."""

from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlens.generating.grids import showing
from gridlens.model import Arithmetic, Pattern, make_rule
from gridlens.solving import find_solutions
from gridlens.tutor.arguments import placements
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, members
from gridlens.tutor.path import walk
from gridlens.tutor.position import Position
from gridlens.tutor.table import techniques_for
from gridlens.tutor.techniques.relations import related_cells
from gridlens.tutor.words import Words
from tests.ruled import NAMES, ruled_puzzle
from tests.solving.test_other_boards import stated
from tests.tutor.samples import ALPHABET, MAKERS, OTHER_BOARDS
from tests.tutor.sketches import sketch

FROM_UNIQUENESS = "unique rectangle", "unique loop", "hidden rectangle", "bivalue universal grave"
EVERY_MAKER = MAKERS | OTHER_BOARDS
SMALL = "sudoku 6", "sudoku X 6", "jigsaw 5", "killer 6", "jigsaw killer 6", "kenken X 5", "odd kenken 4", "kenken 6"
SMALL += "futoshiki 5", "skyscrapers 5", "kakuro 7", "suguru 6"


def as_candidates(board, grid):
    return bitset_of((value - 1) * board.area + at for at, value in enumerate(v for row in grid for v in row if v))


def thinned(position, truth, rng):
    """With some false candidates gone at random, patterns appear that a real solve seldom meets."""
    share = rng.uniform(0.1, 0.6)
    return position.without(bitset_of(each for each in members(position.live & ~truth) if rng.random() < share))


def deductions(position):
    """A few from every technique but the slowest, whether or not an easier one applies."""
    for technique in techniques_for(position.board)[:-1]:
        for deduction in islice(technique.find(position), 3):
            yield technique.name, deduction


def agrees(deduction, truth):
    return not deduction.remove & truth and (deduction.place is None or truth >> deduction.place & 1)


@pytest.mark.parametrize("maker", EVERY_MAKER)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_no_deduction_contradicts_the_solution(maker, seed):
    rng = Random(f"{maker} {seed}")
    puzzle, solution = EVERY_MAKER[maker](rng)
    board = Bitboard(puzzle, inf)
    truth = as_candidates(board, solution)
    moves = list(walk(Position.start(board, puzzle.givens), below=4))
    reached = max(moves, key=lambda move: move.rating).position if moves else Position.start(board, puzzle.givens)
    for position in reached, thinned(reached, truth, rng):
        for name, deduction in deductions(position):
            text = deduction.tell(Words(position, ALPHABET, sources={1: ~position.live})).text
            assert agrees(deduction, truth), (name, text)
            assert deduction.place is not None or deduction.remove, (name, text)
            assert not (deduction.remove & ~position.live or deduction.needs & position.live), (name, text)


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_gives_sound_deductions_from_an_empty_board_to_a_nearly_full_one(name):
    puzzle, solution = ruled_puzzle(name)
    board, rng = Bitboard(puzzle, inf), Random(name)
    truth = as_candidates(board, solution)
    for count in 0, 20, 45:
        start = Position.start(board, showing(solution, rng.sample(puzzle.board.cells, count)))
        position = thinned(start, truth, rng) if count else start
        for technique in (each for each in techniques_for(board) if each.needs == "conditions" and each.rating < 4):
            for deduction in islice(technique.find(position), 1):
                assert agrees(deduction, truth), technique.name
                bare = start.without(deduction.needs)
                assert deduction.holds(bare), technique.name
                assert deduction.tell(Words(bare, ALPHABET, sources={1: ~bare.live})).text.endswith(".")


def test_a_placement_does_not_count_on_an_elimination_that_it_does_not_need():
    """With r1c2 at most 3, the sign rules out the 3 of r1c1 itself. With r1c2 at most 4, it doesn't."""
    sign = make_rule("greater-than", cells=[(0, 1), (0, 0)])
    position = sketch("r1c1: 25; r1c2: 23", size=5, kind="futoshiki", rules=[sign])
    found = next(each for each in placements(position, related_cells) if each.place == position.board.area)
    assert not found.holds(position.restoring(position.board.candidates(0b10, 0b1000)))


@pytest.mark.parametrize("maker", [*SMALL, *OTHER_BOARDS])
@settings(max_examples=3)
@given(seed=st.integers(0, 10**6))
def test_a_deduction_holds_in_every_grid_that_meets_its_needs(maker, seed):
    """The puzzle is loosened to many solutions, so that an unstated premise would let one of them through."""
    rng = Random(f"{maker} {seed}")
    puzzle, solution = EVERY_MAKER[maker](rng)
    kept = [each for each in puzzle.constraints if not isinstance(each, Arithmetic | Pattern) or rng.random() < 0.6]
    shown = rng.sample(puzzle.board.cells, 1 if len(kept) > len(puzzle.houses) else puzzle.board.digits - 2)
    puzzle = replace(stated(puzzle.board, kept), givens=showing(solution, shown))
    board = Bitboard(puzzle, inf)
    grids = [as_candidates(board, grid) for grid in find_solutions(puzzle, limit=600, time_limit=inf).grids]
    position, truth, found = Position.start(board, puzzle.givens), rng.choice(grids), []
    while not found:
        position = thinned(position, truth, rng)
        found = [(name, each) for name, each in deductions(position) if name not in FROM_UNIQUENESS]
    for name, deduction in found:
        needs = deduction.needs & ~position.placed
        assert all(agrees(deduction, grid) for grid in grids if not grid & needs), name
