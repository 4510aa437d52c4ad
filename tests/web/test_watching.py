"""`/api/methods`, `/api/trace`, `/api/animation`, and the field `method` of `/api/solve`."""

import io
from types import SimpleNamespace

import pytest
from PIL import Image

from gridlens import service
from tests.pages import KENKEN, LINE, answer_for

SMALL = answer_for("1.....12.1....3.").to_dict()


def test_only_plain_sudoku_is_offered_to_the_neural_player(server):
    def refused(text):
        players = server.client.post("/api/methods", json=answer_for(text).to_dict()).json()
        return [player["method"] for player in players if player["refusal"]]

    assert (refused(LINE), refused(KENKEN)) == ([], ["neural"])


@pytest.mark.parametrize(
    ("text", "method"), [(LINE, "backtrack"), (LINE, "neural"), (KENKEN, "propagate"), (KENKEN, "fast")]
)
def test_a_trace_holds_every_move_to_the_solution(server, text, method):
    board = answer_for(text).to_dict()
    reply = server.client.post("/api/trace", json=board | {"method": method}).json()
    trace = SimpleNamespace(**reply)
    assert (trace.method, trace.ending, trace.capped, trace.reached) == (method, "solved", False, board["solution"])
    assert len(trace.moves) == trace.placements + trace.retreats


def test_a_play_ends_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr("gridlens.service.watching.MAX_PLAYING_SECONDS", -1)
    assert service.run("trace", SMALL | {"method": "backtrack"})["ending"] == "out_of_time"


def test_an_animation_has_a_board_for_each_method(server):
    def width(*methods):
        response = server.client.post("/api/animation", json=SMALL | {"methods": methods})
        assert response.headers["content-type"] == "image/gif"
        gif = Image.open(io.BytesIO(response.content))
        assert gif.n_frames > 10
        return gif.width

    assert width("backtrack", "fast") == 2 * width("propagate")


@pytest.mark.parametrize(
    ("route", "fields", "status"),
    [
        ("trace", {}, 400),
        ("trace", {"method": ["fast"]}, 400),
        ("trace", {"method": "sheet"}, 400),
        ("trace", {"method": "neural"}, 415),
        ("trace", {"method": "fast", "givens": []}, 422),
        ("animation", {"methods": "fast"}, 400),
        ("animation", {"methods": []}, 400),
        ("animation", {"methods": ["fast"] * 3}, 400),
        ("animation", {"methods": [None]}, 400),
        ("animation", {"methods": ["fast", "neural"]}, 415),
    ],
)
def test_a_play_that_makes_no_sense_is_refused(server, route, fields, status):
    response = server.client.post(f"/api/{route}", json=SMALL | fields)
    assert response.status_code == status


def test_an_upload_is_solved_by_the_method_that_it_names(server):
    (record,) = server.solve(LINE, method="propagate").json()
    (answer,) = record["puzzles"]
    assert [(play["method"], play["reached"]) for play in answer["traces"]] == [("propagate", answer["solution"])]
    assert "traces" not in server.solve(LINE).json()[0]["puzzles"][0]
    assert [server.solve(KENKEN, method=method).status_code for method in ("neural", "luck")] == [415, 400]
