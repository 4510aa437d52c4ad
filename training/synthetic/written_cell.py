"""One photographed cell with a handwritten digit in it. Cells are far quicker to draw than pages."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.handwriting import WIDE_CELL, WIDE_CROP, WIDE_MARGIN
from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import blank, rule, shade, stamp, stroke
from training.synthetic.colours import BLACK, Colour, legible, mix, pick
from training.synthetic.dice import Dice
from training.synthetic.handwriting import Hand, pick_hand, write

_CENTRE = WIDE_CROP / 2


def draw_written_cell(dice: Dice, digit: int, mnist: Path) -> Pixels:
    source = dice.choices(("mnist", "path", "rare path", "font"), (50, 21, 22, 7))[0]
    hand = replace(pick_hand(dice), source=source, height=dice.triangular(0.25, 1.05, 0.55))
    if hand.height < 0.5 and dice.chance(0.6):  # a pen is as broad in a small digit as in a large one
        hand = replace(hand, pen=5)
    ground = pick(dice, (0, 0.3), (0.62, 1))
    pen = legible(pick(dice, (0, 0.1 if dice.chance(0.45) else 1), (0, 0.75)), ground, 22)
    canvas = blank(WIDE_CROP, WIDE_CROP, ground)
    line = mix(ground, BLACK, dice.uniform(0.15, 0.95))
    for at in (WIDE_MARGIN, WIDE_MARGIN + WIDE_CELL):
        x, y = at + dice.spread(1), at + dice.spread(1)
        rule(canvas, x, 0, x, WIDE_CROP, line, dice.choice((1, 1, 2, 2, 4)))
        rule(canvas, 0, y, WIDE_CROP, y, line, dice.choice((1, 1, 2, 2, 4)))
    _add_clutter(dice, canvas, hand, pen, mnist)
    x, y = _CENTRE + dice.noise(2) * WIDE_CELL * dice.uniform(0.03, 0.11)
    ink = write(dice, hand, digit, hand.height * WIDE_CELL, mnist)
    stamp(canvas, np.minimum(ink * dice.scale(0.9, 2), 1), x, y, pen)
    if dice.chance(0.08):  # gone over a second time
        stamp(canvas, ink, x + dice.spread(1), y + dice.spread(1), pen)
    return _photographed(dice, canvas)


def _add_clutter(dice: Dice, canvas: Pixels, hand: Hand, pen: Colour, mnist: Path) -> None:
    def other(height: float) -> Floats:
        return write(dice, hand, dice.randint(1, 9), height * WIDE_CELL, mnist)

    if dice.chance(0.15):  # rubbed out, written over, or showing through
        x, y = _CENTRE + dice.noise(2) * 4
        stamp(canvas, cv2.blur(other(hand.height), (2, 2)) * dice.uniform(0.1, 0.45), x, y, pen)
    if hand.height > 0.42 and dice.chance(0.18):
        x, y = _CENTRE + dice.uniform(-0.38, 0.2) * WIDE_CELL, _CENTRE + dice.choice((-0.33, -0.33, 0.33)) * WIDE_CELL
        for place in range(dice.randint(1, 3)):
            stamp(canvas, other(dice.uniform(0.17, 0.26)), x + 8 * place, y, pen)
    if dice.chance(0.06):  # a first attempt, scribbled out beside the second
        corner = _CENTRE + dice.arrays.choice((-0.3, 0.3), 2) * WIDE_CELL
        stroke(canvas, corner + dice.noise(9, 2) * 2.5, pen, 1)
    if hand.height > 0.7 and dice.chance(0.5):  # a neighbour that reaches over the line
        x, y = _CENTRE + np.array(dice.choice(((0, 1), (0, -1), (1, 0), (-1, 0)))) * dice.uniform(0.8, 1) * WIDE_CELL
        stamp(canvas, other(hand.height), x, y, pen)


def _photographed(dice: Dice, canvas: Pixels) -> Pixels:
    canvas = shade(canvas, 1 + dice.noise(2, 2) * dice.scale(0.005, 0.05))
    canvas = cv2.GaussianBlur(canvas, (0, 0), sigmaX=dice.scale(0.3, 1.1), sigmaY=dice.scale(0.3, 1.1))
    side = round(dice.uniform(30, 64))
    canvas = cv2.resize(canvas, (side, side))
    canvas = (canvas + dice.noise(side, side, dice.choice((1, 3))) * dice.scale(0.5, 5)).clip(0, 255).astype(np.uint8)
    if dice.chance(0.6):
        encoded = cv2.imencode(".jpg", canvas, (cv2.IMWRITE_JPEG_QUALITY, dice.randint(45, 95)))[1]
        canvas = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return cv2.resize(canvas, (WIDE_CROP, WIDE_CROP))
