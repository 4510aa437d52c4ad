"""Tell whether a board is a Sudoku, a Jigsaw, a Killer or a KenKen, and read it as that."""

from dataclasses import replace
from time import monotonic

import numpy as np

from gridlens.model import Kind, box_shapes
from gridlens.reading import thresholds
from gridlens.reading.kinds import read_as
from gridlens.reading.refusals import Refusal, other_grid
from gridlens.reading.settings import Settings
from gridlens.reading.targets import sign_share
from gridlens.reading.values import Reading, is_solved
from gridlens.reading.walls import box_walls
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.structure import see_structure
from gridlens.vision.values import LAYOUTS, CellReadings, Structure


def read_if_plain(board: CellReadings, settings: Settings, time_limit: float) -> Reading | None:
    """Most boards are plain Sudoku, and these are spared the look at their walls and marks."""
    if settings.kind in (None, "sudoku") and _looks_plain(board) and not _is_doubtful(board, settings):
        plain = read_as("sudoku", board, None, time_limit, settings.rules)
        if isinstance(plain, Reading) and plain.status in ("solved", "unfinished") and not plain.is_repaired:
            return plain
    return None


def read_puzzle(pyramid: Pyramid, board: CellReadings, settings: Settings, time_limit: float) -> Reading | Refusal:
    """As a Sudoku, a Jigsaw, a Killer or a KenKen. A kind in the settings overrules what the board looks like."""
    outcome = _read_likeliest(pyramid, board, settings, time_limit)
    is_sudoku = isinstance(outcome, Reading) and outcome.puzzle.kind == "sudoku"
    return "illegible" if is_sudoku and _is_doubtful(board, settings) else outcome


def is_small(board: CellReadings) -> bool:
    return board.lattice.size <= thresholds.MAX_SMALL_SIZE


def _is_doubtful(board: CellReadings, settings: Settings) -> bool:
    """A keypad or a table can pass for a ragged little Sudoku. A lattice with nothing seen is the user's own."""
    is_ragged = board.lattice.evidence < thresholds.CLEAR_LATTICE and bool(board.lattice.seen.any())
    return is_ragged and is_small(board) and not settings.kind


def _read_likeliest(pyramid: Pyramid, board: CellReadings, settings: Settings, time_limit: float) -> Reading | Refusal:
    kind, deadline = settings.kind, monotonic() + time_limit
    structure = see_structure(pyramid, board.lattice, caged=None if kind is None else kind in ("killer", "kenken"))
    if kind is None and (name := other_grid(structure)):
        # A puzzle in a strange style may be taken for another grid, but no other grid of this size solves.
        outcome = read_as(_likely_kinds(structure)[0], board, structure, deadline - monotonic(), settings.rules)
        return outcome if is_solved(outcome) and (structure.clues or not is_small(board)) else name
    marks = (structure.marked > thresholds.CLEAR_MARK).sum()
    if kind is None and marks >= max(4, thresholds.MARKS_PER_ROW * board.lattice.size):
        return "variant"
    outcomes: list[Reading | Refusal] = []
    for candidate in [kind] if kind else _likely_kinds(structure):
        outcome = read_as(candidate, board, structure, deadline - monotonic(), settings.rules)
        if isinstance(outcome, Reading) and outcome.status in ("solved", "unsure", "unfinished"):
            # A likelier kind with several solutions is not rejected, so this one's being unique proves nothing.
            rivalled = any(isinstance(other, Reading) and other.status == "multiple" for other in outcomes)
            return replace(outcome, status="unsure") if rivalled and outcome.status == "solved" else outcome
        outcomes.append(outcome)
        if monotonic() > deadline:
            break
    return outcomes[0]


def _looks_plain(board: CellReadings) -> bool:
    size, walls = board.lattice.size, np.array(board.walls) > thresholds.NOT_PLAIN
    stray_walls = min(((walls & ~box_walls(size, box)).sum() for box in box_shapes(size)), default=walls.size)
    caged, marked = ((each > thresholds.NOT_PLAIN).sum() for each in (board.caged, board.marked))
    return bool(max(stray_walls / 2, caged, marked) < size / 2)


def _likely_kinds(structure: Structure) -> list[Kind]:
    likelihood: dict[Kind, float] = {kind: structure.chance_of(kind) for kind in LAYOUTS}
    likelihood["jigsaw"] += structure.chance_of("Suguru")
    clues = [clue for clue in structure.clues if structure.has_clue[clue.cell] > 0.5]
    kinds = sorted(likelihood, key=likelihood.__getitem__, reverse=True)
    kinds = [kind for kind in kinds[:2] if likelihood[kind] >= thresholds.MIN_KIND_ODDS * likelihood[kinds[0]]]
    # Bare sums are quick to refute as a Killer, but slow to search as a KenKen that hides its operators.
    is_bare = sign_share(clues) < thresholds.MIN_SIGNED_SHARE
    return ["killer", "kenken"] if is_bare and kinds == ["kenken", "killer"] else kinds
