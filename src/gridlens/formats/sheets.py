"""Finds the board in a table of cells, between labels and empty rows and columns. It never guesses."""

import re
from collections.abc import Sequence

from gridlens.errors import GridlensError
from gridlens.formats.layouts import are_framed, usual_width
from gridlens.formats.symbols import BLANKS, LETTERS, SIZE, SIZES, check_square, least_size, read_symbols, suits
from gridlens.formats.tokens import BAR, WORD, Row, are_evenly_set
from gridlens.formats.values import LineError, TypedPuzzle
from gridlens.model import MAX_SIZE, box_shapes
from gridlens.model.checks import invalid

_LABELS = [
    [str(number) for number in range(MAX_SIZE)],
    [str(number) for number in range(1, MAX_SIZE + 1)],
    list(LETTERS),
    list("ABCDEFGHJKLMNPQR"),  # as forums letter the rows, with no I or O
]


def find_board(table: list[Row], *, is_cut: bool) -> tuple[list[Row], Row]:
    """The rows of the board, or of the first of several, and the last row that it takes up. Raises `GridlensError`.

    `is_cut` says that the table goes on.
    """
    rows = _without_labels(table)
    symbols = [cell for row in rows for cell in row.cells if cell]
    bare = [row._replace(cells=tuple(filter(None, row.cells))) for row in rows if row.filled]
    size, is_rectangle = usual_width(bare), len({len(row.cells) for row in rows if row.filled}) == 1
    is_square = is_rectangle and len(rows) == usual_width(rows)
    marks_blanks = size >= least_size(symbols) or not BLANKS.isdisjoint(symbols)
    has_empty_cells = any(row.delimiter or not all(row.cells) for row in rows)
    is_only_spaced = all(len(row.cells) == size for row in bare) and size >= least_size(symbols)
    if (marks_blanks and not has_empty_cells) or (is_only_spaced and (len(bare) == size or not is_square)):
        is_whole = len(bare) % size == 0 or is_cut
        if is_whole and suits(size, symbols) and 4 * sum(len(row.cells) != size for row in bare) <= len(bare):
            return bare[:size], bare[size - 1] if len(bare) > size else table[-1]
    elif is_rectangle and (found := _find_in_sheet(rows, symbols, is_cut)):
        return found
    raise _fault_of(table)


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop a first row and a first column that count 1, 2, 3 or A, B, C, where the rest is square."""
    heads = [cell for cell in rows[0].cells if cell]
    body = rows[1:] if len(heads) == len(rows) - 1 in SIZES and _are_labels(heads) else rows
    if all(len(row.cells) == len(body) + 1 for row in body) and _are_labels([row.cells[0] for row in body]):
        return [row._replace(cells=row.cells[1:]) for row in body]
    return body if all(len(row.cells) == len(body) for row in body) else rows


def _are_labels(cells: Sequence[str]) -> bool:
    upper = [cell.upper() for cell in cells]
    return any(upper == labels[: len(upper)] for labels in _LABELS)


def _find_in_sheet(rows: list[Row], symbols: list[str], is_cut: bool) -> tuple[list[Row], Row] | None:
    """Empty fields are blanks, so an empty row or column may be spacing or a part of the board."""
    width, highest = usual_width(rows), least_size(symbols)
    down = [at for at, row in enumerate(rows) if row.filled]
    across = [at for at in range(width) if any(rows[row].cells[at] for row in down)]
    sizes = [size for size in SIZES if size >= highest and suits(size, symbols)]
    # A square is the board, unless it may have a margin. Otherwise, the clues of a puzzle lack at most one value.
    is_square = len(rows) == width and suits(width, symbols)
    likeliest = {size for size in sizes if size <= highest + 1}
    if is_square:
        likeliest = {width, *likeliest} if down[0] and across[0] else {width}
    for candidates in likeliest, sizes:
        ways = [
            (picked, end, columns)
            for size in candidates
            for picked, end in _rows_of_a_board(down, len(rows), size, is_cut)
            for columns in _places(across, width, size)
        ]
        if len(ways) > 1:
            part = "column" if len({tuple(picked) for picked, _, _ in ways}) == 1 else "row"
            raise invalid(
                f"The grid may start or end with an empty {part}. Write 0 in the cells of a {part} with no clues."
            )
        for picked, end, columns in ways:
            board = (rows[at] for at in picked)
            return [r._replace(cells=tuple(r.cells[at] if r.filled else "" for at in columns)) for r in board], rows[
                end - 1
            ]
    return None


def _places(used: list[int], total: int, size: int) -> list[Sequence[int]]:
    """Each way to choose `size` of the `total` rows, or columns, that takes in all the used ones."""
    if len(used) == size and are_evenly_set(used):
        return [used]
    return [range(start, start + size) for start in range(max(used[-1] - size + 1, 0), min(used[0], total - size) + 1)]


def _rows_of_a_board(used: list[int], total: int, size: int, is_cut: bool) -> list[tuple[Sequence[int], int]]:
    """Each choice, with the count of rows that it takes up. Several boards stand at equal steps."""
    if places := _places(used, total, size):
        return [(place, total) for place in places]
    for step in size + 2, size + 1, size:
        starts = [
            start
            for start in range(max(used[0] - size + 1, 0), used[0] + 1)
            if all((at - start) % step < size for at in used)
            and (is_cut or used[-1] - (used[-1] - start) % step + size <= total)
        ]
        if starts:  # in an endless run with no spacing, nothing tells a margin from a row
            return [(range(at, at + size), at + step) for at in (starts[:1] if is_cut and step == size else starts)]
    return []


def _fault_of(rows: Sequence[Row]) -> GridlensError:
    width, symbols = usual_width(rows), [cell for row in rows for cell in row.cells]
    is_even = all(len(row.cells) == width for row in rows)
    if (
        not (is_even and width == len(rows))
        and not any(row.delimiter for row in rows)
        and BLANKS.isdisjoint(filter(None, symbols))
    ):
        if all(sum(word.isdecimal() for word in row.text.split()) == SIZE for row in rows):
            return invalid("The cells seem to hold candidates. Give nine rows of nine lists, each in rising order.")
        return invalid("The rows make no square, and mark no blanks. Write . or 0 for each blank.")
    if is_even and width == len(rows):
        check_square(width)
    size = len(rows) if suits(len(rows), symbols) and (len(rows) == SIZE or not is_even) else width
    if suits(size, symbols) and (odd := next((row for row in rows if len(row.cells) != size), None)):
        return LineError(odd.number, f"The row has {len(odd.cells)} cells, but needs {size}. Write 0 for each blank.")
    problem = f"The grid from here to line {rows[-1].number} has {len(rows)} rows of {width} cells."
    if not all(row.filled for row in rows):
        return invalid(f"{problem} Write 0 in the cells of a row with no clues, to tell it from spacing.")
    return invalid(f"{problem} Give nine rows of nine, or a square of another size, with a blank line after it.")


def read_square(rows: Sequence[Row]) -> TypedPuzzle:
    """Raises `GridlensError` unless the rows are just a board."""
    if len(rows) not in SIZES or any(len(row.cells) != len(rows) for row in rows):
        raise _fault_of(rows)
    symbols = [cell for row in rows for cell in row.cells]
    return read_symbols(symbols, len(rows), _drawn_box(rows), [row.number for row in rows])


def _drawn_box(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The box that bars or wider spaces mark in every row. A box has as many rows as there are boxes across."""
    shapes = box_shapes(len(rows))
    if len(shapes) == 1:
        return None
    bars = {len(BAR.findall(row.text)) for row in rows}
    across = bars.pop() + (-1 if are_framed(rows) else 1)
    if not bars and (box := next((shape for shape in shapes if shape[0] == across), None)):
        return box
    for divider in (r"[|!]", r"\s{2,}", r"\s"):
        groups = [[group for group in re.split(divider, row.text) if WORD.search(group)] for row in rows]
        for tall, wide in shapes:
            if all(
                len(row) == tall and all(wide in (len(WORD.findall(group)), len(group.strip())) for group in row)
                for row in groups
            ):
                return tall, wide
    return None
