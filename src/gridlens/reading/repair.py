"""Search for the likeliest reading that has one solution, and for rivals to it."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic

from gridlens.outcome import Status
from gridlens.puzzle import Grid, Puzzle
from gridlens.solving import find_solutions, find_solutions_within

# Costs are natural logarithms of how much less likely a reading is than the first.
CONFIDENT = math.log(100)
"""What is this much likelier than its alternative is never overruled."""
_TRUSTED_REPAIR = math.log(40)
_DEAREST_REPAIR = math.log(2000)
_CLOSE_RIVAL = math.log(300)
_MOST_READINGS = 300
_NODES_A_READING = 400


@dataclass(frozen=True)
class Change:
    """Another way to read one part of the board."""

    part: int
    value: int
    cost: float


Changes = tuple[Change, ...]


@dataclass(frozen=True)
class Verdict:
    """The reading to use, as changes to the first one. `rival` leads to another solution and is nearly as likely."""

    status: Status
    solution: Grid | None
    repairs: Changes = ()
    rival: Changes | None = None


def judge(changes: Sequence[Change], build: Callable[[Changes], Puzzle], time_limit: float) -> Verdict:
    """Decide among the first reading, `build(())`, and those that `changes` make of it."""
    deadline = monotonic() + time_limit
    first = find_solutions(build(()), time_limit=time_limit)
    if first.status == "unfinished":
        return Verdict("unfinished", None)
    best = Verdict(first.status, first.grids[0] if first.grids else None)
    limit = _CLOSE_RIVAL if best.status == "solved" else _DEAREST_REPAIR
    for tried, (cost, chosen) in enumerate(_by_cost(changes)):
        if cost > limit:
            break
        if tried == _MOST_READINGS or monotonic() > deadline:
            # So many readings are nearly as likely that a rival can't be ruled out.
            return Verdict("unsure", best.solution, best.repairs) if best.status == "solved" else best
        found_one = best.status in ("solved", "unsure")
        if not found_one and any(change.cost > CONFIDENT for change in chosen):
            continue
        puzzle = build(chosen)
        if found_one and best.solution and puzzle.is_solved_by(best.solution):
            continue
        solutions = find_solutions_within(puzzle, _NODES_A_READING)
        if solutions.status != "solved":
            continue
        if found_one:
            return Verdict("unsure", best.solution, best.repairs, chosen)
        best = Verdict("solved" if cost < _TRUSTED_REPAIR else "unsure", solutions.grids[0], chosen)
        limit = cost + _CLOSE_RIVAL
    return best


def _by_cost(changes: Sequence[Change]) -> Iterator[tuple[float, Changes]]:
    """Every set of changes to different parts, cheapest first."""
    ordered = sorted(changes, key=lambda change: change.cost)
    waiting: list[tuple[float, tuple[int, ...]]] = [(ordered[0].cost, (0,))] if ordered else []
    while waiting:
        cost, indices = heapq.heappop(waiting)
        last, chosen = indices[-1], tuple(ordered[index] for index in indices)
        possible = len({change.part for change in chosen}) == len(chosen)
        if last + 1 < len(ordered):
            following = ordered[last + 1].cost
            heapq.heappush(waiting, (cost - ordered[last].cost + following, (*indices[:-1], last + 1)))
            if possible:
                heapq.heappush(waiting, (cost + following, (*indices, last + 1)))
        if possible:
            yield cost, chosen
