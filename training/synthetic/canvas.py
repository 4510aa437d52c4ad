"""Painting on an RGB array."""

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic.colours import Colour
from training.synthetic.dice import Dice

_SUBPIXEL_BITS = 4


def blank(width: int, height: int, colour: Colour) -> Pixels:
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), colour, -1)
    return canvas


def overlap(canvas: Pixels, patch: Pixels, left: int, top: int) -> tuple[Pixels, Pixels]:
    """The parts of the canvas and of a patch placed on it that cover each other."""
    x0, y0 = max(left, 0), max(top, 0)
    x1 = max(x0, min(left + patch.shape[1], canvas.shape[1]))
    y1 = max(y0, min(top + patch.shape[0], canvas.shape[0]))
    return canvas[y0:y1, x0:x1], patch[y0 - top : y1 - top, x0 - left : x1 - left]


def stamp(canvas: Pixels, mask: Floats, x: float, y: float, colour: Colour) -> None:
    """Paint through a mask of values from 0 to 1, centred on x, y."""
    target, alpha = overlap(canvas, mask, round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2))
    if target.size:
        ink = blank(target.shape[1], target.shape[0], colour)
        target[:] = cv2.blendLinear(ink, target, alpha, 1 - alpha)


def fill(canvas: Pixels, x0: float, y0: float, x1: float, y1: float, colour: Colour, radius: float = 0) -> None:
    """A rectangle that excludes x1 and y1, with rounded corners if it has a radius."""
    left, top, right, bottom, r = round(x0), round(y0), round(x1) - 1, round(y1) - 1, int(radius)
    cv2.rectangle(canvas, (left + r, top), (right - r, bottom), colour, -1)
    if r:
        cv2.rectangle(canvas, (left, top + r), (right, bottom - r), colour, -1)
        for x in (left + r, right - r):
            for y in (top + r, bottom - r):
                cv2.circle(canvas, (x, y), r, colour, -1)


def rule(canvas: Pixels, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: int, dash: int = 0) -> None:
    """A level or upright line with square ends, dashed if `dash` gives a length."""
    left, top = round(x0 - width / 2), round(y0 - width / 2)
    right, bottom = left + round(x1 - x0) + width, top + round(y1 - y0) + width
    if not dash:
        fill(canvas, left, top, right, bottom, colour)
        return
    strip = canvas[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    along = strip if y1 > y0 else strip.swapaxes(0, 1)
    along[np.arange(len(along)) // dash % 2 == 0] = colour


def stroke(canvas: Pixels, points: Floats, colour: Colour, width: int, *, closed: bool = False) -> None:
    fixed = np.round(points * (1 << _SUBPIXEL_BITS)).astype(np.int32)
    cv2.polylines(canvas, [fixed], closed, colour, width, cv2.LINE_AA, _SUBPIXEL_BITS)


def clouds(dice: Dice, width: int, height: int, bumps: int) -> Floats:
    """Smooth noise of about unit spread, with `bumps` rises and falls across it."""
    return cv2.resize(dice.noise(bumps, bumps), (width, height), interpolation=cv2.INTER_CUBIC)


def shade(canvas: Pixels, gain: Floats) -> Pixels:
    """Multiply by a grey or RGB gain of any resolution."""
    gain = cv2.resize(gain.astype(np.float32), (canvas.shape[1], canvas.shape[0]))
    return cv2.multiply(canvas, gain if gain.ndim == 3 else cv2.merge([gain] * 3), dtype=cv2.CV_8U)
