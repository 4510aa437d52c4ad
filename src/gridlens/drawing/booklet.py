"""Puzzles as a printable PDF, followed by their answer key. Lengths are in points, down from a page's top left."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby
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
from gridlens.drawing.pointers import margins_of
from gridlens.drawing.primitives import Label, Primitive, Stroke
from gridlens.formats.values import Export
from gridlens.model import Puzzle

_MARGIN_SHARE = 0.086
"""Of the page's width. On A4 that is deep enough for the same page to print on Letter paper without shrinking."""
_HEADING, _RULE_LINE, _FOOTING, _CAPTION, _GUTTER = 12 * mm, 4 * mm, 6 * mm, 6 * mm, 8 * mm
_LARGEST_CELL = 24 * mm
_LETTERS_TO_A_ROW = 90
"""So much of a legend is about as tall as a row of cells."""
_MOST_RULE_LINES = 8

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
    pages = [*_puzzle_pages(numbered, layout), *_split(solved, partial(_room_in_key, layout), is_key=True)]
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
        yield from _split(run, partial(_room_to_play, layout, len(run)), is_key=False)


def _split(boards: _Boards, room_beside: Callable[[Puzzle], int], *, is_key: bool) -> list[_Page]:
    """A page has as many places as the most demanding of its puzzles allows."""
    pages: list[_Page] = []
    for board in boards:
        room = room_beside(board[1].puzzle)
        if pages and len(pages[-1].boards) < min(room, pages[-1].room):
            pages[-1] = _Page([*pages[-1].boards, board], min(room, pages[-1].room), is_key)
        else:
            pages.append(_Page([board], room, is_key))
    return pages


def _longest_side(puzzle: Puzzle, layout: Layout) -> float:
    """In cells, as if on A4. Outside clues need less room than cells that are written in."""
    top, right, bottom, left = margins_of(puzzle)
    side = max(puzzle.board.rows + int((top + bottom) / 2), puzzle.board.columns + int((left + right) / 2))
    return side * (1.4 if layout.paper == "a5" else 1)


def _room_in_key(layout: Layout, puzzle: Puzzle) -> int:
    side = _longest_side(puzzle, layout)
    return 12 if side <= 6 else 6 if side <= 9 else 4 if side <= 13 else 2


def _room_to_play(layout: Layout, count: int, puzzle: Puzzle) -> int:
    """Its cells leave room for pencil marks, and more so under a cage's clue. It is one of `count`."""
    if layout.per_page:
        return layout.per_page
    crowding = _longest_side(puzzle, layout) + 2 * bool(clues_of(puzzle))
    crowding += sum(map(len, stated_rules(puzzle))) // _LETTERS_TO_A_ROW
    if count == 1 or crowding > 11:
        return 1
    return 2 if count == 2 or crowding > 6 else 4 if count <= 4 else 6


def _draw_page(canvas: Canvas, page: _Page, layout: Layout, place: str) -> None:
    face, (paper_width, paper_height) = fonts.embedded(), PAPERS[layout.paper]
    left = top = _MARGIN_SHARE * paper_width
    right, bottom, kind = paper_width - left, paper_height - top, _shared_title(page.boards)
    heading = layout.title or ("Answers" if page.is_key else kind or "Puzzles")
    aside = ("Answers" if page.is_key else kind) if layout.title else kind * page.is_key
    title_face = fonts.for_title(layout.title, layout.font) if layout.title else face
    aside_size = min(11, 0.6 * (right - left) / face.width(f"  {aside}", 1))
    size = min(20, (right - left - face.width(f"  {aside}", aside_size)) / title_face.width(heading, 1, bold=True))
    paint(canvas, [_text(heading, left, top + 6 * mm, size, bold=True)], fonts=title_face)
    rules = [] if page.is_key else _how_to_play(page, right - left)
    words: list[Primitive] = [
        _text(aside, right, top + 6 * mm, aside_size, from_right=True),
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


def _how_to_play(page: _Page, width: float) -> list[str]:
    """The rules that no legend states. Those that only some of the page's puzzles have follow, if there is room."""
    numbers: dict[str, list[int]] = {}
    for number, export in page.boards:
        for sentence in _unstated_rules(export.puzzle, export.alphabet):
            numbers.setdefault(sentence, []).append(number)
    groups: dict[str, list[str]] = {"": []}
    for sentence, having in numbers.items():
        which = f"No. {', '.join(map(str, having))}: " if len(having) < len(page.boards) else ""
        groups.setdefault(which, []).append(sentence)
    face = fonts.embedded()
    shared, *others = (
        simpleSplit(which + " ".join(sentences), face.regular, 8.5, width / face.stretch)
        for which, sentences in groups.items()
    )
    lines = [*shared, *chain(*others)]
    return lines if len(lines) <= _MOST_RULE_LINES else list(shared)


def _unstated_rules(puzzle: Puzzle, alphabet: Sequence[str] | None) -> list[str]:
    stated, numbers = " ".join(stated_rules(puzzle, alphabet)), f"numbers 1 to {puzzle.board.digits}"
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
