"""See what is drawn on a board and around it: in each cell, on each edge, through it, and outside."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from gridlens.vision.clues import read_clues
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.structure import flatten_finely, wall_features
from gridlens.vision.values import Clue, Floats, Lattice

Family = Literal["sudoku", "futoshiki", "skyscrapers", "kakuro", "suguru", "cages", "other"]
FAMILIES: tuple[Family, ...] = get_args(Family)
"""A "sudoku" is any board of boxes, of regions or of neither, with whatever marks."""
BADGES = ("", "disc", "square", "ring", "tip", "?")
"""Figures in a cell. A disc may be a bulb, a tip ends an arrow, and "?" is any other."""
SIGNS = ("", "<", "^", ">", "v", "o", "•", "X", "?")
"""Marks where cells meet, by their look: "v" is a letter or a chevron, and "o" a hollow dot or a bar."""
NUMBERS = ("across", "down", "outside")
"""A block's two clues, and a number beside the board."""
MARKING_HEADS = {
    "family": len(FAMILIES),
    "badge": len(BADGES),
    "sign": len(SIGNS),
    "is_cell": 1,
    "written": 1,
    "entry": 1,
    "covered": 1,
    "shaded": 1,
    "wall": 1,
    "link": 2,
    "has_number": len(NUMBERS),
    "number_box": 3 * len(NUMBERS),
    "tile": 1,
}
_LEAST_NUMBER = 0.02

Numbers = dict[tuple[str, tuple[int, int]], tuple[float, Clue]]
"""For one of `NUMBERS` and a cell, perhaps of the ring: the probability that there is such a number, and its texts."""


@dataclass(frozen=True, eq=False)
class Markings:
    """Probabilities at every half cell of a lattice and of the ring of cells around it.

    A place counts half cells from the ring's top left corner, so the centre of the lattice's first cell is 3, 3.
    """

    lattice: Lattice
    family: Family
    certainty: float
    """The probability of that family."""
    badge: Floats
    sign: Floats
    is_cell: Floats
    """The cell takes a digit: it is no block, and not off the board."""
    written: Floats
    entry: Floats
    covered: Floats
    shaded: Floats
    wall: Floats
    link: Floats
    """A line passes through the edge. At a corner, the first is for a falling line and the second for a rising one."""
    has_number: Floats
    """For each of `NUMBERS`."""
    number_box: Floats
    tile: float
    """The share of a cell's side that its box takes. It is 1 unless the boxes stand apart."""

    def window(self, top: int, left: int, rows: int, columns: int) -> "Markings":
        """Those of a part of the lattice."""
        part = np.s_[2 * top : 2 * (top + rows) + 5, 2 * left : 2 * (left + columns) + 5]
        maps: dict[str, Any] = {name: each[part] for name, each in vars(self).items() if isinstance(each, np.ndarray)}
        return replace(self, lattice=self.lattice.window(top, left, rows, columns), **maps)


def place_of(*cells: tuple[int, int]) -> tuple[int, int]:
    """The centre of a cell, or where two meet."""
    (top, left), (bottom, right) = cells[0], cells[-1]
    return top + bottom + 3, left + right + 3


def on_board(places: Floats) -> Floats:
    """One value for each of the lattice's own cells."""
    return places[3:-3:2, 3:-3:2]


def with_ring(places: Floats) -> Floats:
    """One value for each cell, those of the ring included."""
    return places[1::2, 1::2]


def inner_edges(places: Floats) -> tuple[Floats, Floats]:
    """The edges between the lattice's own cells, shaped like `Structure`'s walls."""
    return places[4:-4:2, 3:-3:2], places[3:-3:2, 4:-4:2].swapaxes(0, 1)


def see_markings(pyramid: Pyramid, lattice: Lattice) -> Markings:
    lattice = replace(lattice, tile=1)
    flat = flatten_finely(pyramid, lattice.ringed())
    answers = bundled("markings")(board=wall_features(flat)[None])
    heads = {name: answer[0, 1:, 1:].squeeze() for name, answer in zip(MARKING_HEADS, answers, strict=True)}
    weights = on_board(heads["is_cell"]) + 0.1
    weights /= weights.sum()
    families = (on_board(heads.pop("family")) * weights[..., None]).sum(axis=(0, 1))
    tile = float((on_board(heads.pop("tile")) * weights).sum())
    return Markings(lattice, FAMILIES[families.argmax()], float(families.max()), tile=tile, **heads)


def read_numbers(pyramid: Pyramid, markings: Markings) -> Numbers:
    ringed, numbers = markings.lattice.ringed(), {}
    for at, sort in enumerate(NUMBERS):
        present, boxes = with_ring(markings.has_number)[..., at], with_ring(markings.number_box)[..., 3 * at :][..., :3]
        cells = [(row, column) for row, column in np.argwhere(present > _LEAST_NUMBER).tolist()]
        wanted = {cell: boxes[cell].clip((-0.3, 0, 0.08), (0.9, 1, 0.75)) for cell in cells}
        for clue in read_clues(pyramid, ringed, wanted, bundled("numbers")) if wanted else ():
            cell = clue.cell[0] - 1, clue.cell[1] - 1
            numbers[sort, cell] = float(present[clue.cell]), replace(clue, cell=cell)
    return numbers
