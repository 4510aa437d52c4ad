"""A Suguru."""

from collections.abc import Sequence
from typing import ClassVar

from gridlens.generating.clues import ClueSetter
from gridlens.generating.paving import Paving
from gridlens.generating.setter import CELLS_A_CHANGE
from gridlens.model import Board, Cell, Grid, Puzzle, connected_parts

_MOST_WITHOUT_SIXES = 100
"""A board with more cells is slow to cover unless some regions have six."""
_STEPS_PER_CELL = 3


class SuguruSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.25}
    nodes: ClassVar = {"easy": 1, "medium": 6, "hard": 40, "expert": 80, "extreme": 120, None: 6}

    def lay_out(self) -> tuple[Puzzle, Grid] | None:
        rows, columns = self.order.size, self.order.columns or self.order.size
        paving = Paving(Board(rows, columns, 5 if rows * columns <= _MOST_WITHOUT_SIXES else 6, squares=()), self.rng)
        for _ in range(_STEPS_PER_CELL * rows * columns):
            self.time_left()
            paving.step()
            if not paving.free:
                regions, solution = paving.grids()
                return self.order.blank(regions), solution
        return None

    def clues_needed(self, cells: Sequence[Cell]) -> int:
        """A given helps only the cells near it."""
        return sum(1 + len(part) // CELLS_A_CHANGE for part in connected_parts(cells)) // 2 or 1
