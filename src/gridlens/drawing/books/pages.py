"""What one result adds to a book. It is made wherever the result is, and is small enough to send."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PIL import Image

from gridlens.drawing.layers import answer_layer, picture_layer
from gridlens.drawing.png import draw_board
from gridlens.drawing.scenes import answer_picture
from gridlens.drawing.step_pages import draw_step_pages
from gridlens.inputs.items import Item, PdfPage
from gridlens.inputs.pictures import whole_image
from gridlens.results import Finding

if TYPE_CHECKING:
    from gridlens.reading.scene import Scene

_A4 = (595.28, 841.89)


@dataclass(frozen=True)
class AnswerPage:
    original: PdfPage | None
    layer: bytes | None
    """A PDF of one page, to lay over the original or else to stand alone."""
    has_puzzles: bool
    steps: bytes | None = None
    """A PDF of further pages, with each step of a hint or an explanation."""


def answer_page(item: Item, findings: Sequence[Finding], scene: Scene | None) -> AnswerPage | None:
    """A cover or an answer key stays in its book as it is. What couldn't be read at all is left out."""
    has_puzzles, steps = bool(findings), draw_step_pages(findings)
    if scene and isinstance(item.payload, PdfPage):
        image = Image.fromarray(scene.picture.pixels)
        layer = answer_layer(image, findings, scene.placements(image.size)) if findings else None
        return AnswerPage(item.payload, layer, has_puzzles, steps)
    if scene:
        image = answer_picture(scene, findings) if findings else whole_image(scene.picture)
    elif findings:
        image = Image.fromarray(draw_board(findings[0], with_steps=False))
    else:
        return None
    scale = min(min(_A4) / min(image.size), max(_A4) / max(image.size))
    return AnswerPage(None, picture_layer(image, scale, is_photo=bool(scene)), has_puzzles, steps)
