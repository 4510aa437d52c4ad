"""What Sudoku programs save after the clues: SadMan's sections in .sdk, and Simple Sudoku's moves in .ss."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gridlens.formats.grids import MOVE, RuledGrid
from gridlens.formats.symbols import CELLS, SIZE, excerpt, plain
from gridlens.formats.unknown_rules import adds_rule, unknown_rule
from gridlens.formats.values import Block, Line, Piece, TextPuzzle, failure
from gridlens.model import Grid, all_cells, cell_name, empty_grid, grid_from_values

_SECTION = re.compile(r"\s*\[([A-Za-z ]{3,30})\]\s*")
_IGNORED_SECTIONS = frozenset(["properties", "pencilmarks", "colours", "colors"])
_KNOWN_MOVE = re.compile(r"\s*([IE])(\d\d)(\d{1,3})\s*")


def drop_notes(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Leave out the sections that say nothing of the puzzle. Each ends at a blank line, or at the next."""
    is_ignored = False
    for piece in pieces:
        if not isinstance(piece, Line) or not piece.text.strip():
            is_ignored = False
        elif section := _section(piece):
            is_ignored = section in _IGNORED_SECTIONS
        if not is_ignored:
            yield piece


def add_progress(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Make the player's progress the entries of the grid before it. Only a grid that may have any waits for it."""
    game: TextPuzzle | None = None
    section = None
    for piece in pieces:
        if isinstance(piece, Line):
            if not plain(piece.text).strip():
                continue
            if game and MOVE.fullmatch(piece.text):
                game = _with_move(game, piece)
                continue
            was_saved, section = section is not None, _section(piece)
            if game and was_saved and section and (section in ("state", "solution") or adds_rule(section, True)):
                game = _with_section(game, section, piece.number)
                continue
        elif game and isinstance(piece, Block) and section not in (None, "puzzle"):
            # Any other section's grid is the solution, or belongs to a rule that was refused.
            game, section = _with_state(game, piece.found) if section == "state" else game, "puzzle"
            continue
        if game:
            yield Block(game)
        waits = isinstance(piece, RuledGrid) or section == "puzzle"
        game = piece.found if isinstance(piece, Block) and waits else None
        section = section if section == "puzzle" else None
        if not game:
            yield piece
    if game:
        yield Block(game)


def _section(line: Line) -> str | None:
    match = _SECTION.fullmatch(line.text) if "[" in line.text else None
    return match[1].replace(" ", "").lower() if match else None


def _with_section(game: TextPuzzle, name: str, line: int) -> TextPuzzle:
    if game.puzzle and adds_rule(name, True):
        error = unknown_rule(name, "section")
        return failure(line, error.message, error.code)
    return game


def _with_state(game: TextPuzzle, state: TextPuzzle) -> TextPuzzle:
    if not game.puzzle or not state.puzzle:
        return game if game.error else state
    size, givens, values = game.puzzle.size, game.puzzle.givens, state.puzzle.givens
    if state.puzzle.size != size:
        return failure(state.line, "The state has another size than the puzzle. Remove the [State] section.")
    for r, c in all_cells(size):
        if givens[r][c] and values[r][c] not in (0, givens[r][c]):
            return failure(state.line, f"The state changes the clue in {cell_name((r, c))}. Put the clue back.")
    return replace(game, entries=_beyond(givens, values))


def _with_move(game: TextPuzzle, line: Line) -> TextPuzzle:
    if not game.puzzle:
        return game
    move = _KNOWN_MOVE.fullmatch(line.text)
    if not move or game.puzzle.size != SIZE or int(move[2]) >= CELLS or int(move[3]) > SIZE:
        message = f"{excerpt(line.text.strip())} is not a move. Write I, a cell from 00 to 80 and a digit, as in I388."
        return failure(line.number, message)
    if move[1] == "E":  # it strikes out a candidate
        return game
    values = [value for row in game.entries or empty_grid(SIZE) for value in row]
    values[int(move[2])] = int(move[3])
    return replace(game, entries=_beyond(game.puzzle.givens, grid_from_values(values, SIZE)))


def _beyond(givens: Grid, values: Grid) -> Grid:
    size = len(givens)
    return grid_from_values([0 if givens[r][c] else values[r][c] for r, c in all_cells(size)], size)
