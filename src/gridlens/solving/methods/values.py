"""The one kind of event stream that every method gives."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from gridlens.model import Cell, Grid

Method = Literal["fast", "backtrack", "propagate", "neural"]
METHODS: tuple[Method, ...] = get_args(Method)

Ending = Literal["solved", "exhausted", "stuck", "out_of_time"]
"""`exhausted` is a search that ruled everything out. `stuck` is a player that went wrong and can't go back."""

Belief = tuple[int, float]
"""A cell's likeliest value and its probability. A filled cell has `(0, 0.0)`."""


@dataclass(frozen=True, slots=True)
class Move:
    """`place` and `guess` write `value` in `cell`. `retreat` erases that guess, and all that was written after it."""

    action: Literal["place", "guess", "retreat"]
    cell: Cell
    value: int
    beliefs: tuple[Belief, ...] = ()
    """The neural player's, for each cell in reading order, as it made the move."""

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"action": self.action, "cell": list(self.cell), "value": self.value}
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

    def to_dict(self, *, with_moves: bool = False) -> dict[str, Any]:
        data = {
            "method": self.method,
            "ending": self.ending,
            "placements": self.placements,
            "guesses": self.guesses,
            "retreats": self.retreats,
            "reached": [list(row) for row in self.reached],
        }
        return data | {"capped": self.capped, "moves": [move.to_dict() for move in self.moves]} if with_moves else data
