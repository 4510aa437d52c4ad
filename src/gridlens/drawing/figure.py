"""A board as a list of a few primitives, which SVG, PNG, PDF and the page all draw.

The unit is a cell. A point is a complex number: x runs right and y down from the board's top left corner.
"""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import Any, Literal, NamedTuple

from gridlens.drawing.legend import clues_of, joined_by_cell, stated_rules, symbols_of
from gridlens.model import Cell, Grid, Problem
from gridlens.model.shapes import Badge, Line, Marks, Outline, Shade
from gridlens.results.schema import FigureJson

MARGIN, DASH, GAP = 1 / 3, 0.07, 0.05
DIGIT_WIDTH, DIGIT_HEIGHT = 0.56, 0.72
"""Of the font's size, in Helvetica and its look-alikes."""
_THIN, _HEAVY, _FRAME, _BROAD, _DISC, _INSET = 0.016, 0.06, 0.075, 0.27, 0.38, 0.1


class Patch(NamedTuple):
    corner: complex
    extent: complex
    ink: str


class Stroke(NamedTuple):
    points: tuple[complex, ...]
    width: float
    ink: str
    style: Literal["square", "round", "dashed"] = "square"


class Dot(NamedTuple):
    centre: complex
    radius: float
    ink: str


class Label(NamedTuple):
    text: str
    baseline: complex
    size: float
    ink: str
    bold: bool = False
    centred: bool = True
    halo: float = 0
    """How far the paper's colour reaches round the letters, as a share of `size`. Only photos need it."""


Primitive = Patch | Stroke | Dot | Label


class Figure(NamedTuple):
    primitives: list[Primitive]
    """From back to front."""
    extent: complex


class DigitStyle(NamedTuple):
    """How far down its cell a digit's middle is, and its size. They hold for a whole board, so that digits line up."""

    depth: float
    size: float

    @classmethod
    def of(cls, problem: Problem) -> "DigitStyle":
        if clues_of(problem):
            return cls(0.56, 0.52)
        return cls(0.5, 0.64 if problem.board.digits <= 9 else 0.54)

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
    board = problem.board
    primitives = sorted([*rule_primitives(problem, alphabet), *contents], key=lambda each: not isinstance(each, Patch))
    sentences, bottom = stated_rules(problem, alphabet), float(board.rows)
    # However many there are, the words take little more room than the board.
    size = min(0.14 + 0.016 * board.columns, sqrt(board.rows * board.columns / (1 + sum(map(len, sentences)))))
    for sentence in sentences:
        for line in textwrap.wrap(sentence, ceil(board.columns / size / 0.52)):
            bottom += 1.4 * size
            primitives.append(Label(line, (bottom + 0.1) * 1j, size, "quiet", centred=False))
    return Figure(primitives, complex(board.columns, bottom))


def plain_rules(problem: Problem, alphabet: Sequence[str] | None = None) -> FigureJson:
    """The board without its digits, as JSON for the page. A primitive is a list: its type, then its fields."""
    symbols, columns = symbols_of(problem, alphabet), problem.board.columns
    shapes = [(type(each).__name__.lower(), *each[:6]) for each in rule_primitives(problem, symbols)]  # less any halo
    return {
        "primitives": _plain(tuple(shapes)),
        "digits": DigitStyle.of(problem)._asdict(),
        "words": stated_rules(problem, symbols),
        "distinct": [[r * columns + c for r, c in each.cells] for each in problem.constraints if each.is_distinct],
    }


def _plain(value: object) -> Any:
    if isinstance(value, complex):
        return _plain((value.real, value.imag))
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return round(value, 3) if isinstance(value, float) else value


def rule_primitives(problem: Problem, alphabet: Sequence[str]) -> Iterator[Primitive]:
    """The empty grid with every rule's shapes, from back to front."""
    board, shapes = problem.board, problem.shapes
    shaded = (
        {cell for shape in rule if isinstance(shape, Shade) for cell in shape.cells} for _, rule in problem.legend
    )
    for cell, rules in Counter(cell for cells in shaded for cell in sorted(cells)).items():
        yield tint(cell, "shade" if rules == 1 else "deep-shade")
    for shape in shapes:
        if isinstance(shape, Line):
            yield Stroke(tuple(map(_centre_of, shape.cells)), _BROAD, "line", "round")
        elif isinstance(shape, Badge):
            yield Dot(_centre_of(shape.cells[0]), _DISC, "line")
    for axis in (0, 1):  # the outlines of every other row, and of every other column, are the whole grid
        yield from outlined(tuple(cell for cell in board.cells if cell[axis] % 2), _THIN, "grid")
    outlines = [shape for shape in shapes if isinstance(shape, Outline)]
    for outline in outlines:
        if not outline.dashed and outline.cells != board.cells:
            yield from outlined(outline.cells, _HEAVY, "print")
    yield from outlined(board.cells, _FRAME, "print")
    yield from _dashes_and_clues([outline.cells for outline in outlines if outline.dashed], clues_of(problem))
    gap, marks = " " * (max(map(len, alphabet)) > 1), [shape for shape in shapes if isinstance(shape, Marks)]
    texts = joined_by_cell((each.cell, gap.join(alphabet[value - 1] for value in each.values)) for each in marks)
    for cell, text in texts.items():
        yield Label(text, corner_of(cell) + 0.5 + 0.92j, min(0.22, 0.86 / (DIGIT_WIDTH * len(text))), "print")


def _dashes_and_clues(areas: list[tuple[Cell, ...]], clues: dict[Cell, str]) -> Iterator[Primitive]:
    """An outline leaves a gap for the clue at its first corner, and runs further in than those that it overlaps."""
    sizes = {cell: min(0.25, 0.82 / (DIGIT_WIDTH * len(text))) for cell, text in clues.items() if text}
    depths: dict[Cell, int] = {}
    for cells in areas:
        depth = 1 + max(depths.get(cell, -1) for cell in cells)
        depths |= dict.fromkeys(cells, depth)
        first, *others = trace(cells, _INSET + 0.05 * (depth % 3))
        if size := sizes.get(cell := min(cells)):
            first = (first[0] + DIGIT_WIDTH * size * len(clues[cell]), *first[1:-1], first[0] + 0.8j * size)
        yield from (Stroke(points, _THIN, "print", "dashed") for points in (first, *others))
    for cell, size in sizes.items():
        baseline = corner_of(cell) + (0.07 + 0.075j if cell in depths else 0.09 + 0.1j) + DIGIT_HEIGHT * size * 1j
        yield Label(clues[cell], baseline, size, "print", bold=cell not in depths, centred=False)


def outlined(cells: tuple[Cell, ...], width: float, ink: str) -> list[Stroke]:
    return [Stroke(points, width, ink) for points in trace(cells, 0)]


@lru_cache(maxsize=256)
def trace(cells: Collection[Cell], inset: float) -> tuple[tuple[complex, ...], ...]:
    """Each boundary as a closed loop of corners, `inset` inside it. The first starts at the first cell's top left."""
    centres = dict.fromkeys(map(_centre_of, sorted(cells)))
    sides = dict.fromkeys(
        (centre, out) for centre in centres for out in (-1, -1j, 1, 1j) if centre + out not in centres
    )
    loops = []
    while sides:  # walk clockwise, cell by cell, with the outside on the left hand
        (centre, out), corners = next(iter(sides)), []
        while (centre, out) in sides:
            del sides[centre, out]
            ahead = out * 1j
            if centre + ahead not in centres:
                corners.append(centre + (out + ahead) * (0.5 - inset))
                out = ahead
            elif centre + ahead + out in centres:
                corners.append(centre + out * (0.5 - inset) + ahead * (0.5 + inset))
                centre, out = centre + ahead + out, -ahead
            else:
                centre += ahead
        loops.append((*corners, corners[0]))
    return tuple(loops)


def side_by_side(figures: Sequence[Figure]) -> tuple[list[complex], complex]:
    """Where each figure's corner goes, in rows and with margins, and the extent of them all."""
    across = ceil(sqrt(len(figures)))
    width = max(figure.extent.real for figure in figures) + 2 * MARGIN
    height = max(figure.extent.imag for figure in figures) + 2 * MARGIN
    corners = [complex(at % across * width + MARGIN, at // across * height + MARGIN) for at in range(len(figures))]
    return corners, complex(across * width, ceil(len(figures) / across) * height)


def tint(cell: Cell, ink: str) -> Patch:
    return Patch(corner_of(cell), 1 + 1j, ink)


def corner_of(cell: Cell) -> complex:
    return complex(cell[1], cell[0])


def _centre_of(cell: Cell) -> complex:
    return corner_of(cell) + 0.5 + 0.5j
