"""The page generator, with Pillow's own font and scribbles in place of Debian's fonts and MNIST."""

from dataclasses import replace

import numpy as np
import pytest

from gridlens.vision.flatten import CROP
from gridlens.vision.values import LAYOUTS, OTHER_GRIDS
from training import shards
from training.labels import UNKNOWN, blank_labels, handwritten_digits
from training.synthetic.board import draw_board
from training.synthetic.camera import capture
from training.synthetic.content import MOSTLY_CAGES, pick_content
from training.synthetic.covers import add_glare, add_overlay, lay_things
from training.synthetic.dice import Dice
from training.synthetic.other_grids import draw_other_grid
from training.synthetic.page import Page, compose_page
from training.synthetic.ruling import Layout
from training.synthetic.style import pick_style
from training.synthetic.typed_notes import type_notes
from training.wear import wear_some


@pytest.fixture
def mnist(tmp_path, monkeypatch, plain_fonts):
    monkeypatch.setattr(shards, "PAGES_PER_SHARD", 6)
    monkeypatch.setattr(shards, "_HANDS_PER_SHARD", 30)
    (tmp_path / "train-images-idx3-ubyte").write_bytes(bytes(16) + np.random.default_rng(0).bytes(10 * 28 * 28))
    (tmp_path / "train-labels-idx1-ubyte").write_bytes(bytes(8) + bytes(range(10)))
    return tmp_path


@pytest.mark.parametrize("kind", ["digits", "screens", "prints", "cages", "hands", "written", "notes", "marked"])
def test_a_shard_follows_from_its_seed(mnist, kind):
    name, contents = f"{kind}-000.npz", []
    for folder, seed in (("a", 0), ("b", 0), ("c", 1)):
        (mnist / folder).mkdir()
        shards.make_shard(mnist / folder / name, seed, mnist)
        contents.append([array.tobytes() for array in np.load(mnist / folder / name).values()])
    assert contents[0] == contents[1] != contents[2]


def test_each_cell_has_a_label(mnist):
    path = mnist / "digits-001.npz"
    shards.make_shard(path, 0, mnist)
    labels = shards.load([path, path], "labels")
    assert shards.load([path, path], "planes").shape == (len(labels), 3, CROP, CROP)
    assert len(list(shards.boards(labels))) >= 12


def test_each_handwritten_digit_of_a_board_has_a_glyph(mnist):
    path = mnist / "written-000.npz"
    shards.make_shard(path, 0, mnist)
    assert len(shards.load([path], "glyphs")) == handwritten_digits(shards.load([path], "labels")).sum() > 0


def test_wear_leaves_most_cells_alone_and_forgets_only_the_walls_of_the_rest():
    rng, labels = np.random.default_rng(0), blank_labels(16).ravel()
    planes, labels["contrast"] = rng.integers(90, 200, (len(labels), 3, CROP, CROP), np.uint8), 30
    worn = planes.copy()
    wear_some(rng, worn, labels)
    changed, forgotten = (worn != planes).any(axis=(1, 2, 3)), (labels["walls"] == UNKNOWN).all(axis=1)
    assert 0 < forgotten.sum() < changed.sum() < len(labels) / 2
    assert changed[forgotten].all()


@pytest.mark.parametrize("seed", range(12))
def test_pencil_marks_are_drawn_where_they_are_labelled_and_below_any_clue(mnist, seed):
    dice = Dice(str(seed))
    content = pick_content(dice, {("killer" if seed % 3 else "sudoku", 9): 1})
    style = pick_style(dice, content, on_screen=True)
    bare = draw_board(dice, content, replace(style, pencilled=0), mnist, variant_share=0)
    layout, labels, picture = Layout(content, style), bare.labels.copy(), np.full_like(bare.picture, 255)
    labels["symbol"] = 0
    type_notes(dice, picture, layout, content, replace(style, pencilled=1), np.full((9, 9, 3), 255), labels)
    marks = np.argwhere(labels["notes"][..., None] >> np.arange(9) & 1)
    assert len(marks)
    for row, column, bit in marks:
        across, down = labels["note_places"][row, column, bit] / 100
        x, y = (
            round(np.interp(column + across, range(10), layout.xs)),
            round(np.interp(row + down, range(10), layout.ys)),
        )
        assert picture[y - 4 : y + 5, x - 4 : x + 5].min() < 250
        assert down > labels["clue_box"][row, column, 1]


@pytest.mark.parametrize("seed", range(4))
def test_each_cage_has_one_clue_inside_its_cell(mnist, seed):
    labels = compose_page(Dice(str(seed)), {k: v for k, v in MOSTLY_CAGES.items() if k[0] == "kenken"}, mnist).labels
    clued = labels[labels["caged"] == 1]
    assert len(clued) > 1
    assert all(clued["clue"])
    assert ((clued["clue_box"] > 0) & (clued["clue_box"] < 0.6)).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_camera_carries_the_lattice_along(seed, monkeypatch):
    for hiding in ("lay_things", "add_glare", "_moire"):
        monkeypatch.setattr(f"training.synthetic.camera.{hiding}", lambda dice, page: page)
    points = np.stack(np.meshgrid(*[np.arange(150, 560, 100)] * 2), axis=-1)
    picture = np.full((700, 700, 3), 250, np.uint8)
    for x, y in points.reshape(-1, 2):
        picture[y - 6 : y + 7, x - 6 : x + 7] = 0
    photo = capture(Dice(str(seed)), Page(picture, (points.astype(float),), blank_labels(4), False, 16))
    x, y = photo.lattices[0][1:-1, 1:-1].round().astype(int).T
    between = ((photo.lattices[0][1:-1, 1:-1] * 3 + photo.lattices[0][2:, 2:]) / 4).round().astype(int).T
    assert (photo.picture[y, x, 1] < photo.picture[between[1], between[0], 1]).all()


@pytest.mark.parametrize("cover", [lay_things, add_glare, add_overlay])
def test_a_cell_is_labelled_covered_only_where_the_picture_changed(mnist, cover):
    points = np.stack(np.meshgrid(*[np.arange(50.0, 501, 50)] * 2), axis=-1)
    page, covered = Page(np.full((550, 550, 3), (0, 90, 0), np.uint8), (points,), blank_labels(9), False, 20), 0
    for seed in range(6):
        damaged = cover(Dice(str(seed)), page)
        changed = (damaged.picture != page.picture).any(axis=2)[50:500, 50:500].reshape(9, 50, 9, 50).mean(axis=(1, 3))
        assert (changed[damaged.labels["covered"] == 1] > 0.1).all()
        covered += (damaged.labels["covered"] == 1).sum()
    assert covered > 6
    assert not page.labels["covered"].any()


@pytest.mark.parametrize("name", [name for name in OTHER_GRIDS if name.islower()])
def test_another_grid_has_a_label_for_each_cell(mnist, name):
    board = draw_other_grid(Dice(name), name, (255, 255, 255), square=False)
    assert board.points.shape[:2] == tuple(np.add(board.labels.shape, 1))
    assert {(*LAYOUTS, *OTHER_GRIDS)[layout] for layout in board.labels["layout"].flat} == {name}
