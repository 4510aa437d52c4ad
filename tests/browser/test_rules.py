"""Further rules work on the page, which names none of them."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import gridlens
from gridlens.drawing.figure_json import figure_json
from gridlens.model import KIND_FACTS, RULES
from gridlens.solving import find_solutions
from tests.browser.samples import KILLER, SMALL_KENKEN, as_text
from tests.browser.test_doubts import downloaded_json
from tests.browser.test_links import content_of, link_to
from tests.browser.test_storage import stored
from tests.ruled import ruled_puzzle, without_rules
from tests.web.serving import wait_until


def expect_figure(app, puzzle, place=".board"):
    figure = figure_json(puzzle)
    expect(app.page.locator(f"{place} .figure").first.locator("> *")).to_have_count(len(figure["primitives"]))
    if place != ".recent":
        expect(app.page.get_by_role("note", name="Rules")).to_have_text(" ".join(figure["words"]))


def pair_kept_apart(puzzle):
    """Two empty cells that only the further rule keeps from holding the same digit, if there are any."""
    peers, usual = puzzle.peers(), without_rules(puzzle).peers()
    empty = [(row, column) for row, column in puzzle.board.cells if not puzzle.givens[row][column]]
    return next((pair for pair in combinations(empty, 2) if pair[1] in peers[pair[0]] - usual[pair[0]]), ())


@pytest.mark.parametrize("name", ["diagonal", "anti-knight", "candidates", "arrow", "sandwich"])
def test_a_rule_is_shown_and_kept_through_all_that_the_page_does(app, name):
    puzzle, solution = ruled_puzzle(name)
    text = gridlens.convert(puzzle, "json")
    rules = json.loads(text)["puzzles"][0].get("rules")
    app.open_puzzle(text)
    expect(app.heading(puzzle.title)).to_be_visible()
    expect_figure(app, puzzle)

    # A repeat is red, if no usual rule would have made it so.
    if pair := [(row + 1, column + 1) for row, column in pair_kept_apart(puzzle)]:
        near = without_rules(puzzle).peers()[pair[1][0] - 1, pair[1][1] - 1]
        digit = min(set(range(1, 10)) - {puzzle.givens[row][column] for row, column in near})
        for cell in pair:
            app.type_in(*cell, str(digit))
        app.expect_cell(*pair[1], "repeated")
        app.press("Check")
        expect(app.help).to_contain_text("wrong")
        app.press("Start over")

    app.press("Hint", "Tell me more", "Show the move", "Apply the move")
    placed = app.digits("your")
    assert {
        placed[row][column] == solution[row][column] for row, column in puzzle.board.cells if placed[row][column]
    } == {True}
    app.press("Explain")
    expect(app.help).to_contain_text("Graded")
    expect_figure(app, puzzle)
    app.page.keyboard.press("Escape")

    # The clue that is added here goes into the link and the file, beside the rule.
    row, column = next(cell for cell in puzzle.board.cells if not puzzle.givens[cell[0]][cell[1]])
    app.edit("Clues")
    app.type_in(row + 1, column + 1, str(solution[row][column]))
    app.press("Done")
    link = app.shared("Link")
    for kept in (content_of(link), json.loads(downloaded_json(app))["puzzles"][0]):
        assert (kept.get("rules"), kept["givens"][row][column]) == (rules, solution[row][column])
    app.press("Share and save")
    with app.page.expect_download() as saved:
        app.press("Clean board")
    width, height = Image.open(saved.value.path()).size
    assert height > width, "The words go under the board."
    app.press("Close", "Watch solvers")
    expect_figure(app, puzzle, ".solver-board")

    # Before the service answers, the game has its figure.
    app.hold("board")
    app.hold("figure")
    app.visit()
    expect_figure(app, puzzle, ".recent")
    app.recent.click()
    expect_figure(app, puzzle)
    app.release("board")
    app.release("figure")

    # Through a link, a board that is filled rightly is finished, and one that breaks only this rule is not.
    app.visit("#" + link.split("#")[1])
    expect(app.status).to_contain_text("One solution")
    plain = find_solutions(without_rules(puzzle)).grids
    for entries, standing in ((next(each for each in plain if each != solution), "is full"), (solution, "Finished")):
        app.visit(link_to({**json.loads(text)["puzzles"][0], "entries": entries}))
        expect(app.status).to_contain_text(standing)


@pytest.mark.server_only
def test_a_figure_is_not_shown_for_another_state_of_the_board(app):
    puzzle = replace(
        gridlens.solve(SMALL_KENKEN).puzzles[0].puzzle,
        rules=(gridlens.make_rule("thermometer", cells=[(0, 0), (0, 1)]),),
    )
    app.open_text(gridlens.convert(puzzle, "json"))
    expect_figure(app, puzzle)
    wait_until(lambda: "figure" in stored(app, "games")[0])
    app.page.route("**/api/**", lambda route: route.abort())
    app.edit("Cages")
    app.type_in(1, 1, "7")
    for _ in range(2):
        expect(app.page.locator(".board .label").first).to_have_text("7+")
        expect(app.page.get_by_role("note", name="Rules")).to_have_text("Not shown yet: thermometer.")
        app.page.reload()
    app.press("Undo")
    expect_figure(app, puzzle)
    app.press("Redo")
    app.page.unroute("**/api/**")
    expect(app.page.locator(".board .dot")).to_have_count(1)
    expect(app.page.locator(".board .label").first).to_have_text("7+")


def test_a_sketch_puts_each_clue_where_the_figure_will(app):
    def labels():
        return sorted(app.page.locator(".board .label").evaluate_all("(all) => all.map((each) => each.outerHTML)"))

    app.hold("figure")
    app.open_puzzle(as_text(KILLER))
    sketched = labels()
    app.release("figure")
    figure = figure_json(gridlens.solve(as_text(KILLER)).puzzles[0].puzzle)
    expect(app.page.locator(".board .figure > *")).to_have_count(len(figure["primitives"]))
    assert sketched == labels() != []


def test_the_page_names_no_further_rule():
    paths = (Path(gridlens.__file__).parent / "web/static").rglob("*.js")
    # drawn.js says what the marks in a picture stand for, so a new rule needs no change there either.
    scripts = "".join(path.read_text() for path in paths if path.name != "drawn.js").lower()
    # The page has cages, candidates, diagonals and a step's arrows of its own, and "region" is a role.
    own = {"cage", "candidates", "diagonal", "arrow", "region", *(facts.own_rule for facts in KIND_FACTS.values())}
    assert [name for name in RULES.keys() - own if f'"{name}"' in scripts] == []
