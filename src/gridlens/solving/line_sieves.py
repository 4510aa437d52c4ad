"""Sieves for the constraints that are neither cages nor pairs."""

from collections.abc import Hashable, Sequence
from functools import reduce
from operator import and_, or_

from gridlens.model.constraints import Automaton
from gridlens.solving.sieves import Narrowed, values_in


def by_automaton(automaton: Automaton, forbids_repeats: bool, domains: Sequence[int]) -> Narrowed | None:
    """A value survives if it lies on a path from the start to an accepted state."""
    if forbids_repeats:
        fixed = [domain for domain in domains if not domain & domain - 1]
        if len(set(fixed)) < len(fixed):
            return None
        domains = [domain & ~sum(fixed) if domain & domain - 1 else domain for domain in domains]
    states, layers = {automaton.start}, []
    for domain in domains:
        moves = [(state, value, automaton.step(state, value + 1)) for state in states for value in values_in(domain)]
        layers.append(moves)
        states = {after for _, _, after in moves} - {None}
    alive: set[Hashable] = set(filter(automaton.accepts, states))
    kept = []
    for moves in reversed(layers):
        kept.append(sum({1 << value for _, value, after in moves if after in alive}))
        alive = {before for before, _, after in moves if after in alive}
    return Narrowed(kept[::-1], []) if alive else None


def by_equal_sums(sides: Sequence[Sequence[int]], domains: Sequence[int]) -> Narrowed | None:
    """A value survives if each side can then make a total that all can."""

    def totals(weights: Sequence[int], without: int = -1) -> int:
        made = 1
        for at, (weight, domain) in enumerate(zip(weights, domains, strict=True)):
            if weight and at != without:
                made = reduce(or_, [made << weight * (value + 1) for value in values_in(domain)])
        return made

    shared, kept = reduce(and_, map(totals, sides)), list(domains)
    for weights in sides:
        for at, weight in enumerate(weights):
            if weight:
                rest = totals(weights, at)
                kept[at] = sum(1 << value for value in values_in(kept[at]) if rest << weight * (value + 1) & shared)
    return Narrowed(kept, []) if all(kept) else None
