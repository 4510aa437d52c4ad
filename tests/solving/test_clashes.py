from gridlens.model import Cage, Puzzle, all_cells, grid_from_values
from gridlens.solving import Clash, find_clashes

BENT = ((2, 2), (2, 3), (3, 3))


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
