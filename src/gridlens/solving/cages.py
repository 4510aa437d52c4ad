"""Sieves for the cages that multiply, subtract or divide."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations, permutations
from math import comb, prod

from gridlens.model import Operator
from gridlens.solving.sieves import Group, Narrowed, Sieve, Values, combinations_making, values_in
from gridlens.solving.tables import listed_sieve

# Listing fillings costs more than it saves past these counts.
_MAX_MULTISETS = 3500
_MAX_FILLINGS = 6000


@lru_cache(maxsize=2048)
def cage_sieve(size: int, length: int, op: Operator, target: int, groups: tuple[Group, ...]) -> Sieve:
    """The strongest sieve that can be built in a few milliseconds, wherever on the board the cage lies."""
    fillings = _list_fillings(size, length, op, target, groups)
    return partial(_by_bounds, op, target) if fillings is None else listed_sieve(size, length, fillings, groups)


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
