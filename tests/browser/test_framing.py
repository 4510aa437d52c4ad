"""Reading again with corners, a crop or a turn."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gridlens.model import KIND_FACTS
from tests.browser.samples import KENKEN, KINDS, SUDOKU, truth
from tests.pages import encode

CORNERS = ["Top left corner", "Top right corner", "Bottom right corner", "Bottom left corner"]
MESSAGE = "No grid was found. Show the whole grid in focus, or give its corners."
MISS = {"code": "no_puzzle", "message": MESSAGE, "options": ["corners"]}


def open_as_missed(app, picture, error=MISS):
    app.alter_readings(lambda record: record.update(puzzles=[], error=error))
    app.upload(picture)
    expect(app.alert).to_have_text(error["message"])
    app.release("solve")


@pytest.mark.parametrize(
    ("option", "offer", "control"),
    [
        ("corners", "Mark its corners", CORNERS[0]),
        ("kind", "Choose its kind", "Kind"),
        ("size", "Choose its size", "Size"),
    ],
)
def test_an_error_offers_the_control_that_may_get_past_it(phone, option, offer, control):
    open_as_missed(phone, SUDOKU, MISS | {"options": [option]})
    expect(phone.page.locator(".notice").get_by_role("button")).to_have_text([offer])
    phone.press(offer)
    expect(phone.page.get_by_label(control, exact=True)).to_be_focused()


def drag(app, name, share_across, share_down):
    box = app.page.get_by_role("img", name="The picture").bounding_box()
    app.button(name).hover()
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + share_across * box["width"], box["y"] + share_down * box["height"], steps=2)
    lens = app.page.locator(".lens").bounding_box()
    handle = app.button(name).bounding_box()
    assert max(abs(lens["x"] + 60 - handle["x"] - 24), abs(lens["y"] + 60 - handle["y"] - 24)) > 60 + 24
    app.page.mouse.up()


@pytest.mark.parametrize("lying", [False, True])
def test_dragged_corners_are_read_again(app, lying):
    picture = Image.open(SUDOKU)
    corners = np.array(truth(SUDOKU)["corners"]) / picture.size
    open_as_missed(app, encode(picture.rotate(90 * lying, expand=True), "JPEG", quality=92))
    if lying:
        app.press("Rotate")
    for name, corner in zip(CORNERS, corners, strict=True):
        drag(app, name, *corner)
    app.press("Read again")
    expect(app.heading("9×9 Sudoku")).to_be_visible()
    assert app.digits("clue") == truth(SUDOKU)["givens"]


def test_a_crop_picks_out_one_puzzle(app):
    both = Image.new("RGB", (1800, 1000), "white")
    both.paste(Image.open(SUDOKU), (0, 0))
    both.paste(Image.open(KENKEN), (910, 50))
    open_as_missed(app, encode(both, "PNG"))
    app.choose("Crop")
    drag(app, "Top left corner", 0.5, 0.02)
    drag(app, "Bottom right corner", 0.998, 0.98)
    app.press("Read again")
    expect(app.heading("6×6 KenKen")).to_be_visible()


def test_a_crop_can_be_widened_and_play_comes_along(phone):
    phone.upload(SUDOKU)
    phone.tap(phone.cell(1, 1))
    phone.press("2", "Crop or set corners")
    phone.choose("Crop")
    drag(phone, "Bottom right corner", 0.25, 0.25)
    phone.alter_readings(lambda record: record.update(puzzles=[], error=MISS))
    phone.press("Read again")
    expect(phone.heading("Show where the grid is")).to_be_visible()
    phone.restart(f"#{phone.page.url.split('#')[1]}")
    expect(phone.page.get_by_role("radio", name="Crop")).to_be_checked()
    drag(phone, "Bottom right corner", 0.99, 0.99)
    drag(phone, "Top left corner", 0.01, 0.01)
    phone.press("Read again")
    phone.expect_cell(1, 1, "your 2")
    assert phone.digits("clue") == truth(SUDOKU)["givens"]
    phone.press("Crop or set corners")
    expect(phone.page.get_by_role("radio", name="Crop")).to_be_checked()
    phone.visit("#")
    expect(phone.recent).to_have_count(1)


def test_the_picture_comes_first_and_the_controls_stay_put(phone):
    open_as_missed(phone, SUDOKU)
    place = phone.button("Read again").bounding_box()
    assert phone.page.get_by_role("img", name="The picture").bounding_box()["y"] < place["y"]
    assert place["y"] + place["height"] <= phone.page.viewport_size["height"]
    phone.choose("Crop")
    assert phone.button("Read again").bounding_box() == place


def test_the_handles_start_on_the_grid_and_move_by_keyboard(app):
    app.upload(SUDOKU)
    app.press("Crop or set corners")
    handle, picture = app.button(CORNERS[0]), app.page.get_by_role("img", name="The picture")

    def place():
        box, spot = picture.bounding_box(), handle.bounding_box()
        return np.array([spot["x"] + 24 - box["x"], spot["y"] + 24 - box["y"]]) / [box["width"], box["height"]]

    start = place()
    assert start == pytest.approx(np.array(truth(SUDOKU)["corners"][0]) / Image.open(SUDOKU).size, abs=0.02)
    handle.press("Shift+ArrowRight")
    assert place() - start == pytest.approx([0.04, 0], abs=0.003)
    app.page.get_by_role("link", name="Back").click()
    expect(app.heading("9×9 Sudoku")).to_be_visible()


def test_crossed_handles_are_refused_and_a_reload_keeps_the_picture(app):
    open_as_missed(app, SUDOKU)
    app.page.reload()
    drag(app, "Top left corner", 0.98, 0.5)
    app.press("Read again")
    expect(app.toast).to_contain_text("The handles don't go round a grid.")


@pytest.mark.server_only
def test_a_chosen_kind_and_size_are_sent(app):
    open_as_missed(app, SUDOKU)
    app.page.evaluate("() => { window.fetch = (url, { body }) => new Promise(() => { window.sent = body; }); }")
    app.page.get_by_role("combobox", name="Kind").select_option("Killer")
    app.page.get_by_role("combobox", name="Size").select_option("6×6")
    app.press("Read again")
    expect(app.button("Cancel")).to_be_visible()
    assert app.page.evaluate("[sent.get('kind'), sent.get('size')]") == ["killer", "6"]


@pytest.mark.parametrize("on_phone", [True, False])
def test_no_control_covers_another(open_app, on_phone):
    app = open_app(phone=on_phone)
    open_as_missed(app, SUDOKU)
    controls = app.page.get_by_role("region", name="Controls").locator("button, select, [role=radiogroup]")
    boxes = controls.evaluate_all("all => all.map((each) => each.getBoundingClientRect().toJSON())")
    assert len(boxes) > 1
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1


def test_any_kind_can_be_named_with_the_sizes_that_it_may_have(phone):
    phone.upload(KINDS / "kakuro.png")
    phone.press("Crop or set corners")
    kinds, sizes = (phone.page.get_by_role("combobox", name=name) for name in ("Kind", "Size"))
    expect(kinds.get_by_role("option")).to_have_count(1 + len(KIND_FACTS))
    kinds.select_option("futoshiki")
    sizes.select_option("5")
    kinds.select_option("kakuro")
    expect(sizes).to_be_disabled()
    with phone.asking("solve") as request:
        phone.press("Read again")
    assert (request["kind"], request.get("size")) == ("kakuro", None)
    expect(phone.page.get_by_role("heading", level=1)).to_contain_text("Kakuro")
