"""Unions of whole houses, whose digits have a known sum and product."""

from itertools import combinations
from math import prod
from typing import Literal, NamedTuple

from gridlens.tutor.bitboard import Bitboard, Clue
from gridlens.tutor.bitsets import union
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words

Fold = Literal["+", "*"]

_MOST_BLOCKS = 3
_LARGEST_TOTAL = 1_000_000
"""Nobody works with more, which leaves the product of two lines of a 6×6 board and of one of a 9×9."""


class Area(NamedTuple):
    houses: tuple[int, ...]
    cells: int
    op: Fold
    total: int
    """The sum or the product of its digits."""
    inside: list[Clue]
    crossing: list[Clue]
    """The cages that lie partly in it."""

    def cages_over(self, cells: int) -> list[Clue]:
        return [cage for cage in self.inside + self.crossing if cage.cells & self.cells & cells]

    def values_beside(self, cages: list[Clue], position: Position) -> list[int]:
        """Its values that are in none of these cages."""
        return position.values_in(self.cells & ~union(cage.cells for cage in cages))

    def total_in_words(self, words: Words) -> str:
        verb = {"+": ("adds up", "add up"), "*": ("multiplies", "multiply")}[self.op][len(self.houses) > 1]
        return f"{words.houses(self.houses)} {verb} to {self.total}"


def folded(op: Fold, values: list[int]) -> int:
    return sum(values) if op == "+" else prod(values)


def areas_of(board: Bitboard, op: Fold) -> list[Area]:
    """Each house, runs of rows or columns, and a few boxes or regions that cages join. Smallest first."""
    return board.recall(("areas", op), lambda: _find_areas(board, op))


def _find_areas(board: Bitboard, op: Fold) -> list[Area]:
    if op == "*" and board.has_plain_sums:  # Nobody multiplies there.
        return []
    cages = board.separate_cages
    groups = [(house,) for house in (*board.blocks, *range(len(board.houses)))] + board.runs()
    joined = {
        (one, other)
        for one, other in combinations(board.blocks, 2)
        if any(cage.cells & board.houses[one] and cage.cells & board.houses[other] for cage in cages)
    }
    for count in range(2, _MOST_BLOCKS + 1):
        choices = combinations(board.blocks, count)
        groups += [blocks for blocks in choices if len(joined.intersection(combinations(blocks, 2))) >= count - 1]
    areas: dict[int, Area] = {}
    for houses in sorted(filter(board.are_apart, groups), key=len):
        cells, total = board.covered(houses), folded(op, [*range(1, board.size + 1)] * len(houses))
        if cells not in areas and total <= _LARGEST_TOTAL:
            inside = [cage for cage in cages if not cage.cells & ~cells]
            crossing = [cage for cage in cages if cage.cells & cells and cage.cells & ~cells]
            areas[cells] = Area(houses, cells, op, total, inside, crossing)
    return list(areas.values())
