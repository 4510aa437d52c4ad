"""Pictures of boards with signs, blocks, lines and outer clues, from the project's own generator."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import gridlens
from gridlens.model import KINDS
from gridlens.vision.markings import SIGNS, place_of, see_markings
from tests.test_pictures import FOLDER, FOUR, read, ruled, side_by_side

ROWS = map(json.loads, (FOLDER / "kinds/labels.jsonl").read_text().splitlines())
TRUTHS = {row["file"].split(".")[0]: row["puzzles"] for row in ROWS}
PAGE = TRUTHS.pop("page")


def picture(name):
    return Image.open(FOLDER / f"kinds/{name}.png").convert("RGB")


def printed(puzzle):
    """In a form that is the same however it was ordered or numbered."""
    labels = [label for row in puzzle.get("regions", ()) for label in row]
    rules = [
        rule | {"cells": sorted(rule["cells"])} if rule["rule"] == "difference" else rule
        for rule in puzzle.get("rules", ())
    ]
    return {
        **{field: puzzle.get(field) for field in ("kind", "size", "columns", "box", "givens", "solution")},
        "regions": [labels.index(label) for label in labels],
        "cages": sorted((sorted(cage["cells"]), cage["target"]) for cage in puzzle.get("cages", ())),
        "rules": sorted(json.dumps(rule, sort_keys=True) for rule in rules),
    }


def assert_exact(source, name, **options):
    (found,), (wanted,) = read(source, **options)["puzzles"], TRUTHS[name]
    assert (found["status"], printed(found)) == ("solved", printed(wanted))
    return found


@pytest.mark.parametrize("name", TRUTHS)
def test_each_is_read_exactly_with_its_entries(name):
    assert assert_exact(picture(name), name)["entries"] == TRUTHS[name][0]["entries"]


def test_a_page_gives_every_number_puzzle_in_reading_order_and_names_the_crossword():
    result = gridlens.solve(FOLDER / "kinds/page.jpg")
    found = json.loads(json.dumps(result.to_dict()))["puzzles"]
    assert [(each["status"], printed(each)) for each in found] == [("solved", printed(each)) for each in PAGE]
    assert any("crossword" in note for note in result.notes)


@pytest.mark.parametrize("name", ["futoshiki", "kakuro", "suguru", "skyscrapers", "samurai", "sandwich"])
@pytest.mark.parametrize("degrees", [12, 90, 180])
def test_turned(name, degrees):
    assert_exact(picture(name).rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white"), name)


@pytest.mark.parametrize("name", ["futoshiki", "kakuro", "suguru", "thermometer"])
@pytest.mark.parametrize("change", [ImageOps.mirror, ImageOps.invert])
def test_mirrored_or_light_on_dark(name, change):
    assert_exact(change(picture(name)), name)


@pytest.mark.parametrize(("name", "marks"), [("kropki", "dots"), ("xv", "Xs and Vs")])
def test_it_is_said_when_all_marks_must_be_given(name, marks):
    assert any(f"only if all its {marks} are given" in note for note in gridlens.solve(picture(name)).notes)


def test_a_misread_dot_is_repaired_where_all_dots_are_given(monkeypatch):
    cells = next(rule["cells"] for rule in TRUTHS["kropki"][0]["rules"] if rule["rule"] == "ratio")

    def misread(*arguments):
        markings = see_markings(*arguments)
        markings.sign[place_of(*cells)] = [{"o": 0.6, "•": 0.4}.get(sign, 0) for sign in SIGNS]
        return markings

    monkeypatch.setattr("gridlens.reading.drawn.see_markings", misread)
    doubts = assert_exact(picture("kropki"), "kropki")["doubts"]
    assert [(each["seen"], each["used"]) for each in doubts if each["cells"] == sorted(cells)] == [
        ("white dot", "black dot")
    ]


@pytest.mark.parametrize("name", [name for name in TRUTHS if name in KINDS])
def test_the_kind_may_be_named(name):
    assert_exact(picture(name), name, kind=name)


@pytest.mark.parametrize("name", ["kakuro", "suguru", "futoshiki"])
def test_corners_choose_one_of_two(name):
    corners = assert_exact(picture(name), name)["corners"]
    assert_exact(side_by_side(picture(name), picture("windoku")), name, corners=corners)


@pytest.mark.parametrize("name", TRUTHS)
@pytest.mark.parametrize("harm", ["covered", "cut off"])
def test_a_harmed_picture_never_gives_another_solution(name, harm):
    image = picture(name)
    width, height = image.size
    if harm == "covered":
        ImageDraw.Draw(image).ellipse((0.5 * width, 0.4 * height, 1.3 * width, 0.62 * height), (214, 160, 130))
    else:
        image = image.crop((0, 0, 0.78 * width, 0.78 * height))
    solutions = [each["solution"] for each in read(image, time_limit=3)["puzzles"] if each["status"] == "solved"]
    assert solutions in ([], [TRUTHS[name][0]["solution"]])


@pytest.mark.parametrize(
    ("name", "kind"), [("xv", "samurai"), ("xv", "jigsaw"), ("futoshiki", "sudoku"), ("samurai", "kakuro")]
)
def test_no_other_kind_is_read_than_the_one_that_is_named(name, kind):
    assert {found["kind"] for found in read(picture(name), kind=kind)["puzzles"]} <= {kind}


def test_a_rule_that_fits_only_some_puzzles_of_a_page_leaves_the_others_out():
    result = gridlens.solve(FOLDER / "kinds/page.jpg", rules=["windoku"])
    assert [answer.puzzle.kind for answer in result.puzzles] == ["sudoku"]
    assert any("rules that were given don't fit" in note for note in result.notes)


def test_a_misprinted_skyscrapers_is_not_solved_as_a_sudoku():
    top, bottom, left, right = [-4, -4, -4, -4], [-1, -2, -2, -3], [-4, -2, -2, -1], [-1, -2, -2, -4]
    rows = ([a, *row, b] for a, row, b in zip(left, FOUR, right, strict=True))
    (found,) = read(ruled([[None, *top, None], *rows, [None, *bottom, None]], box=0))["puzzles"]
    assert (found["kind"], found["status"]) == ("skyscrapers", "none")


def test_clues_in_boxes_like_the_cells_are_outside_the_board():
    grid = [[None, 3, 2, 1, None], [3, 0, 0, 0, 1], [2, 0, 0, 0, 2], [1, 0, 0, 0, 2], [None, 1, 2, 2, None]]
    image = Image.new("RGB", (560, 560), "white")
    draw = ImageDraw.Draw(image)
    for (row, column), value in np.ndenumerate(np.array(grid, object)):
        x, y = 45 + 100 * column, 45 + 100 * row
        if value is not None:
            draw.rectangle((x, y, x + 70, y + 70), outline="orange" if value else "grey", width=3)
            draw.text((x + 35, y + 35), str(value or ""), "black", anchor="mm", font_size=46)
    (found,) = read(image)["puzzles"]
    assert (found["kind"], found["solution"]) == ("skyscrapers", [[1, 2, 3], [2, 3, 1], [3, 1, 2]])


def test_a_board_with_no_digits_is_turned_as_its_neighbour_is():
    (wanted,) = TRUTHS["kropki"]
    assert not np.any(wanted["givens"])
    found = read(ImageOps.mirror(side_by_side(picture("kropki"), picture("windoku"))))["puzzles"]
    assert [each["solution"] for each in found] == [wanted["solution"], TRUTHS["windoku"][0]["solution"]]


def test_a_mistake_in_a_kakuro_is_found():
    (wanted,) = TRUTHS["kakuro"]
    entries, (found,) = np.array(wanted["entries"]), read(picture("kakuro"))["puzzles"]
    (left, top), _, (right, _), _ = found["corners"]
    side, image = (right - left) / wanted["columns"], picture("kakuro")
    source = tuple(np.argwhere(entries)[0])
    target = next(tuple(at) for at in np.argwhere((entries == 0) & ~np.isin(wanted["solution"], (0, entries[source]))))
    (x, y), place = (
        np.round((left, top) + side * (np.array(cell[::-1]) + 0.1)).astype(int) for cell in (source, target)
    )
    image.paste(image.crop((x, y, x + int(0.8 * side), y + int(0.8 * side))), tuple(place))
    assert gridlens.check(image).puzzles[0].mistakes == (target,)
