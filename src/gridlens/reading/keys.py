"""Tell answer keys from puzzles."""

from dataclasses import replace

import numpy as np

from gridlens.reading import thresholds
from gridlens.reading.refusals import UNKNOWN_RULES, Refusal
from gridlens.reading.values import Reading


def is_key_page(readings: list[Reading], picture_area: int) -> bool:
    """Whether every grid is filled in print. One that a player typed into is large, or has mistakes."""
    if not readings or not all(map(_is_full_of_type, readings)):
        return False
    played = [reading for reading in readings if not _is_answer_key(reading, [])]
    if len(readings) == 1 and played and played[0].board.lattice.area > 2 * thresholds.MAX_KEY_AREA * picture_area:
        return False
    # Small print is misread now and then.
    flawed = sum(not np.array_equal(np.add(each.puzzle.givens, each.entries), each.solution or ()) for each in played)
    return flawed <= len(readings) // 3


def without_answer_keys(readings: list[Reading], refusals: list[Refusal], picture_area: int) -> list[Reading]:
    """A fully printed grid counts only when it is what the picture is of."""
    puzzles = [reading for reading in readings if not _is_answer_key(reading, readings)]
    if puzzles or {*UNKNOWN_RULES, "cages", "regions"}.intersection(refusals):
        return puzzles
    # A small one probably stands beside a puzzle that was missed.
    small = [key for key in readings if key.board.lattice.area < thresholds.MAX_KEY_AREA * picture_area]
    return [replace(key, status="unsure") if key.status == "solved" and key in small else key for key in readings]


def _is_answer_key(reading: Reading, readings: list[Reading]) -> bool:
    """Whether it is printed in full, or is a filled copy of a puzzle with cages or marks beside it."""
    unfilled = [other for other in readings if not _is_full(other)]
    puzzle = reading.puzzle
    if puzzle.cages:
        return _is_full(reading) and any(other.puzzle.cages == puzzle.cages for other in unfilled)
    if np.count_nonzero(puzzle.givens) >= thresholds.FULL_SHARE * len(puzzle.board.cells):
        return True
    if reading.markings and _is_full(reading) and any(other.solution == reading.solution for other in unfilled):
        return True
    # A tiny key's digits may pass for entries. But it is full, in type, and far smaller than a puzzle beside it.
    largest = max((other.board.lattice.cell_pixels for other in unfilled), default=0)
    return _is_full_of_type(reading) and reading.board.lattice.cell_pixels < thresholds.MAX_KEY_CELL * largest


def _is_full(reading: Reading) -> bool:
    filled = int(np.count_nonzero(np.add(reading.puzzle.givens, reading.entries)))
    return filled >= thresholds.FULL_SHARE * len(reading.puzzle.board.cells)


def _is_full_of_type(reading: Reading) -> bool:
    return _is_full(reading) and reading.board.handwritten <= thresholds.MAX_KEY_HANDWRITING * len(
        reading.puzzle.board.cells
    )
