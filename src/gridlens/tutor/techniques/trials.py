"""The last resort: suppose a candidate, and show that it breaks the puzzle."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import log2

from gridlens.tutor import searches, views
from gridlens.tutor.bitboard import Need
from gridlens.tutor.bitsets import first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.suppositions import Event, Outcome, Refutation, Supposer
from gridlens.tutor.words import Words, capital, number

_WORTH_OF_A_PLACEMENT = 2.0
"""A refutation may be this many times as long as another if it leaves a single."""
_RUNNERS_UP_KEPT = 40
_RUNNERS_UP_TRIED = 8
_SUSPECTS_A_ROUND = 24
_MAX_EVENTS_TOLD = 120
_EVENTS_A_SENTENCE = 3


def forcing_net(position: Position) -> Iterator[Deduction]:
    board = position.board
    if board.has_further_rules:
        return map(_deduction, searches.some_nets(position))
    # With clues or on a large board, trying every candidate is slow. The runners-up of the last search go first.
    runners_up: list[int] = board.recall("runners-up", list) if board.clues or board.area > 81 else []
    runners_up[:] = [candidate for candidate in runners_up if position.live >> candidate & 1]
    found = _nets(position, runners_up[:_RUNNERS_UP_TRIED])
    if not found:
        found = _nets(position, members(position.live))
        runners_up[:] = [each.supposed for each in found[:_RUNNERS_UP_KEPT]]
    return map(_deduction, found)


def _nets(position: Position, suspects: Iterable[int]) -> list[Refutation]:
    """The refutations of those that have one, the most useful for its length first."""
    supposer, decisive = position.view(Supposer), position.view(views.decisive)
    harmless, found = 0, []
    for candidate in suspects:
        if not harmless >> candidate & 1:
            outcome = supposer.follow(candidate, supposer.start)
            if outcome.unmet:
                refutation = supposer.refutation(outcome, outcome.unmet)
                worth = _WORTH_OF_A_PLACEMENT if decisive >> candidate & 1 else 1
                found.append((refutation.length / worth, candidate, refutation))
            else:
                # Whatever it forces leads to no more than it does.
                harmless |= outcome.placed
    return [refutation for _, _, refutation in sorted(found, key=lambda each: each[:2])]


def case_analysis(position: Position) -> Iterator[Deduction]:
    if position.board.has_further_rules:
        yield from map(_deduction, filter(None, [searches.split_refutation(position)]))
        return
    supposer = position.view(Supposer)
    tightest = sorted(supposer.needs, key=lambda need: (need.scope & position.live).bit_count())
    suspects = list(dict.fromkeys(each for need in tightest for each in members(need.scope & position.live)))
    # Each round allows one more split within a split. No proof needs more of them than there are empty cells.
    for depth in range(1, position.empty.bit_count() + 1):
        attempts = (_refute(supposer, each, supposer.start, depth) for each in suspects[: _SUSPECTS_A_ROUND * depth])
        if found := [refutation for refutation in attempts if refutation]:
            yield _deduction(min(found, key=lambda refutation: refutation.length))
            return


def _refute(supposer: Supposer, candidate: int, before: Outcome, depth: int) -> Refutation | None:
    outcome = supposer.follow(candidate, before)
    if outcome.unmet:
        return supposer.refutation(outcome, outcome.unmet)
    undecided = [need for need in supposer.needs if not need.scope & outcome.placed] if depth else []
    if not undecided:
        return None
    need = min(undecided, key=lambda need: (need.scope & outcome.possible).bit_count())
    cases = []
    for option in members(need.scope & outcome.possible):
        case = _refute(supposer, option, outcome, depth - 1)
        if case is None:
            return None
        cases.append(case)
    return supposer.refutation(outcome, need, cases)


def _deduction(refutation: Refutation) -> Deduction:
    strain = 0.2 * log2(refutation.length)
    return Deduction(partial(_tell, refutation), refutation.relies_on, 1 << refutation.supposed, strain=strain)


def _tell(refutation: Refutation, words: Words) -> Telling:
    board, start = words.board, refutation.supposed
    in_full = refutation.length <= _MAX_EVENTS_TOLD and not refutation.is_outline
    story, is_outline = _story(refutation, words, in_full), refutation.is_outline
    text = f"suppose {words.true(1 << start)}. {capital(story)}. So {words.struck(1 << start)}."
    uses = union(1 << event.placed for event in refutation.events if event.placed is not None)
    arrows = [link for event in refutation.events for link in _links_to(event, refutation)]
    cells = board.cells_of(uses | refutation.need.scope & words.position.live)
    return Telling(text, words.cell(start % board.area), cells, uses, tuple(arrows), names_sources=is_outline)


def _links_to(event: Event, refutation: Refutation) -> Iterator[tuple[int, int, bool]]:
    """From each earlier placement, through a candidate that it struck, to the placement that this forces."""
    if event.need and event.placed is not None:
        for earlier in refutation.events:
            if earlier.placed is not None and (struck := earlier.struck & event.need.scope):
                yield earlier.placed, first(struck), False
                yield first(struck), event.placed, True


def _story(refutation: Refutation, words: Words, in_full: bool) -> str:
    events = [clause for event in refutation.events for clause in _clauses(event, words)]
    sentences = ["; ".join(events[at : at + _EVENTS_A_SENTENCE]) for at in range(0, len(events), _EVENTS_A_SENTENCE)]
    lead = f"then {'. Then '.join(sentences)}. Now" if events else "then"
    need = refutation.need
    if not refutation.cases:
        return f"{lead} {_unmet(need, words)}"
    split = f"{lead} either {' or '.join(words.true(1 << case.supposed) for case in refutation.cases)}"
    split += "" if need.house is None else f" (its places in {words.house(need.house)})"
    if not in_full:
        steps = sum(case.length for case in refutation.cases)
        return f"{split}. Each case, split further in the same way, ends in a contradiction: {steps} moves in all"
    cases = [f"If {words.true(1 << case.supposed)}, {_story(case, words, in_full)}" for case in refutation.cases]
    outcome = "Both cases fail" if len(cases) == 2 else f"All {number(len(cases))} cases fail"
    return f"{split}. [{'.] ['.join(cases)}.] {outcome}"


def _clauses(event: Event, words: Words) -> Iterator[str]:
    need, board = event.need, words.board
    if need and need.clue:
        yield f"{words.clue(need.clue)} means that {words.denied(event.struck, words.position.within(need.clue.cells))}"
    elif need:
        cause = "its last candidate" if need.house is None else f"the last place in {words.house(need.house)}"
        yield f"{words.true(1 << (event.placed or 0))} ({cause})"
    if event.placed is not None and (far := event.struck & board.far_peers[event.placed % board.area] * board.stack):
        yield words.false(far, 1 << event.placed)


def _unmet(need: Need, words: Words) -> str:
    digit, cell = divmod(first(need.scope), words.board.area)
    if need.clue:
        return f"{words.clue(need.clue)} can't be {'made' if need.clue in words.board.cages else 'met'}"
    if need.house is None:
        return f"{words.cell(cell)} has no digit left"
    return f"{words.house(need.house)} has no place for {words.digit(digit)}"
