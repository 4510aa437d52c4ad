"""Text on pictures, in the font that Pillow carries."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_DIGIT_HEIGHT = 0.72
"""Of the font's size."""
_SIGN_STROKES: dict[str, list[tuple[float, float]]] = {
    "+": [(1, 0), (0, 1)],
    "−": [(1, 0)],
    "÷": [(1, 0)],
    "×": [(0.8, 0.8), (0.8, -0.8)],
}


@lru_cache(maxsize=32)
def font(size: float) -> Font:
    return ImageFont.load_default(max(size, 4))


def write_centred(
    draw: ImageDraw.ImageDraw, centre: tuple[float, float], text: str, size: float, colour: str, weight: float = 0
) -> None:
    """Centre digits on a point. `weight` thickens the strokes, as a share of `size`."""
    x, y = centre
    baseline = y + size * _DIGIT_HEIGHT / 2
    draw.text((x, baseline), text, colour, font(size), anchor="ms", stroke_width=size * weight, stroke_fill=colour)


def write_struck(
    draw: ImageDraw.ImageDraw, centre: tuple[float, float], symbols: Sequence[str], cell: float, colour: str
) -> None:
    """Small symbols in a row, each with a stroke through it, that fit the width of a cell."""
    pitch = cell * min(0.15 + 0.12 * max(map(len, symbols)), 0.86 / len(symbols))
    size = pitch / (0.3 + 0.5 * max(map(len, symbols)))
    for index, symbol in enumerate(symbols):
        x, y, reach = centre[0] + (index - (len(symbols) - 1) / 2) * pitch, centre[1], size * 0.4
        write_centred(draw, (x, y), symbol, size, colour, 0.02)
        draw.line([(x - reach, y + reach), (x + reach, y - reach)], colour, max(1, round(size * 0.06)))


def write_cage_label(
    draw: ImageDraw.ImageDraw, corner: tuple[float, float], label: str, size: float, colour: str
) -> None:
    """Write from a top left corner. The font lacks −, × and ÷, so all four signs are drawn from strokes."""
    left, top = corner
    for part in re.findall("[+−×÷]|[^+−×÷]+", label):
        if part in _SIGN_STROKES:
            _draw_sign(draw, left + size * 0.35, top + size * _DIGIT_HEIGHT * 0.55, part, size, colour)
            left += size * 0.7
        else:
            draw.text((left, top + size * _DIGIT_HEIGHT), part, colour, font(size), anchor="ls")
            left += font(size).getlength(part)


def _draw_sign(draw: ImageDraw.ImageDraw, x: float, y: float, sign: str, size: float, colour: str) -> None:
    arm, stroke = size * 0.25, max(1, round(size * 0.08))
    for across, down in _SIGN_STROKES[sign]:
        draw.line([(x - across * arm, y - down * arm), (x + across * arm, y + down * arm)], colour, stroke)
    for offset in (-0.85 * arm, 0.85 * arm) if sign == "÷" else ():
        draw.circle((x, y + offset), stroke * 0.8, colour)


def tag(text: str, height: int, colour: str, width: int | None = None, most: int | None = None) -> Image.Image:
    """White words on a coloured strip: `width` wide if given, else as wide as the words, up to `most`."""
    size = height * 0.58
    needed = font(size).getlength(text) + height * 0.8
    width = width or round(min(needed, most or needed))
    strip = Image.new("RGB", (max(width, 1), height), colour)
    write_centred(
        ImageDraw.Draw(strip), (width / 2, height * 0.47), text, size * min(1, width / needed), "white", 0.012
    )
    return strip
