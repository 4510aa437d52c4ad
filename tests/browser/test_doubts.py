"""Doubts go wherever the puzzle goes, until the user settles them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.samples import SMALL_SUDOKU, SUDOKU, solution_of
from tests.browser.test_links import EMPTY, content_of, link_to

SOUND = {**EMPTY, "givens": [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]}
OPEN = {**EMPTY, "givens": [[1, 0, 0, 0], *EMPTY["givens"][1:]]}


def digit_doubt(cell, seen, used, *, is_entry=False):
    doubt = {"cells": [cell], "confidence": 0.25, "about": "digit"}
    for name, value in (("seen", seen), ("used", used)):
        doubt |= {name: "entry " * is_entry + str(value), f"{name}_digit": {"value": value, "is_entry": is_entry}}
    return doubt


CLUE, ENTRY = digit_doubt([0, 0], 4, 1), digit_doubt([0, 1], 2, 2, is_entry=True)
MARKS = {"cells": [[1, 1], [2, 2]], "seen": "marks", "used": "", "confidence": 0.5, "about": "rule"}
DIAGONALS = {**MARKS, "seen": "diagonals"}


def downloaded_json(app):
    app.press("Share and save")
    formats = app.page.get_by_role("combobox", name="Format")
    formats.select_option(formats.get_by_role("option", name="JSON").first.get_attribute("value"))
    with app.page.expect_download() as saved:
        app.press("Download")
    app.press("Close")
    return saved.value.path().read_text()


def test_doubts_go_through_links_files_and_restarts_until_they_are_settled(app):
    doubted = {"status": "unsure", "doubts": [CLUE, MARKS]}
    app.visit(link_to(SOUND | doubted))
    expect(app.status).to_contain_text("Check the reading")
    app.restart()
    app.recent.click()
    assert content_of(app.shared("Link")).items() >= doubted.items()
    record = downloaded_json(app)
    assert json.loads(record)["puzzles"][0].items() >= doubted.items()

    app.home()
    app.open_puzzle(record, "Check the reading")
    expect(app.to_check).to_contain_text(["Looked like 4, but was taken as 1.", "The marked cells"])
    app.press("Keep")
    assert content_of(app.shared("Link"))["doubts"] == [MARKS]
    app.press("They mean no rule")
    expect(app.status).to_contain_text("One solution")
    assert content_of(app.shared("Link")).keys().isdisjoint(doubted)
    assert json.loads(downloaded_json(app))["puzzles"][0].get("status") != "unsure"


def test_a_doubt_about_an_entry_is_shared_only_with_the_entries(app):
    entries = [[0, 2, 0, 0], *EMPTY["givens"][1:]]
    app.visit(link_to({**SOUND, "entries": entries, "status": "solved", "doubts": [ENTRY]}))
    expect(app.status).to_contain_text("One solution")
    assert "doubts" not in content_of(app.shared("Link"))
    app.press("Share and save")
    app.page.get_by_label("Include my digits and notes").check()
    shared = content_of(app.page.get_by_role("textbox", name="Link").input_value())
    assert (shared["status"], shared["doubts"]) == ("solved", [ENTRY])


def test_a_doubt_is_taken_by_its_type_and_not_by_its_words(app):
    """By its words, this one would be about the digit in a cage of one cell."""
    kenken = {
        "kind": "kenken",
        "size": 2,
        "givens": [[1, 0], [0, 0]],
        "cages": [{"cells": [[0, 0]], "op": "=", "target": 1}],
    }
    about_cage = {"cells": [[0, 0]], "seen": "2", "used": "1", "confidence": 0.5, "about": "clue"}
    about_entry = digit_doubt([0, 1], 2, 0, is_entry=True) | {"seen": "pen", "used": ""}
    app.visit(link_to({**kenken, "doubts": [about_cage, about_entry]}))
    expect(app.to_check).to_contain_text(
        ["The cage at row 1, column 1", "Looked like your 2, but was taken as a blank."]
    )
    app.press("Use your 2")
    app.expect_cell(1, 2, "your 2")


def test_playing_in_a_cell_does_not_settle_whether_it_hides_a_clue(app):
    covered = {"cells": [[0, 1]], "seen": "", "used": "", "confidence": 0.5}
    app.visit(link_to({**SOUND, "status": "unsure", "doubts": [covered]}))
    app.type_in(1, 2, "3")
    app.expect_cell(1, 2, "your 3, doubtful")
    app.press("Check")
    expect(app.help).to_contain_text("A clue may be misread")
    app.press("Review clues", "Change", "2")
    app.expect_cell(1, 2, "clue 2")
    expect(app.status).to_contain_text("One solution")


def test_one_correction_does_not_pass_the_other_doubts_of_a_reading_that_did_not_solve(app):
    givens = [[1, 1, 0, 0], *SOUND["givens"][1:]]
    app.visit(link_to({**SOUND, "givens": givens, "status": "none", "doubts": [CLUE]}))
    expect(app.status).to_contain_text("Clues clash")
    app.cell(1, 2).click()
    app.press("Edit clues", "Erase")
    expect(app.status).to_contain_text("Check the reading")


@pytest.mark.parametrize(
    ("doubt", "choice", "title"),
    [(DIAGONALS, "Add the rule", "4×4 Sudoku X"), (DIAGONALS | {"used": "diagonals"}, "Drop the rule", "4×4 Sudoku")],
)
def test_doubted_diagonals_can_be_taken_the_other_way(app, doubt, choice, title):
    app.visit(link_to({**OPEN, "diagonal": bool(doubt["used"]), "doubts": [doubt]}))
    app.press(choice)
    expect(app.heading(title)).to_be_visible()
    expect(app.to_check).to_have_count(0)


def test_a_full_board_with_several_solutions_says_that_a_rule_may_be_missing(app):
    app.visit(link_to({**OPEN, "entries": solution_of(SMALL_SUDOKU), "doubts": [MARKS]}))
    expect(app.status).to_contain_text("A rule may be missing")
    app.expect_cell(2, 2, "doubtful")
    app.button("Check").click(force=True)
    expect(app.toast).to_contain_text("A rule may be missing")


def test_a_picture_with_several_solutions_is_never_called_finished(phone):
    reading = {**OPEN, "box": [2, 2], "entries": solution_of(SMALL_SUDOKU), "solution": solution_of(SMALL_SUDOKU)}
    reading |= {"status": "multiple", "lattice": [[[x, y] for x in range(0, 50, 10)] for y in range(0, 50, 10)]}
    phone.alter_readings(lambda record: record.update(puzzles=[reading]))
    phone.upload(SUDOKU)
    expect(phone.status).to_contain_text("Several solutions A clue or a rule may be missing.")
    # Until its verdict comes, a board can be checked. The server calls typed clues with a valid fill complete.
    phone.hold("board")
    phone.page.reload()
    phone.press("Check")
    expect(phone.help).to_contain_text("Help needs a puzzle with one solution.")
    expect(phone.page.locator(".board.finished")).to_have_count(0)


def test_a_check_gets_the_doubts_and_only_the_server_calls_a_board_right(app):
    doubted = {"status": "unsure", "doubts": [MARKS]}
    app.visit(link_to({**SOUND, "entries": solution_of(SMALL_SUDOKU), **doubted}))
    app.alter("check", lambda _reply: {"status": "unsure", "complete": False})
    with app.asking("check") as request:
        app.press("Check")
    assert request.items() >= doubted.items()
    expect(app.help.get_by_role("heading")).to_have_text("Not sure yet")


def test_a_link_with_a_malformed_doubt_says_so(app):
    app.visit(link_to({**SOUND, "doubts": [CLUE | {"confidence": "high"}]}))
    expect(app.alert).to_contain_text("bad doubt")


def test_a_covered_cell_is_asked_for_until_it_is_typed_or_said_to_be_empty(phone):
    blank = {"value": 0, "is_entry": False}
    covered = {"seen": "", "used": "", "confidence": 0.5, "about": "covered", "seen_digit": blank, "used_digit": blank}
    doubts = [{"cells": [[0, column]], **covered} for column in (0, 1)]
    phone.visit(link_to(SOUND | {"givens": [[0] * 4, *SOUND["givens"][1:]], "status": "unsure", "doubts": doubts}))
    expect(phone.status).to_contain_text("2 cells are covered")
    phone.page.reload()
    expect(phone.to_check).to_contain_text(["It is covered"] * 2)
    assert content_of(phone.shared("Link"))["doubts"] == doubts

    phone.tap(phone.button("Type the clue").first)
    phone.press("1", "Done")
    phone.expect_cell(1, 1, "clue 1")
    expect(phone.status).to_contain_text("Is there a clue at row 1, column 2?")
    phone.press("It is empty")
    expect(phone.status).to_contain_text("One solution")


def test_marks_that_were_read_are_the_players_notes(app):
    marks = [[0, 0b1010, 0, 0], *EMPTY["givens"][1:]]
    app.open_puzzle(json.dumps(SOUND | {"marks": marks}))
    app.page.reload()
    app.expect_cell(1, 2, "notes 2 4")
    app.press("Share and save")
    app.page.get_by_label("Include my digits and notes").check()
    assert content_of(app.page.get_by_role("textbox", name="Link").input_value())["marks"] == marks
