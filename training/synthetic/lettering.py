"""The type of a board's clues, and the ways in which an app sets a player's entries apart."""

from dataclasses import dataclass, replace
from pathlib import Path

from training.synthetic import fonts
from training.synthetic.colours import ANY_HUE, BLACK, BLUE, GREEN, RED, WHITE, Colour, brightness, legible, mix, pick
from training.synthetic.dice import Dice


@dataclass(frozen=True)
class Type:
    """How one class of digits is set. `height` is a share of the cell."""

    face: Path
    height: float
    stretch: float
    bolder: int
    colour: Colour
    is_script: bool = False


def pick_face(dice: Dice) -> Path:
    family = fonts.family(dice.choice((fonts.COMMON if dice.chance(0.55) else fonts.RARE).split()))
    return dice.choice(family.slanted if dice.chance(0.05) else family.upright)


def clue_type(dice: Dice, ground: Colour, *, on_screen: bool) -> Type:
    if brightness(ground) < 120:
        colour = pick(dice, (0, 0.15 if dice.chance(0.85) else 0.7), (0.55, 1))
    elif dice.chance(0.16):
        colour = pick(dice, (0.5, 1), (0.3, 1), BLUE if dice.chance(0.4) else ANY_HUE)
    elif dice.chance(0.05):
        colour = mix(BLACK, ground, dice.uniform(0.35, 0.65))
    else:
        colour = pick(dice, (0, 0.5), (0, 0.42 if on_screen and dice.chance(0.5) else 0.2))
    is_script = dice.chance(0.05)
    return Type(
        face=_script_face(dice) if is_script else pick_face(dice),
        height=dice.triangular(0.27, 0.82, 0.52),
        stretch=dice.uniform(0.75, 1.2) if dice.chance(0.3) else 1,
        bolder=dice.choices((0, 1, 2), (80, 12, 8))[0],
        colour=legible(colour, ground),
        is_script=is_script,
    )


def set_apart(dice: Dice, given: Type, ground: Colour) -> tuple[Type, Type]:
    """The types of clues and entries. They differ in one main way, and perhaps in others too."""
    way = dice.choices(("colour", "shade", "weight", "face"), (56, 13, 22, 9))[0]
    entry = given
    if way == "weight" or dice.chance(0.25):
        given, entry = _bold_and_light(dice, given)
    if way == "face" or dice.chance(0.04):
        entry = _other_face(dice, entry)
    if way == "shade" or (way != "colour" and dice.chance(0.2)):
        paler = legible(mix(given.colour, ground, dice.uniform(0.22, 0.6)), ground)
        # A few apps grey the clues, as they do whatever can't be changed.
        if way == "shade" and dice.chance(0.12):
            given = replace(given, colour=paler)
        else:
            entry = replace(entry, colour=paler)
    elif way == "colour" or entry == given or dice.chance(0.15):
        entry = replace(entry, colour=_entry_colour(dice, given.colour, ground))
    if dice.chance(0.15):
        entry = replace(entry, height=given.height * dice.uniform(0.78, min(1.2, 0.85 / given.height)))
    return given, entry


def typed_over(dice: Dice, given: Type, ground: Colour) -> Type:
    """Entries that are added to a printed page as neatly as print: typed into its PDF, or lettered with care."""
    other = replace(given, face=pick_face(dice), is_script=False) if dice.chance(0.4) else _other_face(dice, given)
    dark = pick(dice, (0, 0.7), (0.05, 0.45), BLUE)
    colour = dice.choice((given.colour, dark, dark, _entry_colour(dice, given.colour, ground)))
    height = min(0.8, given.height * dice.uniform(0.75, 1.25))
    return replace(other, colour=colour, height=height, stretch=1, bolder=dice.choice((0, 0, 1, 2)))


def _script_face(dice: Dice) -> Path:
    return dice.choice(fonts.family(dice.choice(fonts.SCRIPT.split())).upright)


def _other_face(dice: Dice, look: Type) -> Type:
    if dice.chance(0.55):
        return replace(look, face=_script_face(dice), bolder=0, is_script=True)
    return replace(look, face=dice.choice(fonts.family(dice.choice(fonts.COMMON.split())).slanted), is_script=False)


def _bold_and_light(dice: Dice, look: Type) -> tuple[Type, Type]:
    """Two weights of one typeface, or the face and a thickened copy, as a browser makes one."""
    family = fonts.family(dice.choice((fonts.COMMON if dice.chance(0.7) else fonts.RARE).split()))
    first = dice.choice(family.upright)
    kin = [face for face in family.upright if face.stem.split("-")[0] == first.stem.split("-")[0]]
    for _ in range(3):
        light, bold = sorted((first, dice.choice(kin)), key=lambda face: fonts.stroke_weight(face, 0))
        if fonts.stroke_weight(bold, 0) > 1.25 * fonts.stroke_weight(light, 0):
            plain = replace(look, bolder=0, is_script=False)
            return replace(plain, face=bold), replace(plain, face=light)
    return replace(look, bolder=dice.randint(3, 5)), replace(look, bolder=0)


def _entry_colour(dice: Dice, given: Colour, ground: Colour) -> Colour:
    dark = brightness(ground) < 120
    if max(given) - min(given) > 90 and dice.chance(0.4):
        return WHITE if dark else BLACK
    while True:
        hue = dice.choices((BLUE, GREEN, RED, ANY_HUE), (55, 12, 6, 27))[0]
        colour = pick(dice, (0.25, 0.9), (0.65, 1), hue) if dark else pick(dice, (0.4, 1), (0.35, 1), hue)
        colour = legible(colour, ground)
        if max(abs(a - b) for a, b in zip(colour, given, strict=True)) > 45:
            return colour
