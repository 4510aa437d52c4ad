"""Puzzles as a printable PDF, followed by their answer key. Lengths are in points, down from a page's top left."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing.encoding import MARK
from gridlens.drawing.figure import Label, Primitive, Stroke, puzzle_figure
from gridlens.drawing.legend import clues_of, stated_rules
from gridlens.drawing.pdf import BOLD, REGULAR, paint
from gridlens.formats.values import Export
from gridlens.model import Problem

# The margins are deep enough for the same page to print on Letter paper without shrinking.
_LEFT, _RIGHT, _TOP, _BOTTOM = 18 * mm, A4[0] - 18 * mm, 18 * mm, A4[1] - 18 * mm
_HEADING, _RULE_LINE, _FOOTING, _CAPTION, _GUTTER = 12 * mm, 4 * mm, 6 * mm, 6 * mm, 8 * mm
_LARGEST_CELL = 24 * mm


class _Page(NamedTuple):
    boards: Sequence[tuple[int, Export]]
    """Each with its number."""
    columns: int
    rows: int
    is_key: bool


def draw_booklet(exports: Sequence[Export]) -> bytes:
    """The same puzzles always give the same bytes."""
    numbered = list(enumerate(exports, 1))
    pages = _pages(numbered, is_key=False) + _pages([each for each in numbered if each[1].solution], is_key=True)
    written = io.BytesIO()
    canvas = Canvas(written, pagesize=A4, bottomup=False, invariant=True, pageCompression=True)
    canvas.setTitle(_shared_title(numbered) or "Puzzles")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("gridlens")
    canvas.setProducer(MARK)
    for number, page in enumerate(pages, 1):
        _draw_page(canvas, page, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return written.getvalue()


def _pages(boards: Sequence[tuple[int, Export]], *, is_key: bool) -> list[_Page]:
    columns, rows = _layout([export for _, export in boards], is_key=is_key) if boards else (1, 1)
    room = columns * rows
    return [_Page(boards[start : start + room], columns, rows, is_key) for start in range(0, len(boards), room)]


def _layout(exports: Sequence[Export], *, is_key: bool) -> tuple[int, int]:
    """Columns and rows of boards. A puzzle's cells leave room for pencil marks, and more so under a cage's clue."""
    size = max(max(export.puzzle.board.rows, export.puzzle.board.columns) for export in exports)
    if is_key:
        return (3, 4) if size <= 6 else (2, 3) if size <= 9 else (1, 2)
    crowding = size + 2 * any(clues_of(export.puzzle) for export in exports)
    if len(exports) == 1 or crowding > 11:
        return 1, 1
    return (1, 2) if len(exports) == 2 or crowding > 6 else (2, 2) if len(exports) <= 4 else (2, 3)


def _draw_page(canvas: Canvas, page: _Page, place: str) -> None:
    title = _shared_title(page.boards)
    rules = [] if page.is_key else simpleSplit(_usual_rules(page), REGULAR, 8.5, _RIGHT - _LEFT)
    heading = "Answers" if page.is_key else title or "Puzzles"
    words: list[Primitive] = [
        _text(heading, _LEFT, _TOP + 6 * mm, min(20, (_RIGHT - _LEFT) / stringWidth(heading, BOLD, 1)), bold=True),
        _text(title * page.is_key, _RIGHT, _TOP + 6 * mm, 11, from_right=True),
        Stroke((complex(_LEFT, _TOP + 9 * mm), complex(_RIGHT, _TOP + 9 * mm)), 0.6, "print"),
        *(_text(line, _LEFT, _TOP + 13.5 * mm + _RULE_LINE * number, 8.5) for number, line in enumerate(rules)),
    ]
    paint(canvas, words)
    top = _TOP + _HEADING + _RULE_LINE * len(rules)
    width = (_RIGHT - _LEFT + _GUTTER) / page.columns - _GUTTER
    height = (_BOTTOM - _FOOTING - top) / page.rows - _CAPTION
    for index, (number, export) in enumerate(page.boards):
        row, column = divmod(index, page.columns)
        primitives, extent = puzzle_figure(export.puzzle, export.alphabet, export.solution if page.is_key else None)
        cell = min(width / extent.real, (height - _GUTTER / 2) / extent.imag, _LARGEST_CELL)
        x = _LEFT + column * (width + _GUTTER) + (width - cell * extent.real) / 2
        y = top + row * (height + _CAPTION) + _CAPTION + min((height - cell * extent.imag) / 2, 14 * mm)
        particulars = "" if page.is_key else _particulars(export, with_title=not title)
        name = _text(f"No. {number}", x, y - 2.2 * mm, 8 if page.is_key else 10.5, bold=True)
        paint(canvas, [name, _text(particulars, x + cell * extent.real, y - 2.2 * mm, 8.5, from_right=True)])
        paint(canvas, primitives, cell, complex(x, y))
    paint(canvas, [_text(MARK, _LEFT, _BOTTOM, 7.5), _text(place, _RIGHT, _BOTTOM, 7.5, from_right=True)])


def _usual_rules(page: _Page) -> str:
    """Those that all the page's puzzles have, and that aren't stated under each board."""
    first, *others = (_unstated_rules(export.puzzle, export.alphabet) for _, export in page.boards)
    return " ".join(sentence for sentence in first if all(sentence in other for other in others))


def _unstated_rules(puzzle: Problem, alphabet: Sequence[str] | None) -> list[str]:
    stated, numbers = stated_rules(puzzle, alphabet), f"numbers 1 to {puzzle.board.digits}"
    symbols = f"symbols {alphabet[0]} to {alphabet[-1]}" if alphabet else numbers
    return [sentence.replace(numbers, symbols) for sentence in puzzle.sentences if sentence not in stated]


def _shared_title(boards: Sequence[tuple[int, Export]]) -> str:
    titles = {export.puzzle.title for _, export in boards}
    return titles.pop() if len(titles) == 1 else ""


def _particulars(export: Export, *, with_title: bool) -> str:
    parts = [export.grade[1].capitalize() if export.grade else "", "" if export.seed is None else f"seed {export.seed}"]
    return "  ·  ".join(filter(None, [export.puzzle.title * with_title, *parts]))


def _text(text: str, x: float, y: float, size: float, *, bold: bool = False, from_right: bool = False) -> Label:
    start = complex(x - stringWidth(text, REGULAR, size) * from_right, y)
    return Label(text, start, size, "print" if bold else "quiet", bold, centred=False)
