"""Jobs that write a puzzle for other tools, never with its solution: the user may not want to see it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from gridlens.drawing.files import write_file
from gridlens.errors import GridlensError
from gridlens.formats.table import FORMATS, PLAINEST_TEXT
from gridlens.formats.values import Export
from gridlens.formats.writing import Format
from gridlens.service.options import BoardRequest, Fields, one_of, read_board

OFFERED = {"text": PLAINEST_TEXT, **FORMATS}


class FileJson(TypedDict):
    suffix: str
    media_type: str
    data: bytes


class RefusalJson(TypedDict):
    refusal: str | None
    """Why it can't take this puzzle, and what to use instead. Null if it can."""
    cause: str | None
    """The refusal without its remedy."""


class FormatJson(RefusalJson):
    format: str
    title: str
    suffix: str
    is_link: bool
    holds_entries: bool
    """If false, a player's entries are left out."""
    text: str | None
    """The puzzle or its link. Null for a drawing, and with a refusal."""


def formats(fields: BoardRequest) -> list[FormatJson]:
    """A puzzle as each text and link."""
    export = _export(fields)
    return [_described(each, export) for each in OFFERED.values()]


def convert(fields: BoardRequest) -> FileJson:
    """A puzzle as a file, in the format that the request names."""
    chosen = OFFERED[one_of("format", fields.get("format"), OFFERED)]
    data = b"".join(write_file(chosen, [_export(fields)]))
    return {"suffix": _suffix_of(chosen), "media_type": chosen.media_type, "data": data}


def refusal_of(call: Callable[..., Any], *arguments: object) -> tuple[Any, RefusalJson]:
    """What the call gives, and why it gives None instead."""
    try:
        return call(*arguments), {"refusal": None, "cause": None}
    except GridlensError as error:
        return None, {"refusal": error.message, "cause": error.cause}


def _export(fields: Fields) -> Export:
    typed = read_board(fields)
    export = Export(
        typed.puzzle, entries=typed.entries, marks=typed.marks, alphabet=typed.alphabet, doubts=typed.doubts
    )
    return replace(export, status="unsure" if typed.unsure else "solved" if typed.doubts else None)


def _described(chosen: Format, export: Export) -> FormatJson:
    text, refusal = refusal_of(chosen.text_of, export)
    return {
        "format": chosen.name,
        "title": chosen.title,
        "suffix": _suffix_of(chosen),
        "is_link": chosen.is_link,
        "holds_entries": export.puzzle.kind in chosen.kinds_with_entries,
        "text": text,
        **refusal,
    }


def _suffix_of(chosen: Format) -> str:
    return next(iter(chosen.suffixes), ".txt")
