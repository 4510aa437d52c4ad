"""Turn a flat page into a photo or a screenshot, carrying its lattices along."""

from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.pyramid import project
from gridlens.vision.values import Floats, Pixels
from training.synthetic.canvas import clouds, shade
from training.synthetic.dice import Dice
from training.synthetic.page import Page


def capture(dice: Dice, page: Page) -> Page:
    if dice.chance(0.13 if page.on_screen else 0.92):
        bent = page if page.on_screen else _bend(dice, page)
        framed = _frame(dice, bent, tilt=dice.scale(0.01, 0.1), angle=dice.spread(0.07))
        return replace(framed, picture=_photograph(dice, framed))
    framed = _frame(dice, page, tilt=0, angle=dice.uniform(-0.8, 0.8) if dice.chance(0.05) else 0)
    picture = framed.picture
    if dice.chance(0.15):
        picture = cv2.GaussianBlur(picture, (0, 0), framed.smallest_print * dice.uniform(0.02, 0.09))
    return replace(framed, picture=_compress(picture, dice.randint(35, 95)) if dice.chance(0.5) else picture)


def _cell_pixels(page: Page) -> float:
    return float(np.linalg.norm(np.diff(page.lattices[0], axis=0), axis=-1).mean())


def _bend(dice: Dice, page: Page) -> Page:
    """Curl, crease or crumple the paper."""
    if dice.chance(0.3):
        return page
    height, width = page.picture.shape[:2]
    cell, coarse = _cell_pixels(page) * min(1, len(page.lattices[0]) / 9), 48
    shift = np.dstack([clouds(dice, coarse, coarse, dice.randint(3, 5)) for _ in "xy"]) * cell * dice.scale(0.03, 0.22)
    if dice.chance(0.2):
        shift += np.dstack([clouds(dice, coarse, coarse, 14) for _ in "xy"]) * cell * dice.uniform(0.01, 0.05)
    light = np.ones((coarse, coarse), np.float32)
    if dice.chance(0.35):
        position = np.indices((coarse, coarse))[dice.randrange(2)] / coarse - dice.uniform(0.15, 0.85)
        fold = np.exp(-np.abs(position) / dice.uniform(0.04, 0.2))
        shift += fold[..., None] * np.clip(dice.noise(2), -1.3, 1.3) * cell * 0.25
        light -= dice.uniform(0, 0.4) * fold * (position > 0)
    field = cv2.resize(shift, (width, height))
    xs, ys = field[..., 0] + np.arange(width, dtype="f"), field[..., 1] + np.arange(height, dtype="f")[:, None]
    picture = cv2.remap(page.picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def follow(points: Floats) -> Floats:
        moved = points
        for _ in range(5):  # the field says where a pixel came from, so it is inverted by iteration
            x, y = np.moveaxis(np.clip(moved.round().astype(int), 0, (width - 1, height - 1)), -1, 0)
            moved = points - field[y, x]
        return moved

    picture = shade(picture, light) if light.min() < 1 else picture
    return replace(page, picture=picture, lattices=tuple(map(follow, page.lattices)))


def _frame(dice: Dice, page: Page, tilt: float, angle: float) -> Page:
    """Tilt the page, crop it around the board and choose a resolution."""
    corners = page.lattices[0][[0, 0, -1, -1], [0, -1, -1, 0]].astype(np.float32)
    side = float(np.ptp(corners[:, 0]))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    seen = (corners + np.clip(dice.noise(4, 2), -1.6, 1.6) * tilt * side) @ turn
    homography = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    points = project(homography, page.lattices[0]).reshape(-1, 2)
    tight = dice.chance(0.08 if tilt else 0.25)
    room = dice.arrays.uniform(*((-0.008, 0.012) if tight else (0.02, 0.3)), (2, 2)) * side
    if not tilt and dice.chance(0.2):  # a phone's board fills the width
        room[:, 0] = dice.uniform(0, 0.02) * side
    low, high = points.min(axis=0) - room[0], points.max(axis=0) + room[1]
    homography = np.array([[1, 0, -round(low[0])], [0, 1, -round(low[1])], [0, 0, 1]]) @ homography
    width, height = np.ceil(high - low).astype(int).tolist()
    picture = cv2.warpPerspective(page.picture, homography, (width, height), borderMode=cv2.BORDER_REPLICATE)
    lattices = tuple(project(homography, lattice) for lattice in page.lattices)
    zoom = dice.uniform(5.5 if not tilt else 7, 17) / page.smallest_print if dice.chance(0.4) else 1
    zoom = min(1, max(zoom, 13 / _cell_pixels(page)))
    if zoom < 1:
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        lattices = tuple((lattice + 0.5) * zoom - 0.5 for lattice in lattices)
    return replace(page, picture=picture, lattices=lattices, smallest_print=page.smallest_print * zoom)


def _photograph(dice: Dice, page: Page) -> Pixels:
    picture = page.picture
    height, width = picture.shape[:2]
    if page.on_screen and dice.chance(0.6):  # moiré
        wave = dice.noise(2) * dice.scale(0.2, 1.2)
        phase = np.arange(width) * wave[0] + np.arange(height)[:, None] * wave[1] + 4 * clouds(dice, width, height, 3)
        picture = shade(picture, 0.92 + dice.uniform(0.02, 0.1) * np.sin(phase.astype(np.float32)))
    blur = page.smallest_print * dice.scale(0.015, 0.135 if page.smallest_print > 16 else 0.11)
    if dice.chance(0.2):
        kernel = np.zeros((11, 11), np.float32)
        stroke = np.clip(dice.noise(2) * page.smallest_print * 0.1, -5, 5).round().astype(int)
        cv2.line(kernel, (5 - stroke).tolist(), (5 + stroke).tolist(), 1)
        if dice.chance(0.4):  # a hand that jerks between two rests gives a double image
            kernel[5 - stroke[1], 5 - stroke[0]] += dice.uniform(1, 4)
            kernel[5 + stroke[1], 5 + stroke[0]] += dice.uniform(1, 4)
        picture, blur = cv2.filter2D(picture, -1, kernel / kernel.sum()), blur / 2
    picture = cv2.GaussianBlur(picture, (0, 0), blur)
    contrast = dice.triangular(0.3, 1, 0.85)
    picture = cv2.convertScaleAbs(picture, alpha=contrast, beta=(1 - contrast) * dice.uniform(120, 255))
    exposure = dice.uniform(0.35, 1.08)
    picture = shade(picture, _light(dice)[..., None] * exposure * (1 + dice.noise(3) * 0.06))
    grain = dice.uniform(1, 2.5)
    noise = dice.noise(int(height / grain), int(width / grain)) * dice.scale(0.7, 8) * contrast * exposure
    picture = cv2.add(picture, cv2.merge([cv2.resize(noise, (width, height))] * 3), dtype=cv2.CV_8U)
    if dice.chance(0.35):  # phones sharpen
        amount = dice.uniform(0.4, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (5, 5)), -amount, 0)
    return _compress(picture, round(dice.triangular(35, 98, 88)))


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
