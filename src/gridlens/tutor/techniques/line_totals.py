"""Each cage gives an area one of a few sums or products, and together they must make its total."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gridlens.phrases import listed
from gridlens.tutor.areas import Area, Fold, areas_of, folded
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.fillings import Way, fillings_of
from gridlens.tutor.narrowing import Limit, narrowed
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words

_PARITIES = "even", "odd"
_MOST_CHOICES = 16
"""How many mixtures of the other cages' shares a reader is asked to go through."""


class Part(NamedTuple):
    """What a cage can give an area: a share for each of its ways, or no shares if that is unknown."""

    cage: Clue
    by_way: list[int]
    shares: frozenset[int]


def parity(position: Position, houses: int) -> Iterator[Deduction]:
    for area, parts, needs in _areas(position, "+", houses):
        undecided = [part for part in parts if len({share % 2 for share in part.shares}) != 1]
        if len(undecided) == 1:
            cage = undecided[0].cage
            allows, reason = partial(_ways_giving, "+", area, cage, by_parity=True), partial(_why_parity, area, cage)
            yield from narrowed(position, cage, Limit(allows, reason, needs, area.cells))


def line_total(position: Position, op: Fold, houses: int) -> Iterator[Deduction]:
    for area, parts, needs in _areas(position, op, houses):
        for part in parts:
            wanted = _wanted(position, op, area, [other for other in parts if other is not part])
            if wanted and not part.shares <= wanted:
                allows, reason = partial(_ways_giving, op, area, part.cage), partial(_why_share, op, area, part.cage)
                yield from narrowed(position, part.cage, Limit(allows, reason, needs, area.cells))


def _areas(position: Position, op: Fold, houses: int) -> Iterator[tuple[Area, list[Part], int]]:
    """Those whose empty cells are all in cages, with the parts and the candidates that those have lost."""
    board = position.board
    uncaged = position.empty & ~union(cage.cells for cage in board.separate_cages)
    for area in areas_of(board, op):
        if len(area.houses) <= houses and not area.cells & uncaged:
            parts = _parts(position, op, area)
            yield area, parts, position.gone_from(union(part.cage.cells for part in parts))


def _parts(position: Position, op: Fold, area: Area) -> list[Part]:
    stack, possible = position.board.stack, position.live | position.placed
    return [
        position.board.recall(
            ("part", op, cage, cage.cells & area.cells, cage.cells * stack & possible),
            partial(_part, position, op, area, cage),
        )
        for cage in area.inside + area.crossing
        if cage.cells & area.cells & position.empty
    ]


def _part(position: Position, op: Fold, area: Area, cage: Clue) -> Part:
    board, fillings = position.board, fillings_of(position, cage)
    if not cage.cells & ~area.cells:
        by_way = [folded(op, list(way.combination)) for way in fillings.ways]
        return Part(cage, by_way, frozenset([cage.target] if cage.op == op else by_way))
    scope = area.cells * board.stack
    ways = fillings.ways if fillings.exact else ()
    by_way = [folded(op, [each // board.area + 1 for each in members(way.uses & scope)]) for way in ways]
    return Part(cage, by_way, frozenset(by_way))


def _split(position: Position, op: Fold, area: Area, cage: Clue) -> tuple[Part, list[Part]]:
    parts = _parts(position, op, area)
    return next(part for part in parts if part.cage == cage), [part for part in parts if part.cage != cage]


def _settled(position: Position, area: Area) -> list[int]:
    """The area's values that belong to no part."""
    unsettled = area.cells & position.empty
    parts = union(cage.cells for cage in area.inside + area.crossing if cage.cells & unsettled)
    return position.values_in(area.cells & ~parts)


def _wanted(position: Position, op: Fold, area: Area, others: list[Part]) -> set[int]:
    """The shares that the other parts may leave over. None at all, if they are too many to go through."""
    if not 0 < folded("*", [len(part.shares) for part in others]) <= _MOST_CHOICES:
        return set()
    taken = {folded(op, _settled(position, area))}
    for part in others:
        taken = {folded(op, [so_far, share]) for so_far in taken for share in part.shares}
    total = area.total(position.board.size, op)
    if op == "+":
        return {total - each for each in taken if each < total}
    return {total // each for each in taken if total % each == 0}


def _ways_giving(op: Fold, area: Area, cage: Clue, position: Position, by_parity: bool = False) -> Sequence[Way]:
    """The ways of a cage whose share the other parts may leave over."""
    part, others = _split(position, op, area, cage)
    wanted = {_parity_wanted(position, area, others)} if by_parity else _wanted(position, op, area, others)
    ways = zip(fillings_of(position, cage).ways, part.by_way, strict=False)
    return [way for way, share in ways if (share % 2 if by_parity else share) in wanted]


def _why_share(op: Fold, area: Area, cage: Clue, words: Words) -> tuple[str, str]:
    part, others = _split(words.position, op, area, cage)
    terms = [f"{_numbers(other.shares)} for {_name(words, area, other.cage)}" for other in others]
    if settled := _settled(words.position, area):
        terms.append(f"{folded(op, settled)} for the other filled cell{'s' if len(settled) > 1 else ''}")
    wanted = _wanted(words.position, op, area, others)
    text = f"{area.total_in_words(words, op)}. " + (f"Count {'; '.join(terms)}. " if terms else "")
    text += (
        f"The rest comes from {_name(words, area, cage, in_full=True)}. It can be "
        f"{_numbers(part.shares & wanted)}, but never {_numbers(part.shares - wanted)}"
    )
    return text, words.houses(area.houses)


def _parity_wanted(position: Position, area: Area, others: list[Part]) -> int | None:
    parities = [{share % 2 for share in part.shares} for part in others]
    if any(len(each) != 1 for each in parities):
        return None
    return (area.total(position.board.size, "+") + sum(_settled(position, area)) + sum(map(sum, parities))) % 2


def _why_parity(area: Area, cage: Clue, words: Words) -> tuple[str, str]:
    _, others = _split(words.position, "+", area, cage)
    facts = [
        f"an {_PARITIES[min(part.shares) % 2]} sum from {_name(words, area, part.cage)} ({_numbers(part.shares)})"
        for part in others
    ]
    if settled := _settled(words.position, area):
        facts.append(f"an {_PARITIES[sum(settled) % 2]} sum from what else is filled ({sum(settled)})")
    text = f"{area.total_in_words(words, '+')}, which is {_PARITIES[area.total(words.board.size, '+') % 2]}. "
    text += f"That total includes {listed(facts)}. " if facts else ""
    wanted = _PARITIES[_parity_wanted(words.position, area, others) or 0]
    text += f"So the rest is {wanted}, and it comes from {_name(words, area, cage, in_full=True)}"
    return text, words.houses(area.houses)


def _name(words: Words, area: Area, cage: Clue, in_full: bool = False) -> str:
    if not cage.cells & ~area.cells:
        return words.cage(cage)
    return words.cells(cage.cells & area.cells) + (f", in {words.cage(cage)}" if in_full else "")


def _numbers(numbers: frozenset[int]) -> str:
    return listed(map(str, sorted(numbers)), "or")
