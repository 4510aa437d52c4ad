"""Adding, redrawing and removing further rules, and switching on those that are stated in words."""

import json

from playwright.sync_api import expect

import gridlens
from gridlens.formats.links.lz_string import compress
from tests.browser.test_links import content_of
from tests.ruled import at, ruled_puzzle


def draw(app, term):
    app.press("List of rules")
    app.page.get_by_role("combobox", name="Draw a rule").select_option(label=term)
    expect(app.dialog).to_have_count(0)


def open_list(app):
    app.press("Kind and rules", "Further rules")
    expect(app.page.get_by_role("combobox", name="Draw a rule")).to_be_visible()


def rule(name, cells, **fields):
    return {"rule": name, "cells": [list(cell) for cell in at(cells)], **fields}


def rules_on(app):
    return content_of(app.shared("Link")).get("rules", [])


def test_a_rule_of_every_placement_is_drawn_by_touch(phone):
    phone.new_board("Sudoku", 6)
    expect(phone.page.get_by_role("radio", name="Rules")).to_be_hidden()
    open_list(phone)
    phone.page.get_by_role("combobox", name="Draw a rule").select_option(label="Arrow")
    expect(phone.dialog).to_have_count(0)
    phone.tap_beside(1, 1, 0, 0)
    phone.press("Add")
    expect(phone.toast).to_contain_text("at least one more cell")
    for cell in (2, 2), (3, 3), (3, 3), (2, 3):
        phone.tap_beside(*cell, 0, 0)
    phone.press("Add")
    expect(phone.heading("6×6 Sudoku (arrow)")).to_be_visible()

    draw(phone, "Cage")
    for cell in (5, 1), (5, 2):
        phone.tap_beside(*cell, 0, 0)
    phone.press("1", "0", "Add")
    expect(phone.heading("6×6 Sudoku (arrow, cage)")).to_be_visible()
    draw(phone, "X or V")
    for _ in range(2):
        phone.tap_wall((4, 4), (4, 5))
    draw(phone, "Quadruple")
    phone.tap_beside(5, 5, 0.4, 0.4)
    phone.press("6", "2")
    draw(phone, "Little killer")
    for _ in range(2):
        phone.tap_beside(1, 3, -1, 0)
    phone.press("7")
    draw(phone, "Odd cell")
    phone.tap_beside(3, 6, 0, 0)
    phone.press("Done")
    expect(phone.button("Edit clues")).to_be_visible()
    assert rules_on(phone) == [
        rule("arrow", "11 22 23"),
        rule("cage", "51 52", total=10),
        rule("xv", "44 45", value=5),
        rule("quadruple", "55 56 65 66", values=[2, 6]),
        rule("little-killer", "12 21", value=7),
        rule("odd", "36"),
    ]


def test_a_drawn_rule_outlasts_the_choice_of_another_rule_or_tool(app):
    app.new_board("Sudoku", 6)
    open_list(app)
    app.page.get_by_role("combobox", name="Draw a rule").select_option(label="Odd cell")
    expect(app.dialog).to_have_count(0)
    app.tap_beside(6, 6, 0, 0)
    draw(app, "Clone")
    expect(app.page.get_by_text("its copy, in the same order")).to_be_visible()
    app.tap_beside(1, 1, 0, 0)
    app.tap(app.page.get_by_role("radio", name="Clues"))
    expect(app.toast).to_contain_text("needs its copy")
    expect(app.page.get_by_role("radio", name="Rules")).to_be_checked()
    app.press("Copy")
    app.tap_beside(4, 4, 0, 0)
    app.choose("Clues")
    expect(app.heading("6×6 Sudoku (odd, clone)")).to_be_visible()
    assert rules_on(app) == [rule("odd", "66"), rule("clone", "11", copy=[[3, 3]])]


def test_a_rule_is_redrawn_by_keyboard_removed_and_brought_back(app):
    puzzle, _ = ruled_puzzle("thermometer")
    app.open_puzzle(gridlens.convert(puzzle, "json"))
    open_list(app)
    app.press("Remove Thermometer r9c7 r8c7 r7c7 r7c6", "Redraw Thermometer r1c1 … r4c5", "Erase")
    app.cell(5, 4).focus()
    for key in ("ArrowRight", "Space", "Enter"):
        app.page.keyboard.press(key)
    expect(app.button("Add")).to_be_visible()
    assert rules_on(app) == [rule("thermometer", "11 22 33 44 55")]
    app.press("Undo", "Undo")
    expect(app.status).to_contain_text("One solution")


def test_a_rule_that_a_link_only_states_is_switched_on(phone):
    puzzle, solution = ruled_puzzle("anti-king")
    grid = [[{"value": value, "given": True} if value else {} for value in row] for row in puzzle.givens]
    words = "<b>Digits</b> that touch at a corner differ."
    fields = {"size": 9, "grid": grid, "ruleset": words, "solution": [value for row in solution for value in row]}
    phone.open_puzzle(f"https://www.f-puzzles.com/?load={compress(json.dumps(fields))}", "rules in words")
    phone.page.reload()
    phone.press("Rules")
    expect(phone.dialog).to_contain_text(words)
    phone.tap(phone.page.get_by_role("checkbox", name="Anti-king"))
    phone.press("Close")
    expect(phone.status).to_contain_text("One solution")
