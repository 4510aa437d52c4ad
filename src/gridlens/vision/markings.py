"""See what is drawn on a board and around it: in each cell, on each edge, through it, and outside."""

from dataclasses import dataclass
from typing import Literal, get_args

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
_LEAST_NUMBER = 0.05


@dataclass(frozen=True, eq=False)
class Markings:
    """Probabilities at every half cell of a lattice and of the ring of cells around it.

    A place counts half cells from the ring's top left corner, so the centre of the lattice's first cell is 3, 3.
    """

    lattice: Lattice
    family: Floats
    """Of each of `FAMILIES`."""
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

    def chance_of(self, *families: Family) -> float:
        return float(sum(self.family[FAMILIES.index(family)] for family in families))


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
    flat = flatten_finely(pyramid, lattice.window(-1, -1, *(side + 2 for side in lattice.shape)))
    answers = bundled("markings")(board=wall_features(flat)[None])
    heads = {name: answer[0, 1:, 1:].squeeze() for name, answer in zip(MARKING_HEADS, answers, strict=True)}
    weights = on_board(heads["is_cell"]) + 0.1
    weights /= weights.sum()
    # The cells pool their views. Their mean logits would be far surer than any of them.
    family = (on_board(heads.pop("family")) * weights[..., None]).sum(axis=(0, 1))
    return Markings(lattice, family, tile=float((on_board(heads.pop("tile")) * weights).sum()), **heads)


def read_numbers(pyramid: Pyramid, markings: Markings, sort: str) -> dict[tuple[int, int], tuple[float, Clue]]:
    """Wherever one of `NUMBERS` may stand: the probability that it does, and its texts. The ring's first cell is -1."""
    at, lattice = NUMBERS.index(sort), markings.lattice
    present, boxes = with_ring(markings.has_number)[..., at], with_ring(markings.number_box)[..., 3 * at : 3 * at + 3]
    cells = zip(*(each.tolist() for each in (present > _LEAST_NUMBER).nonzero()), strict=True)
    wanted = {cell: boxes[cell].clip((-0.3, 0, 0.08), (0.9, 1, 0.75)) for cell in cells}
    clues = read_clues(pyramid, lattice.window(-1, -1, *present.shape), wanted)
    return {(clue.cell[0] - 1, clue.cell[1] - 1): (float(present[clue.cell]), clue) for clue in clues}
