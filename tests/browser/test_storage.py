"""What the browser keeps. Saved puzzles must open for ever: add examples here, and never change one."""

from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.samples import KENKEN, KILLER, SMALL_SUDOKU, SUDOKU, as_text, solution_of

BOARD_1 = {
    "kind": "kenken",
    "size": 2,
    "box": None,
    "diagonal": False,
    "alphabet": ["1", "2"],
    "givens": [0, 0, 0, 0],
    "regions": None,
    "cages": {"labels": [0, 1, 1, 1], "loose": []},
    "targets": [{"op": "=", "value": 1}, {"op": "+", "value": 5}, None, None],
    "entries": [0, 2, 0, 0],
    "marks": [0, 0, 3, 0],
    "revealed": [3],
    "doubts": [{"subject": "target", "cells": [1, 2, 3], "seen": "6+", "used": "5+"}],
    "unsure": True,
}
GAME_1 = {
    "version": 1,
    "id": "m0000000-abc-0-0",
    "name": "page.png",
    "changed": 1_724_000_000_000,
    "origin": {"source": "m0000000-abc", "record": 0, "puzzle": 0},
    "board": BOARD_1,
    "past": [{**BOARD_1, "entries": [0, 0, 0, 0]}],
    "future": [],
}
PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw=="
SOURCE_1 = {
    "version": 1,
    "id": "m0000000-abc",
    "name": "page.png",
    "input": "https://example.invalid/page.png",
    "overrides": {"kind": "kenken", "size": 2, "corners": [[0, 0], [20, 0], [20, 20], [0, 20]]},
    "records": [
        {
            "schema": 1,
            "error": None,
            "preview": {"url": PIXEL, "width": 20, "height": 20},
            "puzzles": [
                {
                    "kind": "kenken",
                    "size": 2,
                    "givens": [[0, 0], [0, 0]],
                    "cages": [
                        {"cells": [[0, 0]], "op": "=", "target": 1},
                        {"cells": [[0, 1], [1, 0], [1, 1]], "op": "+", "target": 5},
                    ],
                    "status": "unsure",
                    "solution": [[1, 2], [2, 1]],
                    "lattice": [[[x, y] for x in (0, 10, 20)] for y in (0, 10, 20)],
                }
            ],
        }
    ],
}

_IN_STORE = """([name, value]) => new Promise((resolve) => {
    indexedDB.open("gridlens").onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction(name, "readwrite").objectStore(name);
        if (value) store.put(value);
        const all = store.getAll();
        store.transaction.oncomplete = () => resolve(all.result.map((item) => ({ ...item })));
    };
})"""


def stored(app, store, *, put=None):
    return app.page.evaluate(_IN_STORE, [store, put])


def test_version_1_opens_and_is_what_is_written(app):
    stored(app, "sources", put=SOURCE_1)
    stored(app, "games", put=GAME_1)
    app.page.reload()
    app.recent.click()
    expect(app.status).to_contain_text("Check the reading")
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()
    expect(app.to_check).to_contain_text(["Looked like 6+, but was taken as 5+."])
    app.expect_cell(1, 2, "your 2")
    app.expect_cell(2, 1, "notes 1 2")
    app.expect_cell(2, 2, "answer 1")
    app.press("Undo")
    app.expect_cell(1, 2, "empty")
    added = {"rules": [], "rubbed": [0] * 4, "doubts": [{**BOARD_1["doubts"][0], "confidence": 0}]}
    board, future = GAME_1["past"][0] | added, BOARD_1 | added
    assert stored(app, "games") == [{**GAME_1, "board": board, "past": [], "future": [future]}]


def test_a_reload_loses_nothing(app):
    app.upload(SUDOKU)
    app.choose("Play")
    app.type_in(1, 1, "3")
    app.type_in(2, 1, " 12")
    app.cell(2, 2).click()
    app.press("Reveal cell")
    revealed = app.cell(2, 2).get_attribute("aria-label")
    app.page.reload()
    app.expect_cell(1, 1, "your 3")
    app.expect_cell(2, 1, "notes 1 2")
    expect(app.cell(2, 2)).to_have_accessible_name(revealed)
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()
    app.press("Undo")
    app.expect_cell(2, 2, "empty")


def test_photos_open_and_outlast_a_restart_of_the_browser(phone):
    titles = {SUDOKU: "9×9 Sudoku", KENKEN: "6×6 KenKen", KILLER: "9×9 Killer"}
    for picture, title in titles.items():
        phone.upload(picture)
        expect(phone.heading(title)).to_be_visible()
        phone.press("Show answer")
        phone.home()
    phone.restart()
    for picture, title in titles.items():
        phone.tap(phone.recent.filter(has_text=title))
        expect(phone.button("Photo")).to_be_visible()
        expect(phone.status).to_contain_text("One solution")
        assert phone.digits("clue", "answer") == solution_of(as_text(picture))
        phone.home()


def test_what_cannot_be_read_is_explained_and_left_alone(app):
    damaged = {**GAME_1, "id": "damaged", "board": {**BOARD_1, "givens": [9, 0, 0, 0]}}
    newer = {"version": 2, "id": "newer"}
    for game in (damaged, newer):
        stored(app, "games", put=game)
    for name, words in [("damaged", "bad givens"), ("newer", "newer gridlens"), ("absent", "isn't saved")]:
        app.visit(f"#game/{name}")
        expect(app.alert).to_contain_text(words)
    app.home()
    expect(app.button("Type one in")).to_be_visible()
    expect(app.recent).to_have_count(0)
    assert stored(app, "games") == [damaged, newer]


def test_a_board_outlives_its_picture(app):
    stored(app, "games", put=GAME_1)
    app.visit(f"#game/{GAME_1['id']}")
    app.expect_cell(1, 2, "your 2")


def test_removing_a_puzzle_removes_its_picture_and_can_be_undone(app):
    stored(app, "sources", put=SOURCE_1)
    stored(app, "games", put=GAME_1)
    app.page.reload()
    app.press("Remove 2×2 KenKen, page.png")
    expect(app.toast).to_contain_text("Removed")
    assert stored(app, "games") == stored(app, "sources") == []
    app.press("Undo")
    expect(app.recent).to_have_count(1)
    assert len(stored(app, "sources")) == 1


def test_only_old_pictures_with_no_puzzle_are_swept(app):
    fresh = app.run("model/game.js", "({ newId }) => newId()")
    for name in (SOURCE_1["id"], "m0000000-unused", fresh):
        stored(app, "sources", put={**SOURCE_1, "id": name})
    stored(app, "games", put=GAME_1)
    app.run("services/library.js", "({ sweepSources }) => sweepSources()")
    assert {source["id"] for source in stored(app, "sources")} == {SOURCE_1["id"], fresh}


def test_two_tabs_keep_each_others_work(app):
    app.open_puzzle(SMALL_SUDOKU)
    other = App(app.page.context.new_page(), app.server)
    other.page.goto(app.page.url)
    other.type_in(1, 2, "2")
    app.expect_cell(1, 2, "your 2")
    app.type_in(1, 3, "4")
    other.expect_cell(1, 3, "your 4")
    other.expect_cell(1, 2, "your 2")


def test_the_page_works_without_storage_and_says_so(open_app):
    forbid = "IDBFactory.prototype.open = () => { throw new DOMException('Denied', 'SecurityError'); }"
    app = open_app(before_load=forbid)
    app.open_puzzle(SMALL_SUDOKU)
    expect(app.toast).to_contain_text("storage is full or switched off")
    app.type_in(1, 2, "2")
    app.home()
    app.recent.click()
    app.expect_cell(1, 2, "your 2")
