"""Set a board's clues and typed entries, and label them."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import FOREIGN, SYMBOLS, Floats, Pixels
from training.labels import UNKNOWN
from training.synthetic import fonts
from training.synthetic.canvas import clouds, stamp
from training.synthetic.colours import BLACK, WHITE, Colour, brightness, legible, mix
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.handwriting import pick_hand, write
from training.synthetic.lettering import Type
from training.synthetic.ruling import Layout
from training.synthetic.style import Style


class Typesetter:
    """Its habits hold for the whole board: where in a cell the type stands, and how it is rendered."""

    def __init__(
        self, dice: Dice, canvas: Pixels, layout: Layout, content: Content, style: Style, labels: Floats, mnist: Path
    ) -> None:
        self.dice, self.canvas, self.layout, self.content, self.style = dice, canvas, layout, content, style
        self.labels, self.mnist = labels, mnist
        lower = dice.uniform(0, 0.08) * bool(content.cages)
        self.offset = (dice.noise(2) * (0.09 if dice.chance(0.08) else 0.035) + (0, lower)) * style.cell
        # A web page sets its clues as text and its entries in fields.
        self.entry_offset = dice.noise(2) * dice.choice((0, 0, 0, 0, 0.03)) * style.cell
        effects = ("", "shadow", "outline", "jagged") if style.on_screen else ("", "uneven", "uneven", "jagged")
        self.effect = dice.choices(effects, (83, 6, 6, 5))[0]
        self.least_contrast = dice.choice((18, 40, 40))
        is_copied = content.size <= 9 and content.box and not content.cages and dice.chance(0.025)
        self.hand = pick_hand(dice) if is_copied else None
        """The clues of a puzzle that was copied out by hand."""

    def set(self, cell: Cell, value: int, look: Type, ground: Colour, *, is_entry: bool, slip: float = 0) -> None:
        """`slip` is how far a digit that was placed by hand strays, as a share of the cell."""
        text, side, label = self.content.alphabet[value - 1], self.style.cell, self.labels[cell]
        height = look.height * (0.85 if self.content.size > 9 or self.content.cages else 1)
        if self.hand and not is_entry:
            mask, slip = write(self.dice, self.hand, str(value), max(height, 0.4) * side, self.mnist), 0.04
            label["handwritten"] = True
        else:
            mask = fonts.typeset(look.face, text, height * side, look.stretch / len(text) ** 0.2, look.bolder)
            label["height"], label["weight"] = height, fonts.stroke_weight(look.face, look.bolder)
            label["handwritten"] = UNKNOWN if look.is_script else False
        x, y = self.layout.centre(*cell) + (self.offset + is_entry * self.entry_offset) * min(1, (0.95 - height) * 3)
        if slip:
            x, y = (x, y) + self.dice.noise(2) * slip * side
        y += fonts.drop(look.face, text) * height * side
        self._stamp(mask, x, y, legible(look.colour, ground, self.least_contrast), ground)
        label["symbol"] = SYMBOLS.index(text.upper()) if text.upper() in SYMBOLS else FOREIGN
        label["entry"] = is_entry

    def _stamp(self, mask: Floats, x: float, y: float, ink: Colour, ground: Colour) -> None:
        if self.effect == "uneven":
            mask = mask * np.clip(0.9 + 0.15 * clouds(self.dice, mask.shape[1], mask.shape[0], 6), 0, 1)
        elif self.effect == "jagged" and len(mask) > 14:
            mask = (mask > 0.4 * mask.max()).astype(np.float32)
        elif self.effect == "shadow":
            stamp(self.canvas, cv2.blur(np.pad(mask, 2), (3, 3)) * 0.4, x + 1.5, y + 1.5, mix(ground, BLACK, 0.9))
        elif self.effect == "outline":
            rim = cv2.dilate(np.pad(mask, 1), np.ones((3, 3), np.uint8))
            stamp(self.canvas, rim, x, y, WHITE if brightness(ink) < 120 else BLACK)
        stamp(self.canvas, mask, x, y, ink)


def emphasised(look: Type) -> Type:
    return replace(look, bolder=look.bolder + 3, height=min(0.85, 1.08 * look.height))
