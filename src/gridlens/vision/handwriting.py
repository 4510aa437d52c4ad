"""Read handwritten digits again, each centred and scaled by its own ink."""

import cv2
import numpy as np

from gridlens.vision.crops import is_ink_light
from gridlens.vision.flatten import cut, flatten
from gridlens.vision.inference import bundled
from gridlens.vision.looks import Look
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, Floats, Lattice, Pixels

WIDE_CELL, WIDE_MARGIN = 40, 6
"""A wider margin than the cell network's, since a pen crosses lines."""
WIDE_CROP = WIDE_CELL + 2 * WIDE_MARGIN
GLYPH = 32
DIGITS = slice(1, 10)

_ALONG = np.arange(WIDE_CROP, dtype=np.float32)
_CLEAR_OF_LINES = np.interp(np.abs(_ALONG - (WIDE_CROP - 1) / 2) / WIDE_CELL, (0.25, 0.43), (1, 0)).astype(np.float32)
_WINDOW = np.outer(_CLEAR_OF_LINES, _CLEAR_OF_LINES)
_INSIDE = slice(WIDE_MARGIN + 3, -WIDE_MARGIN - 3, 3)


def with_handwriting(pyramid: Pyramid, lattice: Lattice, look: Look) -> Floats:
    """The symbols, with the hand network's opinion of those that are handwritten or, beside them, unclear."""
    if not len(look.handwritten):
        return look.symbols
    symbols = look.symbols.copy()
    unclear = (symbols.max(axis=1) < 0.9) & (symbols[:, BLANK] < 0.8)
    cells = np.union1d(look.handwritten, np.flatnonzero(unclear))
    glyphs, seen = centre_ink(cut_wide(pyramid, lattice)[cells]), symbols[cells, DIGITS]
    symbols[cells, DIGITS] = bundled("hands")(glyphs=glyphs[:, None], seen=seen)[0] * seen.sum(axis=1, keepdims=True)
    return symbols


def cut_wide(pyramid: Pyramid, lattice: Lattice) -> Pixels:
    """The cells in reading order."""
    crops = cut(flatten(pyramid, lattice, WIDE_CELL, WIDE_MARGIN), WIDE_CELL, WIDE_CROP)
    return crops.reshape(-1, *crops.shape[2:])


def centre_ink(crops: Pixels) -> Floats:
    """Crops of `WIDE_CROP` pixels as glyphs of `GLYPH`, with the ground near 0 and the ink near 1."""
    ink = _ink(crops)
    mass = (ink - 0.35).clip(0, 0.5) * _WINDOW + 1e-6
    glyphs = np.empty((len(crops), GLYPH, GLYPH), np.float32)
    for glyph, whole, weights in zip(glyphs, ink, mass, strict=True):
        moments = cv2.moments(weights)
        x, y, wide, tall = (moments[name] / moments["m00"] for name in ("m10", "m01", "mu20", "mu02"))
        step = float(np.clip(5.6 * max(tall, 0.7 * wide) ** 0.5, 18, 48)) / GLYPH
        start = step * (GLYPH - 1) / 2
        to_crop = np.array([[step, 0, x - start], [0, step, y - start]])
        glyph[:] = cv2.warpAffine(whole, to_crop, (GLYPH, GLYPH), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    return glyphs


def _ink(crops: Pixels) -> Floats:
    """How far each pixel lies from its cell's ground towards the pen's colour."""
    ground = np.median(crops[:, _INSIDE, _INSIDE].reshape(len(crops), -1, 3), axis=1).astype(np.float32)
    away = crops.reshape(len(crops), -1, 3) - ground[:, None]
    # A crease's highlight can stand out more than the pen does, but on the other side of the ground.
    lighter = away.mean(axis=2) * _WINDOW.ravel()
    inked = (lighter > 0) == is_ink_light(lighter)
    weights = np.square(np.einsum("npc,npc->np", away, away) * _WINDOW.ravel()) * inked + 1e-6
    pen = (weights[:, None] @ away)[:, 0] / weights.sum(axis=1, keepdims=True)
    ink = away @ (pen / (np.square(pen).sum(axis=1, keepdims=True) + 9))[..., None]
    return np.asarray(ink.clip(-0.5, 1.5).reshape(crops.shape[:3]))
