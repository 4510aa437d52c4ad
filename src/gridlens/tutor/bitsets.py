"""Sets of small numbers, held as the bits of one integer."""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_


def members(bitset: int) -> list[int]:
    """The numbers in a set, smallest first."""
    found = []
    while bitset:
        top = bitset.bit_length() - 1
        found.append(top)
        bitset ^= 1 << top
    found.reverse()
    return found


def first(bitset: int) -> int:
    """The smallest number in a set that is not empty."""
    return (bitset & -bitset).bit_length() - 1


def bitset_of(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def union(bitsets: Iterable[int]) -> int:
    return reduce(or_, bitsets, 0)


def common(bitsets: Iterable[int]) -> int:
    """What all the sets share. Of no sets, that is everything: -1."""
    return reduce(and_, bitsets, -1)
