"""Search for the likeliest reading that has one solution, and for rivals to it.

The rules reject a reading that has no solution, and confirm none. Where a clue is hidden, nearly any digit that is
added makes the solution unique. So a reading with several solutions is never rejected: it stays a rival.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from statistics import fmean
from time import monotonic

from gridlens.model import Grid, Puzzle
from gridlens.reading import thresholds
from gridlens.results import Status
from gridlens.solving import find_solutions, find_solutions_within


@dataclass(frozen=True)
class Change:
    """Another way to read one part of the board."""

    part: Hashable
    value: int
    cost: float
    is_guess: bool = False
    """The picture shows no more than that something may be there. It can make a rival, but is no repair."""


@dataclass(frozen=True)
class GivenChange(Change):
    """Another value, or 0 for none, for the given of the cell that `part` numbers in reading order."""

    part: int


Changes = tuple[Change, ...]
Build = Callable[[Changes], Puzzle | None]
"""The puzzle as read with some changes, or None where they plainly make no sound one."""


@dataclass(frozen=True)
class Verdict:
    """The reading to use, as changes to the first one. `rival` leads to another solution and is nearly as likely."""

    status: Status
    solution: Grid | None
    repairs: Changes = ()
    rival: Changes = ()
    too_few_clues: bool = False
    """The first reading, or one nearly as likely, has several solutions."""


@dataclass
class Search:
    """The readings that `changes` make of a first one."""

    changes: Sequence[Change]
    build: Build
    hidden: float
    """The chance that something lies over a clue."""
    deadline: float
    rival_cost: float = thresholds.MAX_RIVAL_COST
    most_solves: int = thresholds.MAX_SOLVES
    _solves: int = field(default=0, init=False)

    @property
    def open_rival_cost(self) -> float:
        """A reading with several solutions is true only if a clue is hidden, so it counts as far as that is likely."""
        return math.log(self.hidden / thresholds.MAX_TRAP_CHANCE)

    def judge(self, first: Puzzle, written: Grid | None = None) -> Verdict:
        """`written` is every digit on the board. If they are the solution, it doesn't matter which are clues."""
        found = find_solutions(first, time_limit=self.deadline - monotonic())
        if found.status == "unfinished":
            return Verdict("unfinished", None)
        if found.status == "multiple":
            if best := None if self.hidden > 0.5 else self._cheapest_repair():
                return Verdict("unsure", best[1], best[0], too_few_clues=True)
            return Verdict("multiple", found.grids[0], too_few_clues=True)
        best = ((), found.grids[0]) if found.status == "solved" else self._cheapest_repair()
        if best is None:
            return Verdict("none", None)
        repairs, solution = best
        rival = self._rival(repairs, solution)
        if rival is None and solution != written and (opening := self._open_rival(repairs, solution)) is not None:
            return Verdict("unsure", solution, repairs, opening, too_few_clues=True)
        trusted = rival is None and is_usual(repairs, self.changes)
        return Verdict("solved" if trusted else "unsure", solution, repairs, rival or ())

    def _cheapest_repair(self) -> tuple[Changes, Grid] | None:
        allowed = [
            change for change in self.changes if change.cost <= thresholds.MAX_CHANGE_COST and not change.is_guess
        ]
        for chosen in islice(_by_cost(allowed, thresholds.MAX_REPAIR_COST), thresholds.MAX_READINGS):
            if self._spent():
                break
            if solution := self._only_solution(self.build(chosen)):
                return chosen, solution
        return None

    def _rival(self, repairs: Changes, solution: Grid) -> Changes | None:
        """A close reading with another solution. It is empty if there are too many close ones to rule that out."""
        self._solves, limit = 0, cost(repairs) + self.rival_cost
        agreeing: list[Change] = []
        opposed: list[Change] = []
        for change in self.changes:
            if change.cost <= limit:
                (agreeing if self._agrees(change, repairs, solution) else opposed).append(change)
        # A rival must contradict the solution: by a change that opposes it, or by leaving out a repair.
        cores = chain([()] if repairs else [], _by_cost(opposed, limit))
        for count, core in enumerate(cores):
            if count == thresholds.MAX_READINGS or self._spent():
                return () if cost(core) < limit - self.rival_cost / 2 else None
            free = [change for change in agreeing if all(change.part != other.part for other in core)]
            for companions in chain([()], islice(_by_cost(free, limit - cost(core)), thresholds.MAX_COMPANIONS)):
                puzzle = self.build(core + companions)
                if puzzle and not puzzle.is_solved_by(solution) and self._only_solution(puzzle):
                    return core + companions
        return None

    def _open_rival(self, repairs: Changes, solution: Grid) -> Changes | None:
        """A close reading that allows further solutions. It is empty if time ran out before that was known."""
        self._solves, limit = 0, cost(repairs) + self.open_rival_cost
        close = _by_cost([change for change in self.changes if change.cost <= limit], limit)
        for chosen in islice(close, thresholds.MAX_READINGS):
            if self._spent():
                return () if monotonic() > self.deadline else None
            if puzzle := self.build(chosen):
                self._solves += 1
                if any(grid != solution for grid in find_solutions_within(puzzle, thresholds.NODES_FOR_RIVAL).grids):
                    return chosen
        return None

    def _agrees(self, change: Change, repairs: Changes, solution: Grid) -> bool:
        if isinstance(change, GivenChange):
            row, column = divmod(change.part, len(solution[0]))
            return change.value in (0, solution[row][column])
        puzzle = self.build((*(kept for kept in repairs if kept.part != change.part), change))
        return puzzle is not None and puzzle.is_solved_by(solution)

    def _only_solution(self, puzzle: Puzzle | None) -> Grid | None:
        if puzzle is None:
            return None
        self._solves += 1
        found = find_solutions_within(puzzle, thresholds.NODES_PER_READING)
        return found.grids[0] if found.status == "solved" else None

    def _spent(self) -> bool:
        return self._solves >= self.most_solves or monotonic() > self.deadline


def cost(changes: Changes) -> float:
    return sum(change.cost for change in changes)


def is_usual(repairs: Changes, changes: Iterable[Change]) -> bool:
    """Among many doubtful parts some are bound to be misread, so that much repair is no cause for alarm."""
    costs: dict[Hashable, list[float]] = defaultdict(lambda: [0.0])
    for change in changes if repairs else ():
        costs[change.part].append(change.cost)
    expected = sum(fmean(each, [math.exp(-one) for one in each]) for each in costs.values())
    return cost(repairs) < thresholds.MAX_TRUSTED_COST + expected


def _by_cost(changes: Sequence[Change], limit: float) -> Iterator[Changes]:
    """Every set of changes to different parts that costs no more than `limit`, cheapest first."""
    ordered = sorted(changes, key=lambda change: change.cost)
    waiting: list[tuple[float, tuple[int, ...]]] = [(ordered[0].cost, (0,))] if ordered else []
    while waiting and waiting[0][0] <= limit:
        spent, indices = heapq.heappop(waiting)
        last, chosen = indices[-1], tuple(ordered[index] for index in indices)
        possible = len({change.part for change in chosen}) == len(chosen)
        if last + 1 < len(ordered):
            following = ordered[last + 1].cost
            heapq.heappush(waiting, (spent - ordered[last].cost + following, (*indices[:-1], last + 1)))
            if possible:
                heapq.heappush(waiting, (spent + following, (*indices, last + 1)))
        if possible:
            yield chosen
