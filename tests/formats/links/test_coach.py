import pytest

from tests.formats.links.test_fpuzzles import rule
from tests.formats.links.test_reading import coach, read, read_link
from tests.ruled import at

NEGATIVE = {"negativeConstraint": True}


def constraint(sort, *segments, settings=None, **parameters):
    """Cells count from 0, nine to a row."""
    listed = [{"cells": cells, "parameters": parameters} for cells in segments]
    return {"type": sort, "segments": listed, "settings": settings or {"colour": "#FF0000"}}


def code(*constraints, size=9, **fields):
    return coach(gridSize=size, givenDigits="", givenConstraints=constraints, **fields)


@pytest.mark.parametrize(
    ("given", "rules"),
    [
        (constraint("thermometer", [0, 1], [9, 10]), [rule("thermometer", "11 12"), rule("thermometer", "21 22")]),
        (constraint("whisper", [0, 1], settings={"difference": 4}), [rule("whispers", "11 12", value=4)]),
        (constraint("renban", [0, 1, 2], [1, 10, 19], [4, 5]),
         [rule("renban", "11 12 22 32 22 12 13"), rule("renban", "15 16")]),
        (constraint("palindromeLine", [0, 1], [1, 2]), [rule("palindrome", "11 12 13")]),
        (constraint("regionSumLine", [2, 3, 12, 11, 2]), [rule("region-sum", "13 14 24 23 13")]),
        (constraint("pillArrow", [1, 0, 9]), [rule("arrow", "11 21", circle=at("11 12"))]),
        (constraint("greaterLess", [0, 9]), [rule("greater-than", "21 11")]),
        (constraint("twoCellSum", [0, 1], sum=10), [rule("xv", "11 12", value=10)]),
        (constraint("twoCellSum", [0, 1], sum="7"), [rule("pair-sum", "11 12", value=7)]),
        (constraint("ratio", [0, 1], ratio=3), [rule("ratio", "11 12", value=3)]),
        (constraint("difference", [0, 1], settings=NEGATIVE), [rule("difference", "11 12"), rule("non-consecutive")]),
        (constraint("quadruple", [10], digits="31"), [rule("quadruple", "22 23 32 33", values=[1, 3])]),
        (constraint("sandwich", [], side="right", index=1, value=0),
         [rule("sandwich", "29 28 27 26 25 24 23 22 21", value=0)]),
        (constraint("littleKiller", [[2, -1]], positive=True, value=5), [rule("little-killer", "12 21", value=5)]),
        (constraint("littleKiller", [[-1, 6]], value="9"), [rule("little-killer", "81 92", value=9)]),
        (constraint("littleKiller", [[-1, 6]], value=""), []),
        (constraint("maximum", [0], []), [rule("maximum", "11")]),
        (constraint("region", [0, 10]), [rule("extra-region", "11 22")]),
        (constraint("antiKing"), [rule("anti-king")]),
        (constraint("arrow"), []),
    ],
)  # fmt: skip
def test_each_type_is_one_of_our_rules(given, rules):
    assert list(read(code(given)).rules) == rules


def test_a_negative_rule_is_strict_only_where_a_dot_of_the_other_colour_makes_it_matter():
    def negative(*constraints):
        return read(code(*constraints)).rules[-1]

    assert negative(constraint("nonconsecutive"), constraint("ratio", [0, 1])).strict
    assert negative(constraint("ratio", settings=NEGATIVE), constraint("difference", [0, 1])).strict
    assert not negative(constraint("nonconsecutive"), constraint("ratio", [0, 1], ratio=3)).strict
    assert not negative(constraint("ratio", [0, 1]), constraint("difference", [1, 0], settings=NEGATIVE)).strict


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (code(constraint("consecutiveLine", [0, 1])), "consecutiveLine"),
        (code(constraint("entropicLine", [0, 1]), size=6), "entropicLine on a 6×6"),
        (code(constraint("ratio", [0, 1], ratio=3, settings=NEGATIVE)), "other ratios"),
        (code(constraint("twoCellSum", [0, 1], sum=5, settings=NEGATIVE)), "negative rule 'twoCellSum'"),
        (code(constraint("difference", [0, 10])), "share no edge"),
        (code(constraint("palindromeLine", [0, 1, 2], [1, 10])), "branches"),
        (code(constraint("twoCellSum", [0, 1], sum="A")), "clue 'A'"),
    ],
)
def test_what_we_have_no_rule_for_is_refused_by_name(text, cause):
    assert (read(text).code, cause in read(text).message) == ("unsupported", True)


def test_no_regions_make_a_latin_square_and_drawings_are_noted():
    found = read_link(code(constraint("cosmeticLine", [[0.5, 0.5], [1, 1]]), regions=[]))
    assert (found.puzzle.kind, found.content.unexplained) == ("latin", ("drawn lines",))
