"""Clean boards as pixels, and their captions."""

from collections.abc import Sequence

import numpy as np

from gridlens.drawing import pdf
from gridlens.drawing.finding_figure import finding_figure
from gridlens.drawing.palette import status_ink
from gridlens.drawing.primitives import Figure, Label, Patch, Primitive, side_by_side
from gridlens.drawing.raster import blank, canvas_over, painted, pixel_at
from gridlens.drawing.step_figure import step_figures
from gridlens.results import Finding, Hint, wording
from gridlens.vision.values import Pixels

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_CELL, _CAPTION = 96, 48


def draw_board(finding: Finding, *, with_steps: bool = True) -> Pixels:
    """A clean board, for a puzzle that came without a picture."""
    figures = step_figures(finding) if with_steps and isinstance(finding, Hint) else []
    pixels, words = render(figures or [finding_figure(finding)]), wording.caption(finding)
    return np.vstack([pixels, caption_strip(finding, words, pixels.shape[1], _CAPTION)]) if words else pixels


def render(figures: Sequence[Figure]) -> Pixels:
    corners, extent = side_by_side(figures)
    with canvas_over(pixels := blank(*pixel_at(extent * _CELL))) as canvas:
        for corner, figure in zip(corners, figures, strict=True):
            pdf.paint(canvas, figure.primitives, _CELL, corner * _CELL)
    return pixels


def caption(finding: Finding, words: str, box: Box) -> list[Primitive]:
    """White words on a strip in the verdict's colour, made smaller if they don't fit."""
    left, top, right, bottom = box
    corner, extent = complex(left, top), complex(right - left, bottom - top)
    size = 0.58 * extent.imag * min(1, extent.real / caption_width(words, extent.imag))
    strip = Patch(corner, extent, status_ink(wording.mood(finding)))
    return [strip, Label(words, corner + extent / 2 + 0.32j * size, size, "paper", bold=True)]


def caption_width(words: str, height: float) -> int:
    return round(pdf.text_width(words, 0.58 * height, bold=True) + 0.6 * height)


def caption_strip(finding: Finding, words: str, width: int, height: int) -> Pixels:
    return painted(blank(width, height), caption(finding, words, (0, 0, width, height)))
