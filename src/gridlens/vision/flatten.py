"""Undo perspective and curve, and cut a board into cells."""

from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gridlens.vision.pyramid import Pyramid, level_transform
from gridlens.vision.values import Floats, Lattice, Pixels

CELL = 28
MARGIN = 2
CROP = CELL + 2 * MARGIN


def flatten(pyramid: Pyramid, lattice: Lattice, cell: int = CELL, margin: int = MARGIN) -> Pixels:
    """The board with every intersection moved onto a square lattice of `cell` pixels."""
    level = pyramid.level_for(lattice.cell_pixels / cell)
    scale, shift = level_transform(level)
    points = (lattice.points * scale + shift).astype(np.float32)
    blend = _blend(lattice.size, cell, margin)
    xs, ys = (blend @ points[..., axis] @ blend.T for axis in (0, 1))
    return cv2.remap(pyramid.colour(level), xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def cut(flat: Pixels) -> Pixels:
    """Each cell with its walls, as a view of size × size × `CROP` × `CROP` × RGB."""
    return sliding_window_view(flat, (CROP, CROP, 3))[::CELL, ::CELL, 0]


def cut_enlarged(pyramid: Pyramid, lattice: Lattice, zoom: float) -> Pixels:
    """Like `cut`, but only the middle of each cell, `zoom` times as large."""
    cell = 2 * round(CELL * zoom / 2)
    inset = (cell - CELL) // 2
    flat = flatten(pyramid, lattice, cell)[inset:, inset:]
    return sliding_window_view(flat, (CROP, CROP, 3))[::cell, ::cell, 0]


def ink_contrast(crops: Pixels) -> float:
    """How strongly this board's clues stand out: the yardstick that tells ink from show-through."""
    centres = crops[..., 7:-7:2, 7:-7:2, 1].reshape(-1, 81).astype(np.float32)
    spreads = np.sort(centres.std(axis=1))
    return float(spreads[int(0.9 * len(spreads))])


@cache
def _blend(size: int, cell: int, margin: int) -> Floats:
    """For each pixel along the flat board, its linear weights on the lattice lines."""
    position = (np.arange(size * cell + 2 * margin) + 0.5 - margin) / cell
    before = np.clip(np.floor(position).astype(int), 0, size - 1)
    weights = np.zeros((len(position), size + 1), np.float32)
    weights[np.arange(len(position)), before] = 1 - (position - before)
    weights[np.arange(len(position)), before + 1] = position - before
    return weights
