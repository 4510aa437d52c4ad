"""A setter's pencil marks: cells that may hold only the listed values."""

from dataclasses import dataclass

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, invalid, plain_cells, whole_number
from gridlens.model.constraints import Allowed
from gridlens.model.rules.rule import Rule
from gridlens.model.shapes import Marks


@dataclass(frozen=True)
class Candidates(Rule):
    name = "candidates"
    cells: tuple[Cell, ...]
    values: tuple[int, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", plain_cells(self.cells, "A list of candidates"))
        object.__setattr__(self, "values", tuple(sorted({whole_number(each, "candidate") for each in self.values})))

    def check(self, board: Board) -> None:
        check_cells(self.cells, board, "A list of candidates")
        if not self.values or not set(self.values) <= set(board.values):
            raise invalid(f"The candidates of {cell_name(self.cells[0])} must be some values from 1 to {board.digits}.")

    def constraints(self, board: Board) -> list[Allowed]:
        return [Allowed(f"the printed list in {cell_name(at)}", (at,), frozenset(self.values)) for at in self.cells]

    def shapes(self, board: Board) -> list[Marks]:
        return [Marks(cell, self.values) for cell in self.cells]

    def sentence(self, board: Board) -> str:
        return "A cell with small numbers printed at its foot holds one of them."
