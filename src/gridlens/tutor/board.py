"""A puzzle's fixed geometry as bitsets.

A *cell* is a number in reading order, and a *digit* is a value less 1. A *candidate* is `digit * area + cell`, so a
set of candidates is a stack of *planes*, one set of cells for each digit. Plural names hold bitsets.
"""

from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from gridlens.model import Operator, Puzzle
from gridlens.tutor.bitsets import bitset_of, common, members, union

Found = TypeVar("Found")


class OutOfTimeError(Exception):
    """The deadline passed in the middle of a search."""


class Clue(NamedTuple):
    """Cells whose values make a target: a printed cage, or one that totals imply."""

    cells: int
    op: Operator
    target: int
    inverse: int = 0
    """Those of the cells that are subtracted from a sum, or divide a product."""


class Board:
    """Houses are numbered as in `Puzzle.houses`: rows, columns, boxes or regions, diagonals."""

    def __init__(self, puzzle: Puzzle, deadline: float) -> None:
        size = puzzle.size
        self.puzzle = puzzle
        self.size = size
        self.area = size * size
        self.all_cells = (1 << self.area) - 1
        self.house_cells = [[r * size + c for r, c in house.cells] for house in puzzle.houses]
        self.houses = [bitset_of(cells) for cells in self.house_cells]
        self.blocks = range(2 * size, 2 * size if puzzle.kind == "kenken" else 3 * size)
        """The numbers of the boxes or regions."""
        self.cages = [
            Clue(bitset_of(r * size + c for r, c in cage.cells), "+" if len(cage.cells) == 1 else cage.op, cage.target)
            for cage in puzzle.cages
        ]
        self.houses_at: list[list[int]] = [[] for _ in range(self.area)]
        for house, cells in enumerate(self.house_cells):
            for cell in cells:
                self.houses_at[cell].append(house)
        self.peers = self._find_peers()
        self.stack = bitset_of(range(0, size * self.area, self.area))
        """Multiplying a set of cells by this gives all their candidates."""
        self.clash = [
            (self.stack ^ 1 << shift) << cell | peers << shift
            for shift in range(0, size * self.area, self.area)
            for cell, peers in enumerate(self.peers)
        ]
        """For each candidate, those that can't be true along with it."""
        self._deadline = deadline
        self._seeing: dict[int, int] = {}
        self._clashing: dict[int, int] = {}
        self._memory: dict[Hashable, Any] = {}

    def _find_peers(self) -> list[int]:
        peers = [union(self.houses[house] for house in houses) for houses in self.houses_at]
        if self.puzzle.kind == "killer":
            for cage in self.cages:
                for cell in members(cage.cells):
                    peers[cell] |= cage.cells
        return [seen ^ 1 << cell for cell, seen in enumerate(peers)]

    def candidates(self, cells: int, digits: int) -> int:
        """Each of these digits in each of these cells."""
        return union(cells << digit * self.area for digit in members(digits))

    def plane(self, candidates: int, digit: int) -> int:
        return candidates >> digit * self.area & self.all_cells

    def cells_of(self, candidates: int) -> int:
        return union(candidates >> shift for shift in range(0, self.size * self.area, self.area)) & self.all_cells

    def digits_of(self, candidates: int) -> int:
        return bitset_of(digit for digit in range(self.size) if self.plane(candidates, digit))

    def seeing(self, cells: int) -> int:
        """The cells that see every one of these."""
        if cells not in self._seeing:
            self._seeing[cells] = common(self.peers[cell] for cell in members(cells))
        return self._seeing[cells]

    def clashing(self, candidates: int) -> int:
        """The candidates that are false whichever of these is true."""
        if candidates not in self._clashing:
            self._clashing[candidates] = common(self.clash[candidate] for candidate in members(candidates))
        return self._clashing[candidates]

    def house_holding(self, cells: int) -> int | None:
        return next((number for number, house in enumerate(self.houses) if not cells & ~house), None)

    def recall(self, key: Hashable, work: Callable[[], Found]) -> Found:
        """The result of `work`, done once for each key. Most of a position is the same as it was a step ago."""
        try:
            found: Found = self._memory[key]
        except KeyError:
            self.check_time()
            found = self._memory[key] = work()
        return found

    def check_time(self) -> None:
        if monotonic() > self._deadline:
            raise OutOfTimeError

    def lift_deadline(self) -> None:
        """Let the steps that were found in time be put into words."""
        self._deadline = float("inf")
