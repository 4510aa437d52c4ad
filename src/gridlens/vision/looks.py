"""Show a board's cells to the cell network."""

from dataclasses import dataclass

import numpy as np

from gridlens.vision.crops import ink_contrast, mark_strength, normalise, planes_of
from gridlens.vision.flatten import CELL, cut, flatten
from gridlens.vision.inference import Network, bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, SYMBOLS, Floats, Lattice, Pixels

SMALL_PRINT, USUAL_PRINT = 0.32, 0.5  # heights, as shares of a cell

_EMPTY_CELL = [
    np.array(row, np.float32) for row in (np.eye(len(SYMBOLS))[BLANK], [1 / 8] * 8, [0.5] * 4 + [0] * 4, [0] * 12)
]
_INK_OVER_GRAIN, _FAINTEST_INK = 2.2, (0.08, 0.27)
_MOST_ZOOM = 3


@dataclass(frozen=True, eq=False)
class Look:
    """The cell network's outputs, with a row for each cell."""

    planes: Pixels
    strength: Floats
    """Each cell's range of tones, as a share of that of the board's ink."""
    symbols: Floats
    turns: Floats
    marks: Floats
    """Four walls, a cage's clue, the mark of another rule, pencil marks, and a cover."""
    lettering: Floats
    """Two measures of being handwritten, the type's height and weight, and a learned description of its style."""

    @property
    def written(self) -> Floats:
        return 1 - self.symbols[:, BLANK]

    @property
    def caged(self) -> Floats:
        return self.marks[:, 4]

    @property
    def handwritten(self) -> Floats:
        """The numbers of the cells with a handwritten symbol."""
        return np.flatnonzero((self.lettering[:, 0] > 0) & (self.written > 0.2))


def look_at(planes: Pixels, network: Network, largest: int = 0, among: Floats | bool = True) -> Look:
    """`largest` is the highest value, if not a square board's side. Cells that are not `among` pass for blank."""
    strength, contrast = mark_strength(planes), ink_contrast(planes)
    large = np.array([(largest or len(planes) ** 0.5) > 9], np.float32)
    outputs = [row[None].repeat(len(planes), axis=0) for row in _EMPTY_CELL]

    def read(cells: Floats) -> None:
        if (cells := cells & among).any():
            parts = network(cells=normalise(planes[cells], contrast), large=large)
            for whole, part in zip(outputs, parts, strict=True):
                whole[cells] = part

    # Half of a board is plainly empty, and the network would take as long over that half as over the rest.
    grain = np.sort(strength)[len(planes) // 8]
    inked, look = strength >= np.clip(_INK_OVER_GRAIN * grain, *_FAINTEST_INK), Look(planes, strength, *outputs)
    read(inked)
    if len(look.handwritten):  # pencil can be fainter than the paper's grain
        read(~inked & (strength >= _FAINTEST_INK[0]))
    return look


def closer_look(pyramid: Pyramid, lattice: Lattice, look: Look, largest: int = 0, among: Floats | bool = True) -> Look:
    """Small print has too few pixels in a whole cell, so it is read again at the usual size."""
    printed = look.lettering[look.written > 0.2]
    if not len(printed) or look.caged.mean() > 0.15:
        return look
    height = 0.5 + np.sort(printed[:, 2])[len(printed) // 2] / 5
    if height > SMALL_PRINT or len(look.handwritten) > len(printed) / 2:
        return look
    enlarged = middles(pyramid, lattice, USUAL_PRINT / max(height, USUAL_PRINT / _MOST_ZOOM))
    return look_at(enlarged, bundled("cells"), largest, among)


def middles(pyramid: Pyramid, lattice: Lattice, zoom: float) -> Pixels:
    """Only the middle of each cell, `zoom` times as large."""
    cell = 2 * round(CELL * zoom / 2)
    inset = (cell - CELL) // 2
    return planes_of(cut(flatten(pyramid, lattice, cell)[inset:, inset:], cell))
