"""Rules that meet can be told apart."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from gridlens import Puzzle
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.legend import stated_rules
from gridlens.drawing.letters import letters_in_cells
from gridlens.drawing.lines import letters_on_lines, lines
from gridlens.drawing.primitives import Label, Stroke
from gridlens.drawing.terminal import Look, puzzle_text
from gridlens.errors import GridlensError
from gridlens.model import RULES, make_rule
from tests.drawing.measures import overlap, points_of
from tests.ruled import at


def sudoku(*rules):
    """Each is its name, its cells and any other fields."""
    made = [make_rule(name, cells=at(cells), **dict(*more)) for name, cells, *more in rules]
    return Puzzle(kind="sudoku", size=9, rules=made)


def inked(puzzle):
    return [stroke for stroke in lines(puzzle) if stroke.ink != "paper"]


def gap(one, other):
    """The paper between two strokes."""
    these, those = (
        [a + (b - a) * t / 20 for a, b in pairwise(each.points) for t in range(21)] for each in (one, other)
    )
    return min(abs(this - that) for this in these for that in those) - (one.width + other.width) / 2


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("11 12", "12 13"), ("11 12 13", "12 22"), ("21 22 12", "23 22 32"),
        ("11 12 22", "11 12 22 23"), ("11 12 22", "23 22 12 11"), ("21 22 23 33", "12 22 23 14"),
    ],
)  # fmt: skip
def test_lines_that_share_cells_do_not_touch(one, other):
    assert gap(*inked(sudoku(("renban", one), ("renban", other)))) > 0.02


def test_the_branches_of_a_thermometer_share_their_stem():
    one, other = inked(sudoku(("thermometer", "11 12 13"), ("thermometer", "11 12 22")))
    assert one.points[:2] == other.points[:2] == (0.5 + 0.5j, 1.5 + 0.5j)


@pytest.mark.parametrize(
    ("cells", "circle"), [("11 12", None), ("11 22 23", None), ("12 23", "11 12"), ("11 22", "11 12")]
)
def test_an_arrow_runs_from_its_rings_rim_to_a_head_that_no_digit_hides(cells, circle):
    puzzle = sudoku(("arrow", cells, {"circle": circle and at(circle)}))
    shaft, head, ring = (each for each in puzzle_figure(puzzle).primitives if each.ink == "grey-pen")
    assert gap(shaft._replace(points=shaft.points[:1] * 2), ring) < 0
    row, column = at(cells)[-1]
    assert head.points[1] == shaft.points[-1]
    assert 0.2 < abs(head.points[1] - complex(column + 0.5, row + 0.5)) < 0.3


def test_lines_that_differ_only_in_colour_have_letters():
    puzzle = sudoku(("renban", "11 12"), ("whispers", "31 32"), ("renban", "51 52"), ("thermometer", "71 72"))
    assert [each.text for each in letters_on_lines(puzzle) if isinstance(each, Label)] == ["A", "B", "A"]
    assert [line[-10:] for line in stated_rules(puzzle)] == ["(marked A)", "(marked B)", " its bulb."]
    assert not list(letters_on_lines(sudoku(("renban", "11 12"), ("thermometer", "71 72"))))


def test_copies_share_a_letter_and_one_that_is_turned_is_numbered():
    puzzle = sudoku(
        ("clone", "11 12", {"copy": at("31 32")}),
        ("clone", "51 52", {"copy": at("31 32")}),
        ("clone", "17 18", {"copy": at("99 89")}),
    )
    texts = ["A"] * 6 + ["B1", "B2", "B1", "B2"]
    assert letters_in_cells(puzzle) == dict(zip(at("11 12 31 32 51 52 17 18 99 89"), texts, strict=True))


def test_shaded_regions_have_letters_only_if_they_touch_or_are_in_pieces():
    puzzle = sudoku(*(("extra-region", cells) for cells in ("11 12", "13 14", "51 53", "91 92")))
    assert letters_in_cells(puzzle) == dict(zip(at("11 12 13 14 51 53"), "AABBCC", strict=True))


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ([("palindrome", "11 12 13"), ("odd", "11")], "(r1c1 r1c2 r1c3)"),
        ([("arrow", "11 21", {"circle": at("12 11")})], "(circle r1c2 r1c1, then r2c1)"),
        ([("renban", "11 12"), ("zipper", "11 12"), ("nabner", "11 12")], "r1c1 r1c2)"),
        ([("quadruple", "11 12 21 22", {"values": [value]}) for value in (1, 2)], "; 2 in r1c1 to r2c2)"),
    ],
)
def test_what_the_drawing_cannot_tell_is_stated(rules, place):
    assert stated_rules(sudoku(*rules))[0].endswith(place)


def test_no_two_texts_collide():
    column, corner = "15 25 35 45 55 65 75 85 95", "55 56 65 66"
    puzzle = sudoku(
        *((name, column, {"value": 12}) for name in ("sandwich", "x-sum", "skyscraper")),
        ("little-killer", "16 27 38 49", {"value": 23}),
        ("little-killer", "14 23 32 41", {"value": 24}),
        ("little-killer", "17 28 39", {"value": 15}),
        ("xv", "88 89", {"value": 10}),
        ("difference", "88 89", {"value": 2}),
        ("quadruple", corner, {"values": [1, 2, 3, 4]}),
        ("cage", "66 67", {"total": 11}),
    )
    labels = [each for each in puzzle_figure(puzzle).primitives if isinstance(each, Label) and each.ink != "quiet"]
    assert len(labels) == 11
    assert not any(overlap(*pair) for pair in combinations(labels, 2))


@pytest.mark.parametrize("seed", range(4))
def test_any_tangle_of_lines_stays_on_its_board(seed):
    rng, names = Random(seed), [name for name, sort in RULES.items() if sort.placement == "line"]
    for _ in range(25):
        puzzle = Puzzle(kind="sudoku", size=4)
        for _ in range(6):
            cells = [(rng.randrange(3), rng.randrange(3)) for _ in range(rng.randint(1, 5))]
            name = rng.choice(names)
            more = {"circle": list({cells[0], *rng.sample(puzzle.board.cells, 2)})} if name == "arrow" else {}
            with suppress(GridlensError):
                puzzle = replace(puzzle, rules=(*puzzle.rules, make_rule(name, cells=cells, **more)))
        strokes = [each for each in puzzle_figure(puzzle).primitives if isinstance(each, Stroke)]
        assert all(-0.3 < part < 4.3 for each in strokes for at in points_of(each) for part in (at.real, at.imag))
        assert puzzle_text(puzzle, "", Look(encoding="ascii")).isascii()
