"""Pictures and answers, each as a PDF of one page."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.encoding import encode_picture
from gridlens.drawing.overlay import bounds, paint_cells, room_beside
from gridlens.drawing.pdf import paint
from gridlens.drawing.png import caption
from gridlens.results import Finding, wording

if TYPE_CHECKING:
    from gridlens.reading.scene import Placement


def picture_layer(image: Image.Image, scale: float, *, is_photo: bool) -> bytes:
    """A picture that fills the page, at `scale` points to a pixel. Only its pixels are taken."""
    size = image.width * scale, image.height * scale
    canvas = Canvas(None, pagesize=size)
    canvas.drawImage(ImageReader(io.BytesIO(encode_picture(image, "JPEG")) if is_photo else image), 0, 0, *size)
    return bytes(canvas.getpdfdata())


def answer_layer(page: Image.Image, answers: Sequence[Finding], placements: Sequence[Placement]) -> bytes:
    """Type and lines, as sharp as the page's own. The unit is a pixel of `page`."""
    canvas, taken = Canvas(None, pagesize=page.size, bottomup=False), list(map(bounds, answers, placements))
    for answer, placement in zip(answers, placements, strict=True):
        paint_cells(canvas, page, answer, placement)
        if words := wording.caption(answer):
            # A page can't grow as a picture does, so a caption without room shrinks, and at last covers the border.
            left, top, right, _ = board = bounds(answer, placement)
            heights = [1 + (right - left) // parts for parts in (15, 22, 30)]
            boxes = filter(None, (room_beside(board, words, height, page.size, taken) for height in heights))
            y = max(0, top - heights[-1] // 2)
            taken.append(next(boxes, (left, y, right, y + heights[-1])))
            paint(canvas, caption(answer, words, taken[-1]))
    return bytes(canvas.getpdfdata())
