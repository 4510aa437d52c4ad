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

    @property
    def filled(self) -> bool:
        """Whether anything is written in the row."""
        return any(self.cells)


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
            yield from self._release()
            self._run = _without_spacers(self._run)
            if any(row.filled for row in self._run[:-SIZE]):
                found, self._run = _take_grid(self._run, complete=False)
                yield found
            else:
                self._run = self._run[-2 * SIZE :]

    def gap(self) -> Iterator[TextPuzzle]:
        """Take a blank line or a border."""
        run, self._run = self._run, []
        if run and len(self._earlier) == 1 and _is_title(self._earlier[0]):
            self._earlier = []
        if self._count_earlier() + len(run) > SIZE:
            yield from self._release()
        self._earlier += run
        if self._count_earlier() >= SIZE:
            yield from self._release()

    def finish(self) -> Iterator[TextPuzzle]:
        """Take the end of the rows."""
        yield from self.gap()
        yield from self._release()

    def _count_earlier(self) -> int:
        return len(self._earlier) - sum(map(_is_title, self._earlier[:1]))

    def _release(self) -> Iterator[TextPuzzle]:
        rows, self._earlier = self._earlier, []
        if len(rows) > SIZE and len(rows) % SIZE and _is_title(rows[0]):
            rows = rows[1:]
        rows = _without_spacers(rows)
        while any(row.filled for row in rows):
            found, rows = _take_grid(rows, complete=True)
            yield found


def _is_title(row: Row) -> bool:
    """Whether `row` could be a date or a serial number, which looks like a row but for its length."""
    return all(row.cells) and len(row.cells) != SIZE


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drop a spreadsheet's empty rows if they can't be rows with no clues: nine others remain, or blanks are 0."""
    filled = [row for row in rows if row.filled]
    blanks_are_written = len(rows) != SIZE and all(all(row.cells) for row in filled)
    return filled if len(filled) == SIZE or blanks_are_written else rows


def _take_grid(rows: list[Row], *, complete: bool) -> tuple[TextPuzzle, list[Row]]:
    """The first grid and the rows after it. An empty row may be spacing or nine blanks, and is never guessed at."""
    first = next(at for at, row in enumerate(rows) if row.filled)
    # The grid ends where the rows do or before an empty one, and includes the first that is filled.
    ends = [
        end
        for end in range(max(first + 1, SIZE), min(first + SIZE, len(rows)) + 1)
        if end == len(rows) or not rows[end].filled
    ]
    if len(ends) == 1 or (ends and ends[-1] == first + SIZE and rows[ends[-1] - 1].filled):
        return _read_grid(rows[ends[-1] - SIZE : ends[-1]]), rows[ends[-1] :]
    if ends:
        message = "The grid may start or end with an empty row. Write 0 in the cells of a row with no clues."
        return failure(rows[first].line, message), rows[ends[-1] :]
    if len(rows) % SIZE == 0 or not complete:
        return _read_grid(rows[:SIZE]), rows[SIZE:]
    return failure(rows[0].line, _wrong_row_count(rows)), []


def _wrong_row_count(rows: list[Row]) -> str:
    if len(rows) == 1:
        return f"The line has {len(rows[0].cells)} cells. Give all 81 cells on one line, or nine rows of nine."
    if all(len(row.cells) != SIZE and all(row.cells) for row in rows):
        return f"The row has {len(rows[0].cells)} cells, but needs {SIZE}. A grid of another size must be square."
    problem = f"The grid from here to line {rows[-1].line} has {len(rows)} rows, but a Sudoku needs {SIZE}."
    if all(row.filled for row in rows):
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
