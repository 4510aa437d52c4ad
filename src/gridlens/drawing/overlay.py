"""Answers drawn into the picture, each cell in its own perspective, so that they follow the page's curve."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from gridlens.drawing.figure import DigitStyle
from gridlens.drawing.finding_figure import struck_out
from gridlens.drawing.legend import clues_of
from gridlens.drawing.lettering import tag, write, write_centred
from gridlens.drawing.palette import DARK, LIGHT, status_ink
from gridlens.drawing.png import paint, stacked
from gridlens.drawing.sheet import Square, squares
from gridlens.model import Cell
from gridlens.results import Finding, wording
from gridlens.vision.values import Floats

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_SMALLEST_TILE = 128
_DARK_BOARD = 80
# A cell this far to the other side of mid-grey, such as a highlight, gets the other set of inks.
_LIGHT_CELL, _DARK_CELL = 150, 60
_WELL_LIT = 200
_FAINTEST_PRINT = 10
_LUMA = (0.21, 0.72, 0.07)
_CLUE_BAND = 0.38
"""The share of a cell's height, from its top, that is left to a cage's clue."""
_WALL_BAND = 0.1


@dataclass(frozen=True, eq=False)
class Paper:
    """The ground of one cell, and the colours that stand out on it."""

    colour: Floats
    shade: float
    is_dark: bool
    is_blank: bool

    def ink(self, ink: str) -> str:
        if self.is_dark:
            return DARK[ink]
        # Ink in the same shadow as the paper keeps its contrast.
        return _hex(np.multiply(ImageColor.getrgb(LIGHT[ink]), min(1, self.shade / _WELL_LIT)))

    @property
    def halo(self) -> str:
        lift = 0 if self.is_dark else max(0, _WELL_LIT - self.shade) * 0.3
        return _hex(self.colour + lift)


def draw_answers(
    image: Image.Image,
    answers: Sequence[Finding],
    lattices: Sequence[Floats],
    clue_cells: Sequence[Collection[Cell]] = (),
) -> Image.Image:
    """Draw on `image`. The picture returned is taller only if a warning found no room beside its board."""
    for answer, points, clues in zip(answers, lattices, clue_cells or [()] * len(answers), strict=True):
        for square, quad, paper in marked_cells(image, answer, points, clues):
            side = max(8, round(np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).max()))
            _paste_warped(image, cell_tile(square, answer, side, paper), quad)
    taken = [bounds(points) for points in lattices]
    for index, answer in enumerate(answers):
        if wording.caption(answer):
            number = f"Puzzle {index + 1}: " if len(answers) > 1 else ""
            image = _add_warning(image, answer, number, taken[index], taken)
    return image


def marked_cells(
    image: Image.Image, answer: Finding, points: Floats, clue_cells: Collection[Cell]
) -> Iterator[tuple[Square, Floats, Paper]]:
    """Each cell that is to be drawn in, with its corners and its ground."""
    points = points + 0.5  # Pillow counts from a pixel's corner, not its centre
    every_square = list(squares(answer, clue_cells).values())
    quads = [points[[r, r, r + 1, r + 1], [c, c + 1, c + 1, c]] for r, c in (square.cell for square in every_square)]
    middles = np.array([_middle(image, quad) for quad in quads])
    papers = np.median(middles, axis=1).astype(int)
    shades = papers @ _LUMA
    printed = middles[[square.role == "clue" for square in every_square]] @ _LUMA
    threshold = _LIGHT_CELL if np.median(shades) < _DARK_BOARD or _is_light_print(printed) else _DARK_CELL
    spreads = np.ptp((middles @ _LUMA).reshape(len(quads), 3, -1)[:, 1:], axis=(1, 2))  # below any cage's clue
    for square, quad, paper, shade, spread in zip(every_square, quads, papers, shades, spreads, strict=True):
        if square.role == "answer" or has_marks(square):
            yield square, quad, Paper(paper, shade, is_dark=shade < threshold, is_blank=spread < 3 * _FAINTEST_PRINT)


def has_marks(square: Square) -> bool:
    """Whether there is more to draw than an answer."""
    in_doubt = square.doubtful or square.label_doubtful or square.doubtful_sides
    return bool(in_doubt or square.faulty or square.in_focus or square.ruled_out or square.role == "correction")


def answer_style(answer: Finding) -> DigitStyle:
    """Lower than on a clean board, as a page's clues may be larger."""
    if clues_of(answer.puzzle):
        return DigitStyle(0.63, 0.54)
    return DigitStyle(0.5, 0.56 if max(map(len, answer.alphabet)) > 1 else 0.72)


def _is_light_print(cells: Floats) -> bool:
    """Whether the digits are lighter than their ground, which tells a mid-grey theme from paper in shadow."""
    if not len(cells):
        return False
    darkest, ground, lightest = np.percentile(cells, (3, 50, 97), axis=1)
    return bool(np.median(lightest - ground) > 2 * np.median(ground - darkest) + _FAINTEST_PRINT)


def _middle(image: Image.Image, quad: Floats) -> Floats:
    """Colours from all over the cell's middle."""
    middle = 0.7 * quad + 0.3 * quad.mean(axis=0)
    sample = image.transform((12, 12), Image.Transform.QUAD, middle[[0, 3, 2, 1]].ravel().tolist(), fillcolor="white")
    return np.asarray(sample).reshape(-1, 3)


def cell_tile(square: Square, answer: Finding, side: int, paper: Paper) -> Image.Image:
    """A cell's marks, flat, on nothing. A halo in the paper's colour keeps digits clear of pencil marks."""
    oversampling = max(2, -(-_SMALLEST_TILE // side))
    unit = side * oversampling
    tile = Image.new("RGBA", (unit, unit), paper.halo + "00")
    draw = ImageDraw.Draw(tile)

    def write_text(x: float, y: float, size: float, ink: str, halo_weight: float) -> None:
        for colour, weight in ((paper.halo + "e6", halo_weight), (paper.ink(ink), 0.02)):
            write_centred(draw, (x * unit, y * unit), text, size * unit, colour, weight)

    _frame(draw, square, unit, paper)
    _highlight(draw, square, unit)
    text = square.text + "?" * (square.asked_about and square.role == "entry")
    wide = len(text) > 1
    if square.role == "answer":
        write_text(0.5, *answer_style(answer), status_ink(answer.status), 0.08)
    elif square.role == "correction" or (square.doubtful and square.text):  # small, beside what the page shows
        ink = "faulty" if square.role == "correction" else "doubtful"
        write_text(0.74 if wide else 0.83, 0.78, 0.42, ink, 0.12)
    paint(tile, struck_out(0, square.ruled_out, paper.ink("faulty")), unit)
    if square.label_repaired:
        draw.rectangle((0, unit * 0.84, unit * (0.08 + 0.115 * len(square.cage_label)), unit), paper.ink("doubtful"))
        write(draw, (unit * 0.04, unit * 0.985), square.cage_label, unit * 0.18, paper.halo)
    return tile.reduce(oversampling)


def _highlight(draw: ImageDraw.ImageDraw, square: Square, unit: int) -> None:
    """A doubtful clue or wall, as with a marker pen, so that what is printed there still shows."""
    if square.label_doubtful:
        band = (unit * 0.04, unit * 0.04, unit * _clue_width(square), unit * _CLUE_BAND)
        draw.rounded_rectangle(band, unit * 0.08, LIGHT["marker"] + "58")
    for down, right in square.doubtful_sides:
        left, top = ((1 - _WALL_BAND) * unit * (step > 0) for step in (right, down))
        width, height = (unit * (_WALL_BAND if step else 1) for step in (right, down))
        draw.rectangle((left, top, left + width, top + height), LIGHT["marker"] + "90")


def _frame(draw: ImageDraw.ImageDraw, square: Square, unit: int, paper: Paper) -> None:
    """A red frame for a fault, a ring for a doubt and a violet frame for a hint, all open where a cage's clue is."""
    frame, stroke = (unit * 0.03, unit * 0.03, unit * 0.97, unit * 0.97), round(unit * 0.06)
    if square.faulty:
        red = paper.ink("faulty")
        draw.rounded_rectangle(frame, unit * 0.12, red + "30", red, stroke)
    elif square.doubtful:
        orange = paper.ink("doubtful")
        draw.ellipse(frame, LIGHT["marker"] + "58" if square.asked_about else None, orange, stroke)
    elif square.in_focus:
        violet = paper.ink("focus")
        draw.rounded_rectangle(frame, unit * 0.12, violet + "28", violet, stroke * 2 // 3)
    if square.cage_label:
        draw.rectangle((0, 0, unit * _clue_width(square), unit * _CLUE_BAND), paper.halo + "00")


def _clue_width(square: Square) -> float:
    return min(0.96, 0.3 + 0.17 * len(square.cage_label))


def _hex(colour: Floats) -> str:
    return "#" + np.clip(colour, 0, 255).astype(np.uint8).tobytes().hex()


def _paste_warped(image: Image.Image, tile: Image.Image, quad: Floats) -> None:
    left, top, right, bottom = bounds(quad)
    side = tile.width
    equations, values = [], []
    for (x, y), (u, v) in zip(quad - (left, top), ((0, 0), (side, 0), (side, side), (0, side)), strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        values += [u, v]
    homography = np.linalg.lstsq(np.array(equations), np.array(values))[0].tolist()
    warped = tile.transform(
        (right - left, bottom - top), Image.Transform.PERSPECTIVE, homography, Image.Resampling.BICUBIC
    )
    image.paste(warped, (left, top), warped)


def bounds(points: Floats) -> Box:
    flat = points.reshape(-1, 2)
    (left, top), (right, bottom) = np.floor(flat.min(axis=0)), np.floor(flat.max(axis=0)) + 1
    return int(left), int(top), int(right), int(bottom)


def _add_warning(image: Image.Image, answer: Finding, number: str, board: Box, taken: list[Box]) -> Image.Image:
    """Write the caption above or below the board, covering no board and no other warning."""
    left, _, right, _ = board
    height = max(18, round((right - left) / 15))
    colour = LIGHT[status_ink(wording.mood(answer))]
    words = wording.caption(answer)
    label = tag(words, height, colour, most=min(image.width, right - left))
    if box := room_beside(board, label.size, image.size, taken):
        image.paste(label, box)
        taken.append(box)
        return image
    taken.append((0, image.height, image.width, image.height + height))
    return stacked(image, tag(number + words, height, colour, width=image.width))


def room_beside(board: Box, label: tuple[int, int], picture: tuple[int, int], taken: list[Box]) -> Box | None:
    """A free place above or below the board for a label of this width and height."""
    (left, top, right, bottom), (width, height) = board, label
    x = min(max((left + right - width) // 2, 0), picture[0] - width)
    for y in (top - height - height // 4, bottom + height // 4):
        box = (x, y, x + width, y + height)
        if 0 <= y <= picture[1] - height and not any(_overlap(box, other) for other in taken):
            return box
    return None


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
