"""What a reading is not sure of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridlens.model import Cell, Puzzle
from gridlens.model.board import moved, step_between
from gridlens.model.runs import start_of

Subject = Literal["digit", "covered", "clue", "wall", "rule", "mark", "outside", "block"]
"""A cell's large digit, a cell that can't be seen, a cage's or a run's clue, a wall, marks that may state a rule,
a sign or line between two cells or a figure in one, the number outside a row or column, or a Kakuro's block."""
ON_DIGITS: tuple[Subject, ...] = ("digit", "covered")


class Digit(NamedTuple):
    """What a cell holds, with 0 for nothing."""

    value: int = 0
    is_entry: bool = False

    def text(self, alphabet: Sequence[str]) -> str:
        return "entry " * self.is_entry + alphabet[self.value - 1] if self.value else ""


@dataclass(frozen=True)
class Doubt:
    """Cells that are uncertain or were repaired: what they looked like, and what was used. A blank is `""`."""

    cells: tuple[Cell, ...]
    seen: str
    used: str
    confidence: float
    """The probability of `used`, judged from the picture alone."""
    about: Subject = "digit"
    others: tuple[tuple[str, float], ...] = ()
    """Further readings, each with its probability, likeliest first."""
    seen_digit: Digit = field(default=Digit(), repr=False)
    used_digit: Digit = field(default=Digit(), repr=False)

    @classmethod
    def of_digit(
        cls, about: Subject, cell: Cell, seen: Digit, used: Digit, confidence: float, alphabet: Sequence[str]
    ) -> "Doubt":
        return cls((cell,), seen.text(alphabet), used.text(alphabet), confidence, about, (), seen, used)

    @property
    def is_on_a_digit(self) -> bool:
        return self.about in ON_DIGITS

    @property
    def is_repair(self) -> bool:
        return self.seen != self.used

    @property
    def readings(self) -> set[str]:
        return {self.seen, self.used, *(text for text, _ in self.others)}

    def place_in(self, puzzle: Puzzle) -> tuple[Cell, ...]:
        """The cells amid which it is printed. A number outside and a run's sum stand before their cells."""
        if self.about == "outside":
            return (moved(self.cells[0], step_between(*self.cells[:2]), -1),)
        if self.about == "clue" and puzzle.kind == "kakuro":
            return start_of(self.cells, puzzle.board)[:1]
        return tuple(sorted(self.cells))
