"""Sieves at work on the one-integer board."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from gridlens.model import Allowed, Arithmetic, Constraint, EqualSums, Pattern, Relation
from gridlens.solving.cages import cage_sieve
from gridlens.solving.implied import ImpliedSum
from gridlens.solving.patterns import pattern_sieve
from gridlens.solving.plan import Plan
from gridlens.solving.sieves import Group, Sieve, any_of, values_in
from gridlens.solving.sums import sum_sieve
from gridlens.solving.tables import listed_sieve, pair_sieve

_MAX_REMEMBERED = 1000


class Narrower(dict[int, int]):
    """For the `bits` of a board, what one constraint leaves of it, as a mask: 0 if it can't be met.

    A search meets the same domains often, so the masks are remembered.
    """

    def __init__(self, choices: Sequence[Constraint], plan: Plan, check_time: Callable[[], None]) -> None:
        """One of `choices`, which all have the same cells, must be met. `check_time` may raise to end the work."""
        check_time()
        self._check_time = check_time
        self._layout = layout = plan.layout
        cells = [layout.number_of[cell] for cell in choices[0].cells]
        sieves = [sieve_of(choice, plan) for choice in choices]
        self._sieve = sieves[0] if len(sieves) == 1 else partial(any_of, sieves)
        self._starts = [cell * layout.width for cell in cells]
        self._of_cells = [layout.of_cell[cell] for cell in cells]
        self.fields = [start + layout.width for start in self._starts]
        self.bits = sum([layout.field_bits[field] for field in self.fields])

    def __missing__(self, own: int) -> int:
        self._check_time()
        if len(self) >= _MAX_REMEMBERED:
            self.clear()
        layout, every_value = self._layout, self._layout.every_value
        domains = tuple([own >> start & every_value for start in self._starts])
        narrowed = self._sieve(domains) if all(domains) else None
        if narrowed is None:
            self[own] = 0
            return 0
        mask = layout.start
        for bits, before, after in zip(self._of_cells, domains, narrowed.domains, strict=True):
            if before != after:
                mask ^= bits & layout.of_values[before ^ after]
        left = own & mask
        for group, held in narrowed.musts if layout.houses else ():
            for value in values_in(held):
                mask &= layout.placing_one_of[left & sum([1 << self._starts[at] + value for at in group])]
        self[own] = mask
        # Sifting what is left would seldom remove more. But a sieve must itself pass the single values that it leaves.
        if left.bit_count() > len(domains):
            self[left] = mask
        return mask


def sieve_of(constraint: Constraint, plan: Plan) -> Sieve:
    """For any constraint but `Different`, with the cells in its order."""
    size, length = plan.layout.size, len(constraint.cells)
    if constraint.is_distinct:
        groups: tuple[Group, ...] = (tuple(range(length)),)
    else:
        cells = [plan.layout.number_of[cell] for cell in constraint.cells]
        peers = ([1 << at for at, other in enumerate(cells) if plan.peers[one] >> other & 1] for one in cells)
        groups = _groups_of(tuple(map(sum, peers)))
    match constraint:
        case Arithmetic(op="+" | "=", target=target):
            total = min(target, size * length + 1)  # a total is a place in a set of bits
            return sum_sieve(size, (((1,) * length, 0), ((0,) * length, total)), groups)
        case Arithmetic(op=op, target=target):
            return cage_sieve(size, length, op, target, groups)
        case ImpliedSum(sides=sides):
            return sum_sieve(size, sides, groups)
        case EqualSums(sides=weights):
            return sum_sieve(size, tuple((side, 0) for side in weights), groups)
        case Relation(allows=allows):
            return pair_sieve(size, allows)
        case Allowed(values=values):
            return listed_sieve(size, 1, [(value,) for value in values], ())
        case Pattern(automaton=automaton):
            return pattern_sieve(size, length, automaton, groups)
    raise TypeError(f"The engine has no sieve for {constraint}.")


@lru_cache(maxsize=1024)
def _groups_of(peers: tuple[int, ...]) -> tuple[Group, ...]:
    """Groups that between them hold every two positions that differ. Each position's `peers` are bits."""
    others = [set(values_in(bits)) - {own} for own, bits in enumerate(peers)]
    ungrouped, groups = list(map(set, others)), []
    for own, left in enumerate(ungrouped):
        while left:
            group = {own, min(left)}
            joinable = others[own] & others[min(left)]
            while joinable:
                group.add(at := min(joinable))
                joinable &= others[at]
            for at in group:
                ungrouped[at] -= group
            groups.append(tuple(sorted(group)))
    return tuple(groups)
