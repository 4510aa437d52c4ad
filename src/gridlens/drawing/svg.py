"""Boards as an SVG picture."""

from collections.abc import Sequence
from html import escape
from math import ceil, sqrt

from gridlens.drawing import palette
from gridlens.drawing.encoding import MARK
from gridlens.drawing.figure import DASH, GAP, Label, Patch, Shape, figure
from gridlens.drawing.wording import title
from gridlens.formats.values import Export

# Shapes are scaled here, not by the view box, as browsers set tiny type badly.
_CELL, _MARGIN = 50, 0.4


def draw_svg(exports: Sequence[Export]) -> str:
    """Several boards stand side by side, in rows."""
    puzzles = [export.puzzle for export in exports]
    across = ceil(sqrt(len(puzzles)))
    pitch = max(puzzle.size for puzzle in puzzles) + 2 * _MARGIN
    width, height = _length(across * pitch), _length(ceil(len(puzzles) / across) * pitch)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        'role="img" font-family="Helvetica, Arial, sans-serif">',
        f"<title>{', '.join(dict.fromkeys(map(title, puzzles)))}</title>",
        f"<metadata>{MARK}</metadata>",
        f'<rect width="{width}" height="{height}" fill="{palette.PAPER}"/>',
    ]
    for index, export in enumerate(exports):
        top, left = (_length(place * pitch + _MARGIN) for place in divmod(index, across))
        lines += [
            f'<g transform="translate({left} {top})">',
            *map(_element, figure(export.puzzle, export.alphabet)),
            "</g>",
        ]
    return "\n".join([*lines, "</svg>"])


def _element(shape: Shape) -> str:
    if isinstance(shape, Patch):
        extent = f'width="{_length(shape.extent.real)}" height="{_length(shape.extent.imag)}"'
        return f'<rect {_place(shape.corner)} {extent} fill="{shape.colour}"/>'
    if isinstance(shape, Label):
        style = ' font-weight="bold"' * shape.bold + ' text-anchor="middle"' * shape.centred
        return (
            f'<text {_place(shape.baseline)} font-size="{_length(shape.size)}" fill="{shape.colour}"{style}>'
            f"{escape(shape.text)}</text>"
        )
    points = " ".join(f"{_length(point.real)},{_length(point.imag)}" for point in shape.points)
    style = f'stroke-dasharray="{_length(DASH)} {_length(GAP)}"' if shape.dashed else 'stroke-linecap="square"'
    return (
        f'<polyline points="{points}" fill="none" stroke="{shape.colour}" stroke-width="{_length(shape.width)}" '
        f"{style}/>"
    )


def _place(point: complex) -> str:
    return f'x="{_length(point.real)}" y="{_length(point.imag)}"'


def _length(cells: float) -> str:
    return f"{round(cells * _CELL, 2):g}"
