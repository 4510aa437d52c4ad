"""What reading text gives."""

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
