"""Clues and entries in app themes from our own generator."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import gridlens
from gridlens.vision.roles import geometry

FOLDER = Path(__file__).parent.parent / "pictures" / "themes"
LABELS = json.loads((FOLDER / "labels.json").read_text())


@pytest.mark.parametrize("change", [Image.Image.copy, ImageOps.mirror], ids=["plain", "mirrored"])
@pytest.mark.parametrize("theme", ["weight", "shade", "ground", "dark"])
def test_entries_are_told_from_clues(theme, change):
    (found,) = gridlens.solve(change(Image.open(FOLDER / f"{theme}.png").convert("RGB"))).to_dict()["puzzles"]
    assert found["status"] == "solved"
    assert np.array_equal(found["givens"], LABELS["givens"])
    assert np.array_equal(found["entries"], LABELS["entries"][theme])


def test_small_digits_are_told_from_pencil_marks_almost_as_large():
    (found,) = gridlens.solve(FOLDER / "small.png").to_dict()["puzzles"]
    written = np.add(LABELS["givens"], LABELS["entries"]["small"])
    assert np.array_equal(np.add(found["givens"], found["entries"]), written)


@pytest.mark.parametrize("size", [3, 6, 7, 16])
def test_each_relation_is_a_mean_and_each_symmetry_undoes_itself(size):
    relations, images = geometry(size, size)
    assert np.allclose(relations.sum(axis=2), 1)
    assert all(np.array_equal(image[image], np.arange(size * size)) for image in images.T)
