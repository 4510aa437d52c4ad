"""Read every puzzle of a picture."""

import numpy as np

from gridlens.errors import GridlensError
from gridlens.reading import thresholds
from gridlens.reading.grids import read_grids
from gridlens.reading.keys import is_key_page, without_answer_keys
from gridlens.reading.notes import with_marks
from gridlens.reading.refusals import CAUSES, Refusal, error_for, refuse_oblong
from gridlens.reading.settings import Settings
from gridlens.reading.values import PageReading, Reading
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import OTHER_GRIDS, Floats, Pixels

_KEY_PAGE = "This page is taken for an answer key.", "To read one of its grids, give its corners."


def read_page(picture: Pixels, settings: Settings, *, may_be_key: bool = False) -> PageReading:
    """Find and read the puzzles of an RGB picture, in whose pixels any corners are given.

    `may_be_key` says that it is a later page of a book, so that it may hold the answers to earlier ones.
    """
    pyramid, corners = Pyramid(picture), np.array(settings.corners) if settings.corners else None
    found, outcomes, refusals = read_grids(pyramid, settings, corners)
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
