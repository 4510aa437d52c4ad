from random import Random

import pytest

from gridlens.generating import make_puzzle
from gridlens.model import Cage, Puzzle, make_rule
from gridlens.solving.implied import Implications
from gridlens.solving.plan import plan_of


def implied_sums(puzzle):
    implications = Implications(plan_of(puzzle))
    return [each for batch in (*implications.batches(), implications.thorough()) for each in batch]


def test_a_row_total_gives_an_innie_and_an_outie():
    cages = (Cage(((0, 0), (0, 1), (0, 2)), "+", 6), Cage(((0, 3), (1, 3)), "+", 6))
    implied = implied_sums(Puzzle(kind="kenken", size=4, cages=cages))
    forced = {
        (each.cells, value) for each in implied for value in range(1, 5) if len(each.cells) == 1 and each.holds([value])
    }
    assert forced == {(((0, 3),), 4), (((1, 3),), 2)}


@pytest.mark.parametrize(("kind", "size"), [("killer", 6), ("killer", 9), ("kenken", 5)])
def test_the_solution_obeys_every_implied_cage(kind, size):
    puzzle, solution = make_puzzle(kind, size, Random(3), diagonal=True)
    implied = implied_sums(puzzle)
    assert implied
    assert all(cage.holds([solution[r][c] for r, c in cage.cells]) for cage in implied)


def test_an_arrow_counts_as_its_circle_in_a_house():
    arrow = make_rule("arrow", cells=[(1, 0), (0, 0), (0, 1), (0, 2)])
    (row,) = [
        each for each in implied_sums(Puzzle(kind="latin", size=4, rules=[arrow])) if each.cells == ((0, 3), (1, 0))
    ]
    assert row.holds([4, 6]) and not row.holds([4, 4])
