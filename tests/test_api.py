import dataclasses
import doctest
import inspect
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import gridlens
from gridlens import GridlensError, Puzzle
from tests.pages import (
    CLASHING_LINE,
    LINE,
    OPEN_LINE,
    answer_for,
    empty_page,
    encode,
    lattice_points,
    marked_picture,
    page_with,
    pdf_of,
    use_reader,
)

ROWS = [[int(cell) for cell in LINE.replace(".", "0")[start : start + 9]] for start in range(0, 81, 9)]
PIXELS = np.asarray(marked_picture())


@pytest.mark.parametrize(
    "source",
    [
        LINE,
        LINE.encode(),
        "\n".join(" ".join(map(str, row)) for row in ROWS),
        ROWS,
        np.array(ROWS, np.uint8),
        np.array(ROWS, float),
        list(np.array(ROWS)),
        Puzzle(kind="sudoku", size=9, givens=ROWS),
    ],
)
def test_every_form_of_a_typed_puzzle(source):
    result = gridlens.solve(source)
    assert result.solved
    assert result.solution[0] == (5, 3, 4, 6, 7, 8, 9, 1, 2)


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(encode(marked_picture(), "PNG"), id="bytes"),
        marked_picture(),
        PIXELS,
        PIXELS[..., 0],
        PIXELS[..., :1],
        PIXELS[..., 0] > 0,
        PIXELS / 255,
        PIXELS.astype(np.uint16) * 257,
        np.asarray(marked_picture().convert("RGBA")),
    ],
)
def test_every_form_of_a_picture_reaches_the_reader_as_rgb(monkeypatch, source):
    calls = use_reader(monkeypatch, empty_page())
    result = gridlens.solve(source)
    assert np.array_equal(calls[0][0], PIXELS)
    assert (result.error.code, result.solved, result.solution) == ("no_puzzle", False, None)
    assert "edges" in result.stage_pictures()


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("missing.jpg", "not_found"),
        (b"\xff\xd8\xff\xe0", "unreadable"),
        (Image.new("RGB", (0, 0)), "unreadable"),
        ([], "invalid_puzzle"),
        (ROWS[1:], "invalid_puzzle"),
        (np.full((9, 9), 0.5), "invalid_puzzle"),
        (np.full((9, 9), 12), "invalid_puzzle"),
        (np.zeros((25, 25), int), "too_large"),
        (np.zeros((3, 60, 60)), "unsupported"),
        (f"{LINE}\n{LINE}", "unsupported"),
    ],
)
def test_unusable_input_raises(source, code):
    with pytest.raises(GridlensError) as caught:
        gridlens.solve(source)
    assert caught.value.code == code


def test_other_types_are_a_type_error():
    with pytest.raises(TypeError, match="Can't solve a NoneType"):
        gridlens.solve(None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "nonogram"}, "kind"),
        ({"size": 17}, "size"),
        ({"size": 10, "kind": "kenken"}, "size"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"corners": [0, 0, 90, 0, 90, 90, 0, 90]}, "pairs"),
        ({"corners": [(0, 0), (1, 0), (1, 1), (0, 1)]}, "too close"),
        ({"corners": [(0, 0), (90, 0), (0, 90), (90, 90)]}, "enclose"),
    ],
)
def test_senseless_options_raise(options, cause):
    with pytest.raises(ValueError, match=cause):
        gridlens.solve(LINE, **options)


def test_corners_count_pixels_of_the_full_picture_both_ways(monkeypatch):
    calls = use_reader(monkeypatch, page_with(answer_for(), lattice_points(left=50, top=10, cell=10)))
    anticlockwise = [(100.5, 20.5), (100.5, 200.5), (280.5, 200.5), (280.5, 20.5)]
    photo = encode(marked_picture((4000, 240)), "JPEG")
    result = gridlens.solve(photo, corners=anticlockwise, kind="sudoku", size=9, time_limit=2)
    options = calls[0][1]
    assert options.pop("corners") == ((50, 10), (140, 10), (140, 100), (50, 100))
    assert options.items() >= {"kind": "sudoku", "size": 9, "time_limit": 2, "may_be_key": False}.items()
    assert result.puzzles[0].corners == (anticlockwise[0], *anticlockwise[:0:-1])
    assert result.answer_picture().size == (4000, 240)
    assert "data:image/jpeg" in result._repr_html_()


def test_corners_off_the_picture_are_refused(monkeypatch):
    use_reader(monkeypatch, empty_page())
    with pytest.raises(GridlensError, match="120×80"):
        gridlens.solve(PIXELS, corners=[(0, 0), (900, 0), (900, 900), (0, 900)])


def test_solve_all_keeps_order_and_goes_on_after_errors(monkeypatch):
    use_reader(monkeypatch, empty_page())
    results = list(gridlens.solve_all("missing.jpg", f"{OPEN_LINE}\n{CLASHING_LINE}".encode(), pdf_of(2)))
    assert [(result.line, result.page) for result in results[1:]] == [(1, None), (2, None), (None, 1), (None, 2)]
    outcomes = [result.error.code if result.error else result.puzzles[0].status for result in results]
    assert outcomes == ["not_found", "multiple", "none", "no_puzzle", "no_puzzle"]


def test_a_result_is_a_frozen_value_whose_json_is_an_input():
    result = gridlens.solve(LINE)
    assert pickle.loads(pickle.dumps(result)) == result
    assert gridlens.solve(json.dumps(result.to_dict())).puzzles == result.puzzles
    assert "9×9 Sudoku: solved" in str(result)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.source = "other"


def test_the_example_in_the_docstring():
    assert doctest.testmod(inspect.getmodule(gridlens.solve)) == (0, 1)


def test_work_on_text_loads_no_heavy_library():
    script = (
        "import sys, gridlens.cli.group, gridlens.cli.solving\n"
        f"result = gridlens.solve({LINE!r}); str(result); result._repr_html_(); gridlens.solve({ROWS})\n"
        "assert 'gridlens.tutor.lessons' not in sys.modules\n"
        "import gridlens.cli.generate\n"
        "puzzle = gridlens.generate(size=4, seed=0).puzzle\n"
        "[str(call(puzzle)) for call in (gridlens.check, gridlens.hint, gridlens.explain)]\n"
        "heavy = 'cv2', 'numpy', 'PIL', 'pypdfium2', 'multiprocessing', 'reportlab'\n"
        "print([name for name in heavy if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "[]"


@pytest.mark.parametrize("size", [9.0, np.int64(9)])
def test_the_reader_gets_the_size_as_a_plain_integer(monkeypatch, size):
    calls = use_reader(monkeypatch, empty_page())
    gridlens.solve(PIXELS, size=size)
    assert repr(calls[0][1]["size"]) == "9"


def test_a_list_of_inputs_is_not_taken_for_a_grid():
    with pytest.raises(TypeError, match="solve_all"):
        gridlens.solve(["a.jpg", "b.jpg"])


def test_the_public_names_are_those_that_a_type_checker_sees():
    typed = {"__name__": "gridlens"}
    exec(inspect.getsource(gridlens).replace("if TYPE_CHECKING:", "if True:"), typed)
    assert all(getattr(gridlens, name) is typed[name] and name in dir(gridlens) for name in gridlens.__all__)
    assert not hasattr(gridlens, "Settings")
