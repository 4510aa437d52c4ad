"""Rules that say that all marks of some sort are given, so that neighbours with no mark are not so related."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from operator import add
from typing import Any, ClassVar, Self

from gridlens.model.board import Board, cell_name
from gridlens.model.checks import invalid
from gridlens.model.constraints import Relation
from gridlens.model.rules.pairs import XV, Difference, PairSum, Ratio, ValuedPair, times
from gridlens.model.rules.rule import Rule
from gridlens.phrases import listed

_Measure = Callable[[int, int], float]


def _gap(a: int, b: int) -> int:
    return abs(a - b)


def _quotient(a: int, b: int) -> float:
    return max(a, b) / min(a, b)


class Negative(Rule):
    fpuzzles_key = "negative"
    mark: ClassVar[type[ValuedPair]]
    measure: ClassVar[_Measure]
    usual: ClassVar[tuple[int, ...]] = ()
    """The values that it bans in a puzzle with no such mark."""
    bans_marked_values: ClassVar[bool] = True
    """Whether the values that the puzzle's marks use take the place of those."""

    @property
    def lifted_by(self) -> tuple[type[ValuedPair], ...]:
        return (self.mark,)

    @abstractmethod
    def demand(self, banned: Sequence[int]) -> str:
        """With a `{}` for each cell's name."""

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> Iterator[Relation]:
        marks = [rule for rule in rules if isinstance(rule, ValuedPair) and type(rule) in self.lifted_by]
        used = {mark.value for mark in marks if type(mark) is self.mark and self.bans_marked_values}
        banned, marked = tuple(sorted(used)) or self.usual, {tuple(sorted(mark.cells)) for mark in marks}
        if not banned:
            return
        allows, demand = _avoiding(type(self).measure, banned), self.demand(banned)
        for pair in board.pairs():
            if pair not in marked:
                statement = demand.format(*map(cell_name, pair))
                yield Relation(f"the {self.term}", pair, allows, statement, term=self.term)

    def to_fpuzzles(self, board: Board) -> bool | list[Any]:
        return [self.mark.fpuzzles_key]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        return [cls()] if value == [cls.mark.fpuzzles_key] else None


@dataclass(frozen=True)
class NegativeDots(Negative):
    strict: bool | None = None
    """Whether only a dot of its own colour lifts it, as on sudoku.coach."""

    def __post_init__(self) -> None:
        if self.strict not in (None, False, True):
            raise invalid(f'The "strict" of the rule {self.name} must be true or false.')
        object.__setattr__(self, "strict", bool(self.strict) or None)

    @property
    def lifted_by(self) -> tuple[type[ValuedPair], ...]:
        return (self.mark,) if self.strict else (Difference, Ratio)

    @property
    def dot(self) -> str:
        return self.mark.term if self.strict else "dot"

    def is_stricter_among(self, board: Board, rules: Sequence[Rule]) -> bool:
        """Whether being strict forbids any values that a dot of the other colour allows."""
        bans = {each.cells: each for each in replace(self, strict=True).constraints_among(board, rules)}
        dots = (dot for rule in rules if type(rule) in (Difference, Ratio) for dot in rule.constraints(board))
        return any(
            dot.holds(values) and not ban.holds(values)
            for dot in dots
            if (ban := bans.get(tuple(sorted(dot.cells))))
            for values in combinations(board.values, 2)
        )


class NegativeDifference(NegativeDots):
    name = "negative-difference"
    term = "missing white dot"
    mark = Difference
    measure = _gap
    usual = (1,)

    def demand(self, banned: Sequence[int]) -> str:
        return f"{{}} and {{}} can't differ by {listed(map(str, banned), 'or')}"

    def sentence(self, board: Board) -> str:
        ban = "don't differ by 1 or, if the dots have numbers, as they say"
        return f"All white dots are given: neighbours with no {self.dot} between them {ban}."


class NonConsecutive(NegativeDifference):
    name = "non-consecutive"
    term = "non-consecutive rule"
    fpuzzles_key = "nonconsecutive"
    bans_marked_values = False

    def sentence(self, board: Board) -> str:
        return f"Cells that share an edge don't differ by 1, unless a {self.dot} is between them."

    def to_fpuzzles(self, board: Board) -> bool:
        return True

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self] | None:
        return [cls()] if value is True else None


class NegativeRatio(NegativeDots):
    name = "negative-ratio"
    term = "missing black dot"
    other_names = ("anti ratio",)
    mark = Ratio
    measure = _quotient
    usual = (2,)

    def demand(self, banned: Sequence[int]) -> str:
        return f"neither of {{}} and {{}} can be {listed(map(times, banned), 'or')} the other"

    def sentence(self, board: Board) -> str:
        ban = "are not in the ratio 1:2 or, if the dots have numbers, in theirs"
        return f"All black dots are given: neighbours with no {self.dot} between them {ban}."


class NegativeSum(Negative):
    name = "negative-sum"
    term = "missing sum"
    mark: ClassVar[type[ValuedPair]] = PairSum
    measure = add

    def demand(self, banned: Sequence[int]) -> str:
        return f"{{}} and {{}} can't add up to {listed(map(str, banned), 'or')}"

    def sentence(self, board: Board) -> str:
        return "Neighbours with no sum between them don't add up to any of the sums that are printed on edges."


class NegativeXV(NegativeSum):
    name = "negative-xv"
    term = "missing X or V"
    other_names = ("anti xv",)
    mark = XV
    usual = (5, 10)
    bans_marked_values = False

    def sentence(self, board: Board) -> str:
        return "All Xs and Vs are given: neighbours with neither between them don't add up to 5 or 10."


@cache
def _avoiding(measure: _Measure, banned: tuple[int, ...]) -> Callable[[int, int], bool]:
    return lambda a, b: measure(a, b) not in banned
