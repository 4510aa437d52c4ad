"""The shapes that /openapi.json describes. No request or reply passes through them: tests compare the two."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from gridlens.errors import ErrorCode
from gridlens.model import KINDS, MAX_SIZE, Kind, Operator
from gridlens.results import Candidate, Difficulty, Status
from gridlens.results.schema import DoubtJson
from gridlens.solving.methods.values import METHODS, Ending, Method
from gridlens.web import limits
from gridlens.web.options import EXTRAS

Cell = tuple[int, int]
Point = tuple[float, float]
Grid = list[list[int]]


class Cage(BaseModel):
    cells: list[Cell] = Field(description="Row and column, from 0.")
    op: Operator
    target: int


class Board(BaseModel):
    """A puzzle as it is printed, and what a player added."""

    kind: Kind
    size: int
    givens: Grid = Field(description="Rows of 1 to size, with 0 for an empty cell.")
    box: tuple[int, int] | None = Field(None, description="The rows and columns of a box.")
    regions: Grid | None = Field(None, description="For Jigsaw, the number of each cell's region.")
    diagonal: bool = Field(False, description="True for Sudoku X.")
    cages: list[Cage] = []
    entries: Grid | None = Field(None, description="A player's digits. They never count as clues.")
    alphabet: list[str] | None = Field(None, description="How each value is printed, if not as a number from 1.")


class Clash(BaseModel):
    cells: list[Cell]
    text: str


class Finding(Board):
    status: Status
    doubts: list[DoubtJson]
    clashes: list[Clash]


class Play(BaseModel):
    """How one method played. The counts are of the whole play."""

    method: Method
    ending: Ending
    placements: int = Field(description="Every value written, guesses included.")
    guesses: int
    retreats: int
    reached: Grid = Field(description="The board as the method left it, givens included.")


class Answer(Finding):
    """A puzzle, and how solving it went."""

    solution: Grid | None
    corners: list[Point] | None = Field(None, description="Clockwise from the top left, in the upright picture.")
    lattice: list[list[Point]] | None = Field(None, description="With include=lattice: every intersection, by row.")
    traces: list[Play] | None = Field(None, description="With the form's field method.")


class Move(BaseModel):
    """place and guess write the value in the cell. retreat erases that guess, and all that was written after it."""

    action: Literal["place", "guess", "retreat"]
    cell: Cell
    value: int
    beliefs: list[tuple[int, float]] | None = Field(
        None, description="The neural player's likeliest value for each cell, and its probability, before the move."
    )


class Trace(Play):
    capped: bool = Field(description="Whether the play went on after the last of the moves.")
    moves: list[Move]


class TraceRequest(Board):
    method: Method


class AnimationRequest(Board):
    methods: list[Method] = Field(min_length=1, max_length=limits.MAX_ANIMATED_METHODS)


class Player(BaseModel):
    method: Method
    refusal: str | None = Field(description="Why it can't play this puzzle. Null if it can.")
    cause: str | None


class Rendition(BaseModel):
    """A puzzle in one format."""

    format: str
    title: str
    suffix: str = Field(description="For the name of a file.")
    is_link: bool
    holds_entries: bool = Field(description="If false, a player's entries are left out.")
    text: str | None = Field(description="The puzzle or its link. Null for a drawing, and with a refusal.")
    refusal: str | None = Field(description="What the format can't hold. Null if it holds this puzzle.")
    cause: str | None


class Position(Board):
    """A board in play, and how far its reading can be trusted."""

    doubted: list[Cell] = Field([], description="Cells that may be misread. An entry there is never called a mistake.")
    unsure: bool = Field(False, description="Whether the clues may be misread, as the status unsure says.")
    status: Status | None = Field(None, description="The reading's own. Only unsure has an effect.")
    doubts: list[DoubtJson] = Field([], description="The reading's own, less those that the user has settled.")


class Check(Finding):
    """Which entries are wrong. It holds no solution."""

    mistakes: list[Cell]
    unclear: list[Cell] = Field(description="Entries that look wrong, but may be misread or judged by clues that are.")
    complete: bool = Field(description="Whether the board is full and right.")
    verdict: str


class Link(BaseModel):
    start: Candidate
    end: Candidate
    strong: bool = Field(description="Strong: if start is false, end is true. Weak: if start is true, end is false.")


class Step(BaseModel):
    """One deduction. A candidate is a row and a column from 0, and a value from 1."""

    technique: str
    text: str
    cells: list[Cell]
    place: list[Candidate]
    remove: list[Candidate]
    trial: bool = Field(description="Whether it supposes a value and follows it through more than a single chain.")
    uses: list[Candidate] = Field(description="The candidates that form the pattern.")
    links: list[Link]


class HintRequest(Position):
    level: Literal[1, 2, 3] = Field(1, description="Where to look, which technique, the move.")


class Nudge(BaseModel):
    """The hint's steps as one, without what its level withholds."""

    text: str
    cells: list[Cell]
    technique: str | None = Field(None, description="From level 2.")
    place: list[Candidate] | None = Field(None, description="At level 3.")
    remove: list[Candidate] | None = Field(None, description="At level 3.")
    trial: bool | None = Field(None, description="At level 3.")


class Hint(Check):
    """What to do next. It holds no solution."""

    level: Literal[1, 2, 3]
    hint: Nudge | None = Field(description="Null for a full board, and without exactly one solution.")
    steps: list[Step] | None = Field(None, description="At level 3: entries to erase, or the way to the next digit.")


class Grade(BaseModel):
    score: float = Field(description="Higher for a harder puzzle.")
    label: Difficulty


class Explanation(Answer):
    """The way from the clues to the solution."""

    steps: list[Step]
    grade: Grade | None = Field(description="Null unless the steps reach the solution.")
    verdict: str


class Order(BaseModel):
    kind: Kind = "sudoku"
    size: int | None = Field(None, description="By default 9, and 6 for KenKen.")
    difficulty: Difficulty | None = Field(None, description="By default medium, or easy if there is nothing harder.")
    seed: int | None = Field(None, description="By default a random one.")


class FreshPuzzle(Answer):
    grade: Grade
    seed: int = Field(description="With the same kind, size and difficulty, it gives this puzzle again.")


class Offer(BaseModel):
    kind: Kind
    size: int
    difficulties: list[Difficulty]


class Error(BaseModel):
    code: Literal[ErrorCode, "bad_request", "busy"]
    message: str = Field(description="The cause and the remedy, as plain text.")


class Failure(BaseModel):
    error: Error


class Preview(BaseModel):
    url: str = Field(description="A JPEG data URL of the upright picture, at most 1600 pixels long.")
    width: int = Field(description="Of the full upright picture.")
    height: int = Field(description="Of the full upright picture.")


class Stage(BaseModel):
    name: str
    title: str
    text: str
    url: str = Field(description="A JPEG data URL.")


class Record(BaseModel):
    """One picture, one page of a PDF, or one puzzle of a text."""

    version: Literal[1] = Field(alias="schema")
    source: str = Field(description="The file's name or the URL, as it was sent.")
    page: int | None = None
    line: int | None = None
    ms: float
    error: Error | None
    puzzles: list[Answer]
    preview: Preview | None = Field(None, description="With include=preview.")
    stages: list[Stage] | None = Field(None, description="With include=stages.")


class Health(BaseModel):
    status: Literal["ok"]


_FORM_FIELDS = {
    "file": {"type": "string", "format": "binary", "description": "A picture, a PDF or puzzles as text."},
    "url": {"type": "string", "description": "In place of file: a public http or https URL, or a puzzle link."},
    "kind": {"type": "string", "enum": list(KINDS)},
    "size": {"type": "integer", "minimum": 3, "maximum": MAX_SIZE, "description": "The cells along a side."},
    "corners": {"type": "string", "description": "x,y,x,y,x,y,x,y clockwise from the puzzle's top left."},
    "page": {"type": "integer", "minimum": 1, "description": "The one page of a PDF to read."},
    "method": {"type": "string", "enum": list(METHODS), "description": "The solver that fills the grid."},
    "include": {"type": "string", "description": f"Any of {', '.join(EXTRAS)}, with commas between them."},
}


def form_body() -> dict[str, Any]:
    return _request_body("multipart/form-data", {"type": "object", "properties": _FORM_FIELDS})


def json_body(model: type[BaseModel]) -> dict[str, Any]:
    """The models that `model` refers to must also be part of some reply, which lists them among the components."""
    shape = model.model_json_schema(ref_template="#/components/schemas/{model}")
    shape.pop("$defs", None)
    return _request_body("application/json", shape)


def path_choice(name: str, choices: Iterable[str]) -> dict[str, Any]:
    shape = {"type": "string", "enum": list(choices)}
    return {"parameters": [{"name": name, "in": "path", "required": True, "schema": shape}]}


def file_reply(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """For a route whose `response_class` names no media type."""
    failure = {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}}
    errors = {status: {**reply, "content": failure} for status, reply in failures(None).items()}
    return {200: {"description": "The file.", "content": {media_type: {} for media_type in media_types}}, **errors}


def failures(model: object) -> dict[int | str, dict[str, Any]]:
    wait = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return {
        "4XX": {"model": model, "description": "The request or its input can't be used."},
        503: {"model": model, "description": "The queue is full.", "headers": wait},
    }


def _request_body(media_type: str, shape: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": shape}}}}
