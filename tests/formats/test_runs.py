"""Reading plain lines as runs is a short cut, which must change nothing."""

import io

from hypothesis import given
from hypothesis import strategies as st

from gridlens.formats import decode_lines, read_puzzles
from gridlens.inputs.batches import one_by_one, text_items
from gridlens.inputs.items import TypedPuzzle
from tests.pages import LINE

FULL = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
HEADERS = ["quizzes,solutions", "solution,puzzle", "puzzle,regions", "puzzle;solution", "puzzle,solution,diagonal"]
PAIRS = [f"{LINE},{FULL}", f"{LINE},{FULL[::-1]}", f"{FULL},{FULL}", f"{FULL[:15].ljust(81, '0')},{FULL}"]
OTHERS = [LINE, f"{LINE} 1.5", LINE[1:], LINE[:9], "", "Puzzle 1", "[Puzzle]", "{", "[[1,2],", 'a,"b', "3 + A1 A2"]


def items_in(lines):
    return one_by_one(text_items("", decode_lines(io.BytesIO("".join(f"{line}\n" for line in lines).encode()))))


@given(st.lists(st.sampled_from(HEADERS + PAIRS * 3 + OTHERS), max_size=12))
def test_runs_give_what_single_lines_give(lines):
    expected = [(found.line, found.puzzle or found.error.message) for found in read_puzzles(lines)]
    assert expected == [
        (item.line, item.payload.puzzle if isinstance(item.payload, TypedPuzzle) else item.payload.message)
        for item in items_in(lines)
    ]


def test_only_the_last_line_that_has_arrived_may_be_followed_by_a_wait():
    items = items_in([HEADERS[0], *[PAIRS[0]] * 2, LINE, LINE])
    assert [(item.line, item.streamed) for item in items][2:] == [(4, False), (5, True)]
