"""The rules that bind two cells, as tables from the digits of one to those of the other."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from gridlens.model import Relation
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, members, union


class Tie(NamedTuple):
    """A relation, seen from one of its cells."""

    source: int
    target: int
    condition: Condition
    relation: Relation
    partners: Callable[[int], int]
    """The digits that the target can have, given those that the source can."""


def ties_of(board: Bitboard) -> list[Tie]:
    def work() -> Iterator[Tie]:
        for each in board.conditions:
            if isinstance(relation := each.constraint, Relation):
                for source, target in each.order, each.order[::-1]:
                    differ = bool(board.peers[source] >> target & 1)
                    partners = _partners(relation.allows, board.size, source == each.order[0], differ)
                    yield Tie(source, target, each, relation, partners)

    return board.recall("ties", lambda: list(work()))


@lru_cache(maxsize=1024)
def _partners(allows: Callable[[int, int], bool], size: int, is_first: bool, differ: bool) -> Callable[[int], int]:
    def goes_with(a: int, b: int) -> bool:
        return not (differ and a == b) and (allows(a + 1, b + 1) if is_first else allows(b + 1, a + 1))

    table = [bitset_of(b for b in range(size) if goes_with(a, b)) for a in range(size)]
    return cache(lambda digits: union(table[digit] for digit in members(digits)))


def false_by(board: Bitboard, tie: Tie, digits: int) -> int:
    """The target's candidates that go with none of these digits of the source."""
    return board.candidates(1 << tie.target, board.all_digits ^ tie.partners(digits))


def consequences(board: Bitboard) -> dict[int, Callable[[int], list[tuple[Condition, int]]]]:
    """For each tied cell, a function from its digits to the ties that then rule something out, and what."""

    def ruled_out(ties: list[Tie], digits: int) -> list[tuple[Condition, int]]:
        return [(tie.condition, false) for tie in ties if (false := false_by(board, tie, digits))]

    return board.recall(
        "consequences", lambda: {at: cache(partial(ruled_out, ties)) for at, ties in by_source(board).items()}
    )


def by_source(board: Bitboard) -> dict[int, list[Tie]]:
    found: dict[int, list[Tie]] = {}
    for tie in ties_of(board):
        found.setdefault(tie.source, []).append(tie)
    return found
