"""Supposes a candidate, follows singles and clues, and keeps the part of the story that ends in a contradiction."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gridlens.tutor.bitboard import Need
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.fillings import fillings_among
from gridlens.tutor.position import Position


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
        self._board = board = position.board
        self._live = position.live
        self.start = Outcome([], None, position.possible, position.placed)
        self._clues = [Need(clue.cells * board.stack, clue=clue) for clue in board.clues if clue.cells & position.empty]
        self.needs = [need for need in board.needs if need.scope & position.live]
        self._needs_of: dict[int, int] = dict.fromkeys(members(position.live), 0)
        for index, need in enumerate(self.needs):
            for candidate in members(need.scope & position.live):
                self._needs_of[candidate] |= 1 << index
        self._threatened_by = cache(lambda candidate: self._needs_over(board.clash[candidate]))

    def follow(self, candidate: int, before: Outcome) -> Outcome:
        """Breadth first, so that the nearest contradiction is met first."""
        self._board.check_time()
        possible, placed, clash = before.possible, before.placed | 1 << candidate, self._board.clash
        events: list[Event] = []
        queue: list[tuple[Need | None, int]] = [(None, candidate)]
        unseen_by_clues = 0
        while True:
            if queue:
                cause, candidate = queue.pop(0)
                event = Event(cause, candidate, clash[candidate] & possible)
                threatened = self._threatened_by(candidate)
            else:
                cause, struck, unseen_by_clues = self._ask_clues(possible, unseen_by_clues)
                if cause is None or not struck:
                    return Outcome(events, cause, possible, placed)
                event = Event(cause, None, struck)
                threatened = self._needs_over(struck)
            events.append(event)
            possible ^= event.struck
            unseen_by_clues |= event.struck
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

    def _ask_clues(self, possible: int, changed: int) -> tuple[Need | None, int, int]:
        """A changed clue that is impossible or strikes something, what it strikes, and the changes still to look at."""
        best: tuple[Need | None, int] = None, 0
        pending = 0
        for need in self._clues:
            if need.clue and need.scope & changed:
                fillings = fillings_among(self._board, need.clue, need.scope & possible)
                if fillings.is_impossible:
                    return need, 0, 0
                if struck := fillings.kills & possible:
                    pending |= need.scope & changed
                    best = best if best[0] else (need, struck)
        return *best, pending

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
        board, live, gone = self._board, self._live, need.scope & ~possible
        if need.clue:
            possible &= need.scope
            for cell in members(board.cells_of(gone & live & ~wanted)):
                spare = gone & live & ~wanted & board.stack << cell
                fillings = fillings_among(board, need.clue, possible | spare)
                if fillings.is_impossible if not struck else not struck & ~fillings.kills:
                    possible, gone = possible | spare, gone ^ spare
        return gone
