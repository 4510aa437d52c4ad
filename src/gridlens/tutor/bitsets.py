"""Sets of small numbers, held as the bits of one integer, and the pigeonhole search behind subsets and fish."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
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
    return reduce(or_, [1 << number for number in numbers], 0)


def union(bitsets: Iterable[int]) -> int:
    return reduce(or_, bitsets, 0)


def common(bitsets: Iterable[int]) -> int:
    """What all the sets share. Of no sets, that is everything: -1."""
    return reduce(and_, bitsets, -1)


def small_unions(sets: Sequence[int], count: int, most: int) -> Iterator[tuple[int, int]]:
    """Each choice of `count` sets, none empty, whose union has at most `most` members: its indices and that union."""
    small = [(1 << index, each) for index, each in enumerate(sets) if 0 < each.bit_count() <= most]
    growing = [(0, 0, 0)]
    for left in reversed(range(count)):
        growing = [
            (at + 1, chosen | small[at][0], joined)
            for start, chosen, so_far in growing
            for at in range(start, len(small) - left)
            if (joined := so_far | small[at][1]).bit_count() <= most
        ]
    return ((chosen, joined) for _, chosen, joined in growing)


@lru_cache(maxsize=16384)
def tight_sets(sets: tuple[int, ...], count: int) -> list[tuple[int, int]]:
    """The choices that use up their members, where some other set still has one of those.

    More than half of the sets are never chosen: what is left over would be the same pattern seen from its other side.
    """
    if 2 * count > len(sets) - sets.count(0):
        return []
    return [
        (chosen, joined)
        for chosen, joined in small_unions(sets, count, count)
        if any(each & joined for index, each in enumerate(sets) if not chosen >> index & 1)
    ]
