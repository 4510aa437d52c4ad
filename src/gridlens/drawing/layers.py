"""What is drawn on a page of a PDF. The page is the unit square, with x to the right and y down, as it is shown."""

import io
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageColor

from gridlens.drawing import wording
from gridlens.drawing.lettering import tag
from gridlens.drawing.overlay import Box, Paper, answer_style, bounds, cell_tile, has_marks, marked_cells, room_beside
from gridlens.drawing.palette import LIGHT, status_ink
from gridlens.model import Cell
from gridlens.results import Finding
from gridlens.vision.values import Floats

FONT = "Helvetica"
"""Every viewer has it. A layer's operators expect it under this name."""

_DIGIT_HEIGHT = 0.7
_WIDTHS = {"A": 0.667, "B": 0.667, "C": 0.722, "D": 0.722, "E": 0.667, "F": 0.611, "G": 0.778}
_DIGIT_WIDTH = 0.556
_TILE_PIXELS, _CAPTION_PIXELS = 192, 96
_CAPTION_HEIGHTS = (1 / 15, 1 / 22, 1 / 30)
"""As shares of the board's width, to be tried in turn."""


@dataclass(frozen=True)
class Raster:
    """RGB pixels, encoded as a PDF holds them."""

    size: tuple[int, int]
    data: bytes
    is_jpeg: bool = False
    opacity: bytes | None = None


@dataclass(frozen=True)
class Layer:
    operators: str = ""
    rasters: tuple[Raster, ...] = ()
    """The operators call them /R0, /R1 and so on."""


def picture_layer(image: Image.Image, *, is_photo: bool) -> Layer:
    """A picture that fills the page. Only its pixels are taken."""
    if is_photo:
        encoded = io.BytesIO()
        image.save(encoded, "JPEG", quality=92, subsampling=0)
        raster = Raster(image.size, encoded.getvalue(), is_jpeg=True)
    else:
        raster = _lossless(image)
    return Layer("1 0 0 -1 0 1 cm /R0 Do", (raster,))


def answer_layer(
    page: Image.Image, answers: Sequence[Finding], lattices: Sequence[Floats], clue_cells: Sequence[Collection[Cell]]
) -> Layer:
    """Answers are type, as sharp as the page's own. Rings, frames and captions are small pictures."""
    operators, rasters = [f"{1 / page.width:.9f} 0 0 {1 / page.height:.9f} 0 0 cm 1 j"], list[Raster]()

    def stamp(image: Image.Image, frame: str) -> None:
        operators.append(f"q {frame} cm /R{len(rasters)} Do Q")
        rasters.append(_lossless(image))

    taken = list(map(bounds, lattices))
    for answer, points, clues in zip(answers, lattices, clue_cells, strict=True):
        for square, quad, paper in marked_cells(page, answer, points, clues):
            is_answer = square.role == "answer"
            if has_marks(square):
                marks = replace(square, role="blank", text="") if is_answer else square
                stamp(cell_tile(marks, answer, _TILE_PIXELS, paper), _frame_of(quad))
            if is_answer:
                operators.append(f"q {_frame_of(quad)} cm {_set_in_type(square.text, answer, paper)} Q")
        if words := wording.caption(answer):
            label = tag(words, _CAPTION_PIXELS, LIGHT[status_ink(wording.mood(answer))])
            left, top, right, bottom = box = _caption_box(label, bounds(points), page.size, taken)
            stamp(label, _numbers((right - left, 0, 0, top - bottom, left, bottom)))
            taken.append(box)
    return Layer("\n".join(operators), tuple(rasters))


def _frame_of(quad: Floats) -> str:
    """The matrix that lays the unit square, y up, on a cell. So small an area shows no perspective."""
    top_left, top_right, bottom_right, bottom_left = quad
    across = (top_right - top_left + bottom_right - bottom_left) / 2
    up = (top_left - bottom_left + top_right - bottom_right) / 2
    return _numbers((*across, *up, *(quad.mean(axis=0) - (across + up) / 2)))


def _set_in_type(text: str, answer: Finding, paper: Paper) -> str:
    depth, size = answer_style(answer)
    width = size * sum(_WIDTHS.get(symbol, _DIGIT_WIDTH) for symbol in text)
    place = _numbers((size, 0, 0, size, (1 - width) / 2, 1 - depth - size * _DIGIT_HEIGHT / 2))
    show = f"{place} Tm <{text.encode().hex()}> Tj"
    halo = "" if paper.is_blank else f"{_colour(paper.halo)} RG {0.12 * size:.3f} w 1 Tr {show} 0 Tr "
    return f"BT /{FONT} 1 Tf {halo}{_colour(paper.ink(status_ink(answer.status)))} rg {show} ET"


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


def _lossless(image: Image.Image) -> Raster:
    opacity = zlib.compress(image.getchannel("A").tobytes()) if image.mode == "RGBA" else None
    return Raster(image.size, zlib.compress(image.convert("RGB").tobytes()), opacity=opacity)


def _colour(name: str) -> str:
    return _numbers(np.divide(ImageColor.getrgb(name), 255))


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.3f}" for value in values)
