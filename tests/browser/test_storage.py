"""What the browser keeps. Saved puzzles must open for ever: add examples here, and never change one."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import App
from tests.browser.samples import KENKEN, KILLER, SMALL_SUDOKU, SUDOKU, as_text, solution_of
from tests.web.serving import wait_until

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


def wait_for(app, store, count):
    wait_until(lambda: len(stored(app, store)) == count)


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
    added = {"rules": [], "rubbed": [0] * 4, "doubts": [{**BOARD_1["doubts"][0], "digits": None, "confidence": 0}]}
    added |= {"columns": 2, "ruleText": "", "blocks": None, "sums": None}
    board, future = GAME_1["past"][0] | added, BOARD_1 | added
    (game,) = stored(app, "games")
    game.pop("figure", None)
    assert game == {**GAME_1, "board": board, "past": [], "future": [future]}


@pytest.mark.server_only
def test_version_1_is_drawn_and_played_with_its_doubts_while_the_server_is_away(app):
    doubts = [{"subject": "digit", "cells": [1], "seen": "1", "used": "entry 2"}, *BOARD_1["doubts"]]
    stored(app, "games", put={**GAME_1, "board": {**BOARD_1, "doubts": doubts}})
    app.page.route("**/api/**", lambda route: route.abort())
    app.page.reload()
    app.recent.click()
    expect(app.status).to_contain_text("can't be reached")
    expect(app.page.locator(".board .label")).to_have_text(["1", "5+"])
    expect(app.to_check).to_contain_text(["Looked like a printed 1, but was taken as your 2.", "Looked like 6+"])
    app.type_in(2, 1, "2")
    app.expect_cell(2, 1, "your 2")
    app.press("Use a printed 1")
    app.expect_cell(1, 2, "clue 1")


def test_a_reload_loses_nothing(app):
    app.upload(SUDOKU)
    app.choose("Play")
    app.type_in(1, 1, "3")
    app.type_in(2, 1, " 12 ")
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
    expect(app.page.get_by_text("Removed the 2×2 KenKen.")).to_be_attached()
    assert stored(app, "games") == stored(app, "sources") == []
    app.press("Undo")
    expect(app.recent).to_have_count(1)
    assert len(stored(app, "sources")) == 1


def test_a_double_tap_on_a_bin_removes_one_puzzle_and_each_removal_can_be_undone(phone):
    stored(phone, "sources", put=SOURCE_1)
    for number in range(3):
        stored(phone, "games", put={**GAME_1, "id": f"{SOURCE_1['id']}-{number}-0", "name": f"{number}.png"})
    phone.page.reload()
    first, *others = (phone.button(f"Remove 2×2 KenKen, {number}.png") for number in range(3))
    others[-1].scroll_into_view_if_needed()
    places = [other.bounding_box() for other in others]
    phone.double_tap(first)
    expect(phone.recent).to_have_count(2)
    assert [other.bounding_box() for other in others] == places
    for number, other in enumerate(others, 1):
        phone.tap(other)
        wait_for(phone, "games", 2 - number)
    wait_for(phone, "sources", 0)
    for restored in (1, 2, 3):
        phone.double_tap(phone.button("Undo").first)
        expect(phone.recent).to_have_count(restored)
        assert len(stored(phone, "sources")) == 1
    phone.restart()
    expect(phone.recent).to_have_count(3)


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


@pytest.mark.parametrize(
    "fault",
    [
        "IDBFactory.prototype.open = () => ({})",
        "IDBObjectStore.prototype.put = () => { throw new DOMException('Full', 'QuotaExceededError'); }",
        "IDBTransaction.prototype.commit = IDBTransaction.prototype.abort",
    ],
    ids=["held by another tab", "full", "aborted"],
)
def test_a_photo_opens_when_storage_fails(open_app, fault):
    app = open_app(before_load=fault)
    app.upload(SUDOKU)
    expect(app.toast).to_contain_text("storage is full or switched off")
    expect(app.page.get_by_role("img", name="The photo", exact=True)).to_be_visible()


def test_play_is_saved_after_the_database_was_closed_under_the_page(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.page.evaluate("new Promise((resolve) => { indexedDB.deleteDatabase('gridlens').onsuccess = resolve; })")
    app.type_in(1, 2, "2")
    app.home()
    expect(app.recent).to_have_count(1)
    app.restart()
    app.recent.click()
    app.expect_cell(1, 2, "your 2")


def test_storage_that_cannot_be_read_is_not_taken_for_empty(app):
    stored(app, "sources", put=SOURCE_1)
    stored(app, "games", put=GAME_1)
    fail = """const keys = IDBObjectStore.prototype.getAllKeys;
        IDBObjectStore.prototype.getAllKeys = function () {
            const request = keys.call(this);
            if (this.name === "games") this.transaction.abort();
            return request;
        };"""
    app.page.add_init_script(fail)
    app.page.reload()
    expect(app.alert).to_contain_text("storage doesn't answer")
    app.run("services/library.js", "({ sweepSources }) => sweepSources().catch(() => {})")
    assert len(stored(app, "sources")) == 1
