"""Finds the puzzles in lines of text, whatever mixture of formats they are in.

    text = { candidates | five lines | plain lines | saved game | XML | JSON | table row | links | game ID
           | typed grid | list | cages | grid | line | words }

The formats are tried in that order. Each takes the lines that are its own, or none.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from gridlens.errors import GridlensError
from gridlens.formats import (
    cage_list,
    candidates,
    csv_table,
    line,
    links,
    nested_list,
    opensudoku,
    records,
    sdk,
    tatham,
    typed,
)
from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.typed import samurai
from gridlens.formats.values import Run, TextPuzzle, TypedPuzzle, failure
from gridlens.model.checks import invalid

_Reader = Callable[[Lines, Line], Iterable[TextPuzzle | Run]]
"""Gets the lines, and the first of them."""

_ACCEPTED = "a Sudoku on one line or in rows, a Tatham game ID, a cage list, a typed grid, a puzzle's link or JSON"
_MOST_WAITING = 100
_FILE_EXTENSION = re.compile(r"\.(?![xX]+$)(?:[A-Za-z]{2,4}\d?|opensudoku|jsonl)$")
_REMAINS = re.compile(
    r"[\d.]{20}|\d[\d ]{60}\d|\.\d\.\.|\.\.\d\.|[A-Za-z\d.]{30}"
    r"|_[a-z\d_]{4,40},[asmd]\d|(?:\d[a-z_]{1,3}){8}|(?:[asmd]\d{1,4}){5}"
)
"""Stretches of a one-line Sudoku or a game ID, which no title has."""
_STANDS_FOR_A_PUZZLE = re.compile(
    r"^(?!\d+\.\d+\.\d+$)[\d.]{9,}$|/.*(?:[\d.]{36}|\.(?:png|jpe?g|gif|webp)\b)", re.IGNORECASE
)
"""A long number, or an address with cells or a picture. Its cells are not read, as the rest of it may add rules."""


def read_puzzles(source: Iterable[str | list[str]]) -> Iterator[TextPuzzle]:
    """Every puzzle in order, as the lines arrive. A malformed one gives an error in its place, and the rest go on.

    There is always at least one result. Errors that `source` raises pass through, after the puzzles before them.
    """
    for found in read_runs(source):
        if isinstance(found, Run):
            for number, text in enumerate(found.texts, found.line):
                yield TextPuzzle(number, TypedPuzzle(line.plain_puzzle(text)))
        else:
            yield found


def read_runs(source: Iterable[str | list[str]]) -> Iterator[TextPuzzle | Run]:
    """Like `read_puzzles`, but plain 9×9 lines that arrive together stay together."""
    lines, words = Lines(source), _Words()
    yield from _read(lines, words, in_field=False)
    if lines.error:
        raise lines.error
    if words.is_top and not words.waiting:
        yield _error_for_no_puzzle(words.last_at_top)


def looks_like_puzzle(text: str) -> bool:
    """Whether an argument that names no file was meant as a puzzle, be it well formed or not."""
    lines, words = Lines(text.splitlines()), _Words()
    found = list(_read(lines, words, in_field=False))
    if any(isinstance(each, Run) or each.puzzle for each in found) or text.lstrip().startswith("{"):
        return bool(found)
    return len(found) > words.error_count and not _FILE_EXTENSION.search(text.rstrip()[-20:])


def _read_field(text: str) -> TypedPuzzle:
    if line.PLAIN.fullmatch(text):
        return TypedPuzzle(line.plain_puzzle(text))
    found = list(_read(Lines(text.split("\n")), _Words(), in_field=True))
    if len(found) != 1:
        raise invalid(f"{excerpt(text)} is not one puzzle. Put all its cells there, with . for a blank.")
    if isinstance(found[0], Run):
        return TypedPuzzle(line.plain_puzzle(found[0].texts[0]))
    if isinstance(content := found[0].content, GridlensError):
        raise GridlensError(content.code, content.message.partition(": ")[2])
    return content


def _read(lines: Lines, words: "_Words", *, in_field: bool) -> Iterator[TextPuzzle | Run]:
    table = csv_table.Table(_read_field)
    containers: tuple[_Reader, ...] = (
        tatham.read_saved_game,
        opensudoku.read,
        partial(records.read, read_field=_read_field),
        table.read,
    )
    others: tuple[_Reader, ...] = (
        links.read, tatham.read, typed.read, nested_list.read, cage_list.read, sdk.read, line.read,
    )  # fmt: skip
    readers: tuple[_Reader, ...] = (
        _read_too_long,
        candidates.read,
        samurai.read_five,
        line.read_plain,
        line.read_smallest,
        *(() if in_field else containers),
        *others,
    )
    while first := lines.peek():
        if words.is_top and first.raw.strip():
            words.last_at_top = first
        for read in readers if first.raw else ():
            start = lines.taken
            for found in read(lines, first):
                yield from words.errors_before(is_block=isinstance(found, TextPuzzle) and lines.taken > start + 1)
                yield found
                start = lines.taken
            if lines.taken >= first.number:
                break
        else:
            words.add(*lines.take(), in_table=bool(table.names))
            if len(words.waiting) > _MOST_WAITING or (words.waiting and words.is_damaged):
                yield from words.errors_before(is_block=False)
    if words.is_top or words.in_list:
        words.error_count += len(words.waiting)
        yield from words.waiting


def _read_too_long(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    if first.is_too_long:
        lines.take()
        yield failure(first.number, "The line is longer than 1 MB. Put each puzzle on a line of its own.", "too_large")


class _Words:
    """Lines with no puzzle are a title at the top or beside a grid. Among one-line puzzles they may be a lost one."""

    def __init__(self) -> None:
        self.is_top, self.in_list, self.is_damaged = True, False, False
        self.waiting: list[TextPuzzle] = []  # errors, unless they prove to stand beside a grid
        self.error_count = 0
        self.last_at_top: Line | None = None
        self._title = ""

    def add(self, each: Line, *, in_table: bool) -> None:
        text, self.in_list = each.text.strip(), self.in_list or in_table
        if not any(map(str.isalnum, text)) and not text.startswith(tuple("?!@%$&\ufffd")):
            return
        title = re.sub(r"\d+", "0", text)  # so that "Puzzle 2" is known for a title once "Puzzle 1" was
        is_title = not self.in_list or title.endswith(":") or (title == self._title and "0" in title)
        self.is_damaged = _REMAINS.search(each.without_urls) is not None
        if not is_title or self.is_damaged or _STANDS_FOR_A_PUZZLE.search(text[:1000]):
            self.waiting.append(_error_for(each))
        elif not self.in_list:
            self._title = title if each.without_urls == each.text else ""

    def errors_before(self, *, is_block: bool) -> list[TextPuzzle]:
        """`is_block` says that the puzzle which follows has several lines."""
        errors, self.waiting = [] if is_block else self.waiting, []
        self.is_top, self.in_list = False, not is_block
        self.error_count += len(errors)
        return errors


def _error_for(each: Line) -> TextPuzzle:
    if each.without_urls != each.text:
        return failure(each.number, links.NO_PUZZLE, "unsupported")
    if each.row and each.row.filled and not any(map(str.isalpha, each.text)):
        message = f"The line has {len(each.row.cells)} cells. Give all 81 cells on one line, or nine rows of nine."
        return failure(each.number, message)
    message = f"{excerpt(each.raw.strip())} is not a puzzle. Give a whole one, or start the line with #."
    return failure(each.number, message)


def _error_for_no_puzzle(last: Line | None) -> TextPuzzle:
    if not last:
        return TextPuzzle(1, GridlensError("unreadable", f"The text is empty. Give {_ACCEPTED}."))
    if last.without_urls != last.text or last.text.strip().isdecimal():
        return _error_for(last)
    return TextPuzzle(1, GridlensError("unsupported", f"The text holds no puzzle in a known format. Give {_ACCEPTED}."))
