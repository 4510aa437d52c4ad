"""The engine and the methods see only constraints, so they solve boards that no kind has."""

from dataclasses import dataclass, replace
from itertools import product
from operator import ne
from random import Random

import pytest

from benchmarks.cp_sat import Model
from gridlens.model import Allowed, Arithmetic, Board, Different, House, Problem, Relation, Rule
from gridlens.solving import find_solutions, find_solutions_within
from gridlens.solving.methods.playing import play


@dataclass(frozen=True)
class Listed(Rule):
    listed: tuple

    def constraints(self, board):
        return self.listed

    def sentence(self, board):
        return ""


@dataclass(frozen=True)
class Stated(Problem):
    board: Board = None
    all_rules: tuple = ()
    givens: tuple = ()


def stated(board, constraints):
    return Stated(board, (Listed(tuple(constraints)),), board.grid_of([0] * len(board.cells)))


def kakuro():
    rows = [(0, 9, 7, 0), (3, 8, 9, 6), (1, 2, 0, 0)]
    board = Board(3, 4, 9, frozenset((r, c) for r in range(3) for c in range(4) if not rows[r][c]))
    runs = [tuple(cell for cell in board.cells if cell[axis] == at) for axis in (0, 1) for at in range(3)]
    return stated(board, [Arithmetic("a sum", run, "+", sum(rows[r][c] for r, c in run), True) for run in runs])


def suguru():
    board, labels = Board(3, 5, 5), ["aabbb", "aacbb", "dcccc"]
    regions = [tuple((r, c) for r, c in board.cells if labels[r][c] == label) for label in "abcd"]
    touching = [(a, b) for a in board.cells for b in board.cells if a < b and max(b[0] - a[0], abs(b[1] - a[1])) == 1]
    sizes = [Allowed("", (cell,), frozenset(range(1, len(cells) + 1))) for cells in regions for cell in cells]
    apart = [Relation("", pair, ne, "", True) for pair in touching]
    return stated(board, [*(Different("", cells) for cells in regions), *sizes, *apart])


def overlapping_grids():
    spans = range(4), range(2, 6)
    holes = frozenset(product(range(6), repeat=2)) - {cell for span in spans for cell in product(span, span)}
    houses = [House("", tuple(product([at], span)), "row") for span in spans for at in span]
    houses += [House("", tuple(product(span, [at])), "column") for span in spans for at in span]
    corners = (0, 0), (0, 2), (2, 0), (2, 2), (2, 4), (4, 2), (4, 4)
    houses += [House("", tuple(product((r, r + 1), (c, c + 1))), "box") for r, c in corners]
    sums = [Arithmetic("a sum", cells, "+", 5, True) for cells in (((2, 0), (2, 1)), ((4, 4), (4, 5)))]
    return stated(Board(6, 6, 4, holes), houses + sums)


@pytest.mark.parametrize("make", [kakuro, suguru, overlapping_grids])
def test_the_engine_finds_what_the_oracle_does(make):
    problem = make()
    found = find_solutions(problem, limit=2000)
    assert 0 < len(found.grids) < 2000
    assert set(found.grids) == set(Model(problem).solutions(2000))
    assert all(map(problem.is_solved_by, found.grids))


@pytest.mark.parametrize("make", [kakuro, suguru, overlapping_grids])
@pytest.mark.parametrize("method", ["fast", "backtrack", "propagate"])
def test_every_method_fills_the_board(make, method):
    blank = make()
    (solution,) = find_solutions_within(blank, 1000, limit=1, rng=Random(0)).grids
    problem = replace(blank, givens=(solution[0], *blank.givens[1:]))
    trace = play(problem, method, 600)
    assert trace.ending == "solved"
    assert trace.reached[0] == solution[0]
