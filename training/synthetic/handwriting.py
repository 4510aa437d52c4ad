"""Handwritten digits: MNIST's American hands, script fonts, and pen paths with the European forms."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import stroke
from training.synthetic.dice import Dice

# Pen paths on a 10 × 10 square, each point as the digits x and y. A repeated point is a sharp turn,
# and a bar lifts the pen.
_PATHS = {
    1: ("50 59", "60 49", "23 60 60 69", "15 60 60 59", "32 50 50 59|29 89", "06 60 60 79"),
    2: ("12 30 70 83 56 19 19 99", "22 50 81 75 39 08 26 59 99", "11 50 71 64 19 19 58 98"),
    3: ("11 50 81 73 44 44 85 87 59 18", "10 80 80 44 44 85 88 49 18", "21 60 72 34 34 75 77 39 19"),
    4: ("30 16 16 96|73 69", "20 15 15 85|70 79", "60 06 06 96|60 69", "50 16 16 86|64 59", "20 14 35 74|70 69"),
    5: ("80 20 20 24 24 63 86 68 39 18", "30 24 24 64 86 69 18|30 90", "80 31 23 65 77 49 18"),
    6: ("70 32 16 29 69 86 54 26", "60 23 17 49 78 75 45 38", "81 50 22 16 39 78 76 45 16"),
    7: ("10 80 80 39", "10 80 80 49|25 85", "12 10 10 80 80 54 49", "11 50 80 80 59|35 94", "01 70 70 69|35 95"),
    8: ("71 40 11 34 76 78 49 18 26 63 71", "50 21 33 54 73 81 50|54 16 28 59 88 76 54", "60 21 33 67 49 18 45 81"),
    9: (
        "71 40 12 24 54 71 71 69",
        "81 40 12 24 64 81 81 86 69 28",
        "70 31 13 35 72 72 76 59 29",
        "70 21 24 63 70 70 49",
    ),
}
# Forms that fewer writers use. Only the hand network learns them.
_RARE_PATHS = {
    1: (
        "23 50 50 59|29 89",
        "14 60 60 59|19 99",
        "31 50 50 49 49 29 89",
        "07 50 50 89",
        "24 70 70 49",
        "41 50 50 59 69",
    ),
    2: (
        "21 40 71 64 29 29 89",
        "13 20 60 73 47 19 07 37 69 98",
        "10 70 70 19 19 99",
        "31 60 82 66 28 28 58 88",
        "22 40 62 48 19 27 69 89",
    ),
    3: (
        "20 60 71 43 43 75 77 49 29",
        "11 70 70 34 34 75 86 59 29",
        "30 61 53 34 65 77 58 19",
        "12 40 72 54 34 74 97 69 28",
    ),
    4: (
        "50 07 07 97|50 59",
        "60 17 17 97|60 69",
        "69 60 60 06 06 96",
        "30 16 16 86|55 59",
        "10 14 14 74|70 79",
        "40 25 26 75 73 73 69",
    ),
    5: (
        "90 30 30 33 33 64 77 49 19",
        "80 30 22 44 76 68 29",
        "20 14 14 53 85 78 39 17|20 80",
        "40 33 65 67 39 18|41 90",
    ),
    6: ("60 24 18 49 77 65 36 28", "50 14 18 59 87 64 45 49", "80 41 25 28 59 77 56 27", "70 40 13 17 39 78 85 54 15"),
    7: (
        "21 80 80 59|35 85",
        "13 10 10 80 80 69",
        "00 70 70 39|15 85",
        "11 41 80 80 55 49|26 76",
        "20 70 70 69|44 94",
        "12 30 70 72 49",
    ),
    8: (
        "70 30 22 66 68 39 27 63 81",
        "30 70 72 26 28 59 77 33 30",
        "50 31 33 54 63 61 50|54 26 28 49 78 76 54",
        "80 40 22 55 78 49 28 45 92",
    ),
    9: (
        "70 30 13 44 72 70 70 77 49 18",
        "72 50 21 23 54 72 72 87 59 28",
        "64 34 12 40 71 75 58 29",
        "60 22 34 62 60 60 69",
        "74 35 13 30 70 83 77 49 19",
        "71 40 12 34 71 71 79 79 98",
    ),
}
_SIDE = 64


@dataclass(frozen=True)
class Hand:
    """One writer. `habit` fixes which form of each digit they use."""

    source: str
    face: Path
    habit: int
    height: float
    stretch: float
    slant: float
    pen: int
    untidiness: float


def pick_hand(dice: Dice) -> Hand:
    return Hand(
        source=dice.choices(("mnist", "path", "font"), (45, 40, 15))[0],
        face=dice.choice(fonts.family(dice.choice(fonts.SCRIPT.split())).upright),
        habit=dice.getrandbits(30),
        height=dice.uniform(0.45, 0.82),
        stretch=dice.uniform(0.7, 1.15),
        slant=dice.gauss(0.08, 0.13),
        pen=dice.randint(2, 5),
        untidiness=dice.uniform(0.5, 1.4),
    )


def write(dice: Dice, hand: Hand, digit: int, height: float, mnist: Path) -> Floats:
    """A mask of the digit, about `height` pixels tall and never twice the same."""
    if hand.source == "mnist" and not (digit in (1, 7) and hand.habit % 3 == 0):
        ink = _from_mnist(dice, hand, digit, mnist)
    elif hand.source == "font":
        ink = _from_font(hand, digit)
    else:
        ink = _from_path(dice, hand, digit)
    wobble = hand.untidiness * 0.07
    shear = np.array([[hand.stretch + dice.spread(wobble), dice.spread(wobble) - hand.slant], [dice.spread(wobble), 1]])
    centre = np.full(2, _SIDE / 2)
    ink = cv2.warpAffine(ink, np.column_stack([shear, centre - shear @ centre]), (_SIDE, _SIDE))
    side = max(4, round(height * 1.45 * (1 + dice.spread(wobble))))
    pressure = cv2.resize(dice.noise(4, 4), (side, side)) * 0.13 + 0.92
    return np.asarray(np.clip(cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA) / 255 * pressure, 0, 1), "f")


def _from_path(dice: Dice, hand: Hand, digit: int) -> Pixels:
    forms = (_RARE_PATHS if hand.source == "rare path" else _PATHS)[digit]
    ink = np.zeros((_SIDE, _SIDE), np.uint8)
    for path in forms[hand.habit // digit % len(forms)].split("|"):
        names = path.split()
        moved = {name: np.array([int(name[0]), int(name[1])]) + dice.noise(2) * 0.4 * hand.untidiness for name in names}
        points = np.array([moved[name] for name in names])
        for _ in range(2):  # Chaikin's corner cutting
            cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
            points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
        stroke(ink, (points - 4.5) * (3.8, 4.8) + _SIDE / 2, (255, 255, 255), hand.pen - 1)
    return ink


def _from_font(hand: Hand, digit: int) -> Pixels:
    glyph = fonts.typeset(hand.face, str(digit), 42)[:_SIDE, :_SIDE]
    ink = np.zeros((_SIDE, _SIDE), np.uint8)
    top, left = (_SIDE - glyph.shape[0]) // 2, (_SIDE - glyph.shape[1]) // 2
    ink[top : top + glyph.shape[0], left : left + glyph.shape[1]] = glyph * 255
    return ink


def _from_mnist(dice: Dice, hand: Hand, digit: int, folder: Path) -> Pixels:
    samples = _mnist(folder)[digit]
    ink = cv2.resize(samples[dice.randrange(len(samples))], (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)
    # MNIST's strokes are as broad as a marker's; a ballpoint's are finer.
    if hand.pen < 5:
        finer = cv2.erode(ink, np.ones((6 - hand.pen,) * 2, np.uint8))
        if finer.sum() > 0.3 * ink.sum():
            return cv2.convertScaleAbs(finer, alpha=1.4)
    return ink


@cache
def _mnist(folder: Path) -> list[Pixels]:
    try:
        images = np.fromfile(folder / "train-images-idx3-ubyte", np.uint8, offset=16).reshape(-1, 28, 28)
        labels = np.fromfile(folder / "train-labels-idx1-ubyte", np.uint8, offset=8)
    except OSError:
        raise SystemExit(f"{folder} lacks MNIST's unpacked IDX files; docs/models.md says how to get them.") from None
    return [images[labels == digit] for digit in range(10)]
