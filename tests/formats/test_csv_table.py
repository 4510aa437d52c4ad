from itertools import chain, islice, repeat

import pytest

from gridlens.formats import puzzle_to_line, read_puzzles

SOLUTION = "".join(str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
LINE = "".join(value if at % 3 == 2 else "." for at, value in enumerate(SOLUTION))
ZEROS = LINE.replace(".", "0")


def read(text):
    found = read_puzzles(text.split("\n"))
    return [each.error.message if each.error else puzzle_to_line(each.puzzle.givens) for each in found]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("quizzes,solutions", f"{ZEROS},{SOLUTION}"),
        ("ID,PUZZLE,Solution ,Clues,Difficulty", f"7,{LINE},{SOLUTION},27,2.2"),
        ('"solution","note","Puzzle"', f'"{SOLUTION}","no. #3, hard","{LINE}"'),
        ("progress,puzzle", f"{SOLUTION[:9]}{LINE[9:]},{LINE}"),
        ("url,sudoku", f"https://example.org/1,{LINE}"),
        ("#,puzzle", f"#1,{LINE}"),
        ("puzzle,note", f'{LINE},"two\nlines"'),
        ("id,grid", '1,"' + "\n".join(LINE[at : at + 9] for at in range(0, 81, 9)) + '"'),
        ("puzzle,solution", f'="{ZEROS}",\'{SOLUTION}'),
        ("puzzle,variant", f"{LINE},Classic"),
    ],
    ids=lambda text: text[:20],
)
def test_the_header_tells_the_column(header, row, separator):
    table = f"{header}\n{row}\n{row}".replace(",", separator)
    assert read(f"My puzzles\n{table}\n{table}") == [LINE] * 4


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"4.30021E+77,{SOLUTION}", "spreadsheet has rounded"),
        (f"430020900500900{'0' * 66},{SOLUTION}", "spreadsheet has rounded"),
        (f"{ZEROS.lstrip('0')},{SOLUTION}", "leading zeros"),
        (f"{'12000000' * 8},{SOLUTION}", "leading zeros"),
        (f",{SOLUTION}", "'quizzes' is empty"),
        (f"#N/A,{SOLUTION}", "holds '#N/A'"),
        (f'"{LINE[:50]},{SOLUTION}', "50 cells"),
        (f"{LINE},{SOLUTION},1+2=5", "column 'cages' may hold a rule"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_row_is_named_and_the_rest_go_on(row, cause):
    error, good = read(f"quizzes,solutions,cages\n{row}\n{ZEROS},{SOLUTION}")
    assert error.startswith("Line 2: ")
    assert cause in error
    assert good == LINE


@pytest.mark.parametrize("bad", ["junk,junk", "junk", "1,,easy", "Puzzle, missing", "sudoku,oops", "???", "?,?", "5,"])
@pytest.mark.parametrize(
    ("header", "row"), [("quizzes,solutions", f"{ZEROS},{SOLUTION}"), ("id,puzzle,difficulty", f"1,{LINE},easy")]
)
def test_every_bad_row_is_reported_wherever_it_stands(header, row, bad):
    found = read("\n".join(["My puzzles", header, bad, row, bad, bad, row, bad]))
    assert [each.partition(":")[0] for each in found] == ["Line 3", LINE, "Line 5", "Line 6", LINE, "Line 8"]


@pytest.mark.parametrize("bad", ["Puzzle, missing", "???"])
def test_a_bad_line_is_reported_with_no_header_too(bad):
    assert [each.partition(":")[0] for each in read(f"{LINE}\n{bad}\n{LINE}")] == [LINE, "Line 2", LINE]


def test_tables_with_different_headers_may_follow_each_other():
    assert read(f"id,puzzle\n1,{LINE}\nsudoku,rating\n{LINE},2") == [LINE] * 2


def test_a_title_may_look_like_a_header():
    rows = "\n".join(",".join(ZEROS[at : at + 9]) for at in range(0, 81, 9))
    assert read(f"Sudoku, hard\n{rows}\n{LINE}") == [LINE] * 2


def test_a_table_streams():
    found = islice(read_puzzles(chain(["id,puzzle"], repeat(f"1,{LINE}"))), 3)
    assert [each.line for each in found] == [2, 3, 4]
