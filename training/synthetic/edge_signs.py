"""Draw the marks between cells: chevrons, dots, bars and letters."""

from collections.abc import Sequence

import numpy as np

from gridlens.model.shapes import Sign
from gridlens.vision.markings import SIGNS
from training.synthetic.colours import BLACK, WHITE, brightness, legible, mix, pick
from training.synthetic.marked_sheet import CORNERS, MarkedSheet, Point, centre_of, circle

_CHEVRONS = {-1: "<", -1j: "^", 1: ">", 1j: "v"}


def draw_signs(sheet: MarkedSheet, signs: Sequence[Sign]) -> None:
    dots = {sign.form for sign in signs if sign.form.endswith("dot")}
    chevrons, spots, letters = _Chevrons(sheet), _Dots(sheet, is_one_sort=len(dots) == 1), _Letters(sheet)
    for sign in {centre_of(*each.cells): each for each in signs}.values():
        at, way = centre_of(*sign.cells), centre_of(sign.cells[1]) - centre_of(sign.cells[0])
        if sign.form == "chevron":
            chevrons.draw(at, way)
            look = _CHEVRONS[way]
        elif sign.form.endswith("dot") and not sign.text:
            look = spots.draw(at, way, is_black=sign.form == "black dot")
        else:
            letters.draw(at, sign.text, is_ringed=sign.form != "text")
            look = {"X": "X", "V": "v"}.get(sign.text, "?")
        sheet.mark(at)["sign"] = SIGNS.index(look)


class _Look:
    def __init__(self, sheet: MarkedSheet) -> None:
        dice, style = sheet.dice, sheet.style
        self.sheet, self.ground = sheet, style.ground if sheet.tile == 1 else style.surround
        ink = dice.choices(
            (sheet.ink, mix(self.ground, sheet.ink, dice.uniform(0.35, 0.8)), pick(dice, (0.5, 1), (0.4, 1))), (6, 2, 2)
        )[0]
        self.ink = legible(ink, self.ground, 60)
        self.slip = complex(*dice.noise(2).clip(-1.7, 1.7)) * dice.choice((0, 0, 0.04, 0.12))
        """A colour plate may be out of register."""


class _Chevrons(_Look):
    def __init__(self, sheet: MarkedSheet) -> None:
        super().__init__(sheet)
        dice, gap = sheet.dice, 1 - sheet.tile
        is_apart = gap > 0.13
        forms = ("lines", "type", "letter", "triangle", "notch", "arc")
        self.form = dice.choices(forms, (50, 30, 13, 5, 0, 1) if is_apart else (38, 20, 4, 6, 16, 16))[0]
        self.depth = min(0.3, gap * dice.uniform(0.25, 0.8)) if is_apart else dice.uniform(0.09, 0.28)
        self.depth = max(self.depth, 0.08)
        self.span = min(self.depth * dice.scale(0.8, 3), 0.8 * sheet.tile, 0.5)
        self.width = round(sheet.style.cell * min(dice.scale(0.015, 0.07), self.depth / 2.5))
        self.is_typeset = dice.chance(0.5)
        self.is_cleared = not is_apart and dice.chance(0.4)
        room = (gap - self.depth) / 2 if is_apart else self.depth / 2
        self.lean = dice.choice((0, 0, 0, dice.uniform(-1, 1))) * room
        self.shift = complex(*dice.noise(2).clip(-1.5, 1.5)) * dice.choice((0, 0.3, 0.6)) * max(room, 0.02)

    def draw(self, at: Point, way: Point) -> None:
        sheet, at = self.sheet, at + self.shift * (self.form != "notch")
        half = (self.depth + 1j * self.span) / 2
        points = np.array([-half, half.real, -half.conjugate()])
        if self.form in ("notch", "arc") and sheet.tile == 1:  # the wall itself bends
            sheet.line([at - way * half.imag * 0.8j, at + way * half.imag * 0.8j], self.ground, sheet.style.heavy + 1)
            at += way * (half.real if self.form == "notch" else abs(self.lean))
        else:
            at += way * self.lean
            if self.is_cleared:
                sheet.polygon(at + way * (CORNERS.real * half.real + 1j * CORNERS.imag * half.imag), self.ground)
        if self.form == "arc":
            turn = np.linspace(-1.9, 1.9, 12)
            points = self.depth * (np.cos(turn) - 0.4) * 0.8 + 0.6j * min(self.span, 1.3 * self.depth) * np.sin(turn)
        quarters = round(np.angle(way) / (np.pi / 2))
        if self.form == "letter" and way.imag:
            sheet.text("v", at, 1.3 * self.depth, self.ink, quarters - 1)
        elif self.form == "arc" and self.is_typeset:
            sheet.text("C", at, min(self.span, 1.4 * self.depth), self.ink, quarters + 2)
        elif self.form in ("type", "letter"):
            sheet.text(">", at, 1.35 * self.depth, self.ink, quarters)
        elif self.form == "triangle":
            sheet.polygon(at + way * points, self.ink)
        else:
            sheet.line(at + way * points, self.ink, self.width)


class _Dots(_Look):
    def __init__(self, sheet: MarkedSheet, *, is_one_sort: bool) -> None:
        super().__init__(sheet)
        dice = sheet.dice
        self.radius, self.width = dice.triangular(0.055, 0.19, 0.1), dice.choice((1, 1, 1, 2))
        self.form = dice.choices(("dot", "bar", "diamond"), (62, 34, 4) if is_one_sort else (97, 0, 3))[0]
        self.length, self.paint = dice.uniform(0.2, 0.45), dice.choice((0, 0, 0.3, 0.6, 1))
        coloured = dice.choice((pick(dice, (0.4, 1), (0.5, 1)), mix(self.ground, self.ink, 0.55)))
        self.filled = legible(coloured, self.ground) if dice.chance(0.5 if is_one_sort else 0.15) else self.ink
        self.hollow = self.ground if dice.chance(0.6) else WHITE if brightness(self.ground) > 120 else BLACK

    def draw(self, at: Point, way: Point, *, is_black: bool) -> str:
        at += self.slip
        if self.form == "bar" and not is_black:
            points = at + way * (CORNERS.real * 0.6 * self.radius + 1j * CORNERS.imag * self.length)
            self.sheet.figure(points, mix(self.ground, self.ink, self.paint), self.ink if self.paint != 0.6 else None)
            return "o"
        points = circle(at, self.radius)[:: 7 if self.form == "diamond" else 1]
        self.sheet.figure(points, self.filled if is_black else self.hollow, self.ink, self.width)
        return "•" if is_black else "o"


class _Letters(_Look):
    def __init__(self, sheet: MarkedSheet) -> None:
        super().__init__(sheet)
        dice = sheet.dice
        self.height, self.is_small = dice.triangular(0.16, 0.4, 0.24), dice.chance(0.15)
        self.backing = dice.choices(("", "plain", "ring", "box"), (28, 58, 8, 6))[0]

    def draw(self, at: Point, text: str, *, is_ringed: bool) -> None:
        sheet, height, at = self.sheet, self.height, at + self.slip / 2
        if is_ringed or self.backing == "ring":
            sheet.figure(circle(at, max(0.8, 0.3 * len(text)) * height), self.ground, self.ink)
        elif self.backing:
            sheet.figure(at + CORNERS * 0.6 * height, self.ground, self.ink if self.backing == "box" else None)
        text, height = (text.lower(), 1.25 * height) if self.is_small else (text, height)
        sheet.text(text, at, height * (0.7 if is_ringed else 1), self.ink)
