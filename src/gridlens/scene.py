"""A picture together with what was read in it, and the pictures that can be made of the two."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from gridlens.errors import GridlensError
from gridlens.inputs.pictures import Picture, rescale
from gridlens.model import Cell
from gridlens.reading.values import PageReading, Reading
from gridlens.settings import Point, Settings
from gridlens.vision.values import CellReadings, Floats

if TYPE_CHECKING:
    from gridlens.results import Finding

_PREVIEW_SIDE = 900
# A board may be cut off by the picture's side, so a corner may lie this share of the picture beyond it.
_OVERHANG = 0.25


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Picture
    page: PageReading

    @property
    def notes(self) -> tuple[str, ...]:
        """What is in the picture or its file, but in no result."""
        notes = list(self.picture.notes)
        for board, reason in self.page.left_out:
            corners = ",".join(f"{x:.0f},{y:.0f}" for x, y in self._corners(board))
            notes.append(f"The grid with the corners {corners} was left out. {reason}")
        return tuple(notes)

    def corners_of(self, reading: Reading) -> tuple[Point, ...]:
        return self._corners(reading.board)

    def _corners(self, board: CellReadings) -> tuple[Point, ...]:
        corners = rescale(board.lattice.corners, self.picture.size, self.picture.full_size)
        return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())

    def draw_answers(self, answers: Sequence[Finding]) -> Image.Image:
        return self._draw_on(self.picture.whole(), answers)

    def draw_layer(self, answers: Sequence[Finding]) -> bytes:
        """The answers alone, to lay over the page that this is a picture of."""
        from gridlens.drawing.layers import answer_layer

        lattices = [found.board.lattice.points for found in self.page.readings]
        clue_cells = list(map(_clue_cells, self.page.readings))
        return answer_layer(Image.fromarray(self.picture.pixels), answers, lattices, clue_cells)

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


def read_scene(picture: Picture, settings: Settings, *, may_be_key: bool = False) -> Scene:
    from gridlens.reading.page import read_page

    corners = _reduced_corners(settings.corners, picture) if settings.corners else None
    page = read_page(
        picture.pixels,
        kind=settings.kind,
        size=settings.size,
        corners=corners,
        time_limit=settings.time_limit,
        may_be_key=may_be_key,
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
