"""`POST /api/solve`."""

import base64
import io
import json
import socket
from pathlib import Path

import pytest
from PIL import Image

import gridlens
from gridlens.drawing.data_urls import stage_json
from gridlens.inputs.limits import MAX_FILE_BYTES
from gridlens.service import files
from gridlens.web import limits
from gridlens.web.replies import answer_form
from tests.inputs.sites import endless, reply, running_site
from tests.pages import KENKEN, LINE, encode, pdf_of
from tests.web.serving import FILE_PART, MULTIPART, error_of, status_line, wait_until

EXAMPLES = Path(gridlens.__file__).with_name("examples")
KILLER = (EXAMPLES / "killer.png").read_bytes()
BLANK = encode(Image.new("RGB", (60, 40), "white"), "PNG")


def picture_at(data_url):
    header, _, data = data_url.partition(",")
    assert header == "data:image/jpeg;base64"
    return Image.open(io.BytesIO(base64.b64decode(data)))


def without_time(records):
    return [record | {"ms": 0, "source": ""} for record in records]


@pytest.mark.parametrize("content", [KILLER, f"{LINE}\n{KENKEN}\n".encode(), BLANK], ids=["picture", "text", "blank"])
def test_the_records_are_the_command_s(server, content):
    response = server.solve(content)
    assert response.status_code == 200
    assert without_time(response.json()) == without_time(result.to_dict() for result in gridlens.solve_all(content))


def test_extras_are_in_pixels_of_the_full_upright_picture(server):
    upright = Image.open(io.BytesIO(KILLER)).convert("RGB")
    upright = upright.resize((2600, round(2600 * upright.height / upright.width)))
    tags = Image.Exif()
    tags[0x0112] = 6
    sideways = encode(upright.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=tags)
    (record,) = server.solve(sideways, include="lattice, preview,stages").json()

    (puzzle,) = record["puzzles"]
    lattice, preview = puzzle["lattice"], record["preview"]
    assert [len(row) for row in lattice] == [puzzle["size"] + 1] * (puzzle["size"] + 1)
    assert [lattice[0][0], lattice[0][-1], lattice[-1][-1], lattice[-1][0]] == puzzle["corners"]
    assert (preview["width"], preview["height"]) == upright.size
    assert max(picture_at(preview["url"]).size) <= 1600
    assert {"edges", "cells", "cages"} <= {stage["name"] for stage in record["stages"]}
    assert all(stage["text"] and picture_at(stage["url"]).width for stage in record["stages"])


def test_a_picture_with_no_puzzle_has_a_preview(server):
    response = server.solve(BLANK, include="preview,lattice")
    assert error_of(response) == (200, "no_puzzle")
    assert picture_at(response.json()[0]["preview"]["url"]).size == (60, 40)


def test_the_stages_of_several_grids_are_numbered():
    assert stage_json("cage-walls-2", "") == stage_json("cage-walls", "") | {
        "name": "cage-walls-2",
        "title": "Cage walls, grid 2",
    }


def test_fields_overrule_detection(server):
    (found,) = server.solve(KILLER).json()[0]["puzzles"]
    corners = ",".join(str(number) for corner in found["corners"] for number in corner)
    (again,) = server.solve(KILLER, corners=corners, kind="Killer", size="9").json()[0]["puzzles"]
    assert again["cages"] == found["cages"]
    outside = server.solve(BLANK, corners="0,0,900,0,900,900,0,900").json()[0]
    assert "outside the picture" in outside["error"]["message"]


def test_pages_of_a_pdf(server):
    assert [record["page"] for record in server.solve(pdf_of(2)).json()] == [1, 2]
    assert [record["page"] for record in server.solve(pdf_of(400), page="399").json()] == [399]
    assert error_of(server.solve(pdf_of(2), page="3")) == (422, "not_found")


@pytest.mark.parametrize(
    ("limit", "value", "content", "place"),
    [
        ("MAX_RECORDS", 2, f"{LINE}\n".encode() * 9, {"line": 3}),
        ("MAX_REPLY_BYTES", 1, f"{LINE}\n".encode() * 9, {"line": 2}),
        ("MAX_WORK_SECONDS", -1, f"{LINE}\n".encode() * 9, {"line": 1}),
        ("MAX_PAGES", 1, pdf_of(9), {"page": 2}),
    ],
    ids=["records", "bytes", "seconds", "pages"],
)
def test_too_much_work_is_answered_in_part_and_says_where_it_stopped(monkeypatch, limit, value, content, place):
    monkeypatch.setattr(files, limit, value)
    status, body, *_ = answer_form({}, bytearray(content))
    *answered, last = json.loads(body)
    assert (status, last["error"]["code"]) == (413, "too_large")
    assert place.items() <= last.items()
    assert [len(answered) + 1] == list(place.values())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", (422, "unreadable")),
        (KILLER[:2000], (422, "unreadable")),
        (b"%PDF-1.7 broken", (422, "unreadable")),
        (b"<svg >", (415, "unsupported")),
        (f"{LINE}\n{LINE[1:]}".encode(), (422, "invalid_puzzle")),
        (b"1" * 1_100_000, (413, "too_large")),
    ],
    ids=["empty", "cut", "pdf", "svg", "one bad line", "long line"],
)
def test_bad_files(server, content, expected):
    assert error_of(server.solve(content)) == expected


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "chess"},
        {"size": "nine"},
        {"size": "17"},
        {"size": "9" * 5000},
        {"kind": "kenken", "size": "12"},
        {"corners": "1,2,3"},
        {"corners": "nan,0,99,0,99,99,0,99"},
        {"page": "0"},
        {"include": "everything"},
        {"url": "http://public.test/and-a-file"},
        {"kind": "x" * 9000},
        {f"field{number}": "x" for number in range(20)},
    ],
    ids=lambda fields: str(fields)[:30],
)
def test_bad_fields(server, fields):
    assert error_of(server.solve(LINE, **fields)) == (400, "bad_request")


@pytest.mark.parametrize(
    ("content_type", "content"),
    [
        ("image/png", BLANK),
        ("multipart/form-data", b"no boundary"),
        ("multipart/form-data; boundary=" + "x" * 999, b"x"),
        (MULTIPART, b"no parts"),
        (MULTIPART, b"--cut--\r\n"),
        (MULTIPART, FILE_PART + LINE.encode()),
        (MULTIPART, (FILE_PART + LINE.encode() + b"\r\n") * 2 + b"--cut--\r\n"),
        (MULTIPART, FILE_PART.replace(b'"file"', b'"photo"') + bytes(999_999) + b"\r\n--cut--\r\n"),
        ("application/x-www-form-urlencoded", b"kind=sudoku"),
        ("application/x-www-form-urlencoded", b"a=b&" * 99),
        ("application/x-www-form-urlencoded", bytes(999_999)),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_bad_forms(server, content_type, content):
    response = server.client.post("/api/solve", content=content, headers={"Content-Type": content_type})
    assert error_of(response) == (400, "bad_request")


def test_blank_fields_count_as_absent(server):
    assert server.solve(LINE, url="", kind="", size=" ").status_code == 200


def test_a_file_name_stays_text(server):
    name = "../<img src=x> 数独.jpg"
    response = server.solve(LINE, name)
    assert (response.json()[0]["source"], response.headers["content-type"]) == (name, "application/json")


def test_nothing_sent_is_opened_as_a_path(server, tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text(LINE)
    for text in (str(path), path.as_uri(), str(tmp_path), "-"):
        for response in (server.solve(text, text), server.client.post("/api/solve", data={"url": text})):
            assert error_of(response)[1] in ("unsupported", "fetch_failed", "invalid_puzzle")


def test_an_upload_never_touches_the_disk(server, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "absent"))
    assert error_of(server.solve(BLANK + bytes(5_000_000))) == (200, "no_puzzle")


def test_an_announced_size_is_refused_before_the_body(server):
    with server.begin("/api/solve", 2 * MAX_FILE_BYTES) as connection:
        assert " 413 " in status_line(connection)


def test_the_limit_holds_while_an_upload_of_unknown_size_streams(server, monkeypatch):
    monkeypatch.setattr("gridlens.inputs.limits.MAX_FILE_BYTES", 100_000)
    head = f"POST /api/solve HTTP/1.1\r\nHost: [::1]\r\nContent-Type: {MULTIPART}\r\nTransfer-Encoding: chunked\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.client.base_url.port)) as connection:
        connection.sendall(head.encode() + b"fffffff\r\n" + FILE_PART + bytes(101_000))
        assert " 413 " in status_line(connection)
    assert error_of(server.solve(BLANK.ljust(100_000))) == (200, "no_puzzle")


def test_a_client_that_sends_everything_first_still_reads_its_refusal(server, monkeypatch):
    monkeypatch.setattr("gridlens.inputs.limits.MAX_FILE_BYTES", 100_000)
    with server.begin("/api/solve", 20_000_000, bytes(20_000_000)) as connection:
        assert " 413 " in status_line(connection)


def test_a_stalled_upload_is_ended(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SILENCE_SECONDS", 0.05)
    with server.begin("/api/solve", 9999, FILE_PART) as connection:
        assert " 408 " in status_line(connection)


def test_a_url_is_fetched_through_the_guard(server):
    with running_site() as site:
        site.pages["/puzzle"] = reply(LINE.encode())
        url = site.url("/puzzle")
        for form in ({"data": {"url": url}}, {"files": {"url": (None, url), "file": ("", b"")}}):
            (record,) = server.client.post("/api/solve", **form).json()
            assert (record["source"], record["puzzles"][0]["status"]) == (url, "solved")
        refused = server.client.post("/api/solve", data={"url": site.url("/puzzle", "inner.test")})
        assert (error_of(refused), len(site.visits)) == ((422, "fetch_failed"), 2)


def test_a_download_stops_when_its_client_leaves(server, monkeypatch):
    monkeypatch.setattr("gridlens.inputs.urls.MAX_DOWNLOAD_SECONDS", None)
    with running_site() as site:
        site.pages["/drip"] = endless(b".", pause=0.01)
        form = f"url={site.url('/drip')}".encode()
        with server.begin("/api/solve", len(form), form, "application/x-www-form-urlencoded"):
            wait_until(lambda: server.queue.held_bytes)
        wait_until(lambda: not server.queue.taken_places.total())
        assert server.queue.held_bytes == 0
