"""Primitives on a page of a PDF."""

from collections.abc import Iterable
from functools import lru_cache

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.fonts import STANDARD, Fonts
from gridlens.drawing.palette import LIGHT, Inks
from gridlens.drawing.primitives import DASH, GAP, Dot, Label, Patch, Primitive, Stroke

rl_config.useA85 = 0  # it would make files larger, and slowly

_CAPS = {"dashed": 0, "round": 1, "square": 2}
_FILLED, _OUTLINED = 0, 1
text_width = STANDARD.width
_colour = lru_cache(maxsize=64)(lambda code: HexColor(code.ljust(9, "f"), hasAlpha=True))


def paint(
    canvas: Canvas,
    primitives: Iterable[Primitive],
    scale: float = 1,
    origin: complex = 0,
    inks: Inks = LIGHT,
    fonts: Fonts = STANDARD,
) -> None:
    """The canvas's y must run down, as a figure's does."""
    canvas.saveState()
    canvas.transform(scale, 0, 0, scale, origin.real, origin.imag)
    for primitive in primitives:
        colour = _colour(inks.get(primitive.ink, primitive.ink))
        (canvas.setStrokeColor if isinstance(primitive, Stroke) else canvas.setFillColor)(colour)
        match primitive:
            case Patch(corner, extent):
                canvas.rect(corner.real, corner.imag, extent.real, extent.imag, stroke=0, fill=1)
            case Dot(centre, radius):
                canvas.circle(centre.real, centre.imag, radius, stroke=0, fill=1)
            case Stroke(points, width, _, style):
                canvas.setLineWidth(width)
                canvas.setDash([DASH, GAP] if style == "dashed" else [])
                canvas.setLineCap(_CAPS[style])
                canvas.setLineJoin(int(style == "round"))
                path = canvas.beginPath()
                path.moveTo(points[0].real, points[0].imag)
                for point in points[1:]:
                    path.lineTo(point.real, point.imag)
                canvas.drawPath(path)
            case Label(size=size, halo=halo):
                if halo:
                    canvas.saveState()
                    canvas.setStrokeColor(_colour(inks["paper"]))
                    canvas.setLineWidth(1.5 * halo * size)
                    canvas.setLineJoin(1)
                    _write(canvas, primitive, fonts, _OUTLINED)
                    canvas.restoreState()
                _write(canvas, primitive, fonts, _FILLED)
    canvas.restoreState()


def _write(canvas: Canvas, label: Label, fonts: Fonts, mode: int) -> None:
    text = label.text.replace("−", "–")  # the standard fonts lack a minus sign
    start = label.baseline - label.centred * fonts.width(text, label.size, bold=label.bold) / 2
    pen = canvas.beginText()
    pen.setTextTransform(fonts.stretch, 0, 0, 1, start.real, start.imag)
    pen.setFont(fonts.bold if label.bold else fonts.regular, label.size)
    pen.setTextRenderMode(mode)
    pen.textOut(text)
    canvas.drawText(pen)
