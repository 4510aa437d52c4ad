"""Draw what lies behind the digits: shading, lines through cells, bulbs, rings and other figures."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gridlens.model import Cell
from gridlens.model.shapes import Badge, Line
from gridlens.vision.markings import BADGES
from training.synthetic.colours import mix, pick
from training.synthetic.marked_sheet import CORNERS, MarkedSheet, Point, centre_of, circle
from training.synthetic.style import tint

_LOOKS = {"bulb": "disc", "disc": "disc", "square": "square", "ring": "ring"}


def draw_shading(sheet: MarkedSheet, areas: Sequence[Sequence[Cell]]) -> None:
    dice, ground = sheet.dice, sheet.style.ground
    colours = [tint(dice, ground, 0.08, 0.45) for _ in range(dice.choice((1, 1, 1, 4)))]
    is_window = all(len(area) == 9 and max(area) == (min(area)[0] + 2, min(area)[1] + 2) for area in areas)
    outline, rim = is_window and dice.chance(0.35), dice.choice((sheet.ink, pick(dice, (0.5, 1), (0.5, 1))))
    inset, width, is_bare = dice.choice((0, 0, 0.08)), dice.randint(2, 4), outline and dice.chance(0.3)
    for number, area in enumerate(areas):
        for cell in area:
            if not is_bare:
                sheet.box(centre_of(cell), sheet.tile, colours[number % len(colours)])
            sheet.mark(centre_of(cell))["shaded"] = 1
        if outline:
            sheet.line(centre_of(*area) + CORNERS * (1.5 - inset), rim, width, closed=True)


def draw_figures(sheet: MarkedSheet, lines: Sequence[Line], badges: Sequence[Badge]) -> None:
    painter = _Figures(sheet)
    for line in lines:
        painter.line(line)
    for badge in badges:
        painter.badge(badge)


class _Figures:
    def __init__(self, sheet: MarkedSheet) -> None:
        dice, ground = sheet.dice, sheet.style.ground
        self.sheet, self.dice = sheet, dice
        self.pale = (
            mix(ground, sheet.ink, dice.uniform(0.12, 0.45)) if dice.chance(0.7) else tint(dice, ground, 0.2, 0.6)
        )
        self.thin_ink = mix(ground, sheet.ink, dice.triangular(0.2, 1, 0.35)) if dice.chance(0.85) else self.pale
        self.broad, self.thin = dice.triangular(0.08, 0.45, 0.28), dice.scale(0.02, 0.1)
        self.bulb, self.ring = dice.uniform(max(0.27, self.broad / 2 + 0.1), 0.44), dice.uniform(0.33, 0.47)
        self.figure = dice.uniform(0.29, 0.43)
        self.rim = self.thin_ink if dice.chance(0.15) else None
        """Thermometers and figures may be drawn with an outline, and then hollow."""
        self.body = ground if self.rim and dice.chance(0.4) else self.pale
        self.head, self.is_head_filled = (
            dice.uniform(0.13, 0.36) * np.exp(1j * dice.uniform(0.3, 0.8)),
            dice.chance(0.4),
        )
        self.overshoot = dice.choice((0, 0, dice.uniform(-0.25, 0.25)))
        self.rounds = dice.chance(0.15)

    def line(self, line: Line) -> None:
        sheet, cell = self.sheet, self.sheet.style.cell
        points = self._route(line.cells)
        for start, end in pairwise(points):
            way = end - start
            sheet.mark((start + end) / 2)["link"][int(way.real * way.imag < 0)] = 1
        way = (points[-1] - points[-2]) / abs(points[-1] - points[-2])
        if line.style == "arrow":
            if sheet.mark(points[-1])["badge"] == 0:
                sheet.mark(points[-1])["badge"] = BADGES.index("tip")
            points[-1] += way * self.overshoot
            barbs = points[-1] - way * np.array([self.head, 0, self.head.conjugate()])
            sheet.figure(barbs, self.thin_ink if self.is_head_filled else None, None)
            sheet.line(barbs, self.thin_ink, round(self.thin * cell))
        if self.rounds:
            cuts = (start + share * (end - start) for start, end in pairwise(points) for share in (0.2, 0.8))
            points = [points[0], *cuts, points[-1]]
        if line.style != "broad":
            sheet.line(points, self.thin_ink, round(self.thin * cell))
            return
        colour = self.body if line.colour == "grey" else mix(self.pale, pick(self.dice, (0.6, 1), (0.6, 1)), 0.6)
        if self.rim:
            sheet.line(points, self.rim, round(self.broad * cell) + 3)
        sheet.line(points, colour, round(self.broad * cell))

    def _route(self, cells: Sequence[Cell]) -> list[Point]:
        """A line that skips a cell of the border swings out round it."""
        (rows, columns), points = self.sheet.shape, [centre_of(cells[0])]
        for point in map(centre_of, cells[1:]):
            if abs(step := point - points[-1]) == 2:
                sides = (points[-1] + step * (1 + turn) / 2 for turn in (1j, -1j))
                points += [side for side in sides if not (0 < side.real < columns and 0 < side.imag < rows)]
            points.append(point)
        return points

    def badge(self, badge: Badge) -> None:
        sheet, at = self.sheet, centre_of(badge.cells[0])
        sheet.mark(at)["badge"] = BADGES.index(_LOOKS.get(badge.form, "?"))
        if badge.form == "ring":
            width = round(self.thin * sheet.style.cell)
            sheet.figure(circle(at, self.ring), sheet.style.ground, self.thin_ink, width)
        elif badge.form in ("bulb", "disc"):
            sheet.figure(circle(at, self.bulb if badge.form == "bulb" else self.figure), self.body, self.rim, 2)
            if self.body != self.pale:
                sheet.mark(at)["badge"] = BADGES.index("ring")
        elif badge.form == "square":
            sheet.figure(at + CORNERS * self.figure * 0.95, self.body, self.rim, 2)
        elif badge.form == "diamond":
            sheet.figure(circle(at, self.ring)[::7], sheet.style.ground, self.thin_ink, 2)
        else:
            sheet.box(at, 1, self.pale)
            sheet.mark(at)["shaded"], lean = 1, 0.04 if badge.form == "arrows out" else -0.04
            for way in (1, 1j, -1, -1j):
                sheet.line(at + way * (0.4 + np.array([-lean - 0.1j, lean, -lean + 0.1j])), sheet.ink, 1)
