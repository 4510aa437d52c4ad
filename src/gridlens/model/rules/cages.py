"""The cages of a KenKen and of a Killer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import invalid, plain_cells, whole_number
from gridlens.model.constraints import Arithmetic, Constraint, Different, Operator, makes_target
from gridlens.model.rules.rule import PlacedRule, Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Outline, Shape, Text

_SIGNS = str.maketrans("-*/", "−×÷", "=?")


def with_signs(clue: str) -> str:
    return clue.translate(_SIGNS)


@dataclass(frozen=True)
class Cage(Rule):
    """Cells whose values make `target` under `op`: `=` for one cell, `?` where the puzzle hides it."""

    name = "kenken-cage"
    term = "cage"
    cells: tuple[Cell, ...]
    op: Operator
    target: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", plain_cells(self.cells, "A cage"))
        object.__setattr__(self, "target", whole_number(self.target, "target of a cage"))

    def is_met_by(self, values: Sequence[int]) -> bool:
        return makes_target(self.op, self.target, values)

    @property
    def clue(self) -> str:
        return with_signs(f"{self.target}{self.op}")

    def constraints(self, board: Board) -> list[Arithmetic]:
        name = f"the {self.clue} cage at {cell_name(min(self.cells))}"
        return [Arithmetic(name, self.cells, self.op, self.target, term="cage")]

    def shapes(self, board: Board) -> list[Shape]:
        return [Outline(self.cells), Text(min(self.cells), self.clue)]

    def sentence(self, board: Board) -> str:
        return "The numbers in a cage make its clue by the operation shown, in any order. They may repeat in it."


@dataclass(frozen=True)
class KillerCage(PlacedRule):
    """No value repeats, and they add up to `total` if there is one. Unlike a puzzle's `cages`, these may overlap."""

    name = "cage"
    term = "cage"
    fpuzzles_key = "killercage"
    total: int | None = None

    def check(self, board: Board) -> None:
        super().check(board)
        if self.total is not None and self.total < 1:
            raise invalid(f"A cage has the total {self.total}. Give a positive one, or leave it out.")

    def constraints(self, board: Board) -> Iterator[Constraint]:
        place = cell_name(min(self.cells))
        if self.total is None:
            yield Different(f"the cage at {place}", self.cells, term="cage")
        else:
            yield Arithmetic(f"the {self.total} cage at {place}", self.cells, "+", self.total, True, term="cage")

    def shapes(self, board: Board) -> Iterator[Shape]:
        yield Outline(self.cells, dashed=True)
        if self.total is not None:
            yield Text(min(self.cells), str(self.total))

    def sentence(self, board: Board) -> str:
        if self.total is None:
            return "No number repeats in a dashed cage."
        return "The numbers in a dashed cage add up to its clue, and none repeats in it."

    def to_fpuzzles(self, board: Board) -> list[dict[str, Any]]:
        return [{"cells": to_fpuzzles_cells(self.cells)} | ({"value": str(self.total)} if self.total else {})]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        return [cls(from_fpuzzles_cells(cage["cells"]), int(cage.get("value") or 0) or None) for cage in value]
