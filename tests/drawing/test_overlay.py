import numpy as np
import pypdfium2
import pytest
from PIL import Image

from gridlens.drawing.layers import answer_layer
from gridlens.drawing.overlay import draw_answers
from gridlens.reading.scene import Placement
from gridlens.results import Doubt
from tests.kinds import NEW_KINDS, sample_of
from tests.pages import (
    CLASHING_LINE,
    CLUE_DOUBT,
    KENKEN,
    OPEN_LINE,
    WALL_DOUBT,
    answer_for,
    digit_doubt,
    lattice_points,
    printed,
    with_entries,
)


def change(answer, points, paper=235):
    """How much darker or lighter each pixel becomes."""
    drawn = draw_answers(Image.new("RGB", (480, 500), (paper,) * 3), [answer], [Placement(points)])
    return np.asarray(drawn.convert("L"), int) - paper


def middle(pixels, points, row, column, reach=14):
    x, y = points[row : row + 2, column : column + 2].mean(axis=(0, 1)).round().astype(int)
    return pixels[y - reach : y + reach, x - reach : x + reach]


@pytest.mark.parametrize("paper", [255, 100, 50, 0])
def test_legible_digits_fill_exactly_the_empty_cells_of_a_curved_page(paper):
    answer, points = answer_for(), lattice_points(sag=35)
    changed = change(answer, points, paper)
    for row, column in np.ndindex(9, 9):
        contrast = np.abs(middle(changed, points, row, column, reach=9)).max()
        assert contrast == 0 if answer.puzzle.givens[row][column] else contrast > 55


def test_answers_in_shadow_have_a_lighter_halo():
    assert change(answer_for(), lattice_points(), paper=100).max() > 20


def test_a_grey_theme_with_light_print_gets_light_answers():
    answer, points = answer_for(), lattice_points()
    image = Image.new("RGB", (480, 500), (100,) * 3)
    for row, column in np.argwhere(answer.puzzle.givens):
        x, y = points[row, column].astype(int).tolist()
        image.paste("white", (x + 17, y + 10, x + 23, y + 30))
    drawn = np.asarray(draw_answers(image, [answer], [Placement(points)]).convert("L"))
    assert middle(drawn, points, 0, 2).max() > 170


def test_digits_turn_with_the_board():
    points = lattice_points(left=59.5, top=69.5)
    upright, turned = change(answer_for(), points), change(answer_for(), points[::-1, ::-1])
    assert np.abs(upright - turned[::-1, ::-1]).max() < np.abs(upright).max() / 2


def test_entries_stay_readable_and_wrong_ones_get_the_digit_beside_them():
    points = lattice_points()
    changed = change(with_entries(answer_for(), {(0, 2): 4, (0, 3): 9}), points)
    assert not middle(changed, points, 0, 2, reach=18).any()
    assert middle(changed, points, 0, 3, reach=18).any()
    assert not middle(changed, points, 0, 3, reach=4).any()


def test_doubts_and_clashes_are_marked():
    points = lattice_points()
    for answer in (answer_for(doubts=(digit_doubt((0, 0), 6, 5, 0.3),)), answer_for(CLASHING_LINE)):
        assert middle(change(answer, points), points, 0, 0, reach=20).min() < -80


def test_an_answer_that_is_not_certain_carries_a_warning():
    points = lattice_points()
    assert not change(answer_for(), points)[:58].any()
    assert change(answer_for(OPEN_LINE), points)[:58].any()


def test_a_warning_with_no_room_goes_below_the_picture():
    assert change(answer_for(status="unsure"), lattice_points(left=-20, top=-10, cell=58)).shape[0] > 500


def test_answers_leave_the_top_of_every_cell_to_the_clues():
    changed = change(answer_for(KENKEN), lattice_points(0, 0, cell=100, size=3))
    cells = changed[:300, :300].reshape(3, 100, 3, 100)
    assert not cells[:, :37].any()
    assert cells[:, 45:80].any(axis=(1, 3)).all()


def test_a_doubtful_clue_is_highlighted_where_the_page_prints_it():
    answer, points = answer_for(KENKEN, doubts=(CLUE_DOUBT,)), lattice_points(0, 0, cell=100, size=3)
    drawn = draw_answers(Image.new("RGB", (300, 300), "white"), [answer], [Placement(points, clue_cells={(0, 2)})])
    red, _, blue = drawn.getpixel((220, 20))
    assert red > blue + 50 > 150
    assert drawn.getpixel((120, 20)) == (255, 255, 255)


def test_a_doubtful_wall_is_highlighted_on_both_sides():
    changed = change(answer_for(KENKEN, doubts=(WALL_DOUBT,)), lattice_points(0, 0, cell=100, size=3))
    assert changed[[194, 204], 110:190].all()
    assert not changed[193:207, 10:90].any()


def test_a_pdf_gets_the_marks_of_a_photo_as_lines_and_type():
    doubts = (CLUE_DOUBT, WALL_DOUBT, digit_doubt((2, 0), 1, 0, 0.4))
    answer, points = answer_for(KENKEN, doubts=doubts, status="unsure"), lattice_points(cell=100, size=3, sag=15)
    paper = Image.new("RGB", (480, 500), "white")
    page = pypdfium2.PdfDocument(answer_layer(paper, [answer], [Placement(points)]))[0]
    assert not any(isinstance(each, pypdfium2.PdfImage) for each in page.get_objects())
    assert "Unsure, check what is marked" in page.get_textpage().get_text_range()
    on_page, on_photo = page.render().to_pil().convert("RGB"), draw_answers(paper, [answer], [Placement(points)])
    assert np.abs(np.subtract(on_page.reduce(20), on_photo.reduce(20), dtype=int)).max() < 60
    assert on_page.getpixel((150 + 60, 60 + 25))[2] < 200 < on_page.getpixel((150 + 60, 60 + 25))[0]


def test_a_frame_is_open_where_a_clue_is_printed():
    answer = answer_for(KENKEN, doubts=(digit_doubt((0, 0), 1, 0, 0.4),))
    changed = change(answer, lattice_points(0, 0, cell=100, size=3))
    assert not changed[:33, :55].any()
    assert changed[50, 92] < -80


def drawn_on_its_board(puzzle, tile=1, **changes):
    """Which pixels change, by cell of the board and of the two rings round it."""
    pixels, points = printed(puzzle)
    drawn = draw_answers(Image.fromarray(pixels), [answer_for(puzzle, **changes)], [Placement(points, tile)])
    changed = np.abs(np.asarray(drawn, int)[: len(pixels)] - pixels).max(axis=2) > 30
    return changed.reshape(len(pixels) // 60, 60, -1, 60).swapaxes(1, 2)


@pytest.mark.parametrize("kind", NEW_KINDS)
def test_answers_fill_the_empty_cells_of_any_shape_and_no_hole(kind):
    puzzle, _ = sample_of(kind)
    marked = np.argwhere(drawn_on_its_board(puzzle).any(axis=(2, 3))) - 2
    assert [*map(tuple, marked)] == [(r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c]]


def test_an_answer_fits_a_small_box():
    changed = drawn_on_its_board(sample_of("futoshiki")[0], tile=0.45).any(axis=(0, 1))
    assert changed.sum() == changed[17:43, 17:43].sum() > 0


@pytest.mark.parametrize(
    ("kind", "doubt", "ringed"),
    [
        ("futoshiki", Doubt(((0, 0), (0, 1)), "<", ">", 0.2, "mark"), {(0, 0), (0, 1)}),
        ("skyscrapers", Doubt(((1, 3), (1, 2), (1, 1), (1, 0)), "3", "", 0.4, "outside"), {(1, 4)}),
        ("kakuro", Doubt(((1, 1), (2, 1)), "8+", "3+", 0.2, "clue"), {(0, 1)}),
        ("kakuro", Doubt(((3, 1),), "block", "block", 0.6, "block"), {(3, 1)}),
    ],
)
def test_a_doubted_mark_is_ringed_where_it_is_printed(kind, doubt, ringed):
    puzzle, _ = sample_of(kind)
    amounts = (drawn_on_its_board(puzzle, doubts=(doubt,)) ^ drawn_on_its_board(puzzle)).sum(axis=(2, 3))
    assert {*map(tuple, np.argwhere(amounts > 120) - 2)} == ringed


def test_a_caption_keeps_off_the_numbers_outside():
    rows = drawn_on_its_board(sample_of("skyscrapers")[0], status="unsure").any(axis=(1, 2, 3))
    assert rows[:2].tolist() == [True, False]


def test_a_pdf_takes_puzzles_of_several_kinds_on_one_page():
    answers = [answer_for(sample_of(kind)[0], status="unsure") for kind in ("kakuro", "futoshiki")]
    placements = [Placement(lattice_points(size=5, columns=6)), Placement(lattice_points(top=330, size=5), 0.6)]
    page = pypdfium2.PdfDocument(answer_layer(Image.new("RGB", (400, 600), "white"), answers, placements))[0]
    text = page.get_textpage().get_text_range()
    blanks = sum(not each.puzzle.givens[r][c] for each in answers for r, c in each.puzzle.board.cells)
    assert (text.count("Unsure"), sum(map(str.isdigit, text))) == (2, blanks)
