"""The calls that count solutions, and their answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random
from time import monotonic
from typing import Literal

from gridlens.model import Cage, Grid, Problem, Puzzle
from gridlens.solving.search import Search


@dataclass(frozen=True)
class Solutions:
    """The solutions found. `finished` is false if the search was cut short, so that there may be more."""

    grids: tuple[Grid, ...]
    finished: bool

    @property
    def status(self) -> Literal["solved", "multiple", "none", "unfinished"]:
        """The verdict. "solved" proves uniqueness only if the search was allowed at least two solutions."""
        if len(self.grids) > 1:
            return "multiple"
        if not self.finished:
            return "unfinished"
        return "solved" if self.grids else "none"


def find_solutions(puzzle: Problem, *, limit: int = 2, time_limit: float = 10.0) -> Solutions:
    """Up to `limit` solutions, or as many as `time_limit` seconds allow."""
    return _run(puzzle, limit, monotonic() + time_limit, inf, None)


def find_solutions_within(puzzle: Problem, nodes: int, *, limit: int = 2, rng: Random | None = None) -> Solutions:
    """Up to `limit` solutions from at most `nodes` boards, so the answer is the same on any machine.

    With `rng` the guesses are random, and so are the solutions of a puzzle that has many.
    """
    return _run(puzzle, limit, inf, nodes, rng)


def find_loose_solutions(puzzle: Puzzle, cages: Sequence[Sequence[Cage]], nodes: int, *, limit: int) -> Solutions:
    """Like `find_solutions_within`, with other cages: each has several possible clues, and must meet one of them."""
    firm = replace(puzzle, cages=tuple(readings[0] for readings in cages if len(readings) == 1))
    loose = [[puzzle.constraint_of(cage) for cage in readings] for readings in cages if len(readings) > 1]
    search = Search(firm, limit, inf, nodes, None, loose)
    finished = search.run()
    return Solutions(search.grids, finished)


def _run(puzzle: Problem, limit: int, deadline: float, max_nodes: float, rng: Random | None) -> Solutions:
    if limit < 1:
        raise ValueError(f"limit must be at least 1, not {limit}")
    search = Search(puzzle, limit, deadline, max_nodes, rng)
    finished = search.run()
    return Solutions(search.grids, finished)
