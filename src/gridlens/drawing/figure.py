"""A printable board as shapes. The unit is a cell, x runs right and y down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gridlens.drawing import palette
from gridlens.drawing.sheet import Borders, cage_label
from gridlens.model import Cage, Grid, Puzzle, all_cells

_THIN, _HEAVY, _CAGE_LINE, _CAGE_INSET = 0.014, 0.06, 0.016, 0.1
_THIN_INK, _KEY_INK = "#7d858f", "#4a525c"
_DIGIT_WIDTH, _DIGIT_HEIGHT = 0.56, 0.72
"""Of the font's size, in Helvetica and its look-alikes."""
DASH, GAP = 0.07, 0.05


@dataclass(frozen=True)
class Patch:
    corner: complex
    extent: complex
    colour: str


@dataclass(frozen=True)
class Stroke:
    """A line through points. If the last is the first, it is closed."""

    points: tuple[complex, ...]
    width: float
    colour: str
    dashed: bool = False


@dataclass(frozen=True)
class Label:
    text: str
    baseline: complex
    size: float
    colour: str
    bold: bool
    centred: bool


Shape = Patch | Stroke | Label


def figure(puzzle: Puzzle, alphabet: Sequence[str] | None = None, solution: Grid | None = None) -> list[Shape]:
    """Shapes from back to front. With `solution`, the board is an answer key."""
    borders = Borders(puzzle)
    shapes: list[Shape] = [
        Patch(complex(column, row), 1 + 1j, palette.DIAGONAL)
        for row, column in all_cells(puzzle.size)
        if _on_diagonal(puzzle, row, column)
    ]
    shapes += _rules(puzzle.size, borders)
    for cage in puzzle.cages:
        if borders.has_inner_cages:
            shapes += (Stroke(loop, _CAGE_LINE, palette.PRINT, dashed=True) for loop in _inset_outlines(cage))
        shapes += _clue(cage, puzzle)
    return shapes + list(_digits(puzzle, alphabet, solution))


def _on_diagonal(puzzle: Puzzle, row: int, column: int) -> bool:
    return puzzle.diagonal and column in (row, puzzle.size - 1 - row)


def _rules(size: int, borders: Borders) -> Iterator[Stroke]:
    for line in range(1, size):
        yield Stroke((complex(0, line), complex(size, line)), _THIN, _THIN_INK)
        yield Stroke((complex(line, 0), complex(line, size)), _THIN, _THIN_INK)
    for line in range(1, size):
        for start, end in _runs([borders.is_heavy((line - 1, at), (line, at)) for at in range(size)]):
            yield Stroke((complex(start, line), complex(end, line)), _HEAVY, palette.PRINT)
        for start, end in _runs([borders.is_heavy((at, line - 1), (at, line)) for at in range(size)]):
            yield Stroke((complex(line, start), complex(line, end)), _HEAVY, palette.PRINT)
    yield Stroke((0, size, size + size * 1j, size * 1j, 0), _HEAVY * 1.25, palette.PRINT)


def _runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    for is_set, run in groupby(range(len(flags)), flags.__getitem__):
        if is_set:
            places = list(run)
            yield places[0], places[-1] + 1


def _inset_outlines(cage: Cage) -> Iterator[tuple[complex, ...]]:
    """Walk each boundary clockwise, cell by cell, with the outside on the left hand."""
    centres = [complex(column + 0.5, row + 0.5) for row, column in sorted(cage.cells)]
    sides = [(centre, out) for centre in centres for out in (-1j, 1, 1j, -1) if centre + out not in centres]
    while sides:
        centre, out = sides[0]
        corners = []
        while (centre, out) in sides:
            sides.remove((centre, out))
            ahead = out * 1j
            if centre + ahead not in centres:
                corners.append(centre + (out + ahead) * (0.5 - _CAGE_INSET))
                out = ahead
            elif centre + ahead + out in centres:
                corners.append(centre + out * (0.5 - _CAGE_INSET) + ahead * (0.5 + _CAGE_INSET))
                centre, out = centre + ahead + out, -ahead
            else:
                centre += ahead
        yield *corners, corners[0]


def _clue(cage: Cage, puzzle: Puzzle) -> Iterator[Shape]:
    row, column = min(cage.cells)
    text = cage_label(cage, puzzle)
    size = min(0.25, 0.82 / (_DIGIT_WIDTH * len(text)))
    corner = complex(column, row) + (0.07 + 0.075j if puzzle.kind == "killer" else 0.09 + 0.1j)
    if puzzle.kind == "killer":  # a gap in the dashes
        paper = palette.DIAGONAL if _on_diagonal(puzzle, row, column) else palette.PAPER
        yield Patch(corner, complex(_DIGIT_WIDTH * len(text), _DIGIT_HEIGHT) * size + 0.03 + 0.045j, paper)
    yield Label(text, corner + _DIGIT_HEIGHT * size * 1j, size, palette.PRINT, puzzle.kind == "kenken", centred=False)


def _digits(puzzle: Puzzle, alphabet: Sequence[str] | None, solution: Grid | None) -> Iterator[Label]:
    middle, size = (0.58, 0.52) if puzzle.cages else (0.5, 0.64 if puzzle.size <= 9 else 0.54)
    for row, column in all_cells(puzzle.size):
        given = puzzle.givens[row][column]
        if value := given or (solution[row][column] if solution else 0):
            baseline = complex(column + 0.5, row + middle + _DIGIT_HEIGHT * size / 2)
            colour = palette.PRINT if given else _KEY_INK
            text = alphabet[value - 1] if alphabet else str(value)
            yield Label(text, baseline, size, colour, bold=bool(given and (solution or puzzle.cages)), centred=True)
