"""The few things that SVG, PNG, PDF and the page all draw.

The unit is a cell. A point is a complex number: x runs right and y down from the board's top left corner.
"""

from cmath import rect, tau
from collections.abc import Iterable, Sequence
from math import ceil, sqrt
from typing import Literal, NamedTuple

from gridlens.model import Cell

MARGIN, DASH, GAP = 1 / 3, 0.07, 0.05
DIGIT_WIDTH, DIGIT_HEIGHT = 0.56, 0.72
"""Of the font's size, in Helvetica and its look-alikes."""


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
    """How far the paper's colour reaches round the letters, as a share of `size`. Only PDF and PNG draw it."""


Primitive = Patch | Stroke | Dot | Label


class Figure(NamedTuple):
    primitives: list[Primitive]
    """From back to front."""
    extent: complex
    origin: complex = 0
    """Where the board's corner lies in it, if there are clues above the board or left of it."""


def tint(cell: Cell, ink: str, inset: float = 0) -> Patch:
    return Patch(corner_of(cell) + inset * (1 + 1j), (1 - 2 * inset) * (1 + 1j), ink)


def centred(text: str, middle: complex, size: float, ink: str, *, bold: bool = False) -> Label:
    return Label(text, middle + DIGIT_HEIGHT * size / 2 * 1j, size, ink, bold)


def fitting(text: str, width: float, size: float) -> float:
    """`size`, or less if the text would be wider than `width`."""
    return min(size, width / (DIGIT_WIDTH * len(text)))


def chevron(tip: complex, way: complex, depth: float, spread: float) -> tuple[complex, ...]:
    """It points along the unit vector `way`."""
    return tip - way * complex(depth, spread), tip, tip - way * complex(depth, -spread)


def ring(centre: complex, radius: float, width: float, ink: str) -> Stroke:
    return Stroke(tuple(centre + rect(radius, tau * step / 32) for step in range(33)), width, ink, "round")


def shifted(primitives: Iterable[Primitive], by: complex) -> list[Primitive]:
    return [_shifted(each, by) for each in primitives] if by else list(primitives)


def _shifted(primitive: Primitive, by: complex) -> Primitive:
    match primitive:
        case Stroke(points):
            return primitive._replace(points=tuple(point + by for point in points))
        case Label(_, baseline):
            return primitive._replace(baseline=baseline + by)
        case Dot(centre):
            return primitive._replace(centre=centre + by)
    return primitive._replace(corner=primitive.corner + by)


def side_by_side(figures: Sequence[Figure]) -> tuple[list[complex], complex]:
    """Where each figure's corner goes, in rows and with margins, and the extent of them all."""
    across = ceil(sqrt(len(figures)))
    width = max(figure.extent.real for figure in figures) + 2 * MARGIN
    height = max(figure.extent.imag for figure in figures) + 2 * MARGIN
    corners = [complex(at % across * width + MARGIN, at // across * height + MARGIN) for at in range(len(figures))]
    return corners, complex(across * width, ceil(len(figures) / across) * height)


def corner_of(cell: Cell) -> complex:
    return complex(cell[1], cell[0])


def centre_of(*cells: Cell) -> complex:
    return sum(map(corner_of, cells)) / len(cells) + 0.5 + 0.5j


def unit(way: complex) -> complex:
    return way / abs(way)
