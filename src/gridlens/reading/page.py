"""Read every puzzle of a picture."""

from dataclasses import replace
from time import monotonic

import numpy as np

from gridlens.errors import GridlensError
from gridlens.reading import thresholds
from gridlens.reading.board import read_puzzle
from gridlens.reading.notes import with_marks
from gridlens.reading.refusals import CAUSES, Refusal, error_for, is_fragment, refuse_oblong
from gridlens.reading.settings import Settings
from gridlens.reading.values import PageReading, Reading
from gridlens.vision import quads
from gridlens.vision.boards import find_boards, read_board
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import Survey
from gridlens.vision.values import OTHER_GRIDS, TRANSPOSED, CellReadings, Floats, Pixels

_KEY_PAGE = "This page is taken for an answer key.", "To read one of its grids, give its corners."


def read_page(picture: Pixels, settings: Settings, *, may_be_key: bool = False) -> PageReading:
    """Find and read the puzzles of an RGB picture, in whose pixels any corners are given.

    `may_be_key` says that it is a later page of a book, so that it may hold the answers to earlier ones.
    """
    pyramid, corners = Pyramid(picture), np.array(settings.corners) if settings.corners else None
    found, seen = find_boards(pyramid, settings.size, corners)
    outcomes = dict(_read_any_way_up(pyramid, board, settings) for board in seen)
    outcomes = {board: _in_its_place(pyramid, found, board, each, settings) for board, each in outcomes.items()}
    refusals = [outcome for outcome in outcomes.values() if isinstance(outcome, str)]
    clear = _without_glimpses([outcome for outcome in outcomes.values() if isinstance(outcome, Reading)])
    boards, area = tuple(outcomes), pyramid.width * pyramid.height
    if may_be_key and corners is None and _is_key_page(clear, area):
        return PageReading(found, boards, (), GridlensError("no_puzzle", *_KEY_PAGE, ("corners",)), is_key=True)
    if puzzles := _without_answer_keys(clear, refusals, area):
        kept = {puzzle.board for puzzle in puzzles}
        left_out = tuple((board, _why_left_out(outcomes[board], clear)) for board in boards if board not in kept)
        readings = tuple(with_marks(pyramid, puzzle) for puzzle in _in_reading_order(puzzles))
        return PageReading(found, boards, readings, None, left_out)
    refusals += [refuse_oblong(pyramid, oblong) for oblong in found.oblongs[:1]]
    if found.cut_off and not set(refusals) & {*OTHER_GRIDS}:
        refusals.append("cut off")
    return PageReading(found, boards, (), error_for(refusals))


def _in_its_place(
    pyramid: Pyramid, found: Survey, board: CellReadings, outcome: Reading | Refusal, settings: Settings
) -> Reading | Refusal:
    """A square that doesn't solve may be a part of an oblong grid, or of one that is cut off."""
    if settings.size or settings.corners or (isinstance(outcome, Reading) and outcome.status == "solved"):
        return outcome
    lattice = board.lattice
    # A 9×9 that reads as a puzzle is one, whatever keys or ornaments prolong its lines.
    for oblong in found.oblongs:
        holds_it = oblong.area > lattice.area and quads.shared_area(oblong.corners, lattice.corners) > lattice.area / 2
        if holds_it and oblong.evidence > lattice.evidence and (isinstance(outcome, str) or lattice.size != 9):
            return refuse_oblong(pyramid, oblong)
    return "cut off" if is_fragment(pyramid, board) else outcome


def _why_left_out(outcome: Reading | Refusal, clear: list[Reading]) -> str:
    if isinstance(outcome, str):
        return CAUSES[outcome]
    reason = "It is taken for an answer key." if outcome in clear else "It is faint, and doesn't solve."
    return f"{reason} To read it, give its corners."


def _read_any_way_up(
    pyramid: Pyramid, board: CellReadings, settings: Settings
) -> tuple[CellReadings, Reading | Refusal]:
    """Tiny or oddly placed print can hide which way is up. Then it is legible, and solves, only one way."""
    deadline = monotonic() + settings.time_limit
    outcome = read_puzzle(pyramid, board, settings, settings.time_limit)
    ways = [1, 3, 2] if outcome == "illegible" and board.lattice.evidence > thresholds.WELL_SEEN_LATTICE else []
    # Mirrored along its diagonal, a board still has its cages' clues at the top left.
    if board.lattice.is_mirrored and not (isinstance(outcome, Reading) and outcome.status == "solved"):
        ways.insert(0, TRANSPOSED)
    for way in ways:
        if monotonic() < deadline:
            turned = read_board(pyramid, board.lattice.turned(way), is_upright=True)
            other = read_puzzle(pyramid, turned, settings, deadline - monotonic())
            if isinstance(other, Reading) and other.status == "solved":
                return turned, other
    return board, outcome


def _without_glimpses(readings: list[Reading]) -> list[Reading]:
    """Beside a solved puzzle, a grid that is barely seen and doesn't solve is not what the picture is of."""
    solved = [each for each in readings if each.status == "solved"]
    well_seen = [each for each in readings if each.board.lattice.evidence > thresholds.WELL_SEEN_LATTICE]
    return [each for each in readings if not solved or each in solved or each in well_seen]


def _is_key_page(readings: list[Reading], picture_area: int) -> bool:
    """Whether every grid is filled in print. One that a player typed into is large, or has mistakes."""
    if not readings or not all(map(_is_full_of_type, readings)):
        return False
    played = [reading for reading in readings if not _is_answer_key(reading, [])]
    if len(readings) == 1 and played and played[0].board.lattice.area > 2 * thresholds.MAX_KEY_AREA * picture_area:
        return False
    # Small print is misread now and then.
    flawed = sum(not np.array_equal(np.add(each.puzzle.givens, each.entries), each.solution or ()) for each in played)
    return flawed <= len(readings) // 3


def _without_answer_keys(readings: list[Reading], refusals: list[Refusal], picture_area: int) -> list[Reading]:
    """A fully printed grid counts only when it is what the picture is of."""
    puzzles = [reading for reading in readings if not _is_answer_key(reading, readings)]
    if puzzles or {"Samurai", "variant", "cages", "regions"}.intersection(refusals):
        return puzzles
    # A small one probably stands beside a puzzle that was missed.
    small = [key for key in readings if key.board.lattice.area < thresholds.MAX_KEY_AREA * picture_area]
    return [replace(key, status="unsure") if key.status == "solved" and key in small else key for key in readings]


def _is_answer_key(reading: Reading, readings: list[Reading]) -> bool:
    """Whether it is printed in full, or is a filled copy of a cage puzzle beside it."""
    unfilled = [other for other in readings if not _is_full(other)]
    if reading.puzzle.cages:
        return _is_full(reading) and any(other.puzzle.cages == reading.puzzle.cages for other in unfilled)
    if np.mean(np.array(reading.puzzle.givens) > 0) >= thresholds.FULL_SHARE:
        return True
    # A tiny key's digits may pass for entries. But it is full, in type, and far smaller than a puzzle beside it.
    largest = max((other.board.lattice.cell_pixels for other in unfilled), default=0)
    return _is_full_of_type(reading) and reading.board.lattice.cell_pixels < thresholds.MAX_KEY_CELL * largest


def _is_full(reading: Reading) -> bool:
    return bool(np.mean(np.add(reading.puzzle.givens, reading.entries) > 0) >= thresholds.FULL_SHARE)


def _is_full_of_type(reading: Reading) -> bool:
    return _is_full(reading) and reading.board.handwritten <= thresholds.MAX_KEY_HANDWRITING * reading.puzzle.size**2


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
