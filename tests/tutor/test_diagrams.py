"""A diagram against a plain list of all fillings."""

from itertools import product
from math import inf
from random import Random

import pytest

from gridlens.tutor import diagrams
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, common, members, union
from tests.tutor.samples import variant
from tests.tutor.test_soundness import as_candidates


def cases(seed):
    """Each condition with some of its candidates, and the fillings that those allow."""
    rng = Random(seed)
    puzzle, solution = variant(rng)
    board = Bitboard(puzzle, inf)
    for condition in board.conditions:
        by_cell = [rng.sample(members(board.stack << cell), 3) for cell in condition.order]
        possible = bitset_of(each for cell in by_cell for each in cell)
        possible |= as_candidates(board, solution) & condition.cells * board.stack * rng.randrange(2)
        choices = product(*(members(possible & board.stack << cell) for cell in condition.order))
        ways = {
            bitset_of(way): union(board.clash[each] for each in way)
            for way in choices
            if condition.constraint.holds([each // board.area + 1 for each in way])
        }
        yield board, condition, possible, {uses: kills for uses, kills in ways.items() if not uses & kills}


@pytest.mark.parametrize("seed", range(6))
def test_a_diagram_has_exactly_the_fillings_of_its_condition(seed):
    for board, condition, possible, ways in cases(seed):
        assert sorted(diagrams.ways_among(board, condition, possible, len(ways))) == sorted(ways)
        assert diagrams.kills_among(board, condition, possible) == (common(ways.values()) if ways else None)
        assert not ways or not diagrams.ways_among(board, condition, possible, len(ways) - 1)


def test_a_diagram_that_would_be_too_large_rules_out_less_and_nothing_wrongly(monkeypatch):
    monkeypatch.setattr(diagrams, "_MOST_STATES", 12)
    monkeypatch.setattr(diagrams, "_diagram", diagrams._diagram.__wrapped__)
    found = [(diagrams.kills_among(*case), common(ways.values())) for *case, ways in cases(0) if ways]
    assert all(not kills & ~exact for kills, exact in found)
    assert any(kills != exact for kills, exact in found)
