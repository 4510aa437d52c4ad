"""Two areas that hold the same numbers in the same places."""

from dataclasses import dataclass
from operator import eq
from typing import Any, Self

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, invalid
from gridlens.model.constraints import Constraint
from gridlens.model.rules.rule import PlacedRule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Twins


@dataclass(frozen=True)
class Clone(PlacedRule):
    name = term = "clone"
    other_names = ("clones",)
    fpuzzles_key = "clone"
    copy: tuple[Cell, ...]

    def check(self, board: Board) -> None:
        super().check(board)
        check_cells(self.copy, board, "A clone's copy")
        if len(self.copy) != len(self.cells):
            raise invalid(f"The clone at {cell_name(self.cells[0])} needs as many cells in its copy as it has itself.")

    def constraints(self, board: Board) -> list[Constraint]:
        return [self.relation(pair, eq, "{} must equal {}", board) for pair in zip(self.cells, self.copy, strict=True)]

    def shapes(self, board: Board) -> list[Twins]:
        return [Twins(self.cells, self.copy)]

    def sentence(self, board: Board) -> str:
        return "A yellow area and each copy of it hold the same numbers in the same places."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cells": to_fpuzzles_cells(self.cells), "cloneCells": to_fpuzzles_cells(self.copy)}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        areas = ((each["cells"], each["cloneCells"]) for each in value if each.get("cloneCells"))
        return [cls(from_fpuzzles_cells(cells), from_fpuzzles_cells(copy)) for cells, copy in areas]
