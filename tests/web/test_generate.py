"""`/api/generate`."""

import pytest

import gridlens
from gridlens.model import KINDS
from gridlens.web import limits


def test_a_seed_gives_the_librarys_puzzle(server):
    order = {"kind": "kenken", "size": 4, "difficulty": "medium", "seed": 7}
    reply = server.client.post("/api/generate", json=order).json()
    assert reply["grade"]["label"] == "medium"
    assert reply == gridlens.generate(**order).to_dict()


def test_a_board_may_be_oblong(server):
    order = {"kind": "suguru", "size": 4, "columns": 6, "difficulty": "easy", "seed": 1}
    reply = server.client.post("/api/generate", json=order).json()
    assert (reply["columns"], reply) == (6, gridlens.generate(**order).to_dict())


def test_without_a_seed_each_puzzle_is_new_and_names_its_own(server):
    one, other = (server.client.post("/api/generate", json={"size": 4}).json() for _ in range(2))
    assert one["seed"] != other["seed"]
    assert server.client.post("/api/generate", json={"size": 4, "seed": one["seed"]}).json() == one


def test_the_offers_say_what_can_be_ordered(server):
    offers = server.client.get("/api/generate").json()
    difficulties = {(offer["kind"], offer["size"]): offer["difficulties"] for offer in offers}
    assert difficulties["sudoku", 4] == ["easy"]
    assert (difficulties["killer", 9][-1], difficulties["sudoku", 16][-1]) == ("hard", "expert")
    assert ("sudoku", 5) not in difficulties
    assert [offer["kind"] for offer in offers if offer["usual"]] == list(KINDS)


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ([], "no JSON object"),
        ({"kind": ["sudoku"]}, "kind must be"),
        ({"kind": {}}, "kind must be"),
        ({"size": [9]}, "size must be"),
        ({"size": 5}, "Use a size of"),
        ({"size": 4, "difficulty": "hard"}, "Ask for easy"),
        ({"difficulty": {}}, "difficulty must be"),
        ({"seed": 1.5}, "seed must be"),
    ],
    ids=str,
)
def test_an_impossible_order_is_explained(server, order, words):
    response = server.client.post("/api/generate", json=order)
    assert (response.status_code, response.json()["error"]["code"]) == (400, "bad_request")
    assert words in response.json()["error"]["message"]


def test_a_search_that_goes_on_is_broken_off_and_the_next_one_works(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_GENERATING_SECONDS", 0.01)
        late = server.client.post("/api/generate", json={"size": 16, "difficulty": "extreme", "seed": 1})
    assert (late.status_code, "easier or a smaller" in late.text) == (413, True)
    assert server.client.post("/api/generate", json={"size": 4}).status_code == 200
