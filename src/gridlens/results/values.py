"""What is found for each puzzle, and the record of one picture, page or typed puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic, Literal

from typing_extensions import TypeVar

from gridlens.errors import GridlensError
from gridlens.model import Cell, Grid, Puzzle, number_alphabet
from gridlens.results.doubts import Doubt
from gridlens.results.firm import firm_part
from gridlens.results.steps import Candidate, Grade, Step
from gridlens.solving import Clash
from gridlens.solving.methods.values import Trace

Status = Literal["solved", "unsure", "multiple", "none", "unfinished"]
Level = Literal[1, 2, 3]
"""Where to look, which technique, the move."""
Point = tuple[float, float]
"""x and y, in pixels of the upright picture."""


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One puzzle as it was read, and how many solutions it has."""

    puzzle: Puzzle
    status: Status
    entries: Grid
    """What a player added. Entries never count as clues."""
    marks: Grid | None = None
    """The player's pencil marks as they stand, if there are any. In each cell, bit 0 stands for the value 1."""
    alphabet: tuple[str, ...]
    """How the page prints each value: `alphabet[value - 1]`."""
    doubts: tuple[Doubt, ...] = ()
    clashes: tuple[Clash, ...] = ()
    corners: tuple[Point, ...] | None = None
    """Pictures only: clockwise from the puzzle's top left, in pixels of the full upright picture."""

    @property
    def may_lack_a_rule(self) -> bool:
        """Whether the clues leave several solutions, or may do, on a board that may state a rule which wasn't read.

        Any picture may: the reader sees neither words nor small numbers around the board.
        """
        if any(doubt.about == "rule" and not doubt.used for doubt in self.doubts):
            return self.status in ("multiple", "unsure")
        return self.status == "multiple" and self.corners is not None

    @property
    def entered_cells(self) -> list[Cell]:
        return [(r, c) for r, c in self.puzzle.board.cells if self.entries[r][c] and not self.puzzle.givens[r][c]]

    @property
    def doubted_cells(self) -> set[Cell]:
        """Those whose given or entry may be misread."""
        return {doubt.cells[0] for doubt in self.doubts if doubt.is_on_a_digit}

    @property
    def unread_cells(self) -> list[Cell]:
        """Those that were taken as empty, but are covered or hold some ink."""
        return sorted((r, c) for r, c in self.doubted_cells if not self.puzzle.givens[r][c] and not self.entries[r][c])

    @property
    def undoubted_puzzle(self) -> Puzzle | None:
        """The puzzle without any clue or rule that is in doubt, or None if all of it depends on one."""
        return firm_part(self.puzzle, self.doubts)

    @property
    def is_full(self) -> bool:
        return all(self.puzzle.givens[r][c] or self.entries[r][c] for r, c in self.puzzle.board.cells)


@dataclass(frozen=True, kw_only=True)
class Answer(Finding):
    """One puzzle as it was read, and how solving it went."""

    solution: Grid | None
    """None for `none` and `unfinished`; one of the solutions for `multiple`."""
    traces: tuple[Trace, ...] = ()
    """How each method that was asked for played. The first is the one that `solution` comes from."""


@dataclass(frozen=True, kw_only=True)
class Check(Finding):
    """Which entries are wrong. It holds no solution."""

    mistakes: tuple[Cell, ...] = ()
    unclear: tuple[Cell, ...] = ()
    """Entries that look wrong but may have been misread, or whose being right or wrong depends on a doubt."""
    lost_marks: tuple[Cell, ...] = ()
    """Where the pencil marks are clearly full lists, the cells whose list lacks the right digit."""

    @property
    def complete(self) -> bool:
        """Whether the board is full and right."""
        is_in_question = self.status in ("none", "unfinished") or self.mistakes or self.unclear or self.may_lack_a_rule
        return self.is_full and not is_in_question


@dataclass(frozen=True, kw_only=True)
class Hint(Check):
    """What to do next, with nothing that `level` withholds."""

    level: Level
    text: str = ""
    """Empty if there is nothing to hint at: the board is full, or the puzzle doesn't have exactly one solution."""
    cells: tuple[Cell, ...] = ()
    technique: str | None = None
    """From level 2."""
    steps: tuple[Step, ...] = ()
    """At level 3: the entries to erase, or else each deduction up to the next digit."""
    skipped: tuple[Candidate, ...] = ()
    """At level 3: candidates that the steps take as gone, since the marks lack them and they were proved false."""


@dataclass(frozen=True, kw_only=True)
class Explanation(Answer):
    """Every deduction from the clues to the solution. The player's entries play no part."""

    steps: tuple[Step, ...] = ()
    """As far as they got for `unfinished`; empty for `multiple` and `none`."""
    grade: Grade | None = None
    """None unless the steps reach the solution."""


Found = TypeVar("Found", bound=Finding, default=Answer, covariant=True)


@dataclass(frozen=True, kw_only=True)
class Record(Generic[Found]):
    """Every puzzle of one picture, PDF page or puzzle in text, or the reason why there is none."""

    source: str
    """The argument as given; for a folder, the file's path; for a value in memory, its type, as `<bytes>`."""
    puzzles: tuple[Found, ...] = ()
    error: GridlensError | None = None
    page: int | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()
    """What the input holds but the result doesn't, in words: a grid that couldn't be read, an animation's frames."""
    ms: float = field(default=0.0, compare=False)

    @property
    def solved(self) -> bool:
        """Whether there is a puzzle, and every puzzle has the status `solved`."""
        return bool(self.puzzles) and all(answer.status == "solved" for answer in self.puzzles)

    @property
    def solution(self) -> Grid | None:
        """The first puzzle's solution, unless it is withheld. Its `status` says how far to trust it."""
        return self.puzzles[0].solution if self.puzzles and isinstance(self.puzzles[0], Answer) else None


def bare_answer(puzzle: Puzzle, solution: Grid | None = None, alphabet: Sequence[str] | None = None) -> Answer:
    """A sound puzzle with nothing written in it."""
    symbols = tuple(alphabet or number_alphabet(puzzle.board.digits))
    return Answer(puzzle=puzzle, status="solved", entries=puzzle.board.empty_grid, alphabet=symbols, solution=solution)


def shared_fields(finding: Finding) -> dict[str, Any]:
    """What one kind of finding passes on to another, which never includes the solution."""
    return {each.name: getattr(finding, each.name) for each in fields(Finding)}
