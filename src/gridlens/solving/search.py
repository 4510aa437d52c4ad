"""Depth-first search over one-integer boards."""

from collections.abc import Sequence
from random import Random
from time import monotonic
from typing import Protocol

from gridlens.model import Constraint, Grid, Problem
from gridlens.solving.branching import Blame, narrowest_field
from gridlens.solving.implied import implied_sums
from gridlens.solving.narrowing import Narrower, plan_of
from gridlens.solving.propagation import DeadEndError, deduce, place_singles

_QUICK_NODES = 1000
_FIRST_RESTART = 200
_RESTART_GROWTH = 3


class Watcher(Protocol):
    """Follows a search."""

    def on_visit(self, board: int) -> None:
        """The search takes up a board: that of its last guess, or an earlier one."""

    def on_deduced(self, board: int) -> None:
        """The board that was taken up is no dead end, and has become this."""

    def on_guess(self, option: int) -> None:
        """The next board has this option placed."""


class Search:
    """One hunt for up to `limit` solutions, which stops at a `monotonic` deadline or after `max_nodes` boards.

    Most Sudoku fall fastest to singles and blind guesses, so those get a short first try. After that, and with sieves,
    every deduction runs and guesses follow the blame, with restarts that undo early guesses made in ignorance.
    """

    def __init__(
        self,
        puzzle: Problem,
        limit: int,
        deadline: float,
        max_nodes: float,
        rng: Random | None,
        loose: Sequence[Sequence[Constraint]] = (),
        watcher: Watcher | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._layout, sieved = plan_of(puzzle)
        self._sieved = [*([constraint] for constraint in sieved), *loose]
        self._limit = limit
        self._deadline = deadline
        self._nodes_left = max_nodes
        self._rng = rng
        self._watcher = watcher
        self._narrowers: list[Narrower] = []
        self._root = self._layout.board_from(puzzle.givens)
        self._found: dict[int, None] = {}

    @property
    def grids(self) -> tuple[Grid, ...]:
        """The solutions found so far."""
        return tuple(map(self._layout.grid_from, self._found))

    def run(self) -> bool:
        """Search, and say whether it reached the limit or ruled out any further solution."""
        if not self._root:
            return True
        if not self._sieved and self._explore(_QUICK_NODES, None):
            return True
        if not self._build_narrowers():
            return False
        blame = Blame(self._layout)
        for narrower in self._narrowers:
            blame.add(narrower.fields)
        nodes = _FIRST_RESTART
        while not self._is_spent():
            if self._explore(nodes, blame):
                return True
            nodes *= _RESTART_GROWTH
        return False

    def _is_spent(self) -> bool:
        return self._nodes_left <= 0 or monotonic() > self._deadline

    def _build_narrowers(self) -> bool:
        for choices in (*self._sieved, *([total] for total in implied_sums(self._puzzle))):
            if self._is_spent():
                return False
            self._narrowers.append(Narrower(choices, self._layout))
        return True

    def _explore(self, nodes: int, blame: Blame | None) -> bool:
        """Visit up to `nodes` boards from the root, and say whether that finished the search."""
        layout, watcher = self._layout, self._watcher
        pending = [(self._root, 0)]
        for _ in range(nodes):
            if self._is_spent():
                break
            self._nodes_left -= 1
            board, parent = pending.pop()
            if not pending:
                # Everything else has been searched, so a restart can begin here.
                self._root = board
            if watcher:
                watcher.on_visit(board)
            try:
                board = deduce(board, parent, layout, self._narrowers) if blame else place_singles(board, layout)
            except DeadEndError as dead_end:
                if blame:
                    blame.add(dead_end.args[0])
            else:
                if watcher:
                    watcher.on_deduced(board)
                if board & layout.guards:
                    field = blame.likeliest_field(board) if blame else narrowest_field(board, layout)
                    option = self._pick_option(board & layout.field_bits[field])
                    pending += (board ^ layout.bits_of[option], board), (board & layout.placing[option], board)
                    if watcher:
                        watcher.on_guess(option)
                else:
                    self._found[board] = None
            if not pending or len(self._found) >= self._limit:
                return True
        return False

    def _pick_option(self, bits: int) -> int:
        if self._rng:
            return self._rng.choice(self._layout.options_in(bits))
        return self._layout.option_at[bits.bit_length()]
