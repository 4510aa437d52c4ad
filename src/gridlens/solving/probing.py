"""Try each option once, and keep what follows from it."""

from collections.abc import Callable, Sequence

from gridlens.solving.layout import Layout
from gridlens.solving.narrowing import Narrower
from gridlens.solving.propagation import DeadEndError, deduce


def probe(board: int, layout: Layout, narrowers: Sequence[Narrower], spend_node: Callable[[], None]) -> int:
    """The board without the options that lead straight to a dead end.

    Whatever else an option rules out becomes its rival in `layout`, which from then on serves only this board and
    those that follow from it. So cells that must be equal come to share their peers, and rules that meet join forces.
    """
    placing, bits_of = layout.placing, layout.bits_of
    layout.related_guards = layout.cell_guards
    board = deduce(board, 0, layout, narrowers)
    for option in layout.options_in(board & layout.cell_bits):
        placed = board & placing[option]
        if placed == board or not board & bits_of[option]:
            continue
        spend_node()
        try:
            left = deduce(placed, board, layout, narrowers)
        except DeadEndError:
            board = deduce(board ^ bits_of[option], board, layout, narrowers)
            continue
        placing[option] &= left | layout.guards
        without = layout.start ^ bits_of[option]
        for rival in layout.options_in((placed ^ left) & layout.cell_bits):
            placing[rival] &= without
    layout.placing_one_of.clear()
    return board
