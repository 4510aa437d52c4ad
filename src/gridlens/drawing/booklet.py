"""Puzzles as a printable PDF, followed by their answer key."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing import palette, wording
from gridlens.drawing.encoding import MARK
from gridlens.drawing.figure import DASH, GAP, Label, Patch, Shape, Stroke, figure
from gridlens.formats.values import Export

_REGULAR, _BOLD, _GREY = "Helvetica", "Helvetica-Bold", "#66707b"
# The margins are deep enough for the same page to print on Letter paper without shrinking.
_LEFT, _RIGHT, _TOP, _BOTTOM = 18 * mm, A4[0] - 18 * mm, A4[1] - 18 * mm, 18 * mm
_HEADING, _FOOTING, _CAPTION, _GUTTER = 20 * mm, 6 * mm, 6 * mm, 8 * mm
_LARGEST_CELL = 24 * mm


@dataclass(frozen=True)
class _Page:
    boards: Sequence[tuple[int, Export]]
    """Each with its number."""
    columns: int
    rows: int
    is_key: bool


def draw_booklet(exports: Sequence[Export]) -> bytes:
    """The same puzzles always give the same bytes."""
    numbered = list(enumerate(exports, 1))
    pages = _pages(numbered, is_key=False) + _pages([each for each in numbered if each[1].solution], is_key=True)
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=A4, invariant=True, pageCompression=True)
    canvas.setTitle(_shared([wording.title(export.puzzle) for export in exports]) or "Puzzles")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("gridlens")
    canvas.setProducer(MARK)
    for number, page in enumerate(pages, 1):
        _draw_heading(canvas, page)
        _draw_boards(canvas, page)
        _write(canvas, "Made with gridlens", _LEFT, _BOTTOM, 7.5, _GREY)
        _write(canvas, f"Page {number} of {len(pages)}", _RIGHT, _BOTTOM, 7.5, _GREY, from_right=True)
        canvas.showPage()
    canvas.save()
    return written.getvalue()


def _pages(boards: Sequence[tuple[int, Export]], *, is_key: bool) -> list[_Page]:
    if not boards:
        return []
    columns, rows = _layout([export for _, export in boards], is_key=is_key)
    room = columns * rows
    return [_Page(boards[start : start + room], columns, rows, is_key) for start in range(0, len(boards), room)]


def _layout(exports: Sequence[Export], *, is_key: bool) -> tuple[int, int]:
    """Columns and rows of boards. A puzzle's cells leave room for pencil marks, and more so under a cage's clue."""
    size = max(export.puzzle.size for export in exports)
    if is_key:
        return (3, 4) if size <= 6 else (2, 3) if size <= 9 else (1, 2)
    crowding = size + 2 * any(export.puzzle.cages for export in exports)
    if len(exports) == 1 or crowding > 11:
        return 1, 1
    return (1, 2) if len(exports) == 2 or crowding > 6 else (2, 2) if len(exports) <= 4 else (2, 3)


def _draw_heading(canvas: Canvas, page: _Page) -> None:
    puzzles = [export.puzzle for _, export in page.boards]
    title = _shared(list(map(wording.title, puzzles)))
    _write(canvas, "Answers" if page.is_key else title or "Puzzles", _LEFT, _TOP - 6 * mm, 20, font=_BOLD)
    canvas.setStrokeColor(palette.PRINT)
    canvas.setLineWidth(0.6)
    canvas.line(_LEFT, _TOP - 9 * mm, _RIGHT, _TOP - 9 * mm)
    if page.is_key:
        _write(canvas, title, _RIGHT, _TOP - 6 * mm, 11, _GREY, from_right=True)
    else:
        for line, rule in enumerate(_shared([_rules(export) for _, export in page.boards]).splitlines()):
            _write(canvas, rule, _LEFT, _TOP - (13.5 + 4 * line) * mm, 8.5, _GREY)


def _rules(export: Export) -> str:
    rules = "\n".join(wording.rules(export.puzzle))
    if alphabet := export.alphabet:
        return rules.replace(f"numbers 1 to {export.puzzle.size}", f"symbols {alphabet[0]} to {alphabet[-1]}")
    return rules


def _shared(texts: Sequence[str]) -> str:
    return texts[0] if len(set(texts)) == 1 else ""


def _draw_boards(canvas: Canvas, page: _Page) -> None:
    top = _TOP - (_HEADING - 8 * mm if page.is_key else _HEADING)
    width = (_RIGHT - _LEFT + _GUTTER) / page.columns
    height = (top - _BOTTOM - _FOOTING) / page.rows
    is_one_kind = bool(_shared([wording.title(export.puzzle) for _, export in page.boards]))
    for index, (number, export) in enumerate(page.boards):
        row, column = divmod(index, page.columns)
        size = export.puzzle.size
        side = min(width - _GUTTER, height - _CAPTION - _GUTTER / 2, size * _LARGEST_CELL)
        left = _LEFT + column * width + (width - _GUTTER - side) / 2
        board_top = top - row * height - _CAPTION - min((height - _CAPTION - side) / 2, 14 * mm)
        caption = board_top + 2.2 * mm
        _write(canvas, f"No. {number}", left, caption, 8 if page.is_key else 10.5, font=_BOLD)
        if not page.is_key:
            particulars = _particulars(export, with_title=not is_one_kind)
            _write(canvas, particulars, left + side, caption, 8.5, _GREY, from_right=True)
        canvas.saveState()
        canvas.translate(left, board_top)
        canvas.scale(side / size, side / size)
        for shape in figure(export.puzzle, export.alphabet, export.solution if page.is_key else None):
            _draw_shape(canvas, shape)
        canvas.restoreState()


def _particulars(export: Export, *, with_title: bool) -> str:
    parts = [export.grade[1].capitalize() if export.grade else "", "" if export.seed is None else f"seed {export.seed}"]
    return "  ·  ".join(filter(None, [wording.title(export.puzzle) * with_title, *parts]))


def _draw_shape(canvas: Canvas, shape: Shape) -> None:
    """A figure's y runs down, and a PDF's up."""
    match shape:
        case Patch(corner, extent, colour):
            canvas.setFillColor(colour)
            canvas.rect(corner.real, -corner.imag, extent.real, -extent.imag, stroke=0, fill=1)
        case Label(text, baseline, size, colour, bold, centred):
            canvas.setFillColor(colour)
            canvas.setFont(_BOLD if bold else _REGULAR, size)
            # The fonts that every viewer has lack a minus sign.
            (canvas.drawCentredString if centred else canvas.drawString)(
                baseline.real, -baseline.imag, text.replace("−", "–")
            )
        case Stroke(points, width, colour, dashed):
            canvas.setStrokeColor(colour)
            canvas.setLineWidth(width)
            canvas.setDash([DASH, GAP] if dashed else [])
            canvas.setLineCap(0 if dashed else 2)
            path = canvas.beginPath()
            path.moveTo(points[0].real, -points[0].imag)
            for point in points[1:]:
                path.lineTo(point.real, -point.imag)
            canvas.drawPath(path)


def _write(
    canvas: Canvas,
    text: str,
    x: float,
    y: float,
    size: float,
    colour: str = palette.PRINT,
    *,
    font: str = _REGULAR,
    from_right: bool = False,
) -> None:
    canvas.setFillColor(colour)
    canvas.setFont(font, size)
    (canvas.drawRightString if from_right else canvas.drawString)(x, y, text)
