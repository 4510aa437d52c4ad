"""A Kakuro. It has no clues to add or take away, so its digits are changed until their sums have one solution."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gridlens.generating.blocks import random_board
from gridlens.generating.setter import Setter
from gridlens.generating.sums import DIGITS, Sums
from gridlens.model import Cage, Cell, Grid, Puzzle
from gridlens.model.rules.kakuro import Run, runs_of

_OPENNESS = {"easy": 25, "medium": 30}
_MOST_OPENNESS = 36
_LEAST_WHITE = 0.65
_TIGHTENINGS = {"easy": 3, "medium": 1}
"""How often each digit is exchanged for the one that leaves its sums the fewest combinations."""
_STEPS_PER_CELL = 12
_SHARE_OF_SIDESTEPS = 0.35
"""How often the digit that is changed is not an undecided one, but another in its runs."""


class KakuroSetter(Setter):
    def draft(self) -> Puzzle | None:
        order = self.order
        rows, openness = order.size, _OPENNESS.get(order.difficulty or "medium", _MOST_OPENNESS)
        board = random_board(rows, order.columns or rows, self.rng, openness=openness, symmetric=order.symmetric)
        if not board or len(board.cells) < _LEAST_WHITE * (board.rows - 1) * (board.columns - 1):
            return None
        self._runs = [cells for _, cells in runs_of(board)]
        self._sums = Sums(board, as_a_beginner=order.difficulty == "easy")
        self._blank = replace(order, rules=tuple(map(Run, self._runs))).blank()
        grid = self.filled(self._blank)
        filling = [grid[r][c] for r, c in board.cells]
        for cell in [*range(len(filling))] * _TIGHTENINGS.get(order.difficulty or "medium", 0):
            filling = self._exchanged(filling, cell, min)
        self._fillings: dict[Puzzle, list[int]] = {}
        return self._pinned(filling)

    def solution_of(self, puzzle: Puzzle) -> Grid:
        return puzzle.board.grid_of(self._fillings[puzzle])

    def easier(self, puzzle: Puzzle, stuck: Sequence[Cell]) -> Puzzle | None:
        """With sums that have fewer combinations."""
        filling, chosen = self._fillings[puzzle], set(stuck or puzzle.board.cells)
        cells = [number for number, cell in enumerate(puzzle.board.cells) if cell in chosen]
        for cell in self.rng.choices(cells, k=2 + len(cells) // 4):
            filling = self._exchanged(filling, cell, min)
        return self._pinned(filling)

    def harder(self, puzzle: Puzzle) -> Puzzle | None:
        """With sums that have more combinations."""
        filling = self._fillings[puzzle]
        for cell in self.rng.choices(range(len(filling)), k=2 + len(filling) // 10):
            filling = self._exchanged(filling, cell, max)
        return self._pinned(filling)

    def _pinned(self, filling: list[int]) -> Puzzle | None:
        """Changed where its sums leave a choice, until they leave none.

        A change is judged by the candidates near it alone, so that a large board costs no more a step. The longer a
        cell has resisted, the more candidates a change there may add, which leads out of dead ends.
        """
        sums, rng, candidates = self._sums, self.rng, self._sums.candidates(filling)
        resisted = [0] * len(filling)
        for _ in range(_STEPS_PER_CELL * len(filling)):
            self.time_left()
            if _count(candidates) == len(filling):
                candidates = sums.candidates(filling)
            if _count(candidates) == len(filling):
                return self._puzzle_of(filling)
            unsure = rng.choice([cell for cell, digits in enumerate(candidates) if digits & digits - 1])
            resisted[unsure] += 1
            cell = rng.choice(sorted(sums.beside([unsure]))) if rng.random() < _SHARE_OF_SIDESTEPS else unsure
            if not (digits := [digit for digit in self._digits_for(filling, cell) if digit != filling[cell]]):
                continue
            changed = _with(filling, cell, min(digits[:3], key=lambda digit: sums.looseness(filling, cell, digit)))
            revised = sums.revised(changed, candidates, sums.beside(sums.beside([cell])))
            if (added := _count(revised) - _count(candidates)) <= rng.randrange(resisted[unsure]):
                filling, candidates = changed, revised
                resisted[unsure] *= added <= 0
        return None

    def _exchanged(self, filling: list[int], cell: int, pick: Callable[..., int]) -> list[int]:
        """With the digit in `cell` that leaves its sums the fewest combinations, or with `max` the most."""
        digit = pick(self._digits_for(filling, cell), key=lambda digit: self._sums.looseness(filling, cell, digit))
        return _with(filling, cell, digit)

    def _digits_for(self, filling: list[int], cell: int) -> list[int]:
        """Those that its runs have room for, in a random order."""
        taken = {filling[other] for other in self._sums.beside([cell]) if other != cell}
        digits = [digit for digit in DIGITS if digit not in taken]
        return self.rng.sample(digits, len(digits))

    def _puzzle_of(self, filling: list[int]) -> Puzzle:
        totals = (sum(filling[cell] for cell in run) for run in self._sums.runs)
        cages = (Cage(cells, "+", total) for cells, total in zip(self._runs, totals, strict=True))
        puzzle = replace(self._blank, cages=tuple(cages), rules=())
        self._fillings[puzzle] = filling
        return puzzle


def _with(filling: list[int], cell: int, digit: int) -> list[int]:
    return [*filling[:cell], digit, *filling[cell + 1 :]]


def _count(candidates: Sequence[int]) -> int:
    return sum(map(int.bit_count, candidates))
