"""The formats in which puzzles are written, in one table."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from gridlens.errors import GridlensError
from gridlens.formats.cage_writer import write_cage_list
from gridlens.formats.grid_writers import CSV_HEADER, write_csv_row, write_line, write_sdk
from gridlens.formats.json_lines import write_json
from gridlens.formats.reader import read_puzzles
from gridlens.formats.tatham_writer import write_game_id
from gridlens.formats.values import Export

Writer = Callable[[Iterable[Export]], Iterator[bytes]]
"""Gives a file in pieces, each as soon as it can. Raises `GridlensError` for a puzzle that the format can't hold."""

_MOST_BOARDS_IN_A_PICTURE = 16


@dataclass(frozen=True)
class Format:
    write: Writer
    suffixes: tuple[str, ...]
    """Of the file names that imply it."""
    is_binary: bool = False
    most_puzzles: int | None = None


def _text(write: Callable[[Export], str], gap: str = "") -> Writer:
    def write_all(exports: Iterable[Export]) -> Iterator[bytes]:
        for index, export in enumerate(exports):
            yield f"{gap if index else ''}{write(export)}\n".encode()

    return write_all


def _plainest(export: Export) -> str:
    for write in (write_line, write_game_id):
        with suppress(GridlensError):
            text = write(export.puzzle)
            if next(read_puzzles([text])).puzzle == export.puzzle:
                return text
    return write_json(export)


def _csv(exports: Iterable[Export]) -> Iterator[bytes]:
    for number, export in enumerate(exports, 1):
        header = f"{CSV_HEADER}\n" if number == 1 else ""
        yield f"{header}{write_csv_row(export, number)}\n".encode()


def _svg(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.svg import draw_svg

    yield f"{draw_svg([export.puzzle for export in exports])}\n".encode()


def _png(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.board import draw_puzzles

    encoded = io.BytesIO()
    draw_puzzles([export.puzzle for export in exports]).save(encoded, "PNG")
    yield encoded.getvalue()


def _pdf(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.booklet import draw_booklet

    yield draw_booklet(list(exports))


PLAINEST_TEXT = Format(_text(_plainest), (".txt",))
"""For each puzzle, the first of a line, a game ID and JSON that reads back as that puzzle."""

FORMATS = {
    "line": Format(_text(lambda export: write_line(export.puzzle)), (".sdm",)),
    "sdk": Format(_text(lambda export: write_sdk(export.puzzle), gap="\n"), (".sdk",)),
    "csv": Format(_csv, (".csv",)),
    "tatham": Format(_text(lambda export: write_game_id(export.puzzle)), ()),
    "cages": Format(_text(lambda export: write_cage_list(export.puzzle), gap="\n"), ()),
    "json": Format(_text(write_json), (".json", ".jsonl")),
    "svg": Format(_svg, (".svg",), most_puzzles=_MOST_BOARDS_IN_A_PICTURE),
    "png": Format(_png, (".png",), is_binary=True, most_puzzles=_MOST_BOARDS_IN_A_PICTURE),
    "pdf": Format(_pdf, (".pdf",), is_binary=True),
}
