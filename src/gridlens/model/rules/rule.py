"""What every rule can say about itself."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

from gridlens.model.board import Board, Cell
from gridlens.model.checks import invalid
from gridlens.model.constraints import Constraint
from gridlens.model.shapes import Shape


@dataclass(frozen=True)
class Rule(ABC):
    """A frozen value with constraints, shapes, a sentence and JSON. Its fields are those of its JSON."""

    name: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    """What else a label in a file may call it."""
    fpuzzles_key: ClassVar[str | None] = None
    """The top-level key that holds it in f-puzzles JSON. With a key, it also defines the two methods for that."""

    @abstractmethod
    def constraints(self, board: Board) -> Iterable[Constraint]: ...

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

    def to_fpuzzles(self, board: Board) -> bool | list[dict[str, Any]]:
        """The value of its key. The lists of several rules are joined."""
        return True

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        """The rules that say all that `value` does, or none if this sort can't.

        A malformed value raises `GridlensError`, `LookupError`, `TypeError` or `ValueError`.
        """
        return [cls()] if value is True else []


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
