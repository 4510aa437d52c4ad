"""What reading a picture gives."""

from dataclasses import dataclass

from gridlens.errors import GridlensError
from gridlens.model import Grid, Puzzle
from gridlens.results import Doubt, Status
from gridlens.vision.markings import Markings
from gridlens.vision.search import Survey
from gridlens.vision.values import CellReadings, Clue, Structure


@dataclass(frozen=True, eq=False)
class Reading:
    """The likeliest puzzle on one board."""

    board: CellReadings
    puzzle: Puzzle
    entries: Grid
    alphabet: tuple[str, ...]
    """How the page prints each value: `alphabet[value - 1]`."""
    status: Status
    solution: Grid | None
    doubts: tuple[Doubt, ...]
    structure: Structure | None = None
    """Absent where the board was plainly a Sudoku."""
    marks: Grid | None = None
    markings: Markings | None = None
    """What is drawn on the board, if the puzzle was read from that."""
    numbers: tuple[Clue, ...] = ()
    """Those in its blocks or around it."""
    notes: tuple[str, ...] = ()
    """What the marks were taken to mean, where the picture doesn't say."""

    @property
    def is_repaired(self) -> bool:
        return any(doubt.is_repair for doubt in self.doubts)


def is_solved(outcome: Reading | str | None) -> bool:
    """A string is a refusal."""
    return isinstance(outcome, Reading) and outcome.status == "solved"


@dataclass(frozen=True, eq=False)
class PageReading:
    """Every puzzle of a picture, in reading order, or the reason why there is none."""

    survey: Survey
    boards: tuple[CellReadings, ...]
    """Every grid whose cells were read, puzzle or not."""
    readings: tuple[Reading, ...]
    error: GridlensError | None
    left_out: tuple[tuple[CellReadings, str], ...] = ()
    """The grids beside the puzzles that gave no reading, each with the reason."""
    is_key: bool = False
    """The whole page is a book's answer key."""

    @property
    def shows_a_grid(self) -> bool:
        return bool(self.boards or self.survey.oblongs or self.survey.cut_off)
