"""Supposes a candidate, follows singles and clues, and keeps the part of the story that ends in a contradiction."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from gridlens.model import Relation
from gridlens.tutor.bitboard import Bitboard, Clue, Condition, Need
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.diagrams import is_large, kills_among
from gridlens.tutor.fillings import fillings_among
from gridlens.tutor.position import Position
from gridlens.tutor.ties import consequences

_WIDE_OPEN = 40
"""So many candidates in a long line take too long to go through with its repeats in mind."""


class Event(NamedTuple):
    """A consequence: `need` forces the candidate `placed`, or as a clue it only strikes some."""

    need: Need | None
    """None for the supposition itself."""
    placed: int | None
    struck: int


class Refutation(NamedTuple):
    """The events that follow a supposed candidate leave `need` unmet, or only `cases` that are refuted in turn."""

    supposed: int
    events: Sequence[Event]
    need: Need
    cases: Sequence["Refutation"]
    relies_on: int
    """The candidates that must be gone before it starts."""
    is_outline: bool = False
    """Whether its cases only list all their events, and it relies on everything."""

    @property
    def length(self) -> int:
        return len(self.events) + sum(case.length for case in self.cases)


class Outcome(NamedTuple):
    """Where a supposition led. `possible` has the candidates and placed digits that are left."""

    events: list[Event]
    unmet: Need | None
    possible: int
    placed: int


class Supposer:
    """Follows suppositions from one position."""

    def __init__(self, position: Position) -> None:
        self.board = board = position.board
        self._live = position.live
        self.start = Outcome([], None, position.possible, position.placed)
        self._kills = board.recall("kills", lambda: {clue: cache(_killer(board, clue)) for clue in board.clues})
        self._consequences = consequences(board)
        open_clues = (clue for clue in board.clues if clue.cells & position.empty and not _is_tie(clue))
        self._clues = [(Need(clue.cells * board.stack, clue=clue), self._kills[clue]) for clue in open_clues]
        self.needs = [need for need in board.needs if need.scope & position.live]
        self._needs_of: dict[int, int] = dict.fromkeys(members(position.live), 0)
        for index, need in enumerate(self.needs):
            for candidate in members(need.scope & position.live):
                self._needs_of[candidate] |= 1 << index
        self._clues_at = [0] * board.area
        for index, (need, _) in enumerate(self._clues):
            for cell in members(board.cells_of(need.scope)):
                self._clues_at[cell] |= 1 << index
        self._threatened_by = cache(lambda candidate: self._needs_over(board.clash[candidate]))

    def follow(self, candidate: int, before: Outcome) -> Outcome:
        """Breadth first, so that the nearest contradiction is met first."""
        self.board.check_time()
        possible, placed, clash = before.possible, before.placed | 1 << candidate, self.board.clash
        events: list[Event] = []
        queue: list[tuple[Need | None, int]] = [(None, candidate)]
        unseen_by_ties, unseen_by_clues, striking, tied = 0, 0, dict[int, int](), list[tuple[Condition, int]]()
        while True:
            if queue:
                cause, candidate = queue.pop(0)
                event = Event(cause, candidate, clash[candidate] & possible)
                threatened = self._threatened_by(candidate)
            else:
                cause, struck = self._ask_ties(possible, unseen_by_ties, tied)
                if cause is None:
                    cause, struck = self._ask_clues(possible, unseen_by_clues, striking)
                    unseen_by_clues = 0
                unseen_by_ties, struck = 0, 0 if struck & placed else struck
                if cause is None or not struck:
                    return Outcome(events, cause, possible, placed)
                event = Event(cause, None, struck)
                threatened = self._needs_over(struck)
            events.append(event)
            possible ^= event.struck
            unseen_by_clues |= event.struck
            unseen_by_ties |= event.struck
            for need in threatened:
                left = need.scope & possible
                if not left:
                    return Outcome(events, need, possible, placed)
                if not left & (left - 1) and not left & placed:
                    placed |= left
                    queue.append((need, left.bit_length() - 1))

    def _needs_over(self, candidates: int) -> list[Need]:
        live = members(candidates & self._live)
        return [self.needs[index] for index in members(union(self._needs_of[each] for each in live))]

    def _ask_clues(self, possible: int, changed: int, striking: dict[int, int]) -> tuple[Need | None, int]:
        """A clue that is now impossible, or else the first that strikes something, and what it strikes.

        `striking` keeps what the others rule out until their turn comes.
        """
        board = self.board
        cells = members(board.cells_of(changed)) if self._clues else ()
        for index in members(union([self._clues_at[cell] for cell in cells])):
            need, kills_in = self._clues[index]
            if (kills := kills_in(need.scope & possible)) is None:
                return need, 0
            striking[index] = kills
        for index in sorted(striking):
            if struck := striking.pop(index) & possible:
                return self._clues[index][0], struck
        return None, 0

    def _ask_ties(self, possible: int, changed: int, waiting: list[tuple[Condition, int]]) -> tuple[Need | None, int]:
        """The same for relations, which are too many to ask one by one."""
        board = self.board
        for cell in members(board.cells_of(changed)) if self._consequences else ():
            if cell in self._consequences:
                waiting += self._consequences[cell](board.digits_at(possible >> cell & board.stack))
        while waiting:
            condition, false = waiting.pop(0)
            if false & possible:
                return Need(condition.cells * board.stack, clue=condition), false & possible
        return None, 0

    def refutation(self, outcome: Outcome, need: Need, cases: Sequence[Refutation] = ()) -> Refutation:
        """The events that `need` and the cases depend on, each striking only what is used later."""
        possible = outcome.possible
        wanted = union(case.relies_on for case in cases)
        wanted |= self._premises(need, possible, 0, wanted)
        kept = []
        for event in reversed(outcome.events):
            possible |= event.struck
            if (used := event.struck & wanted) or event.need is None:
                kept.append(event._replace(struck=used))
                wanted ^= used
                if event.need:
                    wanted |= self._premises(event.need, possible, used, wanted)
        return Refutation(outcome.events[0].placed or 0, kept[::-1], need, cases, wanted)

    def _premises(self, need: Need, possible: int, struck: int, wanted: int) -> int:
        """The candidates whose absence makes a need force what it does. A cage often turns on a few of its cells."""
        board, live, gone = self.board, self._live, need.scope & ~possible
        if need.clue:
            possible &= need.scope
            for cell in members(board.cells_of(gone & live & ~wanted)):
                spare = gone & live & ~wanted & board.stack << cell
                kills = self._kills[need.clue](possible | spare)
                if kills is None if not struck else not struck & ~(kills or 0):
                    possible, gone = possible | spare, gone ^ spare
        return gone


def _is_tie(clue: Clue | Condition) -> bool:
    return isinstance(clue, Condition) and isinstance(clue.constraint, Relation)


def _killer(board: Bitboard, clue: Clue | Condition) -> Callable[[int], int | None]:
    """A function from the possible digits of a clue to what they rule out, or to None if it can't be met."""
    if isinstance(clue, Condition):
        return partial(_by_diagram, board, clue, is_large(board, clue))
    if board.has_further_rules and board.cages[clue].op == "+":
        return _killer(board, Condition(clue.cells, members(clue.cells), board.cages[clue]))
    return lambda possible: None if (found := fillings_among(board, clue, possible)).is_impossible else found.kills


def _by_diagram(board: Bitboard, condition: Condition, is_long: bool, possible: int) -> int | None:
    board.check_time()
    return kills_among(board, condition, possible, repeats=is_long and possible.bit_count() > _WIDE_OPEN)
