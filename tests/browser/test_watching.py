"""The Watch screen."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from gridlens.solving.methods.playing import play
from tests.browser.samples import SMALL_KENKEN, SMALL_SUDOKU, solution_of
from tests.pages import LINE, answer_for


def watch(app, text):
    app.open_puzzle(text)
    app.press("Watch solvers")
    wait_for_traces(app)
    return [app.page.get_by_role("region", name=name) for name in ("First solver", "Second solver")]


def wait_for_traces(app):
    expect(app.button("Play")).to_have_attribute("aria-disabled", "false")


def written(lane):
    return [int(text or 0) for text in lane.locator(".writing > span").all_text_contents()]


def counts(lane):
    return [int(text.replace(",", "")) for text in lane.get_by_role("definition").all_text_contents()]


def blanks_filled(text):
    solution = [value for row in solution_of(text) for value in row]
    return [value if clue == "." else 0 for clue, value in zip(text, solution, strict=True)]


def test_two_methods_play_to_the_solution_only_when_asked(app):
    lanes = watch(app, LINE)
    assert [any(written(lane)) for lane in lanes] == [False, False]
    app.page.get_by_role("combobox", name="Speed").select_option("5000")
    app.press("Play")
    for lane, method in zip(lanes, ("backtrack", "propagate"), strict=True):
        expect(lane).to_contain_text("Found a solution")
        trace = play(answer_for().puzzle, method, 60)
        assert (written(lane), counts(lane)) == (blanks_filled(LINE), [trace.placements, trace.guesses, trace.retreats])
    app.press("Restart")
    assert (any(written(lanes[0])), counts(lanes[0])) == (False, [0, 0, 0])
    app.page.get_by_role("link", name="Back").click()
    app.expect_cell(1, 3, "empty")


def test_keys_step_through_guesses_and_retreats(app):
    lane, _ = watch(app, LINE)
    actions = [move.action for move in play(answer_for().puzzle, "backtrack", 60).moves]
    for _ in range(actions.index("retreat") + 1):
        app.page.keyboard.press("ArrowRight")
    expect(lane).to_contain_text("Takes back")
    expect(lane.locator(".retreat.latest")).to_have_count(1)
    app.page.keyboard.press("ArrowLeft")
    expect(lane.locator(".retreat")).to_have_count(0)
    expect(lane.locator(".guess")).to_have_count(actions[: actions.index("retreat")].count("guess"))
    app.page.keyboard.press("Space")
    expect(app.button("Pause")).to_be_visible()
    app.page.keyboard.press("End")
    expect(lane).to_contain_text("Found a solution")
    app.page.get_by_role("slider").fill("0")
    expect(lane).to_contain_text("Ready")


def test_a_capped_play_says_so_and_ends_with_its_whole_counts(app):
    def cut_short(trace):
        whole = {"placements": 90_000, "guesses": 40_000, "retreats": 39_999}
        return trace | whole | {"moves": trace["moves"][:2], "capped": True, "ending": "out_of_time"}

    app.alter("trace", cut_short)
    lane, _ = watch(app, SMALL_SUDOKU)
    expect(app.page.get_by_text(re.compile("Backtracking: only the first 2 moves.* 90,000 placements"))).to_be_visible()
    app.press("Next move", "Next move")
    assert counts(lane)[0] == 2
    app.press("Next move")
    expect(lane).to_contain_text("Ran out of time")
    assert counts(lane) == [90_000, 40_000, 39_999]


def test_a_phone_shows_both_boards_and_saves_them_as_a_gif(phone):
    first, second = watch(phone, SMALL_KENKEN)
    expect(first.get_by_role("option", name="Neural player")).to_be_disabled()
    expect(phone.page.get_by_text("knows only plain 9×9 Sudoku")).to_be_visible()
    second.get_by_role("combobox").select_option("fast")
    phone.page.reload()
    expect(second.get_by_role("combobox")).to_have_value("fast")
    for part in (first.locator(".solver-board"), second.locator(".solver-board"), phone.button("Play")):
        expect(part).to_be_in_viewport(ratio=1)
    with phone.page.expect_download() as saved:
        phone.press("Save as GIF")
    assert saved.value.suggested_filename == "kenken-backtrack-fast.gif"
    assert Image.open(saved.value.path()).n_frames > 9


@pytest.mark.server_only
def test_a_trace_that_failed_can_be_asked_for_again(app):
    app.open_puzzle(SMALL_SUDOKU)
    app.page.route("**/healthz", lambda route: route.abort())
    app.page.route("**/api/trace", lambda route: route.abort())
    app.press("Watch solvers")
    expect(app.alert).to_contain_text(["can't be reached"] * 2)
    app.page.unroute("**/api/trace")
    app.button("Try again").first.click()
    wait_for_traces(app)


def test_the_neural_player_shows_how_sure_it_is_of_every_empty_cell(app):
    _, lane = watch(app, LINE)
    lane.get_by_role("combobox").select_option("neural")
    wait_for_traces(app)
    expect(app.page.get_by_role("list", name="Legend")).to_contain_text("the surer it is", use_inner_text=True)
    assert not any(written(lane))
    app.press("Next move")
    expect(lane).to_contain_text("% sure")
    expect(lane.locator(".belief[data-sureness$='%']")).to_have_count(LINE.count(".") - 1)
    app.page.keyboard.press("End")
    expect(lane).to_contain_text("Found a solution")
    assert written(lane) == blanks_filled(LINE)
