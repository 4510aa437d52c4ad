"""The kinds that are more than a ruled square, in each layout."""

import io
import re
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from gridlens import Answer, Cage, Puzzle, Step
from gridlens.drawing.animation import draw_animation
from gridlens.drawing.booklet import draw_booklet
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.figure_json import figure_json
from gridlens.drawing.layout import Layout
from gridlens.drawing.legend import stated_rules
from gridlens.drawing.primitives import Label, Stroke
from gridlens.drawing.step_figure import step_figures
from gridlens.drawing.terminal import Look, answer_text, puzzle_text
from gridlens.formats.values import Export
from gridlens.model import make_rule, number_alphabet
from gridlens.results import Explanation, bare_answer, shared_fields
from gridlens.solving.methods.values import Trace
from gridlens.tutor.hints import hint_for
from tests.drawing.measures import points_of
from tests.kinds import NEW_KINDS, sample_of
from tests.pages import answer_for
from tests.ruled import at


def kakuro(rows, columns, runs):
    return Puzzle(kind="kakuro", size=rows, columns=columns, cages=[Cage(at(run), "+", runs[run]) for run in runs])


AT_THE_EDGE = kakuro(2, 3, {"11 12": 3, "21 22 23": 13, "11 21": 4, "12 22": 11})


def solved(kind):
    puzzle, solution = sample_of(kind)
    alphabet = number_alphabet(puzzle.board.digits)
    return Answer(puzzle=puzzle, status="solved", entries=puzzle.board.empty_grid, alphabet=alphabet, solution=solution)


def explained(puzzle, *steps):
    return Explanation(**shared_fields(bare_answer(puzzle)), solution=None, steps=steps)


def board_text(puzzle, look=None):
    return puzzle_text(puzzle, "", look or Look()).splitlines()[1:]


@pytest.mark.parametrize("kind", NEW_KINDS)
def test_a_kinds_own_rules_need_no_legend(kind):
    puzzle = sample_of(kind)[0]
    assert stated_rules(puzzle) == []
    assert stated_rules(replace(puzzle, rules=(*puzzle.rules, make_rule("anti-knight")))) != []


@pytest.mark.parametrize("kind", [*NEW_KINDS, None])
def test_everything_lies_inside_the_figure_and_digits_in_their_cells(kind):
    puzzle = sample_of(kind)[0] if kind else replace(AT_THE_EDGE, givens=((1, 0, 0), (0, 9, 0)))
    (step,) = step_figures(explained(puzzle, Step("single", "So.", puzzle.board.cells[:1])))
    for figure in (puzzle_figure(puzzle), step):
        points = [point for each in figure.primitives for point in points_of(each)]
        assert min(min(at.real, at.imag) for at in points) > -0.1
        assert min(min((figure.extent - at).real, (figure.extent - at).imag) for at in points) > -0.01
        labels = [each for each in figure.primitives if isinstance(each, Label) and each.ink == "print"]
        placed = [(each.baseline - figure.origin, each.text) for each in labels]
        found = {(at.imag // 1, at.real // 1, text) for at, text in placed}
        assert {(r, c, str(puzzle.givens[r][c])) for r, c in puzzle.board.cells if puzzle.givens[r][c]} <= found


def test_a_chevron_lies_in_the_gap_and_points_at_the_smaller():
    puzzle = Puzzle(kind="futoshiki", size=2, rules=[make_rule("greater-than", cells=at("21 11"))])
    (chevron,) = (
        each for each in puzzle_figure(puzzle).primitives if isinstance(each, Stroke) and len(each.points) == 3
    )
    left, tip, right = chevron.points
    assert 0.86 < tip.imag < left.imag == right.imag < 1.14
    assert figure_json(puzzle)["spoken"] == ["less than r2c1", "", "greater than r1c1", ""]
    assert board_text(puzzle)[2] == "┠─∧─┼───┨"


def test_runs_at_the_edge_get_blocks_beyond_it():
    data = figure_json(AT_THE_EDGE)
    assert (data["board"], data["margins"]) == ({"rows": 2, "columns": 3, "digits": 9, "holes": [2]}, [1, 0, 0, 1])
    assert sum(each[0] == "patch" for each in data["primitives"]) == 7
    assert data["spoken"][4] == "13 across in 3; 11 down in 2"
    assert [3, 4, 5] in data["distinct"]
    assert board_text(AT_THE_EDGE, Look(encoding="ascii"))[1::2] == [
        r"|#####:#4\##:11\##:#####|",
        r"|##\3#:     :     :#####|",
        r"|##\13:     :     :     |",
    ]


def test_a_wide_kakuro_fits_80_columns():
    runs = [Cage([(1, left + 1), (1, left + 2)], "+", 17) for left in range(0, 18, 3)]
    runs.append(Cage([(1, 1), (2, 1)], "+", 16))
    lines = board_text(Puzzle(kind="kakuro", size=3, columns=18, cages=runs))
    assert lines[2].startswith("┠───┼16─┼") and lines[3].startswith("┃░17│   │   │░17│")
    assert len(lines[0]) == 73 and lines[-1].startswith("A sum across")


def test_clues_stand_round_the_board_in_the_terminal():
    clues = {"11 21": 2, "22 21": 1, "11 12": 2}
    rules = [make_rule("skyscraper", cells=at(line), value=seen) for line, seen in clues.items()]
    rules.append(make_rule("sandwich", cells=at("22 12"), value=0))
    assert board_text(Puzzle(kind="skyscrapers", size=2, rules=rules))[:7] == [
        "    2",
        "  ┏━━━┯━━━┓",
        "2 ┃   │   ┃",
        "  ┠───┼───┨",
        "  ┃   │   ┃ 1",
        "  ┗━━━┷━━━┛",
        "       [0]",
    ]


@pytest.mark.parametrize("kind", NEW_KINDS)
@pytest.mark.parametrize("look", [Look(colour=True), Look(encoding="ascii"), Look(encoding="cp437")])
def test_the_terminal_shows_every_digit_within_80_columns(kind, look):
    answer = solved(kind)
    text = re.sub("\x1b.*?m", "", answer_text(answer, look))
    assert max(map(len, text.splitlines())) <= 80 and b"\\u" not in text.encode(look.encoding)
    rows = [line for line in text.splitlines() if re.search(r"[┃|].*[┃|]", line)]
    inside = (re.sub(r"^.*?[┃|]|[^┃|]*$|\d*\\\d*", "", row) for row in rows)
    assert [re.findall(r"\d", row) for row in inside] == [[str(v) for v in row if v] for row in answer.solution]


@pytest.mark.parametrize("kind", ["skyscrapers", "kakuro"])
def test_an_animations_digits_land_in_their_cells(kind):
    answer = solved(kind)
    puzzle, board = answer.puzzle, answer.puzzle.board
    trace = Trace(
        method="propagate", ending="solved", moves=(), placements=0, guesses=0, retreats=0, reached=answer.solution
    )
    gif = Image.open(io.BytesIO(draw_animation([replace(answer, traces=(trace,))])))
    gif.seek(gif.n_frames - 1)
    pixels = np.asarray(gif.convert("RGB"), int)
    dark, green = pixels.max(axis=2) < 90, pixels[..., 1] - pixels[..., 0] > 80
    (top, *_, bottom), (left, *_, right) = (np.flatnonzero(dark.sum(axis=axis) > 250) for axis in (1, 0))
    side = (right - left) / board.columns
    assert (bottom - top) / board.rows == pytest.approx(side, abs=1)
    filled = {(int((y - top) // side), int((x - left) // side)) for y, x in np.argwhere(green)}
    assert filled == {(r, c) for r, c in board.cells if not puzzle.givens[r][c]}


def pages_of(kinds, layout):
    book = pypdfium2.PdfDocument(draw_booklet([Export(*sample_of(kind)) for kind in kinds], layout))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in book]


def test_a_mixed_booklet_tells_how_to_play_and_gives_a_samurai_its_own_page():
    first, samurai, last, *key = pages_of(["kakuro", "futoshiki", "suguru", "kakuro", "samurai", "suguru"], Layout())
    assert f"No. 1, 4: {sample_of('kakuro')[0].sentences[0]}" in first
    assert all(sentence in first for kind in ("futoshiki", "suguru") for sentence in sample_of(kind)[0].sentences)
    assert [re.findall(r"No\. (\d) ", page) for page in (samurai, last, *key)] == [["5"], ["6"], [*"1234"], [*"56"]]


def test_rules_that_would_crowd_a_page_are_left_out():
    (page,) = pages_of([*NEW_KINDS, *NEW_KINDS], Layout(paper="a5", per_page=12, has_key=False))
    assert "No. 12" in page and "Put the numbers" not in page


def test_a_sugurus_step_shows_no_candidate_beyond_a_regions_size():
    puzzle = Puzzle(kind="suguru", size=2, columns=3, regions=((0, 1, 1), (0, 1, 1)))
    (figure,) = step_figures(explained(puzzle, Step("neighbours", "So.", ((0, 0),), remove=((0, 0, 1),))))
    digits = [each for each in figure.primitives if isinstance(each, Label) and each.text.isdecimal()]
    assert [(each.text, each.ink) for each in digits] == [
        ("1", "faulty"),
        ("2", "quiet"),
        ("1", "quiet"),
        ("2", "quiet"),
    ]


def test_a_hints_marks_are_not_taken_for_signs():
    puzzle = Puzzle(kind="futoshiki", size=2, rules=[make_rule("greater-than", cells=at("11 12"))])
    row = answer_text(hint_for(answer_for(puzzle), 10, level=3), Look()).splitlines()[2]
    assert "{" in row and re.findall("[<>]", row) == [">"]
