"""Finds where a grid's rows start and end. They are then read as a whole, or are one error.

    grid = [ title ] band { ( gap | border ) band } [ title ]
    band = row { row }

Bands are added while the grid has fewer rows than columns, and the next band fits.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from gridlens.errors import GridlensError
from gridlens.formats.layouts import Layout
from gridlens.formats.line import ROUNDED, is_smallest
from gridlens.formats.sheets import find_board, read_square
from gridlens.formats.symbols import SIZES, SMALLEST
from gridlens.formats.tokens import WORD, Lines, Row
from gridlens.formats.values import TextPuzzle, attempt, failure_of
from gridlens.model import MAX_SIZE

_MOST_LINES = 8 * MAX_SIZE
"""Ample for a grid with a border between all its rows. Looking no further keeps a collection streaming."""


class _Band(NamedTuple):
    before: list[Row]
    """The gaps and borders above it."""
    rows: list[Row]


def take_grid(lines: Lines) -> TextPuzzle | None:
    """The grid that comes next, or the error in its place. Takes nothing if a title or a stray line comes first."""
    ahead = _rows_ahead(lines)
    sample = _sample(ahead)
    filled = [row for row in sample if row.filled]
    if not filled or _are_whole_puzzles(filled):
        return None
    layout = Layout.of(filled)
    if filled[0].text.isdecimal() and len(filled[0].text) < 3 and int(filled[0].text) in SIZES:
        return None  # the size above a grid, which would pass for a row with one clue
    rows = _grid_rows(_bands(map(layout.fit, chain(sample, ahead)), layout), layout)
    if len(rows) < SMALLEST - 1 or not any(row.filled for row in rows) or _are_cut_lines(rows):
        return None
    try:
        board, last = find_board(layout.table(rows), is_cut=rows[-1].number - lines.taken > _MOST_LINES - MAX_SIZE)
    except GridlensError as error:
        if layout.is_trimmed and rows[0].text.isdecimal() and len(rows) == layout.columns(rows[1:]) + 1:
            return None  # the number above it is a title
        lines.take(rows[-1].number - lines.taken)
        return failure_of(error, rows[0].number)
    lines.take(last.number - lines.taken)
    return attempt(board[0].number, read_square, board)


def is_move(text: str) -> bool:
    """What follows a grid in .ss would pass for a short row."""
    return "A" <= text[:1] < "X" and text[1:].isdecimal() and 3 <= len(text) <= 6


def _rows_ahead(lines: Lines) -> Iterator[Row]:
    for line in islice(lines.ahead(), _MOST_LINES):
        if not line.row or is_move(line.text.strip()) or ROUNDED.search(line.text):
            return
        yield line.row


def _sample(rows: Iterator[Row]) -> list[Row]:
    """Enough to tell the layout. It ends at a gap, so that someone who types a grid gets the answer at once."""
    sample, count = [], 0
    for row in rows:
        sample.append(row)
        count += row.filled
        if count == MAX_SIZE or (count >= SMALLEST and row.is_gap):
            break
    return sample


def _are_whole_puzzles(rows: Sequence[Row]) -> bool:
    """Whether most are each a 4×4 Sudoku, rather than the rows of a 16×16."""
    whole = [row for row in rows if any(map(is_smallest, [row.cells, *WORD.findall(row.text)]))]
    return 2 * len(whole) > len(rows)


def _are_cut_lines(rows: Sequence[Row]) -> bool:
    """Whether they are the remains of one-line puzzles, each of its own length."""
    return 2 * len({len(row.cells) for row in rows}) > len(rows) + 1 and all(".." in row.text for row in rows)


def _bands(rows: Iterator[Row], layout: Layout) -> Iterator[_Band]:
    """Up to the next title."""
    before: list[Row] = []
    band: list[Row] = []
    count = 0
    for row in rows:
        count += bool(row.cells and count) or row.filled
        if row.cells and layout.is_title(row):
            # In the midst of a grid's rows, it is one of them.
            following = next(rows, None) if band and 0 < count <= layout.columns(band) else None
            if not following or not following.cells or layout.is_title(following):
                break
            band, row, count = [*band, row], following, count + 1
        if row.cells:
            band.append(row)
        elif band:
            yield _Band(before, band)
            before, band = [row], []
        else:
            before.append(row)
    if band:
        yield _Band(before, band)


def _grid_rows(bands: Iterator[_Band], layout: Layout) -> list[Row]:
    rows = next(bands, _Band([], [])).rows
    if layout.is_margin(rows):
        rows = next(bands, _Band([], [])).rows
    heights, gaps = [len(rows)], list[Row]()
    while rows:
        missing, height = layout.columns(rows) - len(rows), heights[-1]
        are_equal = len(set(heights)) == 1 and (len(rows) + missing) % height == 0
        is_double_spaced = heights.count(1) > max(len(heights) // 2, 1)
        if layout.is_trimmed and not (are_equal or is_double_spaced) and 0 < len(gaps) == missing:
            return sorted(rows + gaps)  # these gaps are rows with no clues
        if (missing <= 0 and not is_double_spaced) or not (band := next(bands, None)):
            break
        more, is_ruled = band.rows, not all(row.is_gap for row in band.before)
        if len(rows) == 1 and len(more) >= layout.width and not (is_ruled or layout.delimiter or layout.is_trimmed):
            return []  # a title that looks like a row, but stands apart from a whole grid
        if (is_ruled or not layout.is_trimmed) and len(more) == 2 * height > 2 and 0 <= height - missing <= 1:
            more = more[:height]  # the next grid follows with nothing between
        if is_double_spaced:
            parts_boxes = missing != 0 if is_ruled else missing > 1 and not layout.is_trimmed
            fits = (parts_boxes or (len(band.before) == 1 and not is_ruled)) and len(more) <= max(missing, 2)
        else:  # the count of columns may lack an empty one, and the rows may have labels above them
            fits = len(rows + more) <= layout.columns(rows + more) + 1
        # A tall band before a border holds the end of one grid and the start of another.
        if not fits or (is_ruled and height == 2 * len(more) > 2 and len(heights) == 1):
            break
        rows, gaps = rows + more, gaps + [row._replace(cells=("",)) for row in band.before if row.is_gap]
        heights.append(len(more))
    return rows
