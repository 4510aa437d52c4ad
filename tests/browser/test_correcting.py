"""Putting a reading right."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import JIGSAW, KENKEN, SMALL_KENKEN, SMALL_SUDOKU, SUDOKU, as_text, solution_of, truth
from tests.pages import CLASHING_LINE, LINE


def open_with_doubts(app, picture, *doubts):
    def unsure(record):
        listed = [{"cells": cells, "seen": seen, "used": used, "confidence": 0.4} for cells, seen, used in doubts]
        record["puzzles"][0].update(truth(picture), status="unsure", doubts=listed)

    app.alter_readings(unsure)
    app.upload(picture)
    expect(app.status).to_contain_text("Check the reading")


def test_a_clash_is_named_and_the_answer_follows_its_correction(app):
    app.open_puzzle(CLASHING_LINE, "Clues clash")
    expect(app.to_check.first).to_contain_text("5 appears twice in row 1")
    app.expect_cell(1, 2, "clashes")
    app.cell(1, 2).click()
    app.press("Edit clues", "3")
    expect(app.status).to_contain_text("One solution")
    app.press("Show answer")
    assert app.digits("clue", "answer") == solution_of(LINE)

    app.press("Undo", "Undo")
    expect(app.status).to_contain_text("Clues clash")
    app.page.keyboard.press("Control+Shift+Z")
    expect(app.status).to_contain_text("One solution")


def test_a_doubt_shows_its_crop_and_holds_back_trust_until_it_is_settled(app):
    open_with_doubts(app, SUDOKU, ([[0, 1]], "3", "8"))
    app.expect_cell(1, 2, "doubtful")
    expect(app.to_check).to_contain_text(["Looked like 3, but was taken as 8."])
    darkest, lightest = app.page.get_by_role("img", name="Row 1, column 2, in the photo").evaluate(
        """(crop) => {
            const middle = crop.getContext("2d").getImageData(56, 56, 80, 80).data.filter((_, at) => at % 4 === 1);
            return [Math.min(...middle), Math.max(...middle)];
        }"""
    )
    assert lightest - darkest > 80
    app.press("Show answer")
    expect(app.page.locator(".board .answer.doubtful").first).to_be_visible()
    app.press("Keep")
    expect(app.status).to_contain_text("One solution")
    expect(app.page.locator(".board .answer.doubtful")).to_have_count(0)


@pytest.mark.parametrize(
    ("picture", "doubt", "choice", "cell", "words"),
    [
        (SUDOKU, ([[0, 1]], "3", "8"), "Use 3", (1, 2), "clue 3"),
        (SUDOKU, ([[0, 1]], "", "8"), "Use a blank", (1, 2), "empty"),
        (SUDOKU, ([[0, 1]], "entry 8", "8"), "Use your 8", (1, 2), "your 8"),
        (KENKEN, ([[0, 0], [0, 1]], "6*", "5+"), "Use 6×", (1, 2), "cage 6 times of 2 cells"),
        (KENKEN, ([[0, 0], [0, 1]], "open", "open"), "Add one", (1, 2), "cage with no clue"),
    ],
)
def test_a_doubt_can_be_taken_the_other_way(app, picture, doubt, choice, cell, words):
    open_with_doubts(app, picture, doubt)
    app.press(choice)
    app.expect_cell(*cell, words)
    expect(app.button("Keep")).to_have_count(0)


def test_an_unsure_reading_with_no_doubts_can_be_confirmed(app):
    open_with_doubts(app, SUDOKU)
    app.page.reload()
    expect(app.status).to_contain_text("Check the reading")
    app.press("All correct")
    expect(app.status).to_contain_text("One solution")


def test_a_digit_can_change_between_clue_and_entry(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.cell(1, 1).click()
    app.press("Edit clues", "Make mine")
    app.expect_cell(1, 1, "your 1")
    app.press("Make a clue")
    app.expect_cell(1, 1, "clue 1")


def test_play_does_not_overwrite_a_clue_unasked(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.type_in(1, 1, "2")
    app.expect_cell(1, 1, "clue 1")
    app.press("Change it to 2")
    app.expect_cell(1, 1, "clue 2")


def test_a_cage_clue_of_several_keys_is_one_step_to_undo(app):
    app.open_puzzle(SMALL_KENKEN)
    app.edit("Cages")
    app.cell(2, 1).click()
    app.press("1", "2", "9", "Erase", "times")
    app.expect_cell(1, 1, "cage 12 times of 2 cells")
    expect(app.to_check).to_contain_text(["can't reach its target"])
    app.press("Undo")
    app.expect_cell(1, 1, "cage 5 plus of 2 cells")
    expect(app.status).to_contain_text("One solution")


def test_a_cage_clue_starts_afresh_after_a_tap_or_a_pause(open_app):
    phone = open_app(phone=True, before_load="performance.now = () => globalThis.now ?? 0")
    phone.open_puzzle(SMALL_KENKEN)
    phone.edit("Cages")
    phone.tap(phone.cell(1, 1))
    phone.press("6", "1")
    phone.tap(phone.cell(1, 1))
    phone.press("6", "0")
    phone.expect_cell(1, 1, "cage 60 plus of 2 cells")
    phone.page.evaluate("globalThis.now = 3000")
    phone.press("5")
    phone.expect_cell(1, 1, "cage 5 plus of 2 cells")


def test_cages_of_one_cell_can_be_typed_on_an_empty_board(phone):
    phone.new_board("KenKen", 3)
    phone.tap(phone.cell(3, 3))
    phone.press("2")
    phone.expect_cell(3, 3, "cage 2 alone")
    phone.expect_cell(1, 1, "cage with no clue of 8 cells")
    phone.drag_over((1, 1), (2, 1), (2, 2), (3, 2), (3, 1))
    phone.press("1", "1")
    phone.expect_cell(1, 1, "cage 11 plus of 5 cells")
    phone.tap(phone.cell(2, 3))
    phone.press("1", "Cage of one cell")
    phone.expect_cell(2, 3, "cage 1 alone")
    phone.expect_cell(1, 2, "cage with no clue of 2 cells")


def test_typing_a_doubted_clue_again_confirms_it(phone):
    open_with_doubts(phone, SUDOKU, ([[0, 1]], "3", "8"))
    phone.press("Change", "8")
    expect(phone.status).to_contain_text("One solution")
    phone.press("8")
    phone.expect_cell(1, 2, "clue 8")


def test_a_wall_changes_at_a_touch_and_no_clue_is_lost(phone):
    phone.open_puzzle(SMALL_KENKEN)
    before = phone.shared("Text")
    phone.edit("Cages")
    phone.page.touchscreen.tap(*phone.middle_of((2, 3), (3, 3)))
    expect(phone.to_check).to_contain_text(["The cage at row 2, column 3 has more than one clue."])
    phone.page.touchscreen.tap(*phone.middle_of((2, 3), (3, 3)))
    expect(phone.status).to_contain_text("One solution")
    assert phone.shared("Text") == before


def test_joined_cages_take_one_new_clue(app):
    app.open_puzzle(SMALL_KENKEN)
    app.edit("Cages")
    app.cell(2, 3).click()
    app.page.keyboard.press("Shift+ArrowDown")
    app.page.keyboard.type("3+")
    app.expect_cell(3, 3, "cage 3 plus of 2 cells")
    expect(app.status).to_contain_text("One solution")


def test_removing_one_wall_of_a_region_leaves_its_others(app):
    app.open_puzzle(as_text(JIGSAW))
    app.edit("Regions")
    app.cell(1, 3).click()
    app.press("Wall on the right")
    expect(app.to_check).to_contain_text(["needs 9 cells, and has 18"])
    app.expect_cell(2, 3, "walls right down")
    app.press("Wall on the right")
    expect(app.status).to_contain_text("One solution")


def test_the_rules_can_change_under_the_digits(app):
    app.open_puzzle(LINE)
    app.press("Kind and rules")
    app.page.get_by_label("Diagonals too").check()
    app.press("Apply")
    expect(app.heading("9×9 Sudoku X")).to_be_visible()
    expect(app.status).to_contain_text("No solution")
    app.press("Kind and rules")
    app.choose("Jigsaw")
    app.page.get_by_label("Diagonals too").uncheck()
    app.press("Apply")
    expect(app.heading("9×9 Jigsaw")).to_be_visible()
    expect(app.status).to_contain_text("One solution")


def test_a_late_verdict_on_an_older_board_is_ignored(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.hold("board")
    app.edit("Clues")
    with app.asking("board"):
        app.type_in(1, 2, "1")
    app.press("Undo")
    app.release("board")
    app.press("Show answer")
    assert app.digits("clue", "answer") == solution_of(SMALL_SUDOKU)
