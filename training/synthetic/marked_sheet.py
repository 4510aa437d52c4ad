"""The canvas of a board with marks, and the truth about every half cell of it."""

import cv2
import numpy as np

from gridlens.model import Cell
from gridlens.vision.junctions import as_xy
from gridlens.vision.markings import NUMBERS
from gridlens.vision.values import Floats
from training.labels import blank_marks
from training.synthetic import fonts
from training.synthetic.canvas import blank, fill, stamp, stroke
from training.synthetic.colours import Colour, legible
from training.synthetic.dice import Dice
from training.synthetic.lettering import pick_face
from training.synthetic.ruling import PADDING
from training.synthetic.style import Style

Point = complex
"""Column + i × row, in cells from the board's top left corner."""
CORNERS = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])


def centre_of(*cells: Cell) -> Point:
    return sum(complex(column, row) for row, column in cells) / len(cells) + 0.5 + 0.5j


class MarkedSheet:
    """Lengths are shares of a cell, but for the widths of lines, which are pixels."""

    def __init__(self, dice: Dice, shape: tuple[int, int], style: Style, reach: float, tile: float) -> None:
        """`reach` is how far beyond the board there is print, and `tile` the side of a cell's box."""
        self.dice, self.shape, self.style, self.tile = dice, shape, style, tile
        self.pitch = np.array([style.cell, style.cell_height])
        self.margin = np.round(PADDING + reach * self.pitch)
        width, height = (2 * self.margin + self.pitch * shape[::-1]).astype(int).tolist()
        self.canvas = blank(width, height, style.surround)
        self.marks = blank_marks(*shape)
        self.ink = style.given.colour
        self.face = style.given.face if dice.chance(0.7) and not style.given.is_script else pick_face(dice)

    def pixels(self, points: Point | Floats) -> Floats:
        return np.asarray(as_xy(np.asarray(points)) * self.pitch + self.margin)

    def mark(self, point: Point) -> np.void:
        """The truth at the nearest half cell, to be changed in place."""
        record: np.void = self.marks[round(2 * point.imag) + 2, round(2 * point.real) + 2]
        return record

    def colour_at(self, point: Point) -> Colour:
        x, y = self.pixels(point).astype(int).clip(0, np.subtract(self.canvas.shape[1::-1], 1))
        red, green, blue = self.canvas[y, x].tolist()
        return red, green, blue

    def box(self, centre: Point, side: float, colour: Colour, radius: float = 0, shrink: float = 0) -> None:
        """`shrink` takes some pixels off each side."""
        (x0, y0), (x1, y1) = self.pixels(centre + CORNERS[::2] * side / 2)
        fill(self.canvas, x0 + shrink, y0 + shrink, x1 - shrink, y1 - shrink, colour, radius * side * self.pitch.min())

    def line(self, points: Floats | list[Point], colour: Colour, width: int, *, closed: bool = False) -> None:
        stroke(self.canvas, self.pixels(np.array(points)) - 0.5, colour, max(1, width), closed=closed)

    def polygon(self, points: Floats, colour: Colour) -> None:
        cv2.fillPoly(self.canvas, [np.round((self.pixels(points) - 0.5) * 16).astype(np.int32)], colour, cv2.LINE_AA, 4)

    def figure(self, points: Floats, inside: Colour | None, rim: Colour | None, width: int = 1) -> None:
        if inside:
            self.polygon(points, inside)
        if rim:
            self.line(points, rim, width, closed=True)

    def stamp(self, mask: Floats, centre: Point, colour: Colour) -> None:
        x, y = self.pixels(centre)
        stamp(self.canvas, mask, x, y, colour)

    def text(self, text: str, centre: Point, height: float, colour: Colour, quarters: int = 0) -> float:
        """Returns its width."""
        mask = fonts.typeset(
            self.face, text, height * self.style.cell, self.style.given.stretch, self.style.given.bolder
        )
        self.stamp(np.ascontiguousarray(np.rot90(mask, -quarters)), centre, colour)
        return float(mask.shape[1] / self.style.cell)

    def width_of(self, text: str, height: float) -> float:
        return (
            fonts.typeset(self.face, text, height * self.style.cell, self.style.given.stretch).shape[1]
            / self.style.cell
        )

    def number(self, sort: str, cell: Cell, text: str, centre: Point, height: float, colour: Colour) -> None:
        """A clue that belongs to `cell`, as one of `NUMBERS`."""
        width = self.text(text, centre, height, legible(colour, self.colour_at(centre), 35))
        mark, at, place = self.mark(centre_of(cell)), NUMBERS.index(sort), centre - complex(cell[1], cell[0])
        mark["has_number"][at], mark["number"][at] = 1, text
        mark["number_box"][at] = place.real - width / 2, place.imag, height * self.pitch[0] / self.pitch[1]


def circle(centre: Point, radius: float) -> Floats:
    return np.asarray(centre + radius * np.exp(2j * np.pi * np.arange(28) / 28))
