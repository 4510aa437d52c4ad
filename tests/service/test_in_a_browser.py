"""Every job that takes or gives a picture, in a Python that lacks what a browser's lacks."""

import io
import pickle
import subprocess
import sys
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import gridlens
from gridlens import service
from tests.pages import encode, marked_picture

EXAMPLES = Path(gridlens.__file__).with_name("examples")
BROWSER = """
import pickle, signal, subprocess, sys, threading, types
from gridlens.inputs import limits

limits.IN_BROWSER = True
subprocess.Popen = threading.Thread.start = signal.signal = None
sys.modules["PIL"] = types.SimpleNamespace(Image=None)  # as the site has it, since reportlab imports the name
from gridlens import service

requests = pickle.load(sys.stdin.buffer)
pickle.dump({key: service.run(*request) for key, request in requests.items()}, sys.stdout.buffer)
"""
LINE = "1.....12.1....3."
BOARD = gridlens.solve(LINE).to_dict()["puzzles"][0]
JPEG = (EXAMPLES / "sudoku.jpg").read_bytes()
BAD_FILES = {
    "empty": b"",
    "short": JPEG[:9000],
    "unknown": bytes(range(256)),
    "svg": b"<svg ></svg>",
    "short pdf": b"%PDF-1.4 and no more",
    "huge": encode(Image.new("1", (9000, 9000)), "PNG"),
}


@pytest.fixture(scope="module")
def requests():
    with Image.open(EXAMPLES / "killer.png") as image:
        pixels = (*image.size, image.convert("RGBA").tobytes())
    doubled = (2 * pixels[0], 2 * pixels[1])
    return {
        "stages": ("solve", {"pixels": pixels, "include": "lattice,preview,stages"}),
        "reduced": ("solve", {"pixels": pixels, "full_size": doubled, "include": "preview"}),
        "book": ("solve", {"file": gridlens.convert(LINE, "pdf"), "include": "preview"}),
        "link": ("solve", {"url": gridlens.convert(LINE, "fpuzzles").strip()}),
        "tiff": ("solve", {"file": encode(marked_picture(), "TIFF")}),
        "gif": ("animation", BOARD | {"methods": ["propagate", "backtrack"]}),
        **{name: ("convert", BOARD | {"format": name}) for name in ("png", "pdf")},
        **{name: ("solve", {"file": data}) for name, data in BAD_FILES.items()},
        "huge": ("solve", {"file": BAD_FILES["huge"], "full_size": (9000, 9000)}),
    }


@pytest.fixture(scope="module")
def replies(requests):
    return pickle.loads(subprocess.check_output([sys.executable, "-c", BROWSER], input=pickle.dumps(requests)))


def pixels_at(url):
    return np.asarray(Image.open(io.BytesIO(b64decode(url.partition(",")[2]))), int)


@pytest.mark.parametrize("name", ["gif", "png", "pdf"])
def test_a_download_is_the_same_file(requests, replies, name):
    assert replies[name]["data"] == service.run(*requests[name])["data"]


@pytest.mark.parametrize("name", ["stages", "book", "link"])
def test_a_reading_and_its_pictures_are_the_same(requests, replies, name):
    (ours,), (native,) = replies[name], service.run(*requests[name])
    assert ours["puzzles"] == native["puzzles"] != []
    pictures = ([each["preview"], *each.get("stages", [])] if name != "link" else [] for each in (ours, native))
    for one, other in zip(*pictures, strict=True):
        assert np.abs(pixels_at(one["url"]) - pixels_at(other["url"])).mean() < 6


def test_corners_count_the_pixels_of_the_full_picture(replies):
    (plain,), (reduced,) = replies["stages"], replies["reduced"]
    assert reduced["preview"]["width"] == 2 * plain["preview"]["width"]
    assert np.allclose(reduced["puzzles"][0]["corners"], np.multiply(plain["puzzles"][0]["corners"], 2), atol=1)


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_the_same_error(requests, replies, name):
    assert replies[name][0]["error"] == service.run(*requests[name])[0]["error"] is not None


def test_a_format_that_the_browser_lacks_is_named(replies):
    assert "This browser can't open this TIFF" in replies["tiff"][0]["error"]["message"]
