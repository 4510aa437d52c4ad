"""The lines that no format of several lines took: a Sudoku on one line, a title, or a damaged puzzle."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from gridlens.formats.link_lines import is_bare_url, other_link, without_urls
from gridlens.formats.one_line import read_line
from gridlens.formats.rows import is_junk, row_of, without_markup
from gridlens.formats.symbols import SIZE, excerpt, plain
from gridlens.formats.tatham import find_game_id
from gridlens.formats.titles import is_cut_line
from gridlens.formats.values import Block, Header, Line, Piece, Run, TextPuzzle, failure

_MAX_WAITING_PROSE = 100
_MOST_TITLES = 10_000
_NUMBER = re.compile(r"\s*[\d.]{4,10}\s*")
_REMAINS = re.compile(
    r"[\d.]{20}|\.\d\.\.|\.\.\d\.|[A-Za-z\d.]{30}|_[a-z\d_]{4,40},[asmd]\d|(?:\d[a-z_]{1,3}){8}|(?:[asmd]\d{1,4}){5}"
)
"""Stretches of a one-line Sudoku or a game ID, which no title has."""
_CELLS_OR_PICTURE = re.compile(r"[\d.]{36}|\.(?:png|jpe?g|gif|webp)\b", re.IGNORECASE)
"""An address with these stands for a puzzle. Its cells are not read, as the rest of it may add rules."""


def read_leftovers(pieces: Iterable[Piece]) -> Iterator[TextPuzzle | Run]:
    """Words are a title at the top or beside a grid. Among one-line puzzles they are an error, in case one is lost."""
    prose = _Prose()
    for piece in pieces:
        if isinstance(piece, Block):
            prose = _Prose(is_top=False)
            yield piece.found
        elif isinstance(piece, Header):
            prose.start_list(below=piece.line)
        else:
            found = _read(piece) if isinstance(piece, Line) else [piece]
            if isinstance(piece, Line) and not found:
                prose.add(piece)
            if found or len(prose.waiting) > _MAX_WAITING_PROSE:
                yield from prose.take_errors()
                yield from found
    if prose.is_top:
        yield from sorted([*prose.scraps, *prose.waiting], key=lambda each: each.line)
    elif prose.in_list:
        yield from prose.waiting


class _Prose:
    """The lines with no puzzle since the last grid. What follows them tells which are errors."""

    def __init__(self, *, is_top: bool = True) -> None:
        self.is_top = is_top
        self.in_list = False
        self.waiting: list[TextPuzzle] = []  # errors, unless they stand beside a grid
        self.scraps: deque[TextPuzzle] = deque(maxlen=_MOST_TITLES)  # errors, if the text has no puzzle
        self._titles: deque[TextPuzzle] = deque(maxlen=_MOST_TITLES)  # errors, if they are rows under a header
        self._last_title: str | None = None

    def add(self, line: Line) -> None:
        words, has_url = _words_of(line), without_urls(line.text) != line.text
        if has_url and (_CELLS_OR_PICTURE.search(line.text) or (self.in_list and is_bare_url(line.text))):
            self.waiting.append(other_link(line.number))
        elif (row := row_of(line)) and is_cut_line(row):
            self.waiting.append(_cut_short(line))
        elif words and not self.in_list:
            self._last_title = words
            self._titles.append(_not_a_puzzle(line))
            if has_url or _NUMBER.fullmatch(line.text):
                self.scraps.append(other_link(line.number) if has_url else _cut_short(line))
        elif words and not ((words == self._last_title and "0" in words) or words.endswith(":")):
            self.waiting.append(_not_a_puzzle(line))

    def start_list(self, below: int) -> None:
        self.waiting += (each for each in self._titles if each.line > below)
        self.waiting.sort(key=lambda each: each.line)
        self._titles.clear()
        self.in_list, self.is_top, self._last_title = True, False, None

    def take_errors(self) -> list[TextPuzzle]:
        errors, self.waiting = self.waiting, []
        self.in_list, self.is_top = True, False
        self._titles.clear()
        return errors


def _read(line: Line) -> list[TextPuzzle]:
    text = without_markup(plain(without_urls(line.text)))
    if found := find_game_id(text, line.number):
        return [found]
    if puzzles := list(read_line(text, line.number)):
        return puzzles
    row = row_of(line)
    if row and is_cut_line(row) and (len(row.cells) == SIZE or _REMAINS.search(text)):
        return [_cut_short(line)]
    return [_not_a_puzzle(line)] if _REMAINS.search(text) else []


def _words_of(line: Line) -> str:
    """The line with its numbers made alike, so that "Puzzle 2" is known for a title once "Puzzle 1" was."""
    text = without_markup(plain(line.text)).strip()
    return re.sub(r"\d+", "0", text) if any(map(str.isalnum, text)) or is_junk(text) else ""


def _cut_short(line: Line) -> TextPuzzle:
    if any(map(str.islower, plain(line.text))):
        return _not_a_puzzle(line)
    count = len(row.cells) if (row := row_of(line)) else 0
    if count == 16:
        return failure(line.number, "The line has 16 cells, but no 4×4 Sudoku. Use 1 to 4, or give all 81 of a 9×9.")
    return failure(line.number, f"The line has {count} cells. Give all 81 cells on one line, or nine rows of nine.")


def _not_a_puzzle(line: Line) -> TextPuzzle:
    message = f"{excerpt(line.text.strip())} is not a puzzle. Give a whole one, or start the line with #."
    return failure(line.number, message)
