"""What a player writes on paper: entries, pencil marks, and what was rubbed or crossed out."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import BLANK, FOREIGN, SYMBOLS, Floats, Pixels
from training.synthetic.canvas import stamp, stroke
from training.synthetic.colours import BLACK, BLUE, RED, WHITE, Colour, brightness, legible, mix, pick
from training.synthetic.content import Content, Numbers, cells_where
from training.synthetic.dice import Dice
from training.synthetic.handwriting import pick_hand, write
from training.synthetic.note_layouts import WAYS, Arrangement, below_clues, pick_arrangement, pick_values, record
from training.synthetic.ruling import Layout
from training.synthetic.style import Style

_SMALL_ENTRY = 0.46  # of a cell. Away from the middle, a smaller digit is a pencil mark.


class Writer:
    """One player with one pen, writing in cells of `cell` pixels."""

    def __init__(self, dice: Dice, canvas: Pixels, cell: float, ground: Colour, mnist: Path) -> None:
        self.dice, self.canvas, self.cell, self.mnist = dice, canvas, cell, mnist
        self.hand = pick_hand(dice)
        self.ink = _pick_ink(dice, ground)
        self.height = dice.uniform(0.7, 0.95) if dice.chance(0.12) else dice.triangular(0.33, 1.0, 0.6)
        self.drift = dice.noise(2).clip(-1.7, 1.7) * dice.choice(((0.03, 0.03), (0.03, 0.03), (0.1, 0.1), (0.17, 0.05)))
        self.sloppiness = dice.choice((0, 0, 0.02, 0.06, 0.2))

    def entry(self, text: str, centre: Floats) -> None:
        dice = self.dice
        offset = self.drift + dice.noise(2) * (0.14 if dice.chance(0.08) else 0.06 * self.hand.untidiness)
        reach = 0.13 if self.height < _SMALL_ENTRY else 0.3
        place = centre + offset.clip(-reach, reach) * self.cell
        if dice.chance(self.sloppiness):
            self.rubbed_out(centre + dice.noise(2) * 0.08 * self.cell, self.height)
        if self.height > _SMALL_ENTRY and dice.chance(self.sloppiness / 3):  # a second attempt beside the first
            side = dice.choice((-1, 1)) * np.array([self.cell, dice.spread(0.6) * self.cell])
            self.crossed_out(centre - 0.27 * side, 0.4)
            place = centre + 0.16 * side
        mask = self.symbol(text, self.height)
        self.put(mask * (dice.uniform(0.55, 1) if dice.chance(0.15) else 1), place)
        if dice.chance(self.sloppiness / 2):  # gone over again
            for _ in range(dice.randint(1, 3)):
                self.put(mask, place + dice.noise(2) * 0.022 * self.cell)
        if self.height < 0.6 and dice.chance(self.sloppiness / 6):
            angles = dice.uniform(0, 7) + np.linspace(0, dice.uniform(5.7, 7), 20)
            ring = np.column_stack([np.cos(angles), np.sin(angles)]) * dice.arrays.uniform(0.7, 0.85, 2)
            self.line(place + ring * self.height * self.cell)

    def symbol(self, text: str, height: float) -> Floats:
        """A pen is nearly as broad in a small digit as in a large one."""
        hand = replace(self.hand, pen=min(7.5, self.hand.pen * (0.6 / height) ** 0.7))
        return write(self.dice, hand, text, height * self.cell, self.mnist)

    def any_digit(self, height: float) -> Floats:
        return self.symbol(self.dice.choice("123456789"), height)

    def put(self, mask: Floats, place: Floats) -> None:
        stamp(self.canvas, mask, place[0], place[1], self.ink)

    def line(self, points: Floats) -> None:
        stroke(self.canvas, points, self.ink, max(1, round(self.hand.pen * self.cell / 110)))

    def rubbed_out(self, place: Floats, height: float) -> None:
        smear = cv2.GaussianBlur(np.pad(self.any_digit(height), 3), (0, 0), self.cell * self.dice.scale(0.012, 0.06))
        self.put(smear * self.dice.uniform(0.1, 0.33), place)

    def crossed_out(self, place: Floats, height: float) -> None:
        """A digit under a cross, some slashes, a zigzag or a tangle."""
        dice, reach = self.dice, 0.5 * height * self.cell
        if dice.chance(0.8):
            self.put(self.any_digit(height), place)
        way, turns = dice.choice(("cross", "zigzag", "zigzag", "tangle", "loops")), dice.randint(6, 16)
        along = np.linspace(-1, 1, turns)
        if way == "cross":
            paths = [np.array([[-1, -side], [1, side]]) for side in (-1, 1)]
        elif way == "zigzag":
            paths = [np.column_stack([0.8 * (-1) ** np.arange(turns), 0.9 * along])]
        elif way == "loops":
            angles = np.arange(4 * turns) * 0.9
            paths = [0.55 * np.column_stack([np.cos(angles), np.sin(angles) + np.repeat(along, 4)])]
        else:
            paths = [dice.arrays.uniform(-0.9, 0.9, (turns + 3, 2))]
        turn = np.exp(1j * dice.spread(0.15 if way == "cross" else 0.8))
        for path in paths:
            points = (path + dice.noise(*path.shape) * 0.13) @ (1, 1j) * turn * reach
            self.line(place + np.column_stack([points.real, points.imag]))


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
    """Write the entries and perhaps pencil marks, clear of the cage clues that `labels` shows."""
    if not set(map(str.upper, content.alphabet)) <= set(SYMBOLS):
        return
    red, green, blue = np.quantile(canvas[::11, ::11], 0.35, axis=(0, 1)).tolist()  # ink must show on the darker cells
    writer = Writer(dice, canvas, style.cell, (red, green, blue), mnist)
    if content.cages:
        writer.height, writer.drift = max(0.36, 0.8 * writer.height), writer.drift + np.array([0.03, 0.07])
    for cell in cells_where((content.givens == 0) & (labels["symbol"] == BLANK)):
        centre, label = np.array(layout.centre(*cell)), labels[cell]
        if dice.chance(writer.sloppiness / 4):
            writer.crossed_out(centre + dice.noise(2) * 0.06 * style.cell, max(writer.height, 0.5))
            label["symbol"], label["entry"], label["handwritten"] = FOREIGN, True, True
        elif entries[cell]:
            text = content.alphabet[entries[cell] - 1].upper()
            writer.entry(text, centre)
            label["symbol"], label["entry"], label["handwritten"] = SYMBOLS.index(text), True, True
        elif dice.chance(writer.sloppiness / 3):
            writer.rubbed_out(centre + dice.noise(2) * 0.15 * style.cell, dice.uniform(0.2, 0.6))
    if dice.chance(style.pencilled) and content.size <= 9:
        _Noter(dice, writer, layout, content, labels).write_all()
    for _ in range(dice.choice((0, 0, 0, 1, 3))):  # stray strokes
        start = dice.arrays.random(2) * canvas.shape[1]
        writer.line(start + dice.noise(4, 2).cumsum(axis=0) * 0.15 * style.cell)


@dataclass
class _Noter:
    dice: Dice
    writer: Writer
    layout: Layout
    content: Content
    labels: Floats

    def write_all(self) -> None:
        dice, labels, size = self.dice, self.labels, self.content.size
        usual = pick_arrangement(dice, size, dice.choices(WAYS, (12, 72, 16))[0])
        usual = replace(usual, gap=dice.triangular(-0.15, 0.45, 0), shrinks=False)
        if dice.chance(0.4):
            usual = replace(usual, align=(dice.uniform(0, 0.4), 0))
        height = min(dice.triangular(0.16, 0.55, 0.38), 0.8 * self.writer.height)
        density, most, left_over = dice.uniform(0.1, 1), dice.choice((1, 2, 2, 3, 3, 4, 6)), dice.choice((0, 0, 0.5))
        for cell in cells_where((self.content.givens == 0) & (dice.arrays.random(labels.shape) < density)):
            arrangement = usual if dice.chance(0.85) else replace(usual, align=(dice.random(), dice.choice((0, 1))))
            if labels["symbol"][cell] == BLANK:
                self._write(cell, pick_values(dice, size, most), arrangement, height)
            elif dice.chance(left_over) and self.writer.height < 0.7:
                edge = replace(arrangement, way="rows", align=(usual.align[0], round(usual.align[1])))
                self._write(cell, pick_values(dice, size, min(most, 3)), edge, min(height, 0.25))

    def _write(self, cell: Cell, values: list[int], arrangement: Arrangement, height: float) -> None:
        dice, writer = self.dice, self.writer
        x0, y0, x1, y1 = self.layout.bounds(*cell, writer.cell * dice.uniform(0.02, 0.12))
        if self.labels["caged"][cell]:
            y0 = max(y0, self.layout.bounds(*cell)[1] + min(0.55, below_clues(self.labels)) * self.layout.height)
        if len(values) == 1:  # any larger, it would be an entry
            height = min(height, 0.26 if arrangement.way == "rows" and 0 < arrangement.align[1] < 1 else 0.43)
        for _ in range(dice.randint(1, 3) * dice.chance(3 * writer.sloppiness)):
            writer.rubbed_out(np.array([dice.uniform(x0, x1), dice.uniform(y0, y1)]), height)
        if dice.chance(0.2):
            dice.shuffle(values)
        masks = [writer.symbol(str(value), height) for value in values]
        widths = [max(0.35, mask.shape[1] / (height * writer.cell)) for mask in masks]
        crowding = sum(widths) * height * writer.cell / (x1 - x0)
        if arrangement.way == "rows" and 1 < crowding < 1.4:  # people narrow a row before they break it
            masks = [cv2.resize(mask, None, fx=0.9 / crowding, fy=1, interpolation=cv2.INTER_AREA) for mask in masks]
            widths = [0.9 * width / crowding for width in widths]
        places, fitted = arrangement.places(values, widths, height * writer.cell, (x0, y0, x1, y1))
        places = places + dice.noise(*places.shape) * 0.06 * fitted * writer.hand.untidiness
        places[:, 1] += (places[:, 0] - places[:, 0].mean()) * dice.spread(0.08)
        for value, mask, place in zip(values, masks, places, strict=True):
            if dice.chance(writer.sloppiness / 2):
                dice.choice((writer.crossed_out, writer.rubbed_out))(place, fitted / writer.cell)
                continue
            fits = fitted > 0.95 * height * writer.cell
            writer.put(mask if fits else writer.symbol(str(value), fitted / writer.cell), place)
            record(self.labels, self.layout, self.content, cell, value, place)


def _pick_ink(dice: Dice, ground: Colour) -> Colour:
    if brightness(ground) <= 120:
        return WHITE if brightness(ground) < 70 else BLACK
    pens = (
        pick(dice, (0.45, 0.9), (0.3, 0.8), BLUE),
        pick(dice, (0, 0.1), (0.25, 0.68)),
        pick(dice, (0, 0.3), (0, 0.25)),
        pick(dice, (0.4, 1), (0.5, 0.95), RED),
        pick(dice, (0.5, 1), (0.3, 0.7)),
        mix(ground, BLACK, dice.uniform(0.12, 0.3)),  # a hard pencil
    )
    return legible(dice.choices(pens, (28, 29, 16, 9, 5, 13))[0], ground, 26)
