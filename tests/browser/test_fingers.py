"""Double taps, swipes and stray keys on the puzzle screen change nothing that the user did not mean."""

import pytest
from playwright.sync_api import expect

from tests.browser.samples import KENKEN, KILLER, SMALL_KENKEN, SUDOKU, as_text, truth
from tests.browser.test_correcting import open_with_doubts
from tests.browser.test_helping import open_written_in, wrong
from tests.pages import LINE

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only

_PLACES = "controls => controls.map((control) => JSON.stringify(control.getBoundingClientRect()))"
_IS_UNCOVERED = """(control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return [top + 1, bottom - 1].every((y) => control.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


def drag_finger(app, start, end, *, hold=False):
    devtools = app.page.context.new_cdp_session(app.page)

    def touch(phase, share):
        x, y = (one + share * (other - one) for one, other in zip(start, end, strict=True))
        points = [] if phase == "touchEnd" else [{"x": x, "y": y}]
        devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})

    if not hold:  # however slow the machine, the finger never counts as resting
        app.page.evaluate("() => { globalThis.setTimeout = () => 0; }")
    touch("touchStart", 0)
    if hold:
        expect(app.page.locator(".board .tint.selected")).to_have_count(1)
    for step in range(1, 11):
        touch("touchMove", step / 10)
    touch("touchEnd", 1)


def test_a_double_tap_on_show_the_move_does_not_apply_it(phone):
    phone.open_puzzle(LINE)
    phone.press("Hint", "Tell me more")
    expect(phone.button("Show the move")).to_be_visible()
    phone.double_tap(phone.button("Show the move"))
    expect(phone.button("Apply the move")).to_be_visible()
    assert not any(map(any, phone.digits("your")))


@pytest.mark.parametrize(
    ("before", "twice", "digits"),
    [
        (("Hint", "Tell me more", "Show the move"), "Apply the move", 1),
        (("Hint", "Tell me more", "Show the move"), "Close help", 0),
        (("Hint",), "Close help", 0),
        (("Explain",), "Close help", 0),
    ],
)
def test_the_second_tap_does_not_reach_what_was_under_a_card(phone, before, twice, digits):
    phone.open_puzzle(LINE)
    clues = phone.digits("clue")
    phone.press(*before)
    expect(phone.help).to_have_attribute("aria-busy", "false")
    phone.double_tap(phone.button(twice))
    expect(phone.help).to_be_hidden()
    expect(phone.page.get_by_role("radio", name="Play")).to_be_checked()
    assert phone.digits("clue") == clues
    assert sum(bool(digit) for row in phone.digits("your", "answer") for digit in row) == digits


def test_a_double_tap_settles_one_doubt(phone):
    open_with_doubts(phone, SUDOKU, ([[0, 1]], "3", "8"), ([[0, 2]], "5", "6"), ([[0, 4]], "7", "1"))
    phone.double_tap(phone.button("Keep").first)
    expect(phone.to_check).to_have_count(2)


def test_keys_and_undo_take_quick_taps(phone):
    phone.open_puzzle(SMALL_KENKEN)
    phone.edit("Cages")
    phone.tap(phone.cell(1, 1))
    phone.press("Wall below", "Wall on the right")
    phone.double_tap(phone.button("Undo"))
    expect(phone.button("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_card_moves_no_control(phone):
    phone.open_puzzle(LINE)
    phone.type_in(1, 3, "1")
    controls = phone.page.locator(".panel button:visible, .panel label:visible, [role=grid]")
    places = controls.evaluate_all(_PLACES)
    for name, words in [("Check", "1 digit is wrong"), ("Hint", "Hint 1 of 3"), ("Tell me more", "Hint 2 of 3")]:
        phone.press(name)
        expect(phone.help).to_contain_text(words)
        expect(phone.page.locator("button:active")).to_have_count(0)
        assert controls.evaluate_all(_PLACES) == places


@pytest.mark.parametrize("name", [SUDOKU, KILLER, "sixteen.png"], ids=lambda name: str(name)[-10:])
def test_every_control_is_on_a_phones_first_screen(phone, name):
    phone.open_puzzle(as_text(name))
    expect(phone.button("Show answer")).to_be_in_viewport(ratio=1)
    phone.press("Edit clues")
    expect(phone.button("Done")).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("scrollY") == 0


@pytest.mark.parametrize("height", [720, 600])
def test_the_keypad_is_at_hand_to_change_a_doubted_digit(open_app, height):
    phone = open_app(phone=True, viewport={"width": 390, "height": height})
    open_written_in(phone, {(1, 1): 8, (1, 4): wrong(1, 4)}, doubted=[(1, 1)])
    phone.press("Check", "No, change it")
    assert phone.button("5").evaluate(_IS_UNCOVERED)


def test_an_arrow_key_after_a_click_on_notes_moves_about_the_board(app):
    app.open_puzzle(LINE)
    app.cell(1, 3).click()
    app.choose("Notes")
    app.page.keyboard.press("ArrowRight")
    app.page.keyboard.type("6")
    app.expect_cell(1, 4, "notes 6")


def test_a_misread_puzzle_opens_for_play_and_is_edited_only_on_request(phone):
    open_with_doubts(phone, SUDOKU, ([[0, 1]], "3", "8"))
    expect(phone.page.get_by_role("radio")).to_have_count(2)
    phone.type_in(1, 1, "3")
    phone.expect_cell(1, 1, "your 3")
    phone.press("Edit clues", "3")
    phone.expect_cell(1, 1, "clue 3")
    phone.press("Done")
    phone.type_in(1, 4, "5")
    phone.expect_cell(1, 4, "your 5")


@pytest.mark.parametrize("presses", [(), ("Edit clues",)])
def test_a_swipe_over_a_misread_kenken_scrolls(phone, presses):
    open_with_doubts(phone, KENKEN, ([[0, 0], [0, 1]], "6*", "5+"))
    phone.press(*presses)
    drag_finger(phone, phone.middle_of((truth(KENKEN)["size"], 2)), phone.middle_of((1, 2)))
    phone.page.wait_for_function("() => scrollY > 50")
    expect(phone.button("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_finger_that_rests_first_draws_a_cage(phone):
    phone.new_board("KenKen", 4)
    drag_finger(phone, phone.middle_of((3, 2)), phone.middle_of((1, 2)), hold=True)
    phone.expect_cell(1, 2, "cage with no clue of 3 cells")
    assert phone.page.evaluate("scrollY") == 0
