"""`/api/formats`, `/api/convert/{format}`, and puzzle links as the field `url`."""

from types import SimpleNamespace

import pytest

import gridlens
from gridlens.formats.table import FORMATS
from gridlens.web import limits
from tests.pages import KENKEN, LINE, answer_for, with_entries
from tests.web.serving import error_of

POSITIONS = ("candidates", "729")  # these don't tell clues from other filled cells


def formats_of(server, answer):
    listed = server.client.post("/api/formats", json=answer.to_dict()).json()
    return {each["format"]: SimpleNamespace(**each) for each in listed}


@pytest.mark.parametrize("text", [LINE, KENKEN])
def test_each_text_reads_back_as_the_puzzle_or_is_refused(server, text):
    answer = answer_for(text)
    found = formats_of(server, answer)
    assert found.keys() == {"text", *FORMATS}
    for name, each in found.items():
        if name in ("svg", "png", "pdf"):
            assert (each.text, each.refusal) == (None, None)
        elif each.refusal:
            assert "can't hold" in each.cause
            assert each.refusal.startswith(f"{each.cause} Use ")
        elif name in POSITIONS:
            assert gridlens.solve(each.text.encode()).solution == answer.solution
        else:
            assert gridlens.solve(each.text.encode()).puzzles[0].puzzle == answer.puzzle
    assert "solution" not in found["json"].text


def test_entries_go_only_where_there_is_room(server):
    answer = with_entries(answer_for(), {(0, 2): 4})
    for name, each in formats_of(server, answer).items():
        if each.text and name not in POSITIONS:
            assert gridlens.solve(each.text.encode()).puzzles[0].entries[0][2] == 4 * each.holds_entries


@pytest.mark.parametrize(
    ("name", "suffix", "media_type", "start"),
    [
        ("text", "txt", "text/plain", LINE.encode()),
        ("csv", "csv", "text/csv", b"id,"),
        ("svg", "svg", "image/svg+xml", b"<"),
        ("png", "png", "image/png", b"\x89PNG"),
        ("pdf", "pdf", "application/pdf", b"%PDF"),
    ],
)
def test_a_file_comes_with_its_type_and_our_own_name(server, name, suffix, media_type, start):
    response = server.client.post(f"/api/convert/{name}", json=answer_for().to_dict() | {"source": 'a"\r\nb: c'})
    assert response.headers["content-type"].split(";")[0] == media_type
    assert response.headers["content-disposition"] == f'attachment; filename="puzzle.{suffix}"'
    assert response.content.startswith(start)


@pytest.mark.parametrize(("name", "status", "words"), [("sdk", 415, "cages"), ("doc", 404, "sudokupad")])
def test_a_file_that_cannot_be_made_is_explained(server, name, status, words):
    response = server.client.post(f"/api/convert/{name}", json=answer_for(KENKEN).to_dict())
    assert (response.status_code, "content-disposition" in response.headers) == (status, False)
    assert words in response.json()["error"]["message"]


def test_a_puzzle_link_is_read_and_never_fetched(server, monkeypatch):
    monkeypatch.setattr("gridlens.web.routes.fetch", None)
    answer = answer_for()
    links = [each.text for each in formats_of(server, answer).values() if each.is_link]
    for link in [*links, f"{links[0]}&padding={'x' * limits.MAX_FIELD_BYTES}"]:
        (record,) = server.client.post("/api/solve", data={"url": link}).json()
        assert (record["source"], record["puzzles"][0]["givens"]) == (link, answer.to_dict()["givens"])
    only_an_id = server.client.post("/api/solve", data={"url": "https://sudokupad.app/abcdefghij"})
    assert error_of(only_an_id) == (415, "unsupported")
