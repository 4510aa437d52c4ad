"""Zooming, the viewer, and what must fit on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.samples import KILLER, SUDOKU, as_text
from tests.browser.test_correcting import open_with_doubts
from tests.browser.test_fingers import drag_finger
from tests.browser.test_links import link_to
from tests.kinds import sample_of
from tests.pages import LINE, answer_for

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only

_SMALLEST_PRINT = """texts => Math.min(...texts.map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


@pytest.fixture
def narrow(open_app):
    return open_app(phone=True, viewport={"width": 360, "height": 720})


def pinch(app, middle, start, end):
    """Two fingers, from `start` pixels apart to `end`."""
    devtools, (x, y) = app.page.context.new_cdp_session(app.page), middle
    for step in range(5):
        reach = (start + (end - start) * step / 4) / 2
        points = [{"id": 0, "x": x - reach, "y": y}, {"id": 1, "x": x + reach, "y": y}]
        phase = "touchMove" if step else "touchStart"
        devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def expect_in_view(cell):
    expect(cell).to_be_in_viewport(ratio=0.9)


def test_zoomed_notes_read_and_the_board_follows_the_selected_cell(narrow):
    sixteen = {key: value for key, value in json.loads(as_text("sixteen.png")).items() if key != "cages"}
    narrow.visit(link_to(sixteen | {"marks": [[2**16 - 1] * 16] * 16}))
    narrow.tap(narrow.cell(16, 12))
    narrow.press("Zoom in")
    assert narrow.page.locator(".board .mark").evaluate_all(_SMALLEST_PRINT) >= 11
    expect_in_view(narrow.cell(16, 12))
    expect(narrow.cell(16, 1)).not_to_be_in_viewport()
    narrow.cell(16, 12).press("Home")
    expect_in_view(narrow.cell(16, 1))
    expect(narrow.button("Show answer")).to_be_in_viewport(ratio=1)
    narrow.press("Zoom out")
    expect_in_view(narrow.cell(1, 16))


def test_a_zoomed_board_follows_each_step(narrow):
    narrow.open_puzzle(as_text("sixteen.png"))
    narrow.press("Zoom in", "Explain")
    slider = narrow.page.get_by_role("slider", name="Step")
    for step in (1, 40, 80, 120):
        slider.fill(str(step))
        expect_in_view(narrow.page.locator('[role=gridcell][aria-label*=" place "]'))
    slider.fill("1")
    expect(narrow.page.locator(".beyond.right.down")).to_be_attached()


def test_a_pinch_zooms_about_the_fingers_and_a_swipe_pans_before_it_scrolls(narrow):
    narrow.open_puzzle(LINE)
    middle, width = narrow.middle_of((5, 4)), narrow.cell(5, 4).bounding_box()["width"]
    pinch(narrow, middle, 80, 200)
    assert narrow.cell(5, 4).bounding_box()["width"] == pytest.approx(2.5 * width, rel=0.05)
    assert narrow.middle_of((5, 4)) == pytest.approx(middle, abs=4)
    expect(narrow.page.get_by_role("gridcell", selected=True)).to_have_count(0)
    assert narrow.page.evaluate("visualViewport.scale") == 1

    drag_finger(narrow, (180, 440), (180, 60))
    expect_in_view(narrow.cell(9, 4))
    assert narrow.page.evaluate("scrollY") == 0
    drag_finger(narrow, (180, 440), (180, 140))
    narrow.page.wait_for_function("() => scrollY > 50")


def test_walls_are_drawn_on_a_zoomed_board_and_a_pinch_draws_none(narrow):
    narrow.new_board("KenKen", 9)
    pinch(narrow, narrow.middle_of((5, 5)), 74, 148)
    expect(narrow.button("Zoom out")).to_be_visible()
    expect(narrow.button("Undo")).to_have_attribute("aria-disabled", "true")
    drag_finger(narrow, narrow.middle_of((6, 5)), narrow.middle_of((4, 5)), hold=True)
    narrow.expect_cell(4, 5, "cage with no clue of 3 cells")
    narrow.tap_wall((4, 5), (5, 5))
    narrow.expect_cell(5, 5, "cage with no clue of 2 cells")


def test_the_photo_is_zoomed_to_where_the_board_is(narrow):
    narrow.upload(SUDOKU)
    narrow.tap(narrow.cell(9, 9))
    narrow.press("Zoom in", "Photo")
    spot = narrow.middle_of((7, 7))
    narrow.page.touchscreen.tap(*spot)
    expect(narrow.cell(7, 7)).to_have_attribute("aria-selected", "true")


def test_crops_and_stages_are_enlarged_in_a_viewer_that_back_and_escape_close(narrow):
    open_with_doubts(narrow, SUDOKU, ([[0, 1]], "3", "8"))
    narrow.press("Enlarge Row 1, column 2, in the photo")
    expect(narrow.dialog).to_contain_text("Looked like 3")
    assert narrow.dialog.get_by_role("img").bounding_box()["width"] == 360
    narrow.back()
    expect(narrow.dialog).to_have_count(0)
    expect(narrow.button("Enlarge Row 1, column 2, in the photo")).to_be_focused()

    narrow.press("How it was read", 'Enlarge The stage "Edges"')
    stage = narrow.page.get_by_role("dialog", name="Edges").get_by_role("img")
    assert stage.evaluate("(image) => image.offsetWidth / image.naturalWidth") == pytest.approx(1, abs=0.01)
    narrow.page.keyboard.press("Escape")
    expect(narrow.dialog).to_have_accessible_name("How it was read")


def test_long_rules_leave_every_control_on_the_first_screen(narrow):
    further = [{"rule": "windoku"}, {"rule": "anti-knight"}, {"rule": "thermometer", "cells": [[0, 0], [0, 1]]}]
    narrow.visit(link_to({"kind": "sudoku", "size": 9, "givens": [[0] * 9] * 9, "diagonal": True, "rules": further}))
    rules = narrow.page.get_by_role("note", name="Rules")
    expect(narrow.button("All rules")).to_be_visible()
    expect(narrow.button("Show answer")).to_be_in_viewport(ratio=1)
    narrow.press("All rules")
    expect(narrow.dialog).to_contain_text(rules.text_content())


def test_small_cage_clues_get_the_whole_width_of_the_watch_screen_and_both_boards_zoom(narrow):
    narrow.open_puzzle(as_text(KILLER))
    narrow.press("Watch solvers")
    boards = narrow.page.locator(".solver-board")
    expect(boards).to_have_count(2)
    assert boards.first.bounding_box()["width"] == 336
    narrow.press("Zoom in")
    assert boards.locator(".label").evaluate_all(_SMALLEST_PRINT) >= 11


@pytest.mark.parametrize("kind", ["sudoku", "kakuro"])
def test_the_help_card_cuts_no_button_in_half(phone, kind):
    phone.open_puzzle(LINE if kind == "sudoku" else json.dumps(answer_for(sample_of(kind)[0]).to_dict()))
    for topic, words in (("Check", "Nothing to check yet"), ("Hint", "Where to look")):
        phone.press(topic)
        expect(phone.help).to_contain_text(words)
        phone.page.evaluate("new Promise(requestAnimationFrame)")
        top = phone.help.bounding_box()["y"]
        for name in ("1", "Explain", "Show answer"):
            box = phone.button(name).bounding_box()
            assert box["y"] + box["height"] <= top + 1 or (name != "1" and box["y"] >= top - 1)
        phone.press("Close help")
