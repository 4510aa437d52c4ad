"""Draw one board with its digits, and keep the truth about every cell."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import FOREIGN, LAYOUTS, SYMBOLS, Floats, Pixels
from training.labels import UNKNOWN, blank_labels
from training.synthetic import fonts
from training.synthetic.cages import draw_clues, draw_outlines
from training.synthetic.canvas import clouds, stamp, stroke
from training.synthetic.colours import RED, WHITE, legible, pick
from training.synthetic.content import Content, Numbers, cells_where
from training.synthetic.dice import Dice
from training.synthetic.grounds import colour_at, draw_grounds, highlight, pick_grounds
from training.synthetic.pen import write_by_hand
from training.synthetic.ruling import Layout, draw_lines, walls_of
from training.synthetic.style import Style, Type, tint
from training.synthetic.typed_notes import type_notes
from training.synthetic.variants import diagonal_cells, draw_diagonals, draw_paths, draw_signs, pick_variant


@dataclass(frozen=True)
class DrawnBoard:
    picture: Pixels
    points: Floats
    """The true lattice."""
    labels: Floats
    """size × size records of `training.labels.LABEL`."""
    smallest_print: float
    """The height in pixels of the digits that must stay legible."""


def draw_board(dice: Dice, content: Content, style: Style, mnist: Path, variant_share: float) -> DrawnBoard:
    return _Painter(dice, content, style, mnist, variant_share).paint()


class _Painter:
    def __init__(self, dice: Dice, content: Content, style: Style, mnist: Path, variant_share: float) -> None:
        self.dice, self.content, self.style, self.mnist = dice, content, style, mnist
        self.layout = Layout(content, style)
        self.labels = blank_labels(content.size)
        eagerness = (0.6 if style.on_screen else 0.4) * (0.65 if content.cages else 1)
        self.played = dice.chance(eagerness) and (style.on_screen or content.size <= 9)
        self.variant = pick_variant(dice, content, style) if dice.chance(variant_share) else ""
        self.entries = self._play()
        self.values = content.givens + self.entries
        self.grounds = pick_grounds(dice, content, style, self.entries)
        if self.variant == "shaded diagonals":
            self.grounds[diagonal_cells(content.size)] = tint(dice, style.ground, 0.06, 0.32)
        self.selected = dice.choice(cells_where(self.entries > 0) or [(0, 0)])
        if dice.chance(0.5) or not self.entries.any():
            self.selected = dice.randrange(content.size), dice.randrange(content.size)
        lit = style.on_screen and dice.chance(0.15 if style.walls == "colour" else 0.6)
        self.solid = highlight(dice, self.grounds, content, self.values, self.selected) if lit else []
        self.canvas = draw_grounds(dice, self.layout, content, style, self.grounds)
        self.offset = (dice.noise(2) * 0.035 + (0, dice.uniform(0, 0.08) * bool(content.cages))) * style.cell

    def paint(self) -> DrawnBoard:
        dice, content, style, labels = self.dice, self.content, self.style, self.labels
        where = dice, self.canvas, self.layout
        if self.variant == "diagonals":
            draw_diagonals(*where, content.size, style)
        elif self.variant == "paths":
            labels["marked"] = draw_paths(*where, content.size, style)
        draw_lines(*where, content, style)
        if self.variant == "signs":
            labels["marked"] = draw_signs(*where, content.size, style)
        outlined = content.caged is not None and style.walls in ("outlines", "dashes")
        inset = draw_outlines(*where, content.caged, style) if content.caged is not None and outlined else 0
        self._print_digits()
        smallest_print = style.given.height * style.cell
        if content.cages:
            smallest_print = draw_clues(*where, content, style, self.grounds, inset, labels)
        if style.on_screen:
            self._frame_selection()
            type_notes(*where, content, style, self.grounds, labels)
        elif self.played:
            write_by_hand(*where, content, style, self.entries, labels, self.mnist)
        labels["layout"] = LAYOUTS.index(content.kind)
        labels["diagonal"] = diagonal_cells(content.size) & ("diagonals" in self.variant)
        labels["walls"] = UNKNOWN if content.regions is None else walls_of(content.regions)
        labels["cage_walls"] = UNKNOWN if content.caged is None else walls_of(content.caged)
        points = np.stack(np.meshgrid(self.layout.xs, self.layout.ys), axis=-1) - 0.5
        return DrawnBoard(self.canvas, points, labels, smallest_print)

    def _play(self) -> Numbers:
        dice, content = self.dice, self.content
        share = dice.choice((dice.scale(0.02, 0.2), dice.random(), dice.random(), 1)) if self.played else 0
        shape = content.givens.shape
        wrong = dice.arrays.random(shape) < dice.choice((0, 0, 0.1))
        values = np.where(wrong, dice.arrays.integers(1, content.size + 1, shape), content.solution)
        return np.asarray(values * ((dice.arrays.random(shape) < share) & (content.givens == 0)))

    def _print_digits(self) -> None:
        dice, style = self.dice, self.style
        inverted = dice.chance(0.4)
        twin_colour = pick(dice, (0.6, 1), (0.5, 1)) if style.on_screen and dice.chance(0.04) else None
        error_colour = pick(dice, (0.6, 1), (0.75, 1), RED)
        for cell in cells_where(self.values > 0 if style.on_screen else self.content.givens > 0):
            is_entry = bool(self.entries[cell])
            look = style.entry if is_entry else style.given
            if is_entry and self.entries[cell] != self.content.solution[cell]:
                look = replace(look, colour=error_colour)
            elif inverted and cell in self.solid:
                look = replace(look, colour=WHITE)
            elif twin_colour and self.values[cell] == self.values[self.selected]:
                look = replace(look, colour=twin_colour)
            self._print(cell, self.content.alphabet[self.values[cell] - 1], look)
            self.labels["entry"][cell] = is_entry

    def _print(self, cell: Cell, text: str, look: Type) -> None:
        height = look.height * (0.85 if self.content.size > 9 or self.content.cages else 1)
        mask = fonts.typeset(look.face, text, height * self.style.cell, look.stretch / len(text) ** 0.2, look.bolder)
        if not self.style.on_screen and self.dice.chance(0.15):  # uneven ink
            mask = mask * np.clip(0.9 + 0.15 * clouds(self.dice, mask.shape[1], mask.shape[0], 6), 0, 1)
        x, y = self.layout.centre(*cell) + self.offset * min(1, (0.95 - height) * 3)
        y += fonts.drop(look.face, text) * height * self.style.cell
        stamp(self.canvas, mask, x, y, legible(look.colour, colour_at(self.grounds, cell)))
        label = self.labels[cell]
        label["symbol"] = SYMBOLS.index(text.upper()) if text.upper() in SYMBOLS else FOREIGN
        label["height"], label["weight"] = height, fonts.stroke_weight(look.face, look.bolder)

    def _frame_selection(self) -> None:
        dice = self.dice
        if dice.chance(0.25):
            x0, y0, x1, y1 = self.layout.bounds(*self.selected, dice.randint(0, 3))
            frame = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
            stroke(self.canvas, frame, pick(dice, (0.5, 1), (0.5, 1)), dice.randint(1, 3), closed=True)
