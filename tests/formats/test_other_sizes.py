from itertools import cycle, islice

import pytest

import gridlens
from gridlens.formats import looks_like_puzzle, read_puzzles
from gridlens.puzzle import default_box

ONE_TO_G = ".123456789ABCDEFG"


def givens(size):
    tall, wide = default_box(size)
    return tuple(
        tuple(((r * wide + r // tall + c) % size + 1) * ((r * 2 + c) % 3 > 0) for c in range(size)) for r in range(size)
    )


def rows(size, symbols=ONE_TO_G, separator=""):
    return [separator.join(symbols[value] for value in row) for row in givens(size)]


def read(lines):
    return [found.error.message if found.error else found.puzzle.givens for found in read_puzzles(lines)]


@pytest.mark.parametrize("size", [4, 6, 8, 12, 16])
@pytest.mark.parametrize(
    ("symbols", "separator"),
    [
        (ONE_TO_G, ""),
        (ONE_TO_G.replace(".", "0").lower(), " "),
        ([f"{value:2}" for value in range(17)], " "),
        (["", *map(str, range(1, 17))], ","),
    ],
)
def test_rows_and_lines(size, symbols, separator):
    grid = rows(size, symbols, separator)
    line = separator.join(grid)
    assert read(grid) == read([line]) == [givens(size)]
    assert read(["2024-05-01", *grid, "", "Second", *grid, *grid]) == [givens(size)] * 3
    assert looks_like_puzzle(line)
    assert looks_like_puzzle("\n".join(grid))


@pytest.mark.parametrize("symbols", [".0123456789ABCDEF", ".ABCDEFGHIJKLMNOP", ONE_TO_G])
def test_letters_are_shown_as_they_were_typed(symbols):
    (answer,) = gridlens.solve("".join(rows(16, symbols))).puzzles
    assert (answer.puzzle.givens, answer.alphabet) == (givens(16), tuple(symbols[1:]))


@pytest.mark.parametrize(
    ("pattern", "box"), [("{}{}{}{}{}{}", (2, 3)), ("{}{} {}{} {}{}", (3, 2)), ("| {} {} | {} {} | {} {} |", (3, 2))]
)
def test_bars_and_spaces_tell_the_box(pattern, box):
    (found,) = read_puzzles(pattern.format(*row) for row in rows(6))
    assert (found.puzzle.givens, found.puzzle.box) == (givens(6), box)


def test_a_spreadsheet_may_have_margins():
    assert read([f",{row}," for row in rows(4, separator=",")]) == [givens(4)]


@pytest.mark.parametrize("lines", [rows(4), ["".join(rows(4))], ["".join(rows(4)) + " easy"]])
def test_a_collection_streams(lines):
    assert [found.puzzle.givens for found in islice(read_puzzles(cycle(lines)), 40)] == [givens(4)] * 40


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (rows(6)[:5], "Line 1: The grid from here to line 5 has 5 rows of 6"),
        ([*rows(6)[:5], "1.2.3"], "Line 6: The row has 5 cells"),
        ([*rows(6)[:5], "7....."], "Line 6: '7' at r6c1"),
        (["1,n/a,0,0", *rows(4, separator=",")[1:]], "Line 1: 'n/a' at r1c2"),
        (["9" + "." * 63], "Line 1: '9' at r1c1"),
        (["0G12" + "." * 252], "Line 1: 'G' at r1c2"),
    ],
)
def test_faults_are_named(lines, message):
    (error,) = read(lines)
    assert error.startswith(message)
