import pytest

from tests.formats.test_reader import LINE, LINK, ROWS, read, separated

ZEROS = separated("", "0")
TITLES = [
    "Dec 25, 2026",
    "25-Feb-2026",
    "2026年12月25日",
    "Sudoku_2026_12_25",
    "____Sudoku____",
    "***** 5 *****",
    "ED=11.9/1.2/1.2",
    "From www.websudoku.com",
    "https://example.org/p/1",
]


@pytest.mark.parametrize("title", [*TITLES, "202612251030", "**** 5 ****", f"https://example.org/?bd={LINE}"])
@pytest.mark.parametrize("grid", [ROWS, ZEROS, separated(" ", "."), separated(",")], ids=lambda grid: grid[0])
def test_a_title_or_footer_beside_a_grid(title, grid):
    assert read([title, *grid]) == read([title, "", *grid]) == read([*grid, title]) == [LINE]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_above_a_line_is_an_error_between_lines(title):
    first, error, last = read([title, LINE, title.replace("2", "two").replace("1", "one").replace("5", "v"), LINE])
    assert (first, error[:8], last) == (LINE, "Line 3: ", LINE)


@pytest.mark.parametrize("title", ["123456789", "12: 1234567", "Dec 25, 2026"])
@pytest.mark.parametrize("grid", [ROWS, ZEROS], ids=["dots", "zeros"])
@pytest.mark.parametrize("start", ["", "11", "k1", "kk"])
def test_a_title_never_stands_in_for_a_mistyped_row(title, grid, start):
    for lines in [title, *grid[:8], start + grid[8][1:]], [start + grid[0][1:], *grid[1:], title]:
        assert all(each.startswith("Line ") for each in read(lines))


def test_a_footer_is_no_row_of_a_run_of_grids():
    assert read([*ROWS * 3, "10:30:15"]) == [LINE] * 3
    assert all(each.startswith("Line ") for each in read([*ROWS[1:], *ROWS * 2, "10:30:15"]))


def test_a_date_is_no_row_of_a_small_grid():
    (error,) = read(["023056", "406103", "230560", "061034", "305602", "12/25/26"])
    assert "5 rows of 6" in error


def test_a_short_row_does_not_shift_a_long_run_of_grids():
    error, *others = read([ZEROS[0][:-1], *ZEROS[1:], *ZEROS * 30])
    assert error.startswith("Line 1: The row has 8 cells")
    assert others == [LINE] * 30


@pytest.mark.parametrize("header", [[], ["url{}puzzle"], ["source{}data"]])
@pytest.mark.parametrize("separator", ",;:\t")
def test_an_address_may_fill_the_field_before_a_puzzle(header, separator):
    assert (
        read([line.format(separator) for line in [*header, *[f"https://example.org/p/1{{}}{LINE}"] * 2]]) == [LINE] * 2
    )


@pytest.mark.parametrize(("before", "after"), [([], []), ([LINE], [LINE]), ([], [LINK])])
def test_an_address_in_the_place_of_a_puzzle_is_reported(before, after):
    found = read([*before, "https://example.org/p/1", *after])
    assert len(found) == len(before) + 1 + len(after)
    assert "doesn't hold a puzzle" in found[len(before)]
