"""Puts moves into words."""

from collections.abc import Iterator, Sequence

from gridlens.results import Candidate, Link, Step
from gridlens.tutor.bitsets import members
from gridlens.tutor.path import RatedDeduction
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, capital

_MAX_REMINDERS = 8


def told(position: Position, moves: Sequence[RatedDeduction], alphabet: Sequence[str]) -> Iterator[Step]:
    """Each move in the position that those before it give."""
    for move in moves:
        yield step_of(move, Words(position, alphabet))
        position = move.deduction.applied_to(position)


def step_of(move: RatedDeduction, words: Words) -> Step:
    board, deduction = words.board, move.deduction

    def spelled(candidate: int) -> Candidate:
        digit, cell = divmod(candidate, board.area)
        return *board.coordinates[cell], digit + 1

    telling = deduction.tell(words)
    return Step(
        technique=move.technique.name,
        text=capital(telling.text) + _reminder(deduction.needs, words),
        cells=tuple(board.coordinates[cell] for cell in members(telling.cells)),
        place=() if deduction.place is None else (spelled(deduction.place),),
        remove=tuple(sorted(map(spelled, members(deduction.remove)))),
        trial=move.technique.is_trial,
        where=f"Look at {telling.where}.",
        uses=tuple(sorted(map(spelled, members(telling.uses)))),
        links=tuple(Link(spelled(start), spelled(end), strong) for start, end, strong in telling.links),
    )


def _reminder(needs: int, words: Words) -> str:
    """Why the candidates are missing that a reader who looks only along houses and cages would still expect."""
    pairs = sorted(words.position.far_blockers(needs))
    more = ", among others" if len(pairs) > _MAX_REMINDERS else ""
    return f" Note that {words.sights(pairs[:_MAX_REMINDERS])}{more}." if pairs else ""
