"""Read pencil marks, from crops fine enough for digits a fifth of a cell tall."""

import numpy as np
from numpy.typing import NDArray

from gridlens.vision.flatten import cut, flatten
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, FOREIGN, SYMBOLS, Floats, Lattice, Pixels

NOTE_SYMBOLS = SYMBOLS[BLANK + 1 : FOREIGN]
NOTE_CELL, NOTE_MARGIN = 50, 3
NOTE_CROP = NOTE_CELL + 2 * NOTE_MARGIN
_INSIDE = slice(NOTE_MARGIN + 5, -NOTE_MARGIN - 5)
_NOISE = 10  # levels; keeps the grain of an empty cell from being scaled up into ink


def read_notes(crops: Pixels, clued: NDArray[np.bool_]) -> Floats:
    """The probability of each of `NOTE_SYMBOLS` in some cells of `cut_notes`. Those `clued` also hold a cage's clue.

    The cells are read together, since a board's marks share one layout.
    """
    planes = normalise_notes(crops)
    return np.asarray(bundled("notes")(cells=planes[None], clued=clued[None].astype(np.float32))[0][0])


def cut_notes(pyramid: Pyramid, lattice: Lattice) -> Pixels:
    return cut(flatten(pyramid, lattice, NOTE_CELL, NOTE_MARGIN), NOTE_CELL, NOTE_CROP)


def normalise_notes(crops: Pixels) -> Floats:
    """One board's crops as planes, with the ground at 0 and the ink positive. Paler ink than the rest stays paler."""
    planes = np.moveaxis(crops, -1, 1).astype(np.float32)
    planes -= np.median(planes[:, :, _INSIDE, _INSIDE][:, :, ::4, ::4], axis=(2, 3), keepdims=True)
    grey = planes[:, :, _INSIDE, _INSIDE].mean(axis=1).reshape(len(planes), -1)
    peaks = np.abs(grey).max(axis=1)
    polarity = np.where((grey * grey * grey).sum(axis=1) > 0, 1, -1)
    gain = 4 * polarity / (peaks + np.median(peaks) + _NOISE)
    return np.asarray((planes * gain.astype(np.float32)[:, None, None, None]).clip(-4, 4))
