"""Futoshiki, Skyscrapers, Kakuro, Suguru and Samurai: typed in, corrected and played on a phone."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import gridlens
from gridlens.model import KIND_FACTS, Puzzle, make_rule
from gridlens.model.rules.kakuro import ACROSS, runs_of
from tests.browser.test_links import content_of
from tests.kinds import NEW_KINDS, sample_of


def shared_puzzle(app):
    return gridlens.solve(json.dumps(content_of(app.shared("Link")))).puzzles[0].puzzle


def start_typing(app, kind, **sizes):
    app.press("Type one in")
    app.choose(kind)
    for name, size in sizes.items():
        app.page.get_by_role("combobox", name=name).select_option(str(size))
    app.press("Start typing")
    expect(app.status).to_contain_text("An empty board")


def test_the_page_has_the_packages_kinds(app):
    facts = app.run("model/kinds.js", "({ FACTS }) => FACTS")
    assert facts.keys() == KIND_FACTS.keys()
    for kind, (title, smallest, largest, is_oblong, has_boxes, has_regions, _, own_rule) in KIND_FACTS.items():
        stated = {"smallest": 2, "isOblong": False, "hasBoxes": False, "hasRegions": False, "ownRule": ""} | facts[kind]
        names = ("title", "smallest", "largest", "isOblong", "hasBoxes", "hasRegions", "ownRule")
        assert [*map(stated.get, names)] == [title, smallest, largest, is_oblong, has_boxes, has_regions, own_rule]


@pytest.mark.parametrize("kind", NEW_KINDS[:-1])
def test_a_kind_is_played_helped_kept_and_shared(phone, kind):
    puzzle, solution = sample_of(kind)
    phone.open_puzzle(gridlens.convert(puzzle, "json"))
    expect(phone.heading(puzzle.title)).to_be_visible()
    expect(phone.page.get_by_role("group", name="Keypad").get_by_role("button")).to_have_count(puzzle.board.digits)
    row, column = next((r, c) for r, c in puzzle.board.cells[::-1] if not puzzle.givens[r][c])
    phone.tap(phone.cell(row + 1, column + 1))
    phone.press(str(solution[row][column] % puzzle.board.digits + 1), "Check")
    phone.expect_cell(row + 1, column + 1, "wrong")
    phone.press("Undo", "Hint", "Tell me more", "Show the move", "Apply the move")
    placed = phone.digits("your")
    assert {placed[r][c] == solution[r][c] for r, c in puzzle.board.cells if placed[r][c]} == {True}

    phone.page.reload()
    expect(phone.status).to_contain_text("One solution")
    assert phone.digits("your") == placed
    assert set(shared_puzzle(phone).constraints) == set(puzzle.constraints)
    phone.press("Show answer")
    assert phone.digits("clue", "answer") == [list(row) for row in solution]


def test_a_futoshiki_sign_is_added_turned_and_removed_by_taps(phone):
    start_typing(phone, "Futoshiki", Size=4)
    for cells in ([[0, 0], [0, 1]], [[0, 1], [0, 0]]):
        phone.tap_wall((1, 1), (1, 2))
        assert [rule.to_dict() for rule in shared_puzzle(phone).rules] == [{"rule": "greater-than", "cells": cells}]
    phone.tap_wall((1, 1), (1, 2))
    expect(phone.status).to_contain_text("An empty board")


def test_skyscrapers_clues_are_typed_round_the_edge(phone):
    start_typing(phone, "Skyscrapers", Size=4)
    for (row, column), (down, right), digits in ((1, 2), (-1, 0), "23"), ((3, 4), (0, 1), "4"), ((4, 1), (1, 0), "2"):
        phone.tap_beside(row, column, down, right)
        phone.press(*digits)
    phone.press("Erase")
    clues = [(rule.cells[0], rule.cells[1], rule.value) for rule in shared_puzzle(phone).rules]
    assert clues == [((0, 1), (1, 1), 3), ((2, 3), (2, 2), 4)]


def test_a_kakuro_is_typed_in_as_blocks_and_sums(phone):
    puzzle, solution = sample_of("kakuro")
    start_typing(phone, "Kakuro", Rows=5, Columns=6)
    for row, column in puzzle.board.holes:
        if row and column:
            phone.tap_beside(row + 1, column + 1, 0, 0)
    phone.choose("Sums")
    ways = {cells: step for step, cells in runs_of(puzzle.board)}
    for number, cage in enumerate(puzzle.cages):
        (row, column), is_across = cage.cells[0], ways[cage.cells] == ACROSS
        phone.tap_beside(*((row + 1, column, -0.2, 0.2) if is_across else (row, column + 1, 0.2, -0.2)))
        phone.page.keyboard.type(str(cage.target))
        if not number:
            expect(phone.status).to_contain_text("The run across from row 2, column 5 has no sum")
    expect(phone.status).to_contain_text("One solution")
    phone.expect_cell(2, 4, "block, 16 across, 14 down")
    phone.press("Done", "Show answer")
    assert phone.digits("answer") == [list(row) for row in solution]


def test_a_long_run_is_named_as_what_keeps_a_kakuro_from_being_one(app):
    start_typing(app, "Kakuro", Rows=3, Columns=12)
    app.choose("Sums")
    app.type_in(2, 2, "45")
    expect(app.to_check.first).to_contain_text("The run across from row 2, column 2 has over 9 cells")


def test_a_sugurus_keys_and_notes_follow_its_regions(app):
    start_typing(app, "Suguru", Rows=3, Columns=4)
    app.drag_over((1, 1), (1, 2), (2, 2), (2, 1), (3, 1))
    app.drag_over((1, 3), (1, 4), (2, 4), (2, 3))
    app.choose("Clues")
    expect(app.page.get_by_role("group", name="Keypad").get_by_role("button")).to_have_count(5)
    app.type_in(3, 4, "1")
    app.press("Done")
    app.choose("Notes")
    app.press("Fill notes")
    app.expect_cell(3, 2, "notes 2 3")
    app.expect_cell(2, 3, "notes 2 3 4")
    regions = [[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2]]
    givens = [[0] * 4, [0] * 4, [0, 0, 0, 1]]
    assert shared_puzzle(app) == Puzzle(kind="suguru", size=3, columns=4, regions=regions, givens=givens)


def test_a_suguru_with_no_givens_is_played(app):
    suguru = Puzzle(kind="suguru", size=3, columns=5, regions=[[0, 1, 2, 2, 2], [3, 1, 1, 1, 1], [3, 3, 3, 4, 4]])
    app.open_puzzle(gridlens.convert(suguru, "json"))
    app.press("Hint")
    expect(app.help).to_contain_text("Look at")


def test_blocks_are_not_counted_as_cells_to_fill(app):
    puzzle, solution = sample_of("kakuro")
    app.open_puzzle(gridlens.convert(puzzle, "json"))
    (row, column), *others = ((r, c) for r, c in puzzle.board.cells if not puzzle.givens[r][c])
    app.type_in(row + 1, column + 1, str(solution[row][column]))
    app.press("Check")
    expect(app.help).to_contain_text(f"with {len(others)} to go")
    board = {"kind": "kakuro", "size": 2, "columns": 2, "blocks": [True, True, True, False], "givens": [0] * 4}
    trace = {"ending": "stuck", "counts": {}, "reached": [0] * 4}
    ending = "({ describeMoment }, [board, trace]) => describeMoment(board, trace, { ended: true })"
    assert "0 of 1 blank filled" in app.run("screens/watch/words.js", ending, [board, trace])


def test_only_the_tool_for_blocks_makes_one(app):
    puzzle, solution = sample_of("kakuro")
    parity = make_rule("odd" if solution[1][1] % 2 else "even", cells=[(1, 1)])
    app.open_puzzle(gridlens.convert(replace(puzzle, rules=(*puzzle.rules, parity)), "json"))
    app.edit("Rules")
    app.tap_beside(3, 3, 0, 0)
    expect(app.cell(3, 3)).to_have_attribute("aria-selected", "true")
    assert shared_puzzle(app).board == puzzle.board


def test_arrows_step_over_a_samurais_gaps(app):
    start_typing(app, "Samurai")
    app.tap(app.cell(1, 9))
    app.page.keyboard.press("ArrowRight")
    app.page.keyboard.type("7")
    app.expect_cell(1, 13, "clue 7")
    app.type_in(1, 10, "5")
    app.expect_cell(1, 10, "no cell")
