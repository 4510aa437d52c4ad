"""A picture together with what was read in it, and the pictures that can be made of the two."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from gridlens.errors import GridlensError
from gridlens.inputs.pictures import Picture, rescale
from gridlens.puzzle import Cell
from gridlens.reading.values import PageReading, Reading
from gridlens.settings import Point, Settings
from gridlens.vision.values import Floats

if TYPE_CHECKING:
    from gridlens.results import Finding

_PREVIEW_SIDE = 900
# A board may be cut off by the picture's side, so a corner may lie this share of the picture beyond it.
_OVERHANG = 0.25


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Picture
    page: PageReading

    def corners_of(self, reading: Reading) -> tuple[Point, ...]:
        corners = rescale(reading.board.lattice.corners, self.picture.size, self.picture.full_size)
        return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())

    def draw_answers(self, answers: Sequence[Finding]) -> Image.Image:
        return self._draw_on(self.picture.whole(), answers)

    def draw_preview(self, answers: Sequence[Finding]) -> Image.Image:
        preview = Image.fromarray(self.picture.pixels)
        preview.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
        return self._draw_on(preview, answers)

    def draw_stages(self) -> dict[str, Image.Image]:
        from gridlens.drawing.stages import draw_stages

        return draw_stages(self.picture.pixels, self.page)

    def _draw_on(self, image: Image.Image, answers: Sequence[Finding]) -> Image.Image:
        from gridlens.drawing.overlay import draw_answers

        lattices = [rescale(found.board.lattice.points, self.picture.size, image.size) for found in self.page.readings]
        return draw_answers(image, answers, lattices, [_clue_cells(found) for found in self.page.readings])


def _clue_cells(reading: Reading) -> set[Cell]:
    clues = reading.structure.clues if reading.structure else ()
    return {clue.cell for clue in clues if next(iter(clue.texts), "")}


def read_scene(picture: Picture, settings: Settings) -> Scene:
    from gridlens.reading.page import read_page

    corners = _reduced_corners(settings.corners, picture) if settings.corners else None
    page = read_page(
        picture.pixels, kind=settings.kind, size=settings.size, corners=corners, time_limit=settings.time_limit
    )
    return Scene(picture, page)


def _reduced_corners(corners: tuple[Point, ...], picture: Picture) -> Floats:
    points = np.array(corners)
    if np.abs(points / picture.full_size - 0.5).max() > 0.5 + _OVERHANG:
        width, height = picture.full_size
        raise GridlensError(
            "no_puzzle",
            f"The corners lie outside the picture, which has {width}×{height} pixels when upright. "
            "Count x from its left and y from its top.",
        )
    return rescale(points, picture.full_size, picture.size)
