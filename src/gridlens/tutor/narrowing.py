"""The shape that many cage techniques share: something outside a cage forbids some of its fillings."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridlens.tutor import cage_words
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import common
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import Way, fillings_of, lacking
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words


class Limit(NamedTuple):
    """A reason why a cage can be filled in only some of its ways."""

    allows: Callable[[Position], Sequence[Way]]
    """The ways that are left, or none if the reason does not hold in that position."""
    reason: Callable[[Words], tuple[str, str]]
    """The sentences that give it, and where to look."""
    needs: int
    cells: int
    """The cells outside the cage that it turns on."""


def narrowed(position: Position, cage: Clue, limit: Limit) -> Iterator[Deduction]:
    """What the ways that are left rule out, as long as a reader could check it from a list of them."""
    ways = limit.allows(position)
    if not ways or len(ways) == len(fillings_of(position, cage).ways):
        return
    for claim in _by_combination, _by_arrangement:
        struck = claim(position, cage, ways) & position.live & ~fillings_of(position, cage).kills
        if remove := struck & position.within(cage.cells) or struck:
            yield _deduction(position, cage, limit, claim, remove)
            return


def _deduction(
    position: Position, cage: Clue, limit: Limit, claim: Callable[[Position, Clue, Sequence[Way]], int], remove: int
) -> Deduction:
    def claim_in(other: Position) -> int:
        return claim(other, cage, ways) if (ways := limit.allows(other)) else 0

    def tell(words: Words) -> Telling:
        ways, empty = limit.allows(words.position), cage.cells & words.position.empty
        if claim is _by_combination:
            left = f"the cage with {cage_words.combinations(words, cage, sorted({way.combination for way in ways}))}"
        else:
            left = f"{words.cells(empty)} as {cage_words.arrangements(words, empty, ways)}"
        reason, where = limit.reason(words)
        text = f"{reason}. That leaves {left}, so {words.struck(remove, words.position.within(cage.cells))}."
        return Telling(text, where, cage.cells | limit.cells, cage_words.used_by(words, ways))

    return Deduction(tell, limit.needs | position.gone_from(cage.cells), remove, claim=claim_in)


def _by_combination(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    """Digits in no combination leave the cage. Those in all of them leave the cells that see all its empty cells."""
    board, combinations = position.board, {way.combination for way in ways}
    if len(combinations) > cage_words.MAX_LISTED:
        return 0
    wanted, empty = lacking(position, cage, combinations), cage.cells & position.empty
    unused = common(~digits for digits in wanted) & (1 << board.size) - 1
    return board.candidates(empty, unused) | board.candidates(board.seeing(empty), common(wanted))


def _by_arrangement(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    if len(ways) > cage_words.MAX_LISTED or not fillings_of(position, cage).exact:
        return 0
    return common(way.kills for way in ways)
