"""Clues outside the board, each for the row, column or diagonal that begins beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, ClassVar, Literal, Self

from gridlens.model.board import Board, Cell, cell_name, moved
from gridlens.model.checks import invalid
from gridlens.model.constraints import Arithmetic, Automaton, Inquiry, Limit, Pattern
from gridlens.model.rules import outside_reasons
from gridlens.model.rules.rule import PlacedRule, Placement, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Pointer

_SIDES = {(1, 0): "above", (-1, 0): "below", (0, 1): "to the left of", (0, -1): "to the right of"}
_DIRECTIONS = {(1, 1): "DR", (1, -1): "DL", (-1, 1): "UR", (-1, -1): "UL"}


@dataclass(frozen=True)
class OutsideClue(PlacedRule):
    placement: ClassVar[Placement] = "side"
    needs = "one square"
    form: ClassVar[Literal["plain", "circle", "square", "arrow"]] = "plain"
    value: int

    @classmethod
    def beside(cls, cell: Cell, value: int, board: Board) -> Self:
        """The clue that stands in `cell`, just off the board."""
        if line := cls.line_beside(cell, board):
            return cls(line, value)
        raise invalid(f"The {cls.term} at {cell_name(cell)} isn't beside a row or a column.")

    @staticmethod
    def line_beside(cell: Cell, board: Board) -> tuple[Cell, ...]:
        """The row or column that begins beside `cell`, or nothing."""
        return () if cell in board else max((board.ray(moved(cell, step), step) for step in _SIDES), key=len)

    def step(self, board: Board) -> Cell:
        """From the clue into the board."""
        first, is_straight = self.cells[0], self.placement == "side"
        for step in _SIDES if is_straight else _DIRECTIONS:
            if moved(first, step, -1) not in board and board.ray(first, step) == self.cells:
                return step
        line = "row or column" if is_straight else "diagonal"
        raise invalid(f"{self.subject} at {cell_name(first)} needs the cells of a whole {line}, from its clue on.")

    def check(self, board: Board) -> None:
        super().check(board)
        self.step(board)
        if self.value < 0:
            raise invalid(f"{self.subject} has the value {self.value}. Write it without a sign.")

    def pattern(
        self,
        automaton: Automaton,
        statement: str,
        board: Board,
        reason: Callable[[int, tuple[Cell, ...], Inquiry], str],
        limit: Limit | None = None,
    ) -> list[Pattern]:
        step, (row, column) = self.step(board), self.cells[0]
        name = f"the {self.value} {_SIDES[step]} {f'column {column + 1}' if step[0] else f'row {row + 1}'}"
        why = partial(reason, self.value, self.cells)
        return [Pattern(name, self.cells, automaton, statement, True, limit, why, term=self.term)]

    def shapes(self, board: Board) -> list[Pointer]:
        step = self.step(board)
        return [Pointer(moved(self.cells[0], step, -1), step, str(self.value), self.form)]

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cell": to_fpuzzles_cells([self.shapes(board)[0].cell])[0], "value": str(self.value)}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        clues = ((each.get("cells") or [each["cell"]], each["value"]) for each in value if each.get("value"))
        return [cls.beside(from_fpuzzles_cells(cells)[0], int(number), board) for cells, number in clues]


class Skyscraper(OutsideClue):
    name = "skyscraper"
    term = "skyscraper clue"
    fpuzzles_key = "skyscraper"

    def constraints(self, board: Board) -> list[Pattern]:
        seen = "1 skyscraper is" if self.value == 1 else f"{self.value} skyscrapers are"
        statement, limit = f"exactly {seen} seen from there", outside_reasons.staircase(self.value, self.cells)
        return self.pattern(_seeing(self.value), statement, board, outside_reasons.skyline, limit)

    def sentence(self, board: Board) -> str:
        return "Numbers are heights. A plain clue outside counts those seen from it, as taller ones hide lower ones."


class Sandwich(OutsideClue):
    name = "sandwich"
    term = "sandwich clue"
    other_names = ("sandwich sum", "sandwich sums")
    fpuzzles_key = "sandwichsum"
    form = "square"

    def constraints(self, board: Board) -> list[Pattern]:
        statement = f"the numbers between the 1 and the {board.digits} add up to {self.value}"
        return self.pattern(_sandwiching(self.value, board.digits), statement, board, outside_reasons.sandwiches)

    def sentence(self, board: Board) -> str:
        return f"A boxed clue outside is the sum of the numbers between the 1 and the {board.digits} in its line."


class XSum(OutsideClue):
    name = "x-sum"
    term = "X-sum"
    other_names = ("x-sums",)
    fpuzzles_key = "xsum"
    form = "circle"

    def constraints(self, board: Board) -> list[Pattern]:
        statement = f"the first X numbers add up to {self.value}, where X is the one in {cell_name(self.cells[0])}"
        return self.pattern(_counting(self.value), statement, board, outside_reasons.x_sums)

    def sentence(self, board: Board) -> str:
        return "A circled clue outside is the sum of the first X numbers from it, where X is the first of them."


class LittleKiller(OutsideClue):
    name = "little-killer"
    term = "little killer"
    other_names = ("little killer sum",)
    placement = "diagonal"
    fpuzzles_key = "littlekillersum"
    form = "arrow"

    def constraints(self, board: Board) -> list[Arithmetic]:
        name = f"the {self.value} diagonal from {cell_name(self.cells[0])}"
        return [Arithmetic(name, self.cells, "+", self.value, term=self.term)]

    def sentence(self, board: Board) -> str:
        return "A clue with an arrow is the sum of the diagonal that it points along, on which numbers may repeat."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        line = {"cells": to_fpuzzles_cells(self.cells), "direction": _DIRECTIONS[self.step(board)]}
        return [super().to_fpuzzles(board)[0] | line]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        steps, rules = {word: step for step, word in _DIRECTIONS.items()}, []
        for each in (each for each in value if each.get("value")):
            cells = from_fpuzzles_cells(each["cells"])
            if each.get("cell") and (step := steps.get(str(each.get("direction")).upper())):
                cells = board.ray(moved(from_fpuzzles_cells([each["cell"]])[0], step), step) or cells
            rules.append(cls(cells, int(each["value"])))
        return rules


@cache
def _seeing(count: int) -> Automaton:
    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        tallest, seen = state
        return state if value < tallest else (value, seen + 1) if seen < count and value > tallest else None

    return Automaton((0, 0), step, lambda state: state[1] == count)


@cache
def _sandwiching(total: int, highest: int) -> Automaton:
    """Its state is the crust that is awaited and the sum that is left: (0, total) before both, and (0, -1) after."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        awaited, left = state
        if value not in (1, highest):
            return state if not awaited else (awaited, left - value) if value <= left else None
        if not awaited:
            return (1 + highest - value, left) if left >= 0 else None
        return (0, -1) if value == awaited and not left else None

    return Automaton((0, total), step, lambda state: state == (0, -1))


@cache
def _counting(total: int) -> Automaton:
    """Its state is how many cells are still to be added, or -1 before the first, and the sum that is left."""

    def step(state: tuple[int, int], value: int) -> tuple[int, int] | None:
        count, left = state
        if not count:
            return state
        count, left = (value if count < 0 else count) - 1, left - value
        return (count, left) if (left > 0 if count else not left) else None

    return Automaton((-1, total), step, lambda state: state == (0, 0))
