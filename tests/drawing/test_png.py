from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gridlens.drawing.png import draw_board
from gridlens.generating import make_puzzle
from tests.pages import answer_for


@pytest.mark.parametrize("kind", ["sudoku", "jigsaw", "killer", "kenken"])
def test_answers_are_green_and_only_in_the_empty_cells(kind):
    answer = answer_for(make_puzzle(kind, 6, Random(2))[0])
    pixels = np.asarray(draw_board(answer), int)[32:-32, 32:-32]
    green = (pixels[..., 1] - pixels[..., 0] > 80).reshape(6, 96, 6, 96).any(axis=(1, 3))
    assert (green == (np.array(answer.puzzle.givens) == 0)).all()


def test_only_an_unsolved_board_has_a_caption():
    solved, unsure = draw_board(answer_for()), draw_board(replace(answer_for(), status="unsure"))
    assert solved.shape[1] == len(solved) == unsure.shape[1] < len(unsure)
