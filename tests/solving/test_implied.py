from random import Random

import pytest

from gridlens.generating import make_puzzle
from gridlens.model import Cage, Puzzle
from gridlens.solving.implied import implied_sums
from gridlens.solving.plan import plan_of


def test_a_row_total_gives_an_innie_and_an_outie():
    cages = (Cage(((0, 0), (0, 1), (0, 2)), "+", 6), Cage(((0, 3), (1, 3)), "+", 6))
    implied = implied_sums(plan_of(Puzzle(kind="kenken", size=4, cages=cages)), thorough=False)
    forced = {
        (each.cells, value) for each in implied for value in range(1, 5) if len(each.cells) == 1 and each.holds([value])
    }
    assert forced == {(((0, 3),), 4), (((1, 3),), 2)}


@pytest.mark.parametrize(("kind", "size"), [("killer", 6), ("killer", 9), ("kenken", 5)])
def test_the_solution_obeys_every_implied_cage(kind, size):
    puzzle, solution = make_puzzle(kind, size, Random(3), diagonal=True)
    implied = implied_sums(plan_of(puzzle), thorough=True) + implied_sums(plan_of(puzzle), thorough=False)
    assert implied
    assert all(cage.holds([solution[r][c] for r, c in cage.cells]) for cage in implied)
