"""The whole way from pixels to an answer, on pictures from the project's own generator."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import gridlens
from tests.pages import encode

FOLDER = Path(__file__).parent / "pictures"
LABELS = {Path(row["file"]).stem: row for row in map(json.loads, (FOLDER / "labels.jsonl").read_text().splitlines())}


def path_of(name):
    return (FOLDER / LABELS[name]["file"]).resolve()


def picture(name):
    return Image.open(path_of(name)).convert("RGB")


def truth(name):
    return LABELS[name]["puzzles"][0]


def read(source, **options):
    return json.loads(json.dumps(gridlens.solve(source, **options).to_dict()))


def assert_exact(found, name):
    wanted = truth(name)
    assert found["status"] == "solved"
    for field in ("kind", "size", "box", "givens", "cages", "solution"):
        assert found.get(field) == wanted.get(field), field


def cell_box(name, row, column, inset=0.12):
    """The inside of a cell of an untilted picture."""
    (left, top), _, (right, _), _ = truth(name)["corners"]
    side = (right - left) / truth(name)["size"]
    return [
        round(v)
        for v in np.array([left, top] * 2)
        + side * np.array([column, row] * 2)
        + side * np.array([inset, inset, 1 - inset, 1 - inset])
    ]


def side_by_side(*images):
    page = Image.new("RGB", (sum(image.width for image in images), max(image.height for image in images)), "white")
    left = 0
    for image in images:
        page.paste(image, (left, 0))
        left += image.width
    return page


@pytest.mark.parametrize("name", LABELS)
def test_reads_each_kind_exactly(name):
    (found,) = read(path_of(name))["puzzles"]
    assert_exact(found, name)
    assert np.abs(np.subtract(found["corners"], truth(name)["corners"])).max() < 12


def test_tells_entries_from_clues_and_keeps_wrong_ones():
    wanted = truth("app-entries")
    entries = np.array(wanted["entries"])
    assert ((entries > 0) & (entries != wanted["solution"])).any()
    assert read(path_of("app-entries"))["puzzles"][0]["entries"] == wanted["entries"]


def test_shaken_handwriting_is_read_or_doubted():
    (found,) = read(path_of("handwritten"))["puzzles"]
    wanted = np.array(truth("handwritten")["entries"])
    misread = np.argwhere(wanted != found["entries"]).tolist()
    doubted = [doubt["cells"][0] for doubt in found["doubts"]]
    assert len(misread) < 0.15 * np.count_nonzero(wanted)
    assert sum(cell not in doubted for cell in misread) <= 1


@pytest.mark.parametrize("name", ["sudoku", "kenken"])
@pytest.mark.parametrize("degrees", [35, 90, 180, 250])
def test_any_rotation(name, degrees):
    turned = picture(name).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")
    assert_exact(read(turned)["puzzles"][0], name)


@pytest.mark.parametrize("name", ["sudoku", "kenken", "killer", "jigsaw"])
def test_light_on_dark(name):
    assert_exact(read(ImageOps.invert(picture(name)))["puzzles"][0], name)


def test_a_negative_has_the_same_clues_and_entries():
    (plain,), (negative,) = (
        read(each(picture("app-entries")))["puzzles"] for each in (Image.Image.copy, ImageOps.invert)
    )
    assert (negative["givens"], negative["entries"]) == (plain["givens"], plain["entries"])


def test_a_negative_has_the_same_corners():
    (plain,), (negative,) = (read(each(picture("six")))["puzzles"] for each in (Image.Image.copy, ImageOps.invert))
    assert np.allclose(negative["corners"], plain["corners"], atol=0.3)


def test_handwriting_on_its_head_does_not_outvote_the_print():
    assert_exact(read(picture("handwritten").rotate(180))["puzzles"][0], "handwritten")


@pytest.mark.parametrize("name", ["sudoku", "kenken", "killer", "jigsaw"])
@pytest.mark.parametrize("flip", ["FLIP_LEFT_RIGHT", "FLIP_TOP_BOTTOM", "TRANSPOSE", "TRANSVERSE"])
def test_a_mirrored_picture(name, flip):
    assert_exact(read(picture(name).transpose(Image.Transpose[flip]))["puzzles"][0], name)


def test_a_mirrored_page_keeps_its_order_and_its_corners_run_clockwise():
    page = side_by_side(picture("six"), picture("app-entries"))
    plain, mirrored = (read(each)["puzzles"] for each in (page, ImageOps.mirror(page)))
    assert [each["givens"] for each in mirrored] == [truth("six")["givens"], truth("app-entries")["givens"]]
    top_left, top_right, bottom_right, bottom_left = ((page.width - 1 - x, y) for x, y in plain[0]["corners"])
    assert np.allclose(mirrored[0]["corners"], [top_left, bottom_left, bottom_right, top_right], atol=0.11)
    assert_exact(read(ImageOps.mirror(page), corners=mirrored[0]["corners"])["puzzles"][0], "six")


def test_a_picture_on_its_side_has_the_corners_of_the_upright_one():
    image = picture("sudoku")
    (upright,), (turned,) = (read(each)["puzzles"] for each in (image, image.transpose(Image.Transpose.ROTATE_90)))
    assert np.allclose(turned["corners"], [(y, image.width - 1 - x) for x, y in upright["corners"]], atol=0.11)


def test_follows_a_curved_page():
    pixels = np.asarray(picture("killer"))
    ys, xs = np.indices(pixels.shape[:2], np.float32)
    curved = cv2.remap(pixels, xs, ys + 45 * np.sin(xs / 200) - 10, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    assert_exact(read(curved)["puzzles"][0], "killer")


def test_a_crop_that_cuts_the_border_away():
    (left, top), _, (right, bottom), _ = truth("six")["corners"]
    assert_exact(read(picture("six").crop((left + 5, top + 5, right - 4, bottom - 4)))["puzzles"][0], "six")


def test_mixed_kinds_come_in_reading_order():
    names = ["killer", "six", "kenken", "sudoku"]
    page = Image.new("RGB", (1800, 1800), "white")
    for place, name in enumerate(names):
        page.paste(ImageOps.contain(picture(name), (880, 880)), (place % 2 * 900, place // 2 * 900))
    found = read(page)["puzzles"]
    assert len(found) == 4
    for puzzle, name in zip(found, names, strict=True):
        assert_exact(puzzle, name)


def test_a_half_cut_neighbour_is_left_out():
    neighbour = picture("app-entries")
    (found,) = read(side_by_side(picture("six"), neighbour.crop((0, 0, 400, neighbour.height))))["puzzles"]
    assert_exact(found, "six")


@pytest.mark.parametrize("name", ["killer", "app-entries", "kenken"])
def test_a_fragment_is_never_solved(name):
    whole = picture(name)
    found = read(whole.crop((0, 0, whole.width * 0.62, whole.height * 0.62)))
    assert all(puzzle["status"] != "solved" for puzzle in found["puzzles"])


def test_a_misprinted_clue_is_reported_not_repaired():
    givens, image = np.array(truth("six")["givens"]), picture("six")
    row = int((givens > 0).sum(axis=1).argmax())
    source, target = np.flatnonzero(givens[row])[:2].tolist()
    image.paste(image.crop(cell_box("six", row, source)), cell_box("six", row, target)[:2])
    (found,) = read(image)["puzzles"]
    assert found["status"] == "none"
    assert found["givens"][row][target] == givens[row, source]
    assert found["clashes"]


def test_too_few_clues_are_multiple():
    image = picture("six")
    for row, column in np.argwhere(truth("six")["givens"])[:7]:
        ImageDraw.Draw(image).rectangle(cell_box("six", row, column), "white")
    assert read(image)["puzzles"][0]["status"] == "multiple"


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((300, 400, 3), 200, np.uint8),
        np.random.default_rng(0).integers(0, 256, (400, 400, 3), dtype=np.uint8),
        np.kron(np.indices((8, 8)).sum(axis=0) % 2 * 255, np.ones((50, 50))).astype(np.uint8),
        np.where((np.indices((451, 451)) % 50 == 0).any(axis=0), 0, 255).astype(np.uint8),
        np.full((1, 1, 3), 255, np.uint8),
        np.full((2, 2300, 3), 255, np.uint8),
    ],
    ids=["plain", "noise", "chessboard", "empty grid", "one pixel", "sliver"],
)
def test_no_puzzle_comes_with_advice(pixels):
    found = read(pixels)
    assert found["puzzles"] == []
    assert found["error"]["code"] == "no_puzzle"
    assert found["error"]["options"] in (["corners"], ["size"], ["kind"])


def ruled(grid, *, cell=60, type_share=0.6, box=2, margin=1.5):
    """A plain drawing of a grid. None leaves a cell out, and a negative number stands without one."""
    image = Image.new("RGB", (round((len(grid) + 2 * margin) * cell),) * 2, "white")
    draw = ImageDraw.Draw(image)
    for (row, column), value in np.ndenumerate(np.array(grid, object)):
        x, y = (column + margin) * cell, (row + margin) * cell
        if value is not None and value >= 0:
            draw.rectangle((x, y, x + cell, y + cell), outline="black")
            if box and row % box == column % box == 0:
                draw.rectangle((x - 1, y - 1, x + box * cell + 1, y + box * cell + 1), outline="black", width=3)
        if value:
            draw.text((x + cell / 2, y + cell / 2), str(abs(value)), "black", anchor="mm", font_size=cell * type_share)
    return image


FOUR = [[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]]


@pytest.mark.parametrize("type_share", [0.22, 0.35])
def test_small_type_in_large_cells(type_share):
    (found,) = read(ruled(FOUR, cell=110, type_share=type_share))["puzzles"]
    assert (found["status"], found["givens"]) == ("solved", FOUR)


def test_small_type_upside_down():
    (found,) = read(ruled(FOUR, cell=110, type_share=0.22).rotate(180))["puzzles"]
    assert (found["status"], found["givens"]) == ("solved", FOUR)


def test_a_page_of_many_small_boards():
    board = ruled(FOUR, cell=44, margin=0.5)
    page = Image.fromarray(np.tile(np.pad(board, ((6, 6), (6, 6), (0, 0)), constant_values=255), (6, 5, 1)))
    assert [found["givens"] for found in read(page)["puzzles"]] == [FOUR] * 30


def test_a_small_key_is_left_out_though_half_of_it_looks_entered():
    answer = np.array(truth("sudoku")["solution"])
    clues = answer * (np.array(truth("sudoku")["givens"]) > 0)
    black, pale = (np.asarray(ruled(grid.tolist(), cell=30, box=3)) for grid in (clues, answer))
    key = Image.fromarray(np.minimum(black, np.maximum(pale, np.uint8([40, 90, 230]))))
    assert len(read(key)["puzzles"]) == 1
    (found,) = read(side_by_side(ruled(clues.tolist(), box=3), key))["puzzles"]
    assert not np.any(found["entries"])


def test_a_key_beside_a_puzzle_is_named():
    found = read(side_by_side(ruled(FOUR), ruled(gridlens.solve(FOUR).solution)))
    assert [puzzle["givens"] for puzzle in found["puzzles"]] == [FOUR]
    (note,) = found["notes"]
    assert "was left out. It is taken for an answer key" in note


def test_a_key_does_not_displace_a_faint_puzzle(monkeypatch):
    monkeypatch.setattr("gridlens.reading.thresholds.WELL_SEEN_LATTICE", 1.1)
    open_ended = [[1, 2, 3, 4], *[[0] * 4] * 3]
    found = read(side_by_side(ruled(open_ended), ruled(gridlens.solve(FOUR).solution)))
    assert [puzzle["givens"] for puzzle in found["puzzles"]] == [open_ended]


def test_a_faint_grid_beside_a_puzzle_is_named(monkeypatch):
    monkeypatch.setattr("gridlens.reading.thresholds.WELL_SEEN_LATTICE", 1.1)
    found = read(side_by_side(ruled(FOUR), ruled([[1, 2, 3, 4], *[[0] * 4] * 3])))
    assert [puzzle["givens"] for puzzle in found["puzzles"]] == [FOUR]
    (note,) = found["notes"]
    assert "was left out. It is faint" in note


@pytest.mark.parametrize("colour", ["white", "peru"], ids=["glare", "finger"])
def test_a_covered_clue_is_named(colour):
    image = Image.eval(ruled(FOUR), lambda level: level * 0.8)
    ImageDraw.Draw(image).circle((240, 300), 22, colour)
    (found,) = read(image)["puzzles"]
    assert (found["status"], [doubt["cells"] for doubt in found["doubts"]]) == ("multiple", [[[3, 2]]])


def test_a_shaded_board_with_several_solutions_may_lack_a_rule():
    givens = np.array(truth("sudoku")["givens"]) * (np.arange(9) > 1)[:, None]
    corners = np.pad(np.kron(np.outer(*[np.arange(9) % 3 != 1] * 2), np.ones((60, 60))), 90)
    image = (np.asarray(ruled(givens.tolist(), box=3)) * (1 - 0.15 * corners[..., None])).astype(np.uint8)
    (found,) = gridlens.check(image).puzzles
    assert [(doubt.about, len(doubt.cells)) for doubt in found.doubts] == [("rule", 36)]
    assert "; a rule may be missing" in str(found)
    assert "Shading or marks at r1c1, r1c3, r1c4, r1c6 and 32 more" in str(found)


def test_convert_warns_of_a_page_whose_grid_is_illegible():
    illegible = ruled([[4 * ((row + 2 * column) % 5 == 0) for column in range(9)] for row in range(9)], box=3)
    book = encode(ruled(FOUR), "PDF", save_all=True, append_images=[Image.new("RGB", (400, 400), "white"), illegible])
    with pytest.warns(UserWarning, match="Page 3 was left out. A grid was found") as warned:
        assert gridlens.convert(book, "line") == "1.....12.1....3."
    assert len(warned) == 1
    with warnings.catch_warnings(record=True, action="default") as warned:
        assert {gridlens.convert(book, "line", pages="1,3") for _ in range(2)} == {"1.....12.1....3."}
    assert len(warned) == 2
    blank = Image.new("RGB", (400, 400), "white")
    with pytest.raises(gridlens.GridlensError, match="A grid was found"):
        gridlens.convert(encode(illegible, "PDF", save_all=True, append_images=[blank]), "line")


def test_a_refused_grid_beside_a_puzzle_is_named():
    one_digit = [[4 * ((row + 2 * column) % 5 == 0) for column in range(9)] for row in range(9)]
    found = read(side_by_side(ruled(FOUR), ruled(one_digit, box=3)))
    assert [puzzle["givens"] for puzzle in found["puzzles"]] == [FOUR]
    (note,) = found["notes"]
    assert "was left out. A grid was found, but its cells don't read" in note


def test_one_mark_all_over_a_grid_is_no_puzzle():
    grid = [[4 * ((row + 2 * column) % 5 == 0) for column in range(9)] for row in range(9)]
    assert read(ruled(grid, box=3))["error"]["code"] == "no_puzzle"


@pytest.mark.parametrize(("cell", "margin"), [(44, 1.5), (96, 0.3)])
def test_five_overlapping_grids_are_one_samurai(cell, margin):
    grid = np.full((21, 21), None)
    for top, left in (6, 6), (0, 0), (0, 12), (12, 0), (12, 12):
        grid[top : top + 9, left : left + 9] = truth("sudoku")["givens"]
    (found,) = read(ruled(grid, box=3, cell=cell, margin=margin))["puzzles"]
    assert (found["kind"], found["givens"]) == ("samurai", np.where(grid, grid, 0).tolist())


def test_corners_choose_among_puzzles():
    left = picture("killer")
    corners = np.add(truth("six")["corners"], (left.width, 0)).tolist()
    (found,) = read(side_by_side(left, picture("six")), corners=corners)["puzzles"]
    assert_exact(found, "six")


def test_size_chooses_among_puzzles():
    (found,) = read(side_by_side(picture("killer"), picture("six")), size=6)["puzzles"]
    assert_exact(found, "six")


def test_kind_overrules_detection():
    (found,) = read(path_of("jigsaw"), kind="sudoku")["puzzles"]
    assert (found["kind"], found["givens"]) == ("sudoku", truth("jigsaw")["givens"])
    assert found["status"] != "solved"


@pytest.mark.parametrize("kind", ["futoshiki", "kakuro", "suguru", "samurai", "latin"])
def test_a_sudoku_is_never_solved_as_a_kind_that_it_is_not(kind):
    assert "solved" not in [found["status"] for found in read(path_of("six"), kind=kind)["puzzles"]]


def test_the_command_solves_many_pictures_in_order(tmp_path):
    names = ["kenken", "sudoku", "six", "jigsaw"]
    options = ["--json", "--jobs", "2", "-o", tmp_path / "answers", "--stages", tmp_path / "stages"]
    done = subprocess.run(
        [sys.executable, "-m", "gridlens", "solve", *options, *map(path_of, names)], capture_output=True
    )
    assert done.returncode == 0
    for line, name in zip(done.stdout.splitlines(), names, strict=True):
        assert_exact(json.loads(line)["puzzles"][0], name)
    assert list((tmp_path / "stages").glob("kenken-*-clues.png"))
    # The drawn answer is legible enough for the reader to take it for a player's.
    assert read(tmp_path / "answers" / "sudoku-answer.png")["puzzles"][0]["entries"] == (
        np.subtract(truth("sudoku")["solution"], truth("sudoku")["givens"]).tolist()
    )


def test_the_weights_stay_within_their_budget():
    weights = list((Path(gridlens.__file__).parent).rglob("*.onnx"))
    assert weights
    assert sum(path.stat().st_size for path in weights) < 8_000_000


@pytest.mark.parametrize("flip", [Image.Image.copy, ImageOps.mirror])
def test_a_cage_puzzle_that_is_voted_the_wrong_way_is_tried_another(monkeypatch, flip):
    # Both ways put the clues at the top left of their cells.
    wrong = 1 if flip is ImageOps.mirror else 7
    monkeypatch.setattr("gridlens.vision.boards._way_up", lambda *_: wrong)
    monkeypatch.setattr("gridlens.vision.boards._lattices_when_upright", lambda *_: ())
    assert_exact(read(flip(picture("kenken")))["puzzles"][0], "kenken")
