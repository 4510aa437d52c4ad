"""A picture together with what was read in it."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from gridlens.errors import GridlensError
from gridlens.inputs.pixels import Picture, rescale
from gridlens.model import Cell
from gridlens.reading.digits import read_digits
from gridlens.reading.page import read_page
from gridlens.reading.settings import Settings
from gridlens.reading.values import PageReading, Reading
from gridlens.results import Answer, Point
from gridlens.solving import find_clashes
from gridlens.vision.moire import without_moire
from gridlens.vision.values import CellReadings, Floats, Pixels

# A board may be cut off by the picture's side, so a corner may lie this share of the picture beyond it.
_OVERHANG = 0.25
_AMPLE_CELL = 32  # pixels


@dataclass(frozen=True, eq=False)
class Sighting:
    """One board before the rules were applied, as arrays that start with its rows and columns."""

    lattice: Floats
    """x and y of every intersection, in pixels of the full upright picture."""
    crops: Pixels
    """Each cell as the network saw it: upright, with its walls, in RGB."""
    probabilities: Floats
    """Of a blank, and of each value from 1."""
    is_entry: Floats
    """The probability that a player wrote the cell's digit, if it has one."""


@dataclass(frozen=True, eq=False)
class Placement:
    """Where a puzzle lies in a picture, for drawing on it."""

    points: Floats
    """Its intersections, by row."""
    tile: float = 1
    """The share of a cell's side that its box takes."""
    clue_cells: Collection[Cell] = ()
    """Those in which a cage's clue is printed."""


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Picture
    page: PageReading

    @property
    def notes(self) -> tuple[str, ...]:
        """What is in the picture or its file, but in no result."""
        notes, readings = list(self.picture.notes), self.page.readings
        for number, reading in enumerate(readings, 1):
            notes += [f"Puzzle {number}: " * (len(readings) > 1) + note for note in reading.notes]
        for board, reason in self.page.left_out:
            corners = ",".join(f"{x:.0f},{y:.0f}" for x, y in self._corners(board))
            notes.append(f"The grid with the corners {corners} was left out. {reason}")
        return tuple(notes)

    @property
    def wants_detail(self) -> bool:
        """Whether a grid that isn't solved may have lost its print when the picture was reduced."""
        page, is_reduced = self.page, max(self.picture.size) < max(self.picture.full_size)
        if _has_solved(page):
            unsolved = (each.board.lattice for each in page.readings if each.status != "solved")
            return is_reduced and any(lattice.cell_pixels < _AMPLE_CELL for lattice in unsolved)
        return is_reduced and max((each.lattice.cell_pixels for each in page.boards), default=_AMPLE_CELL) < _AMPLE_CELL

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(
            Answer(
                puzzle=reading.puzzle,
                status=reading.status,
                solution=reading.solution,
                entries=reading.entries,
                marks=reading.marks,
                alphabet=reading.alphabet,
                doubts=reading.doubts,
                clashes=find_clashes(reading.puzzle, reading.alphabet) if reading.status == "none" else (),
                corners=self._corners(reading.board),
            )
            for reading in self.page.readings
        )

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        return tuple(self._sighting(reading) for reading in self.page.readings)

    def _sighting(self, reading: Reading) -> Sighting:
        board = reading.board
        digits, shape = read_digits(board, len(reading.alphabet)), board.entry.shape
        lattice = rescale(board.lattice.points, self.picture.size, self.picture.full_size)
        return Sighting(lattice, board.crops, digits.values.reshape(*shape, -1), digits.entry.reshape(shape))

    def placements(self, size: tuple[int, int]) -> list[Placement]:
        """Each puzzle's, in the picture at this width and height."""
        lattices = {reading: reading.board.lattice for reading in self.page.readings}
        return [
            Placement(rescale(lattice.points, self.picture.size, size), lattice.tile, _clue_cells(reading))
            for reading, lattice in lattices.items()
        ]

    def _corners(self, board: CellReadings) -> tuple[Point, ...]:
        clockwise = board.lattice.corners[[0, 3, 2, 1] if board.lattice.is_mirrored else [0, 1, 2, 3]]
        corners = rescale(clockwise, self.picture.size, self.picture.full_size)
        return tuple((round(x, 1), round(y, 1)) for x, y in corners.tolist())


def _clue_cells(reading: Reading) -> set[Cell]:
    clues = reading.structure.clues if reading.structure else ()
    return {clue.cell for clue in clues if next(iter(clue.texts), "")}


def read_scene(picture: Picture, settings: Settings, *, may_be_key: bool = False) -> Scene:
    def read(picture: Picture) -> Scene:
        corners = _reduced_corners(settings.corners, picture) if settings.corners else None
        placed = replace(settings, corners=corners)
        page = read_page(picture.pixels, placed, may_be_key=may_be_key)
        if not _has_solved(page) and (even := without_moire(picture.pixels)) is not None:
            again = read_page(even, placed, may_be_key=may_be_key)
            page = again if again.readings else page
        return Scene(picture, page)

    scene = read(picture)
    return read(replace(picture, pixels=picture.sharper())) if picture.sharper and scene.wants_detail else scene


def _has_solved(page: PageReading) -> bool:
    return any(reading.status == "solved" for reading in page.readings)


def _reduced_corners(corners: tuple[Point, ...], picture: Picture) -> tuple[Point, ...]:
    points = np.array(corners)
    if np.abs(points / picture.full_size - 0.5).max() > 0.5 + _OVERHANG:
        width, height = picture.full_size
        raise GridlensError(
            "no_puzzle",
            f"The corners lie outside the picture, which has {width}×{height} pixels when upright. "
            "Count x from its left and y from its top.",
        )
    return tuple((x, y) for x, y in rescale(points, picture.full_size, picture.size).tolist())
