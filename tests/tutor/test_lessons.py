import re
import subprocess
import sys
from dataclasses import replace
from itertools import count
from math import inf
from random import Random

import pytest

from gridlens.generating import make_puzzle
from gridlens.generating.grids import showing
from gridlens.model import cell_name, empty_grid, make_rule
from gridlens.results import DIFFICULTIES
from gridlens.tutor import searches, table
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.lessons import explain, grade, next_steps
from gridlens.tutor.path import fills_the_grid, walk
from gridlens.tutor.position import Position
from gridlens.tutor.routes import cheapest_route
from tests.kinds import sample_of
from tests.ruled import NAMES, ruled_puzzle
from tests.tutor.samples import ALPHABET, MAKERS, OTHER_BOARDS, variant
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
@pytest.mark.parametrize("maker", [*MAKERS, *OTHER_BOARDS])
def test_an_explanation_leads_from_the_clues_to_the_solution(maker, seed):
    puzzle, solution = (MAKERS | OTHER_BOARDS)[maker](Random(seed))
    assert explained(puzzle, solution).grade == grade(puzzle, time_limit=inf)


@pytest.mark.parametrize("name", NAMES)
def test_a_puzzle_with_a_rule_is_explained(name):
    explained(*with_more_givens(*ruled_puzzle(name), 4))


def test_a_samurai_is_explained_through_its_shared_boxes():
    steps = explained(*sample_of("samurai")).steps
    assert any(step.technique == "linked grids" and "In the shared box at r" in step.text for step in steps)


@pytest.mark.parametrize("seed", range(2, 8))
def test_any_mix_of_rules_is_explained(seed):
    explained(*variant(Random(seed)))


def test_a_kakuro_has_runs_and_no_cages_or_houses():
    for step in explained(*first_with("hard", "kakuro 7")).steps:
        assert not re.search("cage|row|column|box", " ".join([step.technique, step.text, step.where, step.lesson]))


@pytest.mark.parametrize("most_told", [0, 16])
def test_cases_are_split_where_no_net_is_found(monkeypatch, most_told):
    monkeypatch.setattr(searches, "some_nets", lambda _: [])
    monkeypatch.setattr(searches, "_MOST_CASES_TOLD", most_told)
    monkeypatch.setattr(table, "TECHNIQUES", [at for at in table.TECHNIQUES if not 1.5 < at.rating < 8.7])
    texts = [step.text for step in explained(*variant(Random(0))).steps if step.technique == "case analysis"]
    assert any(("cases fail" if most_told else "moves in all") in text for text in texts)


def test_a_hint_that_runs_out_of_time_gives_the_first_elimination(monkeypatch):
    puzzle = drawn("", (), 9, "sudoku", rules=[make_rule("thermometer", cells=[(0, 0), (0, 1), (0, 2)])])
    monkeypatch.setattr(Position, "without", running_out(Position.without, after=2))
    (step,) = first_hint(puzzle)
    assert (step.technique, step.place) == ("thermometer", ())


def running_out(without, after):
    calls = count(1)

    def counted(position, candidates):
        if next(calls) >= after:
            position.board.deadline = -inf
        return without(position, candidates)

    return counted


def with_more_givens(puzzle, solution, more):
    shown = [(r, c) for r, c in puzzle.board.cells if puzzle.givens[r][c]] + Random(0).sample(puzzle.board.cells, more)
    return replace(puzzle, givens=showing(solution, shown)), solution


def explained(puzzle, solution):
    """Its explanation, which must lead to the solution in steps that name what they do."""
    explanation = explain(puzzle, alphabet=ALPHABET, time_limit=inf)
    assert explanation.finished
    assert replay(puzzle, puzzle.givens, explanation.steps) == solution
    for step in explanation.steps:
        assert all(solution[r][c] != value for r, c, value in step.remove), step
        named = [cell_name((r, c)) in step.text for r, c, _ in step.place + step.remove]
        assert all(named) or "no other cell of" in step.text, step
        assert max(map(len, step.text.split(". "))) < 400, step
        assert step.cells and step.text.endswith(".") and step.trial == (step.technique in TRIALS)
        assert step.technique not in step.where
        assert step.lesson.endswith(".") and "{" not in step.lesson + step.technique
        assert not re.search(
            r"\d", re.sub(r"r\d+c\d+|(row|column|box|window|region|group)(e?s)? (\d+(, | and | to )?)+", "", step.where)
        )
    return explanation


@pytest.mark.parametrize(
    ("label", "maker"),
    [
        ("extreme", "sudoku X 6"),
        ("medium", "skyscrapers 5"),
        ("medium", "kakuro 7"),
        ("hard", "kenken 6"),
        ("medium", "killer 6"),
    ],
)
def test_each_move_of_a_route_holds_and_each_elimination_is_needed(label, maker):
    puzzle, _ = first_with(label, maker)
    position = Position.start(Bitboard(puzzle, inf), puzzle.givens)
    easiest, taken = list(walk(position)), 0
    while route := cheapest_route(position):
        for at, (_, deduction, found_in) in enumerate(route):
            assert deduction.holds(position.restoring(found_in.live))
            assert at == len(route) - 1 or any(deduction.remove & later.deduction.needs for later in route[at + 1 :])
            position = deduction.applied_to(position)
        taken += len(route)
    assert not position.live
    assert taken < len(easiest)


@pytest.mark.parametrize("maker", ["sudoku X 6", "kenken 6", "odd killer 6", "futoshiki 5", "kakuro 7", "suguru 6"])
def test_following_hints_finishes_the_puzzle(maker):
    puzzle, solution = first_with("medium", maker)
    entries = [list(row) for row in puzzle.board.empty_grid]
    grid = puzzle.givens
    while steps := next_steps(puzzle, entries, alphabet=ALPHABET, time_limit=inf):
        assert [bool(step.place) for step in steps] == [False] * (len(steps) - 1) + [True]
        grid = replay(puzzle, grid, steps)
        r, c, entries[r][c] = steps[-1].place[0]
    assert grid == solution


def first_hint(puzzle):
    return next_steps(puzzle, empty_grid(puzzle.size), alphabet=ALPHABET, time_limit=inf)


def test_a_hint_leaves_out_the_cages_that_its_placement_does_not_need():
    puzzle = drawn("r4c1: 4", ("4+ r3c12", "12* r1c12", "2/ r4c34", "1- r12c3"), size=4, kind="kenken")
    assert [step.text for step in first_hint(puzzle)] == [
        "The 12× cage at r1c1 can only be 3×4. r1c1 can't be 4 (column 1 has 4), so it is 3."
    ]


def test_one_harder_step_is_taken_before_several_easy_ones():
    puzzle = drawn("", ("21+ r8c123", "20+ r8c4567", "4+ r89c8", "8+ r89c9", "32+ r9c123456"), 9, "killer")
    assert [step.text for step in first_hint(puzzle)] == [
        "Rows 8 and 9 add up to 90. Count 21+20+4+8+32 for the cages inside: 85 in all. "
        "r9c7 is all that is left, so it is 90 − 85 = 5."
    ]


@pytest.mark.parametrize("maker", ["killer 9", "kenken 6"])
def test_first_hints_are_shorter_than_the_road_of_the_easiest_techniques(maker):
    puzzles = [MAKERS[maker](Random(seed))[0] for seed in range(5)]
    walks = (walk(Position.start(Bitboard(puzzle, inf), puzzle.givens)) for puzzle in puzzles)
    roads = [next(at for at, move in enumerate(moves, 1) if move.deduction.place is not None) for moves in walks]
    assert all(len(first_hint(puzzle)) <= min(road, 2) for puzzle, road in zip(puzzles, roads, strict=True))


def test_a_step_names_the_steps_that_it_leans_on():
    steps = explain(first_with("hard", "sudoku X 6")[0], alphabet=ALPHABET, time_limit=inf).steps
    for number, step in enumerate(steps, 1):
        if step.remove:
            assert any(re.search(rf"steps? (\d+(, | and ))*{number}\b", later.text) for later in steps[number:])
    assert any(step.remove for step in steps)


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


def test_the_work_on_many_cages_raises_a_grade_that_their_techniques_alone_would_not():
    def by_easy_techniques(size):
        puzzles = (make_puzzle("kenken", size, Random(seed))[0] for seed in range(100))
        starts = ((each, Position.start(Bitboard(each, inf), each.givens)) for each in puzzles)
        return next(each for each, start in starts if fills_the_grid(start, list(walk(start, below=2.5))))

    small, large = (grade(by_easy_techniques(size), time_limit=inf) for size in (4, 9))
    assert small.label == "easy"
    assert large.label in ("medium", "hard")


def test_with_no_time_nothing_is_claimed():
    puzzle, _ = make_puzzle("killer", 6, Random(0))
    explanation = explain(puzzle, alphabet=ALPHABET, time_limit=-1)
    assert (explanation.steps, explanation.finished) == ((), False)
    assert next_steps(puzzle, empty_grid(6), alphabet=ALPHABET, time_limit=-1) == ()


def test_the_callers_load_without_the_techniques():
    code = "import sys, gridlens.tutor.hints, gridlens.generating; sys.exit('gridlens.tutor.table' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
