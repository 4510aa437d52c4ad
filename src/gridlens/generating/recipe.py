"""How one puzzle is to be made, beyond its kind and size."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from time import monotonic

from gridlens.model import Cell

ALL_OPERATORS = "+-*/"


@dataclass(frozen=True)
class Recipe:
    symmetric: bool = False
    """Whether givens and cages look the same after a half turn."""
    operators: str = ALL_OPERATORS
    fewest_givens: int = 0
    deadline: float = inf

    def with_partners(self, cells: Iterable[Cell], size: int) -> set[Cell]:
        own = set(cells)
        return own | set(turned(own, size)) if self.symmetric else own

    def time_left(self) -> float:
        """Raises TimeoutError. Time never steers the making, so that a seed gives one puzzle or none."""
        if (left := self.deadline - monotonic()) <= 0:
            raise TimeoutError
        return left


PLAIN = Recipe()


def turned(cells: Iterable[Cell], size: int) -> tuple[Cell, ...]:
    return tuple(sorted((size - 1 - row, size - 1 - column) for row, column in cells))
