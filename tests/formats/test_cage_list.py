import pytest

import gridlens
from gridlens.formats import read_puzzles

LETTERED = ["3", "5 + A1 A2", "3 / B1 C1", "6 * B2 A3 B3", "1 = C2", "2 = C3"]
NUMBERED = ["1 6", "5+ 1,4", "3÷ 2,3", "6x 5,7,8", "2 9"]
SOLUTION = ((2, 1, 3), (3, 2, 1), (1, 3, 2))


@pytest.mark.parametrize(
    "lines",
    [
        LETTERED,
        NUMBERED,
        LETTERED[1:],
        ["5+ r1c1 r2c1", "3/ r1c2 r1c3", "6x r2c2 r3c1 r3c2", "1 r2c3", "2 r3c3"],
        ["3x3", "1 R2C3", "5 + R1C1R2C1", "3/ R1C2,R1C3", "6* R2C2, R3C1, R3C2", "2= R3C3"],
        ["3×3", *NUMBERED],
        ["Monday", *LETTERED, "# easy"],
        [line.lower() for line in LETTERED],
        [line.replace(" ", ",") + ",," for line in LETTERED],
        [line.replace("x", " ×").replace(",", ", ") for line in NUMBERED],
        [spaced for line in NUMBERED for spaced in (line, "")],
        ["; ".join(LETTERED)],
    ],
)
def test_both_lists_give_the_same_puzzle(lines):
    result = gridlens.solve("\n".join(lines))
    assert result.solution == SOLUTION
    assert {(cage.op, cage.target) for cage in result.puzzles[0].puzzle.cages} == {
        ("+", 5), ("/", 3), ("*", 6), ("=", 1), ("=", 2),
    }  # fmt: skip


def test_a_cage_without_an_operator_hides_it():
    (found,) = read_puzzles([line.replace("6x", "6") for line in NUMBERED])
    assert found.puzzle.cages[3].op == "?"


def test_lists_follow_each_other():
    found = list(read_puzzles([*LETTERED, *LETTERED, "", "Next", *NUMBERED, "", *NUMBERED]))
    assert [(each.line, each.error) for each in found] == [(1, None), (7, None), (15, None), (21, None)]


@pytest.mark.parametrize(
    ("lines", "old", "new", "message"),
    [
        (LETTERED, "C2", "A1", "Line 5: Cell A1 is already in the cage on line 2"),
        (LETTERED, "C2", "D2", "Line 5: Cell D2 is off the 3×3 board"),
        (LETTERED, " B3", "", "Line 1: Cell B3 is in no cage"),
        (LETTERED, "3 /", "3 %", "Line 3: '3 % B1 C1' is not a cage"),
        (LETTERED, "5 +", "5 %", "Line 2: '5 % A1 A2' is not a cage"),
        (LETTERED, "3 /", "3 =", "Line 3: The cage has 2 cells"),
        (NUMBERED, "2,3", "2,4", "Line 3: Cell 4 is already in the cage on line 2"),
        (NUMBERED, "2,3", "2,33", "Line 3: Cell 33 is off the 3×3 board"),
        (NUMBERED, "2,3", "2,3,100", "Line 3: Cell 100 is off the 3×3 board"),
        (NUMBERED, "2,3", "0,3", "Line 3: Cell 0 is off"),
        (NUMBERED, ",7,8", "", "Line 1: Cells 7, 8 are in no cage"),
    ],
)
def test_a_faulty_list_names_line_and_cause_and_spares_the_next(lines, old, new, message):
    bad, good = read_puzzles([*(line.replace(old, new) for line in lines), "", *LETTERED])
    assert bad.error.code == "invalid_puzzle"
    assert bad.error.message.startswith(message)
    assert good.puzzle.is_solved_by(SOLUTION)
