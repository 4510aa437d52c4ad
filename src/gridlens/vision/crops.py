"""Prepare cell crops for the cell network."""

import numpy as np

from gridlens.vision.flatten import CROP
from gridlens.vision.values import Floats, Pixels

_CENTRE = slice(6, CROP - 6)
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def planes_of(crops: Pixels) -> Pixels:
    """Crops of any leading shape as n × RGB × row × column."""
    return np.ascontiguousarray(np.moveaxis(crops, -1, -3)).reshape(-1, 3, CROP, CROP)


def ink_contrast(planes: Pixels) -> float:
    """How strongly this board's clues stand out: the yardstick that tells ink from show-through."""
    spreads = np.sort(planes[:, 1, 7:-7:2, 7:-7:2].reshape(-1, 81).astype(np.float32).std(axis=1))
    return float(spreads[int(0.9 * len(spreads))])


def is_ink_light(detail: Floats) -> bool:
    """Ink covers less than its ground does, so it skews the differences from the mean its own way."""
    return bool(np.vdot(detail * detail, detail) > 0)


def mark_strength(planes: Pixels) -> Floats:
    """Each cell's range of tones, as a share of that of the board's ink."""
    centres = planes[:, :, _CENTRE, _CENTRE].reshape(len(planes), 3, -1)
    ranges = (centres.max(axis=2) - centres.min(axis=2)).max(axis=1)
    return np.asarray((ranges + 1e-3) / (np.sort(ranges)[int(0.9 * len(ranges))] + 1e-3))


def dark_on_light(planes: Pixels) -> Pixels:
    """The cells, inverted if their ink is the lighter, so that a board and its negative look alike."""
    centres = planes[:, 1, _CENTRE, _CENTRE].reshape(len(planes), -1).astype(np.float32)
    return ~planes if is_ink_light(centres - centres.mean(axis=1, keepdims=True)) else planes


def normalise(planes: Pixels, contrast: float | Floats) -> Floats:
    """Take away each cell's ground, make its ink positive, and scale it by its own and the board's contrast."""
    cells = planes.astype(np.float32)
    centres = np.ascontiguousarray(cells[:, :, _CENTRE, _CENTRE]).reshape(len(cells), 3, -1)
    means = centres.mean(axis=2)
    grey = np.einsum("c,ncp->np", _LUMA, centres) - (means @ _LUMA)[:, None]
    squares = grey * grey
    # Ink covers less of a cell than its ground does, so the skew of the greys points to it.
    polarity = np.where(np.einsum("np,np->n", squares, grey) > 0, 1, -1)
    gain = polarity / (np.sqrt(squares.mean(axis=1)) + 0.3 * contrast + 1)
    cells -= means[..., None, None]
    cells *= gain.astype(np.float32)[:, None, None, None]
    return np.clip(cells, -6, 6, out=cells)
