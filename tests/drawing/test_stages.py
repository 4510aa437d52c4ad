from dataclasses import replace

import numpy as np
import pytest

from gridlens.drawing.data_urls import stage_json
from gridlens.drawing.stages import draw_stages
from gridlens.vision.markings import MARKING_HEADS, SIGNS, Markings
from gridlens.vision.values import Clue, Structure
from tests.kinds import sample_of
from tests.pages import CLUE_DOUBT, KENKEN, WALL_DOUBT, answer_for, empty_page, lattice_points, page_with, printed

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


def marked_page(kind, **changes):
    """The picture of a sample, and its reading with markings that show nothing yet."""
    puzzle, _ = sample_of(kind)
    pixels, points = printed(puzzle, cell=30)
    page = page_with(answer_for(puzzle), points)
    places = tuple(2 * side + 3 for side in points.shape[:2])
    heads = {name: np.zeros((*places, depth)).squeeze() for name, depth in MARKING_HEADS.items()}
    heads["is_cell"][:] = heads["sign"][..., 0] = heads["badge"][..., 0] = 1
    markings = Markings(page.boards[0].lattice, **heads | {"family": "other", "certainty": 1, "tile": 1})
    return pixels, replace(page, readings=(replace(page.readings[0], markings=markings, **changes),)), markings


@pytest.mark.parametrize(
    ("kind", "last"), [("kakuro", ["clues"]), ("suguru", ["walls", "regions"]), ("samurai", []), ("futoshiki", [])]
)
def test_a_board_of_any_shape_has_its_stages(kind, last):
    numbers = (Clue((0, 1), np.full((20, 40), 200, np.uint8), {"3": 0.7}),) * (kind == "kakuro")
    pixels, page, markings = marked_page(kind, numbers=numbers)
    stages = draw_stages(pixels, page)
    assert list(stages)[len(SEARCH) :] == ["board", "cells", "marks", *last]
    assert all(stage_json(name, "")["text"] for name in stages)
    rows, columns = markings.lattice.shape
    assert stages["board"].shape[:2] == (84 + round(900 * rows / columns), 900)


def test_a_sign_is_shown_on_its_edge():
    pixels, page, markings = marked_page("futoshiki")
    markings.sign[3, 4] = np.eye(len(SIGNS))[SIGNS.index(">")]
    marks = np.asarray(draw_stages(pixels, page)["marks"], int)[112:]
    rows, columns = np.nonzero(marks[..., 1] - marks[..., 0] > 60)
    assert np.allclose([rows.mean(), columns.mean()], [1.5 * 128, 2 * 128], atol=6)
