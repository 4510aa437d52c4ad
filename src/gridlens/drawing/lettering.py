"""Text on pictures, in the font that Pillow carries. It is set word by word, so that a word is rendered once."""

import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

# The font lacks −, × and ÷, so all four signs are drawn from strokes.
_SIGN_STROKES = {"+": (1, 1j), "−": (1,), "÷": (1,), "×": (0.8 + 0.8j, 0.8 - 0.8j)}
_WORD = re.compile("[+−×÷ ]|[^+−×÷ ]+")
_font = lru_cache(maxsize=32)(lambda size: ImageFont.load_default(max(size, 4)))


def write(image: Image.Image, start: complex, text: str, size: float, colour: str, weight: float = 0) -> None:
    """Write along a baseline. `weight` thickens the strokes, as a share of `size`."""
    for word in _WORD.findall(text):
        corner = round(start.real) - round(size / 4), round(start.imag) - round(size)
        image.paste(colour, corner, _mask(word, size, weight))
        start += _width(word, size)


def text_width(text: str, size: float) -> float:
    return sum(_width(word, size) for word in _WORD.findall(text))


@lru_cache(maxsize=256)
def _width(word: str, size: float) -> float:
    return 0.7 * size if word in _SIGN_STROKES else 0.28 * size if word == " " else _font(size).getlength(word)


@lru_cache(maxsize=128)
def _mask(word: str, size: float, weight: float) -> Image.Image:
    """With a quarter of `size` to spare at each side, and the baseline `size` down."""
    mask = Image.new("L", (round(_width(word, size) + size / 2) + 1, round(1.3 * size) + 1))
    draw, centre, stroke = ImageDraw.Draw(mask), size * (0.6 + 0.68j), max(1, round(size * 0.09))
    if word not in _SIGN_STROKES:
        draw.text((round(size / 4), round(size)), word, 255, _font(size), "ls", stroke_width=size * weight)
    for way in _SIGN_STROKES.get(word, ()):
        draw.line([(end.real, end.imag) for end in (centre - way * size / 4, centre + way * size / 4)], 255, stroke)
    for offset in (-0.21, 0.21) if word == "÷" else ():
        draw.circle((centre.real, centre.imag + offset * size), stroke * 0.8, 255)
    return mask
