"""The look that all stage pictures share: a dark page with a title, a sentence and a key."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from gridlens.drawing.lettering import font
from gridlens.drawing.palette import DARK

Key = Sequence[tuple[str, str]]
"""Pairs of a colour and what it stands for."""

BACKGROUND, TEXT, FAINT = "#14171c", "#ffffff", "#aab2bf"
GREEN, AMBER, RED, BLUE = DARK["sure"], DARK["doubtful"], "#ff5470", DARK["player"]
CLEAR = 0.9
"""A prediction less likely than this is pointed out."""
_NARROWEST = 820


def labelled(image: Image.Image, title: str, about: str, key: Key = ()) -> Image.Image:
    header, margin = 112 if key else 84, 18
    page = Image.new("RGB", (max(image.width, _NARROWEST), image.height + header), BACKGROUND)
    page.paste(image, ((page.width - image.width) // 2, header))
    draw = ImageDraw.Draw(page)
    draw.text((margin, 12), title, TEXT, font(28))
    shrink = min(1, (page.width - 2 * margin) / font(18).getlength(about))
    draw.text((margin, 50), about, FAINT, font(18 * shrink))
    x = float(margin)
    for colour, meaning in key:
        draw.circle((x + 7, 91), 7, colour)
        draw.text((x + 20, 91), meaning, TEXT, font(16), anchor="lm")
        x += font(16).getlength(meaning) + 40
    return page
