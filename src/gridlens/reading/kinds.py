"""Read a board as a puzzle of a given kind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from time import monotonic

import numpy as np

from gridlens.model import MAX_KENKEN_SIZE, Kind, Puzzle, Rule, all_cells, box_numbers, box_shapes, empty_grid
from gridlens.reading import thresholds
from gridlens.reading.blurred import weigh_together
from gridlens.reading.cages import Cages
from gridlens.reading.digits import Digits, read_digits
from gridlens.reading.marks import diagonal_marks, rule_doubts
from gridlens.reading.refusals import Refusal
from gridlens.reading.repair import Changes, Search, Verdict
from gridlens.reading.values import Reading
from gridlens.reading.walls import box_walls, read_regions
from gridlens.results import Doubt
from gridlens.solving import find_solutions_within
from gridlens.vision.values import CellReadings, Floats, Structure


def read_as(
    kind: Kind, board: CellReadings, structure: Structure | None, time_limit: float, rules: tuple[Rule, ...] = ()
) -> Reading | Refusal:
    """Only a Sudoku can be read without its `structure`. `rules` are those that the user states."""
    reader = _Reader(board, structure, read_digits(board), time_limit, rules)
    return reader.read_caged(kind, structure) if structure and kind in ("killer", "kenken") else reader.read_plain(kind)


@dataclass
class _Reader:
    board: CellReadings
    structure: Structure | None
    digits: Digits
    time_limit: float
    rules: tuple[Rule, ...]

    def read_plain(self, kind: Kind) -> Reading | Refusal:
        """Read a Sudoku or a Jigsaw."""
        size = self.board.lattice.size
        walls = np.array(self.structure.region_walls if self.structure else self.board.walls)
        if refusal := _no_digit_puzzle(self.digits):
            return refusal
        if kind == "jigsaw":
            if (regions := read_regions(walls)) is None:
                return "regions"
            grid, doubts, trusted = regions
            if not any(np.array_equal(np.ravel(grid), box_numbers(size, box)) for box in box_shapes(size)):
                blank = Puzzle(kind=kind, size=size, givens=empty_grid(size), regions=grid)
                return self._read_givens(blank, doubts, trusted)
        if not box_shapes(size):
            return "shape"
        return self._read_givens(Puzzle(kind="sudoku", size=size, givens=empty_grid(size), box=_likeliest_box(walls)))

    def read_caged(self, kind: Kind, structure: Structure) -> Reading | Refusal:
        """Read a Killer or a KenKen."""
        digits, size = self.digits, self.board.lattice.size
        if size > MAX_KENKEN_SIZE if kind == "kenken" else not box_shapes(size):
            return "shape"
        box = _likeliest_box(np.array(structure.region_walls)) if kind == "killer" else None
        diagonal = kind == "killer" and diagonal_marks(self.board, structure) > thresholds.CLEAR_DIAGONALS
        blank = Puzzle(kind=kind, size=size, givens=empty_grid(size), box=box, diagonal=diagonal, rules=self.rules)
        cages = Cages(structure, blank, set(compress(all_cells(size), digits.values[:, 0] < 0.1)))
        if cages.legibility < thresholds.MIN_CAGE_LEGIBILITY:
            return "empty" if cages.legibility == 0 else "illegible"
        if cages.strain > thresholds.MAX_OVERRULED_COST_PER_CAGE:
            return "cages"
        if kind == "kenken":
            # A KenKen's large digits are the player's, unless one stands in for a one-cell cage's clue.
            entry = np.array([cell not in cages.lone_cells for cell in all_cells(size)], float)
            digits = self.digits = replace(digits, entry=entry)

        def read_with(changes: Changes) -> Puzzle:
            return replace(blank, givens=digits.givens(changes), cages=cages.cages(changes))

        def build(changes: Changes) -> Puzzle | None:
            puzzle = read_with(changes)
            return puzzle if kind == "kenken" or _sums_add_up(puzzle) else None

        first, changes = read_with(()), digits.changes() + cages.flips()
        search = Search(changes + cages.other_clues(), build, digits.hidden, monotonic() + self.time_limit)
        verdict = search.judge(first)
        undecided = verdict.status == "none" or (verdict.status == "unsure" and not verdict.rival)
        if undecided and not verdict.too_few_clues and monotonic() < search.deadline:
            verdict = weigh_together(first, cages.clue_choices(), replace(search, changes=changes)) or verdict
        return self._reading(read_with(verdict.repairs), verdict, cages.doubts(verdict), cages.trusted(verdict.repairs))

    def _read_givens(self, blank: Puzzle, doubts: Sequence[Doubt] = (), trusted: bool = True) -> Reading:
        digits, marks = self.digits, diagonal_marks(self.board, self.structure)
        first = replace(blank, givens=digits.givens(), rules=self.rules)
        # Faint marks count only if the puzzle needs them, and a hidden clue can make it seem to.
        faint = thresholds.FAINT_DIAGONALS < marks <= thresholds.CLEAR_DIAGONALS
        guessed = faint and not self.rules and not digits.covered.any() and _needs_diagonals(first)
        if guessed or marks > thresholds.CLEAR_DIAGONALS:
            first = replace(first, diagonal=True)

        def build(changes: Changes) -> Puzzle:
            return replace(first, givens=digits.givens(changes)) if changes else first

        deadline = monotonic() + self.time_limit
        search = Search(digits.changes(), build, digits.hidden, deadline, thresholds.MAX_RIVAL_COST_WITHOUT_CAGES)
        verdict = search.judge(first, digits.written)
        return self._reading(build(verdict.repairs), verdict, doubts, trusted and not guessed)

    def _reading(self, puzzle: Puzzle, verdict: Verdict, doubts: Sequence[Doubt], trusted: bool) -> Reading:
        board, digits, status = self.board, self.digits, verdict.status
        is_tiny = board.lattice.cell_pixels < thresholds.MIN_TRUSTED_CELL_PIXELS
        if status == "solved" and (is_tiny or not trusted or not digits.bear_out(puzzle)):
            status = "unsure"
        about_rules = (
            () if self.rules else rule_doubts(board, self.structure, puzzle, too_few_clues=verdict.too_few_clues)
        )
        doubts, entries = (*doubts, *digits.doubts(verdict), *about_rules), digits.entries(verdict.repairs)
        return Reading(board, puzzle, entries, digits.alphabet, status, verdict.solution, doubts, self.structure)


def _no_digit_puzzle(digits: Digits) -> Refusal | None:
    written = digits.values[:, 0] < 0.5
    if np.count_nonzero(digits.likeliest) < max(4, thresholds.MIN_CLUE_SHARE * len(written)):
        return "empty"
    if digits.values[written].max(axis=1).mean() < thresholds.MIN_DIGIT_LEGIBILITY:
        return "illegible"
    # Some mark that recurs, such as a Kakuro's slash, was taken for a digit.
    counts = np.bincount(digits.likeliest)[1:]
    return "illegible" if counts.max() > max(6, thresholds.MAX_SHARE_OF_ONE_DIGIT * counts.sum()) else None


def _likeliest_box(walls: Floats) -> tuple[int, int]:
    size = walls.shape[2]
    return max(box_shapes(size), key=lambda box: float(np.where(box_walls(size, box), walls, 1 - walls).sum()))


def _needs_diagonals(puzzle: Puzzle) -> bool:
    def status(diagonal: bool) -> str:
        return find_solutions_within(replace(puzzle, diagonal=diagonal), thresholds.NODES_FOR_DIAGONALS).status

    return status(diagonal=False) == "multiple" and status(diagonal=True) == "solved"


def _sums_add_up(killer: Puzzle) -> bool:
    """Whether the cages, if they cover the board, total what its rows do."""
    size = killer.size
    covered = sum(len(cage.cells) for cage in killer.cages) == size * size
    return not covered or sum(cage.target for cage in killer.cages) == size * size * (size + 1) // 2
