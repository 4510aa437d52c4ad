"""The jobs without a server, as a browser's worker calls them."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import gridlens
from gridlens import service
from tests.pages import answer_for, encode, lattice_points, marked_picture, page_with, use_reader
from tests.test_imports import imported_by_part

ABSENT_IN_A_BROWSER = {
    *("threading", "multiprocessing", "concurrent", "subprocess", "signal", "socket", "asyncio", "loky", "psutil"),
    *("PIL", "pydantic", "starlette", "uvicorn", "gridlens.workers", "gridlens.web"),
}
TEXT_JOBS = """
import json, sys
before = set(sys.modules)
from gridlens import service
(record,) = service.run("solve", {"file": b"1.....12.1....3.", "include": "lattice,preview,stages"})
board = record["puzzles"][0] | {"method": "propagate", "format": "svg"}
replies = {name: service.run(name, board) for name in service.JOBS.keys() - {"solve", "animation"}}
assert replies.pop("convert")["data"].startswith(b"<")
print(json.dumps([replies, list(sys.modules.keys() - before)]))
"""


def test_text_jobs_give_plain_data_and_load_nothing_that_a_browser_lacks():
    run = subprocess.run([sys.executable, "-c", TEXT_JOBS], capture_output=True, check=True)
    replies, loaded = json.loads(run.stdout)
    assert [name for name, reply in replies.items() if "error" in reply] == []
    assert ABSENT_IN_A_BROWSER.intersection(loaded) == set()


def test_large_and_transparent_pixels_are_read_as_their_file_is():
    with Image.open(Path(gridlens.__file__).with_name("examples") / "killer.png") as example:
        ink = example.convert("L").resize((example.width * 4, example.height * 4)).point(lambda shade: 255 - shade)
    image = Image.new("RGBA", ink.size, "white")
    image.putalpha(ink)
    (record,) = service.run("solve", {"pixels": (*image.size, image.tobytes())})
    assert max(image.size) > 2400
    assert record["puzzles"][0]["solution"] == gridlens.solve(image).to_dict()["puzzles"][0]["solution"] is not None


def test_no_job_imports_it_later():
    names = imported_by_part("service")
    assert not ABSENT_IN_A_BROWSER & (names | {name.split(".")[0] for name in names})


def test_pixels_are_read_as_their_file_is():
    path = Path(gridlens.__file__).with_name("examples") / "killer.png"
    with Image.open(path) as image:
        pixels = [*image.size, memoryview(image.convert("RGBA").tobytes())]
    (decoded,) = service.run("solve", {"pixels": pixels, "include": ["lattice"], "source": "camera"})
    (encoded,) = service.run("solve", {"file": path.read_bytes(), "include": ["lattice"]})
    assert (decoded["source"], decoded["puzzles"][0]["status"]) == ("camera", "solved")
    assert decoded["puzzles"] == encoded["puzzles"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "bad_request"),
        ({"file": __file__}, "bad_request"),
        ({"file": b"1", "pixels": (1, 1, bytes(4))}, "bad_request"),
        ({"file": b"1", "page": "2"}, "bad_request"),
        ({"file": b"1", "include": [[]]}, "bad_request"),
        ({"pixels": (40, 40)}, "bad_request"),
        ({"pixels": (4, 4, bytes(64)), "full_size": (0, 8)}, "bad_request"),
        ({"url": "https://example.org/puzzle.png"}, "fetch_failed"),
        ({"pixels": (40, 40, bytes(40 * 40 * 3))}, "unreadable"),
        ({"pixels": (0, 0, b"")}, "unreadable"),
        ({"pixels": (4, 4, bytes(64))}, "no_puzzle"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_to_solve_gets_a_record(fields, code):
    (record,) = service.run("solve", fields)
    assert record["error"]["code"] == code


def test_an_error_names_the_options_that_may_help():
    (record,) = service.run("solve", {"pixels": (60, 60, b"\xff" * 14400)})
    assert record["error"]["options"] == ["corners"]


def test_the_lattice_comes_with_its_tile_and_what_the_marks_were_taken_to_mean(monkeypatch):
    page = page_with(answer_for(), lattice_points())
    (plain,) = page.readings
    tiled = replace(plain.board, lattice=replace(plain.board.lattice, tile=0.5))
    use_reader(monkeypatch, replace(page, readings=(plain, replace(plain, board=tiled, notes=("All are given.",)))))
    (record,) = service.run("solve", {"file": encode(marked_picture(), "PNG"), "include": "lattice"})
    assert [(each.get("tile"), each.get("notes")) for each in record["puzzles"]] == [
        (None, None),
        (0.5, ["All are given."]),
    ]
    assert record["notes"] == ["Puzzle 2: All are given."]
    assert service.run("board", record["puzzles"][1])["status"] == "solved"
