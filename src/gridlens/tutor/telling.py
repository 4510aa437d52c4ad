"""Puts a run of moves into steps, each in words that name the steps which it leans on."""

from collections.abc import Sequence
from math import inf
from time import monotonic

from gridlens.results import Candidate, Link, Step
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, members, union
from gridlens.tutor.glossary import topic
from gridlens.tutor.path import RatedDeduction
from gridlens.tutor.position import Position
from gridlens.tutor.words import MARKS, Words, capital

_MAX_REMINDERS = 8


def told(
    position: Position,
    moves: Sequence[RatedDeduction],
    alphabet: Sequence[str],
    unmarked: int = 0,
    deadline: float = inf,
) -> tuple[Step, ...]:
    """Each move in the position that those before it give. `unmarked` are the candidates that the player removed.

    Past the deadline, a step gives all the facts that it has, and not just those that it needs.
    """
    board = position.board
    board.deadline = inf  # What was found in time is put into words, however long that takes.
    steps: list[Step] = []
    removals = {MARKS: unmarked}
    seen = union(board.clash[each] for each in members(position.placed))
    for move in moves:
        deduction = move.deduction
        if deduction.place is None and not deduction.remove & position.live:
            continue
        # A move found in the same round as the one before it may turn on candidates which that one removed.
        setting = position.restoring(move.position.live) if move.position.live & ~position.live else position
        if move.technique.needs == "conditions" and not deduction.holds(setting):
            setting = move.position  # A rule's reasoning can hold with more candidates and with fewer, yet not between.
        offered = {number: gone for number, removed in removals.items() if (gone := removed & ~seen & ~setting.live)}
        is_hurried = board.has_further_rules and monotonic() > deadline
        leaning = deduction._replace(claim=None) if is_hurried else deduction
        sources = {number: offered[number] for number in leaning.leans_on(setting, offered)}
        steps.append(step_of(move, Words(setting, alphabet, position.live, sources, is_hurried)))
        if deduction.place is None:
            removals[len(steps)] = deduction.remove & position.live
        else:
            seen |= board.clash[deduction.place]
        position = deduction.applied_to(position)
    return tuple(steps)


def spelled(board: Bitboard, candidates: int) -> tuple[Candidate, ...]:
    pairs = (divmod(each, board.area) for each in members(candidates))
    return tuple(sorted((*board.coordinates[cell], digit + 1) for digit, cell in pairs))


def step_of(move: RatedDeduction, words: Words) -> Step:
    board, deduction, live = words.board, move.deduction, words.live
    telling = deduction.tell(words)
    basis = "" if telling.names_sources else words.basis()
    # A step about a rule has just said how its own cells are tied.
    plain = telling.cells * (move.technique.needs == "conditions" and not telling.links)
    links = [link for link in telling.links if live >> link[0] & live >> link[1] & 1]
    title, lesson = telling.topic or topic(move.technique.name, board, telling.term)
    return Step(
        technique=title,
        text=capital(telling.text) + basis + _reminder(deduction.needs, plain, words),
        cells=tuple(board.coordinates[cell] for cell in members(telling.cells)),
        place=() if deduction.place is None else spelled(board, 1 << deduction.place),
        remove=spelled(board, deduction.remove & live),
        trial=move.technique.is_trial,
        where=f"Look at {telling.where}.",
        uses=spelled(board, telling.uses & live),
        links=tuple(Link(spelled(board, 1 << a)[0], spelled(board, 1 << b)[0], strong) for a, b, strong in links),
        rating=move.rating,
        lesson=lesson,
    )


def _reminder(needs: int, plain: int, words: Words) -> str:
    """Why the candidates are missing that a reader who looks only along houses and cages would still expect."""
    pairs = sorted(pair for pair in words.position.far_blockers(needs) if bitset_of(pair) & ~plain)
    more = ", among others" if len(pairs) > _MAX_REMINDERS else ""
    return f" Note that {words.sights(pairs[:_MAX_REMINDERS])}{more}." if pairs else ""
