"""A Sudoku as rows, with what programs save after them, such as SadMan's sections in .sdk."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from gridlens.formats import line, simple_sudoku
from gridlens.formats.grids import is_move, take_grid
from gridlens.formats.labels import with_fields
from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.symbols import entries_beyond
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, LineError, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Format, after_a_gap
from gridlens.model import all_cells, cell_name

_SECTION = re.compile(r"\s*\[([A-Za-z ]{3,30})\]\s*")
_IGNORED = frozenset(["properties", "solution", "pencilmarks", "colours", "colors"])
_LONGEST_SECTION = 1000


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    if (section := _section(first)) in _IGNORED:
        _take_section(lines)
        return
    lines.take(section == "puzzle")
    top = list(islice(lines.ahead(), 2)) if first.row else []
    if not (found := take_grid(lines)):
        return
    # Only a grid that may have progress waits for it.
    while section == "puzzle" and (name := _section(_next_mark(lines))) not in (None, "puzzle"):
        start = lines.taken + 1
        if name == "state":
            lines.take()
            state = take_grid(lines)
            found = attempt(found.line, _with_state, found.content, state) if found.puzzle and state else found
        elif name == "pencilmarks" and found.puzzle:
            found = attempt(found.line, _with_pencil_marks, found.content, _take_section(lines)[1:])
        elif _take_section(lines) and name not in _IGNORED and found.puzzle:
            found = attempt(start, _with_section, found.content, name, lines.taken > start)
    is_ruled = any("|" in each.text or "!" in each.text or "---" in each.text for each in top)
    moves = []
    while is_ruled and (move := _next_mark(lines)) and is_move(move.text.strip()):
        moves += lines.take()
    if found.puzzle and moves:
        found = attempt(found.line, simple_sudoku.with_moves, found.content, moves)
    elif found.puzzle and any(simple_sudoku.ROW.search(each.text) for each in top):
        found = attempt(found.line, simple_sudoku.with_clipboard, found.content, lines)
    yield found


def _section(each: Line | None) -> str | None:
    match = _SECTION.fullmatch(each.text) if each else None
    return match[1].replace(" ", "").lower() if match else None


def _next_mark(lines: Lines) -> Line | None:
    """The section or move that follows, past gaps and borders. These are left if a grid follows: one may be its row."""
    ahead = islice(lines.ahead(), _LONGEST_SECTION)
    mark = next((each for each in ahead if not each.row or each.row.cells), None)
    if not mark or not (_section(mark) or is_move(mark.text.strip())):
        return None
    lines.take(mark.number - lines.taken - 1)
    return mark


def _take_section(lines: Lines) -> list[Line]:
    """It ends at a blank line, or at the next."""
    body = takewhile(lambda each: each.raw.strip() and not _section(each), islice(lines.ahead(1), _LONGEST_SECTION))
    return lines.take(1 + len(list(body)))


def _with_section(game: TypedPuzzle, name: str, has_body: bool) -> TypedPuzzle:
    return with_fields(game, {name: ["rows"] if has_body else True}, "section")


def _with_state(game: TypedPuzzle, state: TextPuzzle) -> TypedPuzzle:
    if state.error:
        raise LineError(state.line, state.error.message.partition(": ")[2])
    size, givens, values = game.puzzle.size, game.puzzle.givens, state.puzzle.givens if state.puzzle else ()
    if len(values) != size:
        raise LineError(state.line, "The state has another size than the puzzle. Remove the [State] section.")
    for r, c in all_cells(size):
        if givens[r][c] and values[r][c] not in (0, givens[r][c]):
            raise LineError(state.line, f"The state changes the clue in {cell_name((r, c))}. Put the clue back.")
    return replace(game, entries=entries_beyond(game.puzzle, [value for row in values for value in row]))


def _with_pencil_marks(game: TypedPuzzle, rows: list[Line]) -> TypedPuzzle:
    """A row a line, with commas between the cells."""
    return with_marks(game, [bits_of(re.findall("[1-9]", cell)) for row in rows for cell in row.text.split(",")])


def write(export: Export) -> str:
    cells, size = line.write(export), export.puzzle.size
    return "\n".join(cells[start : start + size] for start in range(0, len(cells), size))


FORMAT = Format("sdk", "SDK", ["sudoku"], write, (".sdk",), join=after_a_gap)
