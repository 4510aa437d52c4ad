"""Walks to the full grid by the easiest techniques, which shows how hard a puzzle has to be."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from gridlens.tutor.bitboard import OutOfTimeError
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.position import Position
from gridlens.tutor.table import Technique, techniques_for


class RatedDeduction(NamedTuple):
    """A deduction, and the position that it was found in."""

    technique: Technique
    deduction: Deduction
    position: Position

    @property
    def rating(self) -> float:
        return self.technique.rating + self.deduction.strain


def moves_by(technique: Technique, position: Position) -> Iterator[RatedDeduction]:
    position.board.check_time()
    return (RatedDeduction(technique, deduction, position) for deduction in technique.find(position))


def walk(position: Position, below: float = inf) -> Iterator[RatedDeduction]:
    """Moves until the grid is full, time is up, or no technique rated under `below` finds one."""
    techniques = [each for each in techniques_for(position.board) if each.rating < below]
    with suppress(OutOfTimeError):
        while position.live:
            for technique in techniques:
                position.board.check_time()
                if deduction := next(technique.find(position), None):
                    break
            else:
                return
            yield RatedDeduction(technique, deduction, position)
            position = deduction.applied_to(position)


def fills_the_grid(start: Position, moves: list[RatedDeduction]) -> bool:
    placements = sum(move.deduction.place is not None for move in moves)
    return start.placed.bit_count() + placements == start.board.area
