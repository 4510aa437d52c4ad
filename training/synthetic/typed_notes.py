"""Pencil marks as apps set them."""

from gridlens.vision.values import BLANK, Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import stamp
from training.synthetic.colours import mix
from training.synthetic.content import Content, cells_where
from training.synthetic.dice import Dice
from training.synthetic.ruling import Layout
from training.synthetic.style import Style, pick_face


def type_notes(
    dice: Dice, canvas: Pixels, layout: Layout, content: Content, style: Style, grounds: Floats, labels: Floats
) -> None:
    """Pencil some of the cells that `labels` shows to be blank."""
    if not dice.chance(0.4):
        return
    face, density = style.given.face if dice.chance(0.6) else pick_face(dice), dice.uniform(0.15, 1)
    colour = mix(dice.choice((style.given, style.entry)).colour, style.ground, dice.uniform(0, 0.5))
    arrangement = dice.choices(("keypad", "top", "centre"), (76, 14, 10))[0]
    height = style.cell * min(dice.uniform(0.14, 0.27), 0.55 * style.given.height)
    pitch, lower = style.cell * dice.uniform(0.26, 0.32), 0.0
    if content.cages:  # notes keep clear of the clue
        arrangement = dice.choice(("keypad", "keypad", "centre", "bottom"))
        height, pitch, lower = 0.72 * height, 0.68 * pitch, dice.uniform(0.12, 0.17) * style.cell
    for cell in cells_where((labels["symbol"] == BLANK) & (dice.arrays.random(labels.shape) < density)):
        notes = sorted(dice.sample(range(9), dice.choice((1, 2, 2, 3, 3, 4, 5, 7, 9))))
        x, y = layout.centre(*cell)
        for place, note in enumerate(notes if arrangement == "keypad" else notes[:4]):
            dx, dy = (note % 3 - 1) * pitch, (note // 3 - 1) * pitch
            if arrangement != "keypad":
                dx = (place - (min(len(notes), 4) - 1) / 2) * height * 0.8
                dy = pitch * {"top": -1, "centre": 0, "bottom": 1}[arrangement]
            labels["notes"][cell] |= 1 << note
            stamp(canvas, fonts.typeset(face, str(note + 1), height), x + dx, y + dy + lower, colour)
