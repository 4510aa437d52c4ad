"""The formats in which puzzles are written."""

from contextlib import suppress

from gridlens.errors import GridlensError
from gridlens.formats import cage_list, candidates, csv_table, line, records, sdk, simple_sudoku, tatham, typed
from gridlens.formats.links import exchange, fpuzzles, sudokupad, sudokuwiki
from gridlens.formats.reader import read_puzzles
from gridlens.formats.values import Export
from gridlens.formats.writing import EVERYTHING, Format
from gridlens.model import KINDS, Puzzle

_TABLE = (
    line.FORMAT,
    sdk.FORMAT,
    csv_table.FORMAT,
    tatham.FORMAT,
    cage_list.FORMAT,
    typed.FORMAT,
    records.FORMAT,
    candidates.GRID_FORMAT,
    candidates.LINE_FORMAT,
    simple_sudoku.FORMAT,
    fpuzzles.FORMAT,
    sudokupad.FORMAT,
    sudokuwiki.FORMAT,
    exchange.FORMAT,
    Format("svg", "SVG", EVERYTHING, None, (".svg",), "image/svg+xml", most_puzzles=16),
    Format("png", "PNG", EVERYTHING, None, (".png",), "image/png", most_puzzles=16, is_binary=True),
    Format(
        "pdf",
        "PDF",
        EVERYTHING,
        None,
        (".pdf",),
        "application/pdf",
        is_binary=True,
        lists_solution=True,
        lists_grade=True,
    ),
)


def _plainest(export: Export) -> str:
    is_plain = not (export.has_entries or export.marks or export.status == "unsure")
    for plainer in (line.FORMAT, tatham.FORMAT, typed.FORMAT) if is_plain else ():
        with suppress(GridlensError):
            text = plainer.text_of(export) or ""
            if (found := next(read_puzzles(text.split("\n"))).puzzle) and _are_alike(found, export.puzzle):
                return text
    return records.write(export)


def _are_alike(one: Puzzle, other: Puzzle) -> bool:
    """The order of the rules and the numbers of the regions don't count."""
    is_same_board = (one.kind, one.givens) == (other.kind, other.givens)
    return is_same_board and (one == other or set(one.constraints) == set(other.constraints))


PLAINEST_TEXT = Format("text", "Text", EVERYTHING, _plainest, (".txt",), kinds_with_entries=KINDS, holds_marks=True)
"""For each puzzle, the first of a line, a game ID, a typed grid and JSON that holds all of it."""
FORMATS = {each.name: each for each in (*_TABLE, PLAINEST_TEXT)}


def format_named(name: str | None) -> Format:
    return FORMATS[name] if name else PLAINEST_TEXT
