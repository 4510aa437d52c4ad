from collections import namedtuple
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from gridlens.model import makes_target
from gridlens.solving.sieves import cage_sieve, values_in

CageShape = namedtuple("CageShape", "size length op target groups")


@st.composite
def cages(draw):
    """Cages short, long and without repeats, so that each sieve gets its turn."""
    length, op = draw(st.integers(1, 8)), draw(st.sampled_from("+-*/?"))
    groups = draw(st.sampled_from([(), (tuple(range(length)),), (tuple(range(min(length, 2))),)]))
    values = st.sets(st.sampled_from([0, 0, 0, 1, 1, 2, 3, 4, 5, 8]), min_size=1, max_size=3)
    domains = [sum(1 << value for value in draw(values)) for _ in range(length)]
    return CageShape(9, length, op, draw(st.integers(0, 24)), groups), domains


def is_filling(shape, values):
    differ = all(len({values[at] for at in group}) == len(group) for group in shape.groups)
    return differ and makes_target(shape.op, shape.target, [value + 1 for value in values])


@settings(max_examples=250)
@given(cages())
def test_a_sieve_keeps_every_filling(cage):
    shape, domains = cage
    narrowed = cage_sieve(*shape)(domains)
    fillings = [values for values in product(*map(values_in, domains)) if is_filling(shape, values)]
    assert narrowed is not None or not fillings
    for values in fillings:
        assert all(domain >> value & 1 for domain, value in zip(narrowed.domains, values, strict=True))
        assert all(set(values_in(held)) <= {values[at] for at in group} for group, held in narrowed.musts)


@settings(max_examples=150)
@given(cages())
def test_a_sieve_rejects_a_full_cage_that_misses_its_target(cage):
    shape, domains = cage
    values = [values_in(domain)[0] for domain in domains]
    accepted = cage_sieve(*shape)([1 << value for value in values]) is not None
    assert is_filling(shape, values) <= accepted <= makes_target(shape.op, shape.target, [v + 1 for v in values])


def test_a_sieve_finds_the_values_that_a_cage_must_hold():
    narrowed = cage_sieve(9, 3, "+", 8, ((0, 1, 2),))([0b111111111] * 3)
    assert narrowed == ([0b11111] * 3, [((0, 1, 2), 0b1)])
