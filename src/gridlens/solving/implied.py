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


def implied_sums(plan: Plan, *, thorough: bool) -> list[ImpliedSum]:
    """Sums that every solution obeys. The `thorough` ones are longer, and worth their cost only in a long search."""
    pieces = [piece for piece in islice(_pieces_of(plan), _MAX_PIECES) if thorough or not piece.circle]
    if not pieces or not plan.houses:
        return []
    board, most = plan.layout.board, _MAX_THOROUGH_CELLS if thorough else _MAX_CELLS
    houses, unions = _areas(board, plan.houses)
    short = []
    for area in (*houses, *unions):
        for left in _leftovers(area, area.bit_count() * (board.digits + 1) // 2, pieces, thorough):
            count = (left.inside | left.outside).bit_count() + sum(map(int.bit_count, left.circles))
            if count <= most or (
                area in houses and left.inside != area and count <= board.digits and (thorough or not left.outside)
            ):
                short.append(left)
    printed = {_Leftover(cells, (), 0, total) for cells, total, circle in pieces if not circle}
    turned = (
        _Leftover(left.outside, (), 0, -left.total) if not (left.inside or left.circles) else left for left in short
    )
    sums = (_as_sum(left, board) for left in dict.fromkeys(turned) if left not in printed)
    return [each for each in sums if each.cells]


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
            gain = 2 * (cells & left).bit_count() - (cells | circle).bit_count()
            if cells & left and not cells & outside and (takes_all or gain > 0):
                left, outside, rest = left & ~cells, outside | cells & ~left, rest - part
                more += (circle,) if circle else ()
        if thorough or not left:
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
