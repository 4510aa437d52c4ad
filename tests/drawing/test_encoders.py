"""Our PNG and GIF files, read back by Pillow."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gridlens.drawing.encoding import MARK, encode_png
from gridlens.drawing.gif import encode_gif

PALETTE = np.array([(shade, 255 - shade, shade // 2) for shade in range(255)], np.uint8)


@pytest.mark.parametrize("shape", [(1, 1), (1, 7), (37, 5)])
def test_a_png_keeps_every_pixel(shape):
    pixels = np.random.default_rng(1).integers(256, size=(*shape, 3), dtype=np.uint8)
    image = Image.open(io.BytesIO(encode_png(pixels)))
    assert image.info["Software"] == MARK
    assert np.array_equal(image, pixels)


@pytest.mark.parametrize("longest_run", [1, 4, 60, 5000])
def test_a_gif_keeps_every_frame(longest_run):
    dice, shape = np.random.default_rng(longest_run), (150, 170)
    colours = dice.integers(255 if longest_run == 1 else 3, size=150 * 170)
    first = PALETTE[colours.repeat(dice.integers(1, longest_run + 1, colours.size))[: colours.size].reshape(shape)]
    second = first.copy()
    second[[20, 90], 30:100] = PALETTE[254]
    frames = [(first, 700), (second, 120), (second, 120), (first[::-1], 3000)]
    gif = Image.open(io.BytesIO(encode_gif(frames, PALETTE)))
    assert (gif.info["comment"], gif.info["loop"]) == (MARK.encode(), 0)
    for (pixels, ms), shown in zip(frames, ImageSequence.Iterator(gif), strict=True):
        assert shown.info["duration"] == ms
        assert np.array_equal(shown.convert("RGB"), pixels)
