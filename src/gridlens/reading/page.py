"""Read every puzzle of a picture."""

from dataclasses import replace

import numpy as np

from gridlens.errors import ErrorCode, GridlensError
from gridlens.puzzle import Kind
from gridlens.reading.sudoku import Refusal, read_sudoku
from gridlens.reading.values import PageReading, Reading
from gridlens.vision import quads
from gridlens.vision.boards import read_board
from gridlens.vision.models import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import survey
from gridlens.vision.values import Floats, Pixels

_TYPE_IT = "If it is a plain Sudoku, say so with --kind sudoku."
_RETAKE = "Take the picture closer and sharper, with the whole grid in view, or give its corners with --corners."
_REFUSALS: dict[Refusal, tuple[ErrorCode, str]] = {
    "cages": ("unsupported", f"This looks like a KenKen or a Killer, which can't be read from pictures. {_TYPE_IT}"),
    "regions": ("unsupported", f"This grid has irregular regions, which can't be read from pictures. {_TYPE_IT}"),
    "variant": ("unsupported", f"This grid has marks of extra rules, such as diagonals or signs. {_TYPE_IT}"),
    "shape": ("no_puzzle", "A grid was found, but no Sudoku has its size. Show all of it, or give --size."),
    "illegible": ("no_puzzle", f"A grid was found, but its cells don't read as a Sudoku's digits. {_RETAKE}"),
    "empty": ("no_puzzle", f"A grid was found, but it has too few printed clues to be a puzzle. {_RETAKE}"),
}
_LONE_KEY_AREA = 0.12  # of the picture


def read_page(
    picture: Pixels,
    *,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Floats | None = None,
    time_limit: float = 10.0,
) -> PageReading:
    """Find and read the puzzles of an RGB picture. `kind`, `size` and `corners` overrule detection."""
    pyramid = Pyramid(picture)
    found = survey(pyramid, bundled("junctions"), size=size, corners=corners)
    boards = tuple(read_board(pyramid, lattice) for lattice in found.lattices)
    if kind not in (None, "sudoku"):
        error = GridlensError("unsupported", f"A {kind} can't be read from a picture. Give it as JSON instead.")
        return PageReading(found, boards, (), error)
    outcomes = [read_sudoku(board, time_limit, insist=kind is not None) for board in boards]
    refusals = [outcome for outcome in outcomes if isinstance(outcome, str)]
    readings = [outcome for outcome in outcomes if isinstance(outcome, Reading)]
    readings = _without_answer_keys(readings, refusals, pyramid.width * pyramid.height)
    if readings:
        return PageReading(found, boards, _in_reading_order(readings), None)
    reasons = (reason for refusal, reason in _REFUSALS.items() if refusal in refusals)
    return PageReading(found, boards, (), GridlensError(*next(reasons, ("no_puzzle", f"No grid was found. {_RETAKE}"))))


def _without_answer_keys(readings: list[Reading], refusals: list[Refusal], picture_area: int) -> list[Reading]:
    """A fully printed grid counts only when it is what the picture is of."""
    puzzles = [reading for reading in readings if np.mean(np.array(reading.puzzle.givens) > 0) < 0.9]
    if puzzles or any(_REFUSALS[refusal][0] == "unsupported" for refusal in refusals):
        return puzzles
    # A small one probably stands beside a puzzle that was missed.
    return [
        replace(key, status="unsure")
        if key.status == "solved" and quads.area(key.board.lattice.corners) < _LONE_KEY_AREA * picture_area
        else key
        for key in readings
    ]


def _in_reading_order(readings: list[Reading]) -> tuple[Reading, ...]:
    """Row by row, then from the left, as the page reads when it is upright."""
    top_left, top_right = readings[0].board.lattice.corners[:2] @ (1, 1j)

    def upright(reading: Reading) -> Floats:
        return np.asarray(reading.board.lattice.corners @ (1, 1j) / (top_right - top_left))

    waiting = sorted(readings, key=lambda reading: upright(reading).imag.min())
    ordered: list[Reading] = []
    while waiting:
        middle = upright(waiting[0]).imag.mean()
        row = [reading for reading in waiting if upright(reading).imag.min() <= middle]
        ordered += sorted(row, key=lambda reading: upright(reading).real.mean())
        waiting = waiting[len(row) :]
    return tuple(ordered)
