"""/openapi.json. The client of `serving` holds each reply to it."""

import json
import re

import pytest
from jsonschema import ValidationError

from tests.web.described import validate

BOARD = {"kind": "sudoku", "size": 4, "givens": [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]}
REQUESTS = {
    "board": BOARD | {"rules": [{"rule": "anti-knight"}]},
    "figure": BOARD,
    "rules": BOARD,
    "check": BOARD | {"doubts": [{"cells": [[0, 0]], "seen": "1", "used": "1", "confidence": 0.5}], "unsure": True},
    "hint": BOARD | {"level": 3, "doubted": [[0, 1]]},
    "explain": BOARD,
    "methods": BOARD,
    "trace": BOARD | {"method": "backtrack"},
    "animation": BOARD | {"methods": ["fast"]},
    "formats": BOARD,
    "convert/{format}": BOARD,
    "generate": {"kind": "kenken", "size": 3},
}


@pytest.fixture
def document(server):
    return server.client.get("/openapi.json").json()


def test_every_route_is_described_without_loose_references(server, document):
    assert document["paths"].keys() == {"/healthz", "/api/solve", *(f"/api/{route}" for route in REQUESTS)}
    references = re.findall(r'"\$ref": "#/components/schemas/([^"]+)"', json.dumps(document))
    assert set(references) <= document["components"]["schemas"].keys()
    replies = [server.client.get("/healthz"), server.client.get("/api/generate"), server.solve(json.dumps(BOARD))]
    assert [reply.status_code for reply in replies] == [200] * 3


@pytest.mark.parametrize("route", REQUESTS)
def test_a_request_and_its_replies_are_as_described(server, document, route):
    body = document["paths"][f"/api/{route}"]["post"]["requestBody"]["content"]["application/json"]
    validate(document, body["schema"], REQUESTS[route])
    path = f"/api/{route}".format(format="json")
    assert server.client.post(path, json=REQUESTS[route]).status_code == 200
    assert server.client.post(path, json={"size": "large"}).status_code in (400, 422)


@pytest.mark.parametrize("change", [{"size": "4"}, {"undescribed": 1}])
def test_a_reply_that_departs_from_it_would_be_noticed(server, document, change):
    answer = server.client.post("/api/board", json=BOARD).json()
    with pytest.raises(ValidationError):
        validate(document, {"$ref": "#/components/schemas/AnswerJson"}, answer | change)


def test_fields_have_their_docstrings_even_where_inherited(document):
    schemas = document["components"]["schemas"]
    assert "is empty" in schemas["HintRequest"]["properties"]["givens"]["description"]
    assert "never count as clues" in schemas["AnswerJson"]["properties"]["entries"]["description"]
    assert "a PDF" in schemas["SolveForm"]["properties"]["file"]["description"]
