"""The stage that shows what the marking network saw in, between and around a board's cells."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gridlens.drawing.primitives import Dot, Patch, Primitive, Stroke, centred, chevron, ring
from gridlens.drawing.raster import painted
from gridlens.drawing.stage_frame import CLEAR, INKS, dimmed, labelled
from gridlens.vision.flatten import flatten
from gridlens.vision.markings import BADGES, SIGNS, Markings
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Floats, Pixels

_SIDE, _LEAST_CELL = 900, 44
_BLOCK, _SHADE, _NUMBER = "#ff6ec7", "#b9a2ff", "#4cc9f0"
_POINTS = {"<": -1, ">": 1, "^": -1j, "v": 1j}
_NUMBER_PLACES = ((0.2 - 0.2j, 0.27), (-0.2 + 0.2j, 0.27), (0, 0.4))
"""From its cell's middle, the centre and radius of the ring round each of `NUMBERS`."""


def marks_picture(pyramid: Pyramid, markings: Markings, title: str) -> Pixels:
    rows, columns = (cells + 2 for cells in markings.lattice.shape)
    side = max(_LEAST_CELL, _SIDE // max(rows, columns))
    flat = flatten(pyramid, replace(markings.lattice, tile=1).window(-1, -1, rows, columns), side, 0)
    drawn = [*_grounds(markings), *_lines(markings), *_figures(markings), *_signs(markings), *_numbers(markings)]
    about = f"What the network saw in, between and around the cells. Likeliest family: {markings.family}."
    key = {"sure": "sign, line or figure", _NUMBER: "number", _BLOCK: "no cell", _SHADE: "shading"}
    image = painted(dimmed(flat, 0.6), drawn, side, 0, INKS)
    return labelled(image, title, about, key | {"doubtful": f"unclear, under {CLEAR:.0%}"})


def _found(chances: Floats, ink: str = "sure") -> Iterator[tuple[tuple[int, int], complex, str]]:
    """Each place where something may be, its point in cells, and the ink for how likely that is."""
    for row, column in np.argwhere(chances > 1 - CLEAR).tolist():
        yield (row, column), complex(column, row) / 2, ink if chances[row, column] > CLEAR else "doubtful"


def _where(markings: Markings, *, centres: bool, with_ring: bool = False) -> Floats:
    """Which places are the centres of cells, or else lie between them. The network isn't trained at the others."""
    is_centre, is_inner = (np.zeros(markings.is_cell.shape, bool) for _ in range(2))
    is_centre[1::2, 1::2] = is_inner[3:-3, 3:-3] = True
    return np.asarray((is_centre == centres) & (is_inner | with_ring))


def _grounds(markings: Markings) -> Iterator[Primitive]:
    cells = _where(markings, centres=True)
    for chances, colour in ((1 - markings.is_cell, _BLOCK), (markings.shaded * markings.is_cell, _SHADE)):
        for _, centre, ink in _found(chances * cells, colour):
            yield Patch(centre - 0.46 - 0.46j, 0.92 + 0.92j, INKS.get(ink, ink) + "38")


def _lines(markings: Markings) -> Iterator[Primitive]:
    between = _where(markings, centres=False, with_ring=True)  # a line may swing out beyond the board
    for which, slant in enumerate((1 + 1j, 1 - 1j)):
        for (row, column), middle, ink in _found(markings.link[..., which] * between):
            way = 1 if row % 2 else 1j if column % 2 else slant
            if way == slant or not which:
                yield Stroke((middle - way / 2, middle + way / 2), 0.07, ink, "round")


def _figures(markings: Markings) -> Iterator[Primitive]:
    for place, centre, ink in _found((1 - markings.badge[..., 0]) * _where(markings, centres=True)):
        match BADGES[1 + markings.badge[place][1:].argmax()]:
            case "disc":
                yield from (Dot(centre, 0.34, INKS[ink] + "60"), ring(centre, 0.34, 0.04, ink))
            case "ring":
                yield ring(centre, 0.34, 0.04, ink)
            case "square":
                yield Stroke(tuple(centre + (0.34 + 0.34j) * 1j**turn for turn in range(5)), 0.05, ink)
            case name:
                yield centred(name, centre - 0.25j, 0.3, ink, bold=True)


def _signs(markings: Markings) -> Iterator[Primitive]:
    for place, middle, ink in _found((1 - markings.sign[..., 0]) * _where(markings, centres=False)):
        sign = SIGNS[1 + markings.sign[place][1:].argmax()]
        ink = ink if markings.sign[place].max() > CLEAR else "doubtful"
        yield Dot(middle, 0.2, "paper")
        if way := _POINTS.get(sign):
            yield Stroke(chevron(middle + 0.08 * way, way, 0.16, 0.11), 0.05, ink, "round")
        elif sign in ("o", "•"):
            yield ring(middle, 0.1, 0.04, ink) if sign == "o" else Dot(middle, 0.12, ink)
        else:
            yield centred(sign, middle, 0.3, ink, bold=True)


def _numbers(markings: Markings) -> Iterator[Primitive]:
    cells = _where(markings, centres=True, with_ring=True)
    for which, (offset, radius) in enumerate(_NUMBER_PLACES):
        for _, centre, ink in _found(markings.has_number[..., which] * cells, _NUMBER):
            yield ring(centre + offset, radius, 0.04, ink)
