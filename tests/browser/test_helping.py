"""Check, hint and explain."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import gridlens
from gridlens import service
from tests.browser.samples import JIGSAW, KENKEN, KILLER, SMALL_SUDOKU, SUDOKU, as_text, solution_of, truth
from tests.pages import CLASHING_LINE, LINE

NEEDS_CHAINS_AND_TRIALS = "...5.9..48....3.9.....1.6.3.6.9....598.....3.37..2.....9....45.......2.11..7....."
ANSWER = solution_of(as_text(SUDOKU))
_CANDIDATES_AT_EACH_STEP = """async ({ sceneOf }, json) => {
    const { readAdvice } = await load("formats/advice.js");
    const { boardFromJson } = await load("formats/puzzle-json.js");
    const board = boardFromJson(json);
    const advice = readAdvice(json, board);
    const help = { topic: "explain", board, position: board.entries, advice };
    return advice.steps.map((_, at) => sceneOf({ ...help, at }).board.marks);
}"""


def open_written_in(app, entries, *, doubted=(), clue_doubted=False):
    """The Sudoku photo, read with these entries. Cells count from 1."""

    def written_in(record):
        grid = [[entries.get((row, column), 0) for column in range(1, 10)] for row in range(1, 10)]
        seen = {cell: f"entry {entries[cell]}" for cell in doubted} | ({(1, 2): "8"} if clue_doubted else {})
        doubts = [
            {"cells": [[row - 1, column - 1]], "seen": text, "used": text, "confidence": 0.5}
            for (row, column), text in seen.items()
        ]
        status = "unsure" if clue_doubted else "solved"
        record["puzzles"][0].update(truth(SUDOKU), entries=grid, doubts=doubts, status=status)

    app.alter_readings(written_in)
    app.upload(SUDOKU)


def wrong(row, column):
    return ANSWER[row - 1][column - 1] % 9 + 1


def cells_that_are(app, word):
    return app.page.get_by_role("gridcell", name=re.compile(rf"[:,] {word}\b"))


def red_pixels(app):
    shot = app.page.get_by_role("img", name="The photo", exact=True).screenshot()
    return count_red(Image.open(io.BytesIO(shot)))


def count_red(image):
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), int), -1, 0)
    return int(((red > green + 120) & (red > blue + 120) & (green < 70)).sum())


def explain(app):
    with app.asking("explain") as request:
        app.press("Explain")
    expect(app.help).to_contain_text("Step 1 of")
    return service.run("explain", request)


def test_check_marks_wrong_entries_until_each_is_mended(app):
    open_written_in(app, {(1, 1): ANSWER[0][0], (1, 4): wrong(1, 4), (4, 1): wrong(4, 1)})
    assert red_pixels(app) == 0
    app.press("Check")
    expect(app.help).to_contain_text("2 digits are wrong")
    expect(cells_that_are(app, "wrong")).to_have_count(2)
    app.expect_cell(1, 4, "wrong")
    assert red_pixels(app) > 200
    assert not any(map(any, app.digits("answer")))

    app.type_in(1, 4, str(ANSWER[0][3]))
    expect(cells_that_are(app, "wrong")).to_have_count(1)
    app.expect_cell(4, 1, "wrong")
    app.type_in(4, 1, str(ANSWER[3][0]))
    expect(app.help).to_be_hidden()
    app.press("Check")
    expect(app.help).to_contain_text("All 3 of your digits are right")


def test_a_check_gives_its_count_only_for_the_digits_that_it_saw(phone):
    phone.open_puzzle(LINE)
    phone.type_in(1, 3, "1")
    phone.type_in(1, 4, "2")
    phone.press("Check")
    expect(phone.help).to_contain_text("2 digits are wrong")
    phone.press("Erase")
    expect(phone.help.get_by_role("heading")).to_have_text("Board changed")
    phone.press("Undo")
    expect(phone.help).to_contain_text("2 digits are wrong")
    expect(cells_that_are(phone, "wrong")).to_have_count(2)
    phone.type_in(1, 6, "2")
    expect(phone.help.get_by_role("heading")).to_have_text("Board changed")
    phone.press("Check again")
    expect(phone.help).to_contain_text("3 digits are wrong")


@pytest.mark.parametrize(("presses", "is_red"), [((), True), ((str(ANSWER[0][3]),), False), (("Erase",), False)])
def test_the_saved_photo_corrects_only_a_digit_that_stands_as_it_was_read(app, presses, is_red):
    open_written_in(app, {(1, 4): wrong(1, 4)})
    app.cell(1, 4).click()
    app.press(*presses, "Show answer", "Share and save")
    with app.page.expect_download() as saved:
        app.page.get_by_role("dialog").get_by_role("button", name="Photo").click()
    assert (count_red(Image.open(saved.value.path())) > 0) == is_red


def test_a_doubted_entry_is_asked_about_and_judged_only_once_confirmed(phone):
    open_written_in(phone, {(1, 1): 8, (1, 4): wrong(1, 4)}, doubted=[(1, 1), (1, 4)])
    phone.press("Check")
    expect(phone.help).to_contain_text("Row 1, column 1 is hard to read. Did you write 8?")
    expect(phone.help.get_by_role("img", name="Row 1, column 1, in the photo")).to_be_visible()
    expect(cells_that_are(phone, "(wrong|repeated)")).to_have_count(0)
    phone.press("No, change it", str(ANSWER[0][0]))
    expect(phone.help).to_contain_text("Row 1, column 4 is hard to read")
    phone.press("Yes")
    expect(phone.help).to_contain_text("1 digit is wrong")
    phone.expect_cell(1, 4, "wrong")


def test_starting_over_drops_the_doubts_about_entries_but_not_about_clues(app):
    open_written_in(app, {(1, 1): 8}, doubted=[(1, 1)], clue_doubted=True)
    expect(app.to_check).to_have_count(2)
    app.press("Start over")
    expect(app.to_check).to_have_text([re.compile("Row 1, column 2")])
    expect(app.status).to_contain_text("Check the reading")


def test_entries_are_not_judged_by_clues_that_may_be_misread(app):
    open_written_in(app, {(1, 4): 7}, clue_doubted=True)
    app.press("Check")
    expect(app.help).to_contain_text("A clue may be misread")
    expect(cells_that_are(app, "wrong")).to_have_count(0)
    app.press("Review clues", "Keep", "Check")
    app.expect_cell(1, 4, "wrong")


@pytest.mark.parametrize("name", [SUDOKU, KENKEN, KILLER, JIGSAW, "sixteen.png"], ids=lambda name: str(name)[-11:])
def test_a_hint_comes_in_three_stages_and_its_move_can_be_applied(phone, name):
    text = as_text(name)
    where, technique, move = (gridlens.hint(text, level=level).puzzles[0] for level in (1, 2, 3))
    ((row, column, value),) = move.steps[-1].place
    phone.open_puzzle(text)
    phone.press("Hint")
    expect(phone.help).to_contain_text(where.text)
    expect(phone.help).not_to_contain_text(technique.technique)
    expect(cells_that_are(phone, "look here")).to_have_count(len(where.cells))
    phone.press("Tell me more")
    expect(phone.help).to_contain_text(technique.text)
    expect(phone.page.locator(".board .candidate")).to_have_count(0)
    phone.press("Show the move")
    expect(phone.help).to_contain_text(move.steps[0].text)
    phone.page.keyboard.press("End")
    phone.expect_cell(row + 1, column + 1, f"place {value}")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == phone.page.viewport_size["width"]

    phone.press("Apply the move")
    phone.expect_cell(row + 1, column + 1, f"your {value}")
    expect(phone.cell(row + 1, column + 1)).to_be_focused()
    phone.press("Undo")
    phone.expect_cell(row + 1, column + 1, "empty")


def test_a_hint_deals_with_a_mistake_first_and_keeps_the_right_digit_back(app):
    app.open_puzzle(LINE)
    app.type_in(2, 2, " 17 ")
    app.type_in(1, 3, "1")
    app.expect_cell(2, 2, "notes 7")
    app.press("Hint")
    expect(app.help).to_contain_text("Look again at r1c3")
    expect(cells_that_are(app, "wrong")).to_have_count(0)
    app.page.keyboard.press("Enter")
    app.expect_cell(1, 3, "wrong")
    app.page.keyboard.press("Enter")
    expect(app.help).to_contain_text("Erase the 1 in r1c3")
    app.press("Erase it")
    app.expect_cell(1, 3, "empty")
    app.expect_cell(2, 2, "notes 1 7")


def test_the_column_numbers_clear_the_title_on_a_phone_held_sideways(open_app):
    app = open_app(phone=True, viewport={"width": 740, "height": 360})
    app.open_puzzle(LINE)
    app.press("Hint")
    expect(app.help).to_contain_text("Hint 1 of 3")
    titles, numbers = (app.page.locator(part).bounding_box() for part in (".top-bar .titles", ".ruler.columns"))
    assert titles["y"] + titles["height"] <= numbers["y"]


def test_a_hint_goes_on_from_a_revealed_cell(app):
    ((row, column, value),) = gridlens.hint(LINE, level=3).puzzles[0].steps[-1].place
    app.open_puzzle(LINE)
    app.cell(row + 1, column + 1).click()
    app.press("Reveal cell", "Hint", "Tell me more", "Show the move")
    app.expect_cell(row + 1, column + 1, f"filled {value}")
    expect(cells_that_are(app, "place")).to_have_count(1)


def test_a_hint_outlasts_notes_but_not_a_digit(app):
    app.open_puzzle(LINE)
    app.press("Hint")
    expect(app.help).to_contain_text("Hint 1 of 3")
    app.type_in(1, 3, " 4")
    app.expect_cell(1, 3, "notes 4")
    expect(app.help).to_be_visible()
    app.page.keyboard.type(" 4")
    expect(app.help).to_be_hidden()


def test_an_explanation_steps_both_ways_and_leaves_the_players_board_alone(app):
    app.open_puzzle(LINE)
    app.type_in(1, 3, "1")
    app.type_in(1, 4, " 26")
    reply = explain(app)
    steps = reply["steps"]

    def expect_step(number):
        expect(app.help).to_contain_text(f"Step {number} of {len(steps)}")
        expect(app.help).to_contain_text(steps[number - 1]["text"])

    expect(app.help).to_contain_text(f"Graded {reply['grade']['label']}")
    app.expect_cell(1, 3, "candidates 1 2 4")
    app.press("Next step", "Next step", "Next step", "Previous step")
    expect_step(3)
    app.page.keyboard.press("ArrowLeft")
    expect_step(2)
    app.page.get_by_role("slider", name="Step").fill("20")
    expect_step(20)
    app.page.get_by_role("slider", name="Step").press("ArrowRight")
    expect_step(21)
    app.page.keyboard.press("End")
    expect_step(len(steps))
    assert app.digits("clue", "filled", "place") == solution_of(LINE)

    app.type_in(1, 3, "9")
    app.page.keyboard.press("Control+Z")
    app.page.keyboard.press("PageUp")
    expect_step(len(steps) - 1)
    app.press("Close help")
    expect(app.button("Explain")).to_be_focused()
    app.expect_cell(1, 3, "your 1")
    app.expect_cell(1, 4, "notes 2 6")


def test_back_closes_an_explanation_and_then_leaves_the_puzzle(phone):
    phone.open_puzzle(LINE)
    explain(phone)
    phone.back()
    expect(phone.help).to_be_hidden()
    expect(phone.status).to_contain_text("One solution")
    explain(phone)
    phone.press("Close help")
    phone.back()
    expect(phone.recent).to_have_count(1)


def test_a_chain_is_drawn_link_by_link_and_a_trial_is_marked(app):
    app.open_puzzle(NEEDS_CHAINS_AND_TRIALS)
    steps = explain(app)["steps"]
    slider, drawing = app.page.get_by_role("slider", name="Step"), app.page.locator(".board .drawing")
    chain = next(step for step in steps if step["links"] and not step["trial"])
    slider.fill(str(steps.index(chain) + 1))
    expect(drawing.locator(".link")).to_have_count(len(chain["links"]))
    expect(drawing.locator(".link.strong")).to_have_count(sum(link["strong"] for link in chain["links"]))
    expect(drawing.locator(".candidate.removed")).to_have_text([str(value) for _, _, value in chain["remove"]])
    expect(app.help.get_by_text("Trial", exact=True)).to_have_count(0)
    slider.fill(str([step["trial"] for step in steps].index(True) + 1))
    expect(app.help.locator(".badge")).to_have_text("Trial")
    app.page.keyboard.press("Escape")
    expect(app.help).to_be_hidden()


def test_the_page_replays_the_candidates_that_the_steps_speak_of(app):
    for text in [NEEDS_CHAINS_AND_TRIALS, *map(as_text, [KENKEN, KILLER, JIGSAW])]:
        reply = service.run("explain", gridlens.solve(text).puzzles[0].to_dict())
        size = reply["size"]
        for step, marks in zip(reply["steps"], app.run("model/help.js", _CANDIDATES_AT_EACH_STEP, reply), strict=True):
            ends = [link[end] for link in step["links"] for end in ("start", "end")]
            for row, column, value in step["place"] + step["remove"] + step["uses"] + ends:
                assert marks[row * size + column] >> value - 1 & 1, step["text"]
            if step["technique"] == "naked single":
                ((row, column, value),) = step["place"]
                assert marks[row * size + column] == 1 << value - 1, step["text"]


def test_a_full_board_with_a_mistake_leads_to_a_check(app):
    app.open_puzzle(SMALL_SUDOKU)
    for cell in (cell for cell, symbol in enumerate(SMALL_SUDOKU) if symbol == "."):
        app.type_in(cell // 4 + 1, cell % 4 + 1, "4")
    expect(app.status).to_contain_text("The board is full")
    app.press("Check it")
    expect(app.help).to_contain_text("7 digits are wrong")


def test_help_says_why_it_cannot_be_had_and_can_be_asked_for_again(app):
    app.open_puzzle(CLASHING_LINE, "Clues clash")
    app.button("Hint").click(force=True)
    expect(app.toast).to_contain_text("one solution")
    app.visit("#")
    app.open_puzzle(LINE)
    app.alter("hint", lambda _reply: {"error": {"code": "busy", "message": "Not now."}})
    app.press("Hint")
    expect(app.help).to_contain_text("Not now.")
    app.release("hint")
    app.press("Try again")
    expect(app.help).to_contain_text("Hint 1 of 3")


def test_notes_are_filled_in_on_request_and_a_lost_digit_is_found(app):
    app.open_puzzle(LINE)
    app.choose("Notes")
    app.press("Fill notes")
    app.expect_cell(1, 3, "notes 1 2 4")
    app.type_in(1, 3, "4")
    app.press("Check")
    expect(app.help).to_contain_text("Your notes at row 1, column 3, in amber, leave out the right digit.")
    app.press("Undo")
    expect(app.help).to_be_hidden()
    app.press("Undo")
    app.expect_cell(1, 3, "empty")


def test_a_hint_builds_on_the_notes(app):
    app.open_puzzle(NEEDS_CHAINS_AND_TRIALS)
    app.choose("Notes")
    app.press("Fill notes")
    with app.asking("hint") as request:
        app.press("Hint")
    assert [bool(bits) for row in request["marks"] for bits in row] == [each == "." for each in NEEDS_CHAINS_AND_TRIALS]
