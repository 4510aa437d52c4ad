"""The player's digits, and the answer."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import gridlens
from tests.browser.samples import JIGSAW, KENKEN, KILLER, SMALL_SUDOKU, SUDOKU, as_text, green_pixels, solution_of
from tests.pages import LINE

# These concern the page alone, and each would cost a start of Python on the site.
pytestmark = pytest.mark.server_only

SIXTEEN = as_text("sixteen.png")


def rules_of(text):
    """All that makes a puzzle, whatever numbers its regions have."""
    puzzle = gridlens.solve(text).puzzles[0].puzzle
    return puzzle.kind, puzzle.givens, puzzle.houses, set(puzzle.cages)


def test_one_cell_can_be_revealed_alone(app):
    app.open_puzzle(LINE)
    app.press("Reveal cell")
    expect(app.toast).to_contain_text("Pick the empty cell")
    app.cell(1, 3).click()
    app.press("Reveal cell")
    assert [value for row in app.digits("answer") for value in row if value] == [4]
    expect(app.page.locator(".board .answer")).to_have_text(["4"])


def test_entries_and_notes_stay_apart_from_the_clues(app):
    app.open_puzzle(LINE)
    app.type_in(1, 3, "5")
    app.expect_cell(1, 3, "your 5, repeated")
    app.type_in(1, 4, " 2699")
    app.expect_cell(1, 4, "notes 2 6")
    expect(app.status).to_contain_text("One solution")
    assert app.shared("Text") == LINE
    app.press("Show answer")
    app.expect_cell(1, 3, "your 5, answer 4")
    app.press("Hide answer", "Start over")
    app.expect_cell(1, 3, "empty")
    app.toast.get_by_role("button", name="Undo").click()
    app.expect_cell(1, 4, "notes 2 6")


def test_the_undo_of_starting_over_goes_with_the_next_move(phone):
    phone.open_puzzle(LINE)
    phone.type_in(1, 3, "4")
    phone.press("Start over")
    expect(phone.toast).to_contain_text("cleared")
    phone.type_in(1, 4, "6")
    phone.expect_cell(1, 4, "your 6")
    assert phone.toast.count() == 0


def test_notes_come_back_once_no_digit_rules_them_out(app):
    app.open_puzzle(LINE)
    app.type_in(1, 4, " 246 ")
    app.type_in(1, 3, "2")
    app.type_in(3, 4, "2")
    app.expect_cell(1, 4, "notes 4 6")
    app.page.reload()
    app.type_in(1, 3, "4")
    app.expect_cell(1, 4, "notes 6")
    app.type_in(3, 4, "2")
    app.expect_cell(1, 4, "notes 2 6")
    app.cell(1, 4).click()
    app.press("Erase")
    app.type_in(1, 3, "4")
    app.expect_cell(1, 4, "empty")


def test_a_board_filled_rightly_is_finished(app):
    app.open_puzzle(SMALL_SUDOKU)
    for cell, value in enumerate(value for row in solution_of(SMALL_SUDOKU) for value in row):
        if SMALL_SUDOKU[cell] == ".":
            app.type_in(cell // 4 + 1, cell % 4 + 1, str(value))
    expect(app.status).to_contain_text("Finished")


def test_two_keys_make_a_number_above_nine(open_app):
    app = open_app(before_load="performance.now = () => 0")
    app.open_puzzle(SIXTEEN)
    app.type_in(1, 1, "13")
    app.expect_cell(1, 1, "your 13")
    app.press("Undo")
    app.expect_cell(1, 1, "empty")


def test_a_lettered_board_keeps_its_letters(app):
    givens = gridlens.solve(SIXTEEN).puzzles[0].puzzle.givens
    text = "\n".join(" ".join(".0123456789ABCDEF"[value] for value in row) for row in givens)
    app.open_puzzle(text)
    app.type_in(1, 1, "c")
    app.expect_cell(1, 1, "your C")
    app.type_in(1, 4, "0")
    app.expect_cell(1, 4, "your 0")
    assert app.shared("Text") == "".join(text.split())


def test_copied_text_reads_back_as_the_same_puzzle(open_app):
    app = open_app(permissions=["clipboard-read", "clipboard-write"])
    for text in [*map(as_text, [SUDOKU, KENKEN, KILLER, JIGSAW, "six.png"]), SIXTEEN]:
        app.open_puzzle(text)
        app.press("Share and save", "Copy text")
        expect(app.page.get_by_role("dialog")).to_contain_text("Copied.")
        copied = app.page.evaluate("navigator.clipboard.readText()")
        assert rules_of(copied) == rules_of(text)
        app.visit("#")


def test_without_a_clipboard_the_text_is_selected_instead(open_app):
    app = open_app(before_load="delete Navigator.prototype.clipboard")
    app.open_puzzle(LINE)
    app.press("Share and save", "Copy text")
    expect(app.page.get_by_role("dialog")).to_contain_text("copy it by hand")
    expect(app.page.get_by_role("textbox", name="Text")).to_be_focused()


@pytest.mark.parametrize("which", ["Clean board", "Photo"])
def test_a_download_shows_only_what_was_revealed(open_app, which):
    app = open_app(color_scheme="dark")

    def download():
        app.press("Share and save")
        with app.page.expect_download() as saved:
            app.page.get_by_role("dialog").get_by_role("button", name=which).click()
        app.press("Close")
        return Image.open(saved.value.path())

    app.upload(SUDOKU)
    hidden = download()
    assert green_pixels(hidden) == 0
    assert hidden.convert("L").resize((1, 1)).getpixel((0, 0)) > 150
    app.press("Show answer")
    assert green_pixels(download()) > 5000


def test_a_phone_flips_between_the_board_and_the_answer_in_the_photo(phone):
    phone.upload(SUDOKU)
    phone.press("Show answer")
    photo = phone.page.get_by_role("img", name="The photo", exact=True)
    expect(photo).to_be_hidden()
    phone.press("Photo")
    assert green_pixels(Image.open(io.BytesIO(photo.screenshot()))) > 500
    photo.tap()
    expect(phone.cell(5, 5)).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize("presses", [("3",), ("Explain",)])
def test_the_photo_gives_way_to_what_it_cannot_show(phone, presses):
    phone.upload(SUDOKU)
    phone.tap(phone.cell(1, 1))
    phone.press("Photo", "Reveal cell")
    photo = phone.page.get_by_role("img", name="The photo", exact=True)
    expect(photo).to_be_visible()
    phone.press(*presses)
    expect(photo).to_be_hidden()


def test_the_stages_each_have_a_sentence_and_a_picture(app):
    app.upload(SUDOKU)
    app.press("How it was read")
    stages = app.page.get_by_role("dialog").get_by_role("listitem")
    expect(stages.nth(3)).to_be_attached()
    for stage in stages.all():
        expect(stage.get_by_role("paragraph")).to_contain_text(".")
        assert stage.get_by_role("img").evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 100


def test_no_screen_is_wider_than_a_phone_or_has_a_nameless_control(phone):
    def check():
        assert phone.page.evaluate("document.documentElement.scrollWidth") == phone.page.viewport_size["width"]
        outline = [line.strip() for line in phone.page.locator("body").aria_snapshot().splitlines()]
        roles = ("button", "link", "radio", "textbox", "combobox", "gridcell", "img")
        assert [line for line in outline if line.rstrip(":") in [f"- {role}" for role in roles]] == []

    check()
    phone.upload(KENKEN.read_bytes(), "a name far too long for any phone " * 5)
    phone.edit("Cages")
    check()
    phone.press("Crop or set corners")
    expect(phone.button("Read again")).to_be_visible()
    check()
    phone.visit("#")
    phone.open_puzzle(SIXTEEN)
    check()
    phone.home()
    expect(phone.recent).to_have_count(2)
    check()
