"""Reading a picture again keeps what the user has made of it."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.samples import KENKEN, SUDOKU, as_text, solution_of, truth
from tests.pages import encode


def read_as(app, *puzzles):
    """Each reading in turn gives the next of these."""
    readings = iter(puzzles)
    sound = {"status": "solved", "doubts": [], "entries": None}
    app.alter_readings(lambda record: record["puzzles"][0].update(sound | next(readings)))


def with_givens(picture, changes):
    givens = [list(row) for row in truth(picture)["givens"]]
    for (row, column), value in changes.items():
        givens[row - 1][column - 1] = value
    return truth(picture) | {"givens": givens}


def read_again(app):
    app.press("Crop or set corners", "Read again")
    expect(app.status).to_be_visible()


def test_corrections_digits_and_notes_go_onto_the_new_reading(app):
    first, second = with_givens(SUDOKU, {(1, 2): 3, (1, 3): 0}), with_givens(SUDOKU, {(1, 2): 3})
    read_as(app, first, second)
    app.upload(SUDOKU)
    app.type_in(1, 1, "4")
    app.type_in(1, 3, "7")
    app.type_in(2, 1, " 17")
    app.edit("Clues")
    app.type_in(1, 2, "8")
    read_again(app)
    app.expect_cell(1, 3, "clue 6")
    app.expect_cell(1, 2, "clue 8")
    app.expect_cell(1, 1, "your 4")
    app.expect_cell(2, 1, "notes 1 7")
    expect(app.status).to_contain_text("One solution")


def test_corrected_walls_and_cage_clues_go_onto_the_new_reading(app):
    others = [cage for cage in truth(KENKEN)["cages"] if [0, 0] not in cage["cells"]]
    split = [{"cells": [[0, column]], "op": "=", "target": 6} for column in (0, 1)]
    doubt = {"cells": [[0, 0], [0, 1]], "seen": "wall", "used": "wall", "confidence": 0.5}
    misread = truth(KENKEN) | {"cages": split + others, "status": "none", "solution": None, "doubts": [doubt]}
    read_as(app, misread, misread)
    app.upload(KENKEN)
    app.press("Remove it")
    app.edit("Cages")
    app.type_in(1, 1, "5+")
    read_again(app)
    app.expect_cell(1, 2, "cage 5 plus of 2 cells")
    expect(app.status).to_contain_text("One solution")
    expect(app.to_check).to_have_count(0)


def test_a_better_reading_of_an_untouched_game_takes_its_place(app):
    read_as(app, with_givens(SUDOKU, {(1, 3): 0}), truth(SUDOKU))
    app.upload(SUDOKU)
    read_again(app)
    app.expect_cell(1, 3, "clue 6")
    app.home()
    expect(app.recent).to_have_count(1)


def test_one_of_several_puzzles_is_read_again_within_its_game(app):
    both = Image.new("RGB", (1800, 1000), "white")
    both.paste(Image.open(SUDOKU), (0, 0))
    both.paste(Image.open(KENKEN), (910, 50))
    app.upload(encode(both, "PNG"))
    kenken = app.page.get_by_role("button", name="6×6 KenKen Puzzle")
    kenken.click()
    app.type_in(1, 1, "4")
    for _ in range(2):
        read_again(app)
        app.expect_cell(1, 1, "your 4")
    app.press("Other puzzles")
    kenken.click()
    app.expect_cell(1, 1, "your 4")
    app.restart()
    expect(app.recent).to_have_count(1)
    app.recent.click()
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()


def test_nothing_is_carried_onto_another_puzzle(app):
    answer = solution_of(as_text(SUDOKU))
    other = with_givens(SUDOKU, {(r + 1, c + 1): answer[r][c] % 9 + 1 for r in range(1, 9) for c in range(9)})
    read_as(app, truth(SUDOKU), other)
    app.upload(SUDOKU)
    app.type_in(1, 1, "4")
    read_again(app)
    app.expect_cell(1, 1, "empty")
    app.home()
    expect(app.recent).to_have_count(2)
