"""Finds where a grid's rows start and end.

    grid = [ title ] row { row | border | gap } [ title ]

Gaps may part the rows of one grid, and grids may follow each other with none.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice, takewhile
from string import digits

from gridlens.formats.layouts import check_widths, read_board, read_square
from gridlens.formats.line import ROUNDED, is_smallest
from gridlens.formats.symbols import BLANKS, CELLS, SIZE, SIZES, SMALLEST, check_square, read_symbols, suits
from gridlens.formats.tokens import WORD, Lines, Row
from gridlens.formats.values import TextPuzzle, TypedPuzzle, attempt
from gridlens.model import MAX_SIZE
from gridlens.model.checks import invalid

_MOST_LINES = 8 * MAX_SIZE
"""Ample for a grid with a border between all its rows. Looking no further keeps a collection streaming."""
_FEW = 5
_SLIPS = 2
"""How many cells of a mistyped row may be wrong, missing or added."""


def take_grid(lines: Lines) -> TextPuzzle | None:
    """The grid that comes next, or the error in its place. Takes nothing if a title or a stray line comes first."""
    ahead = _rows_ahead(lines)
    rows = list(islice(ahead, _FEW))
    if all(is_smallest(row.cells) for row in rows):  # a collection of 4×4 needs no look further ahead
        return None
    rows += islice(ahead, _MOST_LINES - len(rows))
    first = next((at for at, row in enumerate(rows[: 2 * MAX_SIZE]) if row.filled), None)
    if first is None or _are_whole_puzzles(rows[first : _paragraph_end(rows, first)][:MAX_SIZE]):
        return None
    rows = _with_dashed_rows(rows)
    first = next(at for at, row in enumerate(rows) if row.filled)
    found, top, body = _find_board(rows), rows[first], rows[first + 1 :]
    # With spaces for blanks, any row may look like a title, but the size above a grid always is one.
    is_size = top.text.isdecimal() and int(top.text) in SIZES
    if is_size or (not (found and found[1].puzzle) and _is_title(top, body)):
        below = _find_board(body)
        if (below and below[1].puzzle) or (not found and _are_even(body[:MAX_SIZE])):
            return None
    end, grid = found or _find_in_run(rows, first) or _find_fault(rows, first) or (0, None)
    lines.take(end)
    return grid


def is_move(text: str) -> bool:
    """What follows a grid in .ss would pass for a short row."""
    return text[:1].isupper() and text[1:].isdecimal() and 3 <= len(text) <= 6


def _rows_ahead(lines: Lines) -> Iterator[Row]:
    widths: list[int] = []
    after_a_row = False
    for line in lines.ahead():
        if not line.row or is_move(line.text.strip()) or ROUNDED.search(line.text):
            return
        yield line.row
        # Someone who types a grid and a blank line gets the answer at once.
        if line.row.is_gap and after_a_row and widths[-1] in SIZES and widths == [len(widths)] * len(widths):
            return
        widths += [len(line.row.cells)] * line.row.filled
        before = lines.peek(max(line.number - lines.taken - 2, 0))
        after_a_row = line.row.filled and bool(before and before.row and before.row.cells)


def _with_dashed_rows(rows: list[Row]) -> list[Row]:
    """Where blanks are dashes, stars or the like, a row with no clues looks like a border."""
    blanks, width = BLANKS.intersection(cell for row in rows for cell in row.cells), _usual_width(rows[: MAX_SIZE * 2])
    signs = [row.cells or tuple("".join(WORD.findall(row.text))) for row in rows]
    return [
        row._replace(cells=cells) if len(cells) == width and blanks.issuperset(cells) else row
        for row, cells in zip(rows, signs, strict=True)
    ]


def _are_whole_puzzles(rows: Sequence[Row]) -> bool:
    """Whether most are each a 4×4 Sudoku, rather than the rows of a 16×16."""
    whole = [row for row in rows if any(map(is_smallest, [row.cells, *WORD.findall(row.text)]))]
    return 2 * len(whole) > len(rows)


def _paragraph_end(rows: Sequence[Row], start: int) -> int:
    return next((at for at in range(start, len(rows)) if not rows[at].cells), len(rows))


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if row.filled)
    return max(widths, key=lambda width: (widths[width], width == SIZE, width))


def _are_even(rows: Sequence[Row]) -> bool:
    widths = Counter(len(row.cells) for row in rows if row.cells)
    return 4 * max(widths.values(), default=0) >= 3 * widths.total()


def _is_title(row: Row, neighbours: Sequence[Row]) -> bool:
    """Whether `row` is a date or a number beside the others, and not one of them mistyped."""
    body = [other for other in neighbours if other.filled][:MAX_SIZE]
    if not body or ".." in row.text:
        return False
    if row.delimiter or body[0].delimiter:
        return not row.delimiter and body[0].delimiter not in row.text
    usual, width = set(digits + ".").union(*(other.text for other in body)), _usual_width(body)
    strange, excess = sum(character not in usual for character in row.text), abs(len(row.cells) - width)
    blanks = [cell for cell in row.cells if cell in BLANKS and cell in body[0].text + body[-1].text]
    has_blanks = len(blanks) >= (width // 2 if "0" in blanks else 2)  # a date has zeros too
    return strange > _SLIPS or excess > _SLIPS or (excess > 0 and not has_blanks)


def _find_board(rows: Sequence[Row]) -> tuple[int, TextPuzzle] | None:
    """The longest stretch from the top that makes a board and ends at a gap or a title, and its end."""
    filled = [at for at, row in enumerate(rows) if row.filled]
    if len(filled) < SMALLEST - 1:
        return None
    start = filled[0]
    while start and not rows[start - 1].is_gap:  # an empty row that touches it may be part of the board
        start -= 1
    error = None
    for last in reversed(filled[SMALLEST - 2 : MAX_SIZE + 1]):
        rest = rows[last + 1 :]
        touches = bool(rest) and (rest[0].filled or rest[0].delimiter not in ("", "|"))
        # Where a gap follows every row, a row too many shows only by what it leaves over.
        leaves_a_row = not rows[last - 1].cells and [len(r.cells) for r in rest if r.filled] == [len(rows[last].cells)]
        if leaves_a_row or (touches and rest[0].filled and not _is_title(rest[0], rows[: last + 1])):
            continue
        empty = list(takewhile(lambda row: not row.filled and not row.is_gap, rest))
        if found := read_board([*rows[start : last + 1], *empty], is_whole=not touches):
            if found.puzzle:
                return last + 1, found
            error = error or (last + 1, found)
    return error


def _find_in_run(rows: Sequence[Row], first: int) -> tuple[int, TextPuzzle] | None:
    """The first of several grids with no gaps between them."""
    stretch = [*rows[:first], *takewhile(lambda row: not row.is_gap, rows[first:])]
    run, size = [row for row in stretch if row.cells], _usual_width(stretch)
    run = run[:-1] if _is_title(run[-1], run[:-1]) else run
    if len(run) % size or len(stretch) == _MOST_LINES:  # else an empty row at the top belongs to it
        run = list(dropwhile(lambda row: not row.filled, run))
    is_whole = len(stretch) == _MOST_LINES or (len(run) % size == 0 and any(row.filled for row in run[-2:-1]))
    grid = run[:size]
    if len(run) < 2 * size or not is_whole or not _are_even(run) or not suits(size, [c for r in grid for c in r.cells]):
        return None
    return grid[-1].number - rows[0].number + 1, attempt(grid[0].number, read_square, grid)


def _find_fault(rows: Sequence[Row], first: int) -> tuple[int, TextPuzzle] | None:
    """What is wrong with the rows that come nearest to a grid. A stray line or two are left."""
    size, end = _usual_width(rows[first : _paragraph_end(rows, first)]), first
    size = size if size in SIZES else SIZE
    grid: list[Row] = []
    while more := list(takewhile(lambda row: row.cells, rows[end:])) or rows[end : end + 1]:
        if grid and more[0].cells and (len(more) >= size or len(grid) > size or (len(grid) == size and len(more) > 1)):
            break
        grid, end = grid + [row for row in more if row.cells], end + len(more)
    while not grid[-1].filled or (_is_title(grid[-1], grid[:-1]) and _are_even(grid[:-1])):
        grid.pop()
    widths = {len(row.cells) for row in grid}
    are_cut_lines = 2 * len(widths) > len(grid) + 1 and all(".." in row.text for row in grid)
    if len(grid) < 3 or are_cut_lines:
        return None
    return grid[-1].number - rows[0].number + 1, attempt(grid[0].number, _read_faulty, grid)


def _read_faulty(rows: list[Row]) -> TypedPuzzle:
    width, symbols = _usual_width(rows), [cell for row in rows for cell in row.cells]
    is_even = len(symbols) == width * len(rows) and all(len(row.cells) == width for row in rows)
    if is_even and len(symbols) == CELLS and width != SIZE:  # one line, wrapped
        return read_symbols(symbols, SIZE)
    if not is_even and not any(row.delimiter for row in rows) and BLANKS.isdisjoint(symbols):
        if all(sum(word.isdecimal() for word in row.text.split()) == SIZE for row in rows):
            raise invalid("The cells hold candidates, which don't tell clues from moves. Give the clues alone.")
        raise invalid("The rows differ in length, and mark no blanks. Write . or 0 for each blank.")
    if is_even and width == len(rows):
        check_square(width)
    size = len(rows) if suits(len(rows), symbols) and (len(rows) == SIZE or not is_even) else width
    if suits(size, symbols):
        check_widths(rows, size)
    problem = f"The grid from here to line {rows[-1].number} has {len(rows)} rows of {width} cells."
    if not all(row.filled for row in rows):
        raise invalid(f"{problem} Write 0 in the cells of a row with no clues, to tell it from spacing.")
    raise invalid(f"{problem} Give nine rows of nine, or a square of another size, with a blank line after it.")
