"""A finding's answers, doubts, faults and hints as primitives, for a clean board or to go over a photo."""

from cmath import rect, tau
from collections.abc import Iterator

from gridlens.drawing.figure import DigitStyle, board_figure
from gridlens.drawing.palette import status_ink
from gridlens.drawing.primitives import Dot, Figure, Label, Patch, Primitive, Stroke, centre_of, corner_of, ring, tint
from gridlens.drawing.sheet import Sheet
from gridlens.model import Cell, Puzzle, neighbours
from gridlens.model.rules.kakuro import ACROSS
from gridlens.model.runs import start_of
from gridlens.results import Doubt, Finding

_CLUE_BAND = 0.38
"""The share of a cell's height, from its top, that is left to a cage's clue."""
_WALL_BANDS = ((0, 1 + 0.1j), (0, 0.1 + 1j), (0.9, 0.1 + 1j), (0.9j, 1 + 0.1j))
"""The corner and extent of the strip along each of a cell's `neighbours`."""


def finding_figure(finding: Finding) -> Figure:
    sheet, style = Sheet(finding), DigitStyle.of(finding.puzzle)
    contents = [each for cell in finding.puzzle.board.cells for each in _on_clean_board(sheet, cell, style)]
    contents += [each for place, doubt in sheet.doubtful_marks for each in doubt_ring(place, doubt, finding.puzzle)]
    return board_figure(finding.puzzle, finding.alphabet, contents)


def doubt_ring(
    place: tuple[Cell, ...], doubt: Doubt, puzzle: Puzzle, *, with_text: bool = False
) -> Iterator[Primitive]:
    """Round a mark, a number outside, a block or one of its sums. The text is what was used, if it is short."""
    centre, radius = centre_of(*place), 0.25 if len(place) > 1 else 0.42
    if doubt.about == "clue":
        is_across = start_of(doubt.cells, puzzle.board)[1] == ACROSS
        centre, radius = centre + (0.19 - 0.19j) * (1 if is_across else -1), 0.29
    yield ring(centre, radius, 0.06, "doubtful")
    if with_text and 0 < len(text := doubt.used.removesuffix("+")) <= 2:
        yield Label(text, centre + 0.8 * radius * (1 + 1j) + 0.1j, 0.32, "doubtful", bold=True, halo=0.2)


def _on_clean_board(sheet: Sheet, cell: Cell, style: DigitStyle) -> Iterator[Primitive]:
    if mark := _mark_ink(sheet, cell):
        yield tint(cell, f"{mark}-tint", style.inset)
    if cell in sheet.corrections:
        entry = style.label(cell, sheet.entries[cell], "player")
        yield entry._replace(baseline=entry.baseline - 0.1, size=entry.size * 0.9)
        baseline = corner_of(cell) + 0.77 + 0.87j - style.inset * (0.4 + 0.6j)
        yield Label(sheet.corrections[cell], baseline, style.size / 2, "faulty", bold=True)
    elif text := sheet.symbols.get(cell):
        ink = (
            "print" if cell in sheet.givens else "player" if cell in sheet.entries else status_ink(sheet.finding.status)
        )
        yield style.label(cell, text, "faulty" if mark == "faulty" else ink, bold=cell in sheet.givens)
    yield from _details(sheet, cell, style.inset)


def over_photo(sheet: Sheet, cell: Cell, *, needs_halo: bool) -> Iterator[Primitive]:
    """What is added to one cell. A halo keeps an answer clear of pencil marks, and lifts it from a shadow."""
    corner, text, mark = corner_of(cell), sheet.symbols.get(cell), _mark_ink(sheet, cell)
    if mark:
        yield from _frame(sheet, cell, mark)
    yield from _details(sheet, cell)
    if text and cell in sheet.answers:
        size = 0.56 if max(map(len, sheet.finding.alphabet)) > 1 else 0.72
        # Lower than on a clean board, as a page's clues may be larger.
        style = DigitStyle(0.63, 0.54) if sheet.clues else DigitStyle(0.5, size)
        yield style.label(cell, text, status_ink(sheet.finding.status))._replace(halo=0.08 * needs_halo)
    elif text and (cell in sheet.corrections or cell in sheet.doubtful):  # small, beside what the page shows
        text += "?" * (cell in sheet.asked_about and cell not in sheet.corrections)
        baseline = corner + (0.72 if len(text) > 1 else 0.83) + 0.93j
        yield Label(text, baseline, 0.42, "faulty" if cell in sheet.corrections else "doubtful", bold=True, halo=0.12)
    if cell in sheet.doubtful_clues and sheet.doubtful_clues[cell].is_repair:
        yield Patch(corner + 0.82j, 0.08 + 0.115 * len(sheet.clues[cell]) + 0.18j, "doubtful")
        yield Label(sheet.clues[cell], corner + 0.04 + 0.975j, 0.18, "paper", centred=False)


def _mark_ink(sheet: Sheet, cell: Cell) -> str | None:
    marks = {"faulty": sheet.faulty, "doubtful": sheet.doubtful, "focus": sheet.in_focus}
    return next((ink for ink, cells in marks.items() if cell in cells), None)


def _frame(sheet: Sheet, cell: Cell, ink: str) -> Iterator[Primitive]:
    """A ring for a doubt, and a rounded frame for a fault or a hint, all open where a cage's clue is."""
    corner, power = corner_of(cell), 2 if ink == "doubtful" else 14  # of a superellipse
    ways = [rect(1, tau * (step / 64 + 5 / 8)) for step in range(65)]  # from the top left, where a clue may be
    points = [0.5 + 0.5j + 0.44 * way / (way.real**power + way.imag**power) ** (1 / power) for way in ways]
    if ink != "doubtful":
        yield Patch(corner + 0.06 + 0.06j, 0.88 + 0.88j, f"{ink}-tint")
    elif cell in sheet.asked_about:
        yield Dot(corner + 0.5 + 0.5j, 0.44, "doubtful-tint")
    if cell in sheet.clues:
        points = [point for point in points if point.real > _clue_width(sheet, cell) or point.imag > _CLUE_BAND]
    yield Stroke(tuple(corner + point for point in points), 0.04 if ink == "focus" else 0.06, ink, "round")


def _details(sheet: Sheet, cell: Cell, inset: float = 0) -> Iterator[Primitive]:
    """A doubtful clue or wall is highlighted, and the candidates that a hint removes are struck out in a row."""
    corner = corner_of(cell)
    if cell in sheet.doubtful_clues:
        yield Patch(corner, complex(_clue_width(sheet, cell), _CLUE_BAND), "doubtful-tint")
    for other, (start, extent) in zip(neighbours(cell), _WALL_BANDS, strict=True):
        if (min(cell, other), max(cell, other)) in sheet.doubtful_walls:
            yield Patch(corner + start, extent, "marker")
    for index, symbol in enumerate(symbols := sheet.ruled_out.get(cell, [])):
        longest = max(map(len, symbols))
        pitch = min(0.15 + 0.12 * longest, (0.86 - 2 * inset) / len(symbols))
        size, centre = pitch / (0.3 + 0.5 * longest), corner + 0.5 + 0.74j + (index - (len(symbols) - 1) / 2) * pitch
        yield Label(symbol, centre + 0.36j * size, size, "faulty", bold=True)
        yield Stroke((centre - (0.4 - 0.4j) * size, centre + (0.4 - 0.4j) * size), size * 0.06, "faulty")


def _clue_width(sheet: Sheet, cell: Cell) -> float:
    return min(0.9, 0.3 + 0.17 * len(sheet.clues[cell]))
