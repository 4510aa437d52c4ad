"""Pictures and answers, each as a PDF of one page."""

import io
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from PIL import Image
from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.encoding import encode_picture
from gridlens.drawing.lettering import tag
from gridlens.drawing.overlay import Box, Paper, answer_style, bounds, cell_tile, has_marks, marked_cells, room_beside
from gridlens.drawing.palette import LIGHT, status_ink
from gridlens.model import Cell
from gridlens.results import Finding, wording
from gridlens.vision.values import Floats

_DIGIT_HEIGHT = 0.7
_FILLED, _OUTLINED = 0, 1
_TILE_PIXELS, _CAPTION_PIXELS = 192, 96
_CAPTION_HEIGHTS = (1 / 15, 1 / 22, 1 / 30)
"""As shares of the board's width, to be tried in turn."""


def picture_layer(image: Image.Image, scale: float, *, is_photo: bool) -> bytes:
    """A picture that fills the page, at `scale` points to a pixel. Only its pixels are taken."""
    size = image.width * scale, image.height * scale
    canvas = _canvas(size)
    canvas.drawImage(ImageReader(io.BytesIO(encode_picture(image, "JPEG")) if is_photo else image), 0, 0, *size)
    return bytes(canvas.getpdfdata())


def answer_layer(
    page: Image.Image, answers: Sequence[Finding], lattices: Sequence[Floats], clue_cells: Sequence[Collection[Cell]]
) -> bytes:
    """Answers are type, as sharp as the page's own. Rings, frames and captions are small pictures."""
    canvas = _canvas(page.size)
    canvas.transform(1, 0, 0, -1, 0, page.height)  # to pixels, counted from the top
    canvas.setLineJoin(1)
    taken = list(map(bounds, lattices))
    for answer, points, clues in zip(answers, lattices, clue_cells, strict=True):
        for square, quad, paper in marked_cells(page, answer, points, clues):
            is_answer = square.role == "answer"
            with _within(canvas, _frame_of(quad)):
                if has_marks(square):
                    marks = replace(square, role="blank", text="") if is_answer else square
                    canvas.drawImage(ImageReader(cell_tile(marks, answer, _TILE_PIXELS, paper)), 0, 0, 1, 1, "auto")
                if is_answer:
                    _set_in_type(canvas, square.text, answer, paper)
        if words := wording.caption(answer):
            label = tag(words, _CAPTION_PIXELS, LIGHT[status_ink(wording.mood(answer))])
            left, top, right, bottom = box = _caption_box(label, bounds(points), page.size, taken)
            with _within(canvas, (right - left, 0, 0, top - bottom, left, bottom)):
                canvas.drawImage(ImageReader(label), 0, 0, 1, 1, "auto")
            taken.append(box)
    return bytes(canvas.getpdfdata())


def _canvas(size: tuple[float, float]) -> Canvas:
    rl_config.useA85 = 0  # it would make pictures larger, and slowly
    return Canvas(None, pagesize=size)


@contextmanager
def _within(canvas: Canvas, frame: Sequence[float]) -> Iterator[None]:
    canvas.saveState()
    canvas.transform(*frame)
    yield
    canvas.restoreState()


def _frame_of(quad: Floats) -> list[float]:
    """The matrix that lays the unit square, y up, on a cell. So small an area shows no perspective."""
    top_left, top_right, bottom_right, bottom_left = quad
    across = (top_right - top_left + bottom_right - bottom_left) / 2
    up = (top_left - bottom_left + top_right - bottom_right) / 2
    return [float(value) for value in (*across, *up, *(quad.mean(axis=0) - (across + up) / 2))]


def _set_in_type(canvas: Canvas, text: str, answer: Finding, paper: Paper) -> None:
    depth, size = answer_style(answer)
    baseline = 1 - depth - size * _DIGIT_HEIGHT / 2
    canvas.setFont("Helvetica", size)
    canvas.setFillColor(paper.ink(status_ink(answer.status)))
    canvas.setStrokeColor(paper.halo)
    canvas.setLineWidth(0.12 * size)
    for mode in (_FILLED,) if paper.is_blank else (_OUTLINED, _FILLED):
        with _within(canvas, (1, 0, 0, 1, 0.5, baseline)):
            canvas.drawCentredString(0, 0, text, mode)


def _caption_box(label: Image.Image, board: Box, page: tuple[int, int], taken: list[Box]) -> Box:
    """A page can't grow as a picture does, so a caption without room shrinks, and at last covers the border."""
    left, top, right, _ = board
    for share in _CAPTION_HEIGHTS:
        height = max(1, round((right - left) * min(share, label.height / label.width)))
        width = round(height * label.width / label.height)
        if box := room_beside(board, (width, height), page, taken):
            return box
    x, y = (left + right - width) // 2, max(0, top - height // 2)
    return x, y, x + width, y + height
