"""The look that all stage pictures share: a dark page with a title, a sentence and a key."""

import cv2
import numpy as np

from gridlens.drawing.palette import DARK
from gridlens.drawing.pdf import text_width
from gridlens.drawing.primitives import Dot, Label, Primitive
from gridlens.drawing.raster import blank, painted
from gridlens.vision.values import Pixels

INKS = DARK | {"paper": "#14171c", "print": "#ffffff", "quiet": "#aab2bf", "faulty": "#ff5470"}
CLEAR = 0.9
"""A prediction less likely than this is pointed out."""
_NARROWEST, _MARGIN = 820, 18


def labelled(image: Pixels, title: str, about: str, key: dict[str, str] | None = None) -> Pixels:
    """`key` says what each ink stands for."""
    header, x = 112 if key else 84, float(_MARGIN)
    height, width, _ = image.shape
    page = blank(max(width, _NARROWEST), height + header, INKS["paper"])
    left = (page.shape[1] - width) // 2
    page[header:, left : left + width] = image
    size = 18 * min(1, (page.shape[1] - 2 * _MARGIN) / text_width(about, 18))
    drawn: list[Primitive] = [Label(title, x + 40j, 28, "print", centred=False)]
    drawn.append(Label(about, x + 68j, size, "quiet", centred=False))
    for ink, meaning in (key or {}).items():
        drawn += [Dot(x + 7 + 91j, 7, ink), Label(meaning, x + 20 + 97j, 16, "print", centred=False)]
        x += text_width(meaning, 16) + 40
    return painted(page, drawn, inks=INKS)


def resized(pixels: Pixels, size: tuple[int, int], enlarging: int = cv2.INTER_CUBIC) -> Pixels:
    """RGB of this width and height, from RGB or grey."""
    way = cv2.INTER_AREA if size[0] < pixels.shape[1] else enlarging
    scaled = np.asarray(cv2.resize(np.ascontiguousarray(pixels), size, interpolation=way), np.uint8)
    return scaled if scaled.ndim == 3 else np.dstack([scaled] * 3)


def dimmed(pixels: Pixels, share: float) -> Pixels:
    return (pixels * np.float32(share)).astype(np.uint8)
