"""No failure is a dead end, and user text stays text."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.app import STALLING
from tests.browser.samples import SMALL_SUDOKU, SUDOKU
from tests.pages import LINE, encode


def test_a_broken_file_says_why_and_offers_another(app):
    app.upload(b"\x89PNG\r\n\x1a\n and then nothing of use", "broken.png")
    expect(app.page.get_by_role("dialog")).to_contain_text("broken.png")
    expect(app.alert).not_to_be_empty()
    app.upload(SUDOKU)
    expect(app.heading("9×9 Sudoku")).to_be_visible()


def test_malformed_text_is_explained_and_left_in_its_field(app):
    app.open_text(LINE[:80])
    expect(app.alert).to_contain_text("80")
    app.press("Close")
    expect(app.page.get_by_role("textbox")).to_have_value(LINE[:80])


def test_a_picture_with_no_puzzle_leads_on(app):
    app.upload(encode(Image.new("RGB", (400, 300), "white"), "PNG"))
    expect(app.alert).to_contain_text("No grid was found.")
    expect(app.alert).not_to_contain_text("--")
    app.press("Type it in", "Start typing")
    expect(app.status).to_contain_text("An empty board")


@pytest.mark.server_only
def test_an_unreachable_server_can_be_tried_again(app):
    app.page.context.set_offline(True)
    app.open_text(LINE)
    expect(app.alert).to_contain_text("The server can't be reached.")
    app.page.context.set_offline(False)
    expect(app.alert).to_contain_text("is back")
    app.press("Try again")
    expect(app.status).to_contain_text("One solution")


@pytest.mark.server_only
def test_a_stalled_connection_is_given_up(open_app):
    app = open_app(before_load=STALLING)
    app.page.evaluate("window.stalled = /./")
    app.open_text(LINE)
    expect(app.alert).to_contain_text("The server can't be reached.")


@pytest.mark.server_only
def test_a_stalled_request_is_given_up_though_the_server_is_well(open_app):
    app = open_app(before_load=STALLING)
    app.open_puzzle(SMALL_SUDOKU)
    app.page.evaluate("window.stalled = /methods/")
    app.press("Watch solvers")
    expect(app.page.get_by_text("Opening")).to_be_visible()
    app.page.evaluate("{ const later = performance.now() + 1e6; performance.now = () => later; window.stalled = null }")
    app.press("Try again")
    expect(app.heading("Watch solvers")).to_be_visible()


@pytest.mark.server_only
def test_a_busy_server_is_waited_for_but_not_for_ever(app):
    app.page.route("**/api/solve", lambda route: route.fulfill(status=503, headers={"Retry-After": "0"}), times=5)
    app.open_text(LINE)
    expect(app.alert).to_contain_text("The server is busy.")
    app.press("Try again")
    expect(app.status).to_contain_text("One solution")


@pytest.mark.server_only
def test_a_proxy_error_page_is_not_shown_raw(app):
    app.page.route("**/api/solve", lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"))
    app.open_text(LINE)
    expect(app.alert).to_contain_text("HTTP 502")


@pytest.mark.server_only
def test_an_edit_is_solved_once_the_server_is_back(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.page.context.set_offline(True)
    app.edit("Clues")
    app.type_in(1, 2, "1")
    expect(app.status).to_contain_text("The server can't be reached.")
    app.page.context.set_offline(False)
    expect(app.status).to_contain_text("Clues clash")


def test_a_long_error_moves_nothing_and_can_be_read_whole(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    error = {"code": "invalid_puzzle", "message": "Something is amiss with this. " * 12 + "The end."}
    phone.alter("board", lambda _reply: {"error": error})
    phone.edit("Clues")
    place = phone.cell(1, 1).bounding_box()
    phone.type_in(1, 2, "1")
    expect(phone.status).to_contain_text("No answer yet")
    assert phone.cell(1, 1).bounding_box() == place
    phone.tap(phone.status)
    expect(phone.dialog).to_contain_text("The end.")


def test_a_toast_leaves_the_top_bar_and_the_board_clear(phone):
    phone.open_puzzle(SMALL_SUDOKU)
    phone.press("Reveal cell")
    toast, bar, board = (phone.page.locator(part).bounding_box() for part in (".toast", ".top-bar", ".board"))
    assert bar["y"] + bar["height"] <= toast["y"] <= board["y"] - toast["height"]
    phone.press("Dismiss")
    assert phone.toast.count() == 0


@pytest.mark.server_only
def test_a_hint_comes_once_the_server_is_back(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.page.context.set_offline(True)
    app.press("Hint")
    expect(app.help).to_contain_text("The server can't be reached.")
    app.page.context.set_offline(False)
    expect(app.button("Tell me more")).to_be_visible()


def test_a_solve_that_ran_out_of_time_can_be_tried_again(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.alter("board", lambda _reply: {"status": "unfinished"})
    app.edit("Clues")
    app.type_in(1, 2, "1")
    expect(app.status).to_contain_text("Not solved in time")
    app.release("board")
    app.press("Try again")
    expect(app.status).to_contain_text("Clues clash")


def test_a_reading_can_be_cancelled(app):
    app.hold("solve")
    with app.asking("solve"):
        app.open_text(LINE)
    app.press("Cancel")
    app.expect_called_off("solve")
    expect(app.page.get_by_role("dialog")).to_have_count(0)


def test_a_file_name_stays_text(app):
    name = "<b id=injected>bold</b>.txt"
    app.upload(LINE.encode(), name)
    expect(app.status).to_be_visible()
    expect(app.page.get_by_text(name)).to_be_visible()
    app.home()
    expect(app.recent).to_contain_text([name])
    expect(app.page.locator("#injected")).to_have_count(0)


def test_making_a_puzzle_or_a_gif_can_be_cancelled(app):
    app.hold("generate")
    app.hold("animation")
    app.page.get_by_role("button", name="Play a new puzzle").click()
    app.press("Play", "Cancel")
    app.expect_called_off("generate")
    app.press("Close")
    app.open_puzzle(SMALL_SUDOKU)
    app.press("Watch solvers", "Save as GIF", "Cancel GIF")
    app.release("animation")
    expect(app.button("Save as GIF")).to_be_visible()
    app.expect_called_off("animation")
    expect(app.toast).to_have_count(0)
