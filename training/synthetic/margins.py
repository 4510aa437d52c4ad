"""Draw what stands outside a board: clues, the names of rows and columns, and an app's keys."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from gridlens.model.board import moved
from gridlens.model.shapes import Pointer
from gridlens.vision.markings import BADGES
from training.synthetic.colours import legible, mix, pick
from training.synthetic.marked_sheet import CORNERS, MarkedSheet, centre_of, circle
from training.synthetic.style import tint


def draw_band(sheet: MarkedSheet) -> None:
    """A ground for the outer clues. In a table, it has cells like the board's, set apart by their tint or a frame."""
    dice, style, (rows, columns) = sheet.dice, sheet.style, sheet.shape
    is_tinted, is_ruled, has_corners = dice.chance(0.6) or sheet.tile < 1, dice.chance(0.8), dice.chance(0.7)
    ground = tint(dice, style.ground, 0.08, dice.choice((0.3, 0.3, 0.9))) if is_tinted else style.ground
    for row, column in product(range(-1, rows + 1), range(-1, columns + 1)):
        if (outside := (row in (-1, rows)) + (column in (-1, columns))) == 1 or (outside and has_corners):
            sheet.box(centre_of((row, column)), sheet.tile, ground)
            if is_ruled:
                square = centre_of((row, column)) + CORNERS * sheet.tile / 2
                sheet.line(square, style.thin_colour, style.thin, closed=True)
    if not is_tinted:
        frame = (CORNERS.real + 1) * columns / 2 + 1j * (CORNERS.imag + 1) * rows / 2
        sheet.line(frame, sheet.ink, style.thin + dice.randint(1, 3), closed=True)


def draw_outer_clues(sheet: MarkedSheet, pointers: Sequence[Pointer], *, is_banded: bool) -> None:
    dice, style = sheet.dice, sheet.style
    shares = 72, 9 if sheet.tile == 1 else 50, 9, 7, 5
    form = "banded" if is_banded else dice.choices(("plain", "boxed", "ringed", "arrowed", "ruled"), shares)[0]
    is_long = any(len(each.text) > 1 for each in pointers)
    height = dice.triangular(0.2, 0.5 if is_long else 0.65, 0.4) * max(sheet.tile, 0.7)
    height = min(height, 0.38) if form in ("arrowed", "ringed") else height
    height = max(height, min(0.6, style.given.height) * sheet.tile) if is_banded and not is_long else height
    gap = dice.uniform(0.06, 0.3) if form == "plain" and dice.chance(0.55) else None
    ink = sheet.ink if dice.chance(0.65) else pick(dice, (0, 1), (0.1, 0.9))
    rim = legible(dice.choice((style.thin_colour, ink, pick(dice, (0.5, 1), (0.6, 1)))), style.surround, 25)
    width = dice.randint(1, 3)
    inner = tint(dice, style.surround, 0, 0.3) if dice.chance(0.7) else pick(dice, (0, 0.9), (0.2, 0.8))
    side = sheet.tile if sheet.tile < 1 else dice.uniform(0.7, 0.9)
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
        sheet.number("outside", each.cell, each.text, at + shift, height, legible(ink, sheet.colour_at(at), 80))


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


def draw_keys(sheet: MarkedSheet, count: int) -> None:
    """A row of them below the board. It may line up with the cells."""
    dice, style, (rows, columns) = sheet.dice, sheet.style, sheet.shape
    count += dice.choice((0, 0, 1))
    pitch = min(1.2, columns / count * dice.choice((1, 1, dice.uniform(0.75, 1))))
    side, radius = pitch * dice.uniform(0.7, 0.95), dice.choice((0, 0.12, 0.2, 0.5))
    middle = complex(columns / 2, rows + dice.uniform(0.15, 0.5) + side / 2)
    rim, edge = legible(style.thin_colour, style.surround, 25), dice.choice((0, 1, 1, 2))
    ground = dice.choice((style.surround, tint(dice, style.surround, 0.1, 0.8)))
    ink, height = legible(dice.choice((sheet.ink, style.entry.colour)), ground, 70), side * dice.uniform(0.35, 0.6)
    for number in range(count):
        at = middle + (number - (count - 1) / 2) * pitch
        sheet.box(at, side, rim, radius)
        sheet.box(at, side, ground, radius, edge)
        sheet.text(str(number + 1) if number < 9 else "X", at, height, ink)
