"""Pencil marks come in and go out."""

import re
from dataclasses import replace
from textwrap import indent, wrap

import pytest

import gridlens
from gridlens.formats import read_puzzles
from gridlens.formats.marks import open_candidates, values_in
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.model import grid_from_values
from tests.pages import LINE, answer_for, with_entries

PLAYED = with_entries(answer_for(), {(0, 2): 4})
PUZZLE, ENTRIES = PLAYED.puzzle, PLAYED.entries
OPEN = open_candidates(PUZZLE, ENTRIES)
IS_EMPTY = [symbol == "." and at != 2 for at, symbol in enumerate(LINE)]
MARKS = grid_from_values([bits * is_empty for bits, is_empty in zip(OPEN, IS_EMPTY, strict=True)], 9)
GAME = Export(PUZZLE, entries=ENTRIES, marks=MARKS)
WORDS = ["".join(map(str, values_in(bits))) for bits in OPEN]
ROWS = [WORDS[at : at + 9] for at in range(0, 81, 9)]
GRID, LONG, CLIPBOARD = (FORMATS[name].text_of(GAME) for name in ("candidates", "729", "clipboard"))


def read(text):
    return [found.content for found in read_puzzles(text.splitlines())]


def flat(grid):
    return [value for row in grid for value in row]


@pytest.mark.parametrize("name", ["json", "fpuzzles", "sudokuwiki", "clipboard"])
def test_a_game_reads_back_whole(name):
    (typed,) = read(FORMATS[name].text_of(GAME))
    assert (typed.puzzle, typed.entries, typed.marks) == (PUZZLE, ENTRIES, MARKS)


def test_sudokupad_gets_no_marks_that_it_would_take_for_a_rule():
    (typed,) = read(FORMATS["sudokupad"].text_of(GAME))
    assert (typed.puzzle, typed.marks) == (PUZZLE, None)


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        LONG,
        LONG.replace(".", "0") + " ED=7.1/1.2",
        "\n".join(wrap(LONG, 81)),
        "\n".join(" ".join(wrap(row, 9)) for row in wrap(LONG, 81)),
        "\n".join(map(" ".join, ROWS)),
        "\n".join(map("\t".join, ROWS)),
        ",".join(WORDS),
        f"Stuck here:\n[code]\n{GRID}\n[/code]",
        indent(GRID, "> "),
        re.sub(r" (\d\d\d) ", r"*\1 ", GRID),
        re.sub(r" (\d)(\d)  ", r"a\1-\2# ", GRID),
        "    " + "      ".join("123456789") + "\n" + "\n".join(f"{n} | {' '.join(r)}" for n, r in enumerate(ROWS, 1)),
        "\n".join(f"{name} | {' '.join(row)} |" for name, row in zip("ABCDEFGHJ", ROWS, strict=True)),
        " ".join(f"c{n}" for n in range(1, 10)) + "\n" + "\n".join(map(" ".join, ROWS)),
        "\n".join(map("\t".join, ["123456789", *ROWS])),
        "\n".join(",".join(f'"{word}"' for word in row) for row in ROWS),
        "\n".join(" ".join(f"{{{word}}}" if word[1:] else word for word in row) for row in ROWS),
    ],
    ids=range(18),
)
def test_in_a_position_single_digits_are_clues_and_lists_are_marks(text):
    (typed,) = read(text)
    assert flat(typed.puzzle.givens) == [int(word) if len(word) == 1 else 0 for word in WORDS]
    assert flat(typed.marks) == [bits if bits.bit_count() > 1 else 0 for bits in OPEN]


def test_a_first_row_of_1_to_9_is_not_taken_for_the_names_of_columns():
    rows = ["123456789", *([word.replace(str(n), "") for n, word in enumerate(["123456789"] * 9, 1)] for _ in range(8))]
    (typed,) = read("\n".join(map("    ".join, rows)))
    assert typed.puzzle.givens[0] == tuple(range(1, 10))


def test_positions_may_follow_each_other():
    assert len({*read(f"{GRID}\n\n{GRID}\n{LONG}\n")}) == 1
    assert len(read(f"{CLIPBOARD}\n\n{CLIPBOARD}\n{LINE}")) == 3


@pytest.mark.parametrize(
    ("rows", "message"),
    [([ROWS[0], ROWS[1][1:], *ROWS[2:]], "Line 2: The row has candidates for 8 cells"), (ROWS[:7], "fill 7 rows")],
)
def test_a_damaged_position_is_one_error(rows, message):
    (error,) = read("\n".join(map(" ".join, rows)))
    assert message in error.message


def test_without_filled_cells_the_candidates_are_the_puzzle():
    solution = flat(PLAYED.solution)
    words = [sorted({value, value % 9 + 1} if at % 4 else {value, 1, 5}) for at, value in enumerate(solution)]
    text = "".join(str(digit) if digit in word else "." for word in words for digit in range(1, 10))
    (answer,) = gridlens.solve(text).puzzles
    assert (answer.status, answer.solution, answer.marks) == ("solved", PLAYED.solution, None)
    assert gridlens.convert(text, "729") == text


def test_a_lone_mark_is_not_written_as_a_filled_cell():
    at = next(at for at, word in enumerate(WORDS) if len(word) > 2)
    marks = grid_from_values([OPEN[at] & -OPEN[at] if each == at else 0 for each in range(81)], 9)
    assert FORMATS["729"].text_of(replace(GAME, marks=marks)) == LONG


def test_ruled_grids_without_candidates_stay_two_puzzles():
    clues, position, _ = CLIPBOARD.split("\n\n")
    assert [typed.entries for typed in read(f"{clues}\n\n{position}")] == [None, None]
    other = FORMATS["candidates"].text_of(Export(answer_for(LINE[::-1]).puzzle))
    assert len(read(f"{clues}\n\n{other}")) == 2


@pytest.mark.parametrize(
    "text",
    [f":0000:x:{LINE[:2]}+4{LINE[3:]}:214 614::", CLIPBOARD.split("\n\n")[0] + "\nI024\nE03002\nE03006"],
    ids=["HoDoKu", "Simple Sudoku"],
)
def test_struck_candidates_leave_the_others(text):
    expected = flat(MARKS)
    expected[3] &= ~0b100010
    (typed,) = read(text)
    assert (typed.entries, flat(typed.marks)) == (ENTRIES, expected)
    assert expected != flat(MARKS)


@pytest.mark.parametrize(("version", "none", "notes"), [(1, "-", "2,6,"), (3, "0", "34")])
def test_opensudoku(version, none, notes):
    cells = [f"0|{none}|1|" if each == "." else f"{each}|{none}|0|" for each in LINE]
    cells[3] = f"0|{notes}|1|"
    (typed,) = read(f'<opensudoku version="2"><game data="version: {version}&#10;{"".join(cells)}"/></opensudoku>')
    assert flat(typed.marks) == [0, 0, 0, 0b100010] + [0] * 77


def test_a_saved_keen_game():
    moves = ["P0,0,1", "P0,0,3", "P1,0,2", "P1,0,2", "P2,0,1", "R2,0,3", "P0,1,2"]
    fields = [("GAME", "Keen"), ("PARAMS", "3"), ("DESC", "_a_aa_a__,a5d3m6a1a2"), ("STATEPOS", "8")]
    lines = [f"{key}:{len(text)}:{text}" for key, text in [("SAVEFILE", "x"), *fields, *(("MOVE", m) for m in moves)]]
    (typed,) = read("\n".join(lines))
    assert typed.marks == ((0b101, 0, 0), (0b10, 0, 0), (0, 0, 0))
