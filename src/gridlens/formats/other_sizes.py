"""A Sudoku from 4×4 to 16×16 that is not 9×9, as rows or on one line. The count of cells tells the size."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isqrt

from gridlens.formats.alphabets import OTHER_SIZES, goes_above_nine, read_symbols, share_of_symbols
from gridlens.formats.one_line import cells_of_line
from gridlens.formats.rows import is_rule
from gridlens.formats.symbols import BLANKS, CELLS, SIZE, plain
from gridlens.formats.values import Block, Line, Piece, TextPuzzle, failure
from gridlens.puzzle import MAX_SIZE, box_shapes

_WORD = re.compile(r"""[^\s,;:|/+!"'`\[\]{}()]+""")
_LINE_LENGTHS = frozenset(size * size for size in OTHER_SIZES)
_SMALLEST = min(OTHER_SIZES)
_SMALLEST_SYMBOLS = BLANKS | set("1234")
_MIN_SHARE = 0.7
_MIN_ROWS = 3
"""Fewer are likelier a date or a serial number above a 9×9 grid."""
_LONGEST_LINE = 16 * MAX_SIZE**2
_NINE_BY_NINE = re.compile(rf"[0-9.]{{{CELLS}}}(?:$|[\s,:;])")
_MAX_HELD_LINES = 8 * MAX_SIZE


@dataclass(frozen=True)
class _Row:
    line: Line
    cells: tuple[str, ...]
    """None at all for a border or a blank line."""


def take_other_sizes(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace the lines of each such Sudoku by its puzzle, and pass on the rest."""
    held: list[_Row] = []
    for piece in pieces:
        line = piece if isinstance(piece, Line) and _may_be_other_size(piece.text) else None
        row = _row_of(line) if line else None
        if row and (held or row.cells):
            held.append(row)
            yield from _take_finished(held)
        else:
            yield from _release(held)
            yield (_read_one_line(line) if line else None) or piece
    yield from _release(held)


def _may_be_other_size(text: str) -> bool:
    """A quick test, which spares large 9×9 collections the others."""
    return len(text) <= _LONGEST_LINE and not _NINE_BY_NINE.match(text)


def _fields(text: str) -> list[str] | None:
    """The cells of a line that gives each a field of its own, which may be empty."""
    separator = max(",;\t|", key=text.count)
    if text.count(separator) < _SMALLEST - 1:
        return None
    if separator == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    elif "]" in text:
        text = text.rstrip(", ")
    fields = [field.strip(" \t\"'[]{}()") for field in text.split(separator)]
    fields = [field[:-2] if re.fullmatch(r"\d+\.0", field) else field for field in fields]
    too_long = sum(len(field) > (2 if len(fields) > SIZE else 1) for field in fields)
    one_damaged = too_long == 1 and separator != "|" and all(fields)
    return fields if not too_long or one_damaged else None


def _cells(text: str) -> list[str]:
    if (fields := _fields(text)) is not None:
        return fields
    words = _WORD.findall(text)
    if len(words) > SIZE and max(map(len, words)) <= 2:
        return ["." if word in ("..", "__", "--") else word.lstrip("0") or "0" for word in words]
    return list("".join(words))


def _row_of(line: Line) -> _Row | None:
    text = plain(line.text)
    if is_rule(text) or not text.strip():
        return _Row(line, ())
    cells = _cells(text)
    could_be_row = _SMALLEST - 1 <= len(cells) <= MAX_SIZE + 1 and len(cells) != SIZE
    return _Row(line, tuple(cells)) if could_be_row and share_of_symbols(cells, len(cells)) >= _MIN_SHARE else None


def _width(rows: Sequence[_Row]) -> int:
    return Counter(len(row.cells) for row in reversed(rows)).most_common(1)[0][0]


def _take_finished(held: list[_Row]) -> Iterator[Piece]:
    """Pass on a grid once a gap or a whole second grid follows it, so that a collection streams."""
    rows = [row for row in held if row.cells]
    width = _width(rows)
    count = len(rows) - (len(rows[0].cells) != width)
    if count == 2 * width:
        rest = held[held.index(rows[-width]) :]
        del held[-len(rest) :]
        yield from _release(held)
        held += rest
    elif (count >= width and not held[-1].cells) or len(held) >= _MAX_HELD_LINES:
        yield from _release(held)


def _release(held: list[_Row]) -> Iterator[Piece]:
    lines, rows = [row.line for row in held], [row for row in held if row.cells]
    held.clear()
    if not rows:
        return
    rows = _without_margins(rows)
    size = _width(rows)
    if len(rows[0].cells) != size and len(rows) != size:  # a title
        rows = rows[1:]
    symbols = [cell for row in rows for cell in row.cells]
    if size == _SMALLEST**2 and _SMALLEST_SYMBOLS.issuperset(symbols) and not BLANKS.issuperset(symbols):
        yield from (_read_smallest(row) for row in rows)
    elif _is_other_size(size, symbols) and len(rows) >= _MIN_ROWS and (len(rows) != SIZE or size > SIZE):
        yield Block(_read_rows(rows, size))
    else:
        yield from lines


def _without_margins(rows: list[_Row]) -> list[_Row]:
    """Drop a spreadsheet's empty fields, if the blanks are written out and a square remains."""
    bare = [_Row(row.line, tuple(filter(None, row.cells))) for row in rows if any(row.cells)]
    has_blanks = any(not BLANKS.isdisjoint(row.cells) for row in bare)
    return bare if has_blanks and all(len(row.cells) == len(bare) != SIZE for row in bare) else rows


def _is_other_size(size: int, symbols: Sequence[str]) -> bool:
    """A wide table with nothing above 9 is a 9×9 grid with margins or slips."""
    return size in OTHER_SIZES and (size < SIZE or goes_above_nine(symbols))


def _read_smallest(row: _Row) -> TextPuzzle:
    if len(row.cells) != _SMALLEST**2:
        return failure(row.line.number, f"The line has {len(row.cells)} cells, but a 4×4 Sudoku needs 16.")
    return read_symbols(row.cells, [row.line.number] * _SMALLEST)


def _read_rows(rows: list[_Row], size: int) -> TextPuzzle:
    if len(filled := [row for row in rows if any(row.cells)]) == size:
        rows = filled
    for row in rows:
        if len(row.cells) != size:
            message = f"The row has {len(row.cells)} cells, but the others have {size}. Write . for each blank."
            return failure(row.line.number, message)
    if len(rows) != size:
        message = (
            f"The grid from here to line {rows[-1].line.number} has {len(rows)} rows of {size} cells. "
            "Give as many rows as columns, with no labels, and a blank line between grids."
        )
        return failure(rows[0].line.number, message)
    symbols = [cell for row in rows for cell in row.cells]
    return read_symbols(symbols, [row.line.number for row in rows], _drawn_box(rows, size))


def _drawn_box(rows: list[_Row], size: int) -> tuple[int, int] | None:
    """The box that bars or wider spaces mark in every row. A box has as many rows as there are boxes across."""
    for divider in (r"[|!]", r"\s{2,}", r"\s"):
        groups = [[group for group in re.split(divider, plain(row.line.text)) if _WORD.search(group)] for row in rows]
        for tall, wide in box_shapes(size):
            if all(
                len(row) == tall and all(wide in (len(_WORD.findall(group)), len(group.strip())) for group in row)
                for row in groups
            ):
                return tall, wide
    return None


def _read_one_line(line: Line) -> TextPuzzle | None:
    text = plain(line.text)
    if "://" in text or '":' in text or len(cells_of_line(text) or ()) == CELLS:
        return None
    words = _WORD.findall(text)
    # A collection may list the solution too, on either side. More words of that length are rows.
    grids: list[Sequence[str]] = sorted((word for word in words if len(word) in _LINE_LENGTHS), key=BLANKS.isdisjoint)
    grids = grids if len(grids) <= 2 else []
    for cells in [*grids, _cells(text)]:
        size = isqrt(len(cells))
        if len(cells) not in _LINE_LENGTHS or not _is_other_size(size, cells) or not any(cells):
            continue
        if _SMALLEST_SYMBOLS.issuperset(cells) if size == _SMALLEST else share_of_symbols(cells, size) >= 0.9:
            return read_symbols(cells, [line.number] * size)
    return None
