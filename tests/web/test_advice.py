"""`POST /api/check`, `/api/hint` and `/api/explain`."""

import pytest

from tests.pages import CLASHING_LINE, KENKEN, LINE, OPEN_LINE, answer_for

CHAINED = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
PUZZLE = answer_for(LINE).to_dict()


def played(*entries, **more):
    grid = [[0] * 9 for _ in range(9)]
    for row, column, value in entries:
        grid[row][column] = value
    return PUZZLE | {"entries": grid} | more


def ask(server, route, body):
    return server.client.post(f"/api/{route}", json=body).json()


def test_check_names_the_wrong_entries_and_no_solution(server):
    reply = ask(server, "check", played((0, 2, 1), (0, 3, 6)))
    assert (reply["mistakes"], reply["unclear"], reply["complete"]) == ([[0, 2]], [], False)
    assert "solution" not in reply


@pytest.mark.parametrize("route", ["check", "hint"])
@pytest.mark.parametrize("distrust", [{"doubted": [[0, 2]]}, {"unsure": True}])
def test_what_may_be_misread_is_not_accused(server, route, distrust):
    reply = server.client.post(f"/api/{route}", json=played((0, 2, 1), **distrust)).json()
    assert (reply["mistakes"], reply["unclear"], reply["doubts"]) == ([], [[0, 2]], [])


@pytest.mark.parametrize("route", ["check", "hint"])
def test_a_records_status_and_doubts_are_honoured(server, route):
    digits = {name: {"value": 1, "is_entry": True} for name in ("seen_digit", "used_digit")}
    doubts = [{"cells": [[0, 2]], "seen": "entry 1", "used": "entry 1", "confidence": 0.6, "about": "digit", **digits}]
    reply = ask(server, route, played((0, 2, 1), status="unsure", doubts=doubts))
    assert (reply["status"], reply["mistakes"], reply["unclear"], reply["doubts"]) == ("unsure", [], [[0, 2]], doubts)


def test_a_doubt_about_a_rule_keeps_a_full_board_from_being_complete(server):
    board = answer_for(OPEN_LINE).to_dict()
    doubts = [{"cells": [[1, 1], [1, 2], [1, 3]], "seen": "marks", "used": "", "confidence": 0.5, "about": "rule"}]
    reply = ask(server, "check", board | {"entries": board["solution"], "doubts": doubts})
    assert (reply["complete"], reply["doubts"]) == (False, doubts)
    assert "a rule may be missing" in reply["verdict"]


def test_each_level_of_a_hint_gives_more(server):
    first, second, third = (ask(server, "hint", played(level=level)) for level in (None, 2, 3))
    assert first["hint"].keys() == {"text", "cells"}
    assert second["hint"].keys() == {"text", "cells", "technique"}
    assert not {"steps", "solution"} & (first.keys() | second.keys())
    ((row, column, value),) = third["steps"][-1]["place"]
    assert PUZZLE["solution"][row][column] == value


def test_a_hint_deals_with_mistakes_first(server):
    (step,) = ask(server, "hint", played((0, 2, 1), level=3))["steps"]
    assert (step["technique"], step["remove"], step["place"]) == ("mistake", [[0, 2, 1]], [])


@pytest.mark.parametrize("text", [CHAINED, KENKEN])
def test_an_explanation_reaches_the_solution(server, text):
    puzzle = answer_for(text).to_dict()
    reply = ask(server, "explain", puzzle)
    grid = puzzle["givens"]
    for row, column, value in (move for step in reply["steps"] for move in step["place"]):
        grid[row][column] = value
    assert grid == puzzle["solution"]
    assert reply["grade"]["score"] >= 1
    assert any(step["uses"] for step in reply["steps"])


@pytest.mark.parametrize(("text", "status"), [(CLASHING_LINE, "none"), (OPEN_LINE, "multiple")])
def test_a_puzzle_without_one_solution_gets_no_steps(server, text, status):
    puzzle = answer_for(text).to_dict()
    explanation, hint = ask(server, "explain", puzzle), ask(server, "hint", puzzle)
    assert (explanation["status"], explanation["steps"], hint["hint"]) == (status, [], None)


@pytest.mark.parametrize(
    "fields",
    [
        {"level": 4},
        {"level": "1"},
        {"level": True},
        {"unsure": "yes"},
        {"doubted": 3},
        {"doubted": [0, 2]},
        {"doubted": [[0, 9]]},
    ],
    ids=str,
)
def test_a_senseless_field_is_named(server, fields):
    response = server.client.post("/api/hint", json=PUZZLE | fields)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "bad_request")
    assert next(iter(fields)) in response.json()["error"]["message"]


@pytest.mark.parametrize("route", ["check", "hint", "explain"])
def test_a_malformed_board_is_refused(server, route):
    response = server.client.post(f"/api/{route}", json=PUZZLE | {"givens": []})
    assert (response.status_code, response.json()["error"]["code"]) == (422, "invalid_puzzle")
