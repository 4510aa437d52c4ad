"""Turn a flat page into a photo or a screenshot, carrying its lattices along."""

import math
from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.pyramid import project
from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import clouds, shade
from training.synthetic.covers import add_cursor, add_glare, add_overlay, lay_things
from training.synthetic.dice import Dice
from training.synthetic.page import Page
from training.synthetic.paper import add_streak, bend


def capture(dice: Dice, page: Page) -> Page:
    if page.on_screen and dice.chance(0.2):
        page = add_cursor(dice, page)
    if page.on_screen and dice.chance(0.12):
        page = add_overlay(dice, page)
    if dice.chance(0.18 if page.on_screen else 0.92):
        bent = page if page.on_screen else bend(dice, page)
        return _photograph(dice, _frame(dice, bent, tilt=dice.scale(0.01, 0.1), angle=dice.spread(0.07)))
    framed = _frame(dice, page, tilt=0, angle=dice.uniform(-0.8, 0.8) if dice.chance(0.05) else 0)
    if dice.chance(0.12):  # a photo may be as level and as sharp as a screenshot
        framed = with_mishap(dice, framed)
    picture = framed.picture
    if dice.chance(0.15):
        picture = cv2.GaussianBlur(picture, (0, 0), framed.smallest_print * dice.uniform(0.02, 0.09))
    return replace(framed, picture=_compress(picture, dice.randint(35, 95)) if dice.chance(0.5) else picture)


def with_mishap(dice: Dice, page: Page) -> Page:
    """One thing that goes wrong with a picture that was finished."""
    mishap = dice.choices((lay_things, add_glare, _folded, _moire, _shake), (20, 14, 28, 18, 20))[0]
    return mishap(dice, page)


def _folded(dice: Dice, page: Page) -> Page:
    return bend(dice, add_streak(dice, page))


def _frame(dice: Dice, page: Page, tilt: float, angle: float) -> Page:
    """Tilt the page, crop it around the board and choose a resolution."""
    corners = page.lattices[0][[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)
    side = float(np.ptp(corners[:, 0]))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners + np.clip(dice.noise(4, 2), -1.6, 1.6) * tilt * side) @ turn
    homography = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    points = project(homography, page.lattices[0]).reshape(-1, 2)
    tight = dice.chance(0.08 if tilt else 0.33)
    room = dice.arrays.uniform(*((-0.008, 0.012) if tight else (0.02, 0.3)), (2, 2)) * side
    if tight and not tilt and dice.chance(0.4):  # cropped just inside the border
        room = dice.arrays.uniform(-0.07, 0, (2, 2)) * page.cell_pixels
    elif not tilt and dice.chance(0.2):  # a phone's board fills the width
        room[:, 0] = dice.uniform(0, 0.02) * side
    if page.reach:
        room += page.reach * page.cell_pixels * dice.uniform(0.85, 1)
    low, high = points.min(axis=0) - room[0], points.max(axis=0) + room[1]
    homography = np.array([[1, 0, -round(low[0])], [0, 1, -round(low[1])], [0, 0, 1]]) @ homography
    width, height = np.ceil(high - low).astype(int).tolist()
    if tilt or angle:
        picture = cv2.warpPerspective(page.picture, homography, (width, height), borderMode=cv2.BORDER_REPLICATE)
    else:
        picture = cv2.getRectSubPix(
            page.picture, (width, height), (low.round() + (width - 1, height - 1) / np.array(2)).tolist()
        )
    lattices = tuple(project(homography, lattice) for lattice in page.lattices)
    zoom = dice.uniform(5.5 if not tilt else 7, 17) / page.smallest_print if dice.chance(0.4) else 1
    zoom = min(1, max(zoom, 13 / page.cell_pixels))
    if zoom < 1:
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        lattices = tuple((lattice + 0.5) * zoom - 0.5 for lattice in lattices)
    return replace(page, picture=picture, lattices=lattices, smallest_print=page.smallest_print * zoom)


def _moire(dice: Dice, page: Page) -> Page:
    """A screen's pixels beat against the camera's: straight, fanned or ringed bands, grey or in colour."""
    height, width = page.picture.shape[:2]
    xs, ys = np.arange(width, dtype="f"), np.arange(height, dtype="f")[:, None]
    gain, strength = np.ones((3, height, width), np.float32), dice.triangular(0.02, 0.34, 0.08)
    period, angle = dice.scale(2.5, max(12, 2 * page.cell_pixels)), dice.choice((0, dice.uniform(0, np.pi)))
    for turn in dice.choice(((0,), (0, np.pi / 2), (0, dice.uniform(0.05, 1.5)))):
        heading, rate = angle + turn + dice.spread(0.15), 2 * math.pi / period * dice.scale(0.8, 1.25)
        phase = rate * (xs * math.cos(heading) + ys * math.sin(heading))
        phase += clouds(dice, width, height, dice.randint(2, 4)) * dice.scale(0.3, 25)
        lag = dice.choice((0, dice.uniform(0.3, 2.1)))
        for channel, plane in enumerate(gain):
            plane += strength * (np.sin(phase + channel * lag) - 0.7)
        strength *= dice.uniform(0.4, 1)
    picture = cv2.add(page.picture, (dice.uniform(0, 40),) * 3)  # a screen's black glows
    return replace(page, picture=cv2.multiply(picture, cv2.merge(list(gain)), dtype=cv2.CV_8U))


def _shake(dice: Dice, page: Page) -> Page:
    """Smear the picture along a straight or curved path. A hand that jerks between two rests gives a double image."""
    time = np.linspace(-1, 1, 24)[:, None]
    length, angle = page.smallest_print * dice.uniform(0.04, 0.2), dice.uniform(0, np.pi)
    path = length * (time * (np.cos(angle), np.sin(angle)) + time**2 * dice.noise(2) * dice.choice((0, 0.4)))
    dwell = 1 + (np.abs(time[:, 0]) > 0.9) * dice.arrays.uniform(0, dice.choice((0, 12)), len(time))
    path = np.clip(path - np.average(path, axis=0, weights=dwell), -7, 7).round().astype(int)
    reach = np.abs(path).max()
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(kernel, tuple(path.T + reach), dwell / dwell.sum())
    return replace(page, picture=cv2.filter2D(page.picture, -1, kernel))


def _photograph(dice: Dice, page: Page) -> Page:
    if dice.chance(0.17):
        page = lay_things(dice, page)
    blur = page.smallest_print * dice.scale(0.015, 0.135 if page.smallest_print > 16 else 0.11)
    if dice.chance(0.22):
        page, blur = _shake(dice, page), blur / 2
    page = replace(page, picture=cv2.GaussianBlur(page.picture, (0, 0), blur))
    if dice.chance(0.06):
        page = add_streak(dice, page)
    if dice.chance(0.7 if page.on_screen else 0.1):  # a screen may show a photo of paper
        page = _moire(dice, page)
    picture, (height, width) = page.picture, page.picture.shape[:2]
    contrast = dice.triangular(0.3, 1, 0.85)
    picture = cv2.convertScaleAbs(picture, alpha=contrast, beta=(1 - contrast) * dice.uniform(120, 255))
    exposure = dice.uniform(0.35, 1.08)
    picture = shade(picture, _light(dice)[..., None] * exposure * (1 + dice.noise(3) * 0.06))
    if dice.chance(0.12):
        page = add_glare(dice, replace(page, picture=picture))
        picture = page.picture
    grain = dice.uniform(1, 2.5)
    noise = dice.noise(int(height / grain), int(width / grain)) * dice.scale(0.7, 8) * contrast * exposure
    picture = cv2.add(picture, cv2.merge([cv2.resize(noise, (width, height))] * 3), dtype=cv2.CV_8U)
    if dice.chance(0.35):  # phones sharpen
        amount = dice.uniform(0.4, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
    return replace(page, picture=_compress(picture, round(dice.triangular(35, 98, 88))))


def _light(dice: Dice) -> Floats:
    """Uneven light, perhaps with a cast shadow."""
    light = 1 + clouds(dice, 96, 96, dice.randint(2, 5)) * dice.scale(0.02, 0.16)
    if dice.chance(0.3):
        edge = clouds(dice, 96, 96, dice.randint(2, 5)) * dice.scale(2, 30)
        light *= 1 - dice.uniform(0.15, 0.6) * np.clip(edge, 0, 1)
    return np.asarray(np.clip(light, 0.25, 1.25))


def _compress(picture: Pixels, quality: int) -> Pixels:
    _, data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
