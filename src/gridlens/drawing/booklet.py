"""Puzzles as a printable PDF, followed by their answer key. Lengths are in points, down from a page's top left."""

import io
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from gridlens.drawing import fonts
from gridlens.drawing.encoding import MARK
from gridlens.drawing.figure import puzzle_figure
from gridlens.drawing.layout import GRIDS, PAPERS, USUAL, Layout
from gridlens.drawing.legend import clues_of, stated_rules
from gridlens.drawing.pdf import paint
from gridlens.drawing.primitives import Label, Primitive, Stroke
from gridlens.formats.values import Export
from gridlens.model import Problem

_MARGIN_SHARE = 0.086
"""Of the page's width. On A4 that is deep enough for the same page to print on Letter paper without shrinking."""
_HEADING, _RULE_LINE, _FOOTING, _CAPTION, _GUTTER = 12 * mm, 4 * mm, 6 * mm, 6 * mm, 8 * mm
_LARGEST_CELL = 24 * mm

_Boards = Sequence[tuple[int, Export]]
"""Each with its number."""


class _Page(NamedTuple):
    boards: _Boards
    room: int
    is_key: bool


def draw_booklet(exports: Sequence[Export], layout: Layout = USUAL) -> bytes:
    """The same puzzles always give the same bytes."""
    numbered = list(enumerate(exports, 1))
    has_key = (len(exports) > 1 or exports[0].seed is not None) if layout.has_key is None else layout.has_key
    solved = [each for each in numbered if each[1].solution and has_key]
    pages = [*_puzzle_pages(numbered, layout), *_split(solved, _room_in_key(solved, layout), is_key=True)]
    canvas = Canvas(
        written := io.BytesIO(),
        pagesize=PAPERS[layout.paper],
        bottomup=False,
        invariant=True,
        pageCompression=True,
        initialFontName=fonts.embedded().regular,
    )
    canvas.setTitle(layout.title or _shared_title(numbered) or "Puzzles")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("gridlens")
    canvas.setProducer(MARK)
    for number, page in enumerate(pages, 1):
        _draw_page(canvas, page, layout, f"Page {number} of {len(pages)}")
        canvas.showPage()
    canvas.save()
    return written.getvalue()


def _puzzle_pages(boards: _Boards, layout: Layout) -> Iterator[_Page]:
    """Where the kinds come in runs, each starts a page, which can then state its rules."""
    runs: list[_Boards] = [list(run) for _, run in groupby(boards, lambda each: each[1].puzzle.title)]
    is_sorted = len(runs) == len({export.puzzle.title for _, export in boards})
    for run in runs if is_sorted else [boards]:
        yield from _split(run, layout.per_page or _room_to_play(run, layout), is_key=False)


def _split(boards: _Boards, room: int, *, is_key: bool) -> list[_Page]:
    return [_Page(boards[start : start + room], room, is_key) for start in range(0, len(boards), room)]


def _longest_side(boards: _Boards, layout: Layout) -> float:
    """In cells, as if on A4."""
    sides = (max(export.puzzle.board.rows, export.puzzle.board.columns) for _, export in boards)
    return max(sides, default=0) * (1.4 if layout.paper == "a5" else 1)


def _room_in_key(boards: _Boards, layout: Layout) -> int:
    side = _longest_side(boards, layout)
    return 12 if side <= 6 else 6 if side <= 9 else 4 if side <= 13 else 2


def _room_to_play(boards: _Boards, layout: Layout) -> int:
    """A puzzle's cells leave room for pencil marks, and more so under a cage's clue."""
    crowding = _longest_side(boards, layout) + 2 * any(clues_of(export.puzzle) for _, export in boards)
    if len(boards) == 1 or crowding > 11:
        return 1
    return 2 if len(boards) == 2 or crowding > 6 else 4 if len(boards) <= 4 else 6


def _draw_page(canvas: Canvas, page: _Page, layout: Layout, place: str) -> None:
    face, (paper_width, paper_height) = fonts.embedded(), PAPERS[layout.paper]
    left = top = _MARGIN_SHARE * paper_width
    right, bottom, kind = paper_width - left, paper_height - top, _shared_title(page.boards)
    heading = layout.title or ("Answers" if page.is_key else kind or "Puzzles")
    aside = ("Answers" if page.is_key else kind) if layout.title else kind * page.is_key
    title_face = fonts.for_title(layout.title, layout.font) if layout.title else face
    size = min(20, (right - left - face.width(f"  {aside}", 11)) / title_face.width(heading, 1, bold=True))
    paint(canvas, [_text(heading, left, top + 6 * mm, size, bold=True)], fonts=title_face)
    rules = [] if page.is_key else simpleSplit(_usual_rules(page), face.regular, 8.5, (right - left) / face.stretch)
    words: list[Primitive] = [
        _text(aside, right, top + 6 * mm, 11, from_right=True),
        Stroke((complex(left, top + 9 * mm), complex(right, top + 9 * mm)), 0.6, "print"),
        *(_text(line, left, top + 13.5 * mm + _RULE_LINE * number, 8.5) for number, line in enumerate(rules)),
        _text(MARK, left, bottom, 7.5),
        _text(place, right, bottom, 7.5, from_right=True),
    ]
    top, (columns, rows) = top + _HEADING + _RULE_LINE * len(rules), GRIDS[page.room]
    width, height = (right - left + _GUTTER) / columns - _GUTTER, (bottom - _FOOTING - top) / rows - _CAPTION
    for index, (number, export) in enumerate(page.boards):
        row, column = divmod(index, columns)
        primitives, extent, _ = puzzle_figure(export.puzzle, export.alphabet, export.solution if page.is_key else None)
        cell = min(width / extent.real, (height - _GUTTER / 2) / extent.imag, _LARGEST_CELL)
        x = left + column * (width + _GUTTER) + (width - cell * extent.real) / 2
        y = top + row * (height + _CAPTION) + _CAPTION + min((height - cell * extent.imag) / 2, 14 * mm)
        name = _text(f"No. {number}", x, y - 2.2 * mm, 8 if page.is_key else 10.5, bold=True)
        if particulars := "" if page.is_key else _particulars(export, layout, with_title=not kind):
            room = cell * extent.real - face.width(f"{name.text} ", name.size, bold=True)
            size = min(8.5, room / face.width(particulars, 1))
            words.append(_text(particulars, x + cell * extent.real, y - 2.2 * mm, size, from_right=True))
        paint(canvas, [name], fonts=face)
        paint(canvas, primitives, cell, complex(x, y), fonts=face)
    paint(canvas, words, fonts=face)


def _usual_rules(page: _Page) -> str:
    """Those that all the page's puzzles have, and that aren't stated under each board."""
    first, *others = (_unstated_rules(export.puzzle, export.alphabet) for _, export in page.boards)
    return " ".join(sentence for sentence in first if all(sentence in other for other in others))


def _unstated_rules(puzzle: Problem, alphabet: Sequence[str] | None) -> list[str]:
    stated, numbers = stated_rules(puzzle, alphabet), f"numbers 1 to {puzzle.board.digits}"
    symbols = f"symbols {alphabet[0]} to {alphabet[-1]}" if alphabet else numbers
    return [sentence.replace(numbers, symbols) for sentence in puzzle.sentences if sentence not in stated]


def _shared_title(boards: _Boards) -> str:
    titles = {export.puzzle.title for _, export in boards}
    return titles.pop() if len(titles) == 1 else ""


def _particulars(export: Export, layout: Layout, *, with_title: bool) -> str:
    seed = f"seed {export.seed}" if layout.shows_seeds and export.seed is not None else ""
    parts = [export.puzzle.title * with_title, export.grade[1].capitalize() if export.grade else "", seed]
    return "  ·  ".join(filter(None, parts))


def _text(text: str, x: float, y: float, size: float, *, bold: bool = False, from_right: bool = False) -> Label:
    start = complex(x - fonts.embedded().width(text, size) * from_right, y)
    return Label(text, start, size, "print" if bold else "quiet", bold, centred=False)
