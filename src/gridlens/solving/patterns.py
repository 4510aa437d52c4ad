"""Sieves for the values that an automaton must accept."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache, partial

from gridlens.model.constraints import Automaton
from gridlens.solving.sieves import Group, Narrowed, Sieve, in_several, sets_lacking, values_in
from gridlens.solving.tables import MAX_FILLINGS, full_sieve

_MAX_SIZE_WITH_SETS = 12
"""With more values, a family of their sets is too long to carry along, and the layout alone forbids repeats."""

_Layer = dict[int, list[tuple[int, int]]]
"""For each state in which a cell may be read, the values that can lead to acceptance, with the next state."""
_Moves = dict[int, list[tuple[int, int, int, int]]]
"""A layer whose moves are the value's bit, the mask and shift that add it to a family of sets, and the next state."""


@lru_cache(maxsize=256)
def pattern_sieve(size: int, length: int, automaton: Automaton, groups: tuple[Group, ...]) -> Sieve:
    layers = _layers_of(size, length, automaton)
    if size**length <= MAX_FILLINGS:
        return full_sieve(size, length, _accepted_fillings(size, layers), groups)
    lacking = sets_lacking(size) if size <= _MAX_SIZE_WITH_SETS and length in map(len, groups) else []
    steps = [(1 << value, lacking[value], 1 << value) if lacking else (1 << value, 1, 0) for value in range(size)]
    moves = [{state: [(*steps[value], to) for value, to in ways] for state, ways in each.items()} for each in layers]
    return partial(_by_paths, moves, lacking)


def _layers_of(size: int, length: int, automaton: Automaton) -> list[_Layer]:
    """The states are numbered, with 0 for the start."""
    states: list[Hashable] = [automaton.start]
    numbers = {automaton.start: 0}

    @cache
    def ways_from(number: int) -> list[tuple[int, int]]:
        ways = []
        for value in range(size):
            if (state := automaton.step(states[number], value + 1)) is not None:
                if numbers.setdefault(state, len(states)) == len(states):
                    states.append(state)
                ways.append((value, numbers[state]))
        return ways

    reached = [{0}]
    for _ in range(length):
        reached.append({to for number in reached[-1] for _, to in ways_from(number)})
    layers: list[_Layer] = [{number: [] for number in reached.pop() if automaton.accepts(states[number])}]
    while reached:
        useful = ((number, [way for way in ways_from(number) if way[1] in layers[-1]]) for number in reached.pop())
        layers.append({number: ways for number, ways in useful if ways})
    return layers[:0:-1]


def _accepted_fillings(size: int, layers: list[_Layer]) -> int:
    endings: dict[int, int] = {}
    for later, layer in enumerate(reversed(layers)):
        endings = {
            state: sum(endings.get(to, 1) << size**later * value for value, to in ways) for state, ways in layer.items()
        }
    return endings.get(0, 0)


def _by_paths(layers: list[_Moves], lacking: list[int], domains: Sequence[int]) -> Narrowed | None:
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
