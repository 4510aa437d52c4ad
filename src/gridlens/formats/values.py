"""What reading text gives, and what writing takes."""

from dataclasses import dataclass
from typing import NamedTuple

from gridlens.errors import ErrorCode, GridlensError
from gridlens.puzzle import Grid, Puzzle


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


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Block:
    """A puzzle of several lines, which may have a title above it."""

    found: TextPuzzle


Piece = Line | TextPuzzle | Block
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


def cannot_hold(name: str, what: str, instead: str = "json") -> GridlensError:
    return GridlensError("unsupported", f"The format {name} can't hold {what}. Use {instead}.")
