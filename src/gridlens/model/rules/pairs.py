"""Marks on the edge between two cells."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import lt
from typing import Any, Self

from gridlens.model.board import Board, cell_name, neighbours
from gridlens.model.checks import invalid
from gridlens.model.constraints import Arithmetic, Constraint
from gridlens.model.rules.rule import PlacedRule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Sign

_NUMERALS = {5: "V", 10: "X"}


class Pair(PlacedRule):
    placement = "pair"

    @property
    def place(self) -> str:
        return f"between {cell_name(min(self.cells))} and {cell_name(max(self.cells))}"

    @property
    def label(self) -> str:
        return f"the {self.term} {self.place}"

    def check(self, board: Board) -> None:
        super().check(board)
        if len(self.cells) != 2 or self.cells[1] not in neighbours(self.cells[0]):
            raise invalid(f"{self.subject} at {cell_name(self.cells[0])} needs two cells that share an edge.")


class GreaterThan(Pair):
    """The first cell is the greater."""

    name = "greater-than"
    term = "sign"
    other_names = ("inequality", "inequalities")
    fpuzzles_key = "thermometer"

    def constraints(self, board: Board) -> list[Constraint]:
        return [self.relation(self.cells[::-1], lt, "{} must be less than {}", board)]

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "chevron")]

    def sentence(self, board: Board) -> str:
        return "A sign between two cells points at the smaller number."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        """It has no such sign, but a thermometer of two cells says the same."""
        return [{"lines": [to_fpuzzles_cells(self.cells[::-1])]}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        if any(each.get("rule") != cls.name or list(map(len, each["lines"])) != [2] for each in value):
            return None
        return [cls(from_fpuzzles_cells(each["lines"][0])[::-1]) for each in value]


@dataclass(frozen=True)
class ValuedPair(Pair):
    value: int

    def check(self, board: Board) -> None:
        super().check(board)
        if self.value < 1:
            raise invalid(f"{self.subject} {self.place} has the value {self.value}. Give a positive one.")

    def to_fpuzzles(self, board: Board) -> list[Any]:
        is_usual = self.value == getattr(type(self), "value", None)
        return [{"cells": to_fpuzzles_cells(self.cells)} | ({} if is_usual else {"value": str(self.value)})]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        marks = ((each["cells"], each.get("value") or getattr(cls, "value", None)) for each in value)
        return [cls(from_fpuzzles_cells(cells), int(number)) for cells, number in marks if number]


@dataclass(frozen=True)
class Difference(ValuedPair):
    name = "difference"
    term = "white dot"
    other_names = ("white dot", "white dots", "consecutive")
    fpuzzles_key = "difference"
    usual_values = (1,)
    value: int = 1

    def constraints(self, board: Board) -> list[Constraint]:
        return [self.relation(self.cells, _differing_by(self.value), f"{{}} and {{}} differ by {self.value}", board)]

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "white dot", "" if self.value == 1 else str(self.value))]

    def sentence(self, board: Board) -> str:
        if self.value == 1:
            return "The numbers beside a white dot differ by 1."
        return "The numbers beside a white dot with a number differ by that much."


@dataclass(frozen=True)
class Ratio(ValuedPair):
    name = "ratio"
    term = "black dot"
    other_names = ("black dot", "black dots")
    fpuzzles_key = "ratio"
    usual_values = (2,)
    value: int = 2

    def constraints(self, board: Board) -> list[Constraint]:
        demand = f"one of {{}} and {{}} is {times(self.value)} the other"
        return [self.relation(self.cells, _in_ratio(self.value), demand, board)]

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "black dot", "" if self.value == 2 else str(self.value))]

    def sentence(self, board: Board) -> str:
        if self.value == 2:
            return "Of the numbers beside a black dot, one is twice the other."
        return "Of the numbers beside a black dot with a number, one is that many times the other."


class PairSum(ValuedPair):
    name = "pair-sum"
    term = "pair sum"
    fpuzzles_key = "sum"

    def constraints(self, board: Board) -> list[Constraint]:
        return [Arithmetic(self.label, self.cells, "+", self.value, term=self.term)]

    @property
    def label(self) -> str:
        return f"the {self.value} {self.place}"

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "text", str(self.value))]

    def sentence(self, board: Board) -> str:
        return "A number on the edge between two cells is their sum."


class XV(PairSum):
    name = "xv"
    term = "X or V"
    fpuzzles_key = "xv"
    usual_values = (10, 5)

    @property
    def label(self) -> str:
        return f"the {_NUMERALS[self.value]} {self.place}"

    def check(self, board: Board) -> None:
        super().check(board)
        if self.value not in _NUMERALS:
            raise invalid(f"The X or V {self.place} has the value {self.value}. Use 10 for an X, or 5 for a V.")

    def shapes(self, board: Board) -> list[Sign]:
        return [Sign(self.cells, "text", _NUMERALS[self.value])]

    def sentence(self, board: Board) -> str:
        return "The numbers beside an X add up to 10, and those beside a V to 5."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cells": to_fpuzzles_cells(self.cells), "value": _NUMERALS[self.value]}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        sums = {numeral: total for total, numeral in _NUMERALS.items()}
        return [cls(from_fpuzzles_cells(xv["cells"]), sums[xv["value"].upper()]) for xv in value if xv.get("value")]


def times(ratio: int) -> str:
    return "twice" if ratio == 2 else f"{ratio} times"


@cache
def _differing_by(gap: int) -> Callable[[int, int], bool]:
    return lambda a, b: abs(a - b) == gap


@cache
def _in_ratio(ratio: int) -> Callable[[int, int], bool]:
    return lambda a, b: max(a, b) == ratio * min(a, b)
