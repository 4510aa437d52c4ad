"""A board's lines: cell walls, heavy walls and the border."""

import numpy as np
from numpy.typing import NDArray

from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import rule, stroke
from training.synthetic.content import Content, Numbers
from training.synthetic.dice import Dice
from training.synthetic.style import Style

PADDING = 10


class Layout:
    """Where the cells of a board lie on its canvas."""

    def __init__(self, content: Content, style: Style) -> None:
        box_rows, box_columns = content.box or (content.size, content.size)
        index = np.arange(content.size)
        self.width, self.height = style.cell, style.cell_height
        self.lefts = PADDING + index * self.width + index // box_columns * style.box_gap
        self.tops = PADDING + index * self.height + index // box_rows * style.box_gap
        self.xs, self.ys = _lines_between(self.lefts, self.width), _lines_between(self.tops, self.height)

    def bounds(self, row: int, column: int, inset: float = 0) -> tuple[float, float, float, float]:
        left, top = float(self.lefts[column]), float(self.tops[row])
        return left + inset, top + inset, left + self.width - inset, top + self.height - inset

    def centre(self, row: int, column: int) -> tuple[float, float]:
        return float(self.lefts[column]) + self.width / 2, float(self.tops[row]) + self.height / 2


def _lines_between(starts: Numbers, length: int) -> Floats:
    return np.concatenate([starts[:1], (starts[:-1] + length + starts[1:]) / 2, starts[-1:] + length])


def walls_of(areas: Numbers) -> NDArray[np.bool_]:
    """Whether the top, right, bottom and left side of each cell bounds its area."""
    around = np.pad(areas, 1, constant_values=-1)
    neighbours = around[:-2, 1:-1], around[1:-1, 2:], around[2:, 1:-1], around[1:-1, :-2]
    return np.stack([areas != other for other in neighbours], axis=-1)


def draw_lines(dice: Dice, canvas: Pixels, layout: Layout, content: Content, style: Style) -> None:
    # Colour or outlines may show the areas instead of heavy lines, though some publishers use both.
    by_lines = content.box or style.walls in ("heavy", "double") or (style.walls == "colour" and dice.chance(0.2))
    xs, ys, walls = layout.xs, layout.ys, walls_of(content.areas if by_lines else np.zeros_like(content.areas))
    framed_boxes = bool(style.box_gap) and dice.chance(0.5)
    heavy = max(style.heavy, 4) if style.walls == "double" else style.heavy
    inset = style.thin_inset * style.cell
    cores = []
    for is_heavy in (False, True):
        for row, column, side in np.argwhere(walls == is_heavy).tolist():
            outer = (row == 0, column == content.size - 1, row == content.size - 1, column == 0)[side]
            own_frame = framed_boxes and is_heavy
            width = (heavy if is_heavy else style.thin) if own_frame or not outer else style.border
            if not width or (side in (1, 2) and not outer and not own_frame):
                continue
            x0, y0, x1, y1 = xs[column], ys[row], xs[column + 1], ys[row + 1]
            if framed_boxes:
                x0, y0, x1, y1 = layout.bounds(row, column)
            cut = 0 if is_heavy else inset
            ends = (
                (x0 + cut, y0, x1 - cut, y0),
                (x1, y0 + cut, x1, y1 - cut),
                (x0 + cut, y1, x1 - cut, y1),
                (x0, y0 + cut, x0, y1 - cut),
            )[side]
            if is_heavy:
                rule(canvas, *ends, style.heavy_colour, width)
                cores += [(ends, width - 2)] if style.walls == "double" and width > 2 else []
            else:
                rule(canvas, *ends, style.thin_colour, width, style.thin_dash)
    for ends, width in cores:
        rule(canvas, *ends, style.ground, width)
    if dice.chance(0.08):
        gap = dice.randint(4, PADDING - 2)
        frame = np.array([[xs[0], ys[0]], [xs[-1], ys[0]], [xs[-1], ys[-1]], [xs[0], ys[-1]]])
        outwards = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        stroke(canvas, frame + gap * outwards, style.heavy_colour, dice.randint(1, 2), closed=True)
