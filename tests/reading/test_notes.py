"""Pencil marks, on pictures from the project's own generator."""

import json

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

from tests.test_pictures import FOLDER, assert_exact, cell_box, path_of, picture, read, truth

_ROWS = map(json.loads, (FOLDER / "marks/labels.jsonl").read_text().splitlines())
DRAWN = {row["file"]: row["puzzles"][0] for row in _ROWS}
# Each gives the place in the cell of a value that is the nth of so many.
LAYOUTS = {
    "by position": lambda value, nth, count: (0.2 + 0.3 * ((value - 1) % 3), 0.2 + 0.3 * ((value - 1) // 3)),
    "keypad": lambda value, nth, count: (0.2 + 0.3 * ((value - 1) % 3), 0.8 - 0.3 * ((value - 1) // 3)),
    "top row": lambda value, nth, count: (0.18 + 0.17 * nth, 0.2),
    "centre list": lambda value, nth, count: (0.5 + 0.17 * (nth - (count - 1) / 2), 0.5),
    "corners": lambda value, nth, count: (0.18 + 0.64 * (nth % 2), 0.2 + 0.6 * (nth // 2)),
}


def pencilled(name, layout):
    """The picture with marks that pay no heed to the rules, and those marks."""
    image, wanted, rng = picture(name), truth(name), np.random.default_rng(0)
    marks, draw = np.zeros((wanted["size"],) * 2, int), ImageDraw.Draw(image)
    for row, column in np.argwhere(np.add(wanted["givens"], wanted["entries"]) == 0):
        left, top, right, _ = cell_box(name, row, column, inset=0)
        values, side = np.sort(rng.permutation(wanted["size"])[: rng.integers(1, 5)] + 1), right - left
        for nth, value in enumerate(values):
            x, y = layout(value, nth, len(values))
            font = ImageFont.load_default(0.27 * side)
            draw.text((left + x * side, top + y * side), str(value), (90, 90, 110), font, "mm")
            marks[row, column] |= 1 << value - 1
    return image, marks


def marks_of(puzzle):
    return np.array(puzzle.get("marks") or np.zeros((puzzle["size"],) * 2, int))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_typed_marks_are_read_as_they_stand_and_are_no_digits(layout):
    image, marks = pencilled("six", LAYOUTS[layout])
    (found,) = read(image)["puzzles"]
    assert_exact(found, "six")
    assert found["entries"] == truth("six")["entries"]
    assert np.count_nonzero(marks) > 20
    assert np.count_nonzero(marks_of(found) != marks) <= 1


@pytest.mark.parametrize("name", ["killer.png", "kenken.png"])
def test_marks_and_the_clues_of_cages_are_kept_apart(name):
    (found,) = read(FOLDER / "marks" / name)["puzzles"]
    got, wanted = marks_of(found), marks_of(DRAWN[name])
    assert [cage["target"] for cage in found["cages"]] == [cage["target"] for cage in DRAWN[name]["cages"]]
    assert not got[wanted == 0].any()
    assert (got == wanted)[wanted > 0].mean() > 0.85


def test_most_handwritten_marks_are_read():
    (found,) = read(FOLDER / "marks/pencilled.jpg")["puzzles"]
    got, wanted = marks_of(found), marks_of(DRAWN["pencilled.jpg"])
    assert found["givens"] == DRAWN["pencilled.jpg"]["givens"]
    assert (got == wanted)[(got | wanted) > 0].mean() > 0.7


@pytest.mark.parametrize("name", ["sudoku", "kenken", "jigsaw"])
def test_an_unplayed_board_is_never_searched_for_marks(name, monkeypatch):
    monkeypatch.setattr("gridlens.reading.notes.read_notes", lambda *_: pytest.fail("The note network ran."))
    assert "marks" not in read(path_of(name))["puzzles"][0]
