"""What a Kakuro's sums tell, run by run. The engine takes too long to set up for the hundreds of fillings tried."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import and_

from gridlens.model import Board
from gridlens.model.rules.kakuro import runs_of

DIGITS = range(1, 10)
_SETS = range(1 << len(DIGITS))
"""A set of digits has a bit for each, from the lowest for 1. A family of sets has a bit for each set."""
_ALL = _SETS[-1]
_BITS_IN = [[1 << at for at in range(len(DIGITS)) if digits >> at & 1] for digits in _SETS]
_LACKING = {bit: sum(1 << digits for digits in _SETS if not digits & bit) for bit in _BITS_IN[_ALL]}


class Sums:
    """The runs of a board. Cells are numbered in reading order, and a filling lists their digits."""

    def __init__(self, board: Board, *, as_a_beginner: bool = False) -> None:
        self._narrowed = _narrowed_simply if as_a_beginner else _narrowed
        number_of = {cell: number for number, cell in enumerate(board.cells)}
        self.runs = [[number_of[cell] for cell in cells] for _, cells in runs_of(board)]
        self.runs_at: list[list[int]] = [[] for _ in board.cells]
        for run, cells in enumerate(self.runs):
            for cell in cells:
                self.runs_at[cell].append(run)

    def beside(self, cells: Iterable[int]) -> set[int]:
        """These cells, and all that share a run with one."""
        return {other for cell in cells for run in self.runs_at[cell] for other in self.runs[run]}

    def looseness(self, filling: Sequence[int], cell: int, digit: int) -> int:
        """The pairs of combinations that the cell's two sums would have with `digit` in it."""
        across, down = (
            _combinations(len(cells), sum([filling[at] for at in cells]) - filling[cell] + digit).bit_count()
            for cells in map(self.runs.__getitem__, self.runs_at[cell])
        )
        return across * down

    def candidates(self, filling: Sequence[int]) -> list[int]:
        """For each cell, the set of digits that the filling's sums leave it."""
        return self.revised(filling, [_ALL] * len(filling), range(len(filling)))

    def revised(self, filling: Sequence[int], known: Sequence[int], cells: Iterable[int]) -> list[int]:
        """The candidates, if only those of `cells` are worked out afresh."""
        candidates, runs, runs_at, waiting = list(known), self.runs, self.runs_at, set()
        for cell in cells:
            candidates[cell] = _ALL
            waiting.update(runs_at[cell])
        queue = deque(sorted(waiting))
        while queue:
            members = runs[run := queue.popleft()]
            before = tuple([candidates[cell] for cell in members])
            after = self._narrowed(before, sum([filling[cell] for cell in members]))
            for cell, old, new in zip(members, before, after, strict=True) if after != before else ():
                if new != old:
                    candidates[cell] = new
                    if (crossing := sum(runs_at[cell]) - run) not in waiting:
                        waiting.add(crossing)
                        queue.append(crossing)
            waiting.remove(run)
        return candidates


@cache
def _combinations(length: int, total: int) -> int:
    """The family of the sets of so many digits that have this sum."""
    sets = (digits for digits in _SETS if digits.bit_count() == length)
    return sum(1 << digits for digits in sets if sum(map(int.bit_length, _BITS_IN[digits])) == total)


@lru_cache(maxsize=1 << 14)
def _narrowed_simply(candidates: tuple[int, ...], total: int) -> tuple[int, ...]:
    """With more than two cells of a run open, a beginner goes by its placed digits alone."""
    placed = tuple(_ALL if digits & digits - 1 else digits for digits in candidates)
    return tuple(map(and_, candidates, _narrowed(placed if placed.count(_ALL) > 2 else candidates, total)))


@lru_cache(maxsize=1 << 14)
def _narrowed(candidates: tuple[int, ...], total: int) -> tuple[int, ...]:
    """Those that are part of some way to fill the run. Adding a digit to every set of a family is one shift."""
    begun = [1]
    for digits in candidates[:-1]:
        family = 0
        for bit in _BITS_IN[digits]:
            family |= (begun[-1] & _LACKING[bit]) << bit
        begun.append(family)
    wanted, narrowed = _combinations(len(candidates), total), []
    for digits, family in zip(candidates[::-1], begun[::-1], strict=True):
        kept = earlier = 0
        for bit in _BITS_IN[digits]:
            if leading := wanted >> bit & _LACKING[bit] & family:
                kept, earlier = kept | bit, earlier | leading
        narrowed.append(kept)
        wanted = earlier
    return tuple(narrowed[::-1])
