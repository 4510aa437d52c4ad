import json
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest
from PIL import Image

import gridlens
from gridlens import Cage, Puzzle
from gridlens.drawing import png, svg
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.figure_json import figure_json
from gridlens.drawing.legend import stated_rules
from gridlens.drawing.primitives import Label, Stroke
from gridlens.drawing.terminal import Look, answer_text, puzzle_text
from gridlens.drawing.walls import trace
from gridlens.model import Board, Problem, all_cells, empty_grid, make_rule
from gridlens.model.rules.cages import KillerCage
from gridlens.results import Finding
from tests.pages import KENKEN, LINE


def sudoku_with(*rules):
    return Puzzle(kind="sudoku", size=4, givens=empty_grid(4), rules=rules)


def dashed(puzzle):
    return [
        each.points for each in puzzle_figure(puzzle).primitives if isinstance(each, Stroke) and each.style == "dashed"
    ]


def test_a_ring_has_two_closed_outlines_just_inside_it():
    loops = trace(tuple(cell for cell in all_cells(3) if cell != (1, 1)), 0.1)
    assert all(len(points) == 5 and points[0] == points[-1] for points in loops)
    assert [sorted({round(point.real, 6) for point in points}) for points in loops] == [[0.1, 2.9], [0.9, 2.1]]


def test_a_dashed_outline_leaves_a_gap_for_its_clue():
    killer = Puzzle(kind="killer", size=4, givens=empty_grid(4), cages=(Cage(((1, 1), (1, 2)), "+", 7),))
    (points,) = dashed(killer)
    assert points == pytest.approx((1.24 + 1.1j, 2.9 + 1.1j, 2.9 + 1.9j, 1.1 + 1.9j, 1.1 + 1.3j))


def test_cages_that_overlap_have_their_own_lines_and_are_stated_with_their_cells():
    across, down = (make_rule("cage", cells=[(0, 0), end], total=total) for end, total in (((0, 1), 3), ((1, 0), 4)))
    puzzle = sudoku_with(across, down, make_rule("cage", cells=[(3, 3)], total=1))
    assert [round(points[-1].real, 2) for points in dashed(puzzle)] == [0.1, 0.15, 3.1]
    (sentence,) = stated_rules(puzzle)
    assert sentence.endswith("(including r1c1 r1c2, clue 3; r1c1 r2c1, clue 4)")


@pytest.mark.parametrize(("name", "place"), [("cage", "r1c1 r1c3"), ("thermometer", "bulb r1c1, then r1c3")])
def test_cells_that_are_not_joined_are_named(name, place):
    (sentence,) = stated_rules(sudoku_with(make_rule(name, cells=[(0, 0), (0, 2)])))
    assert place in sentence


def test_thousands_of_rules_in_words_leave_the_picture_small():
    cages = [make_rule("cage", cells=[(0, 0), (0, 1)], total=total) for total in range(1, 2000)]
    assert puzzle_figure(sudoku_with(*cages)).extent.imag < 10


def test_the_usual_rules_need_no_words():
    for source in (LINE, KENKEN):
        puzzle = gridlens.solve(source).puzzles[0].puzzle
        assert stated_rules(puzzle) == [] and puzzle_text(puzzle, "", Look()).endswith("┛")


def test_a_setters_marks_are_in_the_boards_alphabet():
    puzzle = sudoku_with(make_rule("candidates", cells=[(0, 0)], values=[1, 4]))
    assert "AD" in [each.text for each in puzzle_figure(puzzle, "ABCD").primitives if isinstance(each, Label)]
    finding = Finding(puzzle=puzzle, status="solved", entries=empty_grid(4), alphabet=tuple("ABCD"))
    assert "r1c1 is A/D" in answer_text(finding, Look())


def test_the_plain_form_is_json_and_has_no_digits():
    puzzle = sudoku_with(make_rule("thermometer", cells=[(0, 0), (0, 1)]))
    data = figure_json(replace(puzzle, givens=((1, 0, 0, 0), *empty_grid(4)[1:])))
    assert data == json.loads(json.dumps(data)) == figure_json(puzzle)
    assert data["primitives"][:2] == [
        ["dot", [0.5, 0.5], 0.34, "line"],
        ["stroke", [[0.5, 0.5], [1.5, 0.5]], 0.27, "line", "round"],
    ]
    assert data["words"] == ["The numbers on a thermometer rise from its bulb."]
    assert [0, 1] in data["distinct"] and [0, 4, 8, 12] in data["distinct"]


@dataclass(frozen=True)
class Notched(Problem):
    """Two rows of three cells, less one, and no kind."""

    givens = ((1, 0, 0), (0, 0, 2))
    board = Board(2, 3, 2, frozenset({(0, 2)}))
    all_rules = (KillerCage(((1, 0), (1, 1)), 3),)
    title = "Notched"


def test_a_board_need_not_be_square_or_whole():
    figure = puzzle_figure(Notched())
    assert 'viewBox="0 0 183.33 133.33"' in svg.render([figure], "")
    grey = Image.fromarray(png.render([figure])).convert("L")
    assert grey.crop((235, 0, grey.width, 118)).getextrema() == (255, 255)
    assert max(grey.getpixel((224, 80)), grey.getpixel((272, 128))) < 60
    finding = Finding(puzzle=Notched(), status="solved", entries=((0, 0, 0),) * 2, alphabet=("1", "2"))
    assert answer_text(finding, Look()).splitlines()[1:6] == [
        "┏━━━┯━━━┓    ",
        "┃[1]│   ┃    ",
        "┠3──┴───╄━━━┓",
        "┃       │[2]┃",
        "┗━━━━━━━┷━━━┛",
    ]


def test_figures_and_svg_need_only_python():
    script = "import sys, gridlens.drawing.svg; print({'PIL', 'numpy', 'cv2', 'reportlab'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
