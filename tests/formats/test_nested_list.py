import json
from pprint import pformat

import numpy as np
import pytest

from gridlens.formats import looks_like_puzzle, read_puzzles


def board(size, blank=0):
    return [[(r + c) % size + 1 if (r * 2 + c) % 3 else blank for c in range(size)] for r in range(size)]


def read(text):
    found = read_puzzles(text.split("\n"))
    return [each.error.message if each.error else list(map(list, each.puzzle.givens)) for each in found]


FORMS = {
    "JSON": lambda size: json.dumps(board(size)),
    "indented": lambda size: json.dumps(board(size, None), indent=2),
    "strings": lambda size: json.dumps([list(map(str, row)) for row in board(size, ".")]),
    "Python": lambda size: "grid = " + pformat(board(size, None)) + "  # hard",
    "NumPy": lambda size: repr(np.array(board(size), np.int8)),
    "NumPy floats": lambda size: str(np.array(board(size), float)),
    "C": lambda size: "int grid[9][9] = " + pformat(board(size, -1)).replace("[", "{").replace("]", "}") + ";",
    "last bracket missed": lambda size: pformat(board(size))[:-1],
}


@pytest.mark.parametrize("size", [4, 6, 9, 16])
@pytest.mark.parametrize("form", FORMS)
def test_lists_as_programs_print_them(form, size):
    assert read(FORMS[form](size)) == [board(size)]
    assert looks_like_puzzle(FORMS[form](size))


@pytest.mark.parametrize("indent", [None, 1])
def test_a_list_of_boards(indent):
    assert read(json.dumps([board(9), board(4)], indent=indent)) == [board(9), board(4)]


def test_rows_that_only_add_up_are_refused():
    rows = board(9)
    rows[3].append(rows[2].pop())
    error, good = read(f"{pformat(rows)}\n{board(9)}")
    assert error.startswith("Line 3: The row has 8 cells")
    assert good == board(9)


@pytest.mark.parametrize(
    ("rows", "cause"), [(board(9)[:8], "8 rows of 9 cells"), (board(5), "5 rows"), (board(25), "at most 16×16")]
)
def test_other_shapes_are_named(rows, cause):
    (error,) = read(json.dumps(rows))
    assert cause in error
