"""The look that all stage pictures share: a dark page with a title, a sentence and a key."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw

from gridlens.drawing.figure import Label, Patch
from gridlens.drawing.lettering import font
from gridlens.drawing.palette import DARK
from gridlens.drawing.png import paint
from gridlens.vision.values import Pixels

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


class Crop(NamedTuple):
    """What a network was shown, and how sure it was."""

    pixels: Pixels
    chance: float
    is_repaired: bool
    caption: list[Label]
    """Placed in pixels from the crop's bottom left corner."""


def contact_sheet(crops: Sequence[Crop], across: int, width: int, caption: int, gap: int) -> Image.Image:
    height = round(width * crops[0].pixels.shape[0] / crops[0].pixels.shape[1])
    wide, tall = width + gap, height + caption + gap
    sheet = Image.new("RGB", (across * wide + gap, ceil(len(crops) / across) * tall + gap), BACKGROUND)
    for number, crop in enumerate(crops):
        x, y = gap + number % across * wide, gap + number // across * tall
        warning = RED if crop.is_repaired else AMBER if crop.chance < CLEAR else None
        frame = Patch(complex(-3, -3 - height), complex(width + 6, height + 6), warning or BACKGROUND)
        chance = Label(f"{crop.chance:.0%}", width - 20 + 22j, 14, warning or FAINT)
        paint(sheet, [frame, chance, *crop.caption], 1, complex(x, y + height))
        sheet.paste(Image.fromarray(crop.pixels).resize((width, height), Image.Resampling.NEAREST), (x, y))
    return sheet
