"""Puzzles and pictures for the page's tests."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

import gridlens

_PICTURES = Path(__file__).parents[1] / "pictures"
_LABELS = [json.loads(line) for line in (_PICTURES / "labels.jsonl").read_text().splitlines()]

SUDOKU, KENKEN, KILLER, JIGSAW = (
    Path(gridlens.__file__).parent / "examples" / name
    for name in ("sudoku.jpg", "kenken.jpg", "killer.png", "jigsaw.jpg")
)
KINDS = _PICTURES / "kinds"
SMALL_SUDOKU = "1.....12.1....3."
SMALL_KENKEN = "5+ 1,4; 3÷ 2,3; 6x 5,7,8; 1 6; 2 9"


def truth(name):
    """The puzzle that a picture was drawn from."""
    (label,) = (label for label in _LABELS if Path(label["file"]).name == Path(name).name)
    return label["puzzles"][0]


def as_text(name):
    fields = ("kind", "size", "box", "regions", "givens", "cages")
    return json.dumps({field: value for field, value in truth(name).items() if field in fields})


def solution_of(text):
    return [list(row) for row in gridlens.solve(text).solution]


def green_pixels(image):
    """How many pixels have the colour of an answer."""
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), int), -1, 0)
    return int(((green > red + 50) & (green > blue + 25)).sum())


def write_video(path, scenes, *, size=(960, 720), frames_a_scene=30, rate=5, sway=40):
    """A Y4M file in which each picture in turn is held up by a swaying hand."""
    with path.open("wb") as video:
        video.write(f"YUV4MPEG2 W{size[0]} H{size[1]} F{rate}:1 Ip A1:1 C420jpeg\n".encode())
        for scene in scenes:
            page = Image.open(scene).convert("YCbCr")
            page.thumbnail((size[1] - 40, size[1] - 40))
            for angle in np.linspace(0, 2 * np.pi, frames_a_scene, endpoint=False):
                frame = Image.new("YCbCr", size, (120, 120, 134))
                left, top = (size[0] - page.width) / 2 + sway * np.sin(angle), 20 + 15 * np.cos(angle)
                frame.paste(page, (round(left), round(top)))
                light, *colours = frame.split()
                video.write(b"FRAME\n" + light.tobytes() + b"".join(plane.reduce(2).tobytes() for plane in colours))
