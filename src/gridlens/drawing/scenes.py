"""The picture that was read, with the answers drawn in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image, ImageOps

from gridlens.drawing.overlay import draw_answers
from gridlens.drawing.png import render
from gridlens.drawing.step_figure import step_figures
from gridlens.inputs.pictures import whole_image
from gridlens.results import Finding, Hint

if TYPE_CHECKING:
    from gridlens.reading.scene import Scene

_LEGIBLE_WIDTH = 1400


def answer_picture(scene: Scene, findings: Sequence[Finding], longest_side: int | None = None) -> Image.Image:
    image = Image.fromarray(scene.picture.fitted(longest_side)) if longest_side else whole_image(scene.picture)
    return draw_answers(image, findings, scene.placements(image.size))


def with_hints(image: Image.Image, findings: Sequence[Finding]) -> Image.Image:
    """The picture, and below it the steps of any hints."""
    if not (figures := [each for hint in findings if isinstance(hint, Hint) for each in step_figures(hint)]):
        return image
    steps = Image.fromarray(render(figures))
    width = max(image.width, min(steps.width, _LEGIBLE_WIDTH))
    steps = ImageOps.contain(steps, (width, 2 * width), Image.Resampling.LANCZOS)
    sheet = Image.new("RGB", (width, image.height + steps.height), "white")
    sheet.paste(image, ((width - image.width) // 2, 0))
    sheet.paste(steps, ((width - steps.width) // 2, image.height))
    return sheet
