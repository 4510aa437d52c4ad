"""Each rule in the table shows in each output, in its cells or in words."""

import io
from dataclasses import replace
from html import unescape

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from gridlens import Answer
from gridlens.drawing import png, svg
from gridlens.drawing.animation import draw_animation
from gridlens.drawing.booklet import draw_booklet
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.notebook import answer_html
from gridlens.drawing.terminal import Look, answer_text
from gridlens.formats.values import Export
from gridlens.model import all_cells, cell_name
from gridlens.solving.methods.values import Trace
from tests.pages import boards_in
from tests.ruled import NAMES, ruled_puzzle, rules_of, without_rules


def answer_of(puzzle):
    nothing = puzzle.board.grid_of([0] * 81)
    trace = Trace(method="propagate", ending="stuck", moves=(), placements=0, guesses=0, retreats=0, reached=nothing)
    symbols = tuple("123456789")
    return Answer(puzzle=puzzle, status="solved", entries=nothing, alphabet=symbols, solution=None, traces=(trace,))


def booklet(puzzle, solution=None):
    """The puzzle shares its page with one that lacks its rules."""
    return pypdfium2.PdfDocument(draw_booklet([Export(puzzle, solution), Export(without_rules(puzzle))] * 2))


PICTURES = {
    "png": lambda puzzle: Image.fromarray(png.render([puzzle_figure(puzzle)])),
    "answer": lambda puzzle: Image.fromarray(png.draw_board(answer_of(puzzle))),
    "gif": lambda puzzle: Image.open(io.BytesIO(draw_animation([answer_of(puzzle)]))),
    "pdf": lambda puzzle: pypdfium2.PdfDocument(draw_booklet([Export(puzzle)]))[0].render(scale=1.5).to_pil(),
}
MARKUP = {
    "svg": lambda puzzle: svg.render([puzzle_figure(puzzle)], ""),
    "notebook": lambda puzzle: boards_in(answer_html(answer_of(puzzle)))[0],
}
WORDS = MARKUP | {
    "pdf": lambda puzzle: booklet(puzzle)[0].get_textpage().get_text_range(),
    "key": lambda puzzle: list(booklet(puzzle, puzzle.givens))[-1].get_textpage().get_text_range(),
    "terminal": lambda puzzle: answer_text(answer_of(puzzle), Look()),
    "ascii": lambda puzzle: answer_text(answer_of(puzzle), Look(encoding="ascii")),
}


def blank_with(name):
    puzzle = ruled_puzzle(name)[0]
    return replace(puzzle, givens=puzzle.board.grid_of([0] * 81))


def shapes_of(name):
    return [shape for rule in rules_of(name) for shape in rule.shapes(blank_with(name).board)]


def cells_of(shape):
    return shape.cells if hasattr(shape, "cells") else (shape.cell,)


@pytest.mark.parametrize("output", WORDS)
@pytest.mark.parametrize("name", NAMES)
def test_it_is_stated(name, output):
    puzzle = blank_with(name)
    text = WORDS[output](puzzle)
    if output in MARKUP:
        text = " ".join(unescape(line.partition(">")[2].removesuffix("</text>")) for line in text.splitlines())
    assert all(rule.sentence(puzzle.board) in " ".join(text.split()) for rule in rules_of(name))


@pytest.mark.parametrize("name", NAMES)
def test_the_terminal_names_both_ends_of_each_shape(name):
    text = WORDS["terminal"](blank_with(name))
    assert all(cell_name(cells_of(shape)[end]) in text for shape in shapes_of(name) for end in (0, -1))


@pytest.mark.parametrize("output", MARKUP)
@pytest.mark.parametrize("name", NAMES)
def test_each_shape_adds_to_the_markup(name, output):
    puzzle = blank_with(name)
    added = set(MARKUP[output](puzzle).splitlines()) - set(MARKUP[output](without_rules(puzzle)).splitlines())
    drawn = [line for line in added if line.startswith(("<rect x", "<poly", "<circle", "<text")) and ".</" not in line]
    assert len(drawn) > len(shapes_of(name))


@pytest.mark.parametrize("output", PICTURES)
@pytest.mark.parametrize("name", NAMES)
def test_it_is_drawn_in_its_cells_and_no_others_with_words_below(name, output):
    grey = np.asarray(PICTURES[output](blank_with(name)).convert("L"))
    walls = np.flatnonzero((grey < 90).sum(axis=0) > 0.5 * grey.shape[1])
    left, side = walls[0] + 2, walls[-1] - walls[0] - 4
    top = np.flatnonzero(grey[:, walls[0] + 1] < 90)[-1] - side - 2

    def has_ink(row, column, margin):
        y, x, cell = top + (row + margin) * side / 9, left + (column + margin) * side / 9, (1 - 2 * margin) * side / 9
        return grey[round(y) : round(y + cell), round(x) : round(x + cell)].min() < 240

    wanted = {cell for shape in shapes_of(name) for cell in cells_of(shape)}
    assert all(has_ink(*cell, 0.09) for cell in wanted)
    assert not any(has_ink(*cell, 0.25) for cell in set(all_cells(9)) - wanted)
    assert has_ink(9, 1, 0.15)


def test_a_heading_that_names_every_rule_stays_on_the_page():
    rules = [rule for name in NAMES for rule in ruled_puzzle(name)[0].rules]
    puzzle = replace(ruled_puzzle(NAMES[0])[0], rules=rules)
    page = pypdfium2.PdfDocument(draw_booklet([Export(puzzle)]))[0]
    assert puzzle.title in page.get_textpage().get_text_bounded(right=page.get_width() - 45)
