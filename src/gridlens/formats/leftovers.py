"""The lines that no format of several lines took: a Sudoku on one line, a title, or a damaged puzzle."""

import re
from collections.abc import Iterable, Iterator

from gridlens.formats.one_line import read_line
from gridlens.formats.rows import row_of, without_markup
from gridlens.formats.symbols import SIZE, excerpt, plain
from gridlens.formats.tatham import find_game_id
from gridlens.formats.values import Block, Line, Piece, Run, TextPuzzle, failure

_MAX_WAITING_PROSE = 100
_NUMBER = re.compile(r"\s*[\d.]{4,10}\s*")
_REMAINS = re.compile(
    r"[\d.]{20}|\.\d\.\.|\.\.\d\.|[A-Za-z\d.]{30}|_[a-z\d_]{4,40},[asmd]\d|(?:\d[a-z_]{1,3}){8}|(?:[asmd]\d{1,4}){5}"
)
"""Stretches of a one-line Sudoku or a game ID, which no title has."""


def read_leftovers(pieces: Iterable[Piece]) -> Iterator[TextPuzzle | Run]:
    """Words are a title at the top or above a grid. Among one-line puzzles they are an error, in case one is lost."""
    in_list = False
    waiting: list[TextPuzzle] = []  # errors, unless a grid follows
    title = None
    scrap: Line | None = None  # a number at the top, which is a title only if a puzzle follows
    is_top = True
    for piece in pieces:
        if isinstance(piece, Block):
            waiting, in_list, is_top = [], False, False
            yield piece.found
            continue
        found = _read(piece) if isinstance(piece, Line) else [piece]
        if isinstance(piece, Line) and not found and (words := _words_of(piece)):
            if not in_list:
                title, scrap = words, piece if _NUMBER.fullmatch(piece.text) else scrap
            elif not ((words == title and "0" in words) or words.endswith(":")):
                waiting.append(_not_a_puzzle(piece))
        if found or len(waiting) > _MAX_WAITING_PROSE:
            yield from waiting
            yield from found
            waiting, in_list, is_top = [], True, False
    yield from [_too_short(scrap)] if scrap and is_top else waiting


def _read(line: Line) -> list[TextPuzzle]:
    text = without_markup(plain(line.text))
    if found := find_game_id(text, line.number):
        return [found]
    if puzzles := list(read_line(text, line.number)):
        return puzzles
    row = row_of(line)
    if row and row.filled and not row.may_be_title(SIZE):
        return [_not_a_puzzle(line) if any(map(str.islower, text)) else _too_short(line)]
    return [_not_a_puzzle(line)] if _REMAINS.search(text) else []


def _words_of(line: Line) -> str:
    """The line with its numbers made alike, so that "Puzzle 2" is known for a title once "Puzzle 1" was."""
    text = without_markup(plain(line.text)).strip()
    return re.sub(r"\d+", "0", text) if any(map(str.isalnum, text)) else ""


def _too_short(line: Line) -> TextPuzzle:
    count = len(row.cells) if (row := row_of(line)) else 0
    if count == 16:
        return failure(line.number, "The line has 16 cells, but no 4×4 Sudoku. Use 1 to 4, or give all 81 of a 9×9.")
    return failure(line.number, f"The line has {count} cells. Give all 81 cells on one line, or nine rows of nine.")


def _not_a_puzzle(line: Line) -> TextPuzzle:
    message = f"{excerpt(line.text.strip())} is not a puzzle. Give a whole one, or start the line with #."
    return failure(line.number, message)
