"""The engine and CP-SAT must agree on puzzles with no, one and several solutions."""

from dataclasses import replace
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.cp_sat import Model
from gridlens.generating import make_puzzle
from gridlens.generating.cages import random_cage_cells
from gridlens.generating.grids import random_givens
from gridlens.model import Cage, Puzzle, all_cells, grid_from_values
from gridlens.solving import find_clashes, find_solutions, search
from gridlens.solving.methods.playing import play
from tests.ruled import NAMES, ruled_puzzle

LIMIT = 4
SEEDS = st.integers(0, 2**32)
BOARDS = [
    ("sudoku", 4, {}),
    ("sudoku", 6, {"box": (3, 2)}),
    ("sudoku", 9, {}),
    ("sudoku", 8, {"diagonal": True}),
    ("jigsaw", 6, {}),
    ("killer", 4, {"diagonal": True}),
    ("killer", 6, {}),
    ("kenken", 3, {}),
    ("kenken", 5, {}),
]


def assert_agreement(puzzle):
    found, expected = find_solutions(puzzle, limit=LIMIT, time_limit=600), Model(puzzle).solutions(LIMIT)
    assert found.finished
    assert len(set(found.grids)) == len(found.grids) == len(expected)
    assert all(puzzle.is_solved_by(grid) for grid in (*found.grids, *expected))
    if len(expected) < LIMIT:
        assert set(found.grids) == set(expected)
    if expected:
        assert not find_clashes(puzzle)
    return found.status


def with_given(puzzle, cell, value):
    values = [value if (r, c) == cell else puzzle.givens[r][c] for r, c in all_cells(puzzle.size)]
    return replace(puzzle, givens=grid_from_values(values, puzzle.size))


def loosened(puzzle, rng):
    """Half of the cages, or one given fewer."""
    if puzzle.cages:
        return replace(puzzle, cages=tuple(rng.sample(puzzle.cages, len(puzzle.cages) // 2)))
    return with_given(puzzle, rng.choice([(r, c) for r, c in all_cells(puzzle.size) if puzzle.givens[r][c]]), 0)


def spoiled(puzzle, solution, rng):
    """One more given, which the solution doesn't have."""
    r, c = rng.choice([(r, c) for r, c in all_cells(puzzle.size) if not puzzle.givens[r][c]])
    return with_given(puzzle, (r, c), (solution[r][c] + rng.randrange(puzzle.size - 1)) % puzzle.size + 1)


@pytest.mark.parametrize(("kind", "size", "options"), BOARDS)
def test_every_kind_with_none_one_and_several_solutions(kind, size, options):
    statuses = set()

    @settings(max_examples=8)
    @given(SEEDS)
    def check(seed):
        rng = Random(seed)
        puzzle, solution = make_puzzle(kind, size, rng, **options)
        assert assert_agreement(puzzle) == "solved"
        assert assert_agreement(spoiled(puzzle, solution, rng)) == "none"
        statuses.add(assert_agreement(loosened(puzzle, rng)))

    check()
    assert "multiple" in statuses


@pytest.mark.parametrize(("kind", "size"), [("sudoku", 16), ("jigsaw", 9), ("killer", 9), ("kenken", 9)])
def test_the_largest_boards(kind, size):
    rng = Random(1)
    puzzle, solution = make_puzzle(kind, size, rng, givens=120 if size == 16 else None)
    assert assert_agreement(puzzle) == "solved"
    assert assert_agreement(spoiled(puzzle, solution, rng)) == "none"


@pytest.mark.parametrize("name", NAMES)
def test_every_rule_in_the_table(name):
    puzzle, solution = ruled_puzzle(name)
    assert assert_agreement(puzzle) == "solved"
    assert assert_agreement(spoiled(puzzle, solution, Random(0))) == "none"
    assert play(puzzle, "fast", 600).reached == play(puzzle, "propagate", 600).reached == solution
    assert play(replace(puzzle, givens=(*solution[:3], *puzzle.givens[3:])), "backtrack", 600).reached == solution


def any_clue(cells, solution, rng):
    *rest, largest = sorted(solution[r][c] for r, c in cells)
    clues = [("+", largest + sum(rest)), ("*", largest * prod(rest))]
    if largest >= sum(rest):
        clues += [("-", largest - sum(rest))] * 2
    if largest % prod(rest) == 0:
        clues += [("/", largest // prod(rest))] * 2
    op, target = rng.choice(clues)
    return Cage(cells, "?" if rng.random() < 0.3 else op, target)


@settings(max_examples=60)
@given(SEEDS, st.sampled_from(["kenken", "killer"]), st.booleans())
def test_long_cages_with_any_operator(seed, kind, misprinted):
    rng = Random(seed)
    size = 6 if kind == "killer" else rng.choice([4, 5])
    _, solution = make_puzzle(kind, size, rng)
    shapes = random_cage_cells(solution, rng, (1, 2, 3, 3, 4, 5, 7), distinct=kind == "killer")
    if kind == "killer":
        cages = [Cage(cells, "+", sum(solution[r][c] for r, c in cells)) for cells in shapes]
    else:
        cages = [any_clue(cells, solution, rng) for cells in shapes]
    if misprinted:
        cages[0] = replace(cages[0], target=cages[0].target + 1)
    status = assert_agreement(
        Puzzle(kind=kind, size=size, givens=random_givens(solution, rng, size), cages=tuple(cages))
    )
    assert misprinted or status != "none"


@settings(max_examples=25)
@given(SEEDS, st.sampled_from(["sudoku", "jigsaw", "killer"]))
def test_restarts_neither_lose_nor_repeat_solutions(seed, kind):
    rng = Random(seed)
    puzzle = loosened(make_puzzle(kind, 6, rng)[0], rng)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_QUICK_NODES", 2)
        patch.setattr(search, "_FIRST_RESTART", 1)
        assert assert_agreement(puzzle) != "none"
