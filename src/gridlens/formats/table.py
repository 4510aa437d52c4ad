"""The formats in which puzzles are written."""

from contextlib import suppress

from gridlens.errors import GridlensError
from gridlens.formats import cage_list, candidates, csv_table, line, records, sdk, simple_sudoku, tatham
from gridlens.formats.links import exchange, fpuzzles, sudokupad, sudokuwiki
from gridlens.formats.reader import read_puzzles
from gridlens.formats.values import Export
from gridlens.formats.writing import EVERYTHING, Format
from gridlens.model import KINDS, Puzzle, areas_of

_TABLE = (
    line.FORMAT,
    sdk.FORMAT,
    csv_table.FORMAT,
    tatham.FORMAT,
    cage_list.FORMAT,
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
FORMATS = {each.name: each for each in _TABLE}


def _plainest(export: Export) -> str:
    is_plain = not (export.has_entries or export.marks or export.status == "unsure")
    for plainer in (line.FORMAT, tatham.FORMAT) if is_plain else ():
        with suppress(GridlensError):
            text = plainer.text_of(export) or ""
            if (found := next(read_puzzles(text.split("\n"))).puzzle) and _essence(found) == _essence(export.puzzle):
                return text
    return records.write(export)


def _essence(puzzle: Puzzle) -> object:
    """What is left when the order of its rules and the numbers of its regions don't count."""
    rules = {*puzzle.cages, *puzzle.rules}
    return puzzle.kind, puzzle.givens, puzzle.box, areas_of(puzzle.regions or ()), puzzle.diagonal, rules


PLAINEST_TEXT = Format("text", "Text", EVERYTHING, _plainest, (".txt",), kinds_with_entries=KINDS, holds_marks=True)
"""For each puzzle, the first of a line, a game ID and JSON that holds it with its entries, marks and doubts."""


def format_named(name: str | None) -> Format:
    return FORMATS[name] if name else PLAINEST_TEXT
