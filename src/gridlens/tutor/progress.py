"""Moves a position on by the eliminations that a player's marks show to be done. Each is proved all the same."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gridlens.model import Cell, Grid
from gridlens.tutor.bitsets import bitset_of, members, union
from gridlens.tutor.path import RatedDeduction, moves_by
from gridlens.tutor.position import Position
from gridlens.tutor.routes import Route, next_route
from gridlens.tutor.table import CEILINGS, techniques_for


class Marks(NamedTuple):
    """A grid of pencil marks, and the cells where they are whole lists."""

    grid: Grid
    listed: Collection[Cell]


def route_beyond(position: Position, marks: Marks) -> tuple[Position, Route]:
    """The position that the player has reached, and the cheapest route from there."""
    # Harder eliminations are too slow to look for everywhere, and are skipped when a route turns out to have one.
    techniques = [each for each in techniques_for(position.board) if not each.places and each.rating < CEILINGS["hard"]]
    while True:
        batches = (_done(moves_by(technique, position), position, marks) for technique in techniques)
        if not (done := next(filter(None, batches), 0)):
            route = next_route(position)
            done = _done(route, position, marks)
            if not done or route[-1].deduction.place is None:
                return position.without(done), route
        position = position.without(done)


def _done(moves: Iterable[RatedDeduction], position: Position, marks: Marks) -> int:
    return union(_unmarked(move.deduction.remove, position, marks) for move in moves)


def _unmarked(remove: int, position: Position, marks: Marks) -> int:
    """Those of the candidates that a list lacks, or that leave a cell with just its two or more marks."""
    board, done = position.board, 0
    for cell in members(board.cells_of(remove)):
        r, c = board.coordinates[cell]
        marked, options = marks.grid[r][c], position.options[cell]
        removed = board.digits_of(remove & board.stack << cell)
        if (r, c) in marks.listed or (marked & options == options & ~removed and (marked & options).bit_count() > 1):
            done |= bitset_of(digit * board.area + cell for digit in members(removed & options & ~marked))
    return done
