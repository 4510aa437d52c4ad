"""Bands are evened out of a photo of a screen, and nothing else is."""

import numpy as np
import pytest
from PIL import Image

from gridlens.vision.moire import without_moire
from tests.test_pictures import LABELS, assert_exact, picture, read


def faded(name):
    return np.asarray(picture(name), float) * 0.3 + 110


def banded(pixels, *waves):
    """Each wave has a period and a heading, and bends across the picture."""
    ys, xs = np.indices(pixels.shape[:2])[..., None]
    for period, heading in waves:
        phase = 2 * np.pi / period * (xs * np.cos(heading) + ys * np.sin(heading) + xs * ys / 6000)
        pixels = pixels * (1 + 0.2 * np.sin(phase + np.array([0, 0.7, 1.4])))
    return pixels.round().clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("waves", [[(7, 0.5)], [(18, 2)], [(11, 0)], [(9, 0.3), (14, 1.9)]])
def test_most_of_the_bands_go(waves):
    plain = faded("sudoku")
    pixels = banded(plain, *waves)
    assert np.abs(without_moire(pixels) - plain).mean() < 0.25 * np.abs(pixels - plain).mean()


@pytest.mark.parametrize("name", LABELS)
def test_a_grid_is_not_taken_for_bands(name):
    for reduced in (picture(name), picture(name).reduce(3), picture(name).resize((2000, 40))):
        assert without_moire(np.asarray(reduced)) is None


@pytest.mark.parametrize("name", ["sudoku", "kenken"])
def test_bands_stronger_than_the_print(name):
    (found,) = read(Image.fromarray(banded(faded(name), (9, 0.3), (14, 1.9))))["puzzles"]
    assert_exact(found, name)
