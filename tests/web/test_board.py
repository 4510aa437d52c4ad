"""`POST /api/board`."""

import json

import pytest

from tests.pages import CLASHING_LINE, KENKEN, LINE, OPEN_LINE, answer_for

BOARD = {"kind": "sudoku", "size": 4, "givens": [[0] * 4] * 4}


@pytest.mark.parametrize("text", [LINE, CLASHING_LINE, OPEN_LINE, KENKEN])
def test_a_puzzle_of_a_record_is_answered_as_it_was(server, text):
    expected = answer_for(text).to_dict()
    answer = server.client.post("/api/board", json=expected | {"status": "none", "solution": None}).json()
    assert answer == expected


@pytest.mark.parametrize(("name", "value"), [("thermo", [[[0, 0], [0, 1]]]), ("fog", True), ("snake", ["R1C1"])])
def test_an_unknown_rule_is_refused_by_name_and_other_fields_are_ignored(server, name, value):
    refused = server.client.post("/api/board", json=BOARD | {name: value})
    assert refused.status_code == 415
    assert name in refused.json()["error"]["message"]
    assert server.client.post("/api/board", json=BOARD | {name: [], "owner": "me", "line": 3}).status_code == 200


def test_entries_and_the_alphabet_are_kept_and_clashes_use_it(server):
    added = {"alphabet": list("WXYZ"), "entries": [[0] * 4] * 3 + [[1, 2, 3, 4]]}
    answer = server.client.post("/api/board", json=BOARD | added | {"givens": [[2, 2, 0, 0]] + [[0] * 4] * 3}).json()
    assert added.items() <= answer.items()
    assert answer["clashes"][0]["text"].startswith("X ")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff\xfe\xff",
        b"[" * 100_000,
        b"9" * 9000,
        [BOARD],
        {"puzzles": [BOARD]},
        BOARD | {"kind": ["sudoku"]},
        BOARD | {"size": float("nan")},
        BOARD | {"givens": [[5] * 4] * 4},
        BOARD | {"entries": "none"},
        BOARD | {"alphabet": ["<b>", "2", "3", "4"]},
        BOARD | {"kind": "kenken", "cages": [{"cells": [[9, 9]], "op": "=", "target": 1}]},
        BOARD | {"kind": "jigsaw"},
    ],
    ids=lambda body: repr(body)[-30:],
)
def test_a_malformed_board_is_explained(server, body):
    response = server.client.post("/api/board", content=body if isinstance(body, bytes) else json.dumps(body))
    error = response.json()["error"]
    assert (response.status_code, error["code"]) == (422, "invalid_puzzle")
    assert not error["message"].startswith("Line")


@pytest.mark.parametrize("body", [bytes(2_000_000), json.dumps(BOARD | {"size": 17})], ids=["body", "board"])
def test_what_is_past_a_limit_is_refused(server, body):
    response = server.client.post("/api/board", content=body)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


def test_a_figure_has_the_title_and_the_clues(server):
    made = server.client.post("/api/generate", json={"kind": "killer", "size": 4, "seed": 1}).json()
    drawn = server.client.post("/api/figure", json=made).json()
    assert drawn["title"] == "4×4 Killer"
    assert any(primitive[0] == "label" for primitive in drawn["figure"]["primitives"])
