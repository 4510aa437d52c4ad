"""The formats in which puzzles are written, in one table."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from gridlens.drawing.encoding import encode_picture
from gridlens.errors import GridlensError
from gridlens.formats.cage_writer import check_connected, write_cage_list
from gridlens.formats.grid_writers import CSV_HEADER, write_csv_row, write_line, write_sdk
from gridlens.formats.json_writer import write_json
from gridlens.formats.links import exchange, fpuzzles, sudokupad, sudokuwiki
from gridlens.formats.reader import read_puzzles
from gridlens.formats.tatham_writer import write_game_id
from gridlens.formats.values import Export
from gridlens.model import KINDS, Kind

Writer = Callable[[Iterable[Export]], Iterator[bytes]]
"""Gives a file in pieces, each as soon as it can. Raises `GridlensError` for a puzzle that the format can't hold."""

_MOST_BOARDS_IN_A_PICTURE = 16
TOO_MANY_FOR_A_PICTURE = (
    f"One picture holds at most {_MOST_BOARDS_IN_A_PICTURE} puzzles. Use --to pdf, or a folder, as in -o boards/"
)
_MOST_BOARDS_IN_A_PDF = 50_000
_TOO_MANY_FOR_A_PDF = f"One PDF holds at most {_MOST_BOARDS_IN_A_PDF:,} puzzles. Split the collection."


@dataclass(frozen=True)
class Format:
    write: Writer
    suffixes: tuple[str, ...]
    """Of the file names that imply it."""
    title: str
    """What a person calls it."""
    media_type: str = "text/plain"
    is_binary: bool = False
    most_puzzles: int | None = None
    is_link: bool = False
    """Each puzzle is an address on a line of its own."""
    is_drawing: bool = False
    kinds_with_entries: Collection[Kind] = ()
    """Those for which it has room for a player's entries."""
    lists_solution: bool = False
    """It has a field for the solution, which shows it to no player."""

    def text_of(self, export: Export) -> str | None:
        """One puzzle alone, or None for a drawing, which is dear. Raises `GridlensError` if it can't be held."""
        if self.is_drawing:
            _check_drawable(export, self.title)
            return None
        return b"".join(self.write([export])).decode().removesuffix("\n")


def _text(write: Callable[[Export], str], gap: str = "") -> Writer:
    def write_all(exports: Iterable[Export]) -> Iterator[bytes]:
        for index, export in enumerate(exports):
            yield f"{gap if index else ''}{write(export)}\n".encode()

    return write_all


def _game_id(export: Export) -> str:
    return write_game_id(export.puzzle)


def _plainest(export: Export) -> str:
    for write in () if export.has_entries or export.status == "unsure" else (write_line, _game_id):
        with suppress(GridlensError):
            text = write(export)
            if next(read_puzzles([text])).puzzle == export.puzzle:
                return text
    return write_json(export)


def _csv(exports: Iterable[Export]) -> Iterator[bytes]:
    for number, export in enumerate(exports, 1):
        header = f"{CSV_HEADER}\n" if number == 1 else ""
        yield f"{header}{write_csv_row(export, number)}\n".encode()


def _svg(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.svg import draw_svg

    yield f"{draw_svg(_at_most(_MOST_BOARDS_IN_A_PICTURE, exports, TOO_MANY_FOR_A_PICTURE))}\n".encode()


def _png(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.png import draw_puzzles

    boards = draw_puzzles(_at_most(_MOST_BOARDS_IN_A_PICTURE, exports, TOO_MANY_FOR_A_PICTURE))
    yield encode_picture(boards, "PNG", compress_level=6)


def _pdf(exports: Iterable[Export]) -> Iterator[bytes]:
    from gridlens.drawing.booklet import draw_booklet

    yield draw_booklet(_at_most(_MOST_BOARDS_IN_A_PDF, exports, _TOO_MANY_FOR_A_PDF))


def _at_most(most: int, exports: Iterable[Export], message: str) -> list[Export]:
    """A drawing is made whole in memory."""
    boards = list(islice(exports, most + 1))
    if len(boards) > most:
        raise GridlensError("too_large", message)
    return boards


def _check_drawable(export: Export, title: str) -> None:
    check_connected(export.puzzle, title.lower())


def _link(title: str, write: Callable[[Export], str], kinds_with_entries: Collection[Kind]) -> Format:
    return Format(_text(write), (), title, is_link=True, kinds_with_entries=kinds_with_entries)


def _drawing(write: Writer, title: str, media_type: str, *, is_binary: bool, most_puzzles: int | None) -> Format:
    def checked(export: Export) -> Export:
        _check_drawable(export, title)
        return export

    return Format(
        lambda exports: write(map(checked, exports)),
        (f".{title.lower()}",),
        title,
        media_type,
        is_binary,
        most_puzzles,
        is_drawing=True,
    )


PLAINEST_TEXT = Format(_text(_plainest), (".txt",), "Text", kinds_with_entries=KINDS)
"""For each puzzle, the first of a line, a game ID and JSON that reads back as that puzzle and its entries."""

FORMATS = {
    "line": Format(_text(write_line), (".sdm",), "One line"),
    "sdk": Format(_text(write_sdk, gap="\n"), (".sdk",), "SDK"),
    "csv": Format(_csv, (".csv",), "CSV", "text/csv", lists_solution=True),
    "tatham": Format(_text(_game_id), (), "Tatham game ID"),
    "cages": Format(_text(lambda export: write_cage_list(export.puzzle), gap="\n"), (), "Cage list"),
    "json": Format(
        _text(write_json),
        (".json", ".jsonl"),
        "JSON",
        "application/json",
        kinds_with_entries=KINDS,
        lists_solution=True,
    ),
    "fpuzzles": _link("f-puzzles", fpuzzles.write_link, ("sudoku", "jigsaw", "killer")),
    "sudokupad": _link("SudokuPad", sudokupad.write_link, ("sudoku", "jigsaw", "killer")),
    "sudokuwiki": _link("SudokuWiki", sudokuwiki.write_link, ("sudoku", "jigsaw")),
    "sudokuexchange": _link("Sudoku Exchange", exchange.write_link, ()),
    "svg": _drawing(_svg, "SVG", "image/svg+xml", is_binary=False, most_puzzles=_MOST_BOARDS_IN_A_PICTURE),
    "png": _drawing(_png, "PNG", "image/png", is_binary=True, most_puzzles=_MOST_BOARDS_IN_A_PICTURE),
    "pdf": _drawing(_pdf, "PDF", "application/pdf", is_binary=True, most_puzzles=None),
}


def format_named(name: str | None) -> Format:
    return FORMATS[name] if name else PLAINEST_TEXT
