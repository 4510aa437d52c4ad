from dataclasses import replace

import numpy as np

from gridlens.drawing.stages import draw_stages
from gridlens.vision.values import Clue, Structure
from tests.pages import CLUE_DOUBT, KENKEN, WALL_DOUBT, answer_for, empty_page, lattice_points, page_with

PICTURE = np.full((440, 550, 3), 200, np.uint8)
SEARCH = ["edges", "threshold", "hough-votes", "hough-raw", "hough-merged", "outline", "lattice"]


def test_the_lattice_is_drawn_where_it_was_found():
    stages = draw_stages(PICTURE, page_with(answer_for(), lattice_points()))
    assert list(stages) == [*SEARCH, "board", "cells"]
    below_header = np.asarray(stages["lattice"], int)[-880:]
    rows, columns = np.nonzero(below_header[..., 1] - below_header[..., 0] > 60)
    assert np.allclose([columns.min(), rows.min(), columns.max(), rows.max()], [100, 120, 820, 840], atol=8)


def test_the_search_is_shown_when_nothing_was_found():
    assert list(draw_stages(PICTURE[:2], empty_page())) == SEARCH


def test_grids_that_are_no_puzzle_are_shown_too():
    page = page_with(answer_for(), lattice_points())
    stages = draw_stages(PICTURE, replace(page, boards=(*page.boards, replace(page.boards[0])), readings=()))
    assert list(stages)[len(SEARCH) :] == ["board-1", "cells-1", "board-2", "cells-2"]


def test_a_caged_board_adds_its_walls_cages_and_clues():
    page = page_with(answer_for(KENKEN), lattice_points(size=3))
    walls, nothing = np.zeros((2, 2, 3)), np.zeros((3, 3))
    walls[1, 0, 2] = 1  # right of r3c1
    clues = (Clue((0, 0), np.full((20, 40), 200, np.uint8), {"5+": 0.7, "": 0.3}),)
    structure = Structure(np.eye(4)[3], walls * 0, walls, nothing, nothing, nothing, clues)
    reading = replace(page.readings[0], structure=structure, doubts=(CLUE_DOUBT, WALL_DOUBT))
    stages = draw_stages(PICTURE, replace(page, readings=(reading,)))
    assert list(stages)[len(SEARCH) :] == ["board", "cells", "walls", "cages", "clues"]

    board = np.asarray(stages["walls"], int)[-924:-24, 24:-24]
    rows, columns = np.nonzero(board[..., 1] - board[..., 0] > 60)
    assert np.allclose([columns.min(), columns.max(), rows.min(), rows.max()], [300, 300, 600, 900], atol=8)
    tints = np.asarray(stages["cages"])[-924:-24, 24:-24][100::300, 200::300].tolist()
    assert tints[0][0] == tints[1][0] != tints[0][1] == tints[0][2]


def test_grids_have_their_puzzles_numbers():
    page = page_with(answer_for(), lattice_points())
    (puzzles,) = page.boards
    other = replace(puzzles, flat=np.zeros_like(puzzles.flat))
    stages, alone = draw_stages(PICTURE, replace(page, boards=(other, puzzles))), draw_stages(PICTURE, page)
    assert np.array_equal(stages["board-1"][200:], alone["board"][200:])
    assert not np.array_equal(stages["board-2"][200:], alone["board"][200:])
