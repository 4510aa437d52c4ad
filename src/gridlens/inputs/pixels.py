"""A picture once it is decoded. Nothing here needs Pillow, which a browser lacks."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridlens.errors import GridlensError
from gridlens.inputs.limits import MAX_PIXELS, check_pixels
from gridlens.vision.values import Floats, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

READING_SIDE = 2400
"""The most pixels on the long side of a picture to be read. Shrinking by whole factors leaves at least half that."""
SHARPER_SIDE = 2 * READING_SIDE
"""The same for a second reading, when the first found only a small grid."""
BACKDROP_SAMPLE_SIDE = 1200
_LIGHT_BACKDROP, _DARK_BACKDROP = (255, 255, 255), (24, 24, 24)

Size = tuple[int, int]
"""Width and height."""


@dataclass(frozen=True, eq=False)
class Picture:
    """An upright picture: reduced `pixels` to read, and the means to get it whole."""

    pixels: Pixels
    full_size: Size
    whole: Callable[[], Image] | None = None
    """Gives an RGB copy to draw on, without metadata. Without it, `pixels` are all there is."""
    notes: tuple[str, ...] = ()
    """What the file holds besides."""
    sharper: Callable[[], Pixels] | None = None
    """Gives the pixels for a second reading."""

    @property
    def size(self) -> Size:
        return self.pixels.shape[1], self.pixels.shape[0]

    def fitted(self, longest: int) -> Pixels:
        """The pixels, shrunk if need be to `longest` on their long side."""
        return _shrunk(self.pixels, [max(1, round(side * min(1, longest / max(self.size)))) for side in self.size])


def rgba_picture(
    width: int, height: int, data: bytes | bytearray | memoryview, full_size: Size | None = None
) -> Picture:
    """From pixels as a browser's canvas gives them. With `full_size`, they were reduced already."""
    if min(width, height) < 1 or len(data) != width * height * 4:
        raise GridlensError("unreadable", f"The pixels don't fill {width}×{height}. Give four bytes for each, as RGBA.")
    check_pixels(width, height, MAX_PIXELS)
    rgba = np.frombuffer(data, np.uint8).reshape(height, width, 4)
    rgb = np.dstack([rgba[..., channel] for channel in range(3)])  # several times as fast as copying by pixel
    if rgba.view("<u4").min() >> 24 < 255:
        is_clear, step = rgba[..., 3] < 255, reduction((width, height), BACKDROP_SAMPLE_SIDE)
        backdrop, alpha = np.array(backdrop_for(rgba[::step, ::step]), np.uint16), rgba[is_clear, 3:].astype(np.uint16)
        rgb[is_clear] = (rgb[is_clear] * alpha + backdrop * (255 - alpha) + 127) // 255
    if full_size:
        return Picture(_reduced(rgb, SHARPER_SIDE), full_size)
    return Picture(_reduced(rgb, READING_SIDE), (width, height), sharper=lambda: _reduced(rgb, SHARPER_SIDE))


def _reduced(pixels: Pixels, longest: int) -> Pixels:
    size = pixels.shape[1], pixels.shape[0]
    return _shrunk(pixels, [-(-side // reduction(size, longest)) for side in size])


def _shrunk(pixels: Pixels, size: list[int]) -> Pixels:
    import cv2

    pixels = np.ascontiguousarray(pixels)
    if size == [pixels.shape[1], pixels.shape[0]]:
        return pixels
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def backdrop_for(rgba: Pixels) -> tuple[int, int, int]:
    """White, unless the ink that borders on transparency is light and would vanish on it."""
    alpha = rgba[..., 3].astype(np.int16)
    clearest_neighbour = np.minimum.reduce([np.roll(alpha, step, axis) for step in (-1, 1) for axis in (0, 1)])
    ink = rgba[alpha - clearest_neighbour > 48, :3] @ (0.299, 0.587, 0.114)
    is_light = ink.size > 0 and np.mean(ink > 170) > 0.3 and np.mean(ink < 70) < 0.05
    return _DARK_BACKDROP if is_light else _LIGHT_BACKDROP


def reduction(size: Size, longest: int) -> int:
    """The least whole factor that brings the long side down to `longest`."""
    return -(-max(size) // longest)


def rescale(points: Floats, old: Size, new: Size) -> Floats:
    """Carry x, y points, counted from pixel centres, to the same picture at another size."""
    return np.asarray((points + 0.5) * np.divide(new, old) - 0.5)
