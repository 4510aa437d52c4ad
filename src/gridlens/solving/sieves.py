"""Which values the cells of a constraint can still take. Knows nothing of the board.

A *domain* is the set of a cell's possible values, with bit 0 for the value 1.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, prod
from operator import ne, or_
from typing import NamedTuple

from gridlens.model import Operator, makes_target

Values = tuple[int, ...]
Group = tuple[int, ...]
"""Positions in a cage whose values must differ."""

# Listing fillings costs more than it saves past these counts.
_MAX_MULTISETS = 3500
_MAX_FILLINGS = 6000
_MAX_DISTINCT_CELLS_IN_TABLE = 3


class Narrowed(NamedTuple):
    """The domains that survive, and for some groups the values that they are sure to hold."""

    domains: list[int]
    musts: list[tuple[Group, int]]


Sieve = Callable[[Sequence[int]], Narrowed | None]
"""What survives of some cells' domains, or None. It never drops a true value, and is exact on single values."""


@lru_cache(maxsize=2048)
def cage_sieve(size: int, length: int, op: Operator, target: int, groups: tuple[Group, ...]) -> Sieve:
    """The strongest sieve that can be built in a few milliseconds, wherever on the board the cage lies."""
    if length > _MAX_DISTINCT_CELLS_IN_TABLE and any(len(group) == length for group in groups):
        choices = combinations_making(size, length, op, target, 1)
        return partial(_by_value_sets, [sum(1 << value - 1 for value in values) for values in choices])
    fillings = _list_fillings(size, length, op, target, groups)
    return partial(_by_bounds, op, target) if fillings is None else table_sieve(size, length, fillings, groups)


@lru_cache(maxsize=64)
def pair_sieve(allows: Callable[[int, int], bool], size: int) -> Sieve:
    return table_sieve(size, 2, [pair for pair in product(range(1, size + 1), repeat=2) if allows(*pair)])


@lru_cache(maxsize=1024)
def combinations_making(size: int, length: int, op: Operator, target: int, repeats: int) -> list[Values]:
    """The sorted choices of `length` values that make the target, with no value more than `repeats` times."""
    choices = (combinations if repeats == 1 else combinations_with_replacement)(range(1, size + 1), length)
    return [each for each in choices if makes_target(op, target, each) and all(map(ne, each, each[repeats:]))]


@lru_cache(maxsize=4096)
def values_in(domain: int) -> tuple[int, ...]:
    """The bits that are set in a domain, which are its values less 1."""
    return tuple(bit for bit in range(domain.bit_length()) if domain >> bit & 1)


def any_of(sieves: Sequence[Sieve], domains: Sequence[int]) -> Narrowed | None:
    """For a cage that must pass one of several sieves."""
    ways = [narrowed.domains for sieve in sieves if (narrowed := sieve(domains))]
    return Narrowed([reduce(or_, cell) for cell in zip(*ways, strict=True)], []) if ways else None


def table_sieve(size: int, length: int, fillings: Sequence[Values], groups: tuple[Group, ...] = ()) -> Sieve:
    """Every filling of a few cells, as one bit in the set of each value that it uses."""
    table = [[0] * size for _ in range(length)]
    for number, filling in enumerate(fillings):
        bit = 1 << number
        for uses, value in zip(table, filling, strict=True):
            uses[value - 1] |= bit
    return partial(_by_table, table, groups)


def _by_table(table: list[list[int]], groups: tuple[Group, ...], domains: Sequence[int]) -> Narrowed | None:
    alive = -1
    for uses, domain in zip(table, domains, strict=True):
        fitting = 0
        for value in values_in(domain):
            fitting |= uses[value]
        alive &= fitting
    if not alive:
        return None
    kept = [
        sum([1 << value for value in values_in(domain) if uses[value] & alive])
        for uses, domain in zip(table, domains, strict=True)
    ]
    return Narrowed(kept, [(group, _held_by(table, group, kept, alive)) for group in groups])


def _held_by(table: list[list[int]], group: Group, domains: list[int], alive: int) -> int:
    seen = shared = held = 0
    for position in group:
        shared |= seen & domains[position]
        seen |= domains[position]
    for value in values_in(shared):
        holding = 0
        for position in group:
            holding |= table[position][value]
        if holding & alive == alive:
            held |= 1 << value
    return held


def _by_value_sets(sets: list[int], domains: Sequence[int]) -> Narrowed | None:
    """From the sets of values that fill a cage without repeats, in whatever order."""
    kept, held = [0] * len(domains), -1
    for values in sets:
        if fitted := _fit_values(values, domains):
            kept = [old | new for old, new in zip(kept, fitted, strict=True)]
            held &= values
    return Narrowed(kept, [(tuple(range(len(kept))), held)]) if kept[0] else None


def _fit_values(values: int, domains: Sequence[int]) -> list[int] | None:
    """The domains if the cells hold exactly `values`, after one round of naked and hidden singles."""
    seen = shared = fixed = 0
    for domain in domains:
        domain &= values
        if not domain:
            return None
        if not domain & (domain - 1):
            if fixed & domain:
                return None
            fixed |= domain
        shared |= seen & domain
        seen |= domain
    if seen != values:
        return None
    fitted = []
    for domain in domains:
        domain &= values
        if domain & (domain - 1):
            domain = domain & ~shared or domain & ~fixed
            if not domain:
                return None
        fitted.append(domain)
    return fitted


def _by_bounds(op: Operator, target: int, domains: Sequence[int]) -> Narrowed | None:
    """For a cage with too many fillings to list: the target must lie between the least and most it can make."""
    lows = [(domain & -domain).bit_length() for domain in domains]
    highs = [domain.bit_length() for domain in domains]
    kept = []
    for position, domain in enumerate(domains):
        fitting = 0
        for value in values_in(domain):
            lows[position] = highs[position] = value + 1
            if _within_reach(op, target, lows, highs):
                fitting |= 1 << value
        if not fitting:
            return None
        lows[position], highs[position] = (fitting & -fitting).bit_length(), fitting.bit_length()
        kept.append(fitting)
    return Narrowed(kept, [])


def _within_reach(op: Operator, target: int, lows: list[int], highs: list[int]) -> bool:
    match op:
        case "+" | "=":
            return sum(lows) <= target <= sum(highs)
        case "*":
            fixed = prod(low for low, high in zip(lows, highs, strict=True) if low == high)
            return target % fixed == 0 and prod(lows) <= target <= prod(highs)
        case "-":
            return 2 * max(lows) - sum(highs) <= target <= 2 * max(highs) - sum(lows)
        case "/":
            return max(lows) ** 2 <= target * prod(highs) and target * prod(lows) <= max(highs) ** 2
        case "?":
            return any(_within_reach(shown, target, lows, highs) for shown in ("+", "*", "-", "/"))


def _list_fillings(size: int, length: int, op: Operator, target: int, groups: tuple[Group, ...]) -> list[Values] | None:
    """Every way to fill the cage, or None if there are too many."""
    if length > 6 or comb(size + length - 1, length) > _MAX_MULTISETS:
        return None
    fillings: list[Values] = []
    for values in combinations_making(size, length, op, target, length):
        fillings += set(permutations(values))
        if len(fillings) > _MAX_FILLINGS:
            return None
    for first, second in {pair for group in groups for pair in combinations(group, 2)}:
        fillings = [filling for filling in fillings if filling[first] != filling[second]]
    return fillings
