"""What each rule accepts and rejects, worked out by hand."""

import pytest

from gridlens.model import Puzzle, make_rule
from tests.ruled import at

ROW = "11 12 13 14 15 16 17 18 19"


def accepts(rules, cells, digits, size=9):
    """Whether the rules' constraints that lie within the cells hold."""
    plain = Puzzle(kind="sudoku", size=size)
    values = dict(zip(at(cells), map(int, digits), strict=True))
    added = Puzzle(kind="sudoku", size=size, rules=rules).constraints[len(plain.constraints) :]
    return all(each.holds([values[cell] for cell in each.cells]) for each in added if values.keys() >= {*each.cells})


@pytest.mark.parametrize(
    ("name", "cells", "fields", "good", "bad"),
    [
        ("odd", "11", {}, "1 9", "2"),
        ("even", "11", {}, "2 8", "9"),
        ("difference", "11 12", {}, "12 98", "13 11"),
        ("difference", "11 12", {"value": 3}, "14 96", "12"),
        ("ratio", "11 12", {}, "12 84", "13 49"),
        ("ratio", "11 12", {"value": 3}, "93", "12"),
        ("xv", "11 12", {"value": 5}, "14 32", "46"),
        ("greater-than", "12 11", {}, "21", "12 22"),
        ("quadruple", "33 34 43 44", {"values": [2, 2, 7]}, "2792", "2799 2239"),
        ("slow-thermometer", "13 24 35", {}, "112 135", "121"),
        ("palindrome", "13 24 35 46 57", {}, "12321", "12312"),
        ("whispers", "11 12 13", {}, "161 492", "151"),
        ("whispers", "11 12 13", {"value": 4}, "151", "141"),
        ("renban", "13 24 35", {}, "312 798", "124 121"),
        ("nabner", "13 24 35", {}, "135 917", "142 151"),
        ("between-line", "11 12 23 34", {}, "1229 8453", "1129 3245"),
        ("lockout", "11 12 23 34", {}, "3197 7223", "3196 3397 3597"),
        ("entropic-line", "11 22 33 44", {}, "1472 9258", "1474 1237"),
        ("entropic-line", "11 22", {}, "14", "13"),
        ("modular-line", "11 22 33 44", {}, "1234 9513", "1471 1235"),
        ("arrow", "13 24 35", {}, "422 918", "423"),
        ("double-arrow", "11 12 23 34", {}, "1234 9898", "1235"),
        ("zipper", "11 12 23 34 45", {}, "12534", "12634 12535"),
        ("zipper", "11 12 23 34", {}, "1234 9988", "1235"),
        ("region-sum", "12 13 14 25 36 37", {}, "151236", "151237"),
        ("region-sum", "13 14 25 34 33", {}, "61236", "31233"),
        ("little-killer", "13 22 31", {"value": 7}, "124 313", "125"),
        ("sandwich", ROW, {"value": 5}, "412395678 951234678", "412935678 123456789"),
        ("sandwich", ROW, {"value": 0}, "234567891", "123456789"),
        ("x-sum", ROW, {"value": 6}, "312456789 241356789", "123456789 314256789"),
        ("x-sum", ROW, {"value": 1}, "198765432", "213456789"),
        ("skyscraper", ROW, {"value": 3}, "159234678 768912345", "123456789 912345678"),
        ("column-indexer", ROW, {}, "123456789 213456789", "231456789"),
    ],
)
def test_a_rule_means_what_its_players_mean(name, cells, fields, good, bad):
    rules = [make_rule(name, cells=at(cells), **fields)]
    assert [digits for digits in f"{good} {bad}".split() if accepts(rules, cells, digits)] == good.split()


def test_a_loop_is_one_stretch_where_it_closes():
    rules = [make_rule("region-sum", cells=at("13 14 24 23 13"))]
    assert accepts(rules, "13 14 24 23", "1234")
    assert not accepts(rules, "13 14 24 23", "3123")


def test_a_long_circle_spells_a_number_and_is_not_added():
    rules = [make_rule("arrow", cells=at("12 13 24"), circle=at("11 12"))]
    assert accepts(rules, "11 12 13 24", "1798")
    assert not accepts(rules, "11 12 13 24", "7198")


def test_indexers_point_along_a_column_or_within_a_box():
    assert accepts([make_rule("row-indexer", cells=at("25"))], "25 75", "72")
    assert not accepts([make_rule("row-indexer", cells=at("25"))], "25 75", "73")
    assert accepts([make_rule("box-indexer", cells=at("45"))], "45 66", "92")
    assert not accepts([make_rule("box-indexer", cells=at("45"))], "45 66", "93")


def test_marks_of_one_sort_do_not_compare_with_each_other():
    rules = [make_rule("maximum", cells=at("11")), make_rule("maximum", cells=at("12"))]
    assert accepts(rules, "11 12 13", "891") and accepts(rules, "11 12 13", "981")
    assert not accepts(rules, "11 12 13", "978")


@pytest.mark.parametrize(
    ("name", "fields", "marks", "digits", "is_allowed"),
    [
        ("non-consecutive", {}, [], "45", False),
        ("non-consecutive", {}, [("ratio", "11 12", 2)], "12", True),
        ("non-consecutive", {"strict": True}, [("ratio", "11 12", 2)], "12", False),
        ("non-consecutive", {}, [("difference", "55 56", 3)], "14", True),
        ("negative-difference", {}, [("difference", "55 56", 3)], "14", False),
        ("negative-difference", {}, [("difference", "55 56", 3)], "12", True),
        ("negative-ratio", {}, [], "36", False),
        ("negative-ratio", {}, [("difference", "11 12", 1)], "12", True),
        ("negative-ratio", {}, [("ratio", "55 56", 3)], "39", False),
        ("negative-ratio", {}, [("ratio", "55 56", 3)], "36", True),
        ("negative-xv", {}, [("xv", "55 56", 10)], "14", False),
        ("negative-xv", {}, [("xv", "12 11", 5)], "14", True),
        ("negative-xv", {}, [("difference", "11 12", 1)], "23", False),
        ("negative-sum", {}, [("pair-sum", "55 56", 7)], "34", False),
    ],
)
def test_a_missing_mark_speaks_unless_another_lifts_the_rule(name, fields, marks, digits, is_allowed):
    rules = [make_rule(name, **fields), *(make_rule(mark, cells=at(cells), value=v) for mark, cells, v in marks)]
    assert accepts(rules, "11 12", digits) == is_allowed


@pytest.mark.parametrize(("size", "sets"), [(4, "1, 2/3 and 4"), (8, "1/2/3, 4/5 and 6/7/8")])
def test_low_and_high_numbers_are_equally_many(size, sets):
    assert sets in Puzzle(kind="sudoku", size=size, rules=[make_rule("entropic-line", cells=at("11 12"))]).sentences[-1]
