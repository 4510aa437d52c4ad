"""Sieves for sums, which know which of their cells differ.

A set of totals is an integer with bit `total` for each.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise
from operator import sub

from gridlens.solving.sieves import Group, Narrowed, Sieve, in_several, sets_lacking, values_in
from gridlens.solving.tables import MAX_FILLINGS, full_sieve

Side = tuple[tuple[int, ...], int]
"""The weight of each cell, which is never negative, and a constant to add."""
_Part = tuple[int, Group]
"""Cells that differ and have the same weight."""


@lru_cache(maxsize=2048)
def sum_sieve(size: int, sides: tuple[Side, ...], groups: tuple[Group, ...]) -> Sieve:
    """All the sides must be equal."""
    length = len(sides[0][0])
    parted = [(constant, _parts_of(weights, groups)) for weights, constant in sides]
    match parted:
        case [(0, [(1, cells)]), (total, [])] if len(cells) == length:
            return partial(_by_sets, size, 1 << min(total, size * size))
    if size**length > MAX_FILLINGS:
        return partial(_by_totals, size, parted)
    fillings = -1
    for (weights, constant), (others, other_constant) in pairwise(sides):
        fillings &= _fillings_making(size, tuple(map(sub, weights, others)), other_constant - constant)
    return full_sieve(size, length, fillings, groups)


@lru_cache(maxsize=4096)
def _fillings_making(size: int, weights: tuple[int, ...], total: int) -> int:
    if not weights:
        return int(total == 0)
    first, rest, run = weights[0], weights[1:], size ** (len(weights) - 1)
    return sum(_fillings_making(size, rest, total - first * (value + 1)) << run * value for value in range(size))


def _parts_of(weights: tuple[int, ...], groups: tuple[Group, ...]) -> list[_Part]:
    """A side's cells, split into few parts."""
    parts = []
    for weight in sorted(set(weights) - {0}):
        left = {position for position, each in enumerate(weights) if each == weight}
        while left:
            part = max(map(left.intersection, groups), key=len, default=None) or {min(left)}
            parts.append((weight, tuple(sorted(part))))
            left -= part
    return parts


def _by_totals(size: int, sides: list[tuple[int, list[_Part]]], domains: Sequence[int]) -> Narrowed | None:
    """Each part keeps the totals with which its side can make one that all sides can."""
    shared, trails = -1, []
    for constant, parts in sides:
        made, trail = 1 << constant, []
        for weight, group in parts:
            own = tuple([domains[position] for position in group])
            totals, before, made = _totals_of(size, own), made, 0
            for total in totals:
                made |= before << weight * total
            trail.append((weight, group, own, totals, before))
        shared &= made
        trails.append(trail)
    if not shared:
        return None
    kept, musts = list(domains), []
    for trail in trails:
        made = shared
        for weight, group, own, totals, before in reversed(trail):
            wanted, made, fitting = made, 0, 0
            for total in totals:
                if earlier := wanted >> weight * total & before:
                    made |= earlier
                    fitting |= 1 << total
            if len(group) == 1:
                kept[group[0]] &= fitting >> 1
            elif narrowed := _by_sets(size, fitting, own):
                for position, domain in zip(group, narrowed.domains, strict=True):
                    kept[position] &= domain
                musts += [(group, held) for _, held in narrowed.musts]
    return Narrowed(kept, musts) if all(kept) else None


@lru_cache(maxsize=1 << 14)
def _totals_of(size: int, domains: tuple[int, ...]) -> list[int]:
    """Those that different values can make."""
    family, making = _families(size, domains)[-1], _sets_making(size)
    least, most = sum([(domain & -domain).bit_length() for domain in domains]), sum(map(int.bit_length, domains))
    return [total for total in range(least, min(most + 1, len(making))) if family & making[total]]


@lru_cache(maxsize=1 << 14)
def _by_sets(size: int, totals: int, domains: tuple[int, ...]) -> Narrowed | None:
    """Exact, for different values that make one of some totals. It follows the sets used so far, there and back."""
    *earlier, last = _families(size, domains)
    alive = last = last & _sets_making_any(size, totals)
    if not alive:
        return None
    kept = []
    for domain in reversed(domains):
        wanted, alive, before = alive, 0, earlier.pop()
        for bit, lacking in _steps(size, domain):
            if sets := wanted >> bit & lacking & before:
                alive |= sets
            else:
                domain ^= bit
        kept.append(domain)
    held = sum([bit for bit, lacking in _steps(size, in_several(kept)) if not last & lacking])
    return Narrowed(kept[::-1], [(tuple(range(len(kept))), held)] if held else [])


def _families(size: int, domains: tuple[int, ...]) -> list[int]:
    """The sets of different values that no cell, the first, the first two and so on can hold."""
    families = [family := 1]
    for domain in domains:
        before, family = family, 0
        for bit, lacking in _steps(size, domain):
            family |= (before & lacking) << bit
        families.append(family)
    return families


@lru_cache(maxsize=4096)
def _steps(size: int, domain: int) -> list[tuple[int, int]]:
    return [(1 << value, sets_lacking(size)[value]) for value in values_in(domain)]


@cache
def _sets_making(size: int) -> list[int]:
    """For each total, the family of the sets that add up to it."""
    families = [1] + [0] * (size * (size + 1) // 2)
    for value in range(size):
        for total in range(len(families) - 1, value, -1):
            families[total] |= families[total - value - 1] << (1 << value)
    return families


@lru_cache(maxsize=1024)
def _sets_making_any(size: int, totals: int) -> int:
    return sum([family for total, family in enumerate(_sets_making(size)) if totals >> total & 1])
