from random import Random

import pytest

from gridlens import GridlensError
from gridlens.generating import REACH, make_puzzle
from gridlens.model import KINDS, all_cells, connected_parts
from gridlens.solving import find_solutions

BOARDS = [
    *[("sudoku", size) for size in (4, 6, 8, 9, 10, 12, 16)],
    *[("jigsaw", size) for size in range(4, 10)],
    *[("killer", size) for size in (4, 6, 9, 12)],
    *[("kenken", size) for size in range(3, 10)],
    *[(kind, size) for kind in ("futoshiki", "skyscrapers", "latin") for size in (3, 4, 6)],
    *[(kind, size) for kind in ("kakuro", "suguru") for size in (5, 8, 12)],
    ("samurai", 21),
]


def count_givens(puzzle):
    return sum(value > 0 for row in puzzle.givens for value in row)


@pytest.mark.parametrize(("kind", "size"), BOARDS)
def test_a_new_puzzle_has_one_solution(kind, size):
    puzzle, solution = make_puzzle(kind, size, Random(size))
    assert (puzzle.kind, puzzle.size) == (kind, size)
    assert puzzle.is_solved_by(solution)
    assert find_solutions(puzzle, time_limit=600).grids == (solution,)
    assert count_givens(puzzle) < size * size / 2


@pytest.mark.parametrize("kind", KINDS)
def test_the_seed_decides_the_puzzle(kind):
    one, again, other = (make_puzzle(kind, REACH[kind].usual, Random(seed)) for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize("kind", ["sudoku", "jigsaw", "killer", "kenken"])
def test_givens_and_diagonals_are_as_asked(kind):
    puzzle, solution = make_puzzle(kind, 6, Random(0), givens=20, diagonal=True)
    assert count_givens(puzzle) == 20
    assert len({solution[i][i] for i in range(6)}) == 6


def test_the_box_is_as_asked():
    assert make_puzzle("sudoku", 8, Random(0), box=(4, 2))[0].box == (4, 2)


@pytest.mark.parametrize("kind", ["killer", "kenken"])
def test_cages_are_connected_and_cover_the_board(kind):
    puzzle, _ = make_puzzle(kind, 9, Random(5))
    assert sorted(cell for cage in puzzle.cages for cell in cage.cells) == all_cells(9)
    assert all(len(connected_parts(cage.cells)) == 1 for cage in puzzle.cages)


def test_regions_are_connected_and_irregular():
    regions = [house.cells for house in make_puzzle("jigsaw", 9, Random(5))[0].houses[18:]]
    assert all(len(connected_parts(cells)) == 1 for cells in regions)
    assert any(len({row for row, _ in cells}) > 3 for cells in regions)


def test_rules_that_no_grid_obeys_are_an_error():
    with pytest.raises(GridlensError, match="No grid exists"):
        make_puzzle("kenken", 2, Random(0), diagonal=True)
