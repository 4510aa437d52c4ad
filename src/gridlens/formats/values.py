"""What reading text gives."""

from dataclasses import dataclass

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


def failure(line: int, message: str, code: ErrorCode = "invalid_puzzle") -> TextPuzzle:
    """An error whose message opens with the line's number."""
    return TextPuzzle(line, error=GridlensError(code, f"Line {line}: {message}"))
