"""The picture that was read, with the answers drawn in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image

from gridlens.drawing.overlay import draw_answers
from gridlens.inputs.pictures import whole_image
from gridlens.inputs.pixels import rescale
from gridlens.results import Finding

if TYPE_CHECKING:
    from gridlens.reading.scene import Scene


def answer_picture(scene: Scene, findings: Sequence[Finding], longest_side: int | None = None) -> Image.Image:
    image = Image.fromarray(scene.picture.fitted(longest_side)) if longest_side else whole_image(scene.picture)
    lattices = [rescale(points, scene.picture.size, image.size) for points in scene.lattices]
    return draw_answers(image, findings, lattices, scene.clue_cells)
