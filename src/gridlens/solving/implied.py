"""Sums that a puzzle doesn't print but its house totals imply: a solver's "innies" and "outies".

A set of cells is an integer with a bit for each cell's number.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice
from operator import mul
from typing import NamedTuple

from gridlens.model import Arithmetic, Board, Cell, Constraint, EqualSums, House
from gridlens.solving.layout import names_in
from gridlens.solving.plan import Plan
from gridlens.solving.sums import Side

# A sum over more cells than these says too little, unless it is what is left of one house.
_MAX_CELLS = 4
_MAX_THOROUGH_CELLS = 6
_MAX_PIECES = 500


@dataclass(frozen=True)
class ImpliedSum(Constraint):
    sides: tuple[Side, Side]

    def holds(self, values: Sequence[int]) -> bool:
        return len({sum(map(mul, weights, values)) + constant for weights, constant in self.sides}) == 1


class _Piece(NamedTuple):
    """Cells that add up to a total and the cells of a circle, as a cage's or an arrow's do."""

    cells: int
    total: int
    circle: int = 0


class _Leftover(NamedTuple):
    """What is left of an area's sum when pieces are taken from it: inside + circles - outside = total."""

    inside: int
    circles: tuple[int, ...]
    outside: int
    total: int

    @property
    def length(self) -> int:
        return (self.inside | self.outside).bit_count() + sum(map(int.bit_count, self.circles))


class Implications:
    """Hands out the sums that every solution obeys, each once and the shortest first, since most puzzles need few."""

    def __init__(self, plan: Plan) -> None:
        self._board = plan.layout.board
        self._pieces = list(islice(_pieces_of(plan), _MAX_PIECES))
        self._houses, self._unions = _areas(self._board, plan.houses) if self._pieces else ([], [])
        self._known = {_Leftover(cells, (), 0, total) for cells, total, circle in self._pieces if not circle}

    def batches(self) -> Iterator[list[ImpliedSum]]:
        cages = [piece for piece in self._pieces if not piece.circle]
        if not cages:
            return
        of_houses = self._leftovers_of(self._houses, cages, thorough=False)
        yield self._new(left for left in of_houses if left.length <= 2)
        yield self._new(left for left in of_houses if left.length == 3)
        of_unions = self._leftovers_of(self._unions, cages, thorough=False)
        yield self._new(left for left in of_unions if left.length <= 2)
        yield self._new(left for left in (*of_houses, *of_unions) if left.length <= _MAX_CELLS)
        yield self._new(left for left in of_houses if self._lies_in_a_house(left.inside))

    def thorough(self) -> list[ImpliedSum]:
        """Longer ones, and those from arrows, which are worth their cost only in a long search."""
        of_houses = self._leftovers_of(self._houses, self._pieces, thorough=True)
        of_unions = self._leftovers_of(self._unions, self._pieces, thorough=True)
        return self._new(
            [left for left in of_houses if left.length <= self._board.digits and left.inside not in self._houses]
            + [left for left in of_unions if left.length <= _MAX_THOROUGH_CELLS]
        )

    def _lies_in_a_house(self, cells: int) -> bool:
        return any(cells & house == cells != house for house in self._houses)

    def _leftovers_of(self, areas: list[int], pieces: list[_Piece], *, thorough: bool) -> list[_Leftover]:
        totals = (area.bit_count() * (self._board.digits + 1) // 2 for area in areas)
        return [
            left
            for area, total in zip(areas, totals, strict=True)
            for left in _leftovers(area, total, pieces, thorough)
        ]

    def _new(self, leftovers: Iterable[_Leftover]) -> list[ImpliedSum]:
        new = [left for left in dict.fromkeys(leftovers) if left not in self._known]
        self._known.update(new)
        return [each for left in new if (each := _as_sum(left, self._board)).cells]


def _pieces_of(plan: Plan) -> Iterator[_Piece]:
    def bits(cells: Iterable[Cell]) -> int:
        return sum([1 << plan.layout.number_of[cell] for cell in cells])

    for each in plan.sieved:
        if isinstance(each, Arithmetic) and (each.op == "+" or len(each.cells) == 1):
            if each.target <= plan.layout.size * len(each.cells):
                yield _Piece(bits(each.cells), each.target)
        elif isinstance(each, EqualSums):
            plain = (side for side in each.sides if max(side) == 1)
            sides = [bits(cell for cell, weight in zip(each.cells, side, strict=True) if weight) for side in plain]
            shortest = min(sides, key=int.bit_count, default=0)
            yield from (_Piece(side, 0, shortest) for side in sides if side != shortest)


@lru_cache(maxsize=8)
def _areas(board: Board, houses: tuple[House, ...]) -> tuple[list[int], list[int]]:
    """Each house. Then runs of rows or columns, and pairs of boxes or regions, where they don't overlap."""
    bit_of = {cell: 1 << number for number, cell in enumerate(board.cells)}
    areas = [sum([bit_of[cell] for cell in house.cells]) for house in houses]
    rows, columns, blocks = (
        [area for area, house in zip(areas, houses, strict=True) if house.family in families]
        for families in (["row"], ["column"], ["box", "region"])
    )
    runs = (lines[a : b + 1] for lines in (rows, columns) for a, b in combinations(range(len(lines)), 2))
    unions = (*runs, *combinations(blocks, 2))
    return areas, [sum(parts) for parts in unions if sum(parts).bit_count() == len(parts) * board.digits]


def _leftovers(inside: int, total: int, pieces: list[_Piece], thorough: bool) -> Iterator[_Leftover]:
    """After taking the pieces that lie within an area; then all that cross its edge; or those mostly within."""
    circles: tuple[int, ...] = ()
    crossing = []
    for cells, part, circle in pieces:
        if shared := cells & inside:
            if shared == cells:
                inside, total = inside ^ cells, total - part
                circles += (circle,) if circle else ()
            else:
                crossing.append((cells, part, circle))
    yield _Leftover(inside, circles, 0, total)
    for takes_all in (True, False) if thorough else (True,):
        left, more, outside, rest = inside, circles, 0, total
        for cells, part, circle in crossing:
            is_wanted = takes_all or 2 * (cells & left).bit_count() > (cells | circle).bit_count()
            if is_wanted and cells & left and not cells & outside:
                left, outside, rest = left & ~cells, outside | cells & ~left, rest - part
                more += (circle,) if circle else ()
        if not (left or more):
            yield _Leftover(outside, (), 0, -rest)
        elif thorough:
            yield _Leftover(left, more, outside, rest)


def _as_sum(left: _Leftover, board: Board) -> ImpliedSum:
    weights = dict.fromkeys(names_in(left.outside), -1)
    for cells in (left.inside, *left.circles):
        for name in names_in(cells):
            weights[name] = weights.get(name, 0) + 1
    names = sorted(filter(weights.get, weights))
    added = tuple([max(weights[name], 0) for name in names]), max(-left.total, 0)
    taken = tuple([max(-weights[name], 0) for name in names]), max(left.total, 0)
    return ImpliedSum("an implied sum", tuple([board.cells[name - 1] for name in names]), (added, taken))
