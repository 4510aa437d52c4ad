"""A board with its rules, its digits and its legend, as primitives."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from gridlens.drawing.badges import hollow_badges, solid_badges
from gridlens.drawing.legend import blocks_of, clues_of, joined_by_cell, shapes_of, stated_rules, symbols_of
from gridlens.drawing.letters import letters_in_cells
from gridlens.drawing.lines import letters_on_lines, lines
from gridlens.drawing.palette import ink_of
from gridlens.drawing.pointers import margins_of, pointers
from gridlens.drawing.primitives import (
    DIGIT_HEIGHT,
    Figure,
    Label,
    Patch,
    Primitive,
    centre_of,
    centred,
    corner_of,
    fitting,
    shifted,
    tint,
)
from gridlens.drawing.signs import signs
from gridlens.drawing.walls import TILE_INSET, walls
from gridlens.model import Cell, Grid, Problem
from gridlens.model.shapes import Marks, Shade, Sign, Tiles, Twins


class DigitStyle(NamedTuple):
    """How far down its cell a digit's middle is, and its size. They hold for a whole board, so that digits line up."""

    depth: float
    size: float
    inset: float = 0
    """How far a cell's own box lies inside its square."""

    @classmethod
    def of(cls, problem: Problem) -> "DigitStyle":
        inset = TILE_INSET if shapes_of(problem, Tiles) else 0
        depth, size = (0.56, 0.52) if clues_of(problem) else (0.5, 0.64 if problem.board.digits <= 9 else 0.54)
        return cls(depth, size * (1 - 2 * inset), inset)

    def label(self, cell: Cell, text: str, ink: str, *, bold: bool = False) -> Label:
        baseline = corner_of(cell) + 0.5 + (self.depth + DIGIT_HEIGHT * self.size / 2) * 1j
        return Label(text, baseline, self.size, ink, bold)


def puzzle_figure(problem: Problem, alphabet: Sequence[str] | None = None, solution: Grid | None = None) -> Figure:
    """The board as it is printed. With `solution`, it is an answer key, and the givens are bold."""
    style, symbols, digits = DigitStyle.of(problem), symbols_of(problem, alphabet), []
    for row, column in problem.board.cells:
        if given := problem.givens[row][column]:
            digits.append(style.label((row, column), symbols[given - 1], "print", bold=bool(solution)))
        elif solution and (value := solution[row][column]):
            digits.append(style.label((row, column), symbols[value - 1], "quiet"))
    return board_figure(problem, symbols, digits)


def board_figure(problem: Problem, alphabet: Sequence[str], contents: Iterable[Primitive]) -> Figure:
    """The rules with `contents`, whose patches go behind every line. Below them, the rules that need words."""
    board, (top, right, below, left) = problem.board, margins_of(problem)
    drawn = sorted([*rule_primitives(problem, alphabet), *contents], key=lambda each: not isinstance(each, Patch))
    origin, width, bottom = complex(left, top), left + board.columns + right, top + board.rows + below
    primitives, sentences = shifted(drawn, origin), stated_rules(problem, alphabet)
    # However many there are, the words take little more room than the board.
    size = min(0.14 + 0.016 * width, sqrt(width * bottom / (1 + sum(map(len, sentences)))))
    for number, sentence in enumerate(sentences):
        bottom += 0.3 * size * (number > 0)
        for line in textwrap.wrap(sentence, ceil(width / size / 0.52)):
            bottom += 1.4 * size
            primitives.append(Label(line, (bottom + 0.1) * 1j, size, "quiet", centred=False))
    return Figure(primitives, complex(width, bottom), origin)


def rule_primitives(problem: Problem, alphabet: Sequence[str]) -> Iterator[Primitive]:
    """The empty grid with every rule's shapes, from back to front."""
    yield from _shades(problem)
    yield from (tint(cell, "block") for cell in blocks_of(problem))
    yield from solid_badges(problem)
    yield from lines(problem)
    yield from hollow_badges(problem)
    yield from walls(problem)
    yield from letters_on_lines(problem)
    for cell, text in letters_in_cells(problem).items():
        yield centred(text, corner_of(cell) + 0.86 - 0.06 * len(text) + 0.22j, 0.18, "quiet", bold=True)
    yield from signs(problem, alphabet)
    yield from pointers(problem)
    yield from _marks(problem, alphabet)


def _shades(problem: Problem) -> Iterator[Patch]:
    """Where rules overlap, grey deepens, and colours lie side by side."""
    style, colours = DigitStyle.of(problem), dict[Cell, Counter[str]]()
    for _, shapes in problem.legend:
        shaded = {(cell, each.colour) for each in shapes if isinstance(each, Shade | Twins) for cell in each.cells}
        for cell, colour in sorted(shaded):
            colours.setdefault(cell, Counter())[colour] += 1
    for cell, counts in colours.items():
        corner, extent, _ = tint(cell, "", style.inset)
        width = extent.real / len(counts)
        for at, (name, count) in enumerate(counts.items()):
            ink = "deep-shade" if name == "grey" and count > 1 else ink_of(name, "shade")
            yield Patch(corner + at * width, complex(width, extent.imag), ink)


def _marks(problem: Problem, alphabet: Sequence[str]) -> Iterator[Label]:
    gap, inset = " " * (max(map(len, alphabet)) > 1), DigitStyle.of(problem).inset
    marks, signed = shapes_of(problem, Marks), {centre_of(*sign.cells) for sign in shapes_of(problem, Sign)}
    texts = joined_by_cell((each.cell, gap.join(alphabet[value - 1] for value in each.values)) for each in marks)
    for cell, text in texts.items():
        foot = corner_of(cell) + 0.5 + 1j
        lift = max(inset, 0.09 * (foot in signed))
        width = 0.5 if signed & {foot - 0.5, foot + 0.5} else 0.86 - 2 * inset
        yield Label(text, foot - (0.08 + lift) * 1j, fitting(text, width, 0.22), "print")
