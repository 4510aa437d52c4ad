"""Sieves for the values that an automaton must accept."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache, partial

from gridlens.model.constraints import Automaton
from gridlens.solving.sieves import Group, Narrowed, Sieve, in_several, sets_lacking, values_in
from gridlens.solving.tables import MAX_FILLINGS, full_sieve

_MAX_SIZE_WITH_SETS = 12
"""With more values, a family of their sets is too long to carry along, and the layout alone forbids repeats."""

_Move = tuple[int, int, int, int]
"""A value's bit, the mask and the shift that add it to a family of sets, and the next state."""
_Layer = dict[int, list[_Move]]
"""For each state in which a cell may be read, the moves that can lead to acceptance."""


@lru_cache(maxsize=256)
def pattern_sieve(size: int, length: int, automaton: Automaton, groups: tuple[Group, ...]) -> Sieve:
    lacking = sets_lacking(size) if size <= _MAX_SIZE_WITH_SETS and length in map(len, groups) else []
    layers = _layers_of(size, length, automaton, lacking)
    if size**length <= MAX_FILLINGS:
        return full_sieve(size, length, _accepted_fillings(size, layers), groups)
    return partial(_by_paths, layers, lacking)


def _layers_of(size: int, length: int, automaton: Automaton, lacking: list[int]) -> list[_Layer]:
    """The states are numbered, with 0 for the start. With no `lacking`, a family stays 1."""
    states: list[Hashable] = [automaton.start]
    numbers = {automaton.start: 0}

    @cache
    def moves_from(number: int) -> list[_Move]:
        moves = []
        for value in range(size):
            if (state := automaton.step(states[number], value + 1)) is not None:
                if (to := numbers.setdefault(state, len(states))) == len(states):
                    states.append(state)
                moves.append((1 << value, lacking[value], 1 << value, to) if lacking else (1 << value, 1, 0, to))
        return moves

    # The middle of a long line has the same layer again and again.
    @cache
    def after(before: frozenset[int]) -> frozenset[int]:
        return frozenset(move[-1] for number in before for move in moves_from(number))

    @cache
    def layer(before: frozenset[int], alive: frozenset[int]) -> _Layer:
        useful = ((number, [move for move in moves_from(number) if move[-1] in alive]) for number in before)
        return {number: moves for number, moves in useful if moves}

    reached = [frozenset([0])]
    for _ in range(length):
        reached.append(after(reached[-1]))
    layers: list[_Layer] = [{number: [] for number in reached.pop() if automaton.accepts(states[number])}]
    while reached:
        layers.append(layer(reached.pop(), frozenset(layers[-1])))
    return layers[:0:-1]


def _accepted_fillings(size: int, layers: list[_Layer]) -> int:
    """From the last cell back, the fillings of the cells to come that lead from each state to acceptance."""
    endings: dict[int, int] = {}
    for later, layer in enumerate(reversed(layers)):
        endings = {
            state: sum(endings.get(to, 1) << size**later * (bit.bit_length() - 1) for bit, _, _, to in moves)
            for state, moves in layer.items()
        }
    return endings.get(0, 0)


def _by_paths(layers: list[_Layer], lacking: list[int], domains: Sequence[int]) -> Narrowed | None:
    """A value survives if it lies on a path to acceptance. Each state has the family of the sets used to reach it."""
    reached, trail = {0: 1} if layers[0] else {}, []
    for layer, domain in zip(layers, domains, strict=True):
        before, reached, taken = reached, {}, []
        for state, family in before.items():
            for bit, mask, shift, to in layer[state]:
                if bit & domain and (sets := (family & mask) << shift):
                    reached[to] = reached.get(to, 0) | sets
                    taken.append((state, bit, shift, to, sets))
        if not reached:
            return None
        trail.append(taken)
    last, kept = 0, []
    for family in reached.values():
        last |= family
    for taken in reversed(trail):
        wanted, reached, domain = reached, {}, 0
        for state, bit, shift, to, sets in taken:
            if to in wanted and (sets := sets & wanted[to]):
                reached[state] = reached.get(state, 0) | sets >> shift
                domain |= bit
        kept.append(domain)
    # Cells as many as the values are a house, which the layout knows to hold them all.
    shared = in_several(kept) if len(kept) < len(lacking) else 0
    held = sum([1 << value for value in values_in(shared) if not last & lacking[value]])
    return Narrowed(kept[::-1], [(tuple(range(len(kept))), held)])
