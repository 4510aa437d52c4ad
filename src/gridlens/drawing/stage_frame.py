"""The look that all stage pictures share: a dark page with a title, a sentence and a key."""

from PIL import Image

from gridlens.drawing.figure import Dot, Label, Primitive
from gridlens.drawing.lettering import text_width
from gridlens.drawing.palette import DARK
from gridlens.drawing.png import paint

INKS = DARK | {"paper": "#14171c", "print": "#ffffff", "quiet": "#aab2bf", "faulty": "#ff5470"}
_NARROWEST, _MARGIN = 820, 18


def labelled(image: Image.Image, title: str, about: str, key: dict[str, str] | None = None) -> Image.Image:
    """`key` says what each ink stands for."""
    header, x = 112 if key else 84, float(_MARGIN)
    page = Image.new("RGB", (max(image.width, _NARROWEST), image.height + header), INKS["paper"])
    page.paste(image, ((page.width - image.width) // 2, header))
    size = 18 * min(1, (page.width - 2 * _MARGIN) / text_width(about, 18))
    drawn: list[Primitive] = [Label(title, x + 40j, 28, "print", centred=False)]
    drawn.append(Label(about, x + 68j, size, "quiet", centred=False))
    for ink, meaning in (key or {}).items():
        drawn += [Dot(x + 7 + 91j, 7, ink), Label(meaning, x + 20 + 97j, 16, "print", centred=False)]
        x += text_width(meaning, 16) + 40
    paint(page, drawn, inks=INKS)
    return page
