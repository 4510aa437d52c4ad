"""A request's fields, checked: the puzzle, and the options beside it."""

from collections.abc import Collection, Mapping
from typing import Any, NotRequired, TypeVar

from gridlens.errors import GridlensError
from gridlens.formats.records import read_puzzle
from gridlens.formats.values import TypedPuzzle
from gridlens.results import Status
from gridlens.results.schema import DoubtJson, PuzzleJson, Rows

Fields = Mapping[str, Any]
"""As the client sent them. An option that is null counts as absent."""
_Choice = TypeVar("_Choice")
_OPTIONS = ("doubted", "unsure", "level", "method", "methods", "format")
"""What a request may add to a puzzle, and is no rule."""


class BoardRequest(PuzzleJson):
    """One of a record's puzzles."""

    entries: NotRequired[Rows]
    marks: NotRequired[Rows]
    alphabet: NotRequired[list[str]]
    status: NotRequired[Status]
    """The reading's own. Only unsure has an effect."""
    doubts: NotRequired[list[DoubtJson]]
    """The reading's own, less those that the user has settled."""


def read_board(fields: Fields) -> TypedPuzzle:
    return read_puzzle({name: value for name, value in fields.items() if name not in _OPTIONS})


def bad_request(message: str) -> GridlensError:
    return GridlensError("bad_request", message)


def one_of(name: str, value: object, choices: Collection[_Choice]) -> _Choice:
    for choice in choices:
        if value == choice and value is not True:
            return choice
    raise bad_request(f"The {name} must be one of {', '.join(map(str, choices))}.")


def whole_number(fields: Fields, name: str) -> int | None:
    if (value := fields.get(name)) is None or type(value) is int:
        return value
    raise bad_request(f"The {name} must be a whole number. Correct it, or leave it out.")
