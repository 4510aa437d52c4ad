"""The engine and CP-SAT must agree on small boards with rules drawn at random."""

from contextlib import suppress
from dataclasses import fields, replace
from itertools import product
from random import Random

import pytest

from benchmarks.cp_sat import Model
from gridlens import GridlensError
from gridlens.model import RULES, Puzzle, make_rule
from gridlens.solving import find_clashes, find_solutions, search
from gridlens.solving.methods.playing import play
from tests.ruled import NAMES, filled

LIMIT = 12
STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]
PLACED = [name for name in NAMES if RULES[name].placement != "board"]
EVERYWHERE = [name for name in NAMES if name not in PLACED]


def cells_for(placement, board, rng):
    row, column = first = rng.choice(board.cells)
    if placement == "corner":
        return list(product((row, row + 1), (column, column + 1)))
    if placement in ("side", "diagonal"):
        down, across = rng.choice([step for step in STEPS if all(step) == (placement == "diagonal")])
        return board.ray(board.ray(first, (-down, -across))[-1], (down, across))
    cells = [first]
    for down, across in rng.choices(STEPS, k=1 if placement == "pair" else rng.randint(1, 6)):
        if (cell := (cells[-1][0] + down, cells[-1][1] + across)) in board:
            cells.append(cell)
    return cells


def with_rule(puzzle, name, rng, is_wanted):
    """With the rule, placed and valued at random until that is well formed and wanted; or else as it was."""
    board, sort = puzzle.board, RULES[name]
    for _ in range(1 if sort.placement == "board" else 200):
        cells = cells_for(sort.placement, board, rng)
        values = {
            "cells": cells,
            "value": rng.choice([5, rng.randint(0, 3), rng.randint(0, 15)]),
            "total": rng.randint(1, 21),
            "values": rng.choices(board.values, k=rng.randint(1, 3)),
            "copy": rng.sample(board.cells, len(cells)),
            "circle": rng.choice([None, None, [rng.choice(board.cells), cells[0]]]),
        }
        with suppress(GridlensError):
            rule = make_rule(name, **{field.name: values.get(field.name) for field in fields(sort)})
            if is_wanted(more := replace(puzzle, rules=(*puzzle.rules, rule))):
                return more
    return puzzle


def compared(puzzle):
    """The count of solutions, up to 2."""
    found, expected = find_solutions(puzzle, limit=LIMIT, time_limit=600), Model(puzzle).solutions(LIMIT)
    assert found.finished and len(set(found.grids)) == len(expected)
    assert all(map(puzzle.is_solved_by, found.grids))
    assert not (expected and find_clashes(puzzle))
    for method in ("fast", "propagate"):
        assert play(puzzle, method, 600).ending == ("solved" if expected else "exhausted")
    return min(len(expected), 2)


@pytest.mark.parametrize("is_hasty", [False, True], ids=["as tuned", "restarting and probing at once"])
def test_random_rules_with_none_one_and_several_solutions(is_hasty, monkeypatch):
    if is_hasty:
        for name in ("_QUICK_NODES", "_FIRST_RESTART", "_THOROUGH_AFTER"):
            monkeypatch.setattr(search, name, 1)
    rng, counts, used = Random(int(is_hasty)), set(), set()
    for name in PLACED:
        puzzle = Puzzle(kind="sudoku", size=rng.choice([4, 6, 6]))
        puzzle = with_rule(puzzle, rng.choice(EVERYWHERE), rng, lambda each: find_solutions(each).grids)
        solution = filled(puzzle, rng)
        for other in (name, name, *rng.sample(PLACED, 5)):
            puzzle = with_rule(puzzle, other, rng, lambda each, grid=solution: each.is_solved_by(grid))
        givens = [[value * (rng.random() < 0.1) for value in row] for row in solution]
        puzzle = replace(puzzle, givens=givens)
        counts |= {compared(puzzle), compared(with_rule(puzzle, name, rng, bool))}
        used |= {rule.name for rule in puzzle.rules}
    assert counts == {0, 1, 2}
    assert used >= set(PLACED)
