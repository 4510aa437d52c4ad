"""The calls that count solutions, and their depth-first search over one-integer boards."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from random import Random
from time import monotonic
from typing import Literal

from gridlens.model import Cage, Constraint, Grid, Problem, Puzzle
from gridlens.solving.branching import Blame, narrowest_field
from gridlens.solving.implied import Implications
from gridlens.solving.narrowing import Narrower
from gridlens.solving.plan import plan_of
from gridlens.solving.probing import probe
from gridlens.solving.propagation import DeadEndError, deduce, place_singles

_QUICK_NODES = 1000
_FIRST_RESTART = 200
_RESTART_GROWTH = 3
_COVERED_TO_GO_ON = 0.1
"""A restart would waste more than it could gain once this share of the search is done."""
_THOROUGH_AFTER = 200
"""A run of this many nodes that didn't finish is followed by longer implied sums, and by probing."""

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


class _SpentError(Exception):
    """The time or the nodes have run out."""


def _check_time(deadline: float) -> None:
    if monotonic() > deadline:
        raise _SpentError


@dataclass
class Search:
    """One hunt for up to `limit` solutions, which stops at a `monotonic` deadline or after `nodes` boards.

    Most Sudoku fall fastest to singles and blind guesses, so those get a short first try. After that, and with sieves,
    every deduction runs and guesses follow the blame, with restarts that undo early guesses made in ignorance.
    Learning nogoods instead saves nodes, but not time: the hardest puzzles rest on counting, which nogoods tell badly.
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
        self._plan = plan_of(self.puzzle)
        self._layout = self._plan.layout
        self._narrowers: list[Narrower] = []
        self._root = self._layout.board_from(self.puzzle.givens, self._plan.start)
        self._found: dict[int, None] = {}
        self._check_time = partial(_check_time, self.deadline)

    def run(self) -> Solutions:
        try:
            with suppress(DeadEndError):
                self._hunt()
            finished = True
        except _SpentError:
            finished = False
        return Solutions(tuple(map(self._layout.grid_from, self._found)), finished)

    def _hunt(self) -> None:
        """Search until it reaches the limit, or has ruled out any further solution. A dead end at the root does so."""
        plan = self._plan
        is_simple = plan.layout.has_only_houses and not (plan.sieved or self.loose)
        if not self._root or (is_simple and self._explore(_QUICK_NODES, None)):
            return
        implications = Implications(plan)
        self._add_narrowers([*([each] for each in plan.sieved), *self.loose])
        for batch in filter(None, implications.batches()) if self._root & plan.layout.guards else ():
            self._add_narrowers([each] for each in batch)
            if not self._root & plan.layout.guards:
                break
        blame = Blame(plan.layout)
        for narrower in self._narrowers:
            blame.add(narrower.fields)
        nodes = _FIRST_RESTART
        while not self._explore(nodes, blame):
            if nodes >= _THOROUGH_AFTER:
                self._layout = self._layout.with_own_placing()
                self._add_narrowers([each] for each in implications.thorough())
                self._root = probe(self._root, self._layout, self._narrowers, self._spend_node)
            nodes *= _RESTART_GROWTH

    def _add_narrowers(self, demands: Iterable[Sequence[Constraint]]) -> None:
        self._narrowers += [Narrower(choices, self._plan, self._check_time) for choices in demands]
        self._root = deduce(self._root, 0, self._layout, self._narrowers)

    def _spend_node(self) -> None:
        if self.nodes <= 0 or monotonic() > self.deadline:
            raise _SpentError
        self.nodes -= 1

    def _explore(self, nodes: int, blame: Blame | None) -> bool:
        """Visit `nodes` boards from the root, or more if the end is in sight. Say whether that finished the search."""
        layout, covered = self._layout, 0.0
        # Each board comes with its parent, the field that was guessed there, and its share of the whole search.
        pending = [(self._root, 0, 0, 1.0)]
        while (nodes := nodes - 1) >= 0 or (blame and covered > _COVERED_TO_GO_ON):
            self._spend_node()
            start, parent, field, share = pending.pop()
            if not pending:
                # Everything else has been searched, so a restart can begin here.
                self._root = start
            board, option = 0, None
            try:
                board = deduce(start, parent, layout, self._narrowers) if blame else place_singles(start, layout)
            except DeadEndError as dead_end:
                if blame:
                    blame.add((field, *dead_end.args[0]))
            if board & layout.guards:
                field = blame.likeliest_field(board) if blame else narrowest_field(board, layout)
                bits = board & layout.field_bits[field]
                option = self.rng.choice(layout.options_in(bits)) if self.rng else layout.option_at[bits.bit_length()]
                part = share / bits.bit_count() if blame else 0
                pending.append((board ^ layout.bits_of[option], board, field, share - part))
                pending.append((board & layout.placing[option], board, field, part))
            else:
                covered += share
                if board:
                    self._found[board] = None
            if self.watcher:
                self.watcher(start, board, option)
            if not pending or len(self._found) >= self.limit:
                return True
        return False
