"""Find the points where a grid's lines meet, with a small network."""

from dataclasses import dataclass

import cv2
import numpy as np

from gridlens.vision.crops import is_ink_light
from gridlens.vision.inference import Network
from gridlens.vision.values import Floats, Pixels

STRIDE = 4
"""Pixels to one position of the network's output."""
CROSSING, TEE, CORNER = range(3)

_LEAST_STRENGTH = 0.15
_MOST_JUNCTIONS = 1500


@dataclass(frozen=True, eq=False)
class Junctions:
    """The junctions of one view, strongest first."""

    points: Floats
    """Complex numbers, x + iy."""
    strength: Floats
    crossing: Floats
    """The probability that it is a crossing inside a grid, not a tee or a corner on its border."""


def as_xy(points: Floats) -> Floats:
    return np.stack([points.real, points.imag], axis=-1)


def enhance(view: Pixels) -> Floats:
    """Local contrast, compressed so that a faint hairline counts nearly as much as a heavy rule."""
    grey = view.astype(np.float32)
    detail = grey - cv2.blur(grey, (11, 11))
    size = np.abs(detail)
    return np.asarray(3 * detail / (size + cv2.blur(size, (25, 25)) + 1))


def find_junctions(view: Pixels, network: Network) -> Junctions:
    """Search a grey view whose sides are multiples of 16."""
    detail = enhance(view)
    (maps,) = network(view=(-detail if is_ink_light(detail) else detail)[None, None])
    strength = maps[0, 0]
    peaks = (strength >= cv2.dilate(strength, np.ones((3, 3), np.uint8))) & (strength > _LEAST_STRENGTH)
    rows, columns = np.nonzero(peaks)
    order = np.argsort(-strength[rows, columns], kind="stable")[:_MOST_JUNCTIONS]
    rows, columns = rows[order], columns[order]
    found = maps[0][:, rows, columns].astype(np.float64)
    points = (columns + 0.5 + found[1] + 1j * (rows + 0.5 + found[2])) * STRIDE - (0.5 + 0.5j)
    return Junctions(points, found[0], found[3 + CROSSING])
