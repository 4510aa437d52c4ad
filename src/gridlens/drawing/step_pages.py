"""The steps of a hint or an explanation as pages of a PDF. Lengths are in points."""

import io
from collections.abc import Sequence

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.fonts import embedded
from gridlens.drawing.pdf import paint
from gridlens.drawing.primitives import Figure, Label
from gridlens.drawing.step_figure import step_figures
from gridlens.results import Finding, wording

_MARGIN, _HEADING, _GUTTER = 16 * mm, 9 * mm, 7 * mm
_WIDTH, _BOTTOM = A4[0] - 2 * _MARGIN, A4[1] - _MARGIN


def draw_step_pages(findings: Sequence[Finding]) -> bytes | None:
    """None if there are no steps."""
    canvas = Canvas(
        written := io.BytesIO(),
        pagesize=A4,
        bottomup=False,
        invariant=True,
        pageCompression=True,
        initialFontName=embedded().regular,
    )
    for finding in findings:
        if figures := step_figures(finding):
            heading = f"{finding.puzzle.title}: {wording.verdict(finding)}"
            _draw(canvas, figures, heading, across=2 if finding.puzzle.board.columns <= 9 and len(figures) > 1 else 1)
    if canvas.getPageNumber() == 1:
        return None
    canvas.save()
    return written.getvalue()


def _draw(canvas: Canvas, figures: Sequence[Figure], heading: str, across: int) -> None:
    width, top = (_WIDTH + _GUTTER) / across - _GUTTER, _BOTTOM
    for start in range(0, len(figures), across):
        row = figures[start : start + across]
        tallest = max(figure.extent.imag for figure in row)
        cell = min(width / row[0].extent.real, (_BOTTOM - _MARGIN - _HEADING) / tallest)
        if top + cell * tallest > _BOTTOM:
            if start:
                canvas.showPage()
            paint(
                canvas,
                [Label(heading, complex(_MARGIN, _MARGIN + 4 * mm), 11, "print", bold=True, centred=False)],
                fonts=embedded(),
            )
            top = _MARGIN + _HEADING
        for at, figure in enumerate(row):
            paint(canvas, figure.primitives, cell, complex(_MARGIN + at * (width + _GUTTER), top), fonts=embedded())
        top += cell * tallest + _GUTTER
    canvas.showPage()
