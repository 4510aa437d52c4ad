"""Measure what lies behind the ink of each cell: paper, shading, glare, a finger."""

import cv2
import numpy as np

from gridlens.vision.flatten import CELL, MARGIN
from gridlens.vision.values import Floats, Pixels

_SIDE = CELL // 2
_INSIDE, _MIDDLE = slice(2, -2), slice(5, -5)


def measure_grounds(flat: Pixels) -> tuple[Floats, Floats]:
    """For each cell of a flattened board, the RGB colour of its ground, and the `blot` of `CellReadings`."""
    small = cv2.resize(flat[MARGIN:-MARGIN, MARGIN:-MARGIN], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    size = len(small) // _SIDE
    # The median wipes out lines, notes and small print, and keeps whatever is broad enough to hide a digit.
    cells = cv2.medianBlur(small, 5).reshape(size, _SIDE, size, _SIDE, 3).transpose(0, 2, 4, 1, 3)
    levels = np.sort(cells[..., _INSIDE, _INSIDE].reshape(size, size, 3, -1), kind="stable")
    low, ground, high = (levels[..., round(share * levels.shape[-1])].astype(np.float32) for share in (0.08, 0.5, 0.92))
    away = cells[..., _MIDDLE, _MIDDLE].mean(axis=(-2, -1)) - cv2.medianBlur(ground, 3)
    # A cell that an app highlights stands out too, but evenly.
    most = 1.5 * (high - low).max(axis=-1)
    return ground, away.min(axis=-1).clip(-most, most)
