"""Handwritten digits: MNIST's American hands, typefaces, and pen paths with the European and angular forms."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts, pen_paths
from training.synthetic.canvas import stroke
from training.synthetic.dice import Dice

_SIDE, _HEIGHT = 64, 42
_SOURCES = {"mnist": 36, "common": 19, "rare": 22, "angular": 10, "script": 13}
_FORMS = {"rare": pen_paths.RARE, "angular": pen_paths.ANGULAR}
_EVEN = np.indices((_SIDE, _SIDE), np.float32)[::-1].transpose(1, 2, 0).copy()


@dataclass(frozen=True)
class Hand:
    """One writer. `habit` fixes which form of each digit they use, and `pen` is a width on a digit 42 tall."""

    source: str
    face: Path
    habit: int
    stretch: float
    slant: float
    pen: float
    untidiness: float
    grain: float
    """How unevenly a pencil or a dry pen takes."""


def pick_hand(dice: Dice) -> Hand:
    neat = dice.chance(0.25)
    return Hand(
        source=dice.choices(list(_SOURCES), list(_SOURCES.values()))[0],
        face=dice.choice(fonts.family(dice.choice(fonts.SCRIPT.split())).upright),
        habit=dice.getrandbits(30),
        stretch=dice.triangular(0.5, 1.3, 0.88),
        slant=dice.spread(0.04) if neat else dice.gauss(0.08, 0.15),
        pen=dice.scale(1.5, 6),
        untidiness=dice.uniform(0.2, 0.6) if neat else dice.uniform(0.6, 1.4),
        grain=dice.choice((0, 0.08, 0.2)),
    )


def write(dice: Dice, hand: Hand, text: str, height: float, mnist: Path) -> Floats:
    """A mask of a symbol, cropped to its ink, about `height` pixels tall and never twice the same."""
    if len(text) > 1:
        left, right = (write(dice, hand, part, 0.85 * height, mnist) for part in text)
        return np.hstack([np.pad(left, ((0, 0), (0, 2))), cv2.resize(right, (right.shape[1], len(left)))])
    if hand.source == "script" or not text.isdigit():
        ink = _from_font(hand, text)
    elif text == "0" or (hand.source == "mnist" and not (text in "17" and hand.habit % 3 == 0)):
        ink = _from_mnist(dice, hand, int(text), mnist)
    else:
        ink = _from_path(dice, hand, int(text))
    wobble = hand.untidiness * 0.07
    bend = cv2.resize(dice.noise(4, 4, 2) * 22 * wobble, (_SIDE, _SIDE))
    ink = cv2.remap(ink, _EVEN + bend, None, cv2.INTER_LINEAR)
    shear = np.array([[hand.stretch + dice.spread(wobble), dice.spread(wobble) - hand.slant], [dice.spread(wobble), 1]])
    ink = cv2.warpAffine(ink, np.column_stack([shear, _SIDE * (0.75 - shear.sum(axis=1) / 2)]), (3 * _SIDE // 2,) * 2)
    x, y, wide, tall = cv2.boundingRect(ink)
    scale = height * (1 + dice.spread(wobble)) / max(tall, 0.8 * wide, 1)
    shape = max(2, round(wide * scale)), max(3, round(tall * scale))
    mask = cv2.resize(ink[y : y + tall + 1, x : x + wide + 1], shape, interpolation=cv2.INTER_AREA)
    pressure = cv2.resize(dice.noise(4, 4), shape) * 0.13 + 0.92 + dice.noise(*mask.shape) * hand.grain
    return np.asarray(np.clip(mask * pressure / max(int(mask.max()), 150), 0, 1), np.float32)


def _from_path(dice: Dice, hand: Hand, digit: int) -> Pixels:
    forms = _FORMS.get(hand.source, pen_paths.COMMON)[digit].split(",")
    ink = np.zeros((_SIDE, _SIDE), np.uint8)
    for path in forms[hand.habit // 7**digit % len(forms)].split("|"):
        names = path.split()
        shake = (0.15 + 0.3 * hand.untidiness) * (0.6 if hand.source == "angular" else 1)
        moved = {name: [int(part) + dice.spread(shake) for part in name] for name in names}
        points = np.array([moved[name] for name in names])
        if dice.chance(0.1 * hand.untidiness):  # the pen is dragged as it lands or lifts
            end = dice.choice((0, -1))
            points = np.insert(points, len(points) * -end, points[end] + dice.noise(2) * 0.7, axis=0)
        share = 0.07 if hand.source == "angular" else 0.25
        for _ in range(2):  # Chaikin's corner cutting
            step = share * np.diff(points, axis=0)
            cuts = np.stack([points[:-1] + step, points[1:] - step], axis=1)
            points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
        stroke(ink, (points - 4.5) * (3.6, 4.6) + _SIDE / 2, (255, 255, 255), max(1, round(hand.pen - 1)))
    return ink


def _from_font(hand: Hand, text: str) -> Pixels:
    bolder = max(0, round(1.5 * (hand.pen - _HEIGHT * fonts.stroke_weight(hand.face, 0))))
    glyph = fonts.typeset(hand.face, text, _HEIGHT, 1.0, bolder)[:_SIDE, :_SIDE]
    ink = np.zeros((_SIDE, _SIDE), np.uint8)
    top, left = (_SIDE - glyph.shape[0]) // 2, (_SIDE - glyph.shape[1]) // 2
    ink[top : top + glyph.shape[0], left : left + glyph.shape[1]] = glyph * 255
    return ink


def _from_mnist(dice: Dice, hand: Hand, digit: int, folder: Path) -> Pixels:
    samples = _mnist(folder)[digit]
    ink = cv2.resize(samples[dice.randrange(len(samples))], (_SIDE, _SIDE), interpolation=cv2.INTER_CUBIC)
    # MNIST's strokes are as broad as a marker's; a ballpoint's are finer.
    if hand.pen < 4.5:
        finer = cv2.erode(ink, np.ones((round(6.3 - hand.pen),) * 2, np.uint8))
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
