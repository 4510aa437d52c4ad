"""Drops the eliminations that no placement depends on."""

from collections.abc import Sequence

from gridlens.tutor.bitsets import members, union
from gridlens.tutor.path import RatedDeduction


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
