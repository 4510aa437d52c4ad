"""Exact sieves for a few cells. Each filling is one bit, so that all of them are tested at once."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, product

from gridlens.solving.sieves import Group, Narrowed, Sieve, Values, in_several, values_in

MAX_FILLINGS = 8000
"""Of a full table, which has every filling: in order, and with the last cell changing fastest."""

_Table = list[list[int]]
"""For each cell and value, the fillings that use it."""


def listed_sieve(size: int, length: int, fillings: Sequence[Values], groups: tuple[Group, ...]) -> Sieve:
    table = [[0] * size for _ in range(length)]
    for number, filling in enumerate(fillings):
        bit = 1 << number
        for uses, value in zip(table, filling, strict=True):
            uses[value - 1] |= bit
    return partial(_by_table, table, (1 << len(fillings)) - 1, groups)


@lru_cache(maxsize=256)
def pair_sieve(size: int, allows: Callable[[int, int], bool]) -> Sieve:
    return listed_sieve(size, 2, [pair for pair in product(range(1, size + 1), repeat=2) if allows(*pair)], ())


def full_sieve(size: int, length: int, fillings: int, groups: tuple[Group, ...]) -> Sieve:
    """From some fillings of the full table, less those that repeat a value in a group."""
    fillings &= _without_repeats(size, length, groups)
    return partial(_by_table, _full_table(size, length), fillings, tuple({*groups, tuple(range(length))}))


@cache
def _full_table(size: int, length: int) -> _Table:
    every, table = (1 << size**length) - 1, []
    for run in (size**later for later in reversed(range(length))):
        lowest = every // ((1 << run * size) - 1) * ((1 << run) - 1)
        table.append([lowest << run * value for value in range(size)])
    return table


@lru_cache(maxsize=256)
def _without_repeats(size: int, length: int, groups: tuple[Group, ...]) -> int:
    table, fillings = _full_table(size, length), -1
    for first, second in {pair for group in groups for pair in combinations(group, 2)}:
        fillings &= ~sum(one & other for one, other in zip(table[first], table[second], strict=True))
    return fillings


def _by_table(table: _Table, alive: int, groups: tuple[Group, ...], domains: Sequence[int]) -> Narrowed | None:
    for uses, domain in zip(table, domains, strict=True):
        fitting = 0
        for value in values_in(domain):
            fitting |= uses[value]
        alive &= fitting
    if not alive:
        return None
    kept = []
    for uses, domain in zip(table, domains, strict=True):
        for value in values_in(domain):
            if not uses[value] & alive:
                domain ^= 1 << value
        kept.append(domain)
    return Narrowed(kept, [(group, _held_by(table, group, kept, alive)) for group in groups])


def _held_by(table: _Table, group: Group, domains: list[int], alive: int) -> int:
    held = 0
    for value in values_in(in_several([domains[position] for position in group])):
        holding = 0
        for position in group:
            holding |= table[position][value]
        if holding & alive == alive:
            held |= 1 << value
    return held
