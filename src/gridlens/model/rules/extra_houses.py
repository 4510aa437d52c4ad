"""Further sets of cells in which no number repeats."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import isqrt
from typing import Any, ClassVar, Self

from gridlens.model.board import Board, Cell, moved
from gridlens.model.checks import invalid
from gridlens.model.constraints import Different, House
from gridlens.model.rules.houses import rectangle, regions_among, squares_of
from gridlens.model.rules.rule import PlacedRule, Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Outline, Shade, Shape


class Diagonals(Rule):
    name = "diagonal"
    term = "both diagonals"
    other_names: ClassVar[tuple[str, ...]] = ("diagonals", "x", "sudoku x", "x sudoku")
    needs = "squares"
    slopes: ClassVar[tuple[str, ...]] = ("falling", "rising")

    def constraints(self, board: Board) -> Iterator[House]:
        line = range(board.digits)
        for (first, which), slope in product(squares_of(board), self.slopes):
            cells = (moved(first, cell) for cell in zip(line, line[:: 1 if slope == "falling" else -1], strict=True))
            yield House(f"the {slope} diagonal{which}", tuple(cells), "extra")

    def shapes(self, board: Board) -> list[Shade]:
        return [Shade(diagonal.cells) for diagonal in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each shaded diagonal holds every number once."


class FallingDiagonal(Diagonals):
    name = "falling-diagonal"
    term = "falling diagonal"
    other_names = ("negative diagonal", "diagonal negative")
    fpuzzles_key = "diagonal-"
    slopes = ("falling",)


class RisingDiagonal(Diagonals):
    name = "rising-diagonal"
    term = "rising diagonal"
    other_names = ("positive diagonal", "diagonal positive")
    fpuzzles_key = "diagonal+"
    slopes = ("rising",)


class Windoku(Rule):
    """Square houses, set one cell in from the edge and one cell apart."""

    name = "windoku"
    term = "Windoku"
    other_names = ("hyper", "hyper sudoku", "nrc")
    needs = "squares"
    fpuzzles_key = "extraregion"

    def check(self, board: Board) -> None:
        if not self.constraints(board):
            raise invalid(f"A {board} board has no windows. Windoku needs a size of 4, 9 or 16.")

    def constraints(self, board: Board) -> list[House]:
        side = isqrt(board.digits)
        starts = range(1, board.digits - side, side + 1) if side * side == board.digits else ()
        return [
            House(f"window {number}{which}", rectangle(moved(first, corner), side, side), "extra")
            for first, which in squares_of(board)
            for number, corner in enumerate(product(starts, starts), 1)
        ]

    def shapes(self, board: Board) -> list[Shade]:
        return [Shade(window.cells) for window in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each shaded window holds every number once."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cells": to_fpuzzles_cells(window.cells)} for window in self.constraints(board)]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        regions = {frozenset(from_fpuzzles_cells(region["cells"])) for region in value}
        return [cls()] if regions == {frozenset(window.cells) for window in cls().constraints(board)} else None


class DisjointGroups(Rule):
    name = "disjoint-groups"
    term = "disjoint groups"
    other_names = ("disjoint", "disjoint sets")
    needs = "regions"
    fpuzzles_key = "disjointgroups"

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> list[House]:
        groups: Iterator[tuple[Cell, ...]] = zip(*(each.cells for each in regions_among(rules, board)), strict=True)
        return [House(f"disjoint group {number}", cells, "extra") for number, cells in enumerate(groups, 1)]

    def sentence(self, board: Board) -> str:
        return "Cells in the same place of their boxes, counted in reading order, hold different numbers."


class ExtraRegion(PlacedRule):
    name = "extra-region"
    term = "shaded region"
    fpuzzles_key = "extraregion"

    def constraints(self, board: Board) -> list[Different]:
        if len(self.cells) == board.digits:
            return [House(self.label, self.cells, "extra")]
        return [Different(self.label, self.cells, term=self.term)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Shade(self.cells)]

    def sentence(self, board: Board) -> str:
        return "No number repeats in a shaded region."


class Region(ExtraRegion):
    """For a board whose regions differ in size, or leave cells out."""

    name = "region"
    term = "outlined region"

    def shapes(self, board: Board) -> list[Shape]:
        return [Outline(self.cells)]

    def sentence(self, board: Board) -> str:
        return "No number repeats in an outlined region."
