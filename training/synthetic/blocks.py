"""Draw a Kakuro's blocks and their clues."""

from collections.abc import Collection, Sequence
from typing import TypeVar

import numpy as np

from gridlens.model import Cell
from gridlens.model.board import moved
from gridlens.model.shapes import Pointer
from gridlens.vision.values import Floats
from training.synthetic.colours import BLACK, WHITE, brightness, legible, mix, pick
from training.synthetic.marked_sheet import CORNERS, MarkedSheet, Point, centre_of, circle
from training.synthetic.style import tint

_Points = TypeVar("_Points", complex, Floats)


class BlockStyle:
    """How one publisher prints a Kakuro's blocks."""

    def __init__(self, sheet: MarkedSheet) -> None:
        dice, ground = sheet.dice, sheet.style.ground
        self.sheet = sheet
        self.form = dice.choices(("slash", "halves", "tabs", "wedges", "discs", "typed"), (62, 15, 4, 7, 3, 9))[0]
        dark = dice.choice((BLACK, BLACK, sheet.ink, pick(dice, (0.4, 1), (0.15, 0.6))))
        dark = legible(
            dark if brightness(ground) > 120 or dice.chance(0.4) else tint(dice, ground, 0.2, 0.8), ground, 30
        )
        shades = dark, mix(ground, dark, dice.uniform(0.25, 0.7)), tint(dice, ground, 0.08, 0.4), ground
        self.colour = dice.choices(shades, (42, 22, 30, 6))[0]
        if self.form not in ("slash", "typed") and self.colour == ground:
            self.colour = dark
        if 28 < brightness(ground) < 120 and dice.chance(0.6):
            self.colour = dark = mix(ground, BLACK, dice.uniform(0.55, 1))
        self.bare = self.colour if dice.chance(0.7) and self.colour != ground else mix(self.colour, dark, 0.5)
        self.bare = self.bare if self.colour != ground or dice.chance(0.5) else dark
        self.is_ragged = self.form == "wedges" or dice.chance(0.2)
        self.inner = dice.choice((ground, ground, tint(dice, ground, 0.05, 0.3)))
        under = self.colour if self.form in ("slash", "wedges", "typed") else self.inner
        is_light = brightness(under) < dice.uniform(110, 180)
        self.ink = legible(WHITE if is_light else dice.choice((BLACK, sheet.ink)), under, 60)
        if abs(brightness(self.ink) - brightness(under)) > 200 and dice.chance(0.25):
            self.ink = mix(under, self.ink, 0.7)
        self.line = dice.choice((self.ink, self.ink, sheet.style.thin_colour, mix(self.colour, self.ink, 0.4)))
        self.line = legible(self.line, self.colour, 25)
        self.height = dice.triangular(0.17, 0.38, 0.27) * (0.75 if self.form in ("wedges", "discs", "typed") else 1)
        self.out, self.side = dice.uniform(0.03, 0.13), dice.uniform(0.08, 0.28)
        self.slash, self.width = dice.choice((0.5, 0.5, 0.5, 0.42, 0.3)), dice.choice((1, 1, 1, 2, 2, 3))
        self.slashes_all, self.has_arrows = dice.chance(0.2), dice.chance(0.08)
        self.dimmed, self.is_centred = dice.choice((0, 0, 0, 0, 0.3)), dice.chance(0.5)
        point = dice.uniform(0.25, 0.48)
        self.tab = np.array([dice.uniform(-0.48, -0.1) - 0.48j, point - 0.48j, 0.49 - 0.22j, point + 0.03j, 0.05])
        self.is_ruled = dice.chance(0.55)
        """Whether lines show between dark blocks."""

    def shown(self, blocks: Collection[Cell], pointers: Sequence[Pointer]) -> set[Cell]:
        """The blocks that are drawn as cells."""
        return set() if self.form == "wedges" else {each.cell for each in pointers} if self.is_ragged else set(blocks)

    def draw_grounds(self, blocks: Collection[Cell], pointers: Sequence[Pointer]) -> None:
        sheet, clued = self.sheet, {each.cell for each in pointers}
        for cell in self.shown(blocks, pointers):
            sheet.box(centre_of(cell), sheet.tile, self.colour if cell in clued else self.bare)
        for each in pointers:
            at, way = centre_of(each.cell), complex(*each.step[::-1])
            if self.form == "halves":
                sheet.polygon(at + np.array([-1 - 1j, 1 + 1j, (way - _swapped(way))]) * 0.48 * sheet.tile, self.inner)
            elif self.form == "tabs":
                sheet.polygon(at + (self.tab if way == 1 else _swapped(self.tab)), self.inner)
            elif self.form == "discs":
                sheet.polygon(circle(at + (way - _swapped(way)) * 0.22, 0.24), self.inner)
            elif self.form == "wedges":
                self._wedge(at, way)

    def _wedge(self, at: Point, way: Point) -> None:
        self.sheet.figure(
            at + way * np.array([-0.03, 0.5 - 0.5j, 0.5 + 0.5j]), self.colour, self.sheet.style.thin_colour
        )

    def draw_clues(self, blocks: Collection[Cell], pointers: Sequence[Pointer], white: Collection[Cell]) -> None:
        sheet, dice, shown = self.sheet, self.sheet.dice, self.shown(blocks, pointers)
        for cell in shown if self.is_ruled and sheet.tile == 1 else ():
            sheet.line(centre_of(cell) + CORNERS / 2, self.line, 1, closed=True)
        if self.form == "typed":
            self._type_clues(pointers)
            return
        for cell in shown if self.slashes_all else shown & {each.cell for each in pointers}:
            if self.form != "tabs":
                sheet.line(centre_of(cell) + CORNERS[::2] * self.slash * sheet.tile, self.line, self.width)
        for cell in white if self.form == "slash" and dice.chance(0.04) else ():
            sheet.line(centre_of(cell) + CORNERS[::2] / 2, legible(self.line, sheet.style.ground), self.width)
        repeats = self.form == "wedges" and dice.chance(0.7)
        for each in pointers:
            at, way = centre_of(each.cell), complex(*each.step[::-1])
            place = self._place(each.text, way) * sheet.tile
            ink = mix(self.ink, sheet.colour_at(at + place), 0.55) if dice.chance(self.dimmed) else self.ink
            sheet.number(
                "across" if way == 1 else "down", each.cell, each.text, at + place, self.height * sheet.tile, ink
            )
            if self.has_arrows and self.form == "slash":
                tip = 0.42 + 0.15j + np.array([-0.06 - 0.06j, 0.04, -0.06 + 0.06j])
                sheet.polygon(at + (tip if way == 1 else _swapped(tip)), self.ink)
            if repeats:
                end = moved(each.cell, each.step)
                while end in white:
                    end = moved(end, each.step)
                self._wedge(centre_of(end), -way)
                sheet.text(each.text, centre_of(end) - place, self.height, self.ink)

    def _type_clues(self, pointers: Sequence[Pointer]) -> None:
        """In one line, as simple programs do: the clue down, a backslash, and the clue across."""
        sheet, texts = self.sheet, {(each.cell, each.step[1]): each.text for each in pointers}
        height = min(self.height, 0.85 * sheet.tile * self.height / sheet.width_of("28 28 ", self.height))
        absent, gap = sheet.dice.choice(("", "", "", "-")), height * sheet.dice.uniform(0.4, 0.6)
        for cell in dict.fromkeys(each.cell for each in pointers):
            down, across = (texts.get((cell, way), absent) for way in (0, 1))
            left, right = (sheet.width_of(text, height) if text else 0 for text in (down, across))
            slash = centre_of(cell) + (left - right) / 2 * self.is_centred
            sheet.line(slash + np.array([-1, 1]) * (0.25 + 0.6j) * height, self.ink, 1)
            for sort, text, place in (("down", down, -gap - left / 2), ("across", across, gap + right / 2)):
                if text.isdigit():
                    sheet.number(sort, cell, text, slash + place, height, self.ink)
                elif text:
                    sheet.line(slash + place + np.array([-0.2, 0.2]) * height, self.ink, 1)

    def _place(self, text: str, way: Point) -> Point:
        """From the block's centre."""
        if self.form == "wedges":
            return 0.32 * way
        if self.form == "discs":
            return (way - _swapped(way)) * 0.22
        width = self.sheet.width_of("28" if self.is_centred else text, self.height)
        along, beside = (width, self.height) if way == 1 else (self.height, width)
        forward = 0.5 - along / 2 - min(self.out, 0.5 - along / 1.2)
        # It must stay clear of the slash.
        back = min(0.47 - beside / 2, max(self.side, (along + beside) / 2 + 0.04 - forward))
        return way * forward - _swapped(way) * back


def _swapped(points: _Points) -> _Points:
    """With rows and columns exchanged."""
    return 1j * points.conjugate()
