"""What all sieves share. A sieve says which values the cells of a constraint can still take, and knows no board.

A *domain* is the set of a cell's possible values, with bit 0 for the value 1.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import ne, or_
from typing import NamedTuple

from gridlens.model import Operator, makes_target

Values = tuple[int, ...]
Group = tuple[int, ...]
"""Positions among a constraint's cells whose values must differ."""


class Narrowed(NamedTuple):
    """The domains that survive, and for some groups the values that they are sure to hold."""

    domains: list[int]
    musts: list[tuple[Group, int]]


Sieve = Callable[[tuple[int, ...]], Narrowed | None]
"""What survives of some cells' domains, or None. It never drops a true value, and is exact on single values."""


@lru_cache(maxsize=1024)
def combinations_making(size: int, length: int, op: Operator, target: int, repeats: int) -> list[Values]:
    """The sorted choices of `length` values that make the target, with no value more than `repeats` times."""
    choices = (combinations if repeats == 1 else combinations_with_replacement)(range(1, size + 1), length)
    return [each for each in choices if makes_target(op, target, each) and all(map(ne, each, each[repeats:]))]


@lru_cache(maxsize=4096)
def values_in(domain: int) -> tuple[int, ...]:
    """The bits that are set in a domain, which are its values less 1."""
    return tuple(bit for bit in range(domain.bit_length()) if domain >> bit & 1)


def any_of(sieves: Sequence[Sieve], domains: tuple[int, ...]) -> Narrowed | None:
    """For a cage that must pass one of several sieves."""
    ways = [narrowed.domains for sieve in sieves if (narrowed := sieve(domains))]
    return Narrowed([reduce(or_, cell) for cell in zip(*ways, strict=True)], []) if ways else None


@cache
def sets_lacking(size: int) -> list[int]:
    """For each value, the sets of values that lack it.

    A *family* of sets is an integer with one bit for each, at the place that the set has as a domain. So one step adds
    a value to all the sets that don't have it yet: `(family & lacking) << (1 << value)`.
    """
    every_set = (1 << (1 << size)) - 1
    return [every_set // ((1 << (1 << value)) + 1) for value in range(size)]


def in_several(domains: Sequence[int]) -> int:
    """The values that two or more of the domains have."""
    seen = shared = 0
    for domain in domains:
        shared |= seen & domain
        seen |= domain
    return shared
