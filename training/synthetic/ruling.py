"""A board's lines: cell walls, heavy walls, the border, dashed cages and the marks of other rules."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import fill, rule, stamp, stroke
from training.synthetic.colours import RED, mix, pick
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
    xs, ys, walls = layout.xs, layout.ys, walls_of(content.walled)
    framed_boxes = bool(style.box_gap) and dice.chance(0.5)
    heavy = style.heavy if content.box or style.heavy > style.thin else style.thin + 2
    inset = style.thin_inset * style.cell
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
            else:
                rule(canvas, *ends, style.thin_colour, width, style.thin_dash)
    if dice.chance(0.08):
        gap = dice.randint(4, PADDING - 2)
        frame = np.array([[xs[0], ys[0]], [xs[-1], ys[0]], [xs[-1], ys[-1]], [xs[0], ys[-1]]])
        outwards = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        stroke(canvas, frame + gap * outwards, style.heavy_colour, dice.randint(1, 2), closed=True)


def draw_cages(dice: Dice, canvas: Pixels, layout: Layout, content: Content, style: Style) -> NDArray[np.bool_]:
    """Draw inner outlines and clues, and return which cells got either."""
    caged = np.zeros((content.size, content.size), bool)
    if content.caged is not None:
        caged[:] = True
        inset, dash = style.cell * dice.uniform(0.07, 0.13), dice.randint(0, 5)
        ink = style.given.colour if dice.chance(0.8) else pick(dice, (0.5, 1), (0.5, 1))
        colour = mix(style.ground, ink, dice.uniform(0.45, 1))
        walls = walls_of(content.caged)
        for row, column, side in np.argwhere(walls).tolist():
            top, right, bottom, left = walls[row, column] * inset
            x0, y0, x1, y1 = np.array(layout.bounds(row, column)) + np.array([left, top, -right, -bottom])
            ends = ((x0, y0, x1, y0), (x1, y0, x1, y1), (x0, y1, x1, y1), (x0, y0, x0, y1))[side]
            rule(canvas, *ends, colour, 1, dash)
    height = style.cell * dice.uniform(0.14, 0.22 if content.caged is not None else 0.3)
    for (row, column), text in content.clues.items():
        caged[row, column] = True
        mask = fonts.typeset(style.given.face, text, height)
        left, top, _, _ = layout.bounds(row, column, style.cell * 0.09)
        if content.caged is not None:
            fill(canvas, left - 1, top - 1, left + mask.shape[1], top + mask.shape[0], style.ground)
        stamp(canvas, mask, left + mask.shape[1] / 2, top + mask.shape[0] / 2, style.given.colour)
    return caged


def draw_variant(dice: Dice, canvas: Pixels, layout: Layout, size: int, style: Style) -> NDArray[np.bool_]:
    """Draw the marks of a rule beyond Sudoku's, and return which cells carry one."""
    marked = np.zeros((size, size), bool)
    variant = dice.choice(("diagonals", "diagonals", "paths", "signs"))
    grey = mix(style.ground, style.given.colour, dice.uniform(0.2, 0.5))
    if variant == "diagonals":
        marked = np.eye(size, dtype=bool) | np.eye(size, dtype=bool)[::-1]
        colour = dice.choice((grey, style.given.colour, pick(dice, (0.5, 1), (0.6, 1))))
        width, pieces = dice.randint(1, 2), dice.choice((1, 1, 6 * size, 10 * size))
        for top, bottom in ((0, -1), (-1, 0)):
            line = np.linspace((layout.xs[0], layout.ys[top]), (layout.xs[-1], layout.ys[bottom]), pieces + 1)
            for start in range(0, pieces, 2):
                stroke(canvas, line[start : start + 2], colour, width)
    elif variant == "paths":
        width = dice.choice((2, style.cell // 6, style.cell // 3))
        colour = grey if dice.chance(0.7) else mix(grey, pick(dice, (0.5, 1), (0.6, 1), RED), 0.5)
        for _ in range(dice.randint(3, 7)):
            steps = dice.arrays.integers(-1, 2, (dice.randint(3, 6), 2))
            cells = np.clip(dice.arrays.integers(0, size, 2) + steps.cumsum(axis=0), 0, size - 1)
            marked[cells[:, 0], cells[:, 1]] = True
            centres = np.array([layout.centre(*cell) for cell in cells])
            stroke(canvas, centres, colour, width)
            bulb = round(centres[0, 0]), round(centres[0, 1])
            cv2.circle(canvas, bulb, round(0.38 * style.cell), colour, -1 if width > 2 else 2, cv2.LINE_AA)
    else:
        signs = dice.choice(("XV", "<>", "o•"))
        for _ in range(dice.randint(size, 5 * size)):
            down, right = dice.choice(((0, 1), (1, 0)))
            row, column = dice.randrange(size - down), dice.randrange(size - right)
            marked[row, column] = marked[row + down, column + right] = True
            x, y = np.add(layout.centre(row, column), layout.centre(row + down, column + right)) / 2
            mask = fonts.typeset(style.given.face, dice.choice(signs), 0.28 * style.cell, 1.0, 2)
            mask = np.ascontiguousarray(mask.T) if down and signs == "<>" else mask
            stamp(canvas, np.ones_like(mask), x, y, style.ground)
            stamp(canvas, mask, x, y, style.given.colour)
    return marked
