"""Draw the clues that stand before their cells: in a Kakuro's blocks, or outside the board."""

from collections.abc import Collection, Sequence
from typing import TypeVar

import numpy as np

from gridlens.model import Cell
from gridlens.model.board import moved
from gridlens.model.shapes import Pointer
from gridlens.vision.markings import BADGES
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
        self.form = dice.choices(("slash", "halves", "tabs", "wedges", "discs"), (66, 17, 5, 8, 4))[0]
        dark = dice.choice((BLACK, BLACK, sheet.ink, pick(dice, (0.4, 1), (0.15, 0.6))))
        dark = legible(
            dark if brightness(ground) > 120 or dice.chance(0.4) else tint(dice, ground, 0.2, 0.8), ground, 30
        )
        shades = dark, mix(ground, dark, dice.uniform(0.25, 0.7)), tint(dice, ground, 0.08, 0.4), ground
        self.colour = dice.choices(shades, (42, 22, 30, 6))[0]
        if self.form != "slash" and self.colour == ground:
            self.colour = dark
        self.bare = self.colour if dice.chance(0.7) and self.colour != ground else mix(self.colour, dark, 0.5)
        self.bare = self.bare if self.colour != ground or dice.chance(0.5) else dark
        self.is_ragged = self.form == "wedges" or dice.chance(0.2)
        self.inner = dice.choice((ground, ground, tint(dice, ground, 0.05, 0.3)))
        under = self.colour if self.form in ("slash", "wedges") else self.inner
        is_light = brightness(under) < dice.uniform(110, 180)
        self.ink = legible(WHITE if is_light else dice.choice((BLACK, sheet.ink)), under, 60)
        if abs(brightness(self.ink) - brightness(under)) > 200 and dice.chance(0.25):
            self.ink = mix(under, self.ink, 0.7)
        self.line = dice.choice((self.ink, self.ink, sheet.style.thin_colour, mix(self.colour, self.ink, 0.4)))
        self.line = legible(self.line, self.colour, 25)
        self.height = dice.triangular(0.17, 0.38, 0.27) * (0.75 if self.form in ("wedges", "discs") else 1)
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


def draw_outer_clues(sheet: MarkedSheet, pointers: Sequence[Pointer]) -> None:
    dice, style = sheet.dice, sheet.style
    form = dice.choices(("plain", "boxed", "ringed", "arrowed", "ruled"), (72, 9 if sheet.tile == 1 else 70, 5, 7, 7))[
        0
    ]
    is_long = any(len(each.text) > 1 for each in pointers)
    height = dice.triangular(0.2, 0.5 if is_long else 0.65, 0.4) * max(sheet.tile, 0.7)
    height = min(height, 0.38) if form in ("arrowed", "ringed") else height
    gap = dice.uniform(0.06, 0.3) if form == "plain" and dice.chance(0.55) else None
    ink = sheet.ink if dice.chance(0.65) else pick(dice, (0, 1), (0.1, 0.9))
    rim = legible(dice.choice((style.thin_colour, ink, pick(dice, (0.5, 1), (0.6, 1)))), style.surround, 25)
    width = dice.randint(1, 3)
    inner, side = tint(dice, style.surround, 0, 0.3), sheet.tile if sheet.tile < 1 else dice.uniform(0.75, 0.9)
    shift = complex(*dice.noise(2)) * 0.03
    for each in pointers:
        at, way = centre_of(each.cell), complex(*each.step[::-1])
        if each.form == "arrow":
            unit = way / abs(way)
            sheet.text(each.text, at - 0.08 * way, min(height, 0.35), legible(ink, style.surround))
            for stroke in ([0.25, 0.62], [0.5 - 0.1j, 0.62, 0.5 + 0.1j]):
                sheet.line(at + unit * np.array(stroke), legible(ink, style.surround), dice.choice((1, 2)))
            sheet.mark(at)["badge"] = BADGES.index("?")
            continue
        if form in ("boxed", "ruled"):
            sheet.figure(at + CORNERS * (side if form == "boxed" else sheet.tile) / 2, inner, rim, width)
        elif form == "ringed":
            sheet.figure(circle(at, side / 2), inner, rim)
        elif form == "arrowed":
            sheet.polygon(at + way * np.array([0.28 - 0.1j, 0.44, 0.28 + 0.1j]), legible(ink, style.surround))
            at -= 0.1 * way
        elif gap is not None:
            extent = sheet.width_of(each.text, height) if way.real else height
            at += way * max(-0.1, 0.5 - gap - extent / 2)
        sheet.number("outside", each.cell, each.text, at + shift, height, legible(ink, style.surround, 70))


def draw_coordinates(sheet: MarkedSheet) -> None:
    """Names of rows and columns. Only their order tells those in digits from clues."""
    dice, (rows, columns) = sheet.dice, sheet.shape
    height, away, ink = dice.uniform(0.18, 0.4), dice.uniform(0, 0.25), mix(sheet.ink, sheet.style.surround, 0.3)
    for count, step, prefix in ((rows, (0, 1), "R"), (columns, (1, 0), "C")):
        names = dice.choice(
            ([*"ABCDEFGHIJKLMNOPQRSTU"], [*"abcdefghijklmnopqrstu"], [f"{prefix}{n}" for n in range(1, 22)])
        )
        for at in range(count):
            cell = moved((at * step[1], at * step[0]), step, -1)
            place = centre_of(cell) + away * complex(*step[::-1])
            sheet.text(names[at], place, height, legible(ink, sheet.style.surround))
