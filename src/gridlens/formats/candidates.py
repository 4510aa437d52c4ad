"""A 9×9 position that lists each cell's candidates: as a grid of digit strings, or as nine characters a cell."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from operator import and_

from gridlens.formats.marks import bits_of, open_candidates, values_in, with_marks
from gridlens.formats.symbols import CELLS, SIZE
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, LineError, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Format, NoRoomError, after_a_gap
from gridlens.model import Kind, Puzzle, cell_name, grid_from_values
from gridlens.model.rules.cell_marks import Candidates

_FEWEST_CLUES = 17
"""No Sudoku with fewer has one solution. So the candidates must be the puzzle, as in a Sukaku."""
_MOST_LINES = 40
_DIGITS = "123456789"
_ONE_TO_NINE = [bits_of(digit) for digit in _DIGITS]
_NINE = "".join(f"[{digit}.0]" for digit in _DIGITS)
_PLACED = re.compile(rf"(?:(?![.0]{{9}}){_NINE})+")
_LISTED = re.compile(r"[A-Za-z]?[-+*#^@~<>()\[\]]*+(?:[1-9][-+*#^@~<>()\[\]]*+){1,9}[A-Za-z]?[*#^]?")
"""Forums point at a pattern with signs and letters: `*148`, `a14`, `14-8`."""
_WORD = re.compile(r'[^\s|:!,;"{}>][^\s|:!,;"{}]*+')
_ROW_NAME = re.compile(r"\W*+(?:[A-Ja-j] |[Rr][1-9]|[1-9A-Ja-j] *[|:]|[1-9]  )")
_CODE_TAG = re.compile(r"\[/?code\]|```", re.IGNORECASE)


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    is_frame = not any(map(str.isalnum, first.text)) and first.row and not first.row.cells
    if (is_frame or _cells_in(first)) and (rows := take_rows(lines)):
        yield attempt(rows[0][0], _position, rows)


def take_rows(lines: Lines) -> list[tuple[int, list[int]]]:
    """The number and the cells of each line of the candidates that come next. Takes nothing if there are none."""
    rows: list[tuple[int, list[int]]] = []
    for line in islice(lines.ahead(), _MOST_LINES):
        cells = _cells_in(line)
        if cells:
            # A first row of 1 to 9 names the columns if one of them has its digit again.
            if rows and rows[0][1] == _ONE_TO_NINE and any(map(and_, _ONE_TO_NINE, cells)):
                del rows[0]
            rows.append((line.number, cells))
        elif any(map(str.isalnum, line.text)):
            break
        if sum(len(cells) for _, cells in rows) >= CELLS - 1:
            break
    cells = [cell for _, row in rows for cell in row]
    # A few long numbers among single digits are slips in a plain grid, unless the grid is whole.
    lists = sum(cell.bit_count() > 1 for cell in cells)
    if len(cells) < 3 * SIZE or lists < (2 if len(cells) == CELLS else SIZE):
        return []
    is_ruled = rows[-1][0] - rows[0][0] >= len(rows)
    lines.take(rows[-1][0] - lines.taken)
    if is_ruled and (frame := lines.peek()) and "---" in frame.text and not any(map(str.isalnum, frame.text)):
        lines.take()
    return rows


def cells_of(rows: list[tuple[int, list[int]]]) -> list[int]:
    for number, cells in rows:
        if len(cells) % SIZE:
            raise LineError(number, f"The row has candidates for {len(cells)} cells, not 9. Part them with spaces.")
    if len(cells := [cell for _, row in rows for cell in row]) != CELLS:
        raise LineError(rows[0][0], f"The candidates fill {len(cells) // SIZE} rows, not 9. Copy the whole grid.")
    return cells


def _cells_in(line: Line) -> list[int]:
    words = _WORD.findall(_CODE_TAG.sub(" ", line.ascii)) if len(line.raw) < 2000 else []
    if words and len(words[0]) >= SIZE * CELLS - SIZE:
        del words[1:]  # a rating or a name
    if len(text := "".join(words)) >= CELLS and _PLACED.fullmatch(text):
        return [bits_of(re.findall("[1-9]", text[at : at + SIZE])) for at in range(0, len(text), SIZE)]
    if len(words) == SIZE + 2 and words[0] == words[-1]:
        words.pop()
    if len(words) == SIZE + 1 and _ROW_NAME.match(line.ascii):
        del words[0]
    if not (abs(len(words) - SIZE) <= 1 or len(words) == CELLS) or not all(map(_LISTED.fullmatch, words)):
        return []
    # Candidates stand in order, which tells them from the rows of a solution and from numbers.
    if not all(list(run) == sorted(set(run)) for word in words for run in re.findall(r"\d+", word)):
        return []
    return [bits_of(re.findall(r"\d", word)) for word in words]


def _position(rows: list[tuple[int, list[int]]]) -> TypedPuzzle:
    """The text doesn't say which filled cells are clues, so all are."""
    cells = cells_of(rows)
    givens = [cell.bit_length() if cell.bit_count() == 1 else 0 for cell in cells]
    puzzle = Puzzle(kind="sudoku", size=SIZE, givens=grid_from_values(givens, SIZE))
    if CELLS - givens.count(0) >= _FEWEST_CLUES:
        return with_marks(TypedPuzzle(puzzle), cells)
    rules = (
        Candidates(tuple(divmod(at, SIZE) for at, cell in enumerate(cells) if cell == bits), tuple(values_in(bits)))
        for bits in dict.fromkeys(cells)
        if 1 < bits.bit_count() < SIZE
    )
    return TypedPuzzle(replace(puzzle, rules=tuple(rules)))


def candidates_of(export: Export) -> list[list[int]]:
    """Each cell's digit or marks. One with no marks, or a lone one that would pass for its digit, gets all that fit."""
    puzzle = export.puzzle
    if puzzle.size != SIZE:
        raise NoRoomError(f"a {puzzle.board} board")
    if puzzle.rules:
        return _setters_candidates(puzzle)
    cells = open_candidates(puzzle, export.entries)
    for at, marks in enumerate(export.marks_in_order()):
        cells[at] = marks if marks.bit_count() > 1 else cells[at]
    if 0 in cells:
        raise NoRoomError(f"a cell in which no digit fits, as {cell_name(divmod(cells.index(0), SIZE))}")
    if sum(cell.bit_count() == 1 for cell in cells) < _FEWEST_CLUES:  # they will be read as a rule
        return _setters_candidates(puzzle)
    return list(map(values_in, cells))


def _setters_candidates(puzzle: Puzzle) -> list[list[int]]:
    board = puzzle.board
    cells = {(r, c): {given} if (given := puzzle.givens[r][c]) else set(board.values) for r, c in board.cells}
    for rule in puzzle.rules:
        assert isinstance(rule, Candidates)
        for cell in rule.cells:
            cells[cell] &= set(rule.values)
    if not all(cells.values()) or sum(len(values) == 1 for values in cells.values()) >= _FEWEST_CLUES:
        raise NoRoomError("a setter's candidates beside these clues")
    return list(map(sorted, cells.values()))


def ruled(cells: list[str], gap: str) -> str:
    """Nine rows in Simple Sudoku's frame, with `gap` around each cell."""
    widths = [max(map(len, cells[column::SIZE])) for column in range(SIZE)]
    padded = [cell.ljust(widths[at % SIZE]) for at, cell in enumerate(cells)]
    thirds = [gap + (2 * gap).join(padded[at : at + 3]) + gap for at in range(0, CELLS, 3)]
    rows = [f"|{'|'.join(thirds[at : at + 3])}|" for at in range(0, len(thirds), 3)]
    frame, rule = f"*{'-' * (len(rows[0]) - 2)}*", f"|{'+'.join('-' * len(third) for third in thirds[:3])}|"
    return "\n".join([frame, *rows[:3], rule, *rows[3:6], rule, *rows[6:], frame])


def write_grid(export: Export) -> str:
    return ruled(["".join(map(str, values)) for values in candidates_of(export)], " ")


def _write_line(export: Export) -> str:
    return "".join(digit if int(digit) in values else "." for values in candidates_of(export) for digit in _DIGITS)


_HOLDS = ["sudoku", Candidates.name]
_PLAYED: tuple[Kind] = ("sudoku",)
GRID_FORMAT = Format(
    "candidates", "Candidate grid", _HOLDS, write_grid, join=after_a_gap, kinds_with_entries=_PLAYED, holds_marks=True
)
LINE_FORMAT = Format("729", "729 candidates", _HOLDS, _write_line, kinds_with_entries=_PLAYED, holds_marks=True)
