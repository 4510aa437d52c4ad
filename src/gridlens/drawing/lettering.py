"""Text on pictures, in the font that Pillow carries."""

import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from gridlens.drawing.figure import DIGIT_HEIGHT

# The font lacks −, × and ÷, so all four signs are drawn from strokes.
_SIGN_STROKES = {"+": (1, 1j), "−": (1,), "÷": (1,), "×": (0.8 + 0.8j, 0.8 - 0.8j)}
_SIGN_WIDTH = 0.7


@lru_cache(maxsize=32)
def font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(max(size, 4))


def write(
    draw: ImageDraw.ImageDraw, start: tuple[float, float], text: str, size: float, colour: str, weight: float = 0
) -> None:
    """Write along a baseline. `weight` thickens the strokes, as a share of `size`."""
    x, y = start
    for part in _parts(text):
        if part in _SIGN_STROKES:
            _draw_sign(draw, complex(x + size * _SIGN_WIDTH / 2, y - size * 0.32), part, size, colour)
        else:
            draw.text((x, y), part, colour, font(size), anchor="ls", stroke_width=size * weight, stroke_fill=colour)
        x += text_width(part, size)


def write_centred(
    draw: ImageDraw.ImageDraw, centre: tuple[float, float], text: str, size: float, colour: str, weight: float = 0
) -> None:
    write(
        draw, (centre[0] - text_width(text, size) / 2, centre[1] + size * DIGIT_HEIGHT / 2), text, size, colour, weight
    )


def text_width(text: str, size: float) -> float:
    return sum(size * _SIGN_WIDTH if part in _SIGN_STROKES else font(size).getlength(part) for part in _parts(text))


def _parts(text: str) -> list[str]:
    return re.findall("[+−×÷]|[^+−×÷]+", text)


def _draw_sign(draw: ImageDraw.ImageDraw, centre: complex, sign: str, size: float, colour: str) -> None:
    arm, stroke = size * 0.25, max(1, round(size * 0.09))
    for way in _SIGN_STROKES[sign]:
        draw.line([(end.real, end.imag) for end in (centre - way * arm, centre + way * arm)], colour, stroke)
    for offset in (-0.85 * arm, 0.85 * arm) if sign == "÷" else ():
        draw.circle((centre.real, centre.imag + offset), stroke * 0.8, colour)


def tag(text: str, height: int, colour: str, width: int | None = None, most: int | None = None) -> Image.Image:
    """White words on a coloured strip: `width` wide if given, else as wide as the words, up to `most`."""
    size = height * 0.58
    needed = text_width(text, size) + height * 0.8
    width = width or round(min(needed, most or needed))
    strip = Image.new("RGB", (max(width, 1), height), colour)
    write_centred(
        ImageDraw.Draw(strip), (width / 2, height * 0.47), text, size * min(1, width / needed), "white", 0.012
    )
    return strip
