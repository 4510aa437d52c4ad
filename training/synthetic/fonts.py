"""Typefaces from Debian's packages, and text set in them as masks."""

import subprocess
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gridlens.vision.values import Floats

# Most puzzles are set in something like Helvetica, Roboto or Times, so these count several times.
COMMON = "liberation2 texgyre urw-base35 roboto-unhinted open-sans inter dejavu-core crosextra-carlito lato"
RARE = (
    "adf-gillius adf-universalis averia-sans-gwf b612 cabin cantarell clear-sans comfortaa comic-neue "
    "crosextra-caladea dejavu-extra firacode freefont-ttf jetbrains-mono jura karla klee league-spartan "
    "linuxlibertine manrope oldstandard oxygen paratype play quicksand roboto-slab sil-andika tuffy vollkorn "
    "yanone-kaffeesatz yusei-magic"
)
SCRIPT = (
    "breip bwht comic-neue dancingscript dkg-handwriting femkeklaver humor-sans kaushanscript klee kristi "
    "rufscript seto sjfonts tomsontalks yusei-magic tlwg-purisa-ttf smc-chilanka navilu kiloji ecolier-court "
    "yozvox-yozfont-standard-kana"
)
PACKAGES = sorted({f"fonts-{name}" for name in f"{COMMON} {RARE} {SCRIPT}".split()})

_NOT_FOR_DIGITS = ("D050", "Symbols", "Math", "math", "_I.", "_K.", "Hairline")
_MASTER_HEIGHT = 64


@dataclass(frozen=True)
class Family:
    """The faces of one package."""

    upright: tuple[Path, ...]
    slanted: tuple[Path, ...]


@cache
def family(name: str) -> Family:
    try:
        listing = subprocess.run(["dpkg-query", "-L", f"fonts-{name}"], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise SystemExit(f"fonts-{name} is missing. On Debian: apt-get install {' '.join(PACKAGES)}") from None
    faces = [
        Path(line)
        for line in sorted(listing.stdout.splitlines())
        if line.endswith((".ttf", ".otf")) and not any(word in line for word in _NOT_FOR_DIGITS)
    ]
    faces = [face for face in faces if _has_digits(face)]
    slanted = [face for face in faces if any(word in face.name.lower() for word in ("ital", "obli", "i."))]
    upright = [face for face in faces if face not in slanted] or faces
    return Family(tuple(upright), tuple(slanted or upright))


def _has_digits(face: Path) -> bool:
    boxes = [_font(face).getbbox(digit) for digit in "123456789"]
    return len(set(boxes)) > 1 and all(bottom > top for _, top, _, bottom in boxes)


@lru_cache(maxsize=30_000)
def _master(face: Path, text: str) -> tuple[Floats, int]:
    """The text cropped to its ink, and the height of a digit in the same face."""
    font = _font(face)
    left, top, right, bottom = map(int, font.getbbox(text))
    image = Image.new("L", (right - left + 8, bottom - top + 8))
    ImageDraw.Draw(image).text((4 - left, 4 - top), text, font=font, fill=255)
    x, y, width, height = cv2.boundingRect(np.asarray(image))
    _, digit_top, _, digit_bottom = font.getbbox("8")
    ink = np.asarray(image)[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
    return ink, int(digit_bottom - digit_top)


@cache
def _font(face: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, _MASTER_HEIGHT, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def typeset(face: Path, text: str, height: float, stretch: float = 1.0, bolder: int = 0) -> Floats:
    """A mask of the text, scaled so that a digit is `height` pixels tall."""
    ink, digit_height = _master(face, text)
    if bolder:
        ink = cv2.dilate(ink, np.ones((bolder + 1, bolder + 1), np.uint8))
    scale = height / digit_height
    shape = max(1, round(ink.shape[1] * scale * stretch)), max(1, round(ink.shape[0] * scale))
    return cv2.resize(ink, shape, interpolation=cv2.INTER_AREA).astype(np.float32) / 255


@lru_cache(maxsize=30_000)
def drop(face: Path, text: str) -> float:
    """How far the middle of the text lies below that of a digit, in digit heights."""
    (_, top, _, bottom), (_, digit_top, _, digit_bottom) = _ink_box(face, text), _ink_box(face, "8")
    return (top + bottom - digit_top - digit_bottom) / 2 / (digit_bottom - digit_top)


@cache
def has_glyph(face: Path, character: str) -> bool:
    return not np.array_equal(_master(face, character)[0], _master(face, "\uffff")[0])


def _ink_box(face: Path, text: str) -> tuple[int, int, int, int]:
    mask, (x, y) = _font(face).getmask2(text)
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    return x + left, y + top, x + right, y + bottom


@cache
def stroke_weight(face: Path, bolder: int) -> float:
    """The mean width of a digit's strokes, as a share of its height."""
    ink = typeset(face, "2358", _MASTER_HEIGHT, 1.0, bolder)
    outline = np.hypot(*np.gradient(ink)).sum()
    return float(2 * ink.sum() / outline / _MASTER_HEIGHT)
