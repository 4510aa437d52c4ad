"""Draw cages as inner outlines, and set their clues."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from gridlens.model import Cage
from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import fill, stamp
from training.synthetic.colours import Colour, legible, mix, pick
from training.synthetic.content import Content, Numbers
from training.synthetic.dice import Dice
from training.synthetic.grounds import colour_at
from training.synthetic.lettering import pick_face
from training.synthetic.ruling import Layout
from training.synthetic.style import Style

_SPELLINGS = {"+": "+", "-": "--−−–—", "*": "××××xxX*", "/": "÷÷÷÷÷//:"}
_OUTSIDE = 255


@dataclass(frozen=True)
class _ClueType:
    """How a board sets its clues. Lengths are in pixels."""

    face: Path
    sign_face: Path
    height: float
    sign_scale: float
    stretch: float
    bolder: int
    tracking: float
    gap: float
    signs: dict[str, str]
    sign_first: bool


def draw_outlines(dice: Dice, canvas: Pixels, layout: Layout, areas: Numbers, style: Style) -> int:
    """Trace each area a little inside its walls, and return how far inside."""
    killer = style.walls == "dashes"
    inset = max(2, round(style.cell * (dice.triangular(0.04, 0.21, 0.08) if killer else dice.uniform(0.025, 0.07))))
    inset = max(inset, style.heavy // 2 + 2) if killer else inset
    width = max(1, round(style.cell * dice.scale(0.01, 0.055 if inset > 0.1 * style.cell else 0.035)))
    height_px, width_px = canvas.shape[:2]
    rows, columns = (
        np.searchsorted(layout.ys, np.arange(height_px) + 0.5),
        np.searchsorted(layout.xs, np.arange(width_px) + 0.5),
    )
    owner = np.pad(areas, 1, constant_values=_OUTSIDE).astype(np.uint8)[rows][:, columns]
    reach = np.ones((2 * inset + 1,) * 2, np.uint8)
    inner = ((cv2.erode(owner, reach) == cv2.dilate(owner, reach)) & (owner != _OUTSIDE)).astype(np.uint8)
    if dice.chance(0.15 if killer else 0.7):
        side = 2 * round(style.cell * dice.uniform(0.05, 0.14)) + 1
        inner = np.asarray(
            cv2.morphologyEx(inner, cv2.MORPH_OPEN, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))),
            np.uint8,
        )
    line = inner > cv2.erode(inner, np.ones((2 * width + 1,) * 2, np.uint8))
    ys, xs = np.nonzero(line)
    shown = np.ones(len(xs), bool)
    if dice.chance(0.85 if killer else 0.1):
        shown = (xs + ys) / max(2.0, style.cell * dice.scale(0.035, 0.2)) % 1 < dice.uniform(0.4, 0.7)
    if killer and dice.chance(0.12):  # drawn cell by cell, with breaks at the walls
        for places, lines in ((xs, layout.xs), (ys, layout.ys)):
            shown &= np.abs(places[:, None] + 0.5 - lines).min(axis=1) > inset - 1
    ink = style.given.colour if dice.chance(0.75) else legible(pick(dice, (0.4, 1), (0.4, 1)), style.ground)
    colours = np.array([mix(style.ground, ink, dice.uniform(0.35, 1))] * (_OUTSIDE + 1))
    if dice.chance(0.08):
        colours[: areas.max() + 1] = [
            legible(pick(dice, (0.5, 1), (0.5, 1)), style.ground) for _ in range(areas.max() + 1)
        ]
    elif style.on_screen and dice.chance(0.3):
        colours[dice.randint(0, areas.max())] = pick(dice, (0.5, 1), (0.6, 1))
    canvas[ys[shown], xs[shown]] = colours[owner[ys[shown], xs[shown]]]
    return inset


def draw_clues(
    dice: Dice,
    canvas: Pixels,
    layout: Layout,
    content: Content,
    style: Style,
    grounds: Floats,
    inset: int,
    labels: Floats,
) -> float:
    """Set each cage's clue and label it. Returns the height of the digits in pixels."""
    look = _pick_type(dice, content, style)
    colour = style.given.colour if dice.chance(0.8) else pick(dice, (0.3, 1), (0.2, 0.9))
    on_outline = style.walls == "dashes" and dice.chance(0.6)
    clear = (
        inset * dice.uniform(0, 1)
        if on_outline
        else max(inset + 1, style.heavy / 2) + style.cell * dice.scale(0.014, 0.11)
    )
    clear_x, clear_y = clear + dice.uniform(-0.01, 0.02) * style.cell, clear + dice.uniform(-0.01, 0.03) * style.cell
    centred = content.kind == "kenken" and style.on_screen and not labels["symbol"].any() and dice.chance(0.14)
    along_top = content.kind == "kenken" and dice.chance(0.03)
    badge = dice.choice((style.ground, pick(dice, (0, 0.7), (0.2, 1)))) if dice.chance(0.12) else None
    leftmost = dice.chance(0.06)
    for cage in content.cages:
        cell = min(cage.cells, key=lambda cell: cell[::-1]) if leftmost else min(cage.cells)
        mask, text = _set_clue(cage, look)
        room = int(layout.width - clear_x - 2)
        if mask.shape[1] > room:
            if mask.shape[1] > 1.35 * room:
                mask, text = _set_clue(Cage(cage.cells, cage.op, cage.target % 89 + 10), look)
            mask = cv2.resize(mask, (min(room, mask.shape[1]), len(mask)), interpolation=cv2.INTER_AREA)
        x0, y0, _, _ = layout.bounds(*cell)
        left, middle = x0 + clear_x, y0 + clear_y + look.height / 2
        if centred or along_top:
            left = x0 + (layout.width - mask.shape[1]) / 2
        if centred:
            middle = y0 + layout.height / 2
        ground = colour_at(grounds, cell)
        if on_outline:
            ground = badge or ground
            fill(
                canvas,
                left - 1,
                middle - 0.6 * look.height,
                left + mask.shape[1] + 1,
                middle + 0.65 * look.height,
                ground,
            )
        stamp(canvas, mask, left + mask.shape[1] / 2, middle, _readable(colour, ground))
        label = labels[cell]
        across, down = layout.xs[cell[1] : cell[1] + 2], layout.ys[cell[0] : cell[0] + 2]
        label["caged"], label["clue"] = True, text
        label["clue_box"] = (
            (left - across[0]) / np.ptp(across),
            (middle - down[0]) / np.ptp(down),
            look.height / np.ptp(down),
        )
    return look.height


def _readable(colour: Colour, ground: Colour) -> Colour:
    return legible(colour, ground, 80)


def _pick_type(dice: Dice, content: Content, style: Style) -> _ClueType:
    kenken = content.kind == "kenken"
    face = style.given.face if dice.chance(0.5) else pick_face(dice)
    hidden = not kenken or dice.chance(0.08)
    signs = {op: "" if hidden else dice.choice(spellings) for op, spellings in _SPELLINGS.items()}
    signs["="] = dice.choice(".=") if kenken and dice.chance(0.04) else ""
    return _ClueType(
        face=face,
        sign_face=face if dice.chance(0.75) else pick_face(dice),
        height=max(
            7.0, style.cell * (dice.triangular(0.1, 0.32, 0.18) if kenken else dice.triangular(0.1, 0.31, 0.18))
        ),
        sign_scale=1 if dice.chance(0.55) else dice.uniform(0.9, 1.4),
        stretch=dice.uniform(0.8, 1.2) if dice.chance(0.35) else 1,
        bolder=2 if fonts.stroke_weight(face, 0) < 0.075 else dice.choices((0, 1, 2, 3), (55, 15, 18, 12))[0],
        tracking=dice.choice((0, 0, 0, 0.1)),
        gap=dice.uniform(0.25, 0.6) if dice.chance(0.22) else dice.uniform(-0.06, 0.15),
        signs=signs,
        sign_first=dice.chance(0.1),
    )


def _set_clue(cage: Cage, look: _ClueType) -> tuple[Floats, str]:
    """The clue as a mask that is centred on its digits' middle, and as the network should spell it."""
    number, sign = str(cage.target), look.signs[cage.op]
    parts = [(look.face, digits, look.height, look.tracking) for digits in (number if look.tracking else [number])]
    spelt = cage.op if sign and cage.op != "=" else ""
    if sign:
        face = look.sign_face if fonts.has_glyph(look.sign_face, sign) else fonts.family("dejavu-core").upright[1]
        height = look.height * (1 if sign in "X/" else look.sign_scale)
        if look.sign_first and spelt:
            parts.insert(0, (face, sign, height, look.gap))
        else:
            parts[-1:] = [(*parts[-1][:3], look.gap), (face, sign, height, 0)]
    mask, x = np.zeros((2 * round(look.height) + 1, round(14 * look.height)), np.float32), 0
    right = 1
    for face, text, height, space in parts:
        glyph = fonts.typeset(face, text, height, look.stretch, look.bolder)[: len(mask)]
        top = round((len(mask) - len(glyph)) / 2 + fonts.drop(face, text) * look.height)
        top = min(max(top, 0), len(mask) - len(glyph))
        right = x + glyph.shape[1]
        place = mask[top : top + len(glyph), x:right]
        np.maximum(place, glyph[:, : place.shape[1]], out=place)
        x = right + round(space * look.height)
    return np.ascontiguousarray(mask[:, :right]), spelt + number if look.sign_first else number + spelt
