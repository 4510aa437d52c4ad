"""A puzzle with one solution for each rule in the table, in which that rule is needed."""

from dataclasses import replace
from functools import cache
from random import Random

from gridlens.generating.grids import random_solution, thin_givens
from gridlens.generating.recipe import PLAIN
from gridlens.model import RULES, Puzzle, empty_grid, make_rule
from gridlens.solving import find_solutions

# A rule with no fields needs no entry.
FIELDS = {
    "cage": [
        {"cells": [(0, 2), (1, 2), (1, 3), (2, 3), (3, 3)]},
        {"cells": [(3, 3), (3, 2), (2, 2)], "total": 9},
        {"cells": [(3, 2), (4, 2), (4, 3)], "total": 20},
    ],
    "candidates": [{"cells": [(0, 0), (4, 4), (7, 2)], "values": [1, 2]}, {"cells": [(2, 6)], "values": [3, 8, 9]}],
    "thermometer": [{"cells": [(0, 0), (1, 1), (2, 2), (3, 3), (3, 4)]}, {"cells": [(8, 6), (7, 6), (6, 6), (6, 5)]}],
}
NAMES = list(RULES)


def rules_of(name):
    return tuple(make_rule(name, **fields) for fields in FIELDS.get(name, [{}]))


@cache
def ruled_puzzle(*names, seed=0):
    """A 9×9 Sudoku with these rules, and its solution."""
    rng, rules = Random(seed), tuple(rule for name in names for rule in rules_of(name))
    blank = Puzzle(kind="sudoku", size=9, givens=empty_grid(9), rules=rules)
    solution = random_solution(blank, rng)
    while True:
        puzzle = thin_givens(blank, solution, rng, PLAIN)
        if find_solutions(without_rules(puzzle)).status == "multiple":
            return puzzle, solution


def without_rules(puzzle):
    return replace(puzzle, rules=(), diagonal=False)
