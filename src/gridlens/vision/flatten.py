"""Undo perspective and curve, and cut a board into cells."""

from functools import lru_cache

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
    down, across = (_blend(cells, cell, margin, lattice.tile) for cells in lattice.shape)
    xs, ys = (down @ points[..., axis] @ across.T for axis in (0, 1))
    return cv2.remap(pyramid.colour(level), xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def cut(flat: Pixels, cell: int = CELL, crop: int = CROP) -> Pixels:
    """Each cell with its walls, as a view of rows × columns × `crop` × `crop` × RGB."""
    return sliding_window_view(flat, (crop, crop, 3))[::cell, ::cell, 0]


@lru_cache(maxsize=64)
def _blend(size: int, cell: int, margin: int, tile: float) -> Floats:
    """For each pixel along the flat board, its linear weights on the lattice lines."""
    position = (np.arange(size * cell + 2 * margin) + 0.5 - margin) / cell
    before = np.clip(np.floor(position).astype(int), 0, size - 1)
    position -= (position - before - 0.5) * (1 - tile)
    weights = np.zeros((len(position), size + 1), np.float32)
    weights[np.arange(len(position)), before] = 1 - (position - before)
    weights[np.arange(len(position)), before + 1] = position - before
    return weights
