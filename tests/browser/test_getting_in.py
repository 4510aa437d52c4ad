"""Every way to get a puzzle in."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import gridlens
from tests.browser.samples import (
    JIGSAW,
    KENKEN,
    KILLER,
    SMALL_KENKEN,
    SMALL_SUDOKU,
    SUDOKU,
    as_text,
    solution_of,
    truth,
)
from tests.pages import LINE, encode

_KEEP_UPLOADS = """{
    const send = fetch;
    window.fetch = (url, options) => {
        if (options?.body instanceof FormData) window.lastForm = options.body;
        return send(url, options);
    };
}"""


@pytest.mark.parametrize(
    ("picture", "title"),
    [(SUDOKU, "9×9 Sudoku"), (KENKEN, "6×6 KenKen"), (KILLER, "9×9 Killer"), (JIGSAW, "9×9 Jigsaw")],
)
def test_an_upload_is_solved_and_its_answer_waits_to_be_asked_for(app, picture, title):
    app.upload(picture)
    expect(app.heading(title)).to_be_visible()
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()
    assert not any(map(any, app.digits("answer")))
    app.press("Show answer")
    assert app.digits("clue", "answer") == solution_of(as_text(picture))


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_picture_can_be_pasted_or_dropped(app, event):
    app.hand_over(event, SUDOKU)
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    assert app.digits("clue") == truth(SUDOKU)["givens"]


def test_text_pasted_over_a_puzzle_opens_and_keeps_the_old_one(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.hand_over("paste", SMALL_KENKEN)
    expect(app.heading("3×3 KenKen")).to_be_visible()
    app.home()
    expect(app.recent).to_have_count(2)


def test_cells_from_a_spreadsheet_are_read_from_their_text_and_not_their_picture(app):
    app.hand_over("paste", SUDOKU, with_text="1\t\t\t\r\n\t\t1\t2\r\n\t1\t\t\r\n\t\t3\t\r\n")
    expect(app.heading("4×4 Sudoku")).to_be_visible()


def test_every_bundled_example_is_offered(app):
    faces = app.page.get_by_role("region", name="Examples").locator("img")
    addresses = faces.evaluate_all("faces => faces.map((face) => face.src)")
    served = {app.page.request.get(address).body() for address in addresses}
    assert served == {path.read_bytes() for path in SUDOKU.parent.iterdir()}


def test_an_example_opened_twice_is_listed_once(app):
    for _ in range(2):
        app.press("KenKen")
        expect(app.heading("6×6 KenKen")).to_be_visible()
        app.home()
    expect(app.recent).to_have_count(1)


def test_a_phone_is_offered_its_camera(phone):
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(SUDOKU)
    expect(phone.heading("9×9 Sudoku")).to_be_visible()


@pytest.mark.server_only
def test_an_address_is_left_to_the_server_to_fetch(open_app):
    app = open_app(before_load=_KEEP_UPLOADS)
    app.page.route("**/api/solve", lambda route: route.fulfill(json=[gridlens.solve(LINE).to_dict()]))
    address = f"{app.server}/picture.jpg"
    app.open_puzzle(address)
    assert app.page.evaluate("[lastForm.get('url'), lastForm.has('file')]") == [address, False]


def test_a_picture_of_two_puzzles_asks_which(app):
    both = Image.new("RGB", (1800, 1000), "white")
    both.paste(Image.open(SUDOKU), (0, 0))
    both.paste(Image.open(KENKEN), (910, 50))
    app.upload(encode(both, "PNG"))
    app.page.get_by_role("button", name="6×6 KenKen Puzzle").click()
    app.type_in(1, 1, "4")
    app.press("Other puzzles")
    app.page.get_by_role("button", name="9×9 Sudoku Puzzle").click()
    app.press("Other puzzles")
    app.page.get_by_role("button", name="6×6 KenKen Puzzle").click()
    app.expect_cell(1, 1, "your 4")


def test_a_pdf_offers_each_page_and_shows_the_chosen_one(app):
    book = io.BytesIO()
    pages = [Image.new("RGB", (600, 600), "white"), Image.open(SUDOKU)]
    Image.open(KENKEN).save(book, "PDF", save_all=True, append_images=pages, resolution=150)
    app.upload(book.getvalue(), "book.pdf")
    app.page.get_by_role("button", name="None read: mark its corners Page 2").click()
    expect(app.heading("Show where the grid is")).to_be_visible()
    app.page.get_by_role("link", name="Back").click()
    app.page.get_by_role("button", name="9×9 Sudoku Page 3").click()
    expect(app.page.get_by_text("book.pdf, page 3")).to_be_visible()
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()


def test_a_page_past_what_one_request_reads_opens_by_its_number(app):
    def stopped_at_page_2(record):
        if record["page"] == 2:
            record.update(puzzles=[], error={"code": "too_large", "message": "This is too much for one request."})

    book = io.BytesIO()
    Image.open(KENKEN).save(book, "PDF", save_all=True, append_images=[Image.open(SUDOKU)], resolution=150)
    app.alter_readings(stopped_at_page_2)
    app.upload(book.getvalue(), "book.pdf")
    expect(app.page.get_by_text("Page 2 and those after it were not read")).to_be_visible()
    expect(app.page.get_by_text("None read")).to_have_count(0)
    app.release("solve")
    number = app.page.get_by_role("spinbutton", name="Page")
    number.fill("3")
    app.press("Open page")
    expect(app.alert).to_contain_text("There is no page 3")
    app.press("Close")
    number.fill("2")
    app.press("Open page")
    expect(app.page.get_by_text("book.pdf, page 2")).to_be_visible()


def test_a_collection_is_offered_a_part_at_a_time_with_its_errors(app):
    app.open_text("\n".join([LINE] * 25 + [LINE[:80]]))
    cards = app.page.get_by_role("button", name="9×9 Sudoku Line")
    expect(cards).to_have_count(24)
    app.press("Show more")
    expect(cards).to_have_count(25)
    expect(app.page.get_by_role("listitem").last).to_contain_text("Line 26")


def test_a_sudoku_can_be_typed_in_by_keyboard_alone(app):
    app.new_board("Sudoku", 4)
    while not app.page.evaluate("document.activeElement.role === 'gridcell'"):
        app.page.keyboard.press("Tab")
    for number, symbol in enumerate(SMALL_SUDOKU):
        app.page.keyboard.type(symbol)
        for key in ["ArrowDown", "Home"] if number % 4 == 3 else ["ArrowRight"]:
            app.page.keyboard.press(key)
    expect(app.status).to_contain_text("One solution")
    assert app.shared("Text") == SMALL_SUDOKU


def test_a_kenken_can_be_drawn(app):
    app.new_board("KenKen", 3)
    for cells, clue in [([(1, 1), (2, 1)], "5+"), ([(1, 2), (1, 3)], "3/"), ([(2, 2), (3, 2), (3, 1)], "6x")]:
        app.drag_over(*cells)
        app.page.keyboard.type(clue)
    app.tap_wall((2, 3), (3, 3))
    app.type_in(2, 3, "1")
    app.type_in(3, 3, "2")
    expect(app.status).to_contain_text("One solution")
    assert gridlens.solve(app.shared("Text")).puzzles[0].puzzle == gridlens.solve(SMALL_KENKEN).puzzles[0].puzzle


def test_a_killer_says_which_cage_lacks_a_clue(app):
    app.new_board("Killer", 4)
    app.drag_over((1, 1), (1, 2))
    app.press("3")
    app.expect_cell(1, 2, "cage 3 plus of 2 cells")
    expect(app.status).to_contain_text("The cage at row 1, column 3 has no clue.")


def test_a_jigsaw_is_solved_once_its_regions_are_even(app):
    app.new_board("Jigsaw", 3)
    app.drag_over((2, 1), (1, 1), (1, 2))
    app.choose("Clues")
    app.type_in(1, 1, "1")
    app.type_in(1, 2, "2")
    expect(app.to_check).to_contain_text(["The region at row 1, column 3 needs 3 cells, and has 6."])
    app.press("Change")
    app.drag_over((3, 1), (3, 3))
    expect(app.status).to_contain_text("One solution")
