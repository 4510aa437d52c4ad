"""Answers drawn into the picture cell by cell, each at its own slant, so that they follow the page's curve."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.finding_figure import doubt_ring, over_photo
from gridlens.drawing.legend import shapes_of
from gridlens.drawing.palette import WELL_LIT, Inks, inks_on
from gridlens.drawing.pdf import paint
from gridlens.drawing.png import Box, caption_strip, caption_width
from gridlens.drawing.primitives import Primitive, corner_of
from gridlens.drawing.raster import canvas_over
from gridlens.drawing.sheet import Sheet
from gridlens.model import Cell
from gridlens.model.shapes import Pointer
from gridlens.results import Finding, wording
from gridlens.vision.values import Floats

if TYPE_CHECKING:
    from gridlens.reading.scene import Placement

_DARK_BOARD = 80
# A cell this far to the other side of mid-grey, such as a highlight, gets the other set of inks.
_LIGHT_CELL, _DARK_CELL = 150, 60
_FAINTEST_PRINT = 10
_LUMA = (0.21, 0.72, 0.07)


def draw_answers(image: Image.Image, answers: Sequence[Finding], placements: Sequence[Placement]) -> Image.Image:
    """Draw on `image`. The picture returned is taller only if a caption found no room beside its board."""
    taken, size = list(map(bounds, answers, placements)), image.size
    for answer, placement, box in zip(answers, placements, taken, strict=True):
        with canvas_over(pixels := np.array(image.crop(box))) as canvas:
            canvas.translate(-box[0], -box[1])
            paint_cells(canvas, image, answer, placement)
        image.paste(Image.fromarray(pixels), box)
    for index, answer in enumerate(answers):
        if words := wording.caption(answer):
            height = max(18, round((taken[index][2] - taken[index][0]) / 15))
            if room := room_beside(taken[index], words, height, size, taken):
                taken.append(room)
            else:
                room = (0, image.height, image.width, image.height + height)
                image, words = image.crop((0, 0, *room[2:])), f"Puzzle {index + 1}: " * (len(answers) > 1) + words
            image.paste(Image.fromarray(caption_strip(answer, words, room[2] - room[0], height)), room)
    return image


def paint_cells(canvas: Canvas, image: Image.Image, answer: Finding, placement: Placement) -> None:
    """Draw in each cell with the inks that stand out on its ground. The canvas's unit is a pixel of `image`."""
    sheet, cells = Sheet(answer, placement.clue_cells), answer.puzzle.board.cells
    # Pillow counts from a pixel's corner, not its centre.
    ringed = _with_ring(placement.points) + 0.5
    matrices = [_matrix_of(ringed, cell, placement.tile) for cell in cells]
    middles = np.array([_middle(image, matrix) for matrix in matrices])
    papers, greys = np.median(middles, axis=(1, 2)), middles @ _LUMA
    is_dark = np.median(papers @ _LUMA) < _DARK_BOARD or _is_light_print(greys[[c in sheet.givens for c in cells]])
    dark_below = _LIGHT_CELL if is_dark else _DARK_CELL
    for cell, matrix, paper, grey in zip(cells, matrices, papers, greys, strict=True):
        shade, is_written_on = paper @ _LUMA, np.ptp(grey[4:] if cell in sheet.clues else grey) > 3 * _FAINTEST_PRINT
        if primitives := list(over_photo(sheet, cell, needs_halo=is_written_on or dark_below <= shade < WELL_LIT)):
            _paint_at(canvas, matrix, cell, primitives, inks_on(paper.tolist(), shade, is_dark=shade < dark_below))
    for place, doubt in sheet.doubtful_marks:
        # Its ground may be a dark block or the page, whatever the cells are.
        paper = np.median(_middle(image, matrix := _matrix_of(ringed, place[0])), axis=(0, 1))
        inks = inks_on(paper.tolist(), paper @ _LUMA, is_dark=paper @ _LUMA < max(dark_below, _DARK_BOARD))
        _paint_at(canvas, matrix, place[0], doubt_ring(place, doubt, answer.puzzle, with_text=doubt.is_repair), inks)


def _paint_at(canvas: Canvas, matrix: Floats, cell: Cell, primitives: Iterable[Primitive], inks: Inks) -> None:
    canvas.saveState()
    canvas.transform(*matrix.T.ravel().tolist())
    paint(canvas, primitives, 1, -corner_of(cell), inks)
    canvas.restoreState()


def _with_ring(points: Floats) -> Floats:
    """The lattice, carried on for one cell all round."""
    return np.pad(points, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")


def _matrix_of(ringed: Floats, cell: Cell, tile: float = 1) -> Floats:
    """It lays the unit square on the cell's box. So small an area shows no perspective."""
    row, column = np.clip(np.add(cell, 1), 0, np.subtract(ringed.shape[:2], 2))
    corners = ringed[row : row + 2, column : column + 2]
    across, down = (tile * np.diff(corners, axis=axis).mean(axis=(0, 1)) for axis in (1, 0))
    return np.column_stack([across, down, corners.mean(axis=(0, 1)) - (across + down) / 2])


def _middle(image: Image.Image, matrix: Floats) -> Floats:
    """Colours from all over the cell's middle, 12 by 12."""
    sampling = matrix @ [[0.7 / 12, 0, 0.15], [0, 0.7 / 12, 0.15], [0, 0, 1]]
    return np.asarray(image.transform((12, 12), Image.Transform.AFFINE, sampling.ravel().tolist(), fillcolor="white"))


def _is_light_print(cells: Floats) -> bool:
    """Whether the digits are lighter than their ground, which tells a mid-grey theme from paper in shadow."""
    if not len(cells):
        return False
    darkest, ground, lightest = np.percentile(cells, (3, 50, 97), axis=(1, 2))
    return bool(np.median(lightest - ground) > 2 * np.median(ground - darkest) + _FAINTEST_PRINT)


def bounds(answer: Finding, placement: Placement) -> Box:
    """Of the board, with the clues outside it."""
    is_surrounded = any(shape.form != "block" for shape in shapes_of(answer.puzzle, Pointer))
    is_surrounded |= any(doubt.about == "outside" for doubt in answer.doubts)
    flat = (_with_ring(placement.points) if is_surrounded else placement.points).reshape(-1, 2)
    (left, top), (right, bottom) = np.floor(flat.min(axis=0)), np.floor(flat.max(axis=0)) + 1
    return int(left), int(top), int(right), int(bottom)


def room_beside(board: Box, words: str, height: int, picture: tuple[int, int], taken: list[Box]) -> Box | None:
    """A place for a caption above or below the board, which covers no board and no other caption."""
    left, top, right, bottom = board
    width = min(caption_width(words, height), right - left, picture[0])
    x = min(max((left + right - width) // 2, 0), picture[0] - width)
    for y in (top - height - height // 4, bottom + height // 4):
        covers = any(x < box[2] and box[0] < x + width and y < box[3] and box[1] < y + height for box in taken)
        if 0 <= y <= picture[1] - height and not covers:
            return x, y, x + width, y + height
    return None
