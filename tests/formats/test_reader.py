from itertools import cycle, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridlens.formats import looks_like_puzzle, puzzle_to_line, read_puzzles

SOLUTION = "".join(str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
LINE = "".join(value if at * 7 % 11 < 4 and at // 9 != 4 else "." for at, value in enumerate(SOLUTION))
"""Its fifth row has no clues, which a spreadsheet saves as it does a spacing row."""
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]


def read(lines):
    return [
        found.error.message if found.error else puzzle_to_line(found.puzzle.givens) for found in read_puzzles(lines)
    ]


def separated(separator, blank="", before="", after=""):
    return [before + separator.join(blank if cell == "." else cell for cell in row) + after for row in ROWS]


def banded(rule, bar):
    rows = [bar.join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]
    return [rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule]


@pytest.mark.parametrize(
    "line",
    [
        *[LINE.replace(".", blank) for blank in ".0_xX*-·"],
        f"  {LINE}  # from the Sunday paper",
        f"{LINE}:1:{SOLUTION}",
        f"{LINE} 7.2",
        f'17,"{LINE}",{SOLUTION},30',
        f"{SOLUTION};{LINE}",
        "".join(chr(ord(cell) + 0xFEE0) for cell in LINE),
        LINE.replace("...", "…"),
        " ".join(ROWS),
        "/".join(ROWS),
        ",".join(LINE).replace(".", ""),
    ],
)
def test_one_line(line):
    assert read(["puzzle,solution", "# a comment", line, ""]) == [LINE]
    assert looks_like_puzzle(line)


GRIDS = [
    ROWS,
    separated(" ", "0"),
    separated(" ", "_", before="\t"),
    separated(","),
    separated(";"),
    separated("\t"),
    separated(",", before=","),
    separated(", ", "0", before="[", after="],"),
    separated('","', before='"', after='"'),
    separated(" | ", " ", before="| ", after=" |"),
    [row.replace(",", ".0,") for row in separated(",", "0")],
    banded("------+-------+------", " | "),
    banded("├──────┼──────┤", " │ "),
    banded("", "   "),
    [line for row in ROWS for line in (row, "")],
]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("title", [[], ["Grid 01"], ["2024-05-01"], ["2024", ""], ["Sunday,,,,,,,,", ",,,,,,,,"]])
def test_nine_rows_under_a_title(grid, title):
    if title[-1:] == [",,,,,,,,"] and "," not in grid[0]:
        title = title[:1]
    assert read([*title, *grid]) == [LINE]


@pytest.mark.parametrize("between", [[], [""], ["========"], ["", "Grid 02"], ["# the next"]])
@pytest.mark.parametrize("count", [2, 30])
def test_several_grids(between, count):
    assert read([*ROWS, *between] * count) == [LINE] * count


@pytest.mark.parametrize("count", [2, 9, 10, 30])
@pytest.mark.parametrize("blank", ["", "0"])
def test_grids_parted_by_empty_spreadsheet_rows(count, blank):
    assert read([*separated(",", blank), ",,,,,,,,"] * count) == [LINE] * count


def test_bad_lines_are_numbered_and_the_rest_go_on():
    lines = [LINE, LINE[:80], "", "oops", LINE[:20], LINE[:10] + "k" + LINE[11:], f"{LINE[1:]},{SOLUTION}", LINE]
    found = list(read_puzzles(lines))
    assert [(each.line, each.error and each.error.code) for each in found] == [
        (1, None),
        *[(line, "invalid_puzzle") for line in (2, 4, 5, 6, 7)],
        (8, None),
    ]
    for each, cause in zip(found[1:6], ["80 cells", "'oops'", "20 cells", "'k' at r2c2", "80 cells"], strict=True):
        assert each.error.message.startswith(f"Line {each.line}: ")
        assert cause in each.error.message


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (ROWS[:8], "Line 1: The grid from here to line 8 has 8 rows"),
        ([ROWS[0], *ROWS], "has 10 rows"),
        ([*ROWS[:3], ROWS[3][1:], *ROWS[4:]], "Line 4: The row has 8 cells"),
        ([*ROWS[:3], "k" + ROWS[3][1:], *ROWS[4:]], "Line 4: 'k' at r4c1"),
        (["," + separated(",")[0], *separated(",")[1:]], "Line 1: The row has 10 cells"),
        (["1,12,,,,,,,", *separated(",")[1:]], "'12' at r1c2"),
        (["1,#N/A,,,,,,,", *separated(",")[1:]], "'#N/A' at r1c2"),
        ([",,,,,,,,", *separated(",")[1:], ",,,,,,,,"], "may start or end with an empty row"),
        (["1..4.", "..2..", ".3...", "4..1."], "another size"),
        (["4.30021E+77,8.64371E+80"], "spreadsheet has rounded"),
    ],
)
def test_a_bad_grid_spares_the_next(grid, cause):
    error, good = read([*grid, "", *ROWS])
    assert cause in error
    assert good == LINE


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([], "unreadable"),
        (["", " "], "unreadable"),
        (["Dear diary,", "no puzzles today."], "unsupported"),
        (["# only a comment"], "unsupported"),
        ([f"https://example.org/sudokux?bd={LINE}"], "unsupported"),
        (["12345", "", ""], "invalid_puzzle"),
    ],
)
def test_text_without_a_puzzle_gives_one_error(lines, code):
    assert [found.error.code for found in read_puzzles(lines)] == [code]


@pytest.mark.parametrize("lines", [[LINE], ROWS, [*separated(","), ",,,,,,,,"]])
def test_an_endless_collection_streams(lines):
    assert [puzzle_to_line(found.puzzle.givens) for found in islice(read_puzzles(cycle(lines)), 25)] == [LINE] * 25


@given(
    st.lists(st.text('0123456789..,,;\t|-+ #{}[]"x\uff15k', max_size=90) | st.sampled_from([*ROWS, ",,,,,,,,", "["]))
)
def test_any_text_gives_puzzles_or_errors_in_order(lines):
    found = list(read_puzzles(lines))
    assert found
    assert all((each.puzzle is None) != (each.error is None) for each in found)
    assert [each.line for each in found] == sorted(each.line for each in found)


@pytest.mark.parametrize("text", [LINE[:80], LINE + "1", "\n".join(ROWS), '{"schema": 1'])
def test_a_malformed_argument_is_still_a_puzzle(text):
    assert looks_like_puzzle(text)


@pytest.mark.parametrize("text", ["", "photo.jpg", "../../scans/2024", "20240501_123456_000000000000001234.jpg"])
def test_a_file_name_is_no_puzzle(text):
    assert not looks_like_puzzle(text)


def test_values_above_nine_are_letters():
    assert puzzle_to_line(((0, 9), (10, 16))) == ".9AG"


@pytest.mark.parametrize("first", ["about " + LINE[:15], "4:A 7A A Aaba,d2s2m8m3d2a6a4s1", "garbled" * 9, LINE[:12]])
def test_a_mangled_first_line_is_no_title(first):
    error, good = read([first, LINE])
    assert (error[:8], good) == ("Line 1: ", LINE)


@pytest.mark.parametrize("title", ["Sunday puzzles", "2024-05-01", "50", "No. 1234", "Puzzle 3:easy,short", "[(c) me]"])
def test_a_title_above_lines(title):
    assert read([title, LINE, LINE]) == [LINE] * 2


def test_numbered_titles_may_part_lines():
    assert read(["Puzzle 9", LINE, "Puzzle 10", LINE, "Last one:", LINE]) == [LINE] * 3


def test_each_cut_line_is_reported():
    lines = [LINE, LINE[:16], LINE[:9], LINE[:5], LINE[:25], LINE]
    assert [each.line for each in read_puzzles(lines) if each.error] == [2, 3, 4, 5]


def test_sparse_lines_of_fields_are_no_rows():
    sparse = LINE[:40] + "." * 41
    assert read([",".join(sparse).replace(".", "")] * 9) == [sparse] * 9


def test_a_line_may_hold_several_puzzles():
    assert read([f'["{LINE}", "{LINE[::-1]}"]']) == [LINE, LINE[::-1]]


def test_a_map_of_regions_is_not_taken_for_the_solution():
    regions = "".join(str(at // 27 * 3 + at % 9 // 3 + 1) for at in range(81))
    assert "map of regions" in read([f"{LINE} {regions}"])[0]


LINK = f"https://sudokuexchange.com/play/?s={LINE.replace('.', '0')}"


@pytest.mark.parametrize("rest", [",Monday", ";Monday;3", "|hard", f",{SOLUTION}", ',"a, b"'])
@pytest.mark.parametrize("link", [LINK, f"https://www.sudokuwiki.org/sudoku.htm?bd={LINE}"])
def test_fields_may_follow_a_link(link, rest):
    assert read([link + rest, f"7,{link}{rest}"]) == [LINE] * 2


@pytest.mark.parametrize("line", [LINK, f"Try this one ({LINK}).", f"{LINE} https://example.org/1"])
def test_a_link_is_a_puzzle(line):
    assert read([line, "#Uhttp://example.org/"]) == [LINE]
    assert looks_like_puzzle(line)


@pytest.mark.parametrize(
    "url", ["https://example.org/a.png", f"see www.example.org/{LINE}", f"example.org/x?bd={LINE}"]
)
def test_any_other_url_is_reported(url):
    error, good = read_puzzles([url, LINE])
    assert (error.line, error.error.code, good.error) == (1, "unsupported", None)


def test_a_url_is_left_to_be_downloaded():
    assert not looks_like_puzzle(f"https://example.org/{LINE}")


@pytest.mark.parametrize(
    "before",
    [['{"givens": ['], ["id,puzzle", '1,"open'], ["[[1,2"], ROWS[:4]],
)
def test_81_digits_and_dots_are_a_sudoku_whatever_came_before(before):
    assert LINE in read([*before, LINE])


def test_a_line_of_over_a_megabyte_spares_the_rest():
    before, error, after = read_puzzles([*ROWS, "1" * 1_000_001, LINE])
    assert (error.line, error.error.code, after.line) == (10, "too_large", 11)
    assert before.puzzle == after.puzzle


@pytest.mark.parametrize("frame", [":0000:x:{}:::", ":0100:7:{}:712 713:725:", "{}"])
def test_hodokus_plus_marks_an_entry(frame):
    (found,) = read_puzzles([frame.format(LINE[0] + "+2" + LINE[2:])])
    assert (puzzle_to_line(found.puzzle.givens), puzzle_to_line(found.content.entries)) == (LINE, ".2" + "." * 79)
