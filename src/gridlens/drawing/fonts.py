"""The fonts that printed pages embed, so that they look the same everywhere."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth

from gridlens.errors import GridlensError


class Fonts(NamedTuple):
    regular: str
    bold: str
    stretch: float = 1

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return self.stretch * float(stringWidth(text, self.bold if bold else self.regular, size))


STANDARD = Fonts("Helvetica", "Helvetica-Bold")
"""Every reader of PDF has them, which suits pictures and layers."""


@cache
def embedded() -> Fonts:
    """Bitstream Vera comes with reportlab. Narrowed a little, it has the widths that figures are laid out for."""
    import reportlab
    from reportlab.pdfbase.ttfonts import TTFont

    for name in ("Vera", "VeraBd"):
        # A bare name is first tried as a file here and as a URL, for which the static site has no library.
        registerFont(TTFont(name, str(Path(reportlab.__file__).with_name("fonts") / f"{name}.ttf")))
    return Fonts("Vera", "VeraBd", 0.87)


def for_title(title: str, path: Path | None) -> Fonts:
    """Raises `GridlensError` where a letter would be printed as a box."""
    from reportlab.pdfbase.pdfmetrics import getFont
    from reportlab.pdfbase.ttfonts import TTFont

    fonts = embedded()
    if path:
        try:
            registerFont(TTFont(str(path), path))
        except Exception as error:  # a damaged font raises anything
            raise GridlensError("unreadable", f"The font can't be used ({error}). Give a TrueType file.") from error
        fonts = Fonts(str(path), str(path))
    if lacking := [letter for letter in title if ord(letter) not in getFont(fonts.bold).face.charToGlyph]:
        cause = f"The title has {lacking[0]!r}, which its font lacks."
        raise GridlensError("unsupported", cause, "Give a TrueType font that has it, or another title.")
    return fonts
