"""Constraints on the one-integer board: the layout enforces those that only forbid repeats, and sieves the rest."""

from collections.abc import Sequence
from functools import lru_cache, partial
from operator import ne
from typing import NamedTuple

from gridlens.model import (
    Allowed,
    Arithmetic,
    Board,
    Constraint,
    Different,
    EqualSums,
    House,
    Pattern,
    Problem,
    Relation,
    Rule,
)
from gridlens.model.problem import constraints_of
from gridlens.solving.layout import Layout
from gridlens.solving.line_sieves import by_automaton, by_equal_sums
from gridlens.solving.sieves import Group, Sieve, any_of, cage_sieve, pair_sieve, table_sieve, values_in

_MAX_REMEMBERED = 1000
_shared_layout = lru_cache(maxsize=8)(Layout)
"""Built once for all the puzzles that have the same houses."""


class Plan(NamedTuple):
    layout: Layout
    sieved: tuple[Constraint, ...]
    """The constraints that the layout doesn't enforce."""


def plan_of(problem: Problem) -> Plan:
    return _plan(problem.board, problem.all_rules)


@lru_cache(maxsize=8)
def _plan(board: Board, rules: tuple[Rule, ...]) -> Plan:
    houses, apart, sieved = [], [], []
    for each in constraints_of(board, rules):
        if isinstance(each, House):
            houses.append(each.cells)
        elif isinstance(each, Different) or (isinstance(each, Relation) and each.allows is ne):
            apart.append(each.cells)
        else:
            sieved.append(each)
    return Plan(_shared_layout(board, tuple(houses), tuple(apart)), tuple(sieved))


class Narrower:
    """Narrows a board by one constraint. A search meets the same domains often, so it remembers its answers."""

    def __init__(self, choices: Sequence[Constraint], layout: Layout) -> None:
        """One of `choices`, which all have the same cells, must be met."""
        self._layout = layout
        self._cells = [layout.number_of[cell] for cell in choices[0].cells]
        sieves = [sieve_of(choice, layout) for choice in choices]
        self._sieve = sieves[0] if len(sieves) == 1 else partial(any_of, sieves)
        self._remembered: dict[int, int] = {}
        self.fields = [layout.field_of(cell) for cell in self._cells]
        self.bits = sum(layout.field_bits[field] for field in self.fields)

    def mask_for(self, board: int) -> int:
        """What the constraint leaves of `board`, as a mask: 0 if it can't be met."""
        own = board & self.bits
        mask = self._remembered.get(own)
        if mask is None:
            if len(self._remembered) >= _MAX_REMEMBERED:
                self._remembered.clear()
            mask = self._remembered[own] = self._work_out_mask(own)
        return mask

    def _work_out_mask(self, own: int) -> int:
        layout, cells, size = self._layout, self._cells, self._layout.size
        domains = [own >> cell * layout.width & layout.every_value for cell in cells]
        narrowed = self._sieve(domains) if all(domains) else None
        if narrowed is None:
            return 0
        mask = layout.start
        for cell, before, after in zip(cells, domains, narrowed.domains, strict=True):
            for value in values_in(before ^ after):
                mask ^= layout.bits_of[cell * size + value]
        for group, held in narrowed.musts:
            for value in values_in(held):
                holders = [cells[at] * size + value for at in group if narrowed.domains[at] >> value & 1]
                mask &= layout.placing_one_of(holders)
        return mask


def sieve_of(constraint: Constraint, layout: Layout) -> Sieve:
    """For one of a plan's `sieved`, with the cells in the constraint's order."""
    match constraint:
        case Arithmetic(cells=cells, op=op, target=target):
            numbers = [layout.number_of[cell] for cell in cells]
            groups = (tuple(range(len(cells))),) if constraint.is_distinct else _groups_sharing_a_house(numbers, layout)
            return cage_sieve(layout.size, len(cells), op, target, groups)
        case Relation(allows=allows):
            return pair_sieve(allows, layout.size)
        case Allowed(values=values):
            return table_sieve(layout.size, 1, [(value,) for value in values])
        case EqualSums(sides=sides):
            return partial(by_equal_sums, sides)
        case Pattern(automaton=automaton):
            return partial(by_automaton, automaton, constraint.is_distinct)
    raise TypeError(f"The engine has no sieve for {constraint}.")


def _groups_sharing_a_house(cells: list[int], layout: Layout) -> tuple[Group, ...]:
    """The largest sets of two or more positions in `cells` that lie in one house."""
    by_house: dict[int, list[int]] = {}
    for position, cell in enumerate(cells):
        for house in layout.houses_at[cell]:
            by_house.setdefault(house, []).append(position)
    groups = {frozenset(group) for group in by_house.values() if len(group) > 1}
    return tuple(sorted(tuple(sorted(group)) for group in groups if not any(group < other for other in groups)))
