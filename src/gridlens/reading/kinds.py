"""Read a board as a puzzle of a given kind."""

from dataclasses import replace
from time import monotonic
from typing import Literal

import numpy as np

from gridlens.model import MAX_KENKEN_SIZE, Grid, Kind, Puzzle, box_numbers, box_shapes, empty_grid, grid_from_values
from gridlens.reading import thresholds
from gridlens.reading.blurred import weigh_together
from gridlens.reading.cages import Cages
from gridlens.reading.digits import Digits, read_digits
from gridlens.reading.marks import diagonal_marks, rule_doubts
from gridlens.reading.regions import read_regions
from gridlens.reading.repair import Changes, Verdict, judge
from gridlens.reading.values import Reading
from gridlens.reading.walls import box_walls
from gridlens.results import Doubt
from gridlens.solving import find_solutions_within
from gridlens.vision.values import CellReadings, Floats, Structure

Refusal = Literal["variant", "cages", "regions", "shape", "illegible", "empty"]


def read_sudoku(board: CellReadings, structure: Structure | None, time_limit: float) -> Reading | Refusal:
    digits, size = read_digits(board), board.lattice.size
    if refusal := _no_digit_puzzle(digits):
        return refusal
    if not box_shapes(size):
        return "shape"
    box = _likeliest_box(structure.region_walls if structure else walls_from_cells(board))
    blank = Puzzle(kind="sudoku", size=size, givens=empty_grid(size), box=box)
    return _read_givens(board, structure, blank, digits, time_limit)


def read_jigsaw(board: CellReadings, structure: Structure, time_limit: float) -> Reading | Refusal:
    digits, size = read_digits(board), board.lattice.size
    if refusal := _no_digit_puzzle(digits):
        return refusal
    regions = read_regions(structure.region_walls)
    if regions is None:
        return "regions"
    blank = Puzzle(kind="jigsaw", size=size, givens=empty_grid(size), regions=regions.grid)
    if any(np.array_equal(regions.grid, _boxes(size, box)) for box in box_shapes(size)):
        return read_sudoku(board, structure, time_limit)
    return _read_givens(board, structure, blank, digits, time_limit, regions.doubts, trusted=regions.trusted)


def read_caged(board: CellReadings, structure: Structure, kind: Kind, time_limit: float) -> Reading | Refusal:
    """Read a Killer or a KenKen."""
    digits, size = read_digits(board), board.lattice.size
    if size > MAX_KENKEN_SIZE if kind == "kenken" else not box_shapes(size):
        return "shape"
    box = _likeliest_box(structure.region_walls) if kind == "killer" else None
    diagonal = kind == "killer" and diagonal_marks(board, structure) > thresholds.CLEAR_DIAGONALS
    blank = Puzzle(kind=kind, size=size, givens=empty_grid(size), box=box, diagonal=diagonal)
    cages = Cages(structure, blank, {divmod(cell, size) for cell in np.flatnonzero(digits.values[:, 0] < 0.1).tolist()})
    if cages.legibility < thresholds.MIN_CAGE_LEGIBILITY:
        return "empty" if cages.legibility == 0 else "illegible"
    if cages.strain > thresholds.MAX_OVERRULED_COST_PER_CAGE:
        return "cages"
    if kind == "kenken":
        # A KenKen's large digits are the player's, unless one stands in for a one-cell cage's clue.
        entry = np.ones((size, size))
        for cell in cages.lone_cells():
            entry[cell] = 0
        digits = replace(digits, entry=entry.ravel())

    def read_with(changes: Changes) -> Puzzle:
        return replace(blank, givens=digits.givens(changes), cages=cages.cages(changes))

    def build(changes: Changes) -> Puzzle | None:
        puzzle = read_with(changes)
        return puzzle if kind == "kenken" or _sums_add_up(puzzle) else None

    first, deadline = read_with(()), monotonic() + time_limit
    covered = bool(digits.covered.any())
    verdict = judge(first, digits.changes() + cages.changes(), build, time_limit, weak=digits.weak, covered=covered)
    undecided = verdict.status == "none" or (verdict.status == "unsure" and not verdict.rival)
    if undecided and not verdict.too_few_clues and monotonic() < deadline:
        others, left = digits.changes() + cages.flips(), deadline - monotonic()
        verdict = weigh_together(first, cages.clue_choices(), others, build, left, covered=covered) or verdict
    doubts, trusted = cages.doubts(verdict), cages.trusted(verdict.repairs)
    return _reading(board, structure, read_with(verdict.repairs), digits, verdict, tuple(doubts), trusted)


def walls_from_cells(board: CellReadings) -> Floats:
    """The cell network's view of the heavy walls, shaped like `Structure`'s."""
    top, right, bottom, left = np.moveaxis(board.walls, -1, 0)
    return np.asarray(np.stack([bottom[:-1] + top[1:], (right[:, :-1] + left[:, 1:]).T]) / 2)


def _read_givens(
    board: CellReadings,
    structure: Structure | None,
    blank: Puzzle,
    digits: Digits,
    time_limit: float,
    doubts: tuple[Doubt, ...] = (),
    *,
    trusted: bool = True,
) -> Reading:
    def build(changes: Changes) -> Puzzle:
        return replace(blank, givens=digits.givens(changes))

    first, marks, covered = build(()), diagonal_marks(board, structure), bool(digits.covered.any())
    # Faint marks count only if the puzzle needs them, and a hidden clue can make it seem to.
    guessed = (
        thresholds.FAINT_DIAGONALS < marks <= thresholds.CLEAR_DIAGONALS and not covered and _needs_diagonals(first)
    )
    if guessed or marks > thresholds.CLEAR_DIAGONALS:
        blank = replace(blank, diagonal=True)
        first = build(())
    verdict = judge(
        first, digits.changes(), build, time_limit, weak=digits.weak, covered=covered, written=digits.written
    )
    puzzle = build(verdict.repairs) if verdict.repairs else first
    return _reading(board, structure, puzzle, digits, verdict, doubts, trusted and not guessed)


def _reading(
    board: CellReadings,
    structure: Structure | None,
    puzzle: Puzzle,
    digits: Digits,
    verdict: Verdict,
    doubts: tuple[Doubt, ...],
    trusted: bool,
) -> Reading:
    # One odd cell that the answer doesn't rest on is a highlight or a smudge.
    foreign = digits.foreign * (1 - digits.entry) > 0.5
    foreign_clue = foreign.sum() > 1 or np.ravel(puzzle.givens)[foreign].any()
    loose_repair = bool(verdict.repairs) and board.lattice.evidence < thresholds.MIN_EVIDENCE_FOR_REPAIR
    return Reading(
        board=board,
        puzzle=puzzle,
        entries=digits.entries(verdict.repairs),
        alphabet=digits.alphabet,
        status="unsure"
        if verdict.status == "solved" and (foreign_clue or loose_repair or not trusted)
        else verdict.status,
        solution=verdict.solution,
        doubts=doubts
        + digits.doubts(verdict)
        + rule_doubts(board, structure, puzzle, too_few_clues=verdict.too_few_clues),
        structure=structure,
    )


def _no_digit_puzzle(digits: Digits) -> Refusal | None:
    written = digits.values[:, 0] < 0.5
    if np.count_nonzero(digits.likeliest) < max(4, thresholds.MIN_CLUE_SHARE * len(written)):
        return "empty"
    if (
        digits.foreign[written].mean() > thresholds.MAX_FOREIGN_SHARE
        or digits.values[written].max(axis=1).mean() < thresholds.MIN_DIGIT_LEGIBILITY
    ):
        return "illegible"
    # Some mark that recurs, such as a Kakuro's slash, was taken for a digit.
    counts = np.bincount(digits.likeliest)[1:]
    return "illegible" if counts.max() > max(6, thresholds.MAX_SHARE_OF_ONE_DIGIT * counts.sum()) else None


def _likeliest_box(walls: Floats) -> tuple[int, int]:
    size = walls.shape[2]
    return max(box_shapes(size), key=lambda box: float(np.where(box_walls(size, box), walls, 1 - walls).sum()))


def _boxes(size: int, box: tuple[int, int]) -> Grid:
    return grid_from_values(box_numbers(size, box), size)


def _needs_diagonals(puzzle: Puzzle) -> bool:
    plain, crossed = (
        find_solutions_within(replace(puzzle, diagonal=d), thresholds.NODES_FOR_DIAGONALS).status for d in (False, True)
    )
    return (plain, crossed) == ("multiple", "solved")


def _sums_add_up(killer: Puzzle) -> bool:
    """Whether the cages, if they cover the board, total what its rows do."""
    size = killer.size
    covered = sum(len(cage.cells) for cage in killer.cages) == size * size
    return not covered or sum(cage.target for cage in killer.cages) == size * size * (size + 1) // 2
