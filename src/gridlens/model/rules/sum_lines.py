"""Lines whose parts have equal sums."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

from gridlens.errors import GridlensError
from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, invalid
from gridlens.model.constraints import EqualSums
from gridlens.model.rules.between import EndedLine
from gridlens.model.rules.houses import regions_among
from gridlens.model.rules.lines import LineRule, fpuzzles_lines
from gridlens.model.rules.rule import PlacedRule, Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Badge, Line, Shape

_MAX_CIRCLE = 3


@dataclass(frozen=True)
class Arrow(LineRule):
    """Its first cell is in the circle, and is not added."""

    name = term = "arrow"
    other_names = ("arrows",)
    fpuzzles_key = "arrow"
    circle: tuple[Cell, ...] | None = None
    """The cells of a circle that has several, whose digits are read as one number."""

    def check(self, board: Board) -> None:
        super().check(board)
        if len(self.cells) < 2:
            raise invalid(f"The arrow at {cell_name(self.cells[0])} needs its circle, and then at least one more cell.")
        if self.circle is not None:
            check_cells(self.circle, board, "An arrow's circle")
            if self.cells[0] not in self.circle or len(self.circle) > _MAX_CIRCLE:
                raise invalid(f"An arrow must begin in its circle, which has at most {_MAX_CIRCLE} cells.")
            if board.digits > 9 and len(self.circle) > 1:
                raise GridlensError("unsupported", "An arrow's circle can have several cells only up to 9×9.")

    def constraints(self, board: Board) -> list[EqualSums]:
        circle = self.circle or self.cells[:1]
        number = {cell: 10**power for power, cell in reversed(list(enumerate(circle[::-1])))}
        return _balanced(self, [number, Counter(self.cells[1:])])

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, style="arrow"), Badge(self.circle or self.cells[:1], "ring")]

    def sentence(self, board: Board) -> str:
        if self.circle:
            return "The numbers along an arrow add up to the number that the digits in its long circle spell."
        return "The numbers along an arrow add up to the number in its circle."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"lines": [to_fpuzzles_cells(self.cells)], "cells": to_fpuzzles_cells(self.circle or self.cells[:1])}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        arrows = ((line, from_fpuzzles_cells(each["cells"])) for each in value for line in fpuzzles_lines(each))
        return [cls(line, None if circle in ((), line[:1]) else circle) for line, circle in arrows]


class DoubleArrow(EndedLine):
    name = "double-arrow"
    term = "double arrow"
    other_names = ("double arrows",)
    fpuzzles_key = "doublearrow"

    def check(self, board: Board) -> None:
        super().check(board)
        if not self.inner:
            raise invalid(f"The double arrow at {cell_name(self.cells[0])} needs a cell between its ends.")

    def constraints(self, board: Board) -> list[EqualSums]:
        return _balanced(self, [Counter(self.ends), Counter(self.cells[1:-1])])

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, "red", "thin"), *(Badge((end,), "ring", "red") for end in self.ends)]

    def sentence(self, board: Board) -> str:
        return "The numbers on a line between two red rings add up to the sum of those in the rings."


class Zipper(LineRule):
    name = "zipper"
    term = "zipper line"
    other_names = ("zipper line", "zipper lines")
    fpuzzles_key = "zipperline"
    colour = "pink"

    def constraints(self, board: Board) -> list[EqualSums]:
        half = len(self.cells) // 2
        middle = [self.cells[half : half + 1]] if len(self.cells) % 2 else []
        return _balanced(self, map(Counter, [*middle, *zip(self.cells[:half], self.cells[::-1], strict=False)]))

    def sentence(self, board: Board) -> str:
        return "Pairs equally far from the middle of a pink line have one sum, which a middle cell holds."


class RegionSum(LineRule):
    name = "region-sum"
    term = "region sum line"
    other_names = ("region sum line", "region sum lines")
    needs = "regions"
    fpuzzles_key = "regionsumline"
    colour = "blue"

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> list[EqualSums]:
        owners = {cell: region.name for region in regions_among(rules, board) for cell in region.cells}
        stretches = [list(cells) for _, cells in groupby(self.cells, owners.get)]
        if len(stretches) > 1 and self.cells[0] == self.cells[-1]:
            stretches[0] += stretches.pop()[:-1]
        return _balanced(self, map(Counter, stretches))

    def sentence(self, board: Board) -> str:
        return "The boxes' borders cut a plain blue line into stretches that all have the same sum."


def _balanced(rule: PlacedRule, sums: Iterable[Mapping[Cell, int]]) -> list[EqualSums]:
    """Each sum is the weights of its cells."""
    sides = list(sums)
    cells = tuple(dict.fromkeys(cell for side in sides for cell in side))
    weights = tuple(tuple(side.get(cell, 0) for cell in cells) for side in sides)
    terms = ((f"{f'{weight}×' * (weight > 1)}{cell_name(cell)}" for cell, weight in side.items()) for side in sides)
    statement = " = ".join(map(" + ".join, terms))
    return [EqualSums(rule.label, cells, weights, statement, term=rule.term)] if len(sides) > 1 else []
