"""Signs, numbers outside, sums and blocks that were read from a picture, put right by touch."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from gridlens import make_rule
from tests.browser.test_links import content_of
from tests.kinds import sample_of
from tests.pages import answer_for, encode, printed
from tests.ruled import at
from tests.test_doubted_marks import BLOCK, EVEN, GUESS, NUMBER, SIGN, SUM, corrected, doubt, sudoku_with, unsure
from tests.test_pictures import FOLDER

DOTTED = sudoku_with(make_rule("difference", cells=at("12 13")))


def open_reading(app, answer, **fields):
    """A clean picture of the puzzle, which is read as `answer` whatever the reader makes of it."""
    pixels, points = printed(answer.puzzle)
    puzzle = answer.to_dict() | {"lattice": points.tolist()} | fields
    app.alter_readings(lambda record: record.update(error=None, puzzles=[puzzle]))
    app.upload(encode(Image.fromarray(pixels), "PNG"))
    expect(app.status).to_contain_text("Check the reading" if answer.doubts else "One solution")
    return pixels


def clues_of(app):
    shared = content_of(app.shared("Link"))
    assert "doubts" not in shared
    return shared.get("rules", []) + shared.get("cages", [])


def as_json(name, cells, **values):
    return make_rule(name, cells=at(cells), **values).to_dict()


@pytest.mark.parametrize(
    ("puzzle", "doubted", "words", "choice", "clue"),
    [
        (
            "futoshiki",
            SIGN,
            "Right of row 1, column 1 Looked like the sign <",
            "Use <",
            as_json("greater-than", "12 11"),
        ),
        ("skyscrapers", NUMBER, "Right of row 4 Looked like 1", "Use 1", as_json("skyscraper", "44 43 42 41", value=1)),
        (
            "kakuro",
            SUM,
            "The sum down from row 2, column 3",
            "Use 17",
            {"cells": [[1, 2], [2, 2], [3, 2]], "op": "+", "target": 17},
        ),
        (
            "kakuro",
            doubt("block", "36", "block", ""),
            "Looked like a block",
            "Make it a block",
            {"cells": [[2, 1], [2, 2], [2, 3], [2, 4]], "op": "+", "target": 29},
        ),
        (
            DOTTED,
            doubt("mark", "12 13", "white dot", "white dot"),
            "Read as a white dot",
            "Use a black dot",
            as_json("ratio", "12 13"),
        ),
        (EVEN, doubt("mark", "13", "", "square"), "taken as a square", "Remove it", as_json("even", "14")),
        (
            DOTTED,
            doubt("mark", "15 25", "black dot", ""),
            "taken as no mark",
            "Use a black dot",
            as_json("difference", "15 25"),
        ),
        (EVEN, GUESS, "The shading The picture doesn't say", "Use odd", as_json("odd", "13 14")),
    ],
    ids=["sign", "number", "sum", "block", "dot", "figure", "dot of one colour", "guess"],
)
def test_another_reading_takes_one_tap(phone, puzzle, doubted, words, choice, clue):
    open_reading(phone, unsure(puzzle, doubted))
    expect(phone.to_check).to_contain_text([words])
    spread = phone.to_check.get_by_role("img").evaluate(
        "(crop) => new Set(crop.getContext('2d').getImageData(48, 48, 96, 96).data).size"
    )
    assert spread > 10 or doubted.about == "block"
    phone.press(choice)
    assert clue in clues_of(phone)


def test_change_leads_to_the_place_with_its_tool_in_hand(phone):
    open_reading(phone, unsure("skyscrapers", NUMBER))
    phone.press("Change")
    expect(phone.page.get_by_role("img", name="The chosen place, in the photo")).to_be_in_viewport()
    phone.press("2")
    assert as_json("skyscraper", "44 43 42 41", value=2) in clues_of(phone)

    phone.home()
    open_reading(phone, unsure("kakuro", SUM))
    phone.press("Change", "1", "2")
    phone.expect_cell(1, 3, "12 down")
    assert clues_of(phone)

    phone.home()
    open_reading(phone, unsure(DOTTED, doubt("mark", "55 56", "white dot", "")))
    phone.press("Change")
    expect(phone.page.get_by_role("radio", name="Rules")).to_be_checked()
    phone.tap_beside(5, 5, 0, 0.5)
    assert as_json("difference", "55 56") in clues_of(phone)


def test_the_new_doubts_outlast_a_restart_and_are_sent_with_a_check(app):
    answer = unsure("kakuro", replace(SUM, others=(("14+", 0.1),)), BLOCK)
    app.open_puzzle(json.dumps(answer.to_dict()), "Check the reading")
    app.restart()
    app.recent.click()
    expect(app.button("Use 14")).to_be_visible()
    assert content_of(app.shared("Link"))["doubts"] == answer.to_dict()["doubts"]
    app.press("Check")
    expect(app.help).to_contain_text("Nothing to check yet")


def test_the_readers_notes_are_shown_as_text(phone):
    open_reading(phone, answer_for(DOTTED), notes=["All its <b>dots</b> are given."])
    expect(phone.page.get_by_role("region", name="About the reading")).to_have_text("All its <b>dots</b> are given.")


def test_a_page_of_mixed_puzzles_offers_each_and_says_what_was_left_out(phone):
    phone.upload((FOLDER / "kinds/page.jpg").read_bytes())
    cards = phone.page.locator(".card")
    expect(cards).to_contain_text(["Sudoku", "Futoshiki", "Kakuro", "Suguru", "Skyscrapers"])
    expect(phone.page.get_by_role("region", name="About the reading")).to_contain_text("crossword")
    phone.tap(cards.nth(2))
    expect(phone.status).to_contain_text("One solution")


@pytest.mark.parametrize(("kind", "tile"), [("kakuro", 1), ("futoshiki", 0.45)])
def test_the_answer_is_drawn_into_the_boxes_of_any_shape(app, kind, tile):
    puzzle, _ = sample_of(kind)
    open_reading(app, answer_for(puzzle), tile=tile)
    app.press("Show answer", "Share and save")
    with app.page.expect_download() as saved:
        app.dialog.get_by_role("button", name="Photo").click()
    red, green, blue = np.moveaxis(np.asarray(Image.open(io.BytesIO(saved.value.path().read_bytes())), int), -1, 0)
    cells = ((green > red + 50) & (green > blue + 25)).reshape(puzzle.size + 4, 60, -1, 60).swapaxes(1, 2)
    blanks = [(r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c]]
    assert [*map(tuple, np.argwhere(cells.any(axis=(2, 3))) - 2)] == blanks
    assert np.ptp(np.argwhere(cells.any(axis=(0, 1))), axis=0).max() < 0.6 * 60 * tile


_COMPARE = """async ({ isAlike }, puzzles) => {
    const { boardFromJson } = await load("formats/puzzle-json.js");
    const [one, ...others] = puzzles.map(boardFromJson);
    return others.map((other) => isAlike(one, other));
}"""


@pytest.mark.server_only
def test_the_camera_tells_puzzles_apart_that_have_no_digits(app):
    bare = replace(sample_of("futoshiki")[0], givens=((0,) * 5,) * 5)
    turned = [replace(rule, cells=rule.cells[::-1]) for rule in bare.rules]
    puzzles = [bare, replace(bare, rules=bare.rules[1:]), replace(bare, rules=turned)]
    assert app.run("screens/live/consensus.js", _COMPARE, [answer_for(each).to_dict() for each in puzzles]) == [
        True,
        False,
    ]


_CARRY = """async ({ carriedOver }, puzzles) => {
    const { boardFromJson, puzzleToJson } = await load("formats/puzzle-json.js");
    return puzzleToJson(carriedOver(...puzzles.map(boardFromJson)));
}"""


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("kind", "mended", "read_anew"),
    [
        ("futoshiki", {"r1c1-r1c2": "<"}, {"r5c1-r5c2": ">"}),
        ("kakuro", {"r2c1": "\\5", "r3c6": "block"}, {"r1c3": "9\\"}),
    ],
)
def test_corrected_marks_go_onto_a_new_reading_and_leave_it_its_own(app, kind, mended, read_anew):
    puzzle, _ = sample_of(kind)
    *boards, both = (corrected(puzzle, each).to_dict() for each in ({}, mended, read_anew, mended | read_anew))
    carried = app.run("model/carry.js", _CARRY, boards)
    field = "cages" if kind == "kakuro" else "rules"
    assert sorted(map(str, carried[field])) == sorted(map(str, both[field]))
