"""Playing a new puzzle."""

import pytest
from playwright.sync_api import expect

import gridlens
from tests.browser.samples import solution_of
from tests.pages import LINE


def order(app, *choices):
    app.page.get_by_role("button", name="Play a new puzzle").click()
    for choice in choices:
        app.choose(choice)


@pytest.mark.parametrize(("kind", "size"), [("Sudoku", 6), ("KenKen", 5), ("Killer", 6), ("Jigsaw", 5)])
def test_a_puzzle_is_made_to_order_and_outlasts_a_reload(phone, kind, size):
    order(phone, kind, str(size), "Easy")
    phone.press("Play")
    expect(phone.heading(f"{size}×{size} {kind}")).to_be_visible()
    text = phone.shared("Text")
    assert gridlens.explain(text).puzzles[0].grade.label == "easy"
    assert not any(map(any, phone.digits("answer", "your")))
    phone.page.reload()
    expect(phone.status).to_contain_text("One solution")
    assert phone.shared("Text") == text


def test_only_what_can_be_made_is_offered(app):
    order(app, "Hard", "4")
    difficulties = app.page.get_by_role("radiogroup", name="Difficulty").get_by_role("radio")
    expect(difficulties).to_have_count(1)
    expect(difficulties).to_be_checked()
    app.choose("Killer")
    expect(app.page.get_by_role("radiogroup", name="Size").get_by_role("radio")).to_have_count(4)
    expect(app.page.get_by_role("radio", name="Hard")).to_be_checked()


def test_a_finished_puzzle_gets_a_word_and_offers_another(app):
    order(app, "4")
    app.press("Play")
    expect(app.status).to_contain_text("One solution")
    clues, first = app.digits("clue"), app.page.url
    for row, values in enumerate(solution_of(app.shared("Text"))):
        for column, value in enumerate(values):
            if not clues[row][column]:
                app.type_in(row + 1, column + 1, str(value))
    expect(app.status).to_contain_text("Finished")
    app.press("Play another", "Play")
    expect(app.status).to_contain_text("One solution")
    expect(app.heading("4×4 Sudoku")).to_be_visible()
    assert app.page.url != first


def test_a_failed_order_says_why_and_can_be_placed_again(app):
    error = {"code": "too_large", "message": "No <b>puzzle</b> turned up."}
    order(app, "4")
    app.alter("generate", lambda _reply: {"error": error})
    app.press("Play")
    expect(app.alert).to_have_text(error["message"])
    app.release("generate")
    app.press("Play")
    expect(app.heading("4×4 Sudoku")).to_be_visible()


def test_a_digit_rubs_out_the_notes_that_it_sees(app):
    app.open_puzzle(LINE)
    app.choose("Notes")
    app.type_in(1, 4, "46")
    app.type_in(9, 4, "4")
    app.type_in(1, 3, " 4")
    app.expect_cell(1, 4, "notes 6")
    app.expect_cell(9, 4, "notes 4")
    app.press("Undo")
    app.expect_cell(1, 4, "notes 4 6")
