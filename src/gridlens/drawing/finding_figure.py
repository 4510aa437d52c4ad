"""A finding on a clean board: its answers, entries, doubts, faults and hints."""

from collections.abc import Iterator, Sequence

from gridlens.drawing.figure import DigitStyle, Figure, Label, Patch, Primitive, Stroke, board_figure, corner_of, tint
from gridlens.drawing.palette import status_ink
from gridlens.drawing.sheet import Square, squares
from gridlens.model import Cell
from gridlens.results import Finding


def finding_figure(finding: Finding) -> Figure:
    style, ink = DigitStyle.of(finding.puzzle), status_ink(finding.status)
    contents = [
        each for square in squares(finding).values() for each in (*_marks(square), *_digits(square, style, ink))
    ]
    return board_figure(finding.puzzle, finding.alphabet, contents)


def _marks(square: Square) -> Iterator[Primitive]:
    corner = corner_of(square.cell)
    if square.faulty or square.doubtful or square.in_focus:
        yield tint(
            square.cell, "faulty-tint" if square.faulty else "doubtful-tint" if square.doubtful else "focus-tint"
        )
    if square.label_doubtful:
        yield Patch(corner, 1 + 0.34j, "doubtful-tint")
    for down, right in square.doubtful_sides & {(1, 0), (0, 1)}:
        yield Stroke(
            wall_between(square.cell, (square.cell[0] + down, square.cell[1] + right)), 0.08, "marker", "dashed"
        )
    yield from struck_out(corner, square.ruled_out, "faulty")


def _digits(square: Square, style: DigitStyle, answer_ink: str) -> Iterator[Label]:
    if square.role == "correction":
        entry = style.label(square.cell, square.entry, "player")
        yield entry._replace(baseline=entry.baseline - 0.1, size=entry.size * 0.9)
        yield Label(square.text, corner_of(square.cell) + 0.77 + 0.87j, style.size / 2, "faulty", bold=True)
    elif square.text:
        ink = "faulty" if square.faulty else {"clue": "print", "entry": "player"}.get(square.role, answer_ink)
        yield style.label(square.cell, square.text, ink, bold=square.role == "clue")


def wall_between(one: Cell, other: Cell) -> tuple[complex, complex]:
    """Its two ends."""
    return corner_of(max(one, other)), corner_of(min(one, other)) + 1 + 1j


def struck_out(corner: complex, symbols: Sequence[str], ink: str) -> Iterator[Primitive]:
    """Small symbols in a row that fits a cell, each with a stroke through it."""
    for index, symbol in enumerate(symbols):
        longest = max(map(len, symbols))
        pitch = min(0.15 + 0.12 * longest, 0.86 / len(symbols))
        size, centre = pitch / (0.3 + 0.5 * longest), corner + 0.5 + 0.74j + (index - (len(symbols) - 1) / 2) * pitch
        yield Label(symbol, centre + 0.36j * size, size, ink, bold=True)
        yield Stroke((centre - (0.4 - 0.4j) * size, centre + (0.4 - 0.4j) * size), size * 0.06, ink)
