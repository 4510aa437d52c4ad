"""Turn a lattice the right way up and read its cells."""

from dataclasses import dataclass

import cv2
import numpy as np

from gridlens.vision.appearance import describe_symbols
from gridlens.vision.crops import normalise, planes_of, worth_reading
from gridlens.vision.flatten import cut, flatten, ink_contrast
from gridlens.vision.models import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, SYMBOLS, Board, Floats, Lattice, Pixels

_CAGED, _MARKED = 4, 5
_EMPTY_CELL = [
    np.array(row, np.float32) for row in (np.eye(len(SYMBOLS))[BLANK], [0.25] * 4, [0.5] * 4 + [0, 0], [0] * 4)
]
_SURE = 0.995
_MOST_SECOND_LOOKS = 8
_SHIFTS = ((0, 0), (2, 2))  # a pixel up and left, and a pixel down and right


@dataclass(frozen=True, eq=False)
class _Look:
    """The cell network's outputs, with a row for each cell."""

    lattice: Lattice
    flat: Pixels
    planes: Pixels
    contrast: float
    symbols: Floats
    turns: Floats
    marks: Floats
    lettering: Floats


def read_board(pyramid: Pyramid, lattice: Lattice) -> Board:
    look = _look(pyramid, lattice)
    votes = np.maximum(1 - look.symbols[:, BLANK], look.marks[:, _CAGED]) @ np.log(look.turns + 0.02)
    if (quarters := int(votes.argmax())) and votes[quarters] > votes[0] + 2:
        look = _look(pyramid, lattice.turned(quarters))
    symbols, size = _look_again(look), lattice.size
    entry = np.full(size * size, 0.5, np.float32)
    cells, features, places = describe_symbols(look.planes, symbols, look.lettering, look.marks[:, _CAGED])
    if len(cells):
        entry[cells] = bundled("roles")(features=features[None], places=places[None])[0][0]
    marks = look.marks.reshape(size, size, -1)
    return Board(
        lattice=look.lattice,
        flat=look.flat,
        crops=cut(look.flat),
        symbols=symbols.reshape(size, size, -1),
        entry=entry.reshape(size, size),
        walls=marks[..., :4],
        caged=marks[..., _CAGED],
        marked=marks[..., _MARKED],
    )


def _look(pyramid: Pyramid, lattice: Lattice) -> _Look:
    flat = flatten(pyramid, lattice)
    crops = cut(flat)
    planes, contrast = planes_of(crops), ink_contrast(crops)
    # Half of a board is plainly empty, and the network would take as long over that half as over the rest.
    read = worth_reading(planes)
    outputs = [np.tile(row, (len(planes), 1)) for row in _EMPTY_CELL]
    for whole, part in zip(outputs, bundled("cells")(cells=normalise(planes[read], contrast)), strict=True):
        whole[read] = part
    return _Look(lattice, flat, planes, contrast, *outputs)


def _look_again(look: _Look) -> Floats:
    """The symbols, with the least certain cells read again from shifted crops and averaged."""
    sureness = look.symbols.max(axis=1)
    cells = [cell for cell in np.argsort(sureness)[:_MOST_SECOND_LOOKS].tolist() if sureness[cell] < _SURE]
    if not cells:
        return look.symbols
    wider, side = cv2.copyMakeBorder(look.flat, 1, 1, 1, 1, cv2.BORDER_REPLICATE), len(look.flat)
    rows, columns = np.divmod(cells, look.lattice.size)
    crops = [cut(wider[top : top + side, left : left + side])[rows, columns] for top, left in _SHIFTS]
    again = bundled("cells")(cells=normalise(planes_of(np.stack(crops)), look.contrast))[0]
    symbols = look.symbols.copy()
    symbols[cells] = (symbols[cells] + again.reshape(len(_SHIFTS), len(cells), -1).sum(axis=0)) / (1 + len(_SHIFTS))
    return symbols
