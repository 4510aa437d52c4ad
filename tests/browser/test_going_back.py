"""Back closes what lies over a screen, and returns to a list where it was left."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import SMALL_SUDOKU
from tests.pages import LINE

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only


def test_back_closes_a_sheet_and_then_leaves_the_screen(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    phone.press("Share and save")
    phone.tap(phone.dialog.get_by_role("button", name="Open in…"))
    expect(phone.heading("Open in…")).to_be_visible()
    phone.back()
    expect(phone.dialog).to_have_count(0)
    expect(phone.status).to_be_visible()
    phone.back()
    expect(phone.recent).to_have_count(1)


def test_a_closed_sheet_costs_no_press_of_back(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    phone.press("Kind and rules", "Close", "Share and save", "Close")
    phone.page.reload()
    phone.press("Watch solvers")
    expect(phone.heading("Watch solvers")).to_be_visible()
    phone.back()
    phone.press("Kind and rules", "Close")
    phone.back()
    expect(phone.recent).to_have_count(1)


def test_back_leaves_even_before_a_closed_sheet_has_said_so(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    phone.press("Kind and rules")
    # The browser sends the event with its next frame, which a busy phone may be long in drawing.
    phone.page.evaluate("addEventListener('close', (event) => event.stopPropagation(), true)")
    phone.press("Close")
    phone.back()
    expect(phone.recent).to_have_count(1)


def test_back_calls_off_a_reading(phone):
    phone.hold("solve")
    with phone.asking("solve"):
        phone.open_text(LINE)
    phone.back()
    phone.expect_called_off("solve")
    expect(phone.dialog).to_have_count(0)


def test_a_list_is_returned_to_at_the_same_place(phone):
    phone.open_text("\n".join([LINE] * 40))
    phone.press("Show more")
    card = phone.page.get_by_role("button", name="Line 33")
    card.scroll_into_view_if_needed()
    place = card.bounding_box()
    for go_back in (phone.back, lambda: phone.press("Other puzzles")):
        phone.tap(card)
        expect(phone.status).to_contain_text("One solution")
        go_back()
        expect(card).to_be_visible()
        assert card.bounding_box() == place
