"""The shapes that /openapi.json describes. No request or reply passes through them: tests compare the two."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from gridlens.errors import ErrorCode
from gridlens.outcome import Status
from gridlens.puzzle import KINDS, Kind, Operator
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


class Doubt(BaseModel):
    cells: list[Cell]
    seen: str
    used: str
    confidence: float


class Clash(BaseModel):
    cells: list[Cell]
    text: str


class Answer(Board):
    """A puzzle, and how solving it went."""

    status: Status
    solution: Grid | None
    doubts: list[Doubt]
    clashes: list[Clash]
    corners: list[Point] | None = Field(None, description="Clockwise from the top left, in the upright picture.")
    lattice: list[list[Point]] | None = Field(None, description="With include=lattice: every intersection, by row.")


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


class Example(BaseModel):
    name: str
    title: str
    url: str


class Health(BaseModel):
    status: Literal["ok"]


_FORM_FIELDS = {
    "file": {"type": "string", "format": "binary", "description": "A picture, a PDF or puzzles as text."},
    "url": {"type": "string", "description": "In place of file: a public http or https URL."},
    "kind": {"type": "string", "enum": list(KINDS)},
    "size": {"type": "integer", "description": "The cells along a side."},
    "corners": {"type": "string", "description": "x,y,x,y,x,y,x,y clockwise from the puzzle's top left."},
    "page": {"type": "integer", "minimum": 1, "description": "The one page of a PDF to read."},
    "include": {"type": "string", "description": f"Any of {', '.join(EXTRAS)}, with commas between them."},
}


def form_body() -> dict[str, Any]:
    return _request_body("multipart/form-data", {"type": "object", "properties": _FORM_FIELDS})


def json_body(model: type[BaseModel]) -> dict[str, Any]:
    """The models that `model` refers to must also be part of some reply, which lists them among the components."""
    shape = model.model_json_schema(ref_template="#/components/schemas/{model}")
    shape.pop("$defs", None)
    return _request_body("application/json", shape)


def failures(model: object) -> dict[int | str, dict[str, Any]]:
    wait = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
    return {
        "4XX": {"model": model, "description": "The request or its input can't be used."},
        503: {"model": model, "description": "The queue is full.", "headers": wait},
    }


def _request_body(media_type: str, shape: dict[str, Any]) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {media_type: {"schema": shape}}}}
