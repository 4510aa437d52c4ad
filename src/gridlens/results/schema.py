"""The JSON of results. The type checker holds `plain` to these shapes, and /openapi.json is made from them."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from gridlens.errors import ErrorCode, Option
from gridlens.model import Kind, Operator
from gridlens.results.doubts import Subject
from gridlens.results.steps import Difficulty
from gridlens.results.values import Level, Status
from gridlens.solving.methods.values import TraceJson

SCHEMA: Literal[1] = 1
Rows = list[list[int]]
"""A grid; cells as [row, column] from 0; or candidates as [row, column, value]."""


class CageJson(TypedDict):
    cells: Rows
    op: Operator
    target: int


class PuzzleJson(TypedDict):
    """A puzzle as it is printed."""

    kind: Kind
    size: int
    """The rows."""
    columns: NotRequired[int]
    """Where they differ from the rows."""
    box: NotRequired[list[int]]
    """The rows and columns of a box."""
    regions: NotRequired[Rows]
    """For Jigsaw and Suguru, the number of each cell's region."""
    diagonal: NotRequired[bool]
    givens: Rows
    """Rows of values from 1, with 0 for a cell that is empty or holds no digit."""
    cages: NotRequired[list[CageJson]]
    """For Kakuro, its runs that have a clue."""
    rules: NotRequired[list[dict[str, Any]]]
    """Further rules, each with its name under "rule"."""


class DigitJson(TypedDict):
    value: int
    is_entry: bool


class OtherReadingJson(TypedDict):
    text: str
    confidence: float


class DoubtJson(TypedDict):
    cells: Rows
    seen: str
    used: str
    confidence: float
    """The probability of used, from the picture alone."""
    about: NotRequired[Subject]
    """Always in a reply."""
    others: NotRequired[list[OtherReadingJson]]
    """Further readings, likeliest first."""
    seen_digit: NotRequired[DigitJson]
    used_digit: NotRequired[DigitJson]


class ClashJson(TypedDict):
    cells: Rows
    text: str


class FigureBoardJson(TypedDict):
    rows: int
    columns: int
    digits: int
    holes: list[int]
    """The cells that take no digit."""


class FigureJson(TypedDict):
    """A board without its digits. The unit is a cell, and a point is [x, y] from the board's top left.

    Cells are numbered in reading order from 0, holes included.
    """

    board: FigureBoardJson
    margins: list[float]
    """The room that clues take above, right of, below and left of the board."""
    primitives: list[list[Any]]
    """From back to front: ["patch", corner, [width, height], ink], ["stroke", points, width, ink, style],
    ["dot", centre, radius, ink] and ["label", text, baseline, size, ink, bold, centred]."""
    digits: dict[str, float]
    """The depth of a digit's middle in its cell, its size, and the inset of the cell's own box."""
    words: list[str]
    """The rules that the drawing doesn't tell."""
    sentences: list[str]
    """Every rule."""
    spoken: list[str]
    """For each cell, what is drawn there, in words."""
    footed: list[int]
    """The cells with a setter's marks at their foot."""
    distinct: list[list[int]]
    """Groups of cells in which no value repeats."""


class FindingJson(PuzzleJson):
    entries: Rows
    """A player's digits. They never count as clues."""
    marks: NotRequired[Rows]
    """The player's pencil marks. In each cell, bit 0 stands for the value 1."""
    status: Status
    doubts: list[DoubtJson]
    clashes: list[ClashJson]
    alphabet: NotRequired[list[str]]
    """How each value is printed, if not as a number from 1."""
    corners: NotRequired[list[list[float]]]
    """Clockwise from the top left, in pixels of the upright picture."""
    lattice: NotRequired[list[list[list[float]]]]
    """With include=lattice: every intersection, by row."""
    tile: NotRequired[float]
    """With the lattice, where boxes stand apart: the share of a cell's side that its box takes."""
    notes: NotRequired[list[str]]
    """With the lattice: those of the record's notes that say what this puzzle's marks were taken to mean."""


class AnswerJson(FindingJson):
    solution: Rows | None
    traces: NotRequired[list[TraceJson]]


class CheckJson(FindingJson):
    """Which entries are wrong. It holds no solution."""

    mistakes: Rows
    unclear: Rows
    """Entries that may be misread, or whose being right depends on a doubt."""
    lost_marks: NotRequired[Rows]
    """Where the pencil marks are clearly full lists, the cells whose list lacks the right digit."""
    complete: bool
    """Whether the board is full and right."""
    verdict: str


class LinkJson(TypedDict):
    start: list[int]
    end: list[int]
    strong: bool
    """Strong: if start is false, end is true. Weak: if start is true, end is false."""


class StepJson(TypedDict):
    technique: str
    text: str
    cells: Rows
    place: Rows
    remove: Rows
    trial: bool
    """Whether it supposes a value and follows it through more than a single chain."""
    uses: NotRequired[Rows]
    """The candidates that form the pattern. Only the service gives this and the links."""
    links: NotRequired[list[LinkJson]]


class HintStepJson(TypedDict):
    """A hint's steps as one. Level 2 adds the technique, and level 3 the rest."""

    text: str
    cells: Rows
    technique: NotRequired[str]
    place: NotRequired[Rows]
    remove: NotRequired[Rows]
    trial: NotRequired[bool]


class HintJson(CheckJson):
    level: Level
    hint: HintStepJson | None
    """Null for a full board, and without exactly one solution."""
    steps: NotRequired[list[StepJson]]
    skipped: NotRequired[Rows]
    """Candidates that the steps take as gone, since the marks lack them and they were proved false."""


class GradeJson(TypedDict):
    score: float
    """Higher for a harder puzzle."""
    label: Difficulty


class ExplanationJson(AnswerJson):
    grade: GradeJson | None
    """Null unless the steps reach the solution."""
    steps: list[StepJson]
    verdict: str


class GeneratedJson(AnswerJson):
    grade: GradeJson
    seed: int
    """With the same kind, size and difficulty, it gives this puzzle again."""


class ErrorJson(TypedDict):
    code: ErrorCode
    message: str
    """The cause and the remedy, as plain text."""
    options: NotRequired[list[Option]]
    """The options that may get past it."""


class PreviewJson(TypedDict):
    """The upright picture as a JPEG data URL, at most 1600 pixels long, and its size before it was reduced."""

    url: str
    width: int
    height: int


class StageJson(TypedDict):
    """A step of the reading, with a JPEG data URL."""

    name: str
    title: str
    text: str
    url: str


class RecordJson(TypedDict):
    """One picture, one page of a PDF, or one puzzle of a text."""

    schema: Literal[1]
    source: str
    page: NotRequired[int]
    line: NotRequired[int]
    ms: float
    error: ErrorJson | None
    puzzles: list[AnswerJson | CheckJson]
    notes: NotRequired[list[str]]
    left_out: NotRequired[list[str]]
    """With the lattice: why each grid beside the puzzles gave none."""
    preview: NotRequired[PreviewJson]
    stages: NotRequired[list[StageJson]]
    wants_detail: NotRequired[bool]
    """Only for pixels that the caller reduced: the grid is small, and may be read if they are reduced less."""
