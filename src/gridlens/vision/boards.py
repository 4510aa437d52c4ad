"""Turn each grid of a picture the right way up and read its cells."""

from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.crops import planes_of
from gridlens.vision.flatten import CROP, cut, flatten
from gridlens.vision.handwriting import with_handwriting
from gridlens.vision.inference import bundled
from gridlens.vision.junctions import as_xy
from gridlens.vision.looks import Look, closer_look, look_at
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.roles import Roles, judge_roles
from gridlens.vision.search import Survey, survey
from gridlens.vision.values import BLANK, CellReadings, Floats, Lattice, Pixels

_WAY_PRIOR = np.log([0.9, 0.025, 0.025, 0.025, 0.019, 0.002, 0.002, 0.002])
"""For each way of `Lattice.turned`, as pictures come."""
_CLOSE_VOTE, _MOST_OTHER_WAYS = 2, 3
"""A way is still open if it loses by less for each voter. A sure vote counts about 4."""
_BLANK_SHARE = 0.6


def read_boards(
    pyramid: Pyramid, found: Survey, size: int | None = None, corners: Floats | None = None
) -> tuple[Survey, list[CellReadings]]:
    """The square ones. `size` and `corners` are those that the survey was given."""
    looks = [_look_at_board(pyramid, lattice) for lattice in found.lattices]
    upright = [lattice.turned(_way_up(look)) for lattice, (_, _, look) in zip(found.lattices, looks, strict=True)]
    ways = set(map(_way_of, upright))
    if corners is None and len(ways) == 1 and (way := ways.pop()):
        lattices = _lattices_when_upright(pyramid, way, size)
        if len(lattices) >= len(upright):
            return replace(found, lattices=lattices), [read_board(pyramid, lattice) for lattice in lattices]
    return found, [
        read_board(pyramid, turned) if _way_up(look) else _read_cells(pyramid, turned, flat, whole, look)
        for turned, (flat, whole, look) in zip(upright, looks, strict=True)
    ]


def _way_of(lattice: Lattice) -> int:
    """The way of `Lattice.turned` that sets the picture of this upright board upright."""
    top_left, _, _, bottom_left = lattice.corners @ (1, 1j)
    down = bottom_left - top_left
    return round(float(np.angle(down / 1j)) / (np.pi / 2)) % 4 + 4 * lattice.is_mirrored


def _lattices_when_upright(pyramid: Pyramid, way: int, size: int | None) -> tuple[Lattice, ...]:
    """Search an upright copy. Junctions are placed a little differently in it, which can tip a close reading."""
    size_upright = (pyramid.height, pyramid.width) if way % 2 else (pyramid.width, pyramid.height)
    axes = as_xy(np.array([-1 if way >= 4 else 1, 1j]) * 1j**way).T
    shift = np.subtract((pyramid.width, pyramid.height), 1) / 2 - axes @ np.subtract(size_upright, 1) / 2
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP  # several times as fast as NumPy's turning
    upright = Pyramid(cv2.warpAffine(pyramid.colour(0), np.column_stack([axes, shift]), size_upright, flags=flags))
    lattices = survey(upright, bundled("junctions"), size=size).lattices
    return tuple(replace(lattice, points=lattice.points @ axes.T + shift) for lattice in lattices)


def read_board(pyramid: Pyramid, lattice: Lattice, largest: int = 0, written: Floats | None = None) -> CellReadings:
    """The lattice is taken to be upright. `largest` is the highest value, if not its side.

    `written` may say how likely each cell is to hold a digit, with 0 for one that can't.
    """
    flat, whole, look = _look_at_board(pyramid, lattice, largest, written is None or written.ravel() > 0)
    board = _read_cells(pyramid, lattice, flat, whole, look, largest)
    return replace(board, way=_way_up(look, 1 if written is None else written.ravel()))


def _look_at_board(
    pyramid: Pyramid, lattice: Lattice, largest: int = 0, among: Floats | bool = True
) -> tuple[Pixels, Look, Look]:
    """The flat board, a look at its whole cells, and the best look at their symbols."""
    flat = flatten(pyramid, lattice)
    whole = look_at(planes_of(cut(flat)), bundled("cells"), largest, among)
    return flat, whole, closer_look(pyramid, lattice, whole, largest, among)


def _read_cells(
    pyramid: Pyramid, lattice: Lattice, flat: Pixels, whole: Look, look: Look, largest: int = 0
) -> CellReadings:
    shape, largest = lattice.shape, largest or lattice.size
    roles = judge_roles(look, shape)
    symbols = _in_context(with_handwriting(pyramid, lattice, look) if largest <= 9 else look.symbols, roles, largest)
    top, right, bottom, left, caged, marked, has_notes, _ = whole.marks.T.reshape(-1, *shape)
    return CellReadings(
        lattice=lattice,
        flat=flat,
        crops=np.moveaxis(look.planes, 1, -1).reshape(*shape, CROP, CROP, 3),
        symbols=symbols.reshape(*shape, -1),
        entry=roles.entry.reshape(shape),
        walls=((bottom[:-1] + top[1:]) / 2, (right[:, :-1] + left[:, 1:]).T / 2),
        caged=caged,
        marked=marked,
        ground=roles.ground.reshape(*shape, -1),
        covered=roles.covered.reshape(shape),
        has_notes=has_notes,
        handwritten=len(look.handwritten),
        other_ways=_other_ways(look),
    )


def _votes(look: Look, weights: Floats | float = 1) -> tuple[Floats, float]:
    """For each way, and the number of voters. Each symbol and cage's clue has a vote, and none has a veto."""
    voters = np.maximum(look.written, look.caged) * weights
    return voters @ np.log(look.turns + 0.02), float(voters.sum())


def _way_up(look: Look, weights: Floats | float = 1) -> int:
    return int((_votes(look, weights)[0] + _WAY_PRIOR).argmax())


def _other_ways(look: Look) -> tuple[int, ...]:
    votes, voters = _votes(look)
    close = [way for way in np.argsort(-votes).tolist() if way and votes[0] - votes[way] < _CLOSE_VOTE * voters]
    return tuple(close[:_MOST_OTHER_WAYS])


def _in_context(symbols: Floats, roles: Roles, size: int) -> Floats:
    """The symbols, given the rest of the board. Under a cover any might lie."""
    weighed = symbols.copy()
    weighed[:, BLANK] /= roles.odds
    weighed /= weighed.sum(axis=1, keepdims=True)
    unseen = np.zeros(symbols.shape[1], np.float32)
    unseen[BLANK], unseen[1 : size + 1] = _BLANK_SHARE, (1 - _BLANK_SHARE) / size
    return np.asarray(weighed + roles.covered[:, None] * (unseen - weighed))
