"""One photographed cell with handwriting in it. Cells are far quicker to draw than pages."""

from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.handwriting import WIDE_CELL, WIDE_CROP, WIDE_MARGIN
from gridlens.vision.values import Pixels
from training.synthetic.canvas import blank, rule, shade
from training.synthetic.colours import BLACK, mix, pick
from training.synthetic.dice import Dice
from training.synthetic.pen import Writer

_CENTRE = np.full(2, WIDE_CROP / 2)


def draw_written_cell(dice: Dice, digit: int, mnist: Path) -> Pixels:
    ground = pick(dice, (0, 0.3), (0.62, 1))
    canvas = blank(WIDE_CROP, WIDE_CROP, ground)
    line = mix(ground, BLACK, dice.uniform(0.15, 0.95))
    for at in (WIDE_MARGIN, WIDE_MARGIN + WIDE_CELL):
        x, y = at + dice.spread(1), at + dice.spread(1)
        rule(canvas, x, 0, x, WIDE_CROP, line, dice.choice((1, 1, 2, 2, 4)))
        rule(canvas, 0, y, WIDE_CROP, y, line, dice.choice((1, 1, 2, 2, 4)))
    writer = Writer(dice, canvas, WIDE_CELL, ground, mnist)
    _add_clutter(dice, writer)
    writer.entry(str(digit), _CENTRE)
    return _photographed(dice, canvas)


def _add_clutter(dice: Dice, writer: Writer) -> None:
    if dice.chance(0.1):
        writer.rubbed_out(_CENTRE + dice.noise(2) * 4, writer.height)
    if writer.height > 0.42 and dice.chance(0.15):  # pencil marks
        start = _CENTRE + np.array([dice.uniform(-0.38, 0.2), dice.choice((-0.33, -0.33, 0.33))]) * WIDE_CELL
        for place in range(dice.randint(1, 3)):
            writer.put(writer.any_digit(dice.uniform(0.17, 0.26)), start + np.array([8 * place, 0]))
    if writer.height > 0.7 and dice.chance(0.5):  # a neighbour that reaches over the line
        step = np.array(dice.choice(((0, 1), (0, -1), (1, 0), (-1, 0)))) * dice.uniform(0.8, 1) * WIDE_CELL
        writer.put(writer.any_digit(writer.height), _CENTRE + step)


def _photographed(dice: Dice, canvas: Pixels) -> Pixels:
    canvas = shade(canvas, 1 + dice.noise(2, 2) * dice.scale(0.005, 0.05))
    if dice.chance(0.3):  # crumpled or grainy paper
        canvas = shade(canvas, 1 + dice.noise(dice.randint(4, 26), dice.randint(4, 26)) * dice.scale(0.01, 0.07))
    canvas = cv2.GaussianBlur(canvas, (0, 0), sigmaX=dice.scale(0.3, 1.1), sigmaY=dice.scale(0.3, 1.1))
    side = round(dice.uniform(30, 64))
    canvas = cv2.resize(canvas, (side, side))
    canvas = (canvas + dice.noise(side, side, dice.choice((1, 3))) * dice.scale(0.5, 5)).clip(0, 255).astype(np.uint8)
    if dice.chance(0.25):  # phones sharpen
        canvas = cv2.addWeighted(canvas, 1.8, cv2.blur(canvas, (3, 3)), -0.8, 0)
    if dice.chance(0.6):
        encoded = cv2.imencode(".jpg", canvas, (cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 95)))[1]
        canvas = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return cv2.resize(canvas, (WIDE_CROP, WIDE_CROP))
