"""Draw one board with its digits, and keep the truth about every cell."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from gridlens.vision.values import LAYOUTS, Floats, Pixels
from training.labels import UNKNOWN, blank_labels
from training.synthetic.cages import draw_clues, draw_outlines
from training.synthetic.content import Content, cells_where
from training.synthetic.dice import Dice
from training.synthetic.digits import Typesetter, emphasised
from training.synthetic.game import play
from training.synthetic.grounds import colour_at, draw_grounds, pick_grounds
from training.synthetic.highlights import Highlights
from training.synthetic.lettering import typed_over
from training.synthetic.pen import write_by_hand
from training.synthetic.ruling import Layout, draw_lines, walls_of
from training.synthetic.style import Style, tint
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
    marks: Floats | None = None
    """Records of `training.labels.MARK`, if it was drawn from its rules' shapes."""
    reach: float = 0
    """How many cells beyond the lattice its print goes."""


def draw_board(
    dice: Dice, content: Content, style: Style, mnist: Path, variant_share: float, *, played: bool = False
) -> DrawnBoard:
    """Unless it must be `played`, chance says whether the game has begun."""
    eagerness = (0.72 if style.on_screen else 0.55) * (0.65 if content.cages else 1)
    return _Painter(dice, content, style, mnist, variant_share, played=played or dice.chance(eagerness)).paint()


class _Painter:
    def __init__(
        self, dice: Dice, content: Content, style: Style, mnist: Path, variant_share: float, *, played: bool
    ) -> None:
        self.dice, self.content, self.style, self.mnist = dice, content, style, mnist
        self.layout = Layout(content, style)
        self.labels = blank_labels(content.size)
        self.played = played
        self.variant = pick_variant(dice, content, style) if dice.chance(variant_share) else ""
        self.game = play(dice, content, played=self.played)
        self.by_hand = dice.chance(0.04 if style.on_screen else 0.86)
        self.grounds = pick_grounds(dice, content, style, self.game.entries)
        if self.variant == "shaded diagonals":
            self.grounds[diagonal_cells(content.size)] = tint(dice, style.ground, 0.06, 0.32)
        self.entry_type = style.entry if style.on_screen else typed_over(dice, style.given, style.ground)
        self.inks = np.where(content.givens[..., None] > 0, style.given.colour, self.entry_type.colour).astype(float)
        self.highlights = Highlights(dice, content, style, self.game, self.grounds, self.inks)
        if style.on_screen and not self.by_hand:
            self.highlights.show()
        self.canvas = draw_grounds(dice, self.layout, content, style, self.grounds)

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
        self._set_digits()
        self.highlights.draw_badges(self.canvas, self.layout)
        smallest_print = style.given.height * style.cell
        if content.cages:
            smallest_print = draw_clues(*where, content, style, self.grounds, inset, labels)
        if self.by_hand and self.played:
            write_by_hand(*where, content, style, self.game.entries, labels, self.mnist)
        elif style.on_screen:
            type_notes(*where, content, style, self.grounds, labels)
        labels["layout"] = LAYOUTS.index(content.kind)
        labels["diagonal"] = diagonal_cells(content.size) & ("diagonals" in self.variant)
        labels["walls"] = UNKNOWN if content.regions is None else walls_of(content.regions)
        labels["cage_walls"] = UNKNOWN if content.caged is None else walls_of(content.caged)
        points = np.stack(np.meshgrid(self.layout.xs, self.layout.ys), axis=-1) - 0.5
        return DrawnBoard(self.canvas, points, labels, smallest_print)

    def _set_digits(self) -> None:
        dice, content, style = self.dice, self.content, self.style
        setter = Typesetter(dice, self.canvas, self.layout, content, style, self.labels, self.mnist)
        slip = 0 if style.on_screen else dice.choice((0, 0.02, 0.05))
        for cell in cells_where(content.givens > 0 if self.by_hand else self.game.values > 0):
            is_entry = bool(self.game.entries[cell])
            look = replace(self.entry_type if is_entry else style.given, colour=colour_at(self.inks, cell))
            look = emphasised(look) if self.highlights.bold[cell] else look
            ground = colour_at(self.grounds, cell)
            setter.set(cell, self.game.values[cell], look, ground, is_entry=is_entry, slip=slip * is_entry)
