"""Share links. Links that people hold must open for ever: add examples here, and never change one."""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.samples import JIGSAW, KILLER, SMALL_SUDOKU, as_text

VERSION_1 = (
    "#p1=eJx10NEKwiAUBuB3OZd1oHSsC6EnGbuQdRBxWbjRRcN372Rb6WgoKPr9P-gEzvoLKHDkeQLCYJ8EqkIw9kF-ANU0R-TR4mptETpt"
    "6C0m6KjvF8tCfO5vd27ec-mog6ERVB2xsCK1ya89ZLYqrEhWpnbJ-yWxyxKnVeLXe86UKJTcUDLyKfkxWJrdxh9cdXDza-p_Ir4AxjBkYw"
)
EMPTY = {"kind": "sudoku", "size": 4, "givens": [[0] * 4] * 4}


def link_to(content):
    return "#p1=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(content).encode())).decode().rstrip("=")


def content_of(link):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(link.split("#p1=")[1] + "==")))


def test_a_version_1_link_opens(app):
    app.visit(VERSION_1)
    expect(app.status).to_contain_text("One solution")
    app.expect_cell(1, 1, "your 2, cage 5 plus of 2 cells")
    app.expect_cell(1, 2, "notes 1 3, cage 3 divide of 2 cells")
    app.press("Show answer")
    assert app.digits("answer") == [[2, 1, 3], [3, 2, 1], [1, 3, 2]]


def test_a_link_is_found_in_the_message_that_it_came_in(app):
    for message in ("Try my #2: {} and good luck", "<{}>", "Hello,\n[this one]({}).\nBye"):
        app.visit("#")
        app.hand_over("paste", message.format(f"{app.server}/{VERSION_1}"))
        app.expect_cell(1, 2, "notes 1 3")


def test_a_link_does_not_hide_the_puzzles_pasted_with_it(app):
    app.hand_over("paste", f"{app.server}/{VERSION_1}\n{SMALL_SUDOKU}")
    expect(app.heading("Choose a puzzle")).to_be_visible()


def test_a_link_holds_the_clues_and_play_only_when_asked(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.type_in(1, 2, "2")
    app.type_in(1, 3, " 4")
    app.press("Show answer", "Share and save")
    field = app.page.get_by_role("textbox", name="Link")
    clues = {**EMPTY, "box": [2, 2], "givens": [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]}
    assert content_of(field.input_value()) == clues
    app.page.get_by_label("Include my digits and notes").check()
    rest = [[0] * 4] * 3
    assert content_of(field.input_value()) == {
        **clues,
        "entries": [[0, 2, 0, 0], *rest],
        "marks": [[0, 0, 8, 0], *rest],
    }


@pytest.mark.parametrize("picture", [KILLER, JIGSAW])
def test_a_link_gives_another_browser_the_same_puzzle(open_app, picture):
    sender, receiver = open_app(), open_app()
    sender.open_puzzle(as_text(picture))
    receiver.open_puzzle(sender.shared("Link"))
    assert receiver.shared("Text") == sender.shared("Text")


def test_further_rules_stay_with_the_puzzle(app):
    rules = [{"rule": "thermometer", "cells": [[0, 1], [0, 2]]}]
    app.visit(link_to({**EMPTY, "rules": rules}))
    app.press("Edit clues")
    with app.asking("board", "request.givens[0][0] === 1") as request:
        app.type_in(1, 1, "1")
    assert request["rules"] == rules
    app.page.reload()
    assert content_of(app.shared("Link"))["rules"] == rules


def test_a_field_that_the_page_does_not_write_is_judged_as_in_any_json(app):
    cage = {"cells": [[0, 0], [1, 2]], "op": "+", "target": 4, "unique": False}
    for more, name in (({"noTouch": True}, "noTouch"), ({"kind": "killer", "cages": [cage]}, "unique")):
        app.visit(link_to(EMPTY | more))
        expect(app.alert).to_contain_text(name)
    app.visit(link_to({**EMPTY, "type": "diagonal"}))
    expect(app.heading("4×4 Sudoku X")).to_be_visible()
    app.visit(link_to({**content_of(VERSION_1), "title": "Monday", "clashes": []}))
    app.expect_cell(1, 1, "your 2")
    app.expect_cell(1, 2, "notes 1 3")


def test_a_reload_after_a_link_keeps_the_play_since(app):
    app.visit(VERSION_1)
    app.type_in(3, 3, "2")
    app.page.reload()
    app.expect_cell(3, 3, "your 2")


def test_a_bad_link_says_what_is_wrong_with_it(app):
    cage = {"cells": [[0, 4]], "op": "+", "target": 3}
    for fragment, words in [
        (VERSION_1[:-9], "cut short or damaged"),
        ("#p1=!", "cut short or damaged"),
        ("#p2=abc", "newer gridlens"),
        (link_to([]), "bad puzzle"),
        (link_to({**EMPTY, "size": 10**6}), "bad size"),
        (link_to({**EMPTY, "givens": [[5] * 4] * 4}), "bad givens"),
        (link_to({**EMPTY, "kind": "killer", "cages": [cage]}), "bad cell"),
        (link_to({**EMPTY, "alphabet": ["<b>", "2", "3", "4"]}), "bad alphabet"),
        (link_to({**EMPTY, "marks": [[16] * 4] * 4}), "bad marks"),
        (link_to({**EMPTY, "padding": " " * 2_000_000}), "more than 1 MB"),
    ]:
        app.visit("#")
        app.visit(fragment)
        expect(app.alert).to_contain_text(words)
        expect(app.button("Choose a file")).to_be_visible()
