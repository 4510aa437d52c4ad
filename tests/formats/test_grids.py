from itertools import cycle, islice

import pytest

import gridlens
from gridlens.formats import looks_like_puzzle, read_puzzles
from gridlens.model import default_box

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


def table(size, separator, blank=""):
    return rows(size, [blank, *map(str, range(1, 17))], separator)


def ruled(size, blank, cell_gap, bar, frame):
    tall, wide = default_box(size)
    lines = []
    for number, row in enumerate(rows(size, blank + ONE_TO_G[1:])):
        boxes = bar.join(cell_gap.join(row[at : at + wide]) for at in range(0, size, wide))
        lines += ["------+------"] * (number % tall == 0) + [frame.format(boxes)]
    return lines


def labelled(size, labels):
    return ["," + ",".join(labels), *(f"{label},{row}" for label, row in zip(labels, table(size, ","), strict=True))]


FORMS = {
    "semicolons under a title": lambda size: ["Sudoku;12" + ";" * (size - 2), ";" * (size - 1), *table(size, ";")],
    "empty rows below": lambda size: [*table(size, ","), *["," * (size - 1)] * 3],
    "trimmed line ends": lambda size: [row.rstrip("\t") for row in table(size, "\t")],
    "trimmed text": lambda size: "\n".join(table(size, "\t")).strip().split("\n"),
    "decimal commas": lambda size: rows(size, [f"{value},00" for value in range(17)], ";"),
    "exponents": lambda size: rows(size, [f"{value:e}" for value in range(17)], " "),
    "NaN for blanks": lambda size: table(size, ",", "NaN"),
    "numbered from 0": lambda size: labelled(size, [str(number) for number in range(size)]),
    "lettered": lambda size: labelled(size, "ABCDEFGHIJKLMNOP"[:size]),
    "named rows": lambda size: [f"Row {number}: {row}" for number, row in enumerate(rows(size), 1)],
    "Markdown": lambda size: ["|" + " |" * size, "|" + "---|" * size, *(f"| {row} |" for row in table(size, " | "))],
    "forum markup": lambda size: ("[code]" + "\n".join(ruled(size, ".", " ", " | ", "{}")) + "[/code]").split("\n"),
    "quoted mail": lambda size: ruled(size, "0", " ", " ┆ ", "> {}"),
    "spaces in a frame": lambda size: ruled(size, " ", " ", " | ", "| {} |"),
    "spaces between bars": lambda size: ruled(size, " ", "", "|", "{}"),
    "size above": lambda size: [str(size), *table(size, " ", "0")],
}


@pytest.mark.parametrize("size", [4, 6, 9, 12, 16])
@pytest.mark.parametrize("form", FORMS)
def test_forms_that_people_bring(form, size):
    assert read(FORMS[form](size)) == [givens(size)]


@pytest.mark.parametrize("blank", "-_* ")
@pytest.mark.parametrize("empty", [0, 4, 8])
def test_a_row_with_no_clues_is_no_border(blank, empty):
    lines = rows(9, blank + ONE_TO_G[1:])
    lines[empty] = blank * 9
    assert read(lines) == [without_row(empty)]


def without_row(empty):
    return tuple((0,) * 9 if at == empty else row for at, row in enumerate(givens(9)))


@pytest.mark.parametrize(("empty", "line"), [(0, 1), (8, 11)])
@pytest.mark.parametrize("border", [[], ["+-------+-------+-------+"]])
def test_a_frame_may_start_or_end_with_an_empty_row(empty, line, border):
    lines = ruled(9, " ", " ", " | ", "| {} |")
    lines[line] = "|       |       |       |"
    assert read([*lines, *border]) == [without_row(empty)]


@pytest.mark.parametrize("empty", [0, 8])
def test_a_size_above_spaces_for_blanks_is_no_clue(empty):
    lines = rows(9, " " + ONE_TO_G[1:])
    lines[empty] = " " * 9
    assert read(["9", *lines]) == [without_row(empty)]


def test_a_size_above_a_row_that_was_trimmed_away_is_no_clue():
    (found,) = read(["9", "", *(row.rstrip("\t") for row in table(9, "\t")[1:])])
    assert found == without_row(0) or isinstance(found, str)


def test_bars_tell_the_box_where_blanks_are_spaces():
    (found,) = read_puzzles("|{}{}|{}{}|{}{}|".format(*row) for row in rows(6, " 123456"))
    assert (found.puzzle.givens, found.puzzle.box) == (givens(6), (3, 2))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["5 3 7", "6 1 9 5", "9 8 6", "8 6 3", "4 8 3 1", "7 2 6", "6 2 8", "4 1 9 5 2", "8 7 9"], "mark no blanks"),
        (["21 3 456 78 9 12 4 56 7"] * 4 + ["1 3 465 78 9 12 4 56 7"] * 5, "candidates"),
        ([line for row in [rows(9)[0], *rows(9)] for line in (row, "")], "10 rows"),
        ([f"{row}," for row in [",1,2,", ",3,,1", ",,1,2", ",2,,"]], "start or end with an empty column"),
        (["NaN" + table(9, ",", "0")[0][1:], *table(9, ",", "0")[1:]], "'NaN' at r1c1"),
        ([" ".join(["."] * 24 + ["25"])] * 25, "at most 16×16"),
        (["1..........."] * 12, "none is above 9"),
        (["," * 8, *(f",{row}" for row in table(8, ","))], "start or end with an empty row"),
        (rows(9, " " + ONE_TO_G[1:]) * 2, "mark no blanks"),
    ],
)
def test_what_is_ambiguous_is_never_guessed(lines, cause):
    (error,) = read(lines)
    assert cause in error


def test_a_blank_line_ends_a_typed_grid_at_once():
    def typed():
        yield from [*rows(9), ""]
        pytest.fail("The reader waited for another line.")

    assert next(read_puzzles(typed())).puzzle.givens == givens(9)


@pytest.mark.parametrize("blank", ".*")
def test_ruled_grids_may_follow_each_other_with_no_gap(blank):
    lines = ruled(9, blank, " ", " | ", "{}")[1:]
    lines[-1] = " | ".join([" ".join(blank * 3)] * 3)
    assert read(lines * 3) == [without_row(8)] * 3


@pytest.mark.parametrize(("gap", "bar"), [("", "|"), (" ", "|"), (" ", " | ")])
@pytest.mark.parametrize("size", [8, 9])
def test_ruled_grids_with_spaces_for_blanks_may_follow_each_other(size, gap, bar):
    assert read(ruled(size, " ", gap, bar, "{}")[1:] * 3) == [givens(size)] * 3


@pytest.mark.parametrize("frame", ["{}", "|{}|"])
@pytest.mark.parametrize("empty", [0, 3])
def test_a_column_with_no_clues_may_stand_beside_a_bar(frame, empty):
    board = tuple((*row[:empty], 0, *row[empty + 1 :]) for row in givens(8))
    texts = ["".join(" 12345678"[value] for value in row) for row in board]
    assert read(frame.format(f"{' '.join(text[:4])}|{' '.join(text[4:])}") for text in texts) == [board]


def test_a_sheet_with_clues_in_one_row_is_not_passed_over():
    assert read([",,,", ",,,", "1,,,4", ",,,", "", *rows(4)]) == [
        ((0,) * 4, (0,) * 4, (1, 0, 0, 4), (0,) * 4),
        givens(4),
    ]


def test_a_grid_may_start_with_a_row_of_dashes_after_another():
    lines = rows(9, "-" + ONE_TO_G[1:])
    assert read([*lines, "", "-" * 9, *lines[1:]]) == [givens(9), without_row(0)]


def test_a_date_above_a_markdown_table_is_no_row():
    assert read(["20240501", *FORMS["Markdown"](6)]) == [givens(6)]
