"""Wear stored cells a little more each time that they are used, which costs far less than drawing new pages."""

import cv2
import numpy as np

from gridlens.vision.flatten import CROP
from gridlens.vision.values import Floats, Pixels
from training.labels import UNKNOWN

_PLACES = np.indices((CROP, CROP), np.float32) - (CROP - 1) / 2


def wear_some(rng: np.random.Generator, planes: Pixels, labels: Floats) -> None:
    """Change some cells in place, and forget the labels that no longer hold."""
    ways = rng.choice(4, len(planes), p=(0.74, 0.09, 0.1, 0.07))
    for number in np.flatnonzero(ways):
        cell = np.moveaxis(planes[number], 0, 2).astype(np.float32)
        worn = (_squeezed, _crossed, _smeared)[ways[number] - 1](rng, cell, float(labels["contrast"][number]))
        planes[number] = np.moveaxis(worn, 2, 0).clip(0, 255)
    labels["walls"][(ways == 1) | (ways == 2)] = UNKNOWN
    labels["height"][ways == 1] = 0


def _squeezed(rng: np.random.Generator, cell: Floats, contrast: float) -> Floats:
    """As where the lattice doesn't follow a fold."""
    linear = np.eye(2) + rng.normal(0, 0.08, (2, 2))
    shift = (CROP - 1) / 2 * (1 - linear.sum(axis=1)) + rng.normal(0, 1.3, 2)
    return cv2.warpAffine(cell, np.column_stack([linear, shift]), (CROP, CROP), borderMode=cv2.BORDER_REPLICATE)


def _crossed(rng: np.random.Generator, cell: Floats, contrast: float) -> Floats:
    """By a crease or a diagonal, which may be as strong as the ink."""
    angle = rng.integers(4) * np.pi / 4 + rng.normal(0, 0.12)
    distance = np.cos(angle) * _PLACES[0] + np.sin(angle) * _PLACES[1] - rng.normal(0, 5)
    line = np.exp(-np.square(distance / rng.uniform(0.5, 1.5)))
    line += rng.uniform(0, 0.4) * (distance > 0) * np.exp(-np.abs(distance) / rng.uniform(1, 12)) * rng.integers(2)
    darkening = min(0.9, rng.uniform(0.5, 4) * contrast / (cell.mean() + 1))
    return np.asarray(cell * (1 - darkening * line.clip(0, 1))[..., None])


def _smeared(rng: np.random.Generator, cell: Floats, contrast: float) -> Floats:
    """Shaken, and grainy."""
    path = np.linspace(-1, 1, 9)[:, None] * rng.normal(0, 1.1, 2).clip(-2.4, 2.4)
    kernel = np.zeros((5, 5), np.float32)
    np.add.at(kernel, tuple(path.round().astype(int).T + 2), 1 / len(path))
    grain = rng.standard_normal((CROP, CROP, 1), np.float32) * contrast * rng.uniform(0, 0.15)
    return np.asarray(cv2.filter2D(cell, -1, kernel) + grain)
