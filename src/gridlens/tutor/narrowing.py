"""The shape that many cage techniques share: something outside a cage forbids some of its fillings."""

from collections.abc import Callable, Iterator, Sequence

from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import common
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import Way, fillings_of, lacking
from gridlens.tutor.position import Position
from gridlens.tutor.words import MAX_LISTED, Words

Allows = Callable[[Position], Sequence[Way]]
"""The ways that are left, or none if the reason does not hold in that position."""
Reason = Callable[[Words], tuple[str, str]]
"""The sentences that give it, and where to look."""


def narrowed(
    position: Position, cage: Clue, allows: Allows, reason: Reason, needs: int, around: int
) -> Iterator[Deduction]:
    """What the ways that are left rule out, as long as a reader could check it from a list of them.

    `around` are the cells outside the cage that the reason turns on.
    """
    ways, fillings = allows(position), fillings_of(position, cage)
    if not ways or len(ways) == len(fillings.ways):
        return
    news = position.live & ~fillings.kills
    claim = _by_combination if _by_combination(position, cage, ways) & news else _by_arrangement
    struck = claim(position, cage, ways) & news
    remove = struck & position.within(cage.cells) or struck

    def claim_in(other: Position) -> int:
        return claim(other, cage, ways) if (ways := allows(other)) else 0

    def tell(words: Words) -> Telling:
        ways, empty = allows(words.position), cage.cells & words.position.empty
        if claim is _by_combination:
            left = f"the cage with {words.combinations(cage, sorted({way.combination for way in ways}))}"
        else:
            left = f"{words.cells(empty)} as {words.arrangements(empty, ways)}"
        why, where = reason(words)
        text = f"{why}. That leaves {left}, so {words.struck(remove, words.position.within(cage.cells))}."
        return Telling(text, where, cage.cells | around, words.used_by(ways))

    if remove:
        yield Deduction(tell, needs | position.gone_from(cage.cells), remove, claim=claim_in)


def _by_combination(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    """Digits in no combination leave the cage. Those in all of them leave the cells that see all its empty cells."""
    board, combinations = position.board, {way.combination for way in ways}
    if len(combinations) > MAX_LISTED:
        return 0
    wanted, empty = lacking(position, cage, combinations), cage.cells & position.empty
    unused = common(~digits for digits in wanted) & (1 << board.size) - 1
    return board.candidates(empty, unused) | board.candidates(board.seeing(empty), common(wanted))


def _by_arrangement(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    if len(ways) > MAX_LISTED or not fillings_of(position, cage).exact:
        return 0
    return common(way.kills for way in ways)
