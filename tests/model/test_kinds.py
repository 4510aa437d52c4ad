import json
from collections import Counter
from dataclasses import replace

import pytest

import gridlens
from gridlens.errors import GridlensError
from gridlens.model import Cage, Puzzle, make_rule
from gridlens.results.plain import puzzle_json
from tests.kinds import NEW_KINDS, sample_of
from tests.ruled import at


@pytest.mark.parametrize("kind", NEW_KINDS)
def test_each_kind_is_solved_from_its_json(kind):
    puzzle, solution = sample_of(kind)
    (answer,) = gridlens.solve(json.dumps(puzzle_json(puzzle))).puzzles
    assert (answer.puzzle, answer.status, answer.solution) == (puzzle, "solved", solution)


def test_an_oblong_board_says_its_columns_and_has_zeros_for_its_blocks():
    puzzle, solution = sample_of("kakuro")
    assert (puzzle_json(puzzle)["size"], puzzle_json(puzzle)["columns"], puzzle.title) == (5, 6, "5×6 Kakuro")
    assert solution[0] == (0,) * 6
    assert "columns" not in puzzle_json(Puzzle(kind="futoshiki", size=4, columns=4))


def test_numbers_differ_in_a_run_with_no_clue_even_if_it_is_not_listed():
    puzzle, _ = sample_of("kakuro")
    assert replace(puzzle, rules=()).constraints == puzzle.constraints
    assert (2, 5) in puzzle.peers()[1, 5]


def test_a_samurai_has_five_grids_that_share_four_boxes():
    puzzle = Puzzle(kind="samurai", size=21, diagonal=True, rules=[make_rule("windoku")])
    assert Counter(house.family for house in puzzle.houses) == {"row": 45, "column": 45, "box": 41, "extra": 30}
    assert len(puzzle.board.cells) == 369
    assert "row 7 of the middle grid" in {house.name for house in puzzle.houses}


def test_a_suguru_region_counts_up_to_its_size():
    puzzle, solution = sample_of("suguru")
    assert sorted(solution[r][c] for r, c in at("23 32 33 34 44")) == [1, 2, 3, 4, 5]
    assert sorted(solution[r][c] for r, c in at("41 42 43")) == [1, 2, 3]
    assert (2, 2) in puzzle.peers()[1, 1]


def test_the_two_diagonals_together_are_the_usual_rule():
    rules = [make_rule("rising-diagonal"), make_rule("falling-diagonal")]
    assert Puzzle(kind="sudoku", size=9, rules=rules) == Puzzle(kind="sudoku", size=9, diagonal=True)


def runs(*texts):
    return [Cage(at(text), "+", 10) for text in texts]


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        ({"kind": "futoshiki", "size": 4, "columns": 5}, "invalid_puzzle", "must be square"),
        ({"kind": "samurai", "size": 9}, "invalid_puzzle", "at least 21×21"),
        ({"kind": "samurai", "size": 21, "givens": [[1] * 21] * 21}, "invalid_puzzle", "r1c10, which holds no digit"),
        ({"kind": "kakuro", "size": 5, "columns": 31}, "too_large", "at most 30×30"),
        ({"kind": "kakuro", "size": 5}, "invalid_puzzle", "needs its runs"),
        ({"kind": "kakuro", "size": 5, "cages": runs("22 33")}, "invalid_puzzle", "straight line"),
        ({"kind": "kakuro", "size": 5, "cages": runs("22 23", "24 25")}, "invalid_puzzle", "one block to the next"),
        ({"kind": "kakuro", "size": 5, "cages": runs("22 23", "23 22")}, "invalid_puzzle", "two clues"),
        ({"kind": "kakuro", "size": 5, "cages": runs("22 23"), "diagonal": True}, "unsupported", "doesn't fit"),
        ({"kind": "suguru", "size": 4}, "invalid_puzzle", "needs regions"),
        ({"kind": "suguru", "size": 4, "regions": [[0] * 4] * 4}, "invalid_puzzle", "16 cells"),
        ({"kind": "latin", "size": 4, "rules": [make_rule("disjoint-groups")]}, "unsupported", "needs .* boxes"),
        ({"kind": "skyscrapers", "size": 17}, "too_large", "A skyscrapers puzzle can"),
    ],
)
def test_a_malformed_puzzle_is_refused_with_the_cause(fields, code, words):
    with pytest.raises(GridlensError, match=words) as caught:
        Puzzle(**fields)
    assert caught.value.code == code


@pytest.mark.parametrize(("name", "words"), [("negative-ratio", "1:2"), ("negative-difference", "by 1")])
def test_a_negative_rule_can_be_played_with_no_dot_to_go_by(name, words):
    assert words in Puzzle(kind="sudoku", size=9, rules=[make_rule(name)]).sentences[-1]
