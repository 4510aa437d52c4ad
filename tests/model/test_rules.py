import json
from itertools import combinations

import pytest

from gridlens.errors import GridlensError
from gridlens.model import RULES, Puzzle, empty_grid, is_plain, make_rule, rule_named
from gridlens.solving import find_clashes
from tests.ruled import NAMES, ruled_puzzle, rules_of


def sudoku(*rules, size=9, givens=None):
    grid = [[(givens or {}).get((r, c), 0) for c in range(size)] for r in range(size)]
    return Puzzle(kind="sudoku", size=size, givens=grid, rules=rules)


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_comes_back_from_its_json(name):
    for rule in rules_of(name):
        fields = json.loads(json.dumps(rule.to_dict()))
        assert make_rule(fields.pop("rule"), **fields) == rule


@pytest.mark.parametrize("name", [name for name in NAMES if RULES[name].fpuzzles_key and name != "greater-than"])
def test_a_rule_comes_back_from_its_fpuzzles_value(name):
    board = sudoku().board
    for rule in rules_of(name):
        assert RULES[name].from_fpuzzles(json.loads(json.dumps(rule.to_fpuzzles(board))), board) == [rule]


@pytest.mark.parametrize("name", NAMES)
def test_a_rule_has_a_sentence_and_makes_a_puzzle_no_longer_plain(name):
    puzzle, _ = ruled_puzzle(name)
    assert set(puzzle.sentences) > set(sudoku().sentences)
    assert puzzle.title != sudoku().title
    assert is_plain(sudoku()) and not is_plain(puzzle)


@pytest.mark.parametrize(("size", "corners"), [(4, [1]), (9, [1, 5]), (16, [1, 6, 11])])
def test_windows_lie_one_cell_in_and_one_cell_apart(size, corners):
    windows = sudoku(make_rule("windoku"), size=size).houses[3 * size :]
    assert [window.cells[0] for window in windows] == [(r, c) for r in corners for c in corners]
    assert {len(set(window.cells)) for window in windows} == {size}


def test_other_extra_regions_are_not_taken_for_windows():
    board, windoku = sudoku().board, make_rule("windoku")
    assert windoku.from_fpuzzles(windoku.to_fpuzzles(board)[:3], board) is None


def test_anti_knight_parts_exactly_the_cells_a_knights_move_apart():
    plain, knightly = sudoku().peers(), sudoku(make_rule("anti-knight")).peers()
    for a, b in combinations(plain, 2):
        is_move = abs((a[0] - b[0]) * (a[1] - b[1])) == 2
        assert (b in knightly[a]) == (a in knightly[b]) == (is_move or b in plain[a])


@pytest.mark.parametrize(
    ("name", "givens", "text"),
    [
        ("windoku", {(1, 1): 5, (3, 3): 5}, "5 appears twice in window 1, at r2c2 and r4c4."),
        ("anti-knight", {(2, 2): 5, (3, 4): 5}, "5 at r3c3 and 5 at r4c5 break the anti-knight rule."),
        ("thermometer", {(1, 1): 7, (2, 2): 3}, "7 at r2c2 and 3 at r3c3 break the thermometer at r1c1."),
        ("candidates", {(0, 0): 3}, "3 at r1c1 breaks the printed list in r1c1."),
        ("cage", {(0, 2): 4, (2, 3): 4}, "4 appears twice in the cage at r1c3, at r1c3 and r3c4."),
    ],
)
def test_givens_that_break_a_rule_are_named(name, givens, text):
    assert [clash.text for clash in find_clashes(sudoku(*rules_of(name), givens=givens))] == [text]


def test_labels_name_rules_in_any_spelling():
    assert [rule_named(label).name for label in ("Anti Knight", "antiknight", "HYPER", "Sudoku-X")] == [
        "anti-knight", "anti-knight", "windoku", "diagonal",
    ]  # fmt: skip
    assert rule_named("classic") is None


def test_the_diagonal_rule_is_the_same_as_its_short_form():
    assert sudoku(make_rule("diagonal")) == Puzzle(kind="sudoku", size=9, givens=empty_grid(9), diagonal=True)


@pytest.mark.parametrize(
    ("name", "fields", "code", "words"),
    [
        ("fog", {}, "unsupported", "'fog' is unknown"),
        ("thermometer", {"cells": [(0, 0)], "slow": True}, "unsupported", "unknown field 'slow'"),
        ("thermometer", {}, "invalid_puzzle", "needs its cells"),
        ("thermometer", {"cells": "r1c1"}, "invalid_puzzle", "pairs"),
        ("thermometer", {"cells": [(0, 0), (6, 0)]}, "invalid_puzzle", "r7c1, off the 6×6 board"),
        ("thermometer", {"cells": [(0, 0), (0, 0)]}, "invalid_puzzle", "r1c1 twice"),
        ("cage", {"cells": []}, "invalid_puzzle", "no cells"),
        ("cage", {"cells": [(0, 0)], "total": "3"}, "invalid_puzzle", "whole number"),
        ("candidates", {"cells": [(0, 0)], "values": [7]}, "invalid_puzzle", "from 1 to 6"),
        ("candidates", {"cells": [(0, 0)], "values": 3}, "invalid_puzzle", "list"),
        ("windoku", {}, "invalid_puzzle", "no windows"),
        ("difference", {"cells": [(0, 0), (1, 1)]}, "invalid_puzzle", "share an edge"),
        ("ratio", {"cells": [(0, 0), (0, 1)], "value": 0}, "invalid_puzzle", "positive"),
        ("ratio", {"cells": [(0, 0), (0, 1)], "value": None}, "invalid_puzzle", "whole number"),
        ("xv", {"cells": [(0, 0), (0, 1)], "value": 7}, "invalid_puzzle", "10 for an X"),
        ("quadruple", {"cells": [(0, 0), (0, 1)], "values": [1]}, "invalid_puzzle", "four cells"),
        ("clone", {"cells": [(0, 0), (0, 1)], "copy": [(3, 3)]}, "invalid_puzzle", "as many"),
        ("arrow", {"cells": [(0, 0)]}, "invalid_puzzle", "one more cell"),
        ("arrow", {"cells": [(0, 0), (0, 1)], "circle": [(2, 2)]}, "invalid_puzzle", "begin in its circle"),
        ("between-line", {"cells": [(0, 0), (0, 1), (1, 1), (0, 0)]}, "invalid_puzzle", "two ends"),
        ("renban", {"cells": [(0, 0), (0, 0)]}, "invalid_puzzle", "r1c1 too often"),
        ("sandwich", {"cells": [(0, 0), (0, 1)], "value": 3}, "invalid_puzzle", "whole row or column"),
        ("little-killer", {"cells": [(0, 0), (1, 1)], "value": 3}, "invalid_puzzle", "whole diagonal"),
        ("non-consecutive", {"strict": "yes"}, "invalid_puzzle", "true or false"),
        ("run", {"cells": [(0, 0)]}, "unsupported", "doesn't fit a sudoku"),
    ],
)
def test_a_malformed_rule_is_refused_with_the_cause(name, fields, code, words):
    with pytest.raises(GridlensError, match=words) as caught:
        sudoku(make_rule(name, **fields), size=6)
    assert caught.value.code == code


def test_a_name_is_not_a_rule():
    with pytest.raises(GridlensError, match="make_rule"):
        sudoku("windoku")
