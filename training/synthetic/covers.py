"""What hides cells: fingers, pens and glare on a photo; pointers and pop-ups on a screen."""

from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.flatten import flatten
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Floats, Lattice, Pixels
from training.labels import UNKNOWN
from training.synthetic import fonts
from training.synthetic.canvas import blank, clouds, fill, shade, stamp, stroke
from training.synthetic.colours import BLACK, WHITE, Colour, legible, mix, pick
from training.synthetic.dice import Dice
from training.synthetic.lettering import pick_face
from training.synthetic.page import Page

_SKINS: tuple[Colour, ...] = (
    (252, 224, 205),
    (236, 188, 160),
    (205, 150, 110),
    (150, 100, 66),
    (92, 58, 40),
    (52, 34, 27),
)
_ARROW = (0, 1j, 0.24 + 0.78j, 0.41 + 1.14j, 0.57 + 1.07j, 0.41 + 0.72j, 0.72 + 0.72j)
_HAND = (
    0,
    0.16,
    0.18 + 0.35j,
    0.68 + 0.45j,
    0.66 + 0.8j,
    0.55 + 1.05j,
    0.05 + 1.05j,
    -0.26 + 0.6j,
    -0.15 + 0.48j,
    0.62j,
)
_MESSAGES = (
    "Paused",
    "Hint",
    "Well done!",
    "Only one cell is left",
    "Mistakes: 2/3",
    "Row 4, column 7",
    "OK",
    "12 = 3+9",
)
_LENGTH, _BREADTH = 512, 48
"""The pixels in which a long thing is painted, before it is laid on the page."""


def lay_things(dice: Dice, page: Page) -> Page:
    """A finger or two, or a pen, with its shadow."""
    tip, heading = _spot(dice, page), dice.uniform(0, 2 * np.pi)
    if dice.chance(0.5):
        return _lay(dice, page, *_pen(dice), tip, heading, dice.scale(0.25, 1.4), dice.uniform(0.8, 1.8))
    tone = dice.uniform(0, len(_SKINS) - 1.001)
    skin = mix(mix(_SKINS[int(tone)], _SKINS[int(tone) + 1], tone % 1), pick(dice, (0, 1), (0.4, 1)), 0.08)
    breadth = dice.scale(0.7, 2.6)
    for number in range(dice.choices((1, 2, 3), (75, 15, 10))[0]):
        beside = tip + np.exp(1j * heading) * (1.05j + dice.uniform(0, 1)) * number * breadth * page.cell_pixels
        page = _lay(dice, page, *_finger(dice, skin), beside, heading + dice.spread(0.06), breadth, 1)
    return page


def add_glare(dice: Dice, page: Page) -> Page:
    """A lamp, a tube or a window, mirrored in glossy paper or in glass."""
    height, width = page.picture.shape[:2]
    places = (np.arange(160) + 0.5) / 160 * width + 1j * (np.arange(160)[:, None] + 0.5) / 160 * height
    clear = np.ones(places.shape)
    for _ in range(dice.choices((1, 2, 3), (80, 14, 6))[0]):
        local = (places - _spot(dice, page)) * np.exp(1j * dice.uniform(0, np.pi)) / page.cell_pixels
        radius, squareness = dice.scale(0.35, 1.7), dice.choice((2, 2, 2, 6))
        sides = np.abs(local.real) / radius / dice.choice((1, dice.scale(1, 5))), np.abs(local.imag) / radius
        distance = (sides[0] ** squareness + sides[1] ** squareness) ** (1 / squareness)
        distance *= np.exp(clouds(dice, 160, 160, dice.randint(6, 60)) * dice.scale(0.01, 0.25))
        clear *= 1 - np.minimum(1, dice.uniform(0.75, 1.6) / (1 + distance ** dice.scale(2, 14)))
    opacity = cv2.resize(1 - clear.astype(np.float32), (width, height))
    light = blank(width, height, WHITE if dice.chance(0.5) else pick(dice, (0, 0.12), (0.9, 1)))
    # Print shows through all but the thickest glare.
    return _covered(page, cv2.blendLinear(light, page.picture, opacity, 1 - opacity), (opacity - 0.6) / 0.32)


def add_overlay(dice: Dice, page: Page) -> Page:
    """A mouse pointer, a tooltip, a dialogue or a number picker."""
    picture, mask = page.picture.copy(), np.zeros(page.picture.shape[:2], np.uint8)
    at, cell = _spot(dice, page), page.cell_pixels
    if dice.chance(0.35):
        shape = (np.array(dice.choice((_ARROW, _ARROW, _HAND))) - 0.2 - 0.5j) * cell * dice.scale(0.35, 1.4) + at
        outline = np.column_stack([shape.real, shape.imag]).round().astype(np.int32)
        body, edge = dice.choice(((WHITE, BLACK), (BLACK, WHITE)))
        cv2.fillPoly(picture, [outline], body)
        cv2.fillPoly(mask, [outline], 255)
        stroke(picture, outline, edge, dice.randint(1, 2), closed=True)
        return _covered(page, picture, cv2.dilate(mask, np.ones((5, 5), np.uint8)) / np.float32(255))
    kind = dice.choice(("tooltip", "dialogue", "picker", "picker", "dial"))
    width, height = cell * np.array(
        {
            "tooltip": (dice.uniform(1.2, 5), dice.uniform(0.5, 1.2)),
            "dialogue": (dice.uniform(3, 7), dice.uniform(1.5, 4)),
        }.get(kind, (dice.uniform(1.3, 3.6),) * 2)
    )
    bounds = at.real - width / 2, at.imag - height / 2, at.real + width / 2, at.imag + height / 2
    radius = min(width, height) * (0.49 if kind == "dial" else dice.choice((0, 0.05, 0.15)))
    fill(mask, *bounds, WHITE, radius)
    picture = _shadow(dice, picture, mask, cell * dice.uniform(0, 0.1) * (1 + 1j), cell * dice.scale(0.05, 0.25))
    ground = dice.choice(
        (WHITE, pick(dice, (0, 0.3), (0.85, 1)), pick(dice, (0, 0.4), (0.1, 0.4)), pick(dice, (0.4, 1), (0.5, 1)))
    )
    ink, face = legible(pick(dice, (0, 0.8), (0, 1)), ground, 90), pick_face(dice)
    fill(picture, *bounds, mix(ground, ink, dice.uniform(0.15, 0.8)), radius)
    fill(picture, bounds[0] + 1, bounds[1] + 1, bounds[2] - 1, bounds[3] - 1, ground, max(0, radius - 1))
    if kind in ("tooltip", "dialogue"):
        for y in (0,) if kind == "tooltip" else (-0.28, 0, 0.28):
            words = fonts.typeset(face, dice.choice(_MESSAGES), min(0.45 * height, cell * dice.uniform(0.22, 0.42)))
            stamp(picture, words[:, : int(0.9 * width)], at.real, at.imag + y * height, ink)
    else:
        key, pitch = mix(ground, ink, dice.choice((0, 0.12, 0.25))), 0.32 * width
        for number in range(9):
            place = complex(number % 3 - 1, number // 3 - 1)
            centre = at + pitch * (1.15 * np.exp(2j * np.pi * number / 9) if kind == "dial" else place)
            x, y, half = centre.real, centre.imag, (0.25 if kind == "dial" else 0.45) * pitch
            fill(picture, x - half, y - half, x + half, y + half, key, min(radius, half / 2))
            stamp(picture, fonts.typeset(face, str(number + 1), half * 1.15), x, y, ink)
    return _covered(page, picture, mask / np.float32(255))


def add_cursor(dice: Dice, page: Page) -> Page:
    """A heavy frame on the walls of the selected cell. It hides no digit, but it must not pass for a cage."""
    row, column = (0, 0) if dice.chance(0.3) else map(dice.randrange, page.labels.shape)
    corners = page.lattices[0][[row, row, row + 1, row + 1], [column, column + 1, column + 1, column]]
    corners = corners + (corners.mean(axis=0) - corners) * dice.uniform(-0.05, 0.08)
    mask, cell = np.zeros(page.picture.shape[:2], np.uint8), page.cell_pixels
    width = max(1, round(cell * dice.uniform(0.02, 0.08)))
    stroke(mask, corners, WHITE, width, closed=True)
    picture = (
        _shadow(dice, page.picture, mask, 0.05 * cell * (1 + 1j), 0.1 * cell)
        if dice.chance(0.4)
        else page.picture.copy()
    )
    stroke(picture, corners, pick(dice, (0.5, 1), (0.55, 1)), width, closed=True)
    return replace(page, picture=picture)


def _spot(dice: Dice, page: Page) -> complex:
    """Somewhere on the board, often near the middle of a cell."""
    points = page.lattices[0] @ (1, 1j)
    centres = (points[1:, 1:] + points[:-1, :-1]).ravel() / 2
    return complex(dice.choice(centres) + complex(*dice.noise(2)) * dice.choice((0.1, 0.4)) * page.cell_pixels)


def _finger(dice: Dice, skin: Colour) -> tuple[Pixels, Floats]:
    """Its colours, with the tip at the left, and its half breadth along it as a share of the whole."""
    along = np.arange(_LENGTH) / _BREADTH
    rounded = np.sqrt(1 - (1 - np.minimum(along / dice.uniform(0.4, 0.8), 1)) ** 2)
    profile = rounded * np.minimum(0.8 + along * dice.uniform(0.02, 0.08), 0.98)
    colours = blank(_LENGTH, _BREADTH, skin)
    if dice.chance(0.75):
        nail = (
            mix(skin, (250, 215, 210), dice.uniform(0.2, 0.7)) if dice.chance(0.8) else pick(dice, (0.3, 1), (0.2, 1))
        )
        axes = round(_BREADTH * dice.uniform(0.3, 0.45)), round(_BREADTH * dice.uniform(0.22, 0.3))
        cv2.ellipse(colours, (axes[0] + 5, _BREADTH // 2), axes, 0, 0, 360, nail, -1, cv2.LINE_AA)
        cv2.ellipse(colours, (axes[0] + 5, _BREADTH // 2), axes, 0, 0, 360, mix(skin, BLACK, 0.2), 1, cv2.LINE_AA)
    for joint in (1.5, 3):
        for x in (joint + dice.noise(dice.randint(0, 4)) * 0.15) * _BREADTH:
            stroke(colours, np.array([[x, 10], [x + 3, 24], [x, 38]]), mix(skin, BLACK, dice.uniform(0.05, 0.3)), 1)
    return shade(colours, 1 + clouds(dice, 64, 12, 24) * dice.uniform(0, 0.05)), profile


def _pen(dice: Dice) -> tuple[Pixels, Floats]:
    """A pen or a pencil, like `_finger`."""
    along, cone = np.arange(_LENGTH) / _BREADTH, dice.uniform(1, 2.4)
    barrel = dice.choice(
        (pick(dice, (0.5, 1), (0.4, 1)), pick(dice, (0, 0.3), (0.03, 0.3)), pick(dice, (0, 0.1), (0.6, 1)))
    )
    colours = blank(_LENGTH, _BREADTH, barrel)
    if dice.chance(0.35):  # a pencil's faces, or a clear barrel's refill
        fill(
            colours, 0, _BREADTH / 3, _LENGTH, 2 * _BREADTH / 3, mix(barrel, dice.choice((BLACK, WHITE)), dice.random())
        )
    for _ in range(dice.randint(0, 3)):
        x = dice.uniform(cone * _BREADTH, _LENGTH)
        fill(colours, x, 0, x + dice.scale(6, 130), _BREADTH, pick(dice, (0, 0.6), (0, 1)))
    if dice.chance(0.3):
        words = fonts.typeset(pick_face(dice), dice.choice(("HB 2", "Medium 0.7", "Hotel")), 16)
        stamp(colours, words, dice.uniform(200, 400), _BREADTH / 2, legible(WHITE, barrel))
    fill(colours, 0, 0, cone * _BREADTH, _BREADTH, dice.choice(((222, 184, 135), (175, 175, 180), barrel)))
    fill(colours, 0, 0, cone * _BREADTH / 4, _BREADTH, (45, 45, 50))
    return colours, np.minimum(0.08 + along / cone, 0.95) * (along < along[-3])


def _lay(
    dice: Dice, page: Page, colours: Pixels, profile: Floats, tip: complex, heading: float, breadth: float, drawn: float
) -> Page:
    """Lay a round thing on the page. It is `breadth` cells thick, and `drawn` out to so many times its length."""
    side = np.linspace(-1, 1, _BREADTH)[:, None] / (profile + 1e-3)
    bulge = np.sqrt(np.clip(1 - side**2, 0, 1))
    gleam = dice.choice((0, 0.15, 0.5)) * np.exp(-(((side - dice.uniform(-0.5, 0.5)) / 0.15) ** 2))
    colours = shade(colours, 1 - dice.uniform(0, 0.55) * (1 - bulge) + dice.spread(0.1) * side.clip(-1, 1) + gleam)
    step = np.exp(1j * heading) * breadth * page.cell_pixels / _BREADTH
    # The tip lies a little past the spot, so that the spot is hidden.
    origin = tip - step * _BREADTH * (0.5j + dice.choice((0.4, 0.4, dice.uniform(0.4, 4))))
    axes = np.array([step * drawn, step * 1j, origin])
    onto, shape = np.array([axes.real, axes.imag]), page.picture.shape[1::-1]
    mask = cv2.warpAffine((np.abs(side) < 1).astype(np.uint8) * 255, onto, shape)
    if dice.chance(0.4):  # nearer to the lens, so out of focus
        mask = cv2.blur(mask, (1 + round(abs(step) * dice.uniform(1, 6)),) * 2)
    thickness = abs(step) * _BREADTH
    under = _shadow(
        dice, page.picture, mask, complex(*dice.noise(2)) * 0.25 * thickness, dice.scale(0.1, 0.6) * thickness
    )
    thing, opacity = cv2.warpAffine(colours, onto, shape, borderMode=cv2.BORDER_REPLICATE), mask / np.float32(255)
    return _covered(page, cv2.blendLinear(thing, under, opacity, 1 - opacity), opacity)


def _shadow(dice: Dice, picture: Pixels, mask: Pixels, offset: complex, softness: float) -> Pixels:
    moved = cv2.warpAffine(mask, np.array([[1, 0, offset.real], [0, 1, offset.imag]]), mask.shape[::-1])
    return shade(picture, 1 - cv2.blur(moved, (1 + round(softness),) * 2) * np.float32(dice.uniform(0, 0.55) / 255))


def _covered(page: Page, picture: Pixels, hidden: Floats) -> Page:
    """Label the cells by how much of their middle is hidden. What lies under a cover keeps its labels."""
    points, labels = page.lattices[0], page.labels.copy()
    flat = flatten(Pyramid(hidden.clip(0, 1)), Lattice(points, np.ones(points.shape[:2], bool), 1), 10, 0)
    share = flat.reshape(len(labels), 10, -1, 10)[:, 2:-2, :, 3:-3].mean(axis=(1, 3))
    labels["covered"][(share > 0.08) & (labels["covered"] == 0)] = UNKNOWN
    labels["covered"][share > 0.45] = 1
    return replace(page, picture=picture, labels=labels)
