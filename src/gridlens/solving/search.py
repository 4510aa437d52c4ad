"""The calls that count solutions, and their depth-first search over one-integer boards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf
from random import Random
from time import monotonic
from typing import Literal

from gridlens.model import Cage, Constraint, Grid, Problem, Puzzle
from gridlens.solving.branching import Blame, narrowest_field
from gridlens.solving.implied import implied_sums
from gridlens.solving.narrowing import Narrower, plan_of
from gridlens.solving.propagation import DeadEndError, deduce, place_singles

_QUICK_NODES = 1000
_FIRST_RESTART = 200
_RESTART_GROWTH = 3

Watcher = Callable[[int, int, int | None], None]
"""Is told of each board that a search takes up, what it became (0 at a dead end), and the option guessed on it."""


@dataclass(frozen=True)
class Solutions:
    """The solutions found. `finished` is false if the search was cut short, so that there may be more."""

    grids: tuple[Grid, ...]
    finished: bool

    @property
    def status(self) -> Literal["solved", "multiple", "none", "unfinished"]:
        """The verdict. "solved" proves uniqueness only if the search was allowed at least two solutions."""
        if len(self.grids) > 1:
            return "multiple"
        if not self.finished:
            return "unfinished"
        return "solved" if self.grids else "none"


def find_solutions(puzzle: Problem, *, limit: int = 2, time_limit: float = 10.0) -> Solutions:
    """Up to `limit` solutions, or as many as `time_limit` seconds allow."""
    return Search(puzzle, limit, deadline=monotonic() + time_limit).run()


def find_solutions_within(puzzle: Problem, nodes: int, *, limit: int = 2, rng: Random | None = None) -> Solutions:
    """Up to `limit` solutions from at most `nodes` boards, so the answer is the same on any machine.

    With `rng` the guesses are random, and so are the solutions of a puzzle that has many.
    """
    return Search(puzzle, limit, nodes=nodes, rng=rng).run()


def find_loose_solutions(puzzle: Puzzle, cages: Sequence[Sequence[Cage]], nodes: int, *, limit: int) -> Solutions:
    """Like `find_solutions_within`, with other cages: each has several possible clues, and must meet one of them."""
    firm = replace(puzzle, cages=tuple(readings[0] for readings in cages if len(readings) == 1))
    loose = [[puzzle.constraint_of(cage) for cage in readings] for readings in cages if len(readings) > 1]
    return Search(firm, limit, nodes=nodes, loose=loose).run()


@dataclass
class Search:
    """One hunt for up to `limit` solutions, which stops at a `monotonic` deadline or after `nodes` boards.

    Most Sudoku fall fastest to singles and blind guesses, so those get a short first try. After that, and with sieves,
    every deduction runs and guesses follow the blame, with restarts that undo early guesses made in ignorance.
    """

    puzzle: Problem
    limit: int
    deadline: float = inf
    nodes: float = inf
    rng: Random | None = None
    loose: Sequence[Sequence[Constraint]] = ()
    """Further constraints, of each list of which one must be met."""
    watcher: Watcher | None = None

    def __post_init__(self) -> None:
        if self.limit < 1:
            raise ValueError(f"limit must be at least 1, not {self.limit}")
        self._layout, sieved = plan_of(self.puzzle)
        self._sieved = [*([constraint] for constraint in sieved), *self.loose]
        self._narrowers: list[Narrower] = []
        self._root = self._layout.board_from(self.puzzle.givens)
        self._found: dict[int, None] = {}

    def run(self) -> Solutions:
        finished = self._hunt()
        return Solutions(tuple(map(self._layout.grid_from, self._found)), finished)

    def _hunt(self) -> bool:
        """Search, and say whether it reached the limit or ruled out any further solution."""
        if not self._root:
            return True
        if not self._sieved and self._explore(_QUICK_NODES, None):
            return True
        blame = Blame(self._layout)
        for choices in (*self._sieved, *([total] for total in implied_sums(self.puzzle))):
            if self._is_spent():
                return False
            self._narrowers.append(Narrower(choices, self._layout))
            blame.add(self._narrowers[-1].fields)
        nodes = _FIRST_RESTART
        while not self._is_spent():
            if self._explore(nodes, blame):
                return True
            nodes *= _RESTART_GROWTH
        return False

    def _is_spent(self) -> bool:
        return self.nodes <= 0 or monotonic() > self.deadline

    def _explore(self, nodes: int, blame: Blame | None) -> bool:
        """Visit up to `nodes` boards from the root, and say whether that finished the search."""
        layout, pending = self._layout, [(self._root, 0)]
        for _ in range(nodes):
            if self._is_spent():
                break
            self.nodes -= 1
            start, parent = pending.pop()
            if not pending:
                # Everything else has been searched, so a restart can begin here.
                self._root = start
            board, option = 0, None
            try:
                board = deduce(start, parent, layout, self._narrowers) if blame else place_singles(start, layout)
            except DeadEndError as dead_end:
                if blame:
                    blame.add(dead_end.args[0])
            if board & layout.guards:
                field = blame.likeliest_field(board) if blame else narrowest_field(board, layout)
                bits = board & layout.field_bits[field]
                option = self.rng.choice(layout.options_in(bits)) if self.rng else layout.option_at[bits.bit_length()]
                pending += (board ^ layout.bits_of[option], board), (board & layout.placing[option], board)
            elif board:
                self._found[board] = None
            if self.watcher:
                self.watcher(start, board, option)
            if not pending or len(self._found) >= self.limit:
                return True
        return False
