"""Puts moves into words."""

from collections.abc import Iterator, Sequence

from gridlens.tutor.bitsets import members
from gridlens.tutor.path import Move
from gridlens.tutor.position import Position
from gridlens.tutor.values import Candidate, Link, Step
from gridlens.tutor.words import Words, capital


def told(position: Position, moves: Sequence[Move], alphabet: Sequence[str]) -> Iterator[Step]:
    """Each move in the position that those before it give."""
    for move in moves:
        yield step_of(move, Words(position, alphabet))
        position = move.deduction.applied_to(position)


def step_of(move: Move, words: Words) -> Step:
    board, deduction = words.board, move.deduction

    def spelled(candidate: int) -> Candidate:
        digit, cell = divmod(candidate, board.area)
        return cell // board.size, cell % board.size, digit + 1

    telling = deduction.tell(words)
    return Step(
        technique=move.technique.name,
        text=capital(telling.text),
        cells=tuple(divmod(cell, board.size) for cell in members(telling.cells)),
        place=() if deduction.place is None else (spelled(deduction.place),),
        remove=tuple(sorted(map(spelled, members(deduction.remove)))),
        trial=move.technique.trait == "trial",
        where=f"Look at {telling.where}.",
        uses=tuple(sorted(map(spelled, members(telling.uses)))),
        links=tuple(Link(spelled(start), spelled(end), strong) for start, end, strong in telling.links),
    )
