"""Figures as SVG."""

from collections.abc import Sequence
from html import escape

from gridlens.drawing.encoding import MARK
from gridlens.drawing.palette import LIGHT
from gridlens.drawing.primitives import DASH, GAP, Dot, Figure, Label, Patch, Primitive, Stroke, side_by_side

# Primitives are scaled here, not by the view box, as browsers set tiny type badly.
_CELL = 50
_STYLES = {
    "square": 'stroke-linecap="square"',
    "round": 'stroke-linecap="round" stroke-linejoin="round"',
    "dashed": f'stroke-dasharray="{DASH * _CELL:g} {GAP * _CELL:g}"',
}


def render(figures: Sequence[Figure], title: str) -> str:
    corners, extent = side_by_side(figures)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {_pair(extent, "width", "height")} viewBox="0 0 {_point(extent)}" '
        'role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{escape(title)}</title>",
        f"<metadata>{MARK}</metadata>",
        _element(Patch(0, extent, "paper")),
    ]
    for corner, figure in zip(corners, figures, strict=True):
        lines += [f'<g transform="translate({_point(corner)})">', *map(_element, figure.primitives), "</g>"]
    return "\n".join([*lines, "</svg>"])


def _element(primitive: Primitive) -> str:
    colour = LIGHT[primitive.ink]
    match primitive:
        case Patch(corner, extent):
            return f'<rect {_pair(corner)} {_pair(extent, "width", "height")} fill="{colour}"/>'
        case Dot(centre, radius):
            return f'<circle {_pair(centre, "cx", "cy")} r="{_length(radius)}" fill="{colour}"/>'
        case Stroke(points, width, _, style):
            pen = f'stroke="{colour}" stroke-width="{_length(width)}" {_STYLES[style]}'
            return f'<polyline points="{" ".join(map(_point, points))}" fill="none" {pen}/>'
        case Label(text, baseline, size, _, bold, centred):
            face = ' font-weight="bold"' * bold + ' text-anchor="middle"' * centred
            return f'<text {_pair(baseline)} font-size="{_length(size)}" fill="{colour}"{face}>{escape(text)}</text>'


def _pair(point: complex, x: str = "x", y: str = "y") -> str:
    return f'{x}="{_length(point.real)}" {y}="{_length(point.imag)}"'


def _point(point: complex) -> str:
    return f"{_length(point.real)} {_length(point.imag)}"


def _length(cells: float) -> str:
    return f"{round(cells * _CELL, 2):g}"
