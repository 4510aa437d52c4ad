"""What the maker of any kind of puzzle can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import inf
from random import Random
from time import monotonic

from gridlens.generating.grids import random_solution, turned
from gridlens.generating.orders import Order
from gridlens.model import Cell, Grid, Puzzle
from gridlens.solving import find_solutions_within

PROOF_NODES = 200
CELLS_A_CHANGE = 40
"""A larger board takes several changes at once, as grading it costs more."""
TRIES_A_CHANGE = 6


class Setter(ABC):
    """Drafts puzzles for an order, and makes small random changes to the last draft.

    Whatever it gives has exactly one solution. A try that fails gives None.
    """

    solution: Grid

    def __init__(self, order: Order, rng: Random, time_limit: float = inf) -> None:
        self.order, self.rng, self._deadline = order, rng, monotonic() + time_limit

    @abstractmethod
    def draft(self) -> Puzzle | None:
        """A new puzzle, as near to the ordered difficulty as can be guessed without grading it."""

    @abstractmethod
    def easier(self, puzzle: Puzzle, stuck: Sequence[Cell]) -> Puzzle | None:
        """`stuck` are the cells that the ordered difficulty's techniques leave empty, if there are any."""

    @abstractmethod
    def harder(self, puzzle: Puzzle) -> Puzzle | None:
        """It is likely to be harder, not certain."""

    def is_presentable(self, puzzle: Puzzle) -> bool:
        """Whether it looks as its kind should."""
        return True

    def solution_of(self, puzzle: Puzzle) -> Grid:
        """For the last draft, or what it was changed into."""
        return self.solution

    def time_left(self) -> float:
        """Raises TimeoutError. Time never steers the making, so that a seed gives one puzzle or none."""
        if (left := self._deadline - monotonic()) <= 0:
            raise TimeoutError
        return left

    def filled(self, blank: Puzzle) -> Grid:
        return random_solution(blank, self.rng, self.time_left)

    def if_unique(self, puzzle: Puzzle | None, nodes: int = PROOF_NODES) -> Puzzle | None:
        self.time_left()
        return puzzle if puzzle and find_solutions_within(puzzle, nodes).status == "solved" else None

    def with_partners(self, cells: Iterable[Cell]) -> set[Cell]:
        own = set(cells)
        return own | set(turned(own, self.order.size)) if self.order.symmetric else own
