"""A thermometer: values rise from its bulb."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import lt
from typing import Any, Self

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, plain_cells
from gridlens.model.constraints import Relation
from gridlens.model.rules.rule import Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Disc, Line, Shape


@dataclass(frozen=True)
class Thermometer(Rule):
    name = "thermometer"
    other_names = ("thermo", "thermos", "thermometers")
    fpuzzles_key = "thermometer"
    cells: tuple[Cell, ...]
    """From the bulb. A branch is another thermometer."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", plain_cells(self.cells, "A thermometer"))

    def check(self, board: Board) -> None:
        check_cells(self.cells, board, "A thermometer")

    def constraints(self, board: Board) -> Iterator[Relation]:
        name = f"the thermometer at {cell_name(self.cells[0])}"
        for lower, higher in pairwise(self.cells):
            statement = f"{cell_name(lower)} must be less than {cell_name(higher)}"
            yield Relation(name, (lower, higher), lt, statement, forbids_equals=True)

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells), Disc(self.cells[0])]

    def sentence(self, board: Board) -> str:
        return "The numbers on a thermometer rise from its bulb."

    def to_fpuzzles(self, board: Board) -> list[dict[str, Any]]:
        return [{"lines": [to_fpuzzles_cells(self.cells)]}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        return [cls(from_fpuzzles_cells(line)) for thermometer in value for line in thermometer["lines"]]
