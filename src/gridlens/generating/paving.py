"""A Suguru's regions and their digits, laid together, since most sets of regions have no solution."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import product
from random import Random

from gridlens.model import Board, Cell, Grid, neighbours
from gridlens.model.board import moved

_DIGITS = 5
_SIZE_ORDERS = ((5, 4, 3, 2, 1), (5, 4, 3, 2, 1), (4, 5, 3, 2, 1))
_CHOICES = 8
_FAILURES_BEFORE_CLEARING = 6
_HOPELESS = 100
_COST_OF_DIGITS_LEFT = (_HOPELESS, 8, 3, 1, 0, 0)
_COST_OF_SIDES_LEFT = (20, 3, 1, 0, 0)

Region = dict[Cell, int]
"""Its cells, each with its digit."""


class Paving:
    """Covers a board from the top with regions of up to five cells, which may later grow to its `digits`."""

    def __init__(self, board: Board, rng: Random) -> None:
        self._board, self._rng = board, rng
        steps = list(product((-1, 0, 1), (-1, 0, 1)))
        self._around = {cell: [at for step in steps if (at := moved(cell, step)) in board] for cell in board.cells}
        self._touching = {cell: [0] * (board.digits + 1) for cell in board.cells}
        """How often each digit stands round a cell."""
        self._region_at: dict[Cell, Region] = {}
        self._failures = Counter[Cell]()
        self.free = set(board.cells)

    def step(self) -> None:
        """Cover the most hemmed-in cell near the top, or failing that make room round it."""
        cell = max(nsmallest(3 * self._board.columns, self.free), key=lambda cell: self._cost([cell]))
        if region := self._new_region(cell):
            self._lay(region)
            return
        laid = [at for at in self._around[cell] if at in self._region_at]
        self._rng.shuffle(laid)
        for at in laid:
            region = self._region_at[at]
            digit = len(region) + 1
            if at in neighbours(cell) and digit <= self._board.digits and not self._touching[cell][digit]:
                self._lift(region)
                self._lay(region | {cell: digit})
                return
        self._failures[cell] += 1
        # The cause of a lasting failure lies further off.
        further = [far for at in self._around[cell] for far in self._around[at]]
        for at in laid[:2] if self._failures[cell] % _FAILURES_BEFORE_CLEARING else further:
            self._lift(self._region_at.get(at, {}))

    def grids(self) -> tuple[Grid, Grid]:
        """The number of each cell's region, and its digit."""
        cells, numbers = self._board.cells, dict[Cell, int]()
        labels = (numbers.setdefault(min(self._region_at[cell]), len(numbers)) for cell in cells)
        return self._board.grid_of(labels), self._board.grid_of(self._region_at[cell][cell] for cell in cells)

    def _new_region(self, cell: Cell) -> Region | None:
        """Of the first few that fit, the one that leaves the cells round it the most freedom."""
        best, least = None, _HOPELESS
        for count, region in enumerate(self._regions_with(cell), 1):
            near = {at for own in region for at in self._around[own] if at in self.free and at not in region}
            before = self._cost(near)
            self._lay(region)
            if (harm := self._cost(near) - before) < least:
                best, least = region, harm
            self._lift(region)
            if count >= _CHOICES and least < _HOPELESS // 2:
                break
        return best

    def _cost(self, cells: Iterable[Cell]) -> int:
        return sum(
            _COST_OF_DIGITS_LEFT[self._touching[cell][1 : _DIGITS + 1].count(0)]
            + _COST_OF_SIDES_LEFT[len(self.free.intersection(neighbours(cell)))]
            for cell in cells
        )

    def _regions_with(self, cell: Cell) -> Iterator[Region]:
        row, column = cell
        for size in self._rng.choice(_SIZE_ORDERS):
            placed = ([(row + down, column + right) for down, right in shape] for shape in _shapes(size))
            fitting = list(filter(self.free.issuperset, placed))
            self._rng.shuffle(fitting)
            for cells in fitting:
                if region := self._numbered(cells, self._rng.sample(range(1, size + 1), size)):
                    yield region

    def _numbered(self, cells: Sequence[Cell], digits: Sequence[int]) -> Region | None:
        if not cells:
            return {}
        for digit in digits:
            if not self._touching[cells[0]][digit]:
                rest = self._numbered(cells[1:], [other for other in digits if other != digit])
                if rest is not None:
                    return {cells[0]: digit, **rest}
        return None

    def _lay(self, region: Region) -> None:
        for cell, digit in region.items():
            self.free.remove(cell)
            self._region_at[cell] = region
            for at in self._around[cell]:
                self._touching[at][digit] += 1

    def _lift(self, region: Region) -> None:
        for cell, digit in region.items():
            self.free.add(cell)
            del self._region_at[cell]
            for at in self._around[cell]:
                self._touching[at][digit] -= 1


@cache
def _shapes(size: int) -> list[tuple[Cell, ...]]:
    """Every connected shape that holds (0, 0)."""
    if size == 1:
        return [((0, 0),)]
    grown = ({*shape, at} for shape in _shapes(size - 1) for cell in shape for at in neighbours(cell))
    return sorted({tuple(sorted(cells)) for cells in grown if len(cells) == size})
