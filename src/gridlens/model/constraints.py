"""The few demands that every rule comes down to. Solvers and the tutor see these, and never a rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from operator import mul
from typing import Any, Literal, NamedTuple, get_args

from gridlens.model.board import Cell

Operator = Literal["+", "-", "*", "/", "=", "?"]
OPERATORS: tuple[Operator, ...] = get_args(Operator)


@dataclass(frozen=True)
class Constraint(ABC):
    name: str
    """What a person calls its source: "row 3", "the thermometer at r1c2"."""
    cells: tuple[Cell, ...]
    """Each is listed once."""
    term: str = field(default="", kw_only=True)
    """What players call its sort, which names the tutor's steps: "cage", "run", "arrow"."""

    @property
    def is_distinct(self) -> bool:
        """Whether it forbids any two of its cells the same value."""
        return False

    @abstractmethod
    def holds(self, values: Sequence[int]) -> bool:
        """Whether these values, one for each cell, meet it."""


@dataclass(frozen=True)
class Allowed(Constraint):
    """Its one cell takes one of `values`."""

    values: frozenset[int]
    is_evident: bool = False
    """Whether players never think of the other values, which are then no candidates to begin with."""

    def holds(self, values: Sequence[int]) -> bool:
        return values[0] in self.values


@dataclass(frozen=True)
class Different(Constraint):
    """No value repeats."""

    @property
    def is_distinct(self) -> bool:
        return True

    def holds(self, values: Sequence[int]) -> bool:
        return len(set(values)) == len(values)


@dataclass(frozen=True)
class House(Different):
    """It has a cell for each of the board's values, so every value appears once."""

    family: Literal["row", "column", "box", "region", "extra"]


@dataclass(frozen=True)
class Relation(Constraint):
    """Its two cells take values that `allows` accepts."""

    allows: Callable[[int, int], bool]
    """The same object for the same test, since tables are cached by it."""
    statement: str
    """The demand as a clause: "r1c2 must be less than r1c3"."""
    forbids_equals: bool = False
    separation: str = ""
    """Where nothing drawn joins the cells, how either lies from the other: "a knight's move from"."""

    @property
    def is_distinct(self) -> bool:
        return self.forbids_equals

    def holds(self, values: Sequence[int]) -> bool:
        return self.allows(values[0], values[1])


@dataclass(frozen=True)
class Arithmetic(Constraint):
    """Its values make `target` under `op`."""

    op: Operator
    target: int
    forbids_repeats: bool = False

    @property
    def is_distinct(self) -> bool:
        return self.forbids_repeats

    def holds(self, values: Sequence[int]) -> bool:
        repeats = self.forbids_repeats and len(set(values)) < len(values)
        return not repeats and makes_target(self.op, self.target, values)


@dataclass(frozen=True)
class EqualSums(Constraint):
    """Several weighted sums of its values come to the same total."""

    sides: tuple[tuple[int, ...], ...]
    """For each sum, the weight of each cell, which is 0 for those that it leaves out."""
    statement: str

    def holds(self, values: Sequence[int]) -> bool:
        return len({sum(map(mul, weights, values)) for weights in self.sides}) == 1


class Automaton(NamedTuple):
    """Reads values one by one. The same test is the same object, since tables are cached by it."""

    start: Hashable
    step: Callable[[Any, int], Hashable | None]
    """The state after one more value, or None if that can't lead to an accepted one."""
    accepts: Callable[[Any], bool] = lambda _state: True


class Limit(NamedTuple):
    """What players see in a pattern at a glance, whatever else is on the board."""

    values: tuple[range, ...]
    """Those that each cell can take."""
    reason: str
    """As a clause."""
    lesson: str
    """A sentence that teaches it."""


class Inquiry(NamedTuple):
    """The tutor has found that a pattern rules some values out, and asks how its players would put the reason."""

    possible: Sequence[Sequence[int]]
    """The values of each cell, as far as the reader has been told."""
    false: Sequence[Sequence[int]]
    fits: Callable[[Mapping[int, Collection[int]]], bool]
    """Whether it can still be met if the cells at some places keep to some values."""


@dataclass(frozen=True)
class Pattern(Constraint):
    """Its automaton accepts its values, in the order of its cells."""

    automaton: Automaton
    statement: str
    forbids_repeats: bool = False
    """The automaton leaves this to the solver, which spares it remembering the values that it has read."""
    limit: Limit | None = field(default=None, compare=False)
    reason: Callable[[Inquiry], str] | None = field(default=None, compare=False)
    """Gives a sentence with `{}` for the outcome, or nothing if the statement is reason enough."""

    @property
    def is_distinct(self) -> bool:
        return self.forbids_repeats

    def holds(self, values: Sequence[int]) -> bool:
        state, step, accepts = self.automaton
        for value in values:
            if (state := step(state, value)) is None:
                return False
        return accepts(state) and not (self.forbids_repeats and len(set(values)) < len(values))


def makes_target(op: Operator, target: int, values: Sequence[int]) -> bool:
    """`-` and `/` take all the other values from, or into, the largest. `?` is any of the four operations."""
    match op:
        case "+" | "=":
            return sum(values) == target
        case "*":
            return prod(values) == target
        case "-":
            return 2 * max(values) - sum(values) == target
        case "/":
            return max(values) ** 2 == target * prod(values)
        case "?":
            return any(makes_target(shown, target, values) for shown in ("+", "*", "-", "/"))
