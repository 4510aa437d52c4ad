"""Make a lattice hold the board's cells and no more, by where the marking network sees cells."""

import numpy as np

from gridlens.vision.lattice import LARGEST, SIZES
from gridlens.vision.markings import Markings, see_markings, with_ring
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.refit import refitted
from gridlens.vision.values import Floats

_MOST_ROUNDS = 5


def fitted_to_cells(pyramid: Pyramid, markings: Markings, *, has_blocks: bool) -> Markings | None:
    """With blocks, the board is ragged and begins with a row and a column of them. None if no board is left."""
    for _ in range(_MOST_ROUNDS):
        cells = with_ring(markings.is_cell) > 0.5
        cells = _joined_to_the_middle(cells) if has_blocks else cells
        rows, columns = (
            np.flatnonzero(each[:, 1:-1].mean(axis=1) > 0.5 * (not has_blocks)) - 1 for each in (cells, cells.T)
        )
        if not len(rows) or not len(columns):
            return None
        top, left = int(rows[0]) - has_blocks, int(columns[0]) - has_blocks
        shape = int(rows[-1]) + 1 - top, int(columns[-1]) + 1 - left
        if min(shape) < SIZES[0] or max(shape) > LARGEST:
            return None
        if (top, left, shape) == (0, 0, markings.lattice.shape):
            break
        if (
            min(top, left) >= 0
            and top + shape[0] <= markings.lattice.shape[0]
            and left + shape[1] <= markings.lattice.shape[1]
        ):
            return markings.window(top, left, *shape)
        grown = markings.lattice.window(top, left, *shape)
        markings = see_markings(pyramid, refitted(pyramid, grown) or grown)
    return markings


def _joined_to_the_middle(cells: Floats) -> Floats:
    """Without lone cells, and those of the ring that touch none of the board's: they are a neighbour's."""
    inner = np.pad(cells[1:-1, 1:-1], 2)
    return np.asarray(cells & (inner[:-2, 1:-1] | inner[2:, 1:-1] | inner[1:-1, :-2] | inner[1:-1, 2:]))
