"""Draw the marks of rules beyond Sudoku's."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gridlens.vision.values import Pixels
from training.synthetic import fonts
from training.synthetic.canvas import stamp, stroke
from training.synthetic.colours import mix, pick
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.ruling import Layout
from training.synthetic.style import Style


def pick_variant(dice: Dice, content: Content, style: Style) -> str:
    """Where colour shows the areas, it can't show the diagonals as well."""
    if content.kind == "sudoku":
        return dice.choice(("shaded diagonals", "diagonals") * 2 + ("paths", "signs"))
    if content.kind == "kenken" or dice.chance(0.5):
        return ""
    return "diagonals" if style.walls == "colour" or dice.chance(0.35) else "shaded diagonals"


def diagonal_cells(size: int) -> NDArray[np.bool_]:
    return np.eye(size, dtype=bool) | np.eye(size, dtype=bool)[::-1]


def draw_diagonals(dice: Dice, canvas: Pixels, layout: Layout, size: int, style: Style) -> None:
    """Solid, dashed or dotted lines from corner to corner."""
    ink = dice.choice((style.given.colour, style.given.colour, pick(dice, (0.5, 1), (0.6, 1))))
    colour, width = mix(style.ground, ink, min(1, dice.uniform(0.3, 1.2))), dice.randint(1, 3)
    pieces, dotted = dice.choice((1, 1, 6 * size, 8 * size, 12 * size)), dice.chance(0.4)
    for top, bottom in ((0, -1), (-1, 0)):
        line = np.linspace((layout.xs[0], layout.ys[top]), (layout.xs[-1], layout.ys[bottom]), pieces + 1)
        for start in range(0, pieces, 2):
            if dotted and pieces > 1:
                stroke(canvas, line[[start, start]], colour, 2 * width)
            else:
                stroke(canvas, line[start : start + 2], colour, width)


def draw_paths(dice: Dice, canvas: Pixels, layout: Layout, size: int, style: Style) -> NDArray[np.bool_]:
    """Thermometers, arrows and whisper lines. Returns the cells that they pass."""
    marked = np.zeros((size, size), bool)
    width = dice.choice((2, style.cell // 6, style.cell // 3))
    colour = mix(style.ground, style.given.colour, dice.uniform(0.2, 0.5))
    colour = colour if dice.chance(0.7) else mix(colour, pick(dice, (0.5, 1), (0.6, 1)), 0.6)
    for _ in range(dice.randint(3, 7)):
        steps = dice.arrays.integers(-1, 2, (dice.randint(3, 6), 2))
        cells = np.clip(dice.arrays.integers(0, size, 2) + steps.cumsum(axis=0), 0, size - 1)
        marked[cells[:, 0], cells[:, 1]] = True
        centres = np.array([layout.centre(*cell) for cell in cells])
        stroke(canvas, centres, colour, width)
        bulb = round(centres[0, 0]), round(centres[0, 1])
        cv2.circle(canvas, bulb, round(0.38 * style.cell), colour, -1 if width > 2 else 2, cv2.LINE_AA)
    return marked


def draw_signs(dice: Dice, canvas: Pixels, layout: Layout, size: int, style: Style) -> NDArray[np.bool_]:
    """Letters, inequalities or dots on the walls. Returns the cells beside them."""
    marked = np.zeros((size, size), bool)
    signs, height = dice.choice(("XV", "<>", "o•")), dice.uniform(0.2, 0.34) * style.cell
    for _ in range(dice.randint(size, 5 * size)):
        down, right = dice.choice(((0, 1), (1, 0)))
        row, column = dice.randrange(size - down), dice.randrange(size - right)
        marked[row, column] = marked[row + down, column + right] = True
        x, y = np.add(layout.centre(row, column), layout.centre(row + down, column + right)) / 2
        mask = fonts.typeset(style.given.face, dice.choice(signs), height, 1.0, 2)
        mask = np.ascontiguousarray(mask.T) if down and signs == "<>" else mask
        stamp(canvas, np.ones_like(mask), x, y, style.ground)
        stamp(canvas, mask, x, y, style.given.colour)
    return marked
