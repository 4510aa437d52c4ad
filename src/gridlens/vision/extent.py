"""Make a lattice hold the board's cells and no more, by where the marking network sees cells."""

from dataclasses import replace

import numpy as np

from gridlens.vision.lattice import LARGEST, SIZES
from gridlens.vision.markings import NUMBERS, Markings, inner_edges, on_board, see_markings, with_ring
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


def with_outer_cells_as_clues(markings: Markings) -> Markings | None:
    """Clues in boxes of their own pass for cells. None if the board has other marks, or digits at its corners."""
    written, (rows, columns) = on_board(markings.written) > 0.5, markings.lattice.shape
    sides = np.concatenate([written[[0, -1], 1:-1].ravel(), written[1:-1, [0, -1]].ravel()])
    signs = sum((edges < 0.5).sum() for edges in inner_edges(markings.sign[..., 0]))
    outside = with_ring(markings.has_number).max(axis=2) > 0.5
    is_bare = signs < 2 and outside.sum() == outside[1:-1, 1:-1].sum()
    if (
        not is_bare
        or min(rows, columns) < SIZES[0] + 2
        or written[:: rows - 1, :: columns - 1].any()
        or sides.mean() < 0.5
    ):
        return None
    inner, height = markings.window(1, 1, rows - 2, columns - 2), markings.tile / 2
    has_number = (inner.written[..., None] + inner.has_number).clip(0, 1) * np.equal(NUMBERS, "outside")
    box = np.broadcast_to(np.tile((0.5 - height / 3, 0.5, height), len(NUMBERS)), inner.number_box.shape)
    return replace(inner, has_number=has_number, number_box=box)


def _joined_to_the_middle(cells: Floats) -> Floats:
    """Without lone cells, and those of the ring that touch none of the board's: they are a neighbour's."""
    inner = np.pad(cells[1:-1, 1:-1], 2)
    return np.asarray(cells & (inner[:-2, 1:-1] | inner[2:, 1:-1] | inner[1:-1, :-2] | inner[1:-1, 2:]))
