"""Curl, fold and crumple a page, carrying its lattices along."""

from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import clouds, shade, stroke
from training.synthetic.colours import BLACK, WHITE
from training.synthetic.dice import Dice
from training.synthetic.page import Page

_COARSE = 144
"""The side of the maps of shift and light."""


def bend(dice: Dice, page: Page) -> Page:
    if dice.chance(0.25):
        return page
    picture, (height, width) = page.picture, page.picture.shape[:2]
    cell = page.cell_pixels * min(1, len(page.lattices[0]) / 9)
    # Places are complex numbers, in cells.
    across = (np.arange(_COARSE, dtype="f") + 0.5) / _COARSE / cell
    places = across * width + 1j * (across * height)[:, None]
    shift: Floats = _waves(dice, dice.randint(3, 5)) * dice.scale(0.03, 0.22)
    light: Floats = np.ones(places.shape, np.float32)
    board = page.lattices[0] @ (1, 1j) / cell
    for _ in range(dice.choices((0, 1, 2, 3), (48, 40, 10, 2))[0]):
        at = complex(dice.choice(board.ravel())) + complex(*dice.noise(2)) * 0.4
        angle = dice.uniform(0, np.pi) if dice.chance(0.25) else dice.choice((0, np.pi / 2)) + dice.spread(0.07)
        normal = complex(np.exp(1j * angle)) * dice.choice((1, -1))
        kink, shading = _fold(dice, ((places - at) / normal).real)
        shift, light = shift + kink * normal, light * shading
        if dice.chance(0.7):
            picture = _crease(dice, picture, at * cell, normal * 1j, cell)
    if dice.chance(0.16):
        shift += _waves(dice, 14) * dice.uniform(0.01, 0.05)
        light *= _facets(dice, places)
    field = cv2.resize(np.dstack([shift.real, shift.imag]).astype("f") * np.float32(cell), (width, height))
    xs, ys = field[..., 0] + np.arange(width, dtype="f"), field[..., 1] + np.arange(height, dtype="f")[:, None]
    picture = cv2.remap(picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def follow(points: Floats) -> Floats:
        moved = points
        for _ in range(8):  # the field says where a pixel came from, so it is inverted by iteration
            x, y = np.moveaxis(np.clip(moved.round().astype(int), 0, (width - 1, height - 1)), -1, 0)
            moved = points - field[y, x]
        return moved

    picture = shade(picture, light) if light.min() < 1 else picture
    return replace(page, picture=picture, lattices=tuple(map(follow, page.lattices)))


def _waves(dice: Dice, bumps: int) -> Floats:
    return np.asarray(clouds(dice, _COARSE, _COARSE, bumps) + 1j * clouds(dice, _COARSE, _COARSE, bumps))


def _fold(dice: Dice, distance: Floats) -> tuple[Floats, Floats]:
    """The shift, across the fold and along it, and the light, at each signed distance from it."""
    reach, away, beyond = dice.scale(0.5, 8), np.abs(distance), distance > 0
    slopes = [complex(dice.spread(0.09), dice.spread(0.12)) for _ in range(2)]
    kink = np.where(beyond, *slopes) * reach * (1 - np.exp(-away / reach))
    if dice.chance(0.4):  # a deep fold swallows a strip of the paper, or sets its two sides off
        half = dice.scale(0.1, 0.6)
        kink += np.tanh(distance / half) * complex(dice.uniform(0, 0.4), dice.spread(0.3)) * min(half, 0.35)
    far, near = (np.exp(-away / dice.scale(0.1, 5)) for _ in range(2))
    light = 1 - np.where(beyond, dice.uniform(0.02, 0.5) * far, dice.uniform(-0.12, 0.25) * near)
    return kink, light


def add_streak(dice: Dice, page: Page) -> Page:
    """A line across the board that is sharper than its print: a crack, a scanner's streak, a hair or a shadow."""
    points, cell = page.lattices[0] @ (1, 1j), page.cell_pixels
    at = complex(dice.choice(points.ravel())) + complex(*dice.noise(2)) * 0.5 * cell
    angle = dice.uniform(0, np.pi) if dice.chance(0.3) else dice.choice((0, np.pi / 2)) + dice.spread(0.1)
    return replace(page, picture=_crease(dice, page.picture, at, complex(np.exp(1j * angle)), cell))


def _crease(dice: Dice, picture: Pixels, at: complex, direction: complex, cell: float) -> Pixels:
    """The fold's own line: a shadow, or ink that has cracked off."""
    wobble = np.cumsum(dice.noise(41)) * dice.uniform(0, 0.03) * cell
    line = at + direction * (np.linspace(-1, 1, 41) * len(picture) + 1j * (wobble - wobble[20]))
    marked, width = picture.copy(), max(1, round(cell * dice.scale(0.02, 0.14)))
    for number, colour in enumerate(dice.choice(((BLACK,), (BLACK,), (WHITE,), (BLACK, WHITE)))):
        beside = line + number * width * 1j * direction
        stroke(marked, np.column_stack([beside.real, beside.imag]), colour, width)
    strength = dice.uniform(0.08, 0.8)
    return cv2.addWeighted(marked, strength, picture, 1 - strength, 0)


def _facets(dice: Dice, places: Floats) -> Floats:
    """The light on paper that was crumpled and smoothed out again."""
    light = np.zeros(places.shape, np.float32)
    for _ in range(dice.randint(6, 24)):
        local = (places - dice.choice(places.ravel())) * np.complex64(np.exp(1j * dice.uniform(0, 2 * np.pi)))
        fading = np.exp(-np.abs(local.real) / dice.scale(0.3, 2) - (local.imag / dice.scale(1, 5)) ** 2)
        light += np.sign(local.real) * fading * dice.random()
    return np.asarray(np.clip(0.92 + light * dice.scale(0.05, 0.22), 0.45, 1.1))
