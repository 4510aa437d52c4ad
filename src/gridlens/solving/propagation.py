"""Deductions that shrink a board without guessing."""

from collections.abc import Sequence

from gridlens.solving.layout import Layout
from gridlens.solving.narrowing import Narrower

_MAX_LOCKED_OPTIONS = 4
_LOCKED_OPTIONS_WITH_MORE_RIVALS = 3


class DeadEndError(Exception):
    """The board has no solution. Its one argument is the fields to blame."""


def place_singles(board: int, layout: Layout) -> int:
    """Place the last option of every field, until none is down to one: naked and hidden singles alike."""
    guards, lows = layout.guards, layout.lows
    field_bits, option_at, placing = layout.field_bits, layout.option_at, layout.placing
    while True:
        undecided = board & guards
        rest = board & (board - lows)
        if rest & guards != undecided:
            raise DeadEndError(((rest & guards ^ undecided).bit_length(),))
        singles = undecided ^ (undecided & ((rest | guards) - lows))
        if not singles:
            return board
        while singles:
            field = singles.bit_length()
            last = (board & field_bits[field]).bit_length()
            if not last:
                raise DeadEndError((field,))
            board &= placing[option_at[last]]
            singles &= board


def deduce(board: int, settled: int, layout: Layout, narrowers: Sequence[Narrower]) -> int:
    """Apply singles, relations, sieves and locked candidates until nothing changes, the cheapest first.

    `settled` is an earlier board on which they had nothing left to do, or 0. Only what differs from it is looked at.
    """
    seen_by_relations = seen_by_sieves = seen_by_locks = settled
    few = min(_MAX_LOCKED_OPTIONS, layout.size // 3) if layout.has_only_houses else _LOCKED_OPTIONS_WITH_MORE_RIVALS
    while True:
        board = place_singles(board, layout)
        if layout.related_guards:
            changed, seen_by_relations = board ^ seen_by_relations, board
            board = _lock(board, changed, board & layout.related_guards, layout)
            if board != seen_by_relations:
                continue
        if narrowers and (changed := (board ^ seen_by_sieves) & layout.cell_bits):
            seen_by_sieves = board
            for narrower in narrowers:
                if changed & narrower.bits and (left := board & narrower[board & narrower.bits]) != board:
                    if not left:
                        raise DeadEndError(narrower.fields)
                    board = place_singles(left, layout)
            if board != seen_by_sieves:
                continue
        changed, seen_by_locks = board ^ seen_by_locks, board
        board = _lock(board, changed, layout.house_guards & layout.fields_with_at_most(few, board), layout)
        if board == seen_by_locks:
            return board


def _lock(board: int, changed: int, fields: int, layout: Layout) -> int:
    """For each of some fields that has changed, remove what is a rival of all its options.

    In a house that is locked candidates, and in a cell it drops the values that a related cell can't match.
    """
    field_bits, placing_one_of = layout.field_bits, layout.placing_one_of
    # Adding all ones to a field carries into its guard exactly when the field has a bit set.
    fields &= (changed & layout.option_bits) + layout.option_bits
    while fields:
        field = fields.bit_length()
        fields ^= 1 << field - 1
        if not (options := board & field_bits[field]):
            raise DeadEndError((field,))
        board &= placing_one_of[options]
    return board
