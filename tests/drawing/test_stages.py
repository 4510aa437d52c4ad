from dataclasses import replace

import numpy as np

from gridlens.drawing.stages import draw_stages
from tests.pages import answer_for, empty_page, lattice_points, page_with

PICTURE = np.full((440, 550, 3), 200, np.uint8)
SEARCH = ["edges", "threshold", "hough-raw", "hough-merged", "outline", "lattice"]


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
    stages = draw_stages(PICTURE, replace(page, boards=page.boards * 2, readings=()))
    assert list(stages)[len(SEARCH) :] == ["board-1", "cells-1", "board-2", "cells-2"]
