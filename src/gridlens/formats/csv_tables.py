"""A collection as a table, whose header names the column with the puzzles."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from gridlens.formats.one_line import wrong_count
from gridlens.formats.rows import row_of, split_fields
from gridlens.formats.symbols import CELLS, excerpt, plain, to_ascii
from gridlens.formats.unknown_rules import adds_rule, is_rule_name, unknown_rule
from gridlens.formats.values import Header, Line, Piece, Run, TextPuzzle, failure

CellReader = Callable[[str, int], list[TextPuzzle]]
"""The puzzles in the text of one field, which stands on this line."""

_PUZZLE_NAME = re.compile(r"(?:sudoku|puzzle|quiz|quizze|question|problem|grid|board|given|mission)s?(?:string|text)?")
_MENTIONS_PUZZLE = re.compile("sudoku|puzzle|quiz|question|problem|grid|board|given|mission", re.IGNORECASE)
_SOLUTION_NAME = re.compile(r"(?:solution|answer|solved)s?(?:string|text)?")
_USUAL_NAME = re.compile("id|index|n|no|number|name|title|date|source|url|link|clues|difficulty|level|rating|grade")
_SHORTEST_PUZZLE = 16
_LONGEST_HEADER = 1000
_HOLDS_PUZZLE = re.compile(rf"[\d._]{{{_SHORTEST_PUZZLE}}}")
_MOST_LINES_IN_A_FIELD = 100


@dataclass
class _Table:
    line: int
    separator: str
    names: list[str]
    puzzle_columns: list[int]
    solution_columns: list[int]
    is_proven: bool = False
    """A row has had a puzzle. Until then, the header may be a title such as "Sudoku, hard"."""

    @property
    def is_certain(self) -> bool:
        return self.is_proven or bool(self.solution_columns)

    @property
    def has_usual_names(self) -> bool:
        """Whether a second name shows this to be a header, where a damaged row may say "Puzzle, missing"."""
        return bool(self.solution_columns) or any(
            _USUAL_NAME.fullmatch(_key(name)) or is_rule_name(name) for name in self.names
        )

    @property
    def is_of_pairs(self) -> bool:
        return (self.separator, len(self.names), self.puzzle_columns, self.solution_columns) == (",", 2, [0], [1])


def take_tables(pieces: Iterable[Piece], read_cell: CellReader) -> Iterator[Piece]:
    """Replace each row under such a header by its puzzle. Rows that don't fit the header are left as lines."""
    table: _Table | None = None
    record: list[Line] = []  # the lines of a row whose quoted field goes on
    is_top = True

    def with_doubtful_runs_as_lines() -> Iterator[Piece]:
        for piece in pieces:
            if isinstance(piece, Run) and piece.has_solutions and not (table and table.is_of_pairs):
                yield from (Line(number, text) for number, text in enumerate(piece.texts, piece.line))
            else:
                yield piece

    for piece in with_doubtful_runs_as_lines():
        if table and record:
            if isinstance(piece, Line) and _continues(record, piece):
                record.append(piece)
                if piece.text.count('"') % 2:
                    yield from _read_record(table, record, read_cell) or record
                    record = []
                continue
            yield from _each_alone(table, record, read_cell)
            record = []
        if not isinstance(piece, Line):
            yield piece
        elif header := _table_under(piece):
            is_first = is_top and not (table and table.has_usual_names)
            if is_first or header.has_usual_names or (table and header.names == table.names):
                table = header
                yield Header(piece.number) if header.is_certain else Line(piece.number, "")
            else:
                table = table if table and (table.is_proven or table.has_usual_names) else header
                yield piece
        elif not table:
            yield piece
        elif table.separator in piece.text and piece.text.count('"') % 2:
            record = [piece]
        else:
            yield from _read_record(table, [piece], read_cell) or [piece]
        is_top = (
            is_top
            and isinstance(piece, Line)
            and not _HOLDS_PUZZLE.search(piece.text)
            and not (table and table.is_proven)
        )
    if table:
        yield from _each_alone(table, record, read_cell)


def _continues(record: list[Line], line: Line) -> bool:
    """A quote that is never closed must not swallow the rows below it."""
    is_a_row = line.text.count('"') % 2 == 0 and _HOLDS_PUZZLE.search(line.text) and len(line.text) > 30
    return len(record) < _MOST_LINES_IN_A_FIELD and not is_a_row


def _each_alone(table: _Table, lines: list[Line], read_cell: CellReader) -> Iterator[Piece]:
    for line in lines:
        yield from _read_record(table, [Line(line.number, line.text.replace('"', ""))], read_cell) or [line]


def _table_under(line: Line) -> _Table | None:
    text = line.text
    if len(text) > _LONGEST_HEADER or not _MENTIONS_PUZZLE.search(text) or _HOLDS_PUZZLE.search(text):
        return None
    text = to_ascii(text)
    separator = max(",;\t|", key=text.count)
    names = [name.strip() for name in split_fields(text, separator)]
    keys = list(map(_key, names))
    puzzles = [at for at, key in enumerate(keys) if _PUZZLE_NAME.fullmatch(key)]
    if not puzzles or sum(map(bool, names)) < 2 or "://" in text:
        return None
    solutions = [at for at, key in enumerate(keys) if _SOLUTION_NAME.fullmatch(key)]
    return _Table(line.number, separator, names, puzzles, solutions)


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _read_record(table: _Table, lines: list[Line], read_cell: CellReader) -> list[Piece]:
    """The puzzles of a row, or none if it is no row of this table."""
    text, number = "\n".join(line.text for line in lines), lines[0].number
    is_comment = not plain(text).strip() and not table.names[0].startswith("#")
    if is_comment or table.separator not in text:
        return []
    fields = [field.strip() for field in split_fields(text, table.separator)]
    if any(fields[len(table.names) :]) or not any(fields):
        return []
    # Left as lines, such rows would pass for a grid or its border.
    is_like_a_grid = table.is_certain and len(fields) == len(table.names) and "---" not in text
    fields += [""] * (len(table.names) - len(fields))
    cells = [fields[at] for at in table.puzzle_columns]
    cell = max(cells, key=len)
    if len(cell) >= _SHORTEST_PUZZLE or "e+" in cell.lower():
        # Without its leading zeros, a 9×9 may have just the cells of a smaller board.
        if cell.isdecimal() and any(len(cell) < len(fields[at]) == CELLS for at in table.solution_columns):
            return [failure(number, wrong_count(cell))]
        found = read_cell(cell, number)
        if found and (table.is_certain or found[0].puzzle):
            header = [] if table.is_certain else [Header(table.line)]
            table.is_proven = True
            return [*header, *(_refusal(table, fields, number) or [replace(each, line=number) for each in found])]
    solved = any(_HOLDS_PUZZLE.search(fields[at]) for at in table.solution_columns)
    elsewhere = any(_HOLDS_PUZZLE.search(field) for at, field in enumerate(fields) if at not in table.solution_columns)
    if not elsewhere and (solved or (is_like_a_grid and row_of(lines[0]))):
        name = excerpt(table.names[table.puzzle_columns[0]])
        held = f"holds {excerpt(cell)}, which is no puzzle" if cell else "is empty"
        return [failure(number, f"The column {name} {held}. Put all its cells there, with . for a blank.")]
    return []


def _refusal(table: _Table, fields: list[str], line: int) -> list[Piece]:
    for name, field in zip(table.names, fields, strict=False):
        if adds_rule(name, field):
            error = unknown_rule(name, "column")
            return [failure(line, error.message, error.code)]
    return []
