"""Walks to the full grid by the easiest techniques, which shows how hard a puzzle has to be."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from math import inf
from operator import or_
from typing import NamedTuple

from gridlens.tutor.bitboard import OutOfTimeError
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.position import Position
from gridlens.tutor.table import CEILINGS, Technique, techniques_for

_DEAREST = 7.3, 8.5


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
    usual = techniques = [each for each in techniques_for(position.board) if each.rating < below]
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
            # Trials come by the hundred on an open board, and the label is settled by the first. The hard techniques
            # then wait for the next digit, and the dearest are left out.
            if technique.is_trial and position.board.has_further_rules:
                usual = [each for each in usual if not _DEAREST[0] <= each.rating <= _DEAREST[1]]
                techniques = [each for each in usual if each.rating < CEILINGS["medium"] or each.is_trial]
            elif deduction.place is not None:
                techniques = usual


def pruned(start: Position, moves: list[RatedDeduction]) -> list[RatedDeduction]:
    """A walk that ends in a placement, without the eliminations that no later move needs."""
    struck = accumulate(
        (start.board.clash[m.deduction.place] if m.deduction.place is not None else 0 for m in moves), or_, initial=0
    )
    kept, wanted = [], 0
    for move, seen in reversed(list(zip(moves, struck, strict=False))):
        if move.deduction.place is not None or move.deduction.remove & wanted:
            kept.append(move)
            wanted |= move.deduction.needs & ~seen
    return kept[::-1]


def fills_the_grid(start: Position, moves: list[RatedDeduction]) -> bool:
    placements = sum(move.deduction.place is not None for move in moves)
    return start.placed.bit_count() + placements == start.board.area
