"""The one kind of event stream that every method gives."""

from dataclasses import dataclass
from typing import Literal, NotRequired, get_args

from typing_extensions import TypedDict

from gridlens.model import Cell, Grid

Method = Literal["fast", "backtrack", "propagate", "neural"]
METHODS: tuple[Method, ...] = get_args(Method)

Ending = Literal["solved", "exhausted", "stuck", "out_of_time"]
"""`exhausted` is a search that ruled everything out. `stuck` is a player that went wrong and can't go back."""

Action = Literal["place", "guess", "retreat"]
Belief = tuple[int, float]
"""A cell's likeliest value and its probability. A filled cell has `(0, 0.0)`."""


class MoveJson(TypedDict):
    action: Action
    cell: list[int]
    value: int
    beliefs: NotRequired[list[list[float]]]
    """The neural player's likeliest value for each cell, and its probability, before the move."""


class TraceJson(TypedDict):
    method: Method
    ending: Ending
    placements: int
    guesses: int
    retreats: int
    reached: list[list[int]]
    capped: NotRequired[bool]
    """Whether the play went on after the last of the moves."""
    moves: NotRequired[list[MoveJson]]


@dataclass(frozen=True, slots=True)
class Move:
    """`place` and `guess` write `value` in `cell`. `retreat` erases that guess, and all that was written after it."""

    action: Action
    cell: Cell
    value: int
    beliefs: tuple[Belief, ...] = ()
    """The neural player's, for each cell in reading order, as it made the move."""

    def to_dict(self) -> MoveJson:
        data: MoveJson = {"action": self.action, "cell": list(self.cell), "value": self.value}
        if self.beliefs:
            data["beliefs"] = [[value, round(chance, 3)] for value, chance in self.beliefs]
        return data


@dataclass(frozen=True, kw_only=True)
class Trace:
    """How one method played one puzzle. The counts are of the whole play, even where `moves` is capped."""

    method: Method
    ending: Ending
    moves: tuple[Move, ...]
    placements: int
    """Every value written, guesses included."""
    guesses: int
    retreats: int
    reached: Grid
    """The board as the method left it, givens included."""

    @property
    def capped(self) -> bool:
        """Whether the play went on after the last of `moves`."""
        return len(self.moves) < self.placements + self.retreats

    def to_dict(self, *, with_moves: bool = False) -> TraceJson:
        data: TraceJson = {
            "method": self.method,
            "ending": self.ending,
            "placements": self.placements,
            "guesses": self.guesses,
            "retreats": self.retreats,
            "reached": [list(row) for row in self.reached],
        }
        return data | {"capped": self.capped, "moves": [move.to_dict() for move in self.moves]} if with_moves else data
