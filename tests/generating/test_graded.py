import json
from dataclasses import replace

import pytest

import gridlens
from gridlens import GridlensError
from gridlens.generating import REACH, difficulties_of
from gridlens.model import KINDS
from gridlens.solving import find_solutions
from tests.pages import boards_in


@pytest.mark.parametrize(
    ("kind", "size", "difficulty"),
    [("sudoku", 9, difficulty) for difficulty in difficulties_of("sudoku", 9)]
    + [(kind, 6, difficulty) for kind in KINDS[1:4] for difficulty in ("easy", "medium", "hard")]
    + [(kind, REACH[kind].usual, difficulty) for kind in KINDS[4:] for difficulty in ("easy", "medium", "hard")],
)
def test_a_puzzle_has_one_solution_and_the_grade_that_was_asked_for(kind, size, difficulty):
    fresh = gridlens.generate(kind, size=size, difficulty=difficulty, seed=0)
    (explained,) = gridlens.explain(fresh.puzzle, time_limit=600).puzzles
    assert (explained.status, explained.solution, explained.grade) == ("solved", fresh.solution, fresh.grade)
    assert (fresh.puzzle.kind, fresh.puzzle.size, fresh.grade.label) == (kind, size, difficulty)


@pytest.mark.parametrize("seed", range(5))
def test_a_killer_has_no_cage_of_one_cell(seed):
    cages = gridlens.generate("killer", size=4, difficulty="easy", seed=seed).puzzle.cages
    assert min(len(cage.cells) for cage in cages) > 1


def test_a_puzzle_made_without_a_seed_names_one_that_gives_it_again():
    fresh = gridlens.generate(size=4)
    assert gridlens.generate(size=4, seed=fresh.seed) == fresh


def test_it_displays_without_its_solution_and_its_json_is_an_input():
    fresh = gridlens.generate(size=4, seed=5)
    clues = sum(value > 0 for row in fresh.puzzle.givens for value in row)
    assert sum(map(str.isdigit, str(fresh).partition("\n")[2])) == clues
    assert boards_in(fresh._repr_html_())[0].count("<text") == clues
    assert gridlens.solve(json.dumps(fresh.to_dict())).solution == fresh.solution


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("crossword", {}, "kind"),
        ("sudoku", {"difficulty": "evil"}, "difficulty"),
        ("kenken", {"size": 12}, "size 12"),
        ("sudoku", {"size": 4, "difficulty": "extreme"}, "Ask for easy, or for a size of"),
        ("kakuro", {"size": 8, "columns": 31}, "size 31 .* 5 to 30"),
        ("suguru", {"size": 7, "columns": 20, "difficulty": "hard"}, "easy or medium, or for a size of 5 to 12"),
        ("samurai", {"size": 9}, "Use a size of 21"),
        ("futoshiki", {"size": 5, "columns": 6}, "square.*kakuro or suguru"),
        ("suguru", {"rules": "anti-knight"}, "further rules"),
        ("sudoku", {"rules": "thermometer"}, "must be one of"),
        ("sudoku", {"rules": gridlens.make_rule("odd", cells=[(0, 0)])}, "has cells"),
        ("sudoku", {"size": 6, "rules": "windoku"}, "no windows"),
        ("kenken", {"rules": "disjoint-groups"}, "doesn't fit"),
    ],
)
def test_what_cannot_be_had_raises(kind, options, cause):
    with pytest.raises(ValueError, match=cause):
        gridlens.generate(kind, **options)


@pytest.mark.parametrize(
    ("kind", "size", "rule"), [("sudoku", 6, "anti-knight"), ("sudoku", 9, "windoku"), ("latin", 5, "non-consecutive")]
)
def test_a_rule_that_is_ordered_is_obeyed_and_needed(kind, size, rule):
    fresh = gridlens.generate(kind, size=size, difficulty="easy", rules=rule, seed=0)
    assert fresh.puzzle.rules == (gridlens.make_rule(rule),)
    assert find_solutions(fresh.puzzle).grids == (fresh.solution,)
    assert find_solutions(replace(fresh.puzzle, rules=())).status == "multiple"


def test_rules_that_no_grid_obeys_are_an_error():
    with pytest.raises(GridlensError, match=r"No grid exists.*Leave out a rule"):
        gridlens.generate(size=4, rules="anti-king")


@pytest.mark.parametrize("kind", KINDS)
def test_the_largest_order_stops_at_its_time_limit(kind):
    size = REACH[kind].sizes[-1]
    with pytest.raises(GridlensError, match="was found within"):
        gridlens.generate(kind, size=size, difficulty=difficulties_of(kind, size)[-1], time_limit=0.001)


def test_a_fruitless_search_ends(monkeypatch):
    monkeypatch.setattr("gridlens.generating.puzzles._steer", lambda *_: None)
    with pytest.raises(GridlensError, match="Try another seed"):
        gridlens.generate(size=4, seed=0)
