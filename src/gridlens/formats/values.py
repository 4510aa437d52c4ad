"""What reading text gives, and what writing takes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from gridlens.errors import ErrorCode, GridlensError
from gridlens.model import Grid, Puzzle, all_cells
from gridlens.outcome import Doubt, Status


@dataclass(frozen=True)
class TypedPuzzle:
    """A puzzle that needs no seeing, with what its text says about it."""

    puzzle: Puzzle
    entries: Grid | None = None
    alphabet: tuple[str, ...] | None = None
    """How the text writes each value, where that may differ from the numbers from 1."""
    doubts: tuple[Doubt, ...] = ()
    unsure: bool = False
    """It comes from a reading that nobody has confirmed."""
    stored_solution: Grid | None = None
    """The setter's, with 0 for a cell that it leaves open."""
    rule_text: str = ""
    """The rules in the setter's words."""
    drawings: tuple[str, ...] = ()
    """What is drawn on the board and explained by no rule that was read."""

    @property
    def is_bare(self) -> bool:
        """Whether there is nothing but the puzzle."""
        return self == TypedPuzzle(self.puzzle, self.entries) and not any(map(any, self.entries or ()))


@dataclass(frozen=True)
class TextPuzzle:
    """A puzzle that starts on `line`, counted from 1, or the error that stands in its place."""

    line: int
    puzzle: Puzzle | None = None
    entries: Grid | None = None
    """What a player added, where the format records it."""
    error: GridlensError | None = None
    alphabet: tuple[str, ...] | None = None
    """How the text writes each value, where that may differ from the numbers from 1."""
    typed: TypedPuzzle | None = field(default=None, compare=False)


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Block:
    """A puzzle of several lines, which may have a title above it."""

    found: TextPuzzle


@dataclass(frozen=True)
class Run:
    """The lines from `line` on, each a plain 9×9 Sudoku. Making an object of one can cost more than solving it."""

    line: int
    texts: list[str]

    @property
    def has_solutions(self) -> bool:
        """Whether each is followed by a comma and a full grid. Only a table's header can say that it is a solution."""
        return "," in self.texts[0]


@dataclass(frozen=True)
class Header:
    """Says that the lines below `line` are the rows of a collection, so that none of them is a title."""

    line: int


Piece = Line | TextPuzzle | Block | Run | Header
"""Each format takes the lines that are its own out of a stream of these, and leaves its puzzles in their place."""


def invalid(message: str) -> GridlensError:
    return GridlensError("invalid_puzzle", message)


def failure(line: int, message: str, code: ErrorCode = "invalid_puzzle") -> TextPuzzle:
    """An error whose message opens with the line's number."""
    return TextPuzzle(line, error=GridlensError(code, f"Line {line}: {message}"))


@dataclass(frozen=True)
class Export:
    """A puzzle to be written, with what the formats that have room for it may say about it."""

    puzzle: Puzzle
    solution: Grid | None = None
    grade: tuple[float, str] | None = None
    """The score and the label."""
    seed: int | None = None
    entries: Grid | None = None
    """What a player added. A format without room for them leaves them out, and never makes them clues."""
    alphabet: tuple[str, ...] | None = None
    """How each value was printed, for the formats that can show it so."""
    status: Status | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def has_entries(self) -> bool:
        return any(map(any, self.entries or ()))

    def cells(self) -> list[tuple[int, int]]:
        """The given and the entry of each cell in reading order, with 0 for none."""
        givens, entries = self.puzzle.givens, self.entries
        return [
            (givens[row][column], entries[row][column] if entries and not givens[row][column] else 0)
            for row, column in all_cells(self.puzzle.size)
        ]


def cannot_hold(name: str, what: str, instead: str = "json") -> GridlensError:
    return GridlensError("unsupported", f"The format {name} can't hold {what}. Use {instead}.")
