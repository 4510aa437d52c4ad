from random import Random

import pytest

from benchmarks.peers import PEERS
from gridlens.formats import puzzle_to_line
from gridlens.generating import make_puzzle


@pytest.mark.parametrize("name", PEERS)
def test_a_peer_answers_each_line_in_order(name):
    peer = PEERS[name]
    if not peer.installed:
        pytest.skip(f"{name} is not installed")
    puzzle, grid = make_puzzle("sudoku", 9, Random(1), givens=36)
    solution = puzzle_to_line(grid)
    clashing = "11".ljust(81, ".")
    no_place_for_a_nine = "12345678.........9".ljust(81, ".")
    two_digits_missing = solution.replace("1", ".").replace("2", ".")

    answers = peer.solve([clashing, puzzle_to_line(puzzle.givens), no_place_for_a_nine, two_digits_missing])

    assert answers[:3] == [None, solution, None]
    assert (answers[3] is None) == peer.proves_uniqueness
