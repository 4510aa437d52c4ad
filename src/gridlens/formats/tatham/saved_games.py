"""A saved game: an ID, and the player's moves."""

import re
from collections.abc import Iterator

from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.symbols import entries_beyond
from gridlens.formats.tatham.ids import read_id
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import TextPuzzle, TypedPuzzle, attempt
from gridlens.model import Cell, all_cells
from gridlens.model.checks import invalid


def read_saved_game(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """Each line is `KEY:length:value`."""
    fields: list[tuple[str, str]] = []
    while first.raw.startswith("SAVEFILE:") and (line := lines.peek()):
        field = re.match(r"([A-Z]{1,8}) *:\d+:(.*)", line.raw)
        if line.raw.strip() and (not field or (fields and field[1] == "SAVEFILE")):
            break
        lines.take()
        fields += [(field[1], field[2].strip())] if field else []
    if fields:
        yield attempt(first.number, _replay, fields)


def _replay(fields: list[tuple[str, str]]) -> TypedPuzzle:
    header, moves = dict(fields), [field for field in fields if field[0] in ("MOVE", "SOLVE", "RESTART")]
    position = int(header["STATEPOS"]) if re.fullmatch("[0-9]{1,9}", header.get("STATEPOS", "")) else 0
    if not header.keys() >= {"GAME", "PARAMS", "DESC"} or not 0 < position <= len(moves) + 1:
        raise invalid("The saved game breaks off. Save it again, or copy its ID from Game > Specific.")
    # PARAMS are for the next new game, and CPARAMS for this one.
    puzzle = read_id(header["GAME"], f"{header.get('CPARAMS', header['PARAMS'])}:{header['DESC']}")
    cells = all_cells(puzzle.size)
    values: dict[Cell, int] = {}
    marks: dict[Cell, int] = {}
    for key, move in moves[: position - 1]:
        if key != "MOVE":  # the game's own solution is no player's work
            values, marks = {}, {}
        elif move == "M":
            marks = {cell: bits_of(puzzle.board.values) for cell in cells if not values.get(cell)}
        elif made := re.fullmatch("([RP])([0-9]{1,2}),([0-9]{1,2}),([0-9]{1,2})", move):
            cell, value = (int(made[3]), int(made[2])), int(made[4])
            if made[1] == "P" and value:
                marks[cell] = marks.get(cell, 0) ^ bits_of([value])
            else:
                values[cell], marks[cell] = value, 0
    game = TypedPuzzle(puzzle, entries_beyond(puzzle, [values.get(cell, 0) for cell in cells]))
    return with_marks(game, [marks.get(cell, 0) for cell in cells])
