"""A double tap does what one tap does."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import SMALL_SUDOKU

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only


def test_a_sheet_outlasts_the_double_tap_that_opened_it(phone):
    phone.double_tap(phone.button("Type one in"))
    expect(phone.heading("Type in a puzzle")).to_be_visible()
    expect(phone.page.get_by_role("radio", name="Sudoku")).to_be_checked()


def test_a_reading_outlasts_the_double_click_that_began_it(app):
    app.button("KenKen").dblclick()
    expect(app.heading("6×6 KenKen")).to_be_visible()


def test_closing_a_sheet_touches_nothing_beneath_it(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    phone.press("Kind and rules")
    phone.page.evaluate("window.taps = 0; document.querySelector('main').addEventListener('click', () => taps++)")
    phone.double_tap(phone.button("Close"))
    expect(phone.dialog).to_have_count(0)
    assert phone.page.evaluate("taps") == 0
