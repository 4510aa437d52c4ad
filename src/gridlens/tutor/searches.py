"""Trials on boards with further rules, which are often too wide open to try every candidate at every step.

The search favours the cells where suppositions have failed before, as a solver's does.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from time import monotonic
from typing import NamedTuple

from gridlens.solving import find_solutions
from gridlens.tutor.bitboard import Bitboard, Need, OutOfTimeError
from gridlens.tutor.bitsets import members
from gridlens.tutor.position import Position
from gridlens.tutor.suppositions import Outcome, Refutation, Supposer

_PATIENCE = 1500
"""After so many suppositions that led nowhere, only the likeliest are tried before cases are split."""
_LIKELIEST = 8
_NETS_COMPARED = 3
_MOST_CASES_TOLD = 16


@dataclass
class Experience:
    """What the trials on a board have shown so far."""

    weights: list[float]
    """For each cell, how much it has had to do with contradictions."""
    harmless: int = 0
    """The candidates that led to none when they were last supposed."""
    misses: int = 0


class Case(NamedTuple):
    """A supposition that leaves `need` unmet, or with only these cases."""

    outcome: Outcome
    need: Need
    cases: list["Case"]

    def all_cases(self) -> Iterator["Case"]:
        yield self
        for case in self.cases:
            yield from case.all_cases()


def _experience(board: Bitboard) -> Experience:
    def weight(cell: int) -> float:
        return 1 + sum(1 / clue.cells.bit_count() for clue in board.clues if clue.cells >> cell & 1)

    return board.recall("experience", lambda: Experience(list(map(weight, range(board.area)))))


def some_nets(position: Position) -> list[Refutation]:
    """A few refutations that need no split, the shortest first."""
    experience, supposer = _experience(position.board), position.view(Supposer)
    needs = sorted(supposer.needs, key=lambda need: _slack(position.board, need.scope & position.live))
    suspects = list(dict.fromkeys(each for need in needs for each in members(need.scope & position.live)))
    suspects.sort(key=lambda candidate: experience.harmless >> candidate & 1)
    is_patient = experience.misses < _PATIENCE
    failed = list(islice(_failing(supposer, suspects, experience), _NETS_COMPARED if is_patient else 1))
    found = [supposer.refutation(case.outcome, case.need) for case in failed]
    return sorted(found, key=lambda refutation: refutation.length)


def _failing(supposer: Supposer, suspects: list[int], experience: Experience) -> Iterator[Case]:
    """Once it has one, it looks only a little further."""
    harmless, left = 0, max(_LIKELIEST, _PATIENCE - experience.misses)
    for candidate in suspects:
        if left and not harmless >> candidate & 1:
            experience.harmless &= ~(1 << candidate)
            outcome = supposer.follow(candidate, supposer.start)
            if outcome.unmet:
                yield _blamed(supposer.board, Case(outcome, outcome.unmet, []))
                left = min(left, _LIKELIEST)
            else:
                harmless |= outcome.placed
                experience.harmless |= outcome.placed
                experience.misses, left = experience.misses + 1, left - 1


def _slack(board: Bitboard, options: int) -> float:
    """Low for the options that are few, and in cells that matter."""
    weights, count = _experience(board).weights, options.bit_count()
    ends = (options & -options).bit_length() - 1, options.bit_length() - 1
    return count * count / (weights[ends[0] % board.area] + weights[ends[1] % board.area])


def _blamed(board: Bitboard, case: Case) -> Case:
    weights = _experience(board).weights
    weights[(case.outcome.events[0].placed or 0) % board.area] += 1
    if not case.cases and case.need.house is None:
        cells = members(board.cells_of(case.need.scope))
        for cell in cells:
            weights[cell] += 1 / len(cells)
    return case


def split_refutation(position: Position) -> Refutation | None:
    """That of a false candidate, however many splits it takes. None if the puzzle has a second solution."""
    board, supposer = position.board, position.view(Supposer)
    truth = board.recall("solution", lambda: _solution(board))
    suspects = members(_tightest(supposer, supposer.start).scope & position.live & ~truth)
    case = _refuted(supposer, suspects[0], supposer.start) if suspects else None
    if case is None:
        return None
    if next(islice(case.all_cases(), _MOST_CASES_TOLD, None), None) is None:
        return _in_full(supposer, case)
    gone = board.all_cells * board.stack & ~case.outcome.possible
    events = ([event for each in branch.all_cases() for event in each.outcome.events] for branch in case.cases)
    outlines = [Refutation(each[0].placed or 0, each, case.need, (), gone) for each in events]
    return supposer.refutation(case.outcome, case.need, outlines)._replace(is_outline=True)


def _solution(board: Bitboard) -> int:
    """It only spares the search from supposing what is true. Nothing is deduced from it."""
    grids = find_solutions(board.problem, limit=1, time_limit=board.deadline - monotonic()).grids
    if not grids:
        raise OutOfTimeError
    return Position.start(board, grids[0]).placed


def _tightest(supposer: Supposer, outcome: Outcome) -> Need:
    """Among the cells, and the digits with two places in a house."""
    board, options = supposer.board, outcome.possible
    cells = [need for need in supposer.needs if not need.scope & outcome.placed]
    choices = [need for need in cells if need.house is None or (need.scope & options).bit_count() == 2]
    return min(choices, key=lambda need: _slack(board, need.scope & options), default=Need(0))


def _refuted(supposer: Supposer, candidate: int, before: Outcome) -> Case | None:
    outcome = supposer.follow(candidate, before)
    need = outcome.unmet or _tightest(supposer, outcome)
    if not need.scope:
        return None
    cases = []
    for option in () if outcome.unmet else members(need.scope & outcome.possible):
        if (case := _refuted(supposer, option, outcome)) is None:
            return None
        cases.append(case)
    return _blamed(supposer.board, Case(outcome, need, cases))


def _in_full(supposer: Supposer, case: Case) -> Refutation:
    return supposer.refutation(case.outcome, case.need, [_in_full(supposer, each) for each in case.cases])
