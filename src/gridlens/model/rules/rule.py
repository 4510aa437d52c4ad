"""What every rule can say about itself."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, Self

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.checks import check_cells, invalid, plain_cells, whole_number
from gridlens.model.constraints import Allowed, Constraint, Relation
from gridlens.model.shapes import Shape

Placement = Literal["board", "cells", "pair", "corner", "line", "side", "diagonal"]
"""What a rule's `cells` are: none, any, two neighbours, the four round a corner, a path, or a whole row, column or
diagonal from the end that has the clue."""
Need = Literal["", "squares", "one square", "regions", "blocks"]


@dataclass(frozen=True)
class Rule(ABC):
    """A frozen value with constraints, shapes, a sentence and JSON. Its fields are those of its JSON."""

    name: ClassVar[str]
    term: ClassVar[str]
    """What players call it."""
    other_names: ClassVar[tuple[str, ...]] = ()
    """What else a label in a file may call it."""
    placement: ClassVar[Placement] = "board"
    usual_values: ClassVar[tuple[int, ...]] = ()
    """Those of its `value` that an editor offers first. If there are several, it takes no other."""
    needs: ClassVar[Need] = ""
    """What a board must have for it to make sense."""
    fpuzzles_key: ClassVar[str | None] = None
    """The top-level key that holds it in f-puzzles JSON. With a key, it also defines the two methods for that."""

    def constraints(self, board: Board) -> Iterable[Constraint]:
        return ()

    def constraints_among(self, board: Board, rules: Sequence["Rule"]) -> Iterable[Constraint]:
        """Those that depend on the puzzle's other rules, as on its regions or its dots."""
        return ()

    @abstractmethod
    def sentence(self, board: Board) -> str:
        """How to obey it, in the same words for all rules of its sort."""

    def shapes(self, board: Board) -> Iterable[Shape]:
        """Without any, drawings state its sentence."""
        return ()

    def check(self, board: Board) -> None:
        """Raise `GridlensError` if it doesn't fit the board."""
        return

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one element of a puzzle's `rules`."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {"rule": self.name} | {key: _as_lists(value) for key, value in values.items() if value is not None}

    def to_fpuzzles(self, board: Board) -> bool | list[Any]:
        """The value of its key. The lists of several rules are joined."""
        return True

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        """The rules that say all that `value` does, or None if this sort can't.

        A malformed value raises `GridlensError`, `LookupError`, `TypeError` or `ValueError`.
        """
        return [cls()] if value is True else None


@dataclass(frozen=True)
class PlacedRule(Rule):
    """One that is drawn on some cells."""

    placement: ClassVar[Placement] = "cells"
    cells: tuple[Cell, ...]

    def __post_init__(self) -> None:
        for field in fields(self):
            if (value := getattr(self, field.name)) is not None or field.default is not None:
                object.__setattr__(self, field.name, self._plain(field.name, value))

    def _plain(self, field: str, value: Any) -> object:
        if field in ("value", "total"):
            return whole_number(value, f"{field} of {self.subject.lower()}")
        if field == "values":
            return tuple(sorted(whole_number(each, f"value of {self.subject.lower()}") for each in value))
        return plain_cells(value, self.subject)

    @property
    def subject(self) -> str:
        """To begin an error with: "An arrow"."""
        return f"{'An' if self.term[0] in 'aeioX' else 'A'} {self.term}"

    @property
    def label(self) -> str:
        """The name of its constraints: "the arrow at r1c2"."""
        return f"the {self.term} at {cell_name(self.cells[0])}"

    def check(self, board: Board) -> None:
        check_cells(self.cells, board, self.subject)

    def relation(
        self, pair: Sequence[Cell], allows: Callable[[int, int], bool], demand: str, board: Board
    ) -> Constraint:
        """`demand` has a `{}` for each cell's name. A line that crosses itself may pair a cell with itself."""
        alike = frozenset(value for value in board.values if allows(value, value))
        if pair[0] == pair[1]:
            return Allowed(self.label, (pair[0],), alike, term=self.term)
        statement = demand.format(*map(cell_name, pair))
        return Relation(self.label, tuple(pair), allows, statement, forbids_equals=not alike, term=self.term)

    def to_fpuzzles(self, board: Board) -> list[Any]:
        return [{"cells": to_fpuzzles_cells(self.cells)}]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        return [cls(from_fpuzzles_cells(each["cells"])) for each in value if each["cells"]]


def to_fpuzzles_cells(cells: Iterable[Cell]) -> list[str]:
    return [f"R{row + 1}C{column + 1}" for row, column in cells]


def from_fpuzzles_cells(names: Iterable[str]) -> tuple[Cell, ...]:
    cells = []
    for name in names:
        if not (match := re.fullmatch(r"R([0-9]{1,2})C([0-9]{1,2})", name, re.IGNORECASE)):
            raise invalid(f"{name[:20]!r} is not a cell. Cells are written as R1C1.")
        cells.append((int(match[1]) - 1, int(match[2]) - 1))
    return tuple(cells)


def _as_lists(value: object) -> object:
    return [_as_lists(each) for each in value] if isinstance(value, tuple) else value
