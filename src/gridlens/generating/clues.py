"""Puzzles whose clues can be taken away one by one: givens, and marks such as a Futoshiki's signs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from gridlens.generating.grids import givens_of, showing
from gridlens.generating.setter import CELLS_A_CHANGE, PROOF_NODES, TRIES_A_CHANGE, Setter
from gridlens.model import Cell, Grid, Puzzle
from gridlens.model.rules.rule import PlacedRule
from gridlens.results import Difficulty

Clue = Cell | PlacedRule
"""A cell stands for its given."""

_THINNING_NODES = 2000
"""Divided by the number of cells, as a large board has more clues to try and slower nodes."""


class ClueSetter(Setter):
    """Starts from every clue that a full grid offers, and thins them while uniqueness is quick to prove."""

    shares: ClassVar[dict[Difficulty | None, float]] = {}
    """The clues that stay, for each cell: an easy puzzle should look it too."""
    nodes: ClassVar[dict[Difficulty | None, int]] = {}
    """For the proofs of a draft, where their number foretells the grade."""

    def lay_out(self) -> tuple[Puzzle, Grid] | None:
        """A board with no clues, and a solution."""
        blank = self.order.blank()
        return blank, self.filled(blank)

    def all_marks(self) -> Sequence[PlacedRule]:
        """Those that are true of the solution."""
        return ()

    def thinning_order(self) -> list[list[Clue]]:
        """The clues that a draft may lose, in rounds. What comes first is likeliest to go."""
        return [self.shuffled(self.blank.board.cells), self.shuffled(self.marks)]

    def draft(self) -> Puzzle | None:
        if not (laid_out := self.lay_out()):
            return None
        self.blank, self.solution = laid_out
        self.marks, cells = self.all_marks(), self.blank.board.cells
        nodes = self.nodes.get(self.order.difficulty, _THINNING_NODES // len(cells))
        shown: set[Clue] = {*cells, *self.marks}
        for clues in self.thinning_order():
            shown = self._thinned(shown, clues, nodes)
        return self._showing(shown)

    def easier(self, puzzle: Puzzle, stuck: Sequence[Cell]) -> Puzzle | None:
        """With more clues where a solver is stuck."""
        cells = stuck or [(r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c]]
        return self._showing(self._with_more(puzzle, self.helpful_clues(puzzle, cells), self.clues_needed(cells)))

    def clues_needed(self, cells: Sequence[Cell]) -> int:
        """How many to add at once to help with these empty cells."""
        return 1 + len(cells) // (3 * CELLS_A_CHANGE)

    def helpful_clues(self, puzzle: Puzzle, cells: Sequence[Cell]) -> Sequence[Clue]:
        """Those that may be added to help with these empty cells."""
        return cells

    def harder(self, puzzle: Puzzle) -> Puzzle | None:
        """With one more clue, and without those that it makes needless."""
        changes, old = 2 + len(puzzle.board.cells) // CELLS_A_CHANGE, self._clues_of(puzzle)
        fuller = self._with_more(puzzle, [clue for clue in self.marks or puzzle.board.cells if clue not in old], 1)
        nodes = min(PROOF_NODES, 3 * self.nodes.get(self.order.difficulty, PROOF_NODES))
        thinner = self._thinned(fuller, self.shuffled(old)[: changes * TRIES_A_CHANGE], nodes, changes)
        return None if thinner == fuller else self._showing(thinner)

    def shuffled(self, clues: Sequence[Clue]) -> list[Clue]:
        return self.rng.sample(clues, len(clues))

    def fewest_clues(self) -> int:
        """A small board needs every spare clue taken away to be hard at all."""
        is_small = self.order.size < 9 and self.order.difficulty != "easy"
        share = 0 if is_small or self.order.rules else self.shares.get(self.order.difficulty, 0)
        return self.order.givens or round(share * len(self.blank.board.cells))

    def _thinned(self, shown: set[Clue], clues: Sequence[Clue], nodes: int, most: int | None = None) -> set[Clue]:
        """Without as many of `clues`, up to `most`, as leave a puzzle that `nodes` prove unique.

        Nearly all of the first ones can go, so they are tried in batches, which shrink as tries fail.
        """
        groups = list(dict.fromkeys(map(self._with_partner, clues)))
        left, streak, fewest = most or len(groups), 0 if most else len(groups), self.fewest_clues()
        while groups and left > 0 and len(shown) > fewest:
            count = max(1, min(streak // 4, left, (len(shown) - fewest) // 2))
            thinner = shown.difference(*groups[:count])
            if self.if_unique(self._showing(thinner), nodes):
                shown, groups, left, streak = thinner, groups[count:], left - count, streak + 1
            else:
                groups, streak = groups[count == 1 :], 2 * count
        return shown

    def _with_partner(self, clue: Clue) -> frozenset[Clue]:
        return frozenset(self.with_partners([clue]) if isinstance(clue, tuple) else [clue])

    def _with_more(self, puzzle: Puzzle, clues: Sequence[Clue], count: int) -> set[Clue]:
        added = self.rng.sample(clues, min(count, len(clues)))
        return set(self._clues_of(puzzle)).union(*map(self._with_partner, added))

    def _clues_of(self, puzzle: Puzzle) -> list[Clue]:
        return [*givens_of(puzzle), *(rule for rule in puzzle.rules if isinstance(rule, PlacedRule))]

    def _showing(self, shown: set[Clue]) -> Puzzle:
        marks = (mark for mark in self.marks if mark in shown)
        return replace(self.blank, givens=showing(self.solution, shown), rules=(*self.blank.rules, *marks))
