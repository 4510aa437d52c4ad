"""How an app shows the state of a game: the selection, its houses, its digit's twins, clashes and hints."""

from dataclasses import dataclass

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import fill, stroke
from training.synthetic.colours import ANY_HUE, BLACK, GREEN, RED, WHITE, Colour, brightness, mix, pick
from training.synthetic.content import Content, cells_where
from training.synthetic.dice import Dice
from training.synthetic.game import Game, Mask, houses_of
from training.synthetic.ruling import Layout
from training.synthetic.style import Style


@dataclass(frozen=True)
class Badge:
    """A frame, ring, dot, bar or caret that some cells get."""

    cells: Mask
    shape: str
    colour: Colour


class Highlights:
    """Changes `grounds` and `inks`, the colours of each cell, in place. One rule holds for the whole board."""

    def __init__(self, dice: Dice, content: Content, style: Style, game: Game, grounds: Floats, inks: Floats) -> None:
        self.dice, self.content, self.style, self.game = dice, content, style, game
        self.grounds, self.inks = grounds, inks
        self.bold = np.zeros(game.values.shape, bool)
        self.badges: list[Badge] = []
        self.opaque = dice.chance(0.5)
        """A highlight replaces the cell's own ground, and so hides what that said."""

    def show(self) -> None:
        dice, game = self.dice, self.game
        if dice.chance(0.015):  # each digit has a colour of its own
            colours = np.array([pick(dice, (0.5, 1), (0.4, 0.95)) for _ in range(self.content.size + 1)])
            if self.style.given_ground or self.style.entry.face != self.style.given.face:
                self.inks[:] = colours[game.values]
            else:
                self.grounds += (game.values > 0)[..., None] * (colours[game.values] - self.grounds) * 0.4
        if dice.chance(0.04):  # fields to type in, or a badge on each clue
            clues, colour = (
                self.content.givens > 0,
                mix(self.style.ground, self.style.given.colour, dice.uniform(0.2, 0.7)),
            )
            self.badges.append(
                Badge(*dice.choice(((~clues, "frame"), (~clues, "bar"), (clues, "ring"), (clues, "dot"))), colour)
            )
        if dice.chance(0.1):  # hints, or entries that were checked
            checked = (game.entries > 0) & ~game.wrong & self._some(dice.choice((0.1, 0.4, 1)))
            colour = pick(dice, (0.6, 1), (0.5, 0.9), dice.choice((GREEN, ANY_HUE)))
            if dice.chance(0.35):
                self._wash(checked, colour, dice.uniform(0.2, 0.6))
            else:
                self.inks[checked] = colour
        if dice.chance(0.05):  # a player's own colouring
            for _ in range(dice.randint(1, 3)):
                self._wash(self._some(dice.uniform(0.02, 0.12)), pick(dice, (0.4, 1), (0.7, 1)), dice.uniform(0.3, 0.8))
        if dice.chance(0.15 if self.style.walls == "colour" else 0.65):
            self._selection()
        if game.wrong.any() and dice.chance(0.85):
            self._mistakes()
        if dice.chance(0.07):
            self._explain()
        if dice.chance(0.08):  # a digit that is used up fades, clues and entries alike
            done = (np.bincount(game.values.ravel()) == self.content.size)[game.values] & ~(game.values > 0).all()
            self.inks[done] += (self.grounds[done] - self.inks[done]) * dice.uniform(0.3, 0.6)

    def _explain(self) -> None:
        """A hint veils some houses, ink and all, or veils everything else."""
        dice, (rows, columns) = self.dice, np.indices(self.game.values.shape)
        houses = np.zeros(rows.shape, bool)
        for _ in range(dice.randint(1, 3)):
            numbers = dice.choice((rows, columns, self.content.areas))
            houses |= numbers == dice.choice(numbers.ravel())
        veil = dice.choice((BLACK, self.style.ground, pick(dice, (0, 1), (0.3, 1))))
        veiled, strength = houses ^ dice.chance(0.5), dice.uniform(0.15, 0.6)
        for colours in (self.grounds, self.inks):
            colours[veiled] += (np.array(veil) - colours[veiled]) * strength

    def _selection(self) -> None:
        dice, content, values, selected = self.dice, self.content, self.game.values, self.game.selected
        accent = self.style.entry.colour if dice.chance(0.2) else pick(dice, (0.4, 1), (0.55, 1))
        only = np.zeros(values.shape, bool)
        only[selected] = True
        twins = (values == (values[selected] or dice.choice((-1, -1, 1)))) & dice.chance(0.75)
        if dice.chance(0.65):
            houses = houses_of(content, selected, with_box=dice.chance(0.6))
            if content.caged is not None and dice.chance(0.5):
                houses = content.caged == content.caged[selected]
            elif dice.chance(0.08):
                houses = np.any([houses, *(houses_of(content, cell) for cell in cells_where(twins))], axis=0)
            elif dice.chance(0.08):
                houses = np.indices(values.shape)[0] == selected[0]
            grey = mix(BLACK, WHITE, 0.5)
            self._wash(
                houses, grey if dice.chance(0.25) else accent, dice.scale(0.07, 0.55) if dice.chance(0.93) else 1
            )
            if dice.chance(0.08):  # the highlight lies over the digits too
                self.inks[houses] += (self.grounds[houses] - self.inks[houses]) * dice.uniform(0.15, 0.45)
        other = accent if dice.chance(0.55) else pick(dice, (0.4, 1), (0.45, 1))
        way = dice.choices(("ground", "ink", "both", "bold", "badge"), (66, 14, 8, 5, 7))[0]
        if way in ("ground", "both"):
            self._wash(twins, other, dice.uniform(0.2, 0.6) if dice.chance(0.65) else 1)
        if way in ("ink", "both") or (way == "bold" and dice.chance(0.5)):
            self.inks[twins] = other if way == "ink" else pick(dice, (0.6, 1), (0.4, 1))
        if way == "bold":
            self.bold = twins
        if way == "badge":
            self.badges.append(Badge(twins, dice.choice(("frame", "ring")), other))
        if dice.chance(0.75):
            colour = dice.choice((accent, other, pick(dice, (0.4, 1), (0.6, 1))))
            self._wash(only, colour, dice.uniform(0.25, 0.7) if dice.chance(0.65) else 1)
            if dice.chance(0.06):
                self.inks[only] = pick(dice, (0.6, 1), (0.5, 1))
        if dice.chance(0.06):
            self.badges.append(Badge(only & (values == 0), "caret", self.style.given.colour))
        if dice.chance(0.35):
            self.badges.append(Badge(only, "ring" if dice.chance(0.15) else "frame", pick(dice, (0.5, 1), (0.5, 1))))

    def _mistakes(self) -> None:
        dice, game = self.dice, self.game
        red, is_entry = pick(dice, (0.55, 1), (0.7, 1), RED), game.entries > 0
        blamed = dice.choice(
            (game.wrong, game.clashing & is_entry, game.clashing, game.clashing, game.clashing | game.wrong)
        )
        way = dice.choices(("ink", "ground", "both", "entry's ink", "badge"), (38, 26, 12, 17, 7))[0]
        if dice.chance(0.06):
            self._wash(houses_of(self.content, cells_where(game.wrong)[0], with_box=False), red, 0.15)
        if way in ("ground", "both", "entry's ink"):
            solid = way == "ground" and dice.chance(0.5)
            self._wash(blamed, mix(red, BLACK, dice.uniform(0, 0.55)), 1 if solid else dice.uniform(0.15, 0.45))
        if way in ("ink", "both", "entry's ink"):
            self.inks[blamed & is_entry if way == "entry's ink" else blamed] = red
        if way == "badge":
            self.badges.append(Badge(blamed, dice.choice(("frame", "ring", "dot", "bar")), red))

    def _wash(self, cells: Mask, colour: Colour, strength: float) -> None:
        under = np.array(self.style.ground) if self.opaque else self.grounds[cells]
        self.grounds[cells] = under + (np.array(colour) - under) * strength
        if strength == 1 and self.dice.chance(0.5):
            self.inks[cells] = WHITE if brightness(colour) < 175 else BLACK

    def _some(self, share: float) -> Mask:
        return self.dice.arrays.random(self.game.values.shape) < share

    def draw_badges(self, canvas: Pixels, layout: Layout) -> None:
        side = self.style.cell
        for badge in self.badges:
            inset, width = self.dice.randint(0, 3), self.dice.randint(1, 3)
            for cell in cells_where(badge.cells):
                x0, y0, x1, y1 = layout.bounds(*cell, inset)
                x, y = layout.centre(*cell)
                if badge.shape == "frame":
                    stroke(canvas, np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]), badge.colour, width, closed=True)
                elif badge.shape == "ring":
                    cv2.circle(canvas, (round(x), round(y)), round(0.44 * side), badge.colour, width, cv2.LINE_AA)
                elif badge.shape == "caret":
                    reach = min(0.45, 0.85 * self.style.given.height) * side
                    fill(canvas, x, y - reach, x + 1, y + reach, badge.colour)
                elif badge.shape == "dot":
                    fill(canvas, x1 - 0.27 * side, y1 - 0.27 * side, x1 - 2, y1 - 2, badge.colour, 0.1 * side)
                else:
                    fill(canvas, x - 0.3 * side, y1 - 3 - width, x + 0.3 * side, y1 - 3, badge.colour)
