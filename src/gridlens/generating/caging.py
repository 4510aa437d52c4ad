"""Puzzles that are covered in cages, which are cut and joined until they pin down a full grid."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from gridlens.generating.cages import cut_both_ways, random_cage_cells, random_clue, split_at
from gridlens.generating.grids import givens_of, random_givens, showing, turned
from gridlens.generating.orders import ALL_OPERATORS
from gridlens.generating.setter import CELLS_A_CHANGE, PROOF_NODES, TRIES_A_CHANGE, Setter
from gridlens.model import Cage, Cell, Grid, Puzzle, connected_parts, neighbours
from gridlens.solving import find_solutions_within

_LENGTHS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_SHORT_LENGTHS = (2, 2, 2, 3)
"""For boards so small that long cages swallow them, or so large that long cages make the proof slow."""
_DRAFT_NODES = 40

Shapes = list[tuple[Cell, ...]]


class CageSetter(Setter):
    longest: ClassVar[int]
    distinct: ClassVar[bool]
    """Whether no digit may repeat in a cage."""

    @abstractmethod
    def clue(self, cells: tuple[Cell, ...]) -> Cage: ...

    @abstractmethod
    def lone_cages(self) -> tuple[int, int]:
        """How many cages of one cell a draft may have, and how many an easier puzzle."""

    def draft(self) -> Puzzle | None:
        blank = self.order.blank()
        self.solution = self.filled(blank)
        puzzle = self._covered(replace(blank, givens=random_givens(self.solution, self.rng, self.order.givens)))
        return self._with_few_lone_cages(puzzle) if self.order.difficulty else puzzle

    def _covered(self, blank: Puzzle) -> Puzzle:
        """With cages that are split until the solution is easily proved the only one."""
        size, solution, symmetric = blank.size, self.solution, self.order.symmetric
        lengths = _LENGTHS if 4 < size <= 9 else _SHORT_LENGTHS
        shapes = random_cage_cells(solution, self.rng, lengths, distinct=self.distinct, symmetric=symmetric)
        cages = list(map(self.clue, shapes))
        while True:
            self.time_left()
            puzzle = replace(blank, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
            found = find_solutions_within(puzzle, _DRAFT_NODES)
            if found.status == "solved":
                return puzzle
            if rival := next((grid for grid in found.grids if grid != solution), None):
                culprits = [(r, c) for r, c in blank.board.cells if rival[r][c] != solution[r][c]]
                splits = 1 + len(culprits) // 12
            else:
                loose = [cell for cage in sorted(cages, key=lambda cage: -len(cage.cells)) for cell in cage.cells]
                culprits, splits = loose[: 2 * size], max(1, size**2 // 30)
            for cell in self.rng.sample(culprits, splits):
                cage = next(cage for cage in cages if cell in cage.cells)
                pieces, taken = split_at(cage.cells, cell, self.rng), self.with_partners(cage.cells)
                cages = [other for other in cages if taken.isdisjoint(other.cells)]
                cages += map(self.clue, cut_both_ways(pieces, size) if symmetric else pieces)

    def easier(self, puzzle: Puzzle, stuck: Sequence[Cell]) -> Puzzle | None:
        """With a cage split."""
        shortest = 2 if len(_lone_cages(puzzle)) >= self.lone_cages()[1] else 1
        cages = [cage for cage in puzzle.cages if not self._is_own_partner(cage) for _ in cage.cells[1:]]
        cuts = [split_at(cage.cells, self.rng.choice(cage.cells), self.rng) for cage in cages]
        if not (cuts := [pieces for pieces in cuts if min(map(len, pieces)) >= shortest]):
            return self.last_resort(puzzle)
        pieces = max(self.rng.choices(cuts, k=2), key=lambda cut: sum(map(len, cut)))
        # The pieces' clues don't always imply the old one, so even a split can let another solution in.
        return self.if_unique(self._recaged(puzzle, pieces, shortest))

    def last_resort(self, puzzle: Puzzle) -> Puzzle | None:
        """Easier, though no cage is left to split."""
        return None

    def harder(self, puzzle: Puzzle) -> Puzzle | None:
        """With larger or other cages."""
        changes = 1 + puzzle.size**2 // CELLS_A_CHANGE
        # Most regroupings repeat a digit in a cage or its partner, and cost nothing to try.
        tweaked, proofs = puzzle, changes * TRIES_A_CHANGE
        for _ in range(proofs * TRIES_A_CHANGE):
            small = min(self.rng.choices(tweaked.cages, k=2), key=lambda cage: len(cage.cells))
            if changes and proofs and (regrouped := self._regrouped(tweaked, small)):
                proofs -= 1
                if self.if_unique(regrouped):
                    tweaked, changes = regrouped, changes - 1
        return None if tweaked == puzzle else tweaked

    def _with_few_lone_cages(self, puzzle: Puzzle) -> Puzzle | None:
        allowed = self.lone_cages()[0]
        for _ in range(puzzle.size**2):
            if len(lone := _lone_cages(puzzle)) > allowed:
                puzzle = self._regrouped(puzzle, self.rng.choice(lone)) or puzzle
        for _ in range(puzzle.size if len(_lone_cages(puzzle)) <= allowed else 0):
            found = find_solutions_within(puzzle, PROOF_NODES)
            rival = next((grid for grid in found.grids if grid != self.solution), None)
            if rival is None:
                return puzzle if found.status == "solved" else None
            if not (mended := self._ruling_out(puzzle, rival)):
                break
            puzzle = mended
        return None

    def _ruling_out(self, puzzle: Puzzle, rival: Grid) -> Puzzle | None:
        """With two neighbouring cages cut apart along another line, so that `rival` breaks a clue."""
        blind = [cage for cage in puzzle.cages if any(rival[r][c] != self.solution[r][c] for r, c in cage.cells)]
        for cage in self.rng.choices(blind, k=TRIES_A_CHANGE * len(blind)):
            other = self.rng.choice(_cages_beside(puzzle, cage))
            recut = self._recaged(puzzle, split_at(cage.cells + other.cells, self.rng.choice(cage.cells), self.rng))
            if recut and not recut.is_solved_by(rival):
                return recut
        return None

    def _regrouped(self, puzzle: Puzzle, cage: Cage) -> Puzzle | None:
        """`cage` swallows a neighbour, or takes one cell from it."""
        other = self.rng.choice(_cages_beside(puzzle, cage))
        taken = self.rng.choice([cell for cell in other.cells if not set(neighbours(cell)).isdisjoint(cage.cells)])
        if len(other.cells) <= 2 or self.rng.random() < 0.5:
            return self._recaged(puzzle, [cage.cells + other.cells])
        return self._recaged(puzzle, [(*cage.cells, taken), *connected_parts(set(other.cells) - {taken})])

    def _is_own_partner(self, cage: Cage) -> bool:
        return self.order.symmetric and turned(cage.cells, len(self.solution)) == cage.cells

    def _recaged(self, puzzle: Puzzle, shapes: Shapes, shortest: int = 2) -> Puzzle | None:
        """With these shapes, and any partners, in place of the cages that they cover."""
        self.time_left()
        shapes = _with_partners(shapes, puzzle.size) if self.order.symmetric else shapes
        longest = min(self.longest, puzzle.size)
        for cells in shapes:
            repeats = len({self.solution[r][c] for r, c in cells}) < len(cells)
            if not shortest <= len(cells) <= longest or (repeats and self.distinct):
                return None
        covered = {cell for cells in shapes for cell in cells}
        cages = [cage for cage in puzzle.cages if covered.isdisjoint(cage.cells)]
        cages += [self.clue(tuple(sorted(cells))) for cells in shapes]
        return replace(puzzle, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))


class KillerSetter(CageSetter):
    longest, distinct = 6, True

    def clue(self, cells: tuple[Cell, ...]) -> Cage:
        return Cage(cells, "+" if len(cells) > 1 else "=", sum(self.solution[r][c] for r, c in cells))

    def lone_cages(self) -> tuple[int, int]:
        return 0, 0

    def last_resort(self, puzzle: Puzzle) -> Puzzle:
        """With more givens."""
        empty = [(r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c]]
        added = self.with_partners(self.rng.sample(empty, min(1, len(empty))))
        return replace(puzzle, givens=showing(self.solution, {*givens_of(puzzle), *added}))


class KenKenSetter(CageSetter):
    longest, distinct = 5, False

    def clue(self, cells: tuple[Cell, ...]) -> Cage:
        return random_clue(cells, self.solution, self.rng, self.order.operators)

    def lone_cages(self) -> tuple[int, int]:
        """Printed ones have a few, or more with fewer signs."""
        return self.order.size // (3 if self.order.operators == ALL_OPERATORS else 1), self.order.size


def _with_partners(shapes: Shapes, size: int) -> Shapes:
    """Shapes that overlap become one."""
    joined: list[set[Cell]] = []
    for cells in map(set, [*shapes, *(turned(cells, size) for cells in shapes)]):
        apart = [other for other in joined if cells.isdisjoint(other)]
        joined = [*apart, cells.union(*(other for other in joined if other not in apart))]
    return [tuple(sorted(cells)) for cells in joined]


def _lone_cages(puzzle: Puzzle) -> list[Cage]:
    return [cage for cage in puzzle.cages if len(cage.cells) == 1]


def _cages_beside(puzzle: Puzzle, cage: Cage) -> list[Cage]:
    around = {beside for cell in cage.cells for beside in neighbours(cell)}
    return [other for other in puzzle.cages if other != cage and not around.isdisjoint(other.cells)]
