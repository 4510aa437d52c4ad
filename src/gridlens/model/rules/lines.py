"""Lines that order their numbers, or keep them alike or apart."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import combinations, pairwise
from operator import eq, le, lt
from typing import Any, ClassVar, Self

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, invalid
from gridlens.model.constraints import Automaton, Constraint, Inquiry, Pattern
from gridlens.model.rules.rule import PlacedRule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Badge, Colour, Line, Shape
from gridlens.phrases import listed

_MAX_VISITS = 4
_MOST_SPANS = 4


class LineRule(PlacedRule):
    """It may cross itself, and a loop ends on its first cell."""

    placement = "line"
    colour: ClassVar[Colour] = "grey"

    @property
    def visited(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(self.cells))

    def check(self, board: Board) -> None:
        check_cells(self.visited, board, self.subject)
        for cell in self.visited:
            if self.cells.count(cell) > _MAX_VISITS or (cell, cell) in pairwise(self.cells):
                raise invalid(f"{self.subject} has {cell_name(cell)} too often. List it once each time that it passes.")

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, self.colour)]

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"lines": [to_fpuzzles_cells(self.cells)]}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        return [cls(cells) for each in value for cells in fpuzzles_lines(each)]


def fpuzzles_lines(rule: dict[str, Any]) -> list[tuple[Cell, ...]]:
    """A click that never became a line leaves one of a single cell."""
    return [from_fpuzzles_cells(line) for line in rule["lines"] if len(line) > 1]


class Thermometer(LineRule):
    """Its cells run from the bulb. A branch is another thermometer."""

    name = term = "thermometer"
    other_names = ("thermo", "thermos", "thermometers")
    fpuzzles_key = "thermometer"

    def check(self, board: Board) -> None:
        check_cells(self.cells, board, self.subject)

    def constraints(self, board: Board) -> list[Constraint]:
        return [self.relation(pair, lt, "{} must be less than {}", board) for pair in pairwise(self.cells)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells), Badge(self.cells[:1], "bulb")]

    def sentence(self, board: Board) -> str:
        return "The numbers on a thermometer rise from its bulb."


class SlowThermometer(LineRule):
    name = "slow-thermometer"
    term = "slow thermometer"
    other_names = ("slow thermo",)
    fpuzzles_key = "slowthermometer"

    def constraints(self, board: Board) -> list[Constraint]:
        return [self.relation(pair, le, "{} must be no more than {}", board) for pair in pairwise(self.cells)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, "blue"), Badge(self.cells[:1], "bulb", "blue")]

    def sentence(self, board: Board) -> str:
        return "The numbers on a blue thermometer rise from its bulb, or stay the same."


class Palindrome(LineRule):
    name = term = "palindrome"
    other_names = ("palindromes",)
    fpuzzles_key = "palindrome"

    def constraints(self, board: Board) -> list[Constraint]:
        pairs = zip(self.cells[: len(self.cells) // 2], self.cells[::-1], strict=False)
        return [self.relation(pair, eq, "{} must equal {}", board) for pair in pairs]

    def sentence(self, board: Board) -> str:
        return "A plain grey line reads the same from both ends."


@dataclass(frozen=True)
class Whispers(LineRule):
    name = "whispers"
    term = "whisper line"
    other_names = ("whisper", "german whispers", "german whisper")
    fpuzzles_key = "whispers"
    value: int | None = None
    """The least difference, if not half the board's size, rounded up."""

    def gap(self, board: Board) -> int:
        return self.value or (board.digits + 1) // 2

    def check(self, board: Board) -> None:
        super().check(board)
        if self.value is not None and self.value < 1:
            raise invalid(f"A whisper line has the value {self.value}. Give a positive one, or leave it out.")

    def constraints(self, board: Board) -> list[Constraint]:
        gap = self.gap(board)
        demand = f"{{}} and {{}} must differ by at least {gap}"
        return [self.relation(pair, _apart_by(gap), demand, board) for pair in pairwise(self.cells)]

    def shapes(self, board: Board) -> list[Shape]:
        return [Line(self.cells, self._colour(board))]

    def _colour(self, board: Board) -> Colour:
        return "green" if self.gap(board) == (board.digits + 1) // 2 else "red"

    def sentence(self, board: Board) -> str:
        return f"Neighbours on a {self._colour(board)} line differ by at least {self.gap(board)}."

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"lines": [to_fpuzzles_cells(self.cells)]} | ({"value": str(self.value)} if self.value else {})]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        return [cls(cells, int(each.get("value") or 0) or None) for each in value for cells in fpuzzles_lines(each)]


class Renban(LineRule):
    name = "renban"
    term = "renban line"
    fpuzzles_key = "renban"
    colour = "purple"

    def constraints(self, board: Board) -> list[Pattern]:
        cells = self.visited
        statement = f"{listed(map(cell_name, cells))} must hold {len(cells)} consecutive numbers, in any order"
        spans, reason = _spanning(len(cells)), partial(_spans_left, board)
        return [Pattern(self.label, cells, spans, statement, forbids_repeats=True, reason=reason, term=self.term)]

    def sentence(self, board: Board) -> str:
        return "A purple line holds a run of consecutive numbers, once each and in any order."


class Nabner(LineRule):
    name = "nabner"
    term = "nabner line"
    fpuzzles_key = "nabner"
    colour = "yellow"

    def constraints(self, board: Board) -> Iterator[Constraint]:
        for pair in combinations(self.visited, 2):
            yield self.relation(pair, _apart_by(2), "{} and {} can't be equal or consecutive", board)

    def sentence(self, board: Board) -> str:
        return "No two numbers anywhere on a yellow line are equal or consecutive."


@cache
def _apart_by(gap: int) -> Callable[[int, int], bool]:
    return lambda a, b: abs(a - b) >= gap


def _spans_left(board: Board, inquiry: Inquiry) -> str:
    count = len(inquiry.possible)
    spans = (board.values[start : start + count] for start in range(board.digits - count + 1))
    left = [f"{span[0]} to {span[-1]}" for span in spans if inquiry.fits(dict.fromkeys(range(count), span))]
    return f"those can only be {listed(left, 'or')}, so {{}}" if count > 2 and len(left) <= _MOST_SPANS else ""


@cache
def _spanning(count: int) -> Automaton:
    """Values that differ are consecutive if they lie within a span of their count."""

    def step(limits: tuple[int, ...], value: int) -> tuple[int, int] | None:
        least, most = min((*limits, value)), max((*limits, value))
        return (least, most) if most - least < count else None

    return Automaton((), step)
