"""What the vision stages hand on. Points are x, y in pixels of the picture that was searched."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from gridlens.vision import quads

Pixels = NDArray[Any]
"""8-bit pixels: rows × columns when grey, rows × columns × RGB when in colour."""
Floats = NDArray[Any]

SYMBOLS = ("", *"123456789", *(str(value) for value in range(10, 17)), "0", *"ABCDEFG", "?")
"""What a cell can show: nothing, a value as a number or a letter, or something that is no value."""
BLANK, FOREIGN = 0, len(SYMBOLS) - 1


@dataclass(frozen=True, eq=False)
class Outline:
    """A place where a grid may be: four corners, clockwise, and what proposed them."""

    corners: Floats
    source: Literal["contour", "hough", "frame", "junctions", "user"]


@dataclass(frozen=True, eq=False)
class Lattice:
    """Every intersection of a grid of rows × columns cells."""

    points: Floats
    """(rows + 1) × (columns + 1) × 2, row by row."""
    seen: NDArray[np.bool_]
    """Which points were found in the picture; the others follow from their neighbours."""
    evidence: float
    """From 0 to 1: how well the picture bears this lattice out."""
    overlapped: bool = False
    """Another grid shares one of its corners, as in a Samurai."""
    tile: float = 1
    """The share of a cell's side that its box takes. Flattening leaves out the gaps between boxes."""

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns of cells."""
        return self.points.shape[0] - 1, self.points.shape[1] - 1

    @property
    def size(self) -> int:
        """The side of a square lattice."""
        return len(self.points) - 1

    @cached_property
    def corners(self) -> Floats:
        """4 × 2, clockwise from the top left; anticlockwise in a mirrored picture."""
        return self.points[[0, 0, -1, -1], [0, -1, -1, 0]]

    @cached_property
    def cell_pixels(self) -> float:
        """The mean length of a cell's side."""
        return sum(quads.sides_of(self.corners)) / 2 / sum(self.shape)

    @cached_property
    def area(self) -> float:
        return quads.area(self.corners)

    @property
    def is_mirrored(self) -> bool:
        top_left, top_right, _, bottom_left = self.corners @ (1, 1j)
        return bool(((bottom_left - top_left) / (top_right - top_left)).imag < 0)

    def upright(self) -> "Lattice":
        """Numbered so that its rows run as nearly rightwards as they can, and not mirrored."""
        plain = self.turned(4) if self.is_mirrored else self
        top_left, top_right, bottom_right, bottom_left = plain.corners
        x, y = top_right - top_left + bottom_right - bottom_left
        return plain.turned(-round(float(np.arctan2(y, x)) / (np.pi / 2)) % 4)

    def way_to_match(self, other: "Lattice") -> int:
        """The way of `turned` that makes its rows and columns run as the other's do."""
        wanted = other.corners[[1, 3]] - other.corners[0]
        turned = (self.turned(way).corners for way in range(8))
        return int(np.argmax([np.vdot(corners[[1, 3]] - corners[0], wanted) for corners in turned]))

    def window(self, top: int, left: int, rows: int, columns: int) -> "Lattice":
        """A part of it. Beyond its sides, the lines are carried on."""
        margin = max(0, -top, -left, top + rows - self.shape[0], left + columns - self.shape[1])
        points = np.pad(self.points, ((margin, margin), (margin, margin), (0, 0)), "reflect", reflect_type="odd")
        part = np.s_[top + margin : top + margin + rows + 1, left + margin : left + margin + columns + 1]
        return replace(self, points=points[part], seen=np.pad(self.seen, margin)[part])

    def ringed(self) -> "Lattice":
        """With one more cell on every side."""
        return self.window(-1, -1, self.shape[0] + 2, self.shape[1] + 2)

    def turned(self, way: int) -> "Lattice":
        """The same lattice, numbered so that the flattened board turns `way` quarters anticlockwise.

        From 4 to 7, the board is then mirrored too, and the corners run anticlockwise.
        """
        across = -1 if way >= 4 else 1
        return replace(self, points=np.rot90(self.points, way)[:, ::across], seen=np.rot90(self.seen, way)[:, ::across])


@dataclass(frozen=True, eq=False)
class CellReadings:
    """One grid, upright, and what its cells seem to hold. Arrays start with row and column."""

    lattice: Lattice
    flat: Pixels
    """The board without perspective or curve, with a narrow margin."""
    crops: Pixels
    """rows × columns × side × side × RGB: what the cell network was shown."""
    symbols: Floats
    """The probability of each of `SYMBOLS`."""
    entry: Floats
    """The probability that the cell's symbol, if it has one, was added by a player."""
    walls: tuple[Floats, Floats]
    """The probability that each wall bounds a box, region or cage, in the form of `Structure`'s."""
    caged: Floats
    """The probability that the cell carries a cage's clue."""
    marked: Floats
    """The probability that the cell carries the mark of another rule: a diagonal, a thermometer, a sign."""
    ground: Floats
    """The RGB colour behind the ink. A board with light ink counts as its negative."""
    covered: Floats
    """The probability that the cell can't be seen, for glare, a finger, a pen, a pointer or a pop-up."""
    has_notes: Floats
    """The probability that the cell holds pencil marks."""
    handwritten: int = 0
    """How many of its symbols look handwritten."""
    other_ways: tuple[int, ...] = ()
    """The ways of `Lattice.turned` that the cells don't rule out, likeliest first."""
    way: int = 0
    """The one that they vote for."""


LAYOUTS: tuple[Literal["sudoku", "jigsaw", "killer", "kenken"], ...] = ("sudoku", "jigsaw", "killer", "kenken")
OtherGrid = Literal[
    "crossword", "word search", "nonogram", "calendar", "table", "chess board",
    "Kakuro", "Futoshiki", "Skyscrapers", "Suguru",
]  # fmt: skip
OTHER_GRIDS: tuple[OtherGrid, ...] = get_args(OtherGrid)
"""Grids that the wall network only names. The marking network reads the puzzles among them."""
CLUE_CHARACTERS = "0123456789+-*/"


@dataclass(frozen=True, eq=False)
class Clue:
    """The small print of one cell."""

    cell: tuple[int, int]
    crop: Pixels
    """Grey: what the clue network was shown."""
    texts: dict[str, float]
    """The likeliest texts in `CLUE_CHARACTERS` and their probabilities, best first. An empty text is no clue."""


@dataclass(frozen=True, eq=False)
class Structure:
    """How a board is divided.

    Walls are two arrays of probabilities: `[0][r, c]` lies below the cell in row r and column c, and `[1][c, r]`
    to its right.
    """

    layout: Floats
    """The probability of each of `LAYOUTS`, and then of `OTHER_GRIDS`."""
    region_walls: tuple[Floats, Floats]
    cage_walls: tuple[Floats, Floats]
    has_clue: Floats
    """Rows × columns of probabilities, as are the next two."""
    diagonal: Floats
    """The cell is marked as part of a diagonal."""
    marked: Floats
    """The cell carries the mark of some other rule."""
    clues: tuple[Clue, ...]
    """Read wherever a clue may be, if the board seems to have cages."""

    def chance_of(self, *names: str) -> float:
        """The probability that the grid is one of these, of `LAYOUTS` and `OTHER_GRIDS`."""
        return float(sum(self.layout[(LAYOUTS + OTHER_GRIDS).index(name)] for name in names))
