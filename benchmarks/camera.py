"""What a decent phone photo does to a flat picture. It shares nothing with the training data's generator."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

_MAX_TURN_DEGREES = 8
_MAX_TILT_DEGREES = 20
_MAX_BULGE = 0.025
"""How far the curve moves a line, as a share of the page's shorter side."""
_SURROUND = 0.05


def photograph(page: Image.Image, target: Path, rng: Generator) -> None:
    """Save `page` as a JPEG at about its own scale: tilted, curved, shaded and slightly blurred, with all in view."""
    pixels = _lay_on_desk(np.asarray(page.convert("RGB")), rng)
    lit = pixels * _light(pixels.shape[:2], rng)
    blurred = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.5, 1.2))
    grain = rng.standard_normal((*pixels.shape[:2], 1), np.float32) * rng.uniform(1.5, 4)
    photo = Image.fromarray(np.clip(blurred + grain, 0, 255).astype(np.uint8))
    photo.save(target, "JPEG", quality=int(rng.integers(70, 93)))


def _lay_on_desk(page: Array, rng: Generator) -> Array:
    height, width = page.shape[:2]
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    seen = _project(corners, rng)
    surround = _SURROUND * max(width, height)
    seen += surround - seen.min(axis=0)
    columns, rows = (seen.max(axis=0) + surround).astype(int)
    every_pixel = np.dstack(np.meshgrid(np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32)))
    source = cv2.perspectiveTransform(every_pixel, cv2.getPerspectiveTransform(seen, corners))

    # A page rises from the spine along one axis, which bows the lines along it and crowds those across it.
    along = int(rng.random() < 0.25)
    bulge = float(rng.uniform(0.3, 1) * rng.choice((-1, 1))) * _MAX_BULGE * min(width, height)
    angle = source[..., along] / (width, height)[along] * rng.uniform(2.5, 4.5) + rng.uniform(-0.6, 0.6)
    source[..., 1 - along] += bulge * np.sin(angle)
    source[..., along] += bulge * 0.5 * np.cos(angle)
    desk = (rng.uniform(60, 190) * rng.uniform((1, 0.85, 0.7), (1.1, 1, 1))).tolist()
    return cv2.remap(page, source[..., 0], source[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_CONSTANT, desk)


def _project(corners: Array, rng: Generator) -> Array:
    """Where a pinhole camera that is neither level nor straight sees the corners."""
    tilt = rng.uniform(0.2, 1) * _MAX_TILT_DEGREES * np.exp(2j * np.pi * rng.random())
    turn = rng.uniform(-1, 1) * _MAX_TURN_DEGREES
    rotation = cv2.Rodrigues(np.radians([tilt.real, tilt.imag, turn]))[0]
    points = (corners - corners.mean(axis=0)) @ rotation[:, :2].T
    distance = corners.max() * rng.uniform(1.3, 2)
    return np.asarray(points[:, :2] * distance / (distance + points[:, 2:]), np.float32)


def _light(shape: tuple[int, ...], rng: Generator) -> Array:
    """The gain of each pixel and channel: a lamp's tint and falloff, and the soft edge of a shadow."""
    x, y = np.meshgrid(np.linspace(-1, 1, 96), np.linspace(-1, 1, 96))
    lamp_x, lamp_y = rng.uniform(-1, 1, 2)
    falloff = 1 - rng.uniform(0.1, 0.35) * np.hypot(x - lamp_x, y - lamp_y) / 2.8
    direction = rng.uniform(0, 2 * np.pi)
    past_edge = x * np.cos(direction) + y * np.sin(direction) - rng.uniform(-0.2, 0.7)
    shadow = 1 - rng.uniform(0.05, 0.35) / (1 + np.exp(-past_edge / rng.uniform(0.03, 0.2)))
    tint = rng.uniform(0.82, 0.98) * np.array([1, rng.uniform(0.95, 1), rng.uniform(0.85, 1)])
    gain: Array = ((falloff * shadow)[..., None] * tint).astype(np.float32)
    return cv2.resize(gain, (shape[1], shape[0]))
