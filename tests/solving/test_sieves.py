"""Each sieve against all the fillings of small domains."""

from itertools import combinations, product
from random import Random

import pytest

from gridlens.model import Arithmetic, EqualSums, Pattern, makes_target
from gridlens.model.constraints import Automaton
from gridlens.solving.cages import cage_sieve
from gridlens.solving.patterns import pattern_sieve
from gridlens.solving.sieves import values_in
from gridlens.solving.sums import sum_sieve


def a_cage(rng, size, values, groups):
    op = rng.choice("-*/?")
    target = next((target for target in rng.sample(range(60), 60) if makes_target(op, target, values)), 12)
    return Arithmetic("", (), op, target).holds, cage_sieve(size, len(values), op, target, groups)


def a_sum(rng, size, values, groups):
    total, length = sum(values) + rng.choice([0, 0, 1]), len(values)
    sides = ((1,) * length, 0), ((0,) * length, total)
    return Arithmetic("", (), "+", total).holds, sum_sieve(size, sides, groups)


def equal_sums(rng, size, values, groups):
    sides = tuple(tuple(rng.choices([0, 0, 0, 1, 1, 2], k=len(values))) for _ in range(rng.choice([2, 2, 3])))
    return EqualSums("", (), sides, "").holds, sum_sieve(size, tuple((side, 0) for side in sides), groups)


def a_pattern(rng, size, values, groups):
    moves = {key: rng.choice([None, 0, 1, 2, 3]) for key in product(range(4), range(1, size + 1))}
    automaton = Automaton(0, lambda *key: moves[key], lambda state: state < 2)
    return Pattern("", (), automaton, "").holds, pattern_sieve(size, len(values), automaton, groups)


@pytest.mark.parametrize("make", [a_cage, a_sum, equal_sums, a_pattern])
def test_a_sieve_keeps_every_filling_and_rejects_single_values_that_fail(make):
    rng, outcomes = Random(0), set()
    for _ in range(150):
        size, length = rng.choice([4, 6, 9, 9, 16]), rng.randint(1, 6)
        groups = rng.choice([(), (tuple(range(length)),), (tuple(range(length))[:3], tuple(range(length))[-2:])])
        options = [rng.sample(range(1, size + 1), rng.randint(1, 3)) for _ in range(length)]
        first = [each[0] for each in options]
        holds, sieve = make(rng, size, list(map(rng.choice, options)), groups)
        pairs = [pair for group in groups for pair in combinations(group, 2)]
        fillings = [each for each in product(*options) if all(each[a] != each[b] for a, b in pairs) and holds(each)]
        narrowed = sieve(tuple(sum(1 << value - 1 for value in each) for each in options))
        for values in fillings:
            assert all(domain >> value - 1 & 1 for domain, value in zip(narrowed.domains, values, strict=True))
            assert all(set(values_in(held)) <= {values[at] - 1 for at in group} for group, held in narrowed.musts)
        assert holds(first) or sieve(tuple(1 << value - 1 for value in first)) is None
        outcomes.add((bool(fillings), holds(first)))
    assert {(True, True), (True, False), (False, False)} <= outcomes


def test_a_sieve_finds_the_values_that_a_cage_must_hold():
    narrowed = sum_sieve(9, (((1, 1, 1), 0), ((0, 0, 0), 8)), ((0, 1, 2),))((0b111111111,) * 3)
    assert narrowed == ([0b11111] * 3, [((0, 1, 2), 0b1)])


def test_a_long_sum_knows_which_cells_differ():
    sides, groups = (((1,) * 6, 0), ((0,) * 6, 12)), ((0, 1, 2), (3, 4, 5))
    assert sum_sieve(9, sides, groups)((0b111111111,) * 6).domains == [0b111] * 6
