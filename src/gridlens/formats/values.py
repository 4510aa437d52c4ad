"""What reading text gives, and what writing takes."""

from collections.abc import Callable
from dataclasses import dataclass

from gridlens.errors import ErrorCode, GridlensError
from gridlens.model import Grid, Puzzle
from gridlens.results import Doubt, Status


@dataclass(frozen=True)
class TypedPuzzle:
    """A puzzle that needs no seeing, with what its text says about it."""

    puzzle: Puzzle
    entries: Grid | None = None
    alphabet: tuple[str, ...] | None = None
    """How the text writes each value, where that may differ from the numbers from 1."""
    marks: Grid | None = None
    doubts: tuple[Doubt, ...] = ()
    unsure: bool = False
    """It comes from a reading that nobody has confirmed."""
    stored_solution: Grid | None = None
    """The setter's, with 0 for a cell that it leaves open."""
    rule_text: str = ""
    """The rules in the setter's words."""
    unexplained: tuple[str, ...] = ()
    """In words, each drawing or label that no rule which was read explains."""

    @property
    def is_bare(self) -> bool:
        """Whether there is nothing but the puzzle."""
        return self == TypedPuzzle(self.puzzle, self.entries) and not any(map(any, self.entries or ()))


@dataclass(frozen=True)
class TextPuzzle:
    """A puzzle that starts on `line`, counted from 1, or the error that stands in its place."""

    line: int
    content: TypedPuzzle | GridlensError

    @property
    def puzzle(self) -> Puzzle | None:
        return self.content.puzzle if isinstance(self.content, TypedPuzzle) else None

    @property
    def error(self) -> GridlensError | None:
        return self.content if isinstance(self.content, GridlensError) else None


@dataclass(frozen=True)
class Run:
    """The lines from `line` on, each starting with a plain 9×9 Sudoku. Objects for them can cost more than solving."""

    line: int
    texts: list[str]


@dataclass(frozen=True)
class Export:
    """A puzzle to be written, with what the formats that have room for it may say about it."""

    puzzle: Puzzle
    solution: Grid | None = None
    grade: tuple[float, str] | None = None
    """The score and the label."""
    seed: int | None = None
    page: int | None = None
    """Where it stands in the book that it was read from."""
    entries: Grid | None = None
    """What a player added. A format without room for them leaves them out, and never makes them clues."""
    marks: Grid | None = None
    alphabet: tuple[str, ...] | None = None
    """How each value was printed, for the formats that can show it so."""
    status: Status | None = None
    doubts: tuple[Doubt, ...] = ()

    @property
    def has_entries(self) -> bool:
        return any(map(any, self.entries or ()))

    def marks_in_order(self) -> list[int]:
        """The pencil marks of each cell in reading order, but for those beside a digit."""
        marks = [each for row in self.marks or self.puzzle.board.empty_grid for each in row]
        return [0 if any(digits) else each for digits, each in zip(self.cells(), marks, strict=True)]

    def cells(self) -> list[tuple[int, int]]:
        """The given and the entry of each cell in reading order, with 0 for none."""
        rows = zip(self.puzzle.givens, self.entries or self.puzzle.board.empty_grid, strict=True)
        return [(given, 0 if given else entry) for row in rows for given, entry in zip(*row, strict=True)]


FieldReader = Callable[[str], TypedPuzzle]
"""Reads the puzzle, in any format, that one field of a table or of JSON holds. Raises `GridlensError`."""


class LineError(GridlensError):
    """An error that belongs to another line than the puzzle's first."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__("invalid_puzzle", message)
        self.line = line


def failure(line: int, message: str, code: ErrorCode = "invalid_puzzle") -> TextPuzzle:
    return TextPuzzle(line, GridlensError(code, f"Line {line}: {message}"))


def failure_of(error: GridlensError, line: int) -> TextPuzzle:
    return failure(error.line if isinstance(error, LineError) else line, error.message, error.code)


def attempt(line: int, read: Callable[..., TypedPuzzle], *arguments: object) -> TextPuzzle:
    """What `read` gives, or the error that it raises."""
    try:
        return TextPuzzle(line, read(*arguments))
    except GridlensError as error:
        return failure_of(error, line)
