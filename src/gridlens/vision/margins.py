"""Read what stands around a board, in line with its rows and columns."""

from dataclasses import replace

import numpy as np

from gridlens.vision.crops import normalise, planes_of
from gridlens.vision.flatten import cut, flatten, ink_contrast
from gridlens.vision.models import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import CellReadings


def digits_around(pyramid: Pyramid, board: CellReadings) -> list[list[int]]:
    """For each side, the digit beyond each of its cells, or 0."""
    wider = np.pad(board.lattice.points, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    crops = cut(flatten(pyramid, replace(board.lattice, points=wider)))
    ring = np.stack([crops[0, 1:-1], crops[1:-1, -1], crops[-1, 1:-1], crops[1:-1, 0]])
    digits = bundled("cells")(cells=normalise(planes_of(ring), ink_contrast(board.crops)))[0][:, 1:10]
    return list(np.where(digits.max(axis=1) > 0.6, digits.argmax(axis=1) + 1, 0).reshape(4, -1).tolist())
