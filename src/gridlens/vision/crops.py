"""Prepare cell crops for the cell network."""

import numpy as np

from gridlens.vision.flatten import CROP
from gridlens.vision.values import Floats, Pixels

_CENTRE = slice(6, CROP - 6)
_FAINTEST_INK = 0.2
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def planes_of(crops: Pixels) -> Pixels:
    """Crops of any leading shape as n × RGB × row × column."""
    return np.ascontiguousarray(np.moveaxis(crops, -1, -3)).reshape(-1, 3, CROP, CROP)


def worth_reading(planes: Pixels) -> Floats:
    """The cells with any mark that is not far fainter than the board's ink."""
    centres = planes[:, :, _CENTRE, _CENTRE].reshape(len(planes), 3, -1)
    ranges = (centres.max(axis=2) - centres.min(axis=2)).max(axis=1)
    return np.flatnonzero(ranges >= _FAINTEST_INK * np.sort(ranges)[int(0.9 * len(ranges))])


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
