"""Read every puzzle of a picture."""

from dataclasses import replace
from time import monotonic

import numpy as np

from gridlens.errors import GridlensError
from gridlens.reading import thresholds
from gridlens.reading.attempts import read_best_look
from gridlens.reading.drawn import read_drawn
from gridlens.reading.keys import is_key_page, without_answer_keys
from gridlens.reading.notes import with_marks
from gridlens.reading.refusals import CAUSES, LARGEST_KEYPAD, Refusal, error_for, is_fragment, refuse_oblong
from gridlens.reading.settings import Settings
from gridlens.reading.values import PageReading, Reading, is_solved
from gridlens.vision import quads
from gridlens.vision.boards import read_boards
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import Survey, survey
from gridlens.vision.values import OTHER_GRIDS, CellReadings, Floats, Lattice, Pixels

_KEY_PAGE = "This page is taken for an answer key.", "To read one of its grids, give its corners."


def read_page(picture: Pixels, settings: Settings, *, may_be_key: bool = False) -> PageReading:
    """Find and read the puzzles of an RGB picture, in whose pixels any corners are given.

    `may_be_key` says that it is a later page of a book, so that it may hold the answers to earlier ones.
    """
    pyramid, corners = Pyramid(picture), np.array(settings.corners) if settings.corners else None
    found, outcomes, refusals = _read_grids(pyramid, settings, corners)
    refusals += [outcome for outcome in outcomes.values() if isinstance(outcome, str)]
    read = [outcome for outcome in outcomes.values() if isinstance(outcome, Reading)]
    boards, area = tuple(outcomes), pyramid.width * pyramid.height
    if may_be_key and corners is None and is_key_page(_without_glimpses(read), area):
        return PageReading(found, boards, (), GridlensError("no_puzzle", *_KEY_PAGE, ("corners",)), is_key=True)
    unkeyed = without_answer_keys(read, refusals, area)
    if puzzles := _without_glimpses(unkeyed):
        kept = {puzzle.board for puzzle in puzzles}
        left_out = tuple((board, _why_left_out(outcomes[board], unkeyed)) for board in boards if board not in kept)
        readings = tuple(with_marks(pyramid, puzzle) for puzzle in _in_reading_order(puzzles))
        return PageReading(found, boards, readings, None, left_out)
    refusals += [refuse_oblong(pyramid, oblong) for oblong in found.oblongs[:1]]
    if found.cut_off and not set(refusals) & {*OTHER_GRIDS}:
        refusals.append("cut off")
    return PageReading(found, boards, (), error_for(refusals))


def _read_grids(
    pyramid: Pyramid, settings: Settings, corners: Floats | None
) -> tuple[Survey, dict[CellReadings, Reading | Refusal], list[Refusal]]:
    """Of readings that overlap, such as an oblong and a square in it, only the best is kept.

    The refusals that come last are those of oblongs.
    """
    found = survey(pyramid, bundled("junctions"), size=settings.size, corners=corners)
    unrivalled = (
        each
        for each in found.oblongs
        if min(each.shape) > LARGEST_KEYPAD and not any(_outdoes(square, each) for square in found.lattices)
    )
    oblongs = [read_drawn(pyramid, each, settings, monotonic() + settings.time_limit) for each in unrivalled]
    readings = [each for each in oblongs if isinstance(each, Reading)]
    solved = [each.board.lattice for each in readings if each.status in ("solved", "unsure")]
    squares = tuple(
        each for each in found.lattices if not any(quads.overlap(each.corners, other.corners) for other in solved)
    )
    found, boards = read_boards(pyramid, replace(found, lattices=squares), settings.size, corners)
    outcomes = dict(read_best_look(pyramid, board, settings) for board in boards)
    outcomes = {board: _in_its_place(pyramid, found, board, each, settings) for board, each in outcomes.items()}
    outcomes |= {reading.board: reading for reading in readings}

    def merit(board: CellReadings) -> tuple[int, float]:
        outcome = outcomes[board]
        rank = {"solved": 3, "unsure": 2}.get(outcome.status, 1) if isinstance(outcome, Reading) else 0
        return rank, board.lattice.area * board.lattice.evidence

    best: list[CellReadings] = []
    for board in sorted(outcomes, key=merit, reverse=True):
        if not any(quads.overlap(board.lattice.corners, other.lattice.corners) for other in best):
            best.append(board)
    kept = {board: outcome for board, outcome in outcomes.items() if board in best}
    return found, kept, [each for each in oblongs if isinstance(each, str)]


def _outdoes(square: Lattice, oblong: Lattice) -> bool:
    """Whether the oblong is only this square, prolonged by keys or text, or cut short."""
    return square.evidence > oblong.evidence and not square.overlapped and quads.overlap(square.corners, oblong.corners)


def _in_its_place(
    pyramid: Pyramid, found: Survey, board: CellReadings, outcome: Reading | Refusal, settings: Settings
) -> Reading | Refusal:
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


def _why_left_out(outcome: Reading | Refusal, unkeyed: list[Reading]) -> str:
    if isinstance(outcome, str):
        return CAUSES[outcome]
    reason = "It is faint, and doesn't solve." if outcome in unkeyed else "It is taken for an answer key."
    return f"{reason} To read it, give its corners."


def _without_glimpses(readings: list[Reading]) -> list[Reading]:
    """Beside a solved puzzle, a grid that is barely seen and doesn't solve is not what the picture is of."""
    solved = [each for each in readings if each.status == "solved"]
    well_seen = [each for each in readings if each.board.lattice.evidence > thresholds.WELL_SEEN_LATTICE]
    return [each for each in readings if not solved or each in solved or each in well_seen]


def _in_reading_order(readings: list[Reading]) -> tuple[Reading, ...]:
    """Row by row, then from the left, as the page reads when it is upright."""
    top_left, top_right = readings[0].board.lattice.corners[:2] @ (1, 1j)
    is_mirrored = readings[0].board.lattice.is_mirrored

    def upright(reading: Reading) -> Floats:
        corners = np.asarray(reading.board.lattice.corners @ (1, 1j) / (top_right - top_left))
        return corners.conj() if is_mirrored else corners

    waiting = sorted(readings, key=lambda reading: upright(reading).imag.min())
    ordered: list[Reading] = []
    while waiting:
        middle = upright(waiting[0]).imag.mean()
        row = [reading for reading in waiting if upright(reading).imag.min() <= middle]
        ordered += sorted(row, key=lambda reading: upright(reading).real.mean())
        waiting = waiting[len(row) :]
    return tuple(ordered)
