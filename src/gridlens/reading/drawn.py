"""Read a board from what is drawn on it and around it."""

from dataclasses import replace
from time import monotonic

import numpy as np

from gridlens.errors import GridlensError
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
from gridlens.reading.variants import see_variant
from gridlens.vision.extent import fitted_to_cells, with_outer_cells_as_clues
from gridlens.vision.marked_boards import read_marked_board
from gridlens.vision.markings import FAMILIES, Family, Markings, Numbers, read_numbers, see_markings
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.refit import refitted
from gridlens.vision.structure import see_structure
from gridlens.vision.values import LAYOUTS, CellReadings, Lattice

_Outcome = Reading | Refusal | None
_USUAL_SHAPES = (9, 9), (SAMURAI.rows, SAMURAI.columns)
_OTHER_WAYS = (1, 3, 2, 4, 5, 6, 7)


def read_drawn(pyramid: Pyramid, lattice: Lattice, settings: Settings, deadline: float) -> _Outcome:
    """None if it has cages, is a plain Sudoku or Jigsaw, or is no puzzle of ours. Its print may turn the lattice."""
    found = see_markings(pyramid, lattice)
    family = _family_of(settings.kind) if settings.kind else found.family
    if family in ("cages", "other") or (family == "sudoku" and len(set(lattice.shape)) > 1):
        return None
    if family != "sudoku" and not settings.kind and found.certainty < 0.5:
        return None
    reader = _Reader(pyramid, family, settings, deadline)
    first = reader.read_fitted(found)
    if is_solved(first):
        return first
    if isinstance(first, Reading) and monotonic() < deadline and (again := refitted(pyramid, first.board.lattice)):
        second = reader.read(see_markings(pyramid, again))
        if is_solved(second):
            return second
    # Where no cell has a digit, only the clues' being legible tells which way is up.
    is_illegible = not isinstance(first, Reading) or (
        family == "skyscrapers" and (first.status == "none" or first.doubts)
    )
    if family in ("kakuro", "skyscrapers") and is_illegible:
        for way in (
            _OTHER_WAYS
            if lattice.evidence > thresholds.CLEAR_LATTICE and found.certainty > thresholds.MIN_FAMILY_CHANCE
            else ()
        ):
            turned = monotonic() < deadline and reader.read_fitted(see_markings(pyramid, found.lattice.turned(way)))
            if isinstance(turned, Reading) and turned.status == "solved" and (family == "kakuro" or not turned.doubts):
                return turned
    return first


def _family_of(kind: Kind) -> Family:
    others: Family = "cages" if kind in ("killer", "kenken") else "sudoku"
    return next((family for family in FAMILIES if family == kind), others)


class _Reader:
    def __init__(self, pyramid: Pyramid, family: Family, settings: Settings, deadline: float) -> None:
        self._pyramid, self._family, self._settings, self._deadline = pyramid, family, settings, deadline

    def read_fitted(self, found: Markings) -> _Outcome:
        """The lattice may have missed a row, or taken in the clues outside. A clear one has a second chance."""
        is_fixed = self._family != "kakuro" and self._settings.size
        is_fixed = is_fixed or (self._family == "sudoku" and found.lattice.shape in _USUAL_SHAPES)
        fitted = found if is_fixed else fitted_to_cells(self._pyramid, found, has_blocks=self._family == "kakuro")
        if fitted and self._family in ("futoshiki", "skyscrapers"):
            fitted = with_outer_cells_as_clues(found) or with_outer_cells_as_clues(fitted) or fitted
        outcome = self.read(fitted) if fitted else None
        if fitted is not found and not is_solved(outcome) and found.lattice.evidence > thresholds.WELL_SEEN_LATTICE:
            as_found = self.read(found) if monotonic() < self._deadline else None
            return as_found if is_solved(as_found) or outcome is None else outcome
        return outcome

    def read(self, markings: Markings) -> _Outcome:
        family, (rows, columns) = self._family, markings.lattice.shape
        is_free = family in ("kakuro", "suguru")
        if not is_free and (rows != columns or MAX_SIZE < rows != SAMURAI.rows):
            return None
        squares = SAMURAI.squares if rows == SAMURAI.rows and not is_free else ()
        largest = SAMURAI.digits if is_free or squares else rows
        markings, board = read_marked_board(self._pyramid, markings, largest, squares, may_turn=family != "kakuro")
        if family == "kakuro":
            board = replace(board, entry=np.ones_like(board.entry))
        numbers = read_numbers(self._pyramid, markings)
        try:
            if not isinstance(drawing := self._drawing_of(board, markings, numbers), Drawing):
                return drawing
            reading = judge_drawing(drawing, board, read_digits(board, drawing.largest), self._deadline)
        except GridlensError:
            if self._settings.rules:
                raise
            return None
        if reading.puzzle.kind in LAYOUTS and set(reading.puzzle.rules) <= set(self._settings.rules):
            return None
        if reading.status != "solved" and not self._settings.kind:
            if markings.certainty < thresholds.MIN_FAMILY_CHANCE:
                return None
            if self._pyramid.room(board.lattice.corners).min() < -board.lattice.cell_pixels / 2:
                return "cut off"
        return replace(reading, markings=markings, numbers=tuple(clue for _, clue in numbers.values()))

    def _drawing_of(self, board: CellReadings, markings: Markings, numbers: Numbers) -> Drawing | Refusal | None:
        kind, rules, (rows, columns) = self._settings.kind, self._settings.rules, board.lattice.shape
        if self._family == "kakuro":
            return see_kakuro(board, markings, numbers, rules)
        # Only the sizes of their regions tell a Suguru from a Jigsaw.
        if self._family == "suguru" and (
            (suguru := see_suguru(markings, rules)) or kind or not rows == columns <= MAX_SIZE
        ):
            return suguru

        def diagonals() -> float:
            return diagonal_marks(board, see_structure(self._pyramid, board.lattice, caged=False))

        return see_variant(board, markings, numbers, self._settings, diagonals)
