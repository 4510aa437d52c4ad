"""Sudoku as rows, from 4×4 to 16×16. Gaps may part the rows of one grid, and grids may follow each other with none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from gridlens.formats.alphabets import read_symbols
from gridlens.formats.grid_faults import name_fault, uneven_row
from gridlens.formats.layouts import SMALLEST, read_board, read_square
from gridlens.formats.one_line import is_smallest
from gridlens.formats.rows import Row, is_junk, row_of, usual_width
from gridlens.formats.symbols import BLANKS, CELLS, SIZE, SIZES, WORD, suits
from gridlens.formats.titles import is_footer, is_title
from gridlens.formats.values import Block, Line, Piece, TextPuzzle
from gridlens.model import MAX_SIZE

_MAX_HELD_LINES = 8 * MAX_SIZE
"""Ample for a grid with a border between all its rows. Holding no more keeps a collection streaming."""
_MOST_TITLES = 2
_FEWEST_ROWS = 3
"""Fewer are no grid, but a title or the remains of a line."""
MOVE = re.compile(r"\s*[A-Z]\d{2,5}\s*")
"""What follows a grid in .ss. It would pass for a short row."""


@dataclass(frozen=True)
class RuledGrid(Block):
    """A grid with bars between its boxes, as Simple Sudoku saves it. Moves may follow."""


def take_grids(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace the rows of each grid by its puzzle."""
    held: list[Row] = []
    for piece in pieces:
        row = row_of(piece) if isinstance(piece, Line) and not MOVE.fullmatch(piece.text) else None
        if row:
            held.append(row)
            if row.is_blank_line and _ends_in_a_square(held):
                yield from _release(held)
            elif len(held) >= _MAX_HELD_LINES:
                yield from _take_first(held)
        else:
            yield from _release(held)
            yield piece
    yield from _release(held)


def _ends_in_a_square(held: list[Row]) -> bool:
    """Whether a blank line can only end the grid, so that someone who types one gets the answer at once."""
    widths = [len(row.cells) for row in held if row.filled and not (row.separator and row.may_be_title(0))]
    if len(widths) < SMALLEST or not held[-3].cells:
        return False
    return widths[-1] in SIZES and widths.count(widths[-1]) == widths[-1] >= len(widths) - _MOST_TITLES


def _release(held: list[Row]) -> Iterator[Piece]:
    while any(row.filled for row in held):
        yield from _take_first(held)
    yield from (row.line for row in held if is_junk(row.text))
    held.clear()


def _take_first(held: list[Row]) -> Iterator[Piece]:
    """Remove the first grid from `held`, or what stands in its place."""
    first = next((at for at, row in enumerate(held) if row.filled), len(held))
    if first > 2 * MAX_SIZE:  # so many empty rows are no part of the grid
        del held[: first - MAX_SIZE]
        return
    paragraph = held[first : _paragraph_end(held, first)]
    if 2 * sum(map(_is_whole_puzzle, paragraph)) > len(paragraph):
        start, end, found = first + len(paragraph), first + len(paragraph), None
    else:
        start, end, found = _find_board(held) or _find_in_run(held, first) or _find_fault(held, first)
    yield from (row.line for row in held[:start] if row.filled or is_junk(row.text))
    if found:
        yield RuledGrid(found) if any("|" in row.text or "!" in row.text for row in held[start:end]) else Block(found)
    del held[:end]


def _is_whole_puzzle(row: Row) -> bool:
    return len(row.cells) >= SMALLEST**2 and any(map(is_smallest, [row.cells, *WORD.findall(row.text)]))


def _paragraph_end(held: list[Row], start: int) -> int:
    return next((at for at in range(start, len(held)) if not held[at].cells), len(held))


def _find_board(held: list[Row]) -> tuple[int, int, TextPuzzle] | None:
    """Where the first grid starts and ends, past its titles, if it ends at a gap."""
    filled = [at for at, row in enumerate(held) if row.filled]
    width = usual_width(held[at] for at in filled[:MAX_SIZE])
    tallest = max(len(held[at].cells) for at in filled[:MAX_SIZE]) + 1
    error = None
    for titles in range(min(_MOST_TITLES + 1, len(filled))):
        if titles and not is_title(held[filled[titles - 1]], held, width):
            break
        start = filled[titles - 1] + 1 if titles else 0
        # With spaces for blanks, a board is taller than any row has cells.
        most = tallest if any(_marks_blanks(row) for row in held[start : start + SIZE]) else MAX_SIZE + 1
        for last in reversed(filled[titles + SMALLEST - 2 : titles + min(most, MAX_SIZE + 1)]):
            after = held[last + 1] if last + 1 < len(held) else None
            if (after and after.filled and not is_title(after, held, width)) or _leaves_a_row(held, last):
                continue
            found = read_board(_with_edges(held, start, last), is_whole=not (after and _may_go_on(after)))
            if found and found.puzzle:
                return start, last + 1, found
            if found and not error:
                error = start, last + 1, found
    return error


def _may_go_on(after: Row) -> bool:
    """Whether the row below may be more of the same table. Bars alone are a last row with no clues."""
    return after.filled or (bool(after.cells) and after.separator != "|")


def _leaves_a_row(held: list[Row], last: int) -> bool:
    """Where a gap follows every row, a row too many shows only by what it leaves over."""
    widths_left = [len(row.cells) for row in held[last + 1 :] if row.filled]
    return not held[last - 1].cells and widths_left == [len(held[last].cells)]


def _marks_blanks(row: Row) -> bool:
    return not BLANKS.isdisjoint(filter(None, row.cells))


def _with_edges(held: list[Row], start: int, last: int) -> list[Row]:
    """The rows from `start` to `last`, and the empty rows that touch them, which may be part of the board."""
    end = last + 1
    while end < len(held) and not held[end].filled and not held[end].is_blank_line:
        end += 1
    first = next(at for at in range(start, end) if held[at].filled)
    while first > start and not held[first - 1].is_blank_line:
        first -= 1
    return held[first:end]


def _find_in_run(held: list[Row], first: int) -> tuple[int, int, TextPuzzle] | None:
    """The first of several grids with no gaps between them."""
    end = _paragraph_end(held, first)
    size = usual_width(held[first:end])
    goes_on = end == len(held) >= _MAX_HELD_LINES
    end -= is_footer(held[end - 1], held[first : end - 1], size)
    start = first + is_title(held[first], held[first:end], size)
    if held[0].cells and (end - start) % size and end % size == 0 and not held[start - 1].filled:
        start = 0  # its top row is empty
    rows = held[start : start + size]
    if end - start < 2 * size or not (goes_on or ((end - start) % size == 0 and held[end - 2].filled)):
        return None
    is_even = 4 * sum(len(row.cells) == size for row in held[start:end]) >= 3 * (end - start)
    if not is_even or not suits(size, [cell for row in rows for cell in row.cells]):
        return None
    return start, start + size, uneven_row(rows, size) or read_square(rows)


def _find_fault(held: list[Row], first: int) -> tuple[int, int, TextPuzzle | None]:
    """What is wrong with the rows that come nearest to a grid. A stray line or two are passed on."""
    end = _paragraph_end(held, first)
    width = usual_width(held[first:end])
    size = width if width in SIZES and len({len(row.cells) for row in held[first:end]}) <= 2 else SIZE
    if held[first].may_be_title(size) and end - first == 1:
        return end, end, None
    while (following := next((at for at in range(end, len(held)) if held[at].cells), None)) is not None:
        count, further = _count(held[first:end]), _paragraph_end(held, following)
        joined = count + further - following
        if joined > size + 2 or joined - count >= size or abs(joined - size) >= abs(count - size):
            break
        end = further
    end = len(held) if _leaves_a_row(held, end - 1) and _count(held[first:end]) == size else end
    rows = [row for row in held[first:end] if row.cells]
    while not rows[-1].filled:
        rows.pop()
    if len(rows) < _FEWEST_ROWS or _are_cut_lines(rows):
        return end, end, None
    return first, end, _read_wrapped(rows) or name_fault(rows)


def _are_cut_lines(rows: list[Row]) -> bool:
    """Whether the rows are too unlike for a grid, so that each is rather the start of a one-line puzzle."""
    widths = {len(row.cells) for row in rows}
    is_ragged = 2 * len(widths) > len(rows) + 1 or (usual_width(rows) > MAX_SIZE + 1 and len(widths) > 1)
    return is_ragged and all(_marks_blanks(row) and not row.separator for row in rows)


def _count(rows: Sequence[Row]) -> int:
    return sum(bool(row.cells) for row in rows)


def _read_wrapped(rows: list[Row]) -> TextPuzzle | None:
    """81 cells with one, three or 27 on each line."""
    if len(rows) == SIZE or any(len(row.cells) * len(rows) != CELLS for row in rows):
        return None
    symbols = [cell for row in rows for cell in row.cells]
    return read_symbols(symbols, [rows[at * len(rows) // SIZE].line.number for at in range(SIZE)])
