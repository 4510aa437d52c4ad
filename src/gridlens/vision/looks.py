"""Show a board's cells to the cell network: once, again wherever that wasn't enough, and those around it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from gridlens.vision.crops import ink_contrast, mark_strength, normalise, planes_of, tallest_marks
from gridlens.vision.flatten import CELL, cut, flatten
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, SYMBOLS, CellReadings, Floats, Lattice, Pixels

_EMPTY_CELL = [
    np.array(row, np.float32) for row in (np.eye(len(SYMBOLS))[BLANK], [0.25] * 4, [0.5] * 4 + [0, 0], [0] * 4)
]
_FAINTEST_INK, _FAINTEST_PENCIL = 0.27, 0.15
_SPECK, SMALL_PRINT, USUAL_PRINT = 0.1, 0.32, 0.5  # heights, as shares of a cell
_SURE = 0.97
_MOST_SECOND_LOOKS = 8
_SHIFTS = ((0, 0), (2, 2))  # a pixel up and left, and a pixel down and right


@dataclass(frozen=True, eq=False)
class Look:
    """The cell network's outputs, with a row for each cell."""

    lattice: Lattice
    flat: Pixels
    planes: Pixels
    contrast: float
    symbols: Floats
    turns: Floats
    marks: Floats
    """Four walls, a cage's clue, and the mark of another rule."""
    lettering: Floats
    """Two measures of being handwritten, then the type's height and weight."""

    @property
    def caged(self) -> Floats:
        return self.marks[:, 4]

    @property
    def handwritten(self) -> Floats:
        """The numbers of the cells with a handwritten symbol."""
        return np.flatnonzero((self.lettering[:, 0] > 0) & (self.symbols[:, BLANK] < 0.8))


def first_look(pyramid: Pyramid, lattice: Lattice) -> Look:
    flat = flatten(pyramid, lattice)
    planes = planes_of(cut(flat))
    contrast = ink_contrast(planes)
    outputs = [row[None].repeat(len(planes), axis=0) for row in _EMPTY_CELL]

    def read(cells: Floats) -> None:
        if cells.any():
            for whole, part in zip(outputs, bundled("cells")(cells=normalise(planes[cells], contrast)), strict=True):
                whole[cells] = part

    # Half of a board is plainly empty, and the network would take as long over that half as over the rest.
    strength, look = mark_strength(planes), Look(lattice, flat, planes, contrast, *outputs)
    read(strength >= _FAINTEST_INK)
    if len(look.handwritten):
        read((strength >= _FAINTEST_PENCIL) & (strength < _FAINTEST_INK))
    return look


def second_look(pyramid: Pyramid, look: Look) -> Look:
    # A small board may keep a large one's type, which then passes for pencil marks.
    if look.lattice.size < 9 and look.caged.mean() < 0.25:
        height = tallest_marks(look.planes) / CELL
        if _SPECK < height < SMALL_PRINT:
            return _enlarged(pyramid, look, USUAL_PRINT / height)
    return _shifted(look)


def middles(pyramid: Pyramid, lattice: Lattice, zoom: float) -> Pixels:
    """Only the middle of each cell, `zoom` times as large."""
    cell = 2 * round(CELL * zoom / 2)
    inset = (cell - CELL) // 2
    return planes_of(cut(flatten(pyramid, lattice, cell)[inset:, inset:], cell))


def _enlarged(pyramid: Pyramid, look: Look, zoom: float) -> Look:
    planes = middles(pyramid, look.lattice, zoom)
    contrast = ink_contrast(planes)
    symbols, _, _, lettering = bundled("cells")(cells=normalise(planes, contrast))
    return replace(look, planes=planes, contrast=contrast, symbols=symbols, lettering=lettering)


def _shifted(look: Look) -> Look:
    """The least certain cells are read again from shifted crops, and their readings averaged."""
    sureness = look.symbols.max(axis=1)
    cells = [cell for cell in np.argsort(sureness)[:_MOST_SECOND_LOOKS].tolist() if sureness[cell] < _SURE]
    if not cells:
        return look
    wider, side = cv2.copyMakeBorder(look.flat, 1, 1, 1, 1, cv2.BORDER_REPLICATE), len(look.flat)
    rows, columns = np.divmod(cells, look.lattice.size)
    crops = [cut(wider[top : top + side, left : left + side])[rows, columns] for top, left in _SHIFTS]
    again = bundled("cells")(cells=normalise(planes_of(np.stack(crops)), look.contrast))[0]
    symbols = look.symbols.copy()
    symbols[cells] = (symbols[cells] + again.reshape(len(_SHIFTS), len(cells), -1).sum(axis=0)) / (1 + len(_SHIFTS))
    return replace(look, symbols=symbols)


def digits_around(pyramid: Pyramid, board: CellReadings) -> list[list[int]]:
    """For each side, the digit beyond each of its cells, or 0."""
    wider = np.pad(board.lattice.points, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    crops = cut(flatten(pyramid, replace(board.lattice, points=wider)))
    ring = np.stack([crops[0, 1:-1], crops[1:-1, -1], crops[-1, 1:-1], crops[1:-1, 0]])
    digits = bundled("cells")(cells=normalise(planes_of(ring), ink_contrast(planes_of(board.crops))))[0][:, 1:10]
    return list(np.where(digits.max(axis=1) > 0.6, digits.argmax(axis=1) + 1, 0).reshape(4, -1).tolist())
