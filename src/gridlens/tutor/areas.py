"""Unions of whole houses, whose digits have a known sum and product."""

from itertools import combinations
from math import factorial, prod
from typing import Literal, NamedTuple

from gridlens.tutor.bitboard import Bitboard, Clue
from gridlens.tutor.words import Words

Fold = Literal["+", "*"]

_MOST_BLOCKS = 3
_LARGEST_PRODUCT = 1_000_000
"""Nobody works with more, which leaves two lines of a 6×6 board and one of a 9×9."""


class Area(NamedTuple):
    houses: tuple[int, ...]
    cells: int
    inside: list[Clue]
    crossing: list[Clue]
    """The cages that lie partly in it."""

    def total(self, size: int, op: Fold) -> int:
        count = len(self.houses)
        return count * size * (size + 1) // 2 if op == "+" else int(factorial(size) ** count)

    def total_in_words(self, words: Words, op: Fold) -> str:
        verb = {"+": ("adds up", "add up"), "*": ("multiplies", "multiply")}[op][len(self.houses) > 1]
        return f"{words.houses(self.houses)} {verb} to {self.total(words.board.size, op)}"


def folded(op: Fold, values: list[int]) -> int:
    return sum(values) if op == "+" else prod(values)


def areas_of(board: Bitboard, op: Fold) -> list[Area]:
    """Each house, runs of rows or columns, and a few boxes or regions that cages join. Smallest first."""
    areas = board.recall("areas", lambda: _find_areas(board))
    if op == "+":
        return areas
    # Where every cage is a sum of different digits, nobody multiplies.
    is_natural = any(each.op != "+" or not each.is_distinct for each in board.cages.values())
    return [area for area in areas if is_natural and area.total(board.size, op) <= _LARGEST_PRODUCT]


def _find_areas(board: Bitboard) -> list[Area]:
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
        if (cells := board.covered(houses)) not in areas:
            inside = [cage for cage in cages if not cage.cells & ~cells]
            crossing = [cage for cage in cages if cage.cells & cells and cage.cells & ~cells]
            areas[cells] = Area(houses, cells, inside, crossing)
    return list(areas.values())
