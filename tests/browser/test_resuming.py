"""A puzzle that is opened again leads to the game in progress."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import SMALL_SUDOKU, SUDOKU, as_text
from tests.browser.test_links import VERSION_1, content_of, link_to

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only

WAYS = {
    "picture": (lambda app: app.upload(SUDOKU), (1, 1)),
    "example": (lambda app: app.press("Sudoku"), (1, 1)),
    "text": (lambda app: app.open_text(as_text(SUDOKU)), (1, 1)),
    "link": (lambda app: app.visit(VERSION_1), (3, 3)),
}


@pytest.mark.parametrize("way", WAYS)
def test_opening_it_again_leads_to_the_game_in_progress(phone, way):
    open_it, cell = WAYS[way]
    open_it(phone)
    phone.tap(phone.cell(*cell))
    phone.press("2")
    phone.home()
    expect(phone.recent).to_have_count(1)
    phone.restart()
    open_it(phone)
    expect(phone.toast).to_contain_text("You had begun this puzzle.")
    phone.expect_cell(*cell, "your 2")
    phone.home()
    expect(phone.recent).to_have_count(1)


def test_starting_afresh_keeps_the_game_in_progress(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.type_in(1, 2, "2")
    app.hand_over("paste", SMALL_SUDOKU)
    app.press("Start afresh")
    app.expect_cell(1, 2, "empty")
    app.home()
    expect(app.recent).to_have_count(2)


def test_a_link_with_other_digits_is_a_game_of_its_own(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.type_in(1, 2, "2")
    puzzle = content_of(app.shared("Link"))
    app.visit(link_to({**puzzle, "entries": [[0, 0, 4, 0], *[[0] * 4] * 3]}))
    app.expect_cell(1, 3, "your 4")
    app.home()
    expect(app.recent).to_have_count(2)


def test_a_renamed_copy_of_an_unplayed_file_is_listed_once(app):
    for name in ("one.txt", "copy of one.txt"):
        app.upload(SMALL_SUDOKU.encode(), name)
        app.home()
    expect(app.recent).to_have_count(1)
