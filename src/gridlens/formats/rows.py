"""A Sudoku as nine rows: plain, spaced, ruled, or saved from a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gridlens.errors import GridlensError
from gridlens.formats.symbols import SIZE, share_of_cells, sudoku_from
from gridlens.formats.values import TextPuzzle, failure

_RULE = re.compile(r"(?=(?:[^-=]*[-=]){3})[\W_]*")
_DECORATION = re.compile(r"""[\s,;:|+!"'`\[\]{}()]""")
_MIN_CELLS = 4
_MIN_CELLS_WITH_TYPOS = 7
_MIN_SHARE = 0.7
_MAX_WAITING_ROWS = 11 * SIZE


@dataclass(frozen=True)
class Row:
    """The cells on a line. An empty one is an empty field of a spreadsheet."""

    line: int
    cells: tuple[str, ...]


def is_rule(line: str) -> bool:
    """Whether a line only draws a border."""
    return _RULE.fullmatch(line) is not None


def cells_of_row(line: str) -> tuple[str, ...] | None:
    """The cells of a line that is meant as a row of a grid, however many, or None for any other line."""
    fields = _fields(line)
    if fields is not None:
        filled = [field for field in fields if field]
        if not filled or share_of_cells(filled) >= 0.5:
            return fields
    cells = _DECORATION.sub("", line)
    share = share_of_cells(cells)
    if (len(cells) >= _MIN_CELLS and share == 1) or (len(cells) >= _MIN_CELLS_WITH_TYPOS and share >= _MIN_SHARE):
        return tuple(cells)
    return None


def _fields(line: str) -> tuple[str, ...] | None:
    """The fields of a line that gives each cell one of its own."""
    separator = max(",;\t|", key=line.count)
    if line.count(separator) < _MIN_CELLS_WITH_TYPOS - 1:
        return None
    if separator == "|" and line.count("|") > SIZE:
        line = line.strip().removeprefix("|").removesuffix("|")
    return tuple(re.sub(r"^(\d)\.0$", r"\1", field.strip(" \t\"'[]{}()")) for field in line.split(separator))


class GridGatherer:
    """Collects rows into grids. Gaps may part the rows of one grid, and grids may follow each other with none."""

    def __init__(self) -> None:
        self._earlier: list[Row] = []
        self._run: list[Row] = []

    def add(self, row: Row) -> Iterator[TextPuzzle]:
        """Take a row. A long run is passed on before it ends, so that a collection streams."""
        self._run.append(row)
        if len(self._run) >= _MAX_WAITING_ROWS:
            run = _without_spacers(self._run)
            whole = len(run) // SIZE * SIZE
            self._run = run[:whole]
            yield from self.finish()
            self._run = run[whole:]

    def gap(self) -> Iterator[TextPuzzle]:
        """Take a blank line or a border."""
        run, self._run = self._run, []
        if len(self._earlier) + len(run) > SIZE or _is_title(self._earlier):
            yield from self._release(before_more=True)
        self._earlier += run
        if len(self._earlier) >= SIZE:
            yield from self._release(before_more=False)

    def finish(self) -> Iterator[TextPuzzle]:
        """Take the end of the rows."""
        yield from self.gap()
        yield from self._release(before_more=False)

    def _release(self, *, before_more: bool) -> Iterator[TextPuzzle]:
        rows, self._earlier = self._earlier, []
        if any(any(row.cells) for row in rows) and not (before_more and _is_title(rows)):
            yield from _read_rows(rows)


def _is_title(rows: list[Row]) -> bool:
    """Whether `rows` is a lone date or serial number, which looks like a row but for its length."""
    return len(rows) == 1 and all(rows[0].cells) and len(rows[0].cells) != SIZE


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drop the empty rows of a spreadsheet where the count shows that they are spacing, and not nine blanks."""
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    if len(rows) == SIZE or not filled:
        return rows
    if len(filled) % SIZE == 0 or (len(rows) >= _MAX_WAITING_ROWS and _spaced_by_grid(filled)):
        return [rows[at] for at in filled]
    trimmed = rows[filled[0] : filled[-1] + 1]
    return trimmed if len(trimmed) % SIZE == 0 else rows


def _spaced_by_grid(filled: list[int]) -> bool:
    """Whether empty rows come only after each ninth filled one."""
    return all(at % SIZE == 0 or filled[at] == filled[at - 1] + 1 for at in range(len(filled)))


def _read_rows(rows: list[Row]) -> Iterator[TextPuzzle]:
    if _is_title(rows[:1]) and len(_without_spacers(rows[1:])) == SIZE:
        rows = rows[1:]
    rows = _without_spacers(rows)
    if len(rows) % SIZE:
        yield failure(rows[0].line, _wrong_row_count(rows))
    else:
        yield from (_read_grid(rows[start : start + SIZE]) for start in range(0, len(rows), SIZE))


def _wrong_row_count(rows: list[Row]) -> str:
    if len(rows) == 1:
        return f"The line has {len(rows[0].cells)} cells. Give all 81 cells on one line, or nine rows of nine."
    problem = f"The grid from here to line {rows[-1].line} has {len(rows)} rows, but a Sudoku needs {SIZE}."
    if all(any(row.cells) for row in rows):
        return f"{problem} Give nine rows of nine, with no labels, and a blank line between grids."
    return f"{problem} Write 0 in the cells of a row with no clues, to tell it from spacing."


def _read_grid(rows: list[Row]) -> TextPuzzle:
    table = _without_margins([row.cells for row in rows])
    for row, cells in zip(rows, table, strict=True):
        if len(cells) != SIZE:
            return failure(row.line, f"The row has {len(cells)} cells, but needs {SIZE}. Write . or 0 for each blank.")
    try:
        return TextPuzzle(rows[0].line, sudoku_from([cell for cells in table for cell in cells]))
    except GridlensError as error:
        faulty = next(row for row, cells in zip(rows, table, strict=True) if share_of_cells(cells) < 1)
        return failure(faulty.line, error.message)


def _without_margins(table: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Drop the empty columns of a spreadsheet, where there is only one way to leave nine."""
    filled_cells = [tuple(cell for cell in cells if cell) for cells in table]
    if all(len(cells) == SIZE for cells in filled_cells):
        return filled_cells
    width = len(table[0])
    if width <= SIZE or any(len(cells) != width for cells in table):
        return table
    used = [column for column in range(width) if any(cells[column] for cells in table)]
    if len(used) == SIZE:
        return [tuple(cells[column] for column in used) for cells in table]
    starts = [start for start in range(width - SIZE + 1) if all(start <= column < start + SIZE for column in used)]
    return [cells[starts[0] : starts[0] + SIZE] for cells in table] if len(starts) == 1 else table
