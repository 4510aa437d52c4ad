"""Pixels of any depth and colour model, brought to 8-bit RGB."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gridlens.errors import GridlensError
from gridlens.inputs import pixels
from gridlens.inputs.limits import MAX_PIXELS, check_pixels

_WHITES = (1, 255, 1023, 4095, 65535)
_OVERSHOOT = 1.25  # resampled floats ring a little past white


def to_rgb(image: Image.Image, reduction: int = 1) -> Image.Image:
    """An opaque RGB picture, `reduction` times smaller. It may be `image` itself."""
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image)))
    elif image.mode == "LAB":
        image = image.getchannel("L")
    elif image.has_transparency_data:
        image = image if image.mode == "RGBA" else image.convert("LA" if image.mode == "La" else "RGBA").convert("RGBA")
    elif image.mode not in ("RGB", "L"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if reduction > 1:
        image = image.reduce(reduction)
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        sample = image.reduce(pixels.reduction(image.size, pixels.BACKDROP_SAMPLE_SIDE))
        backdrop = Image.new("RGB", image.size, pixels.backdrop_for(np.asarray(sample)))
        backdrop.paste(image, mask=image)
        return backdrop
    return image if image.mode == "RGB" else image.convert("RGB")


def image_from_array(array: NDArray[Any]) -> Image.Image:
    """Grey, RGB or RGBA pixels: integers, booleans, or floats from 0 to 1 or to 255."""
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[..., 0]
    is_picture = array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (2, 3, 4))
    if not is_picture or not array.size or array.dtype.kind not in "buif":
        raise GridlensError(
            "unsupported",
            f"An array of {array.dtype} shaped {array.shape} is no picture. "
            "Give numbers as rows × columns, with 3 or 4 channels last for RGB or RGBA.",
        )
    check_pixels(array.shape[1], array.shape[0], MAX_PIXELS)
    return Image.fromarray(array if array.dtype == np.uint8 else _eight_bit(array))


def _eight_bit(array: NDArray[Any]) -> NDArray[np.uint8]:
    """Scale by the depth in use, since 16-bit files often hold only 10 or 12."""
    values = np.nan_to_num(array.astype(np.float32), copy=False, posinf=0, neginf=0)
    values -= min(float(values.min()), 0)
    brightest = float(values.max())
    values *= 255 / next((white for white in _WHITES if brightest <= white * _OVERSHOOT), brightest)
    return np.rint(values.clip(max=255, out=values), out=values).astype(np.uint8)
