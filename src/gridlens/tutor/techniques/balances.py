"""Sums that must be equal, as on an arrow: the least that one can be, against the most that another can."""

from functools import lru_cache, partial
from itertools import permutations
from typing import NamedTuple

from gridlens.model import EqualSums
from gridlens.tutor.arguments import Argument
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, members, union
from gridlens.tutor.deduction import Telling
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words

_LEAST, _MOST = 1, -1


class Part(NamedTuple):
    """Cells of a sum that have one weight and all see each other."""

    weight: int
    cells: tuple[int, ...]


Side = tuple[Part, ...]


def sum_ranges(position: Position) -> list[Argument]:
    board = position.board
    return [
        argument
        for condition in board.conditions
        if isinstance(condition.constraint, EqualSums) and condition.cells & position.empty
        for argument in board.recall(
            ("ranges", condition, condition.cells * board.stack & position.possible, condition.cells & position.empty),
            partial(_ranges, position, condition, condition.constraint),
        )
    ]


def _ranges(position: Position, condition: Condition, constraint: EqualSums) -> list[Argument]:
    """The pairs of sums that rule something out, those with least to spare first."""
    sides = [_side(position.board, condition.order, weights) for weights in constraint.sides]
    least, most = ({side: _total(side, step, position) for side in sides} for step in (_LEAST, _MOST))
    found, false = [], 0
    for low, high in sorted(permutations(sides, 2), key=lambda pair: most[pair[1]] - least[pair[0]]):
        is_tightest = least[low] == max(least.values()) or most[high] == min(most.values())
        if is_tightest and not _cells(low) & _cells(high):
            rules_out, needs = partial(_beyond, low, high), position.gone_from(_cells(low) | _cells(high))
            if new := rules_out(position) & position.live & ~false:
                found.append(Argument(partial(_tell, condition, low, high), rules_out, needs))
                false |= new
    return found


def _side(board: Bitboard, order: list[int], weights: tuple[int, ...]) -> Side:
    parts: list[Part] = []
    for cell, weight in sorted(zip(order, weights, strict=True), key=lambda each: -each[1]):
        if parts and parts[-1].weight == weight and not bitset_of(parts[-1].cells) & ~board.peers[cell]:
            parts[-1] = Part(weight, (*parts[-1].cells, cell))
        elif weight:
            parts.append(Part(weight, (cell,)))
    return tuple(parts)


def _cells(side: Side) -> int:
    return bitset_of(cell for part in side for cell in part.cells)


@lru_cache(maxsize=16384)
def _extremes(domains: tuple[int, ...], step: int) -> tuple[int, ...]:
    """Different values whose sum these cells can't go below, or above. None, if they have too few digits."""
    ends = sorted(members(each)[::step][0] * step for each in domains if each)
    digits = iter(members(union(domains))[::step])
    values = tuple(next((digit + 1 for digit in digits if digit * step >= end), 0) for end in ends)
    return values if all(values) and len(values) == len(domains) else ()


def _values(part: Part, step: int, position: Position) -> tuple[int, ...]:
    return _extremes(tuple(map(position.digits_at, part.cells)), step)


def _total(side: Side, step: int, position: Position) -> int:
    return sum(part.weight * sum(_values(part, step, position)) for part in side)


def _beyond(low: Side, high: Side, position: Position) -> int:
    """The digits that lift `low` above the most of `high`, or drop `high` below the least of `low`."""
    board, false = position.board, 0
    spare = _total(high, _MOST, position) - _total(low, _LEAST, position)
    for side, step in (low, _LEAST), (high, _MOST):
        for weight, cells in side:
            domains = tuple(map(position.digits_at, cells))
            for cell, digits in zip(cells, _costly(domains, step, spare // weight, board.size), strict=True):
                false |= board.candidates(1 << cell, digits)
    return false


@lru_cache(maxsize=16384)
def _costly(domains: tuple[int, ...], step: int, spare: int, size: int) -> list[int]:
    """For each cell, the digits that take the sum more than `spare` from its extreme."""
    best = sum(_extremes(domains, step))

    def is_costly(at: int, digit: int) -> bool:
        others = tuple(each & ~(1 << digit) for each in domains[:at] + domains[at + 1 :])
        rest = _extremes(others, step)
        return len(rest) == len(others) and (sum(rest) + digit + 1 - best) * step > spare

    return [bitset_of(digit for digit in range(size) if is_costly(at, digit)) for at in range(len(domains))]


def _tell(condition: Condition, low: Side, high: Side, false: int, outcome: str, words: Words) -> Telling:
    position, cells = words.position, _cells(low) | _cells(high)
    sums = [_in_symbols(side, words) for side in (low, high)]
    facts = [f"{sums[0]} {_reach(low, _LEAST, words)}", f"{sums[1]} {_reach(high, _MOST, words)}"]
    # A lone cell's own limit matters only to the other side.
    losing = words.board.cells_of(false)
    facts = [
        fact
        for fact, side in zip(facts, (low, high), strict=True)
        if _cells(side).bit_count() > 1 or losing & ~_cells(side)
    ]
    spare = _total(high, _MOST, position) - _total(low, _LEAST, position)
    is_shared = any(_cells(side).bit_count() > 1 and losing & _cells(side) for side in (low, high))
    ending = f". That leaves {spare or 'nothing'} to spare" if is_shared and len(facts) > 1 else ""
    equation = " = ".join(sorted(sums, key=len))
    text = f"{condition.constraint.name} says that {equation}. {', and '.join(facts)}{ending}, so {outcome}."
    return Telling(text, words.cells(cells), cells, position.within(cells) & ~false, term=condition.constraint.term)


def _in_symbols(side: Side, words: Words) -> str:
    return " + ".join(f"{weight}×" * (weight > 1) + words.cell(cell) for weight, cells in side for cell in cells)


def _reach(side: Side, step: int, words: Words) -> str:
    """Such as "is at least 1+2+1 = 4"."""
    position = words.position
    terms = [
        f"{part.weight}×" * (part.weight > 1) + words.value(v) for part in side for v in _values(part, step, position)
    ]
    extreme = ("at least " if step == _LEAST else "at most ") * bool(_cells(side) & position.empty)
    total = str(_total(side, step, position))
    return f"is {extreme}{total}" if terms == [total] else f"is {extreme}{'+'.join(terms)} = {total}"
