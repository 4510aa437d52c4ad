"""A circle on a corner, which lists numbers that the four cells round it hold."""

from dataclasses import dataclass
from functools import cache
from operator import not_
from typing import Any, Self

from gridlens.model.board import Board, cell_name
from gridlens.model.checks import invalid
from gridlens.model.constraints import Automaton, Pattern
from gridlens.model.rules.houses import rectangle
from gridlens.model.rules.rule import PlacedRule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Sign
from gridlens.phrases import listed


@dataclass(frozen=True)
class Quadruple(PlacedRule):
    name = term = "quadruple"
    other_names = ("quadruples",)
    placement = "corner"
    fpuzzles_key = "quadruple"
    values: tuple[int, ...]

    def check(self, board: Board) -> None:
        super().check(board)
        if tuple(sorted(self.cells)) != rectangle(min(self.cells), 2, 2):
            raise invalid(f"The quadruple at {cell_name(self.cells[0])} needs the four cells round one corner.")
        if not 0 < len(self.values) <= 4 or not set(self.values) <= set(board.values):
            raise invalid(f"The quadruple at {cell_name(self.cells[0])} needs 1 to 4 values from 1 to {board.digits}.")

    def constraints(self, board: Board) -> list[Pattern]:
        statement = f"{listed(map(cell_name, self.cells))} must include {listed(map(str, self.values))}"
        return [Pattern(self.label, self.cells, _including(self.values), statement, term=self.term)]

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "circle", " ".join(map(str, self.values)))]

    def sentence(self, board: Board) -> str:
        return "The numbers in a circle on a corner are among those of the four cells round it."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cells": to_fpuzzles_cells(self.cells), "values": list(self.values)}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        filled = (each for each in value if each.get("values"))
        return [cls(from_fpuzzles_cells(each["cells"]), tuple(map(int, each["values"]))) for each in filled]


@cache
def _including(values: tuple[int, ...]) -> Automaton:
    def step(missing: tuple[int, ...], value: int) -> tuple[int, ...]:
        at = missing.index(value) if value in missing else len(missing)
        return missing[:at] + missing[at + 1 :]

    return Automaton(values, step, not_)
