"""The jobs behind `POST /api/formats` and `/api/convert/{format}`: a puzzle for other tools."""

from typing import Any

from gridlens.drawing.files import write_file
from gridlens.errors import GridlensError
from gridlens.formats.table import FORMATS, PLAINEST_TEXT
from gridlens.formats.values import Export
from gridlens.formats.writing import Format
from gridlens.web.boards import read_board, read_object
from gridlens.web.replies import Reply, encode

OFFERED = {"text": PLAINEST_TEXT, **FORMATS}


def formats(body: bytes) -> Reply:
    export = _export(body)
    return Reply(200, encode([{"format": name, **_described(each, export)} for name, each in OFFERED.items()]))


def convert(name: str, body: bytes) -> Reply:
    return Reply(200, b"".join(write_file(OFFERED[name], [_export(body)])))


def suffix_of(chosen: Format) -> str:
    return next(iter(chosen.suffixes), ".txt")


def _export(body: bytes) -> Export:
    """Never with a solution, which the user may not want to see."""
    board = read_board(read_object(body))
    return Export(
        board.puzzle,
        entries=board.entries,
        alphabet=board.alphabet,
        status="unsure" if board.unsure else "solved" if board.doubts else None,
        doubts=board.doubts,
    )


def _described(chosen: Format, export: Export) -> dict[str, Any]:
    try:
        text, refusal, cause = chosen.text_of(export), None, None
    except GridlensError as error:
        text, refusal, cause = None, error.message, error.cause
    return {
        "title": chosen.title,
        "suffix": suffix_of(chosen),
        "is_link": chosen.is_link,
        "holds_entries": export.puzzle.kind in chosen.kinds_with_entries,
        "text": text,
        "refusal": refusal,
        "cause": cause,
    }
