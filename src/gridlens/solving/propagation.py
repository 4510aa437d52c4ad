"""Deductions that shrink a board without guessing."""

from collections.abc import Sequence

from gridlens.solving.layout import Layout
from gridlens.solving.narrowing import Narrower

_MAX_LOCKED_OPTIONS = 4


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
    """Apply singles, sieves and locked candidates until nothing changes, the cheapest first.

    `settled` is an earlier board on which they had nothing left to do, or 0. Only what differs from it is looked at.
    """
    seen_by_sieves = seen_by_locks = settled
    while True:
        board = place_singles(board, layout)
        if narrowers and (changed := (board ^ seen_by_sieves) & layout.cell_bits):
            seen_by_sieves = board
            for narrower in narrowers:
                if changed & narrower.bits and not (board := board & narrower.mask_for(board)):
                    raise DeadEndError(narrower.fields)
            if board != seen_by_sieves:
                continue
        changed, seen_by_locks = board ^ seen_by_locks, board
        board = _apply_locks(board, changed, layout)
        if board == seen_by_locks:
            return board


def _apply_locks(board: int, changed: int, layout: Layout) -> int:
    """Where a value has few places in a house, remove it from the cells that see them all."""
    # Adding all ones to a field carries into its guard exactly when the field has a bit set.
    touched = (changed & layout.option_bits) + layout.option_bits
    few = min(_MAX_LOCKED_OPTIONS, layout.size // 3)
    fields = touched & layout.house_guards & layout.fields_with_at_most(few, board)
    while fields:
        field = fields.bit_length()
        fields ^= 1 << field - 1
        options = layout.options_in(board & layout.field_bits[field])
        if not options:
            raise DeadEndError((field,))
        board &= layout.placing_one_of(options)
    return board
