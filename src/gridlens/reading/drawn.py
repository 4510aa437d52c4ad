"""Read a board from what is drawn on it and around it."""

from dataclasses import replace
from time import monotonic

import numpy as np

from gridlens.model import MAX_SIZE, Kind
from gridlens.model.rules.houses import SAMURAI
from gridlens.reading import thresholds
from gridlens.reading.digits import read_digits
from gridlens.reading.drafts import Drawing, judge_drawing
from gridlens.reading.kakuro import see_kakuro
from gridlens.reading.marks import diagonal_marks
from gridlens.reading.refusals import Refusal
from gridlens.reading.settings import Settings
from gridlens.reading.suguru import see_suguru
from gridlens.reading.values import Reading, is_solved
from gridlens.reading.variants import blank_square, see_variant
from gridlens.vision.extent import fitted_to_cells
from gridlens.vision.marked_boards import read_marked_board
from gridlens.vision.markings import FAMILIES, Family, Markings, read_numbers, see_markings
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.refit import refitted
from gridlens.vision.structure import see_structure
from gridlens.vision.values import Lattice

_Outcome = Reading | Refusal | None
_OTHER_WAYS = (1, 3, 2, 4, 5, 6, 7)


def read_drawn(pyramid: Pyramid, lattice: Lattice, settings: Settings, deadline: float) -> _Outcome:
    """None if it has cages, is a plain Sudoku or Jigsaw, or is no puzzle of ours."""
    found = see_markings(pyramid, lattice.upright())
    family = _family_of(settings.kind) if settings.kind else found.family
    if family in ("cages", "other"):
        return None
    reader = _Reader(pyramid, family, settings, deadline)
    first = reader.read_fitted(found)
    if is_solved(first):
        return first
    if isinstance(first, Reading) and (again := refitted(pyramid, first.board.lattice)):
        second = reader.read(see_markings(pyramid, again))
        if is_solved(second):
            return second
    # Where no cell has a digit, only the clues' being legible tells which way is up.
    if family in ("kakuro", "skyscrapers") and not (isinstance(first, Reading) and first.status != "none"):
        for way in _OTHER_WAYS if lattice.evidence >= thresholds.CLEAR_LATTICE else ():
            turned = monotonic() < deadline and reader.read_fitted(see_markings(pyramid, found.lattice.turned(way)))
            if isinstance(turned, Reading) and turned.status == "solved" and (family == "kakuro" or not turned.doubts):
                return turned
    return first


def _family_of(kind: Kind) -> Family:
    return next(
        (family for family in FAMILIES if family == kind), "cages" if kind in ("killer", "kenken") else "sudoku"
    )


class _Reader:
    def __init__(self, pyramid: Pyramid, family: Family, settings: Settings, deadline: float) -> None:
        self._pyramid, self._family, self._settings, self._deadline = pyramid, family, settings, deadline

    def read_fitted(self, found: Markings) -> _Outcome:
        """The lattice may have missed a row, or taken in the clues outside. A clear one has a second chance."""
        is_fixed = self._family == "sudoku" or (self._settings.size and self._family != "kakuro")
        fitted = found if is_fixed else fitted_to_cells(self._pyramid, found, has_blocks=self._family == "kakuro")
        outcome = self.read(fitted) if fitted else None
        if fitted is not found and not is_solved(outcome) and found.lattice.evidence > thresholds.WELL_SEEN_LATTICE:
            as_found = self.read(found)
            return as_found if is_solved(as_found) or outcome is None else outcome
        return outcome

    def read(self, markings: Markings) -> _Outcome:
        family, settings, (rows, columns) = self._family, self._settings, markings.lattice.shape
        is_free = family in ("kakuro", "suguru")
        is_samurai = not is_free and rows == columns == SAMURAI.rows
        is_square = is_samurai or rows == columns <= MAX_SIZE
        if not (is_free or is_square):
            return None
        largest, squares = (9, SAMURAI.squares if is_samurai else ()) if is_free or is_samurai else (rows, ())
        markings, board = read_marked_board(self._pyramid, markings, largest, squares, may_turn=family != "kakuro")
        numbers = read_numbers(self._pyramid, markings)
        drawing: Drawing | Refusal | None
        if family == "kakuro":
            drawing, board = (
                see_kakuro(markings, numbers, settings.rules),
                replace(board, entry=np.ones_like(board.entry)),
            )
        elif (drawing := see_suguru(markings, settings.rules) if family == "suguru" else None) is None and is_square:
            blank = replace(blank_square(markings, settings.kind), rules=settings.rules)
            is_sudoku = blank.kind in ("sudoku", "jigsaw")
            diagonals = (
                diagonal_marks(board, see_structure(self._pyramid, board.lattice, caged=False)) if is_sudoku else 0
            )
            drawing = see_variant(board, markings, numbers, blank, diagonals)
        if not isinstance(drawing, Drawing):
            return drawing
        reading = judge_drawing(drawing, board, read_digits(board, drawing.largest), self._deadline)
        if (
            reading.status != "solved"
            and self._pyramid.room(board.lattice.corners).min() < -board.lattice.cell_pixels / 2
        ):
            return "cut off"
        if reading.status != "solved" and not settings.kind and markings.certainty < thresholds.MIN_FAMILY_CHANCE:
            return None
        return replace(reading, markings=markings, numbers=tuple(clue for _, clue in numbers.values()))
