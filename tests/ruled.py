"""A puzzle with one solution for each rule in the table, in which that rule is needed."""

from dataclasses import replace
from functools import cache
from random import Random

from gridlens.model import RULES, Puzzle, make_rule
from gridlens.solving import find_solutions, find_solutions_within


def at(text):
    """Cells from 1, as in "11 12"."""
    return [(int(word[0]) - 1, int(word[1]) - 1) for word in text.split()]


def placed(*texts, **fields):
    return [{"cells": at(text), **fields} for text in texts]


ROW, COLUMN = "21 22 23 24 25 26 27 28 29", "97 87 77 67 57 47 37 27 17"
# A rule with no fields needs no entry.
FIELDS = {
    "cage": [*placed("13 23 24 34 44"), *placed("44 43 33", total=9), *placed("43 53 54", total=20)],
    "candidates": [*placed("11 55 83", values=[1, 2]), *placed("37", values=[3, 8, 9])],
    "thermometer": placed("11 22 33 44 45", "97 87 77 76"),
    "extra-region": placed("22 25 28 52 55 58 82 85 88", "13 14 24 34"),
    "region": placed("33 34 43 44 54", "66 67 76 77"),
    "clone": placed("22 23 32", copy=at("66 67 76")),
    "quadruple": [*placed("33 34 43 44", values=[2, 2, 7]), *placed("67 68 77 78", values=[1, 4, 5, 9])],
    "odd": placed("11 25 44 67 93 88"),
    "even": placed("12 26 45 68 94 87"),
    "minimum": placed("33 34 77"),
    "maximum": placed("22 55 56 91"),
    "column-indexer": placed("11 21 55 79"),
    "row-indexer": placed("11 12 55 97"),
    "box-indexer": placed("11 55 99 38"),
    "difference": [*placed("11 12", "34 44", "77 78"), *placed("56 66", value=3)],
    "ratio": [*placed("11 21", "33 34", "77 87"), *placed("56 57", value=3)],
    "xv": [*placed("11 12", "34 44", value=10), *placed("77 78", "56 66", value=5)],
    "greater-than": placed("11 12", "12 22", "23 22", "44 34", "77 78", "88 78"),
    "pair-sum": [*placed("11 12", "34 44", value=7), *placed("77 78", value=15)],
    "slow-thermometer": placed("12 23 34 45 56 67 78", "91 82 83 74"),
    "arrow": [*placed("11 22 33 34", "55 56 67", "55 45 36"), *placed("92 93 84 75 66", circle=at("91 92"))],
    "renban": placed("22 23 34 45", "66 67 77 76 66"),
    "whispers": [*placed("11 22 33 34 35", "66 67 77 76 66"), *placed("81 82 83", value=4)],
    "palindrome": placed("12 23 34 45 56", "82 83 74 75"),
    "region-sum": placed("22 23 34 35 45", "65 66 67 68 78 77 76 75 65"),
    "between-line": placed("11 12 23 34 35", "77 66 65 54"),
    "lockout": placed("11 12 23 34 35", "77 66 65 54"),
    "entropic-line": placed("11 22 33 44 45 46 57", "83 84"),
    "modular-line": placed("11 22 33 44 45 46 57", "83 84"),
    "nabner": placed("22 23 34 45", "66 67 77"),
    "double-arrow": placed("11 12 23 34 35", "77 66 65 54"),
    "zipper": placed("12 23 34 45 56", "82 83 74 75"),
    "sandwich": [*placed(ROW, value=12), *placed(COLUMN, value=0)],
    "little-killer": [*placed("14 23 32 41", value=12), *placed("94 85 76 67 58 49", value=41)],
    "x-sum": [*placed(ROW, value=12), *placed(COLUMN, value=33)],
    "skyscraper": [*placed(ROW, value=5), *placed(COLUMN, value=2)],
}
COMPANIONS = {"negative-sum": "pair-sum"}
"""It says nothing without them."""
NAMES = [name for name in RULES if RULES[name].needs != "blocks"]


def rules_of(name):
    return tuple(make_rule(name, **fields) for fields in FIELDS.get(name, [{}]))


@cache
def ruled_puzzle(*names, seed=0):
    """A 9×9 Sudoku with these rules, and its solution."""
    names = (*names, *(COMPANIONS[name] for name in names if name in COMPANIONS))
    blank = Puzzle(kind="sudoku", size=9, rules=tuple(rule for name in names for rule in rules_of(name)))
    rng = Random(seed)
    solution = filled(blank, rng)
    while True:
        puzzle = thinned(blank, solution, rng)
        if find_solutions(without_rules(puzzle)).status == "multiple":
            return puzzle, solution


def filled(blank, rng):
    return find_solutions_within(blank, 1_000_000, limit=1, rng=rng).grids[0]


def thinned(blank, solution, rng, nodes=8):
    """With few enough givens to need its rules, and enough to be quick."""
    givens, cells = [list(row) for row in solution], blank.board.cells
    for r, c in rng.sample(cells, len(cells)):
        givens[r][c] = 0
        if find_solutions_within(replace(blank, givens=givens), nodes).status != "solved":
            givens[r][c] = solution[r][c]
    return replace(blank, givens=givens)


def without_rules(puzzle):
    return replace(puzzle, rules=(), diagonal=False)
