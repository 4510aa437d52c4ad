"""Walks to the full grid by the easiest techniques, and drops the eliminations that no placement depends on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from gridlens.tutor.bitboard import OutOfTimeError
from gridlens.tutor.bitsets import members, union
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


def prune(moves: Sequence[RatedDeduction]) -> list[RatedDeduction]:
    """Every placement, and the eliminations that a kept move needs, in their order."""
    kept = []
    wanted = 0
    for index in reversed(range(len(moves))):
        move = moves[index]
        deduction = move.deduction
        if deduction.place is not None:
            # What a placement strikes anyway, the moves after it need from no earlier elimination.
            wanted &= ~move.position.board.clash[deduction.place]
        elif not deduction.remove & wanted:
            continue
        wanted |= _needs(move, moves[:index], wanted)
        kept.append(move)
    return kept[::-1]


def _needs(move: RatedDeduction, earlier: Sequence[RatedDeduction], wanted: int) -> int:
    """What the move needs, less the work of each earlier move that it can do without, tried hardest first."""
    needs, position = move.deduction.needs, move.position
    if move.deduction.claim is None:
        return needs
    needs &= ~union(position.board.clash[candidate] for candidate in members(position.placed))
    suppliers = [each for each in earlier if each.deduction.remove & needs and not each.deduction.remove & wanted]
    suppliers.sort(key=lambda each: each.rating)
    for supplier in reversed(suppliers):
        supplied = supplier.deduction.remove & needs
        relaxed = position.restoring(supplied)
        if move.deduction.holds(relaxed):
            position, needs = relaxed, needs ^ supplied
    return needs
