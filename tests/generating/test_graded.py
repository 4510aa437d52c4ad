import json

import pytest

import gridlens
from gridlens import GridlensError
from gridlens.generating import difficulties_of
from gridlens.model import KINDS
from tests.pages import boards_in


@pytest.mark.parametrize(
    ("kind", "size", "difficulty"),
    [("sudoku", 9, difficulty) for difficulty in difficulties_of("sudoku", 9)]
    + [(kind, 6, difficulty) for kind in KINDS[1:4] for difficulty in ("easy", "medium", "hard")],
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
    ],
)
def test_what_cannot_be_had_raises(kind, options, cause):
    with pytest.raises(ValueError, match=cause):
        gridlens.generate(kind, **options)


def test_a_fruitless_search_ends(monkeypatch):
    monkeypatch.setattr("gridlens.generating.puzzles._steer", lambda *_: None)
    with pytest.raises(GridlensError, match="Try another seed"):
        gridlens.generate(size=4, seed=0)
