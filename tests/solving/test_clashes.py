import pytest

from gridlens.model import Cage, Puzzle, all_cells, grid_from_values, make_rule
from gridlens.solving import Clash, find_clashes, find_solutions_within

BENT = ((2, 2), (2, 3), (3, 3))
ROW = all_cells(9)[:9]


def puzzle(givens, kind="sudoku", size=9, **fields):
    grid = grid_from_values([givens.get(cell, 0) for cell in all_cells(size)], size)
    return Puzzle(kind=kind, size=size, givens=grid, **fields)


def texts(*arguments, **fields):
    return [clash.text for clash in find_clashes(puzzle(*arguments, **fields))]


def test_a_repeat_in_two_houses_is_named_once():
    assert find_clashes(puzzle({(0, 0): 5, (0, 2): 5})) == (
        Clash(((0, 0), (0, 2)), "5 appears twice in row 1, at r1c1 and r1c3."),
    )


def test_repeats_in_boxes_and_diagonals():
    assert texts({(0, 3): 2, (1, 4): 2, (2, 5): 2}) == ["2 appears 3 times in box 2, at r1c4, r2c5 and r3c6."]
    assert texts({(0, 0): 2, (8, 8): 2}) == []
    assert texts({(0, 0): 2, (8, 8): 2}, diagonal=True) == [
        "2 appears twice in the falling diagonal, at r1c1 and r9c9."
    ]


def test_values_are_named_as_printed():
    (clash,) = find_clashes(puzzle({(0, 0): 11, (9, 0): 11}, size=16), "0123456789ABCDEF")
    assert clash.text == "A appears twice in column 1, at r1c1 and r10c1."


def test_only_a_killer_cage_forbids_a_repeat():
    givens, cages = {(2, 2): 4, (3, 3): 4}, (Cage(BENT, "+", 9),)
    assert texts(givens, "kenken", cages=cages) == []
    assert texts(givens, "killer", cages=cages)[0] == "4 appears twice in the 9 cage at r3c3, at r3c3 and r4c4."


def test_a_target_out_of_reach():
    assert texts({}, "kenken", cages=(Cage(BENT, "*", 11),)) == [
        "The 11× cage at r3c3 can't reach its target with 3 cells."
    ]
    assert texts({}, "kenken", cages=(Cage(BENT, "+", 4),)) == []
    assert len(texts({}, "killer", cages=(Cage(BENT, "+", 4),))) == 1


def test_a_given_that_puts_the_target_out_of_reach():
    assert texts({(2, 3): 9}, "killer", cages=(Cage(BENT, "+", 10),)) == [
        "The 10 cage at r3c3 can't reach its target with 9 at r3c4."
    ]


@pytest.mark.parametrize(
    ("name", "fields", "givens", "text"),
    [
        (
            "thermometer",
            {"cells": ROW[:4]},
            {(0, 0): 3, (0, 2): 4, (0, 3): 9},
            "3 at r1c1 and 4 at r1c3 break the thermometer at r1c1.",
        ),
        ("arrow", {"cells": ROW[:4]}, {(0, 0): 5}, "5 at r1c1 breaks the arrow at r1c1."),
        (
            "renban",
            {"cells": ROW[:3]},
            {(0, 0): 1, (0, 2): 4},
            "1 at r1c1 and 4 at r1c3 break the renban line at r1c1.",
        ),
        (
            "skyscraper",
            {"cells": ROW, "value": 3},
            {(0, 1): 9, (0, 5): 2},
            "9 at r1c2 breaks the 3 to the left of row 1.",
        ),
        ("sandwich", {"cells": ROW, "value": 36}, {(0, 1): 9}, "No numbers can satisfy the 36 to the left of row 1."),
        ("ratio", {"cells": ROW[:2]}, {(0, 1): 7}, "7 at r1c2 breaks the black dot between r1c1 and r1c2."),
        (
            "xv",
            {"cells": ROW[:2], "value": 10},
            {(0, 1): 5},
            "The X between r1c1 and r1c2 can't reach its target with 5 at r1c2.",
        ),
        (
            "non-consecutive",
            {},
            {(0, 0): 1, (0, 1): 2, (5, 5): 5},
            "1 at r1c1 and 2 at r1c2 break the non-consecutive rule.",
        ),
        (
            "extra-region",
            {"cells": all_cells(9)[:10]},
            {},
            "The shaded region at r1c1 has 10 cells that must differ, but there are only 9 numbers.",
        ),
    ],
)
def test_the_fewest_givens_that_break_a_rule_are_named(name, fields, givens, text):
    broken = puzzle(givens, rules=[make_rule(name, **fields)])
    assert [clash.text for clash in find_clashes(broken)] == [text]
    assert find_solutions_within(broken, 10).status == "none"


def test_a_given_too_high_for_its_region():
    regions = [[0, 0, 1], [0, 0, 1], [2, 2, 2]]
    assert texts({(0, 2): 3}, "suguru", 3, regions=regions) == [
        "3 at r1c3 breaks the region at r1c3, which counts only to 2."
    ]
