"""Grids that are cut off, oblong, tiny, harmed or no puzzle of ours."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from gridlens.model import areas_of
from gridlens.reading.walls import Walls
from gridlens.vision.boards import read_boards
from gridlens.vision.creases import read_without_creases
from gridlens.vision.inference import bundled
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.search import survey
from gridlens.vision.structure import see_structure
from tests.pages import encode
from tests.test_pictures import assert_exact, cell_box, picture, read, ruled, truth
from training.synthetic.camera import _moire, _shake
from training.synthetic.dice import Dice
from training.synthetic.other_grids import draw_other_grid
from training.synthetic.page import Page
from training.synthetic.paper import bend


def cropped(name, left, top, right, bottom):
    """An untilted picture, cut at so many cells from the board's top left."""
    (x, y), _, (end, _), _ = truth(name)["corners"]
    cell = (end - x) / truth(name)["size"]
    return picture(name).crop((x + left * cell, y + top * cell, x + right * cell, y + bottom * cell))


def oblong(rows, columns, heavy_below=None):
    pixels = np.full((50 * rows + 100, 50 * columns + 100, 3), 255, np.uint8)
    for row, column in np.ndindex(rows, columns):
        cv2.rectangle(pixels, (50 * column + 50, 50 * row + 50), (50 * column + 100, 50 * row + 100), (90, 90, 90))
    for bottom in (rows, heavy_below or rows):
        cv2.rectangle(pixels, (50, 50), (50 * columns + 50, 50 * bottom + 50), (0, 0, 0), 4)
    return pixels


@pytest.mark.parametrize("name", ["app-entries", "killer"])
@pytest.mark.parametrize(
    "cut", [(-0.5, -0.5, 8.05, 8.05), (0.97, 0.97, 9.5, 9.5), (-0.5, -0.5, 9.5, 7.5), (-0.5, -0.5, 6.4, 6.4)]
)
def test_a_cut_off_grid_is_called_cut_off(name, cut):
    error = read(cropped(name, *cut))["error"]
    assert error["code"] == "no_puzzle"
    assert "cut off" in error["message"]


@pytest.mark.parametrize("shape", [(6, 9), (10, 4)])
def test_an_oblong_grid_has_its_lattice_and_walls(shape):
    pyramid = Pyramid(oblong(*shape, heavy_below=3))
    (lattice,) = survey(pyramid, bundled("junctions")).oblongs
    assert lattice.shape == shape
    assert np.abs(lattice.points - (np.moveaxis(np.indices(np.add(shape, 1))[::-1], 0, -1) + 1) * 50).max() < 4
    walls = Walls(see_structure(pyramid, lattice, caged=False).region_walls)
    upper, lower = walls.areas(lambda _one, _other, looks_open: looks_open)
    assert (len(upper), len(lower)) == (3 * shape[1], (shape[0] - 3) * shape[1])


def test_an_oblong_grid_is_refused_whole():
    found = read(oblong(6, 9))
    assert found["puzzles"] == []
    assert "gridlens reads Sudoku" in found["error"]["message"]
    assert "too few" not in found["error"]["message"]


@pytest.mark.parametrize(("name", "side"), [("six", 160), ("killer", 460)])
def test_a_small_grid_in_a_large_photo(name, side):
    photo = Image.linear_gradient("L").resize((4000, 3000)).convert("RGB")
    photo.paste(picture(name).resize((side, side), Image.Resampling.LANCZOS), (2700, 1900))
    (found,) = read(encode(photo, "JPEG", quality=92))["puzzles"]
    assert_exact(found, name)


@pytest.mark.parametrize("name", ["crossword", "word search", "chess board"])
@pytest.mark.parametrize("seed", range(2))
def test_another_grid_is_named(plain_fonts, name, seed):
    board = draw_other_grid(Dice(f"named {seed}"), name, (255, 255, 255), square=seed == 0)
    found = read(np.pad(board.picture, ((60, 60), (60, 60), (0, 0)), constant_values=255))
    assert found["puzzles"] == []
    assert f"seems to be a {name}. gridlens reads Sudoku" in found["error"]["message"]


def test_a_grid_of_small_regions_is_a_suguru():
    regions = np.array([list(map(int, row)) for row in ("001122", "001322", "041335", "444355", "677785", "667888")])
    image = ruled([[(row + 2 * column) % 7 % 4 for column in range(6)] for row in range(6)], box=0)
    walls = np.kron(np.pad(regions, 2, constant_values=-1), np.ones((60, 60)))[30:-30, 30:-30].astype(np.float32)
    pixels = np.array(image)
    pixels[cv2.morphologyEx(walls, cv2.MORPH_GRADIENT, np.ones((5, 5))) > 0] = 0
    (found,) = read(pixels)["puzzles"]
    assert (found["kind"], set(areas_of(found["regions"]))) == ("suguru", set(areas_of(regions)))


@pytest.mark.parametrize("gap", [8, 16, 24])
def test_boxes_that_are_printed_apart_are_one_board(gap):
    givens, page = np.array(truth("sudoku")["givens"]), Image.new("RGB", (700, 700), "white")
    for row, column in np.ndindex(3, 3):
        box = ruled(givens[3 * row :, 3 * column :][:3, :3].tolist(), box=3, margin=0.05)
        page.paste(box, (50 + column * (180 + gap), 50 + row * (180 + gap)))
    (found,) = read(page)["puzzles"]
    assert_exact(found, "sudoku")


@pytest.mark.parametrize("change", [Image.Image.copy, ImageOps.invert], ids=["dark", "light"])
@pytest.mark.parametrize("ends", [(238, 0, 243, 720), (0, 340, 720, 385)], ids=["down", "across"])
def test_a_crease_is_evened_out_of_the_cells(change, ends):
    def second_look(image):
        pyramid = Pyramid(np.asarray(change(image)))
        return read_without_creases(pyramid, read_boards(pyramid, survey(pyramid, bundled("junctions")))[1][0])

    givens = truth("sudoku")["givens"]
    plain = ruled(givens, box=3)
    shade = Image.new("L", plain.size, 255)
    ImageDraw.Draw(shade).line(ends, 110, 5)
    shade = shade.filter(ImageFilter.GaussianBlur(1))
    even = second_look(Image.fromarray(np.uint8(np.asarray(plain) * (np.asarray(shade)[..., None] / 255))))
    assert second_look(plain) is None
    assert even.symbols.argmax(axis=2).tolist() == givens
    assert even.crops[np.equal(givens, 0)][:, 8:-8, 8:-8].std(axis=(1, 2, 3)).max() < 15


def test_shaded_diagonals_count_on_a_killer():
    pixels = np.array(picture("killer"))
    for row, column in np.argwhere(np.eye(9) + np.eye(9)[::-1]):
        left, top, right, bottom = cell_box("killer", row, column, inset=0)
        pixels[top:bottom, left:right] = pixels[top:bottom, left:right] * 0.85
    (found,) = read(pixels)["puzzles"]
    assert (found["diagonal"], found["cages"]) == (True, truth("killer")["cages"])


def test_a_killer_without_its_border():
    assert_exact(read(cropped("killer", 0.05, 0.05, 8.96, 8.96))["puzzles"][0], "killer")


@pytest.mark.parametrize("harm", [bend, _moire, _shake])
@pytest.mark.parametrize("seed", range(3))
def test_folds_moire_and_shake_are_read(harm, seed):
    (left, top), _, (right, bottom), _ = truth("six")["corners"]
    points = np.stack(np.meshgrid(np.linspace(left, right, 7), np.linspace(top, bottom, 7)), axis=-1)
    page = harm(Dice(f"harm {seed}"), Page(np.array(picture("six")), (points,), None, False, 30))
    (found,) = read(page.picture)["puzzles"]
    assert np.add(found["givens"], found["entries"]).tolist() == truth("six")["givens"]
