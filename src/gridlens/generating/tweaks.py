"""Small random changes to a puzzle's clues that keep its one solution. Each gives None if its try fails."""

from dataclasses import dataclass, replace
from random import Random

from gridlens.generating.cages import random_clue, split_at
from gridlens.generating.grids import givens_of, showing, without_givens
from gridlens.generating.recipe import ALL_OPERATORS, Recipe, turned
from gridlens.model import Cage, Cell, Grid, Puzzle, all_cells, connected_parts, neighbours
from gridlens.solving import find_solutions_within

_PROOF_NODES = 200
_LONGEST_CAGE = {"kenken": 5, "killer": 6}
_CELLS_A_CHANGE = 40
"""A larger board takes several changes at once, as grading it costs more."""
_TRIES_A_CHANGE = 6

Shapes = list[tuple[Cell, ...]]


@dataclass(frozen=True)
class Tweaks:
    solution: Grid
    rng: Random
    recipe: Recipe

    def easier(self, puzzle: Puzzle) -> Puzzle | None:
        """With a cage split, or with more givens. A Killer gets those only when it has no long cage left to split."""
        shortest = 2 if puzzle.kind == "killer" or len(_lone_cages(puzzle)) >= puzzle.size else 1
        cages = [cage for cage in puzzle.cages if not self._is_own_partner(cage) for _ in cage.cells[1:]]
        cuts = [split_at(cage.cells, self.rng.choice(cage.cells), self.rng) for cage in cages]
        if not (cuts := [pieces for pieces in cuts if min(map(len, pieces)) >= shortest]):
            count = 1 + puzzle.size**2 // (3 * _CELLS_A_CHANGE)
            return None if puzzle.kind == "kenken" else self._with_more_givens(puzzle, count)
        pieces = max(self.rng.choices(cuts, k=2), key=lambda cut: sum(map(len, cut)))
        # The pieces' clues don't always imply the old one, so even a split can let another solution in.
        return _if_unique(self._recaged(puzzle, pieces, shortest))

    def harder(self, puzzle: Puzzle) -> Puzzle | None:
        """With fewer or other givens, or larger or other cages. It is likely to be harder, not certain."""
        changes = 1 + puzzle.size**2 // _CELLS_A_CHANGE
        if not puzzle.cages:
            fuller, givens = self._with_more_givens(puzzle, 1), givens_of(puzzle)
            tried = self.rng.sample(givens, min(len(givens), (1 + changes) * _TRIES_A_CHANGE))
            thinner = without_givens(fuller, tried, 1 + changes, _PROOF_NODES, self.recipe)
            return None if thinner == fuller else thinner
        # Most regroupings repeat a digit in a cage or its partner, and cost nothing to try.
        tweaked, proofs = puzzle, changes * _TRIES_A_CHANGE
        for _ in range(proofs * _TRIES_A_CHANGE):
            small = min(self.rng.choices(tweaked.cages, k=2), key=lambda cage: len(cage.cells))
            if changes and proofs and (regrouped := self._regrouped(tweaked, small)):
                proofs -= 1
                if _if_unique(regrouped):
                    tweaked, changes = regrouped, changes - 1
        return None if tweaked == puzzle else tweaked

    def with_few_lone_cages(self, puzzle: Puzzle) -> Puzzle | None:
        """As puzzles are printed: a Killer has no cage of one cell, and a KenKen a few, or more with fewer signs."""
        allowed = 0 if puzzle.kind == "killer" else puzzle.size // (3 if self.recipe.operators == ALL_OPERATORS else 1)
        for _ in range(puzzle.size**2):
            if len(lone := _lone_cages(puzzle)) > allowed:
                puzzle = self._regrouped(puzzle, self.rng.choice(lone)) or puzzle
        for _ in range(puzzle.size if len(_lone_cages(puzzle)) <= allowed else 0):
            found = find_solutions_within(puzzle, _PROOF_NODES)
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
        for cage in self.rng.choices(blind, k=_TRIES_A_CHANGE * len(blind)):
            other = self.rng.choice(_cages_beside(puzzle, cage))
            recut = self._recaged(puzzle, split_at(cage.cells + other.cells, self.rng.choice(cage.cells), self.rng))
            if recut and not recut.is_solved_by(rival):
                return recut
        return None

    def _with_more_givens(self, puzzle: Puzzle, count: int) -> Puzzle:
        empty = [(r, c) for r, c in all_cells(puzzle.size) if not puzzle.givens[r][c]]
        added = self.recipe.with_partners(self.rng.sample(empty, min(count, len(empty))), puzzle.size)
        return replace(puzzle, givens=showing(self.solution, {*givens_of(puzzle), *added}))

    def _regrouped(self, puzzle: Puzzle, cage: Cage) -> Puzzle | None:
        """`cage` swallows a neighbour, or takes one cell from it."""
        other = self.rng.choice(_cages_beside(puzzle, cage))
        taken = self.rng.choice([cell for cell in other.cells if not set(neighbours(cell)).isdisjoint(cage.cells)])
        if len(other.cells) <= 2 or self.rng.random() < 0.5:
            return self._recaged(puzzle, [cage.cells + other.cells])
        return self._recaged(puzzle, [(*cage.cells, taken), *connected_parts(set(other.cells) - {taken})])

    def _is_own_partner(self, cage: Cage) -> bool:
        return self.recipe.symmetric and turned(cage.cells, len(self.solution)) == cage.cells

    def _recaged(self, puzzle: Puzzle, shapes: Shapes, shortest: int = 2) -> Puzzle | None:
        """With these shapes, and any partners, in place of the cages that they cover."""
        self.recipe.time_left()
        shapes = _with_partners(shapes, puzzle.size) if self.recipe.symmetric else shapes
        longest = min(_LONGEST_CAGE[puzzle.kind], puzzle.size)
        for cells in shapes:
            repeats = len({self.solution[r][c] for r, c in cells}) < len(cells)
            if not shortest <= len(cells) <= longest or (repeats and puzzle.kind == "killer"):
                return None
        covered = {cell for cells in shapes for cell in cells}
        cages = [cage for cage in puzzle.cages if covered.isdisjoint(cage.cells)]
        cages += [
            random_clue(puzzle.kind, tuple(sorted(cells)), self.solution, self.rng, self.recipe) for cells in shapes
        ]
        return replace(puzzle, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))


def _with_partners(shapes: Shapes, size: int) -> Shapes:
    """Shapes that overlap become one."""
    joined: list[set[Cell]] = []
    for cells in map(set, [*shapes, *(turned(cells, size) for cells in shapes)]):
        apart = [other for other in joined if cells.isdisjoint(other)]
        joined = [*apart, cells.union(*(other for other in joined if other not in apart))]
    return [tuple(sorted(cells)) for cells in joined]


def _lone_cages(puzzle: Puzzle) -> list[Cage]:
    return [cage for cage in puzzle.cages if len(cage.cells) == 1]


def _if_unique(puzzle: Puzzle | None) -> Puzzle | None:
    return puzzle if puzzle and find_solutions_within(puzzle, _PROOF_NODES).status == "solved" else None


def _cages_beside(puzzle: Puzzle, cage: Cage) -> list[Cage]:
    around = {beside for cell in cage.cells for beside in neighbours(cell)}
    return [other for other in puzzle.cages if other != cage and not around.isdisjoint(other.cells)]
