"""Turn each grid of a picture the right way up and read its cells."""

from dataclasses import replace

import numpy as np

from gridlens.vision.crops import dark_on_light
from gridlens.vision.flatten import CROP
from gridlens.vision.grounds import measure_grounds
from gridlens.vision.handwriting import with_handwriting
from gridlens.vision.inference import bundled
from gridlens.vision.junctions import as_xy
from gridlens.vision.looks import Look, first_look, second_look
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.roles import judge_roles
from gridlens.vision.search import survey
from gridlens.vision.values import BLANK, SYMBOLS, CellReadings, Floats, Lattice, Survey

_CLEAR_VOTE, _SPLIT_VOTE = 2, 4
_LARGE_BOARD_ODDS = np.array([16 if s == "0" else 6 if len(s) == 2 or s.isalpha() else 1 for s in SYMBOLS], np.float32)


def find_boards(pyramid: Pyramid, size: int | None, corners: Floats | None) -> tuple[Survey, list[CellReadings]]:
    found = survey(pyramid, bundled("junctions"), size=size, corners=corners)
    boards = [read_board(pyramid, lattice) for lattice in found.lattices]
    tops = [(board.lattice.corners[1] - board.lattice.corners[0]) @ (1, 1j) for board in boards]
    turns = {round(float(np.angle(top)) / (np.pi / 2)) % 4 for top in tops}  # that set each board upright
    if corners is None and len(turns) == 1 and (quarters := turns.pop()):
        lattices = _lattices_when_turned(pyramid, quarters, size)
        if len(lattices) >= len(boards):
            return replace(found, lattices=lattices), [read_board(pyramid, lattice) for lattice in lattices]
    return found, boards


def _lattices_when_turned(pyramid: Pyramid, quarters: int, size: int | None) -> tuple[Lattice, ...]:
    """Search an upright copy. Junctions are placed a little differently in it, which can tip a close reading."""
    turned = Pyramid(np.ascontiguousarray(np.rot90(pyramid.colour(0), quarters)))
    centre, turned_centre = (complex(each.width - 1, each.height - 1) / 2 for each in (pyramid, turned))
    return tuple(
        replace(lattice, points=as_xy((lattice.points @ (1, 1j) - turned_centre) * 1j**quarters + centre))
        for lattice in survey(turned, bundled("junctions"), size=size).lattices
    )


def read_board(pyramid: Pyramid, lattice: Lattice, *, is_upright: bool = False) -> CellReadings:
    """Unless the lattice `is_upright`, its cells say which way is up."""
    look = first_look(pyramid, lattice) if is_upright else _upright_look(pyramid, lattice)
    look, size = second_look(pyramid, look), lattice.size
    symbols = with_handwriting(pyramid, look) if size <= 9 else _with_rare_symbols(look.symbols)
    planes = dark_on_light(look.planes)
    top, right, bottom, left, caged, marked = look.marks.T.reshape(-1, size, size)
    ground, blot = measure_grounds(look.flat if planes is look.planes else ~look.flat)
    return CellReadings(
        lattice=look.lattice,
        flat=look.flat,
        crops=np.moveaxis(look.planes, 1, -1).reshape(size, size, CROP, CROP, 3),
        symbols=symbols.reshape(size, size, -1),
        entry=judge_roles(planes, symbols, look.lettering, look.caged).reshape(size, size),
        walls=np.stack([bottom[:-1] + top[1:], (right[:, :-1] + left[:, 1:]).T]) / 2,
        caged=caged,
        marked=marked,
        lettering=look.lettering[:, 1:].reshape(size, size, -1),
        ground=ground,
        covered=((blot > 20) | (blot < -40)).astype(np.float32),
        has_notes=np.zeros((size, size), np.float32),
        handwritten=len(look.handwritten),
    )


def _upright_look(pyramid: Pyramid, lattice: Lattice) -> Look:
    look = first_look(pyramid, lattice)
    votes = _votes(look)
    rival = 1 + int(votes[1:].argmax())
    if votes[rival] > votes[0] + _CLEAR_VOTE:
        return first_look(pyramid, lattice.turned(rival))
    # Handwriting on its head often passes for upright and splits the vote. The right way up, the vote is all but whole.
    if votes[rival] > _SPLIT_VOTE * votes[0]:
        turned = first_look(pyramid, lattice.turned(rival))
        if _votes(turned)[0] > votes[0] / _SPLIT_VOTE + _CLEAR_VOTE:
            return turned
    return look


def _votes(look: Look) -> Floats:
    """The logarithm of how likely each number of quarter turns is to set the board upright."""
    return np.asarray(np.maximum(1 - look.symbols[:, BLANK], look.caged) @ np.log(look.turns + 0.02))


def _with_rare_symbols(symbols: Floats) -> Floats:
    """The network expects 1 to 9, but on a large board the other symbols are as common."""
    weighed = symbols * _LARGE_BOARD_ODDS
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))
