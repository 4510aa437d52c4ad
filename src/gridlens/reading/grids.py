"""Find a picture's grids, read each, and keep the best reading of each place."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import TypeVar

import numpy as np

from gridlens.errors import GridlensError
from gridlens.reading.attempts import Outcome, read_best_look
from gridlens.reading.drawn import read_drawn
from gridlens.reading.refusals import LARGEST_KEYPAD, Refusal, is_fragment, refuse_oblong
from gridlens.reading.settings import Settings
from gridlens.reading.values import Reading, is_solved
from gridlens.vision import quads
from gridlens.vision.boards import read_boards
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import Survey, survey
from gridlens.vision.values import CellReadings, Floats, Lattice

_Read = TypeVar("_Read")


def read_grids(
    pyramid: Pyramid, settings: Settings, corners: Floats | None
) -> tuple[Survey, dict[CellReadings, Outcome], list[Refusal]]:
    """Of readings that overlap, such as an oblong and a square in it, only the best is kept.

    The refusals that come last are those of oblongs.
    """
    found = survey(pyramid, bundled("junctions"), size=settings.size, corners=corners)
    misfits: list[GridlensError] = []

    def unless_misfit(read: Callable[..., _Read], grid: object, otherwise: _Read, *more: float) -> _Read:
        """The user's rules may be meant for another puzzle of the page."""
        try:
            return read(pyramid, grid, settings, *more)
        except GridlensError as error:
            misfits.append(error)
            return otherwise

    unrivalled = (
        each
        for each in found.oblongs
        if min(each.shape) > LARGEST_KEYPAD and not any(_outdoes(square, each) for square in found.lattices)
    )
    oblongs = [unless_misfit(read_drawn, each, None, monotonic() + settings.time_limit) for each in unrivalled]
    readings = [each for each in oblongs if isinstance(each, Reading)]
    solved = [each.board.lattice for each in readings if each.status in ("solved", "unsure")]
    squares = tuple(
        each for each in found.lattices if not any(quads.overlap(each.corners, other.corners) for other in solved)
    )
    found, boards = read_boards(pyramid, replace(found, lattices=squares), settings.size, corners)
    misfit: Outcome = "misfit"
    outcomes = dict(unless_misfit(read_best_look, board, (board, misfit)) for board in boards)
    outcomes = {board: _in_its_place(pyramid, found, board, each, settings) for board, each in outcomes.items()}
    outcomes |= {reading.board: reading for reading in readings}
    if misfits and not any(isinstance(each, Reading) for each in outcomes.values()):
        raise misfits[0]

    def merit(board: CellReadings) -> tuple[int, float]:
        outcome = outcomes[board]
        rank = {"solved": 3, "unsure": 2}.get(outcome.status, 1) if isinstance(outcome, Reading) else 0
        return rank, board.lattice.area * board.lattice.evidence

    best: list[CellReadings] = []
    for board in sorted(outcomes, key=merit, reverse=True):
        if not any(quads.overlap(board.lattice.corners, other.lattice.corners) for other in best):
            best.append(board)
    kept = {board: outcome for board, outcome in outcomes.items() if board in best}
    return found, _all_one_way_up(pyramid, kept, settings), [each for each in oblongs if isinstance(each, str)]


def _all_one_way_up(
    pyramid: Pyramid, outcomes: dict[CellReadings, Outcome], settings: Settings
) -> dict[CellReadings, Outcome]:
    """A board with only signs or dots doesn't show which way is up, so it follows a neighbour with print."""
    readings = [each for each in outcomes.values() if isinstance(each, Reading)]
    mute = [
        each
        for each in readings
        if not (np.any(np.add(each.puzzle.givens, each.entries)) or each.numbers or each.puzzle.cages)
    ]
    guide = next((each.board.lattice for each in readings if is_solved(each) and each not in mute), None)
    for reading in mute:
        lattice = reading.board.lattice
        if guide and (way := lattice.way_to_match(guide)):
            turned = read_drawn(pyramid, lattice.turned(way), settings, monotonic() + settings.time_limit)
            if isinstance(turned, Reading):
                outcomes = {board: each for board, each in outcomes.items() if each is not reading} | {
                    turned.board: turned
                }
    return outcomes


def _outdoes(square: Lattice, oblong: Lattice) -> bool:
    """Whether the oblong is only this square, prolonged by keys or text, or cut short."""
    return square.evidence > oblong.evidence and not square.overlapped and quads.overlap(square.corners, oblong.corners)


def _in_its_place(
    pyramid: Pyramid, found: Survey, board: CellReadings, outcome: Outcome, settings: Settings
) -> Outcome:
    """A square that doesn't solve may be a part of an oblong grid, or of one that is cut off."""
    if settings.size or settings.corners or is_solved(outcome) or (isinstance(outcome, Reading) and outcome.markings):
        return outcome
    lattice = board.lattice
    # A 9×9 that reads as a puzzle is one, whatever keys or ornaments prolong its lines.
    for oblong in found.oblongs:
        holds_it = oblong.area > lattice.area and quads.shared_area(oblong.corners, lattice.corners) > lattice.area / 2
        if holds_it and oblong.evidence > lattice.evidence and (isinstance(outcome, str) or lattice.size != 9):
            return refuse_oblong(pyramid, oblong)
    return "cut off" if is_fragment(pyramid, board) else outcome
