"""Each cage gives an area one of a few sums or products, and together they must make its total."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from gridlens.phrases import listed
from gridlens.tutor.areas import Area, Fold, areas_of, folded
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.fillings import Way, fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.techniques.neighbours import narrowed
from gridlens.tutor.words import Words

_PARITIES = "even", "odd"
_MOST_CHOICES = 16
"""How many mixtures of the other cages' shares a reader is asked to go through."""


class Part(NamedTuple):
    """What a cage can give an area: a share for each of its ways, or no shares if that is unknown."""

    by_way: list[int]
    shares: frozenset[int]


def line_total(position: Position, op: Fold, houses: int, by_parity: bool = False) -> Iterator[Deduction]:
    """In the areas whose empty cells are all in cages. `by_parity` asks only whether each share is odd or even."""
    uncaged = position.empty & ~union(cage.cells for cage in position.board.separate_cages)
    for area in areas_of(position.board, op):
        if len(area.houses) <= houses and not area.cells & uncaged:
            parts = _parts(position, area)
            for cage, part in parts.items():
                if 0 < len(_fitting(position, area, parts, cage, by_parity)) < len(part.shares):
                    allows = partial(_ways_giving, area, cage, by_parity)
                    reason = partial(_why_parity if by_parity else _why_share, area, cage)
                    needs = position.gone_from(union(each.cells for each in parts))
                    yield from narrowed(position, cage, allows, reason, needs, area.cells)


def _parts(position: Position, area: Area) -> dict[Clue, Part]:
    board, parts = position.board, {}
    for cage in area.cages_over(position.empty):
        key = "part", area.op, cage, cage.cells & area.cells, cage.cells * board.stack & position.possible
        parts[cage] = board.recall(key, partial(_part, position, area, cage))
    return parts


def _part(position: Position, area: Area, cage: Clue) -> Part:
    op, board, fillings = area.op, position.board, fillings_of(position, cage)
    if not cage.cells & ~area.cells:
        by_way = [folded(op, list(way.combination)) for way in fillings.ways]
        return Part(by_way, frozenset([cage.target] if cage.op == op else by_way))
    scope = area.cells * board.stack
    ways = fillings.ways if fillings.exact else ()
    by_way = [folded(op, [each // board.area + 1 for each in members(way.uses & scope)]) for way in ways]
    return Part(by_way, frozenset(by_way))


def _fitting(position: Position, area: Area, parts: dict[Clue, Part], cage: Clue, by_parity: bool) -> set[int]:
    """The cage's shares that the other parts can bring to the total. None, if those are too many to go through."""
    others = [part.shares for other, part in parts.items() if other != cage]
    if by_parity and any(len({share % 2 for share in shares}) != 1 for shares in others):
        return set()
    if not by_parity and not 0 < prod(map(len, others)) <= _MOST_CHOICES:
        return set()
    settled = area.values_beside(list(parts), position)
    if by_parity:
        rest = area.total - sum(settled) - sum(map(min, others))
        return {share for share in parts[cage].shares if share % 2 == rest % 2}
    taken = {folded(area.op, [*settled, *shares]) for shares in product(*others)}
    return {share for share in parts[cage].shares for each in taken if folded(area.op, [share, each]) == area.total}


def _ways_giving(area: Area, cage: Clue, by_parity: bool, position: Position) -> Sequence[Way]:
    parts = _parts(position, area)
    fitting = _fitting(position, area, parts, cage, by_parity)
    ways = zip(fillings_of(position, cage).ways, parts[cage].by_way, strict=False)
    return [way for way, share in ways if share in fitting]


def _why_share(area: Area, cage: Clue, words: Words) -> tuple[str, str]:
    parts = _parts(words.position, area)
    terms = [f"{_numbers(parts[other].shares)} for {_name(words, area, other)}" for other in parts if other != cage]
    if settled := area.values_beside(list(parts), words.position):
        terms.append(f"{folded(area.op, settled)} for the other filled cell{'s' if len(settled) > 1 else ''}")
    fitting = _fitting(words.position, area, parts, cage, by_parity=False)
    text = f"{area.total_in_words(words)}. " + (f"Count {'; '.join(terms)}. " if terms else "")
    text += f"The rest comes from {_name(words, area, cage, in_full=True)}. "
    text += f"To make {area.total}, it can be {_numbers(fitting)}, but never {_numbers(parts[cage].shares - fitting)}"
    return text, words.houses(area.houses)


def _why_parity(area: Area, cage: Clue, words: Words) -> tuple[str, str]:
    parts = _parts(words.position, area)
    fixed = [other for other in parts if other.op == "+" and not other.cells & ~area.cells and other != cage]
    others = [(_name(words, area, each), part.shares) for each, part in parts.items() if each not in [cage, *fixed]]
    if known := sum(other.target for other in fixed) + sum(area.values_beside(list(parts), words.position)):
        others.append(("the printed sums and filled cells", frozenset([known])))
    rest = area.total - sum(min(shares) for _, shares in others)
    text = f"{area.total_in_words(words)}, which is {_PARITIES[area.total % 2]}. "
    for parity, name in enumerate(_PARITIES):
        if alike := [f"{source} ({_numbers(shares)})" for source, shares in others if min(shares) % 2 == parity]:
            text += f"An {name} sum comes from {'each of ' * (len(alike) > 1)}{listed(alike)}. "
    text += f"So the rest is {_PARITIES[rest % 2]}, and it comes from {_name(words, area, cage, in_full=True)}"
    return text, words.houses(area.houses)


def _name(words: Words, area: Area, cage: Clue, in_full: bool = False) -> str:
    if not cage.cells & ~area.cells:
        return words.cage(cage)
    return words.cells(cage.cells & area.cells) + (f", in {words.cage(cage)}" if in_full else "")


def _numbers(numbers: Iterable[int]) -> str:
    return listed(map(str, sorted(numbers)), "or")
