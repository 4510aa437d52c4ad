"""The job behind `POST /api/board`: from one puzzle in JSON to its answer."""

import json
from typing import Any

from gridlens.api.pipeline import solve_typed
from gridlens.drawing.figure import plain_rules
from gridlens.errors import GridlensError
from gridlens.formats.records import read_puzzle
from gridlens.inputs.items import TypedPuzzle
from gridlens.model import Puzzle
from gridlens.reading.settings import DEFAULT_TIME_LIMIT
from gridlens.results import plain
from gridlens.web.replies import Reply, encode

_NEEDED = ("kind", "size", "givens")
_OPTIONS = ("doubted", "unsure", "level", "method", "methods", "include")
"""What a request may add that is no rule."""


def solve_board(body: bytes) -> Reply:
    fields = read_object(body)
    answer = solve_typed(read_board(fields), DEFAULT_TIME_LIMIT)
    extra = figure_of(answer.puzzle, answer.alphabet) if fields.get("include") == ["figure"] else {}
    return Reply(200, encode({**plain.answer_json(answer), **extra}))


def figure(body: bytes) -> Reply:
    board = read_board(read_object(body))
    return Reply(200, encode(figure_of(board.puzzle, board.alphabet)))


def figure_of(puzzle: Puzzle, alphabet: tuple[str, ...] | None = None) -> dict[str, Any]:
    return {"title": puzzle.title, "figure": plain_rules(puzzle, alphabet)}


def read_board(fields: dict[str, Any]) -> TypedPuzzle:
    """The puzzle of a JSON object, with the doubts that it carries."""
    return read_puzzle({name: value for name, value in fields.items() if name not in _OPTIONS})


def read_object(body: bytes) -> dict[str, Any]:
    fields = json_object(body)
    if fields is None:
        raise GridlensError("invalid_puzzle", f"The body is no JSON object. Send a puzzle, with {', '.join(_NEEDED)}.")
    return fields


def json_object(body: bytes) -> dict[str, Any] | None:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None
