"""Marks in a cell that limit its number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import lt
from typing import Any, ClassVar, Self

from gridlens.model.board import Board, cell_name, neighbours
from gridlens.model.checks import invalid
from gridlens.model.constraints import Allowed, Relation
from gridlens.model.rules.rule import PlacedRule, Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Badge, Colour, Marks, Shade, Shape


@dataclass(frozen=True)
class Candidates(PlacedRule):
    """A setter's pencil marks."""

    name = "candidates"
    term = "list of candidates"
    values: tuple[int, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "values", tuple(dict.fromkeys(self.values)))

    def check(self, board: Board) -> None:
        super().check(board)
        if not self.values or not set(self.values) <= set(board.values):
            raise invalid(f"The candidates of {cell_name(self.cells[0])} must be some values from 1 to {board.digits}.")

    def constraints(self, board: Board) -> list[Allowed]:
        values = frozenset(self.values)
        return [Allowed(f"the printed list in {cell_name(at)}", (at,), values, term=self.term) for at in self.cells]

    def shapes(self, board: Board) -> list[Marks]:
        return [Marks(cell, self.values) for cell in self.cells]

    def sentence(self, board: Board) -> str:
        return "A cell with small numbers printed at its foot holds one of them."


class _Mark(PlacedRule):
    """The same mark in each of its cells."""

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cell": name} for name in to_fpuzzles_cells(self.cells)]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        names = (name for mark in value for name in mark.get("cells") or [mark["cell"]])
        return [cls(tuple(dict.fromkeys(from_fpuzzles_cells(names))))] if value else []


class Odd(_Mark):
    name = "odd"
    term = "odd cell"
    fpuzzles_key = "odd"

    def constraints(self, board: Board) -> Iterator[Allowed]:
        values = frozenset(board.values[::2])
        return (Allowed(f"the circle in {cell_name(at)}", (at,), values, term=self.term) for at in self.cells)

    def shapes(self, board: Board) -> list[Badge]:
        return [Badge((cell,), "disc") for cell in self.cells]

    def sentence(self, board: Board) -> str:
        return "A cell with a grey circle holds an odd number."


class Even(_Mark):
    name = "even"
    term = "even cell"
    fpuzzles_key = "even"

    def constraints(self, board: Board) -> Iterator[Allowed]:
        values = frozenset(board.values[1::2])
        return (Allowed(f"the square in {cell_name(at)}", (at,), values, term=self.term) for at in self.cells)

    def shapes(self, board: Board) -> list[Badge]:
        return [Badge((cell,), "square") for cell in self.cells]

    def sentence(self, board: Board) -> str:
        return "A cell with a grey square holds an even number."


class _Extreme(_Mark):
    is_least: ClassVar[bool]
    colour: ClassVar[Colour]

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> Iterator[Relation]:
        marked = {cell for rule in rules if isinstance(rule, type(self)) for cell in rule.cells}
        for cell in self.cells:
            for other in neighbours(cell):
                if other in board and other not in marked:
                    name, pair = f"the {self.name} at {cell_name(cell)}", (cell, other)[:: 1 if self.is_least else -1]
                    statement = f"{cell_name(pair[0])} must be less than {cell_name(pair[1])}"
                    yield Relation(name, pair, lt, statement, forbids_equals=True, term=self.term)

    def shapes(self, board: Board) -> list[Shape]:
        badges = (Badge((cell,), "arrows in" if self.is_least else "arrows out", self.colour) for cell in self.cells)
        return [*badges, Shade(self.cells, self.colour)]

    def sentence(self, board: Board) -> str:
        way, order = ("inward", "smaller") if self.is_least else ("outward", "larger")
        colour = self.colour
        return f"Each {colour} cell, with {way} arrows, is {order} than any cell across an edge that isn't {colour}."


class Minimum(_Extreme):
    name = "minimum"
    term = "minimum cell"
    fpuzzles_key = "minimum"
    is_least = True
    colour = "teal"


class Maximum(_Extreme):
    name = "maximum"
    term = "maximum cell"
    other_names = ("fortress",)
    fpuzzles_key = "maximum"
    is_least = False
    colour = "orange"
