"""What Simple Sudoku adds to a ruled grid: the moves of an .ss file, or the two further grids of its clipboard."""

import re
from dataclasses import replace

from gridlens.formats import candidates
from gridlens.formats.grids import take_grid
from gridlens.formats.marks import with_marks, with_struck
from gridlens.formats.symbols import CELLS, SIZE, entries_beyond, excerpt
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, LineError, TypedPuzzle
from gridlens.formats.writing import Format, after_a_gap

ROW = re.compile(r"(?:\|[\d.]{3}){3}\|")


def with_moves(game: TypedPuzzle, moves: list[Line]) -> TypedPuzzle:
    """`I388` puts 8 in cell 38, and `E78007` strikes the candidate 7 from cell 78."""
    values, struck = [0] * CELLS, []
    for move in moves:
        text = move.text.strip()
        is_move = text[0] in "IE" and len(text) >= 4 and int(text[1:3]) < CELLS and int(text[3:]) <= SIZE
        if not is_move or game.puzzle.size != SIZE:
            message = f"{excerpt(text)} is not a move. Write I, a cell from 00 to 80 and a digit, as in I388."
            raise LineError(move.number, message)
        if text[0] == "I":
            values[int(text[1:3])] = int(text[3:])
        else:
            struck.append((int(text[1:3]), int(text[3:])))
    return with_struck(replace(game, entries=entries_beyond(game.puzzle, values) or game.entries), struck)


def with_clipboard(game: TypedPuzzle, lines: Lines) -> TypedPuzzle:
    """Takes the position and the candidates that follow, if they are this game's. Otherwise they are other puzzles."""
    ahead = Lines(line.raw for line in lines.ahead())
    filled = clues = [value for row in game.puzzle.givens for value in row]
    if not (rows := candidates.take_rows(ahead)):
        while (line := ahead.peek()) and line.row and not line.row.cells:
            ahead.take()
        if (position := take_grid(ahead)) and position.puzzle:
            filled, rows = [value for row in position.puzzle.givens for value in row], candidates.take_rows(ahead)
    cells = [cell for _, row in rows for cell in row]
    if not len(cells) == len(filled) == len(clues) or any(
        clue not in (0, digit) or (digit and cell != 1 << digit - 1)
        for clue, digit, cell in zip(clues, filled, cells, strict=True)
    ):
        return game
    lines.take(ahead.taken)
    return with_marks(replace(game, entries=entries_beyond(game.puzzle, filled)), cells)


def _write(export: Export) -> str:
    marks, cells = candidates.write_grid(export), export.cells()
    clues, position = [str(given or ".") for given, _ in cells], [str(given or entry or ".") for given, entry in cells]
    return "\n\n".join([candidates.ruled(clues, ""), candidates.ruled(position, ""), marks])


FORMAT = Format(
    "clipboard", "Simple Sudoku", ["sudoku"], _write, join=after_a_gap, kinds_with_entries=["sudoku"], holds_marks=True
)
