import re
import subprocess
import sys
from math import inf
from random import Random

import pytest

from gridlens.generating import make_puzzle
from gridlens.model import cell_name, empty_grid
from gridlens.results import DIFFICULTIES
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.lessons import explain, grade, next_steps
from gridlens.tutor.path import prune, walk
from gridlens.tutor.position import Position
from tests.tutor.samples import ALPHABET, MAKERS, OTHER_BOARDS, RULED
from tests.tutor.sketches import drawn

TRIALS = "forcing chains", "forcing net", "case analysis"


def replay(puzzle, grid, steps):
    """The grid after the steps, with candidates kept apart from the tutor's own."""
    peers = puzzle.peers()
    grid = [list(row) for row in grid]
    removed = set()

    def is_candidate(r, c, value):
        seen = {grid[y][x] for y, x in peers[r, c]}
        return not grid[r][c] and value not in seen and (r, c, value) not in removed

    for step in steps:
        assert len(step.place) + bool(step.remove) == 1
        assert all(is_candidate(*each) for each in step.place + step.remove + step.uses), step
        assert all(is_candidate(*link.start) and is_candidate(*link.end) for link in step.links), step
        removed.update(step.remove)
        for r, c, value in step.place:
            grid[r][c] = value
    return tuple(map(tuple, grid))


def first_with(label, maker):
    puzzles = (MAKERS[maker](Random(seed)) for seed in range(1000))
    return next(each for each in puzzles if grade(each[0], time_limit=inf, up_to=label).label == label)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("maker", [*MAKERS, *RULED, *OTHER_BOARDS])
def test_an_explanation_leads_from_the_clues_to_the_solution(maker, seed):
    puzzle, solution = (MAKERS | RULED | OTHER_BOARDS)[maker](Random(seed))
    explanation = explain(puzzle, alphabet=ALPHABET, time_limit=inf)
    assert explanation.finished
    assert replay(puzzle, puzzle.givens, explanation.steps) == solution
    assert explanation.grade == grade(puzzle, time_limit=inf)
    for step in explanation.steps:
        assert all(solution[r][c] != value for r, c, value in step.remove), step
        assert all(cell_name((r, c)) in step.text for r, c, _ in step.place + step.remove), step
        assert step.cells and step.text.endswith(".") and step.trial == (step.technique in TRIALS)
        assert step.technique not in step.where
        assert not re.search(
            r"\d", re.sub(r"r\d+c\d+|(row|column|box|window|region)(e?s)? (\d+(, | and | to )?)+", "", step.where)
        )


@pytest.mark.parametrize(("label", "maker"), [("extreme", "sudoku X 6"), ("hard", "kenken 6"), ("medium", "killer 6")])
def test_kept_moves_still_hold_and_each_elimination_is_needed(label, maker):
    puzzle, solution = first_with(label, maker)
    position = Position.start(Bitboard(puzzle, inf), puzzle.givens)
    moves = list(walk(position))
    kept = prune(moves)
    assert len(kept) < len(moves)
    for at, (_, deduction, _) in enumerate(kept):
        assert deduction.holds(position)
        assert deduction.place is not None or any(deduction.remove & later.deduction.needs for later in kept[at + 1 :])
        position = deduction.applied_to(position)
    assert replay(puzzle, puzzle.givens, explain(puzzle, alphabet=ALPHABET, time_limit=inf).steps) == solution


@pytest.mark.parametrize("maker", ["sudoku X 6", "kenken 6", "odd killer 6"])
def test_following_hints_finishes_the_puzzle(maker):
    puzzle, solution = first_with("medium", maker)
    entries = [list(row) for row in empty_grid(puzzle.size)]
    grid = puzzle.givens
    while steps := next_steps(puzzle, entries, alphabet=ALPHABET, time_limit=inf):
        assert [bool(step.place) for step in steps] == [False] * (len(steps) - 1) + [True]
        grid = replay(puzzle, grid, steps)
        r, c, entries[r][c] = steps[-1].place[0]
    assert grid == solution


def test_a_hint_leaves_out_the_cages_that_its_placement_does_not_need():
    puzzle = drawn("r4c1: 4", ("4+ r3c12", "12* r1c12", "2/ r4c34", "1- r12c3"), size=4, kind="kenken")
    steps = next_steps(puzzle, empty_grid(4), alphabet=ALPHABET, time_limit=inf)
    assert [step.text for step in steps] == [
        "The 12× cage at r1c1 can only be 3×4, so r1c1 and r1c2 can't be 1 or 2.",
        "r1c1 can only be 3: column 1 has 4; earlier steps ruled out 1 and 2.",
    ]


def test_digits_are_named_as_the_puzzle_prints_them():
    puzzle, _ = make_puzzle("sudoku", 4, Random(0))
    for step in explain(puzzle, alphabet="WXYZ", time_limit=inf).steps:
        assert re.search(rf"\b{'WXYZ'[step.place[0][2] - 1]}\b", step.text)


def test_scores_rise_with_labels_and_grading_can_stop_early():
    puzzles = [first_with(label, "sudoku X 6")[0] for label in DIFFICULTIES]
    scores = [grade(puzzle, time_limit=inf).score for puzzle in puzzles]
    assert scores == sorted(set(scores))
    labels = [grade(puzzle, time_limit=inf, up_to="medium").label for puzzle in puzzles]
    assert labels == ["easy", "medium", "hard", "hard", "hard"]


def test_with_no_time_nothing_is_claimed():
    puzzle, _ = make_puzzle("killer", 6, Random(0))
    explanation = explain(puzzle, alphabet=ALPHABET, time_limit=-1)
    assert (explanation.steps, explanation.finished) == ((), False)
    assert next_steps(puzzle, empty_grid(6), alphabet=ALPHABET, time_limit=-1) == ()


def test_the_callers_load_without_the_techniques():
    code = "import sys, gridlens.tutor.hints, gridlens.generating; sys.exit('gridlens.tutor.table' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
