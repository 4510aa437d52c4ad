"""Each rule in the table shows in each output, in its cells or in words."""

import io
from html import unescape

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from gridlens import Answer, Puzzle
from gridlens.drawing import png, svg
from gridlens.drawing.animation import draw_animation
from gridlens.drawing.booklet import draw_booklet
from gridlens.drawing.figure import puzzle_figure, rule_primitives
from gridlens.drawing.figure_json import figure_json
from gridlens.drawing.notebook import answer_html
from gridlens.drawing.palette import LIGHT
from gridlens.drawing.terminal import Look, answer_text
from gridlens.formats.values import Export
from gridlens.model import all_cells, cell_name, number_alphabet
from gridlens.model.shapes import Pointer, Sign
from gridlens.solving.methods.values import Trace
from tests.drawing.measures import points_of
from tests.pages import boards_in
from tests.ruled import NAMES, rules_of, without_rules

MIXTURES = [
    ("thermometer", "arrow", "renban", "lockout", "anti-knight"),
    ("cage", "clone", "odd", "maximum", "candidates", "quadruple", "xv"),
]


def blank_with(*names):
    return Puzzle(kind="sudoku", size=9, rules=[rule for name in names for rule in rules_of(name)])


def answer_of(puzzle):
    nothing, symbols = puzzle.board.empty_grid, number_alphabet(puzzle.board.digits)
    trace = Trace(method="propagate", ending="stuck", moves=(), placements=0, guesses=0, retreats=0, reached=nothing)
    return Answer(puzzle=puzzle, status="solved", entries=nothing, alphabet=symbols, solution=None, traces=(trace,))


def booklet(*exports):
    return pypdfium2.PdfDocument(draw_booklet(exports))


def text_in(markup):
    return " ".join(unescape(line.partition(">")[2].removesuffix("</text>")) for line in markup.splitlines())


PICTURES = {
    "png": lambda puzzle: Image.fromarray(png.render([puzzle_figure(puzzle)])),
    "answer": lambda puzzle: Image.fromarray(png.draw_board(answer_of(puzzle))),
    "gif": lambda puzzle: Image.open(io.BytesIO(draw_animation([answer_of(puzzle)]))),
    "pdf": lambda puzzle: booklet(Export(puzzle))[0].render(scale=1.5).to_pil(),
}
WORDS = {
    "svg": lambda puzzle: text_in(svg.render([puzzle_figure(puzzle)], "")),
    "notebook": lambda puzzle: text_in(boards_in(answer_html(answer_of(puzzle)))[0]),
    "page": lambda puzzle: " ".join(figure_json(puzzle)["words"]),
    "terminal": lambda puzzle: answer_text(answer_of(puzzle), Look()),
    "ascii": lambda puzzle: answer_text(answer_of(puzzle), Look(encoding="ascii")),
}


def shapes_of(*names):
    return [shape for name in names for rule in rules_of(name) for shape in rule.shapes(blank_with().board)]


def cells_of(shape):
    return shape.cells if hasattr(shape, "cells") else (shape.cell,)


def states(text, *names):
    sentences = {rule.sentence(blank_with().board) for name in names for rule in rules_of(name)}
    return all(" ".join(text.split()).count(sentence) == 1 for sentence in sentences)


@pytest.mark.parametrize("name", NAMES)
def test_it_is_stated_once(name):
    assert [output for output, draw in WORDS.items() if not states(draw(blank_with(name)), name)] == []


@pytest.mark.parametrize("names", MIXTURES)
def test_a_booklet_and_its_key_state_them(names):
    puzzle = blank_with(*names)
    first, *_, key = booklet(Export(puzzle, puzzle.givens), Export(without_rules(puzzle)))
    assert all(states(page.get_textpage().get_text_range(), *names) for page in (first, key))


@pytest.mark.parametrize("name", NAMES)
def test_the_terminal_shows_each_shape_or_names_both_its_ends(name):
    lines = WORDS["terminal"](blank_with(name)).splitlines()
    top = next(at for at, line in enumerate(lines) if "┏" in line)
    left, text = lines[top].index("┏"), "\n".join(lines[1:])
    for shape in shapes_of(name):
        first, last = cells_of(shape)[0], cells_of(shape)[-1]
        if isinstance(shape, Pointer):
            assert shape.text in text
        elif cell_name(first) not in text or cell_name(last) not in text:
            assert isinstance(shape, Sign)
            assert lines[top + first[0] + last[0] + 1][left + 2 * (first[1] + last[1] + 1)] in "○●XV<>∧∨"  # noqa: RUF001


@pytest.mark.parametrize("name", NAMES)
def test_its_primitives_lie_in_its_cells_and_have_known_inks(name):
    drawn, plain = (set(rule_primitives(each, "123456789")) for each in (blank_with(name), blank_with()))
    points = [point for primitive in drawn - plain for point in points_of(primitive)]

    def is_in(point, cell):
        return max(abs(point.real - cell[1] - 0.5), abs(point.imag - cell[0] - 0.5)) < 0.65

    cells = {cell for shape in shapes_of(name) for cell in cells_of(shape)}
    assert all(any(is_in(point, cell) for cell in cells) for point in points)
    assert all(any(is_in(point, cell) for point in points) for cell in cells)
    assert {primitive.ink for primitive in drawn} <= LIGHT.keys()


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"region"}))
def test_a_screen_reader_is_told_of_it_in_its_cells(name):
    puzzle, shapes = blank_with(name), shapes_of(name)
    placed = [rule for rule in rules_of(name) if hasattr(rule, "cells")]
    cells = {cell for each in (*shapes, *placed) for cell in cells_of(each) if cell in puzzle.board}
    assert {divmod(at, 9) for at, words in enumerate(figure_json(puzzle)["spoken"]) if words} == cells


@pytest.mark.parametrize("output", PICTURES)
@pytest.mark.parametrize("names", MIXTURES)
def test_they_are_drawn_in_their_cells_and_no_others_with_words_below(names, output):
    grey = np.asarray(PICTURES[output](blank_with(*names)).convert("L"))
    walls = np.flatnonzero((grey < 90).sum(axis=0) > 0.5 * grey.shape[1])
    left, side = walls[0] + 2, walls[-1] - walls[0] - 4
    top = np.flatnonzero(grey[:, walls[0] + 1] < 90)[-1] - side - 2

    def has_ink(row, column, margin):
        y, x, cell = top + (row + margin) * side / 9, left + (column + margin) * side / 9, (1 - 2 * margin) * side / 9
        return grey[round(y) : round(y + cell), round(x) : round(x + cell)].min() < 245

    shapes = shapes_of(*names)
    assert all(has_ink(*cell, 0.09) for shape in shapes if not isinstance(shape, Sign) for cell in cells_of(shape))
    assert not any(has_ink(*cell, 0.25) for cell in set(all_cells(9)).difference(*map(cells_of, shapes)))
    assert has_ink(9, 1, 0.15)


def test_a_heading_that_names_every_rule_stays_on_the_page():
    puzzle = blank_with(*NAMES)
    for page in booklet(Export(puzzle, puzzle.givens, seed=1)):
        assert puzzle.title in page.get_textpage().get_text_bounded(left=45, right=page.get_width() - 45)
