"""What a player writes on paper."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.values import BLANK, SYMBOLS, Floats, Pixels
from training.synthetic.canvas import stamp, stroke
from training.synthetic.colours import BLUE, RED, WHITE, Colour, brightness, legible, pick
from training.synthetic.content import Content, Numbers, cells_where
from training.synthetic.dice import Dice
from training.synthetic.handwriting import pick_hand, write
from training.synthetic.ruling import Layout
from training.synthetic.style import Style


def write_by_hand(
    dice: Dice,
    canvas: Pixels,
    layout: Layout,
    content: Content,
    style: Style,
    entries: Numbers,
    labels: Floats,
    mnist: Path,
) -> None:
    cell_size, hand = style.cell, pick_hand(dice)
    ink = _pen(dice, style.ground)
    hand = replace(hand, height=0.8 * hand.height) if content.cages else hand
    for cell in cells_where(entries > 0):
        digit = content.alphabet[entries[cell] - 1]
        if not digit.isdigit():
            continue
        x, y = layout.centre(*cell) + dice.noise(2) * 0.055 * hand.untidiness * cell_size
        if dice.chance(0.05):  # what was rubbed out
            erased = write(dice, hand, dice.randint(1, 9), hand.height * cell_size, mnist)
            stamp(canvas, cv2.blur(erased, (3, 3)) * 0.25, x + dice.spread(3), y + dice.spread(3), ink)
        stamp(canvas, write(dice, hand, int(digit), hand.height * cell_size, mnist), x, y, ink)
        label = labels[cell]
        label["symbol"], label["entry"], label["handwritten"] = SYMBOLS.index(digit), True, True
    density = dice.uniform(0.1, 0.7) if dice.chance(0.45) else 0
    height = cell_size * dice.uniform(0.17, 0.3)
    for cell in cells_where((content.givens == 0) & (dice.arrays.random(labels.shape) < density)):
        written = labels["symbol"][cell] != BLANK
        if written and dice.chance(0.6):
            continue
        x, y = layout.centre(*cell)
        x += cell_size * dice.uniform(-0.36, -0.1)
        y += cell_size * (dice.choice((-0.3, -0.3, -0.3, 0.3) if written else (-0.3, -0.3, -0.2, 0.3, 0)))
        if content.cages:
            y = layout.centre(*cell)[1] + 0.3 * cell_size
        for place in range(dice.choice((1, 2, 2, 3))):
            note = write(dice, hand, dice.randint(1, 9), height, mnist)
            stamp(canvas, np.minimum(note * 1.4, 1), x + place * height * 0.9, y + dice.spread(1), ink)
    for _ in range(dice.choice((0, 0, 0, 1, 3))):  # stray strokes
        start = dice.arrays.random(2) * canvas.shape[1]
        stroke(canvas, start + dice.noise(4, 2).cumsum(axis=0) * 0.15 * cell_size, ink, 1)


def _pen(dice: Dice, ground: Colour) -> Colour:
    pens = (
        pick(dice, (0.45, 0.9), (0.3, 0.8), BLUE),
        pick(dice, (0, 0.1), (0.25, 0.68)),
        pick(dice, (0, 0.3), (0, 0.25)),
        pick(dice, (0.6, 1), (0.5, 0.9), RED),
        pick(dice, (0.5, 1), (0.3, 0.7)),
    )
    return legible(dice.choices(pens, (35, 35, 18, 7, 5))[0], ground) if brightness(ground) > 120 else WHITE
