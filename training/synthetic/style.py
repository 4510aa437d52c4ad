"""The look of a board, as a publisher or an app would choose it."""

from dataclasses import dataclass, replace
from typing import Literal

from training.synthetic.colours import BLACK, WHITE, Colour, brightness, legible, mix, pick
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.lettering import Type, clue_type, set_apart

Walls = Literal["heavy", "double", "outlines", "dashes", "colour"]
_WALLS: dict[str, dict[Walls, int]] = {
    "sudoku": {"heavy": 1},
    "jigsaw": {"heavy": 70, "colour": 28, "double": 2},
    "killer": {"dashes": 86, "colour": 14},
    "kenken": {"heavy": 70, "double": 4, "outlines": 11, "colour": 15},
}


@dataclass(frozen=True)
class Style:
    """Lengths are in pixels. A width of 0 leaves the line out."""

    on_screen: bool
    walls: Walls
    """What shows the cages, or a Jigsaw's regions."""
    cell: int
    cell_height: int
    ground: Colour
    surround: Colour
    thin: int
    thin_colour: Colour
    heavy: int
    heavy_colour: Colour
    border: int
    given: Type
    entry: Type
    thin_dash: int = 0
    thin_inset: float = 0
    box_gap: int = 0
    tile_gap: int = 0
    tile_radius: int = 0
    given_ground: Colour | None = None
    entry_ground: Colour | None = None
    given_disc: bool = False
    pencilled: float = 0.45
    """The chance that a board in play has pencil marks."""


def pick_style(dice: Dice, content: Content, *, on_screen: bool) -> Style:
    size, ways = content.size, _WALLS[content.kind]
    walls = dice.choices(list(ways), list(ways.values()))[0]
    cell = dice.randint(34, 54) * 9 // max(size, 9) + 6 * (size > 9)
    if content.cages:
        cell = dice.randint(50, 72) + dice.randint(0, 6) * (9 - size)
    dark = dice.chance(0.24 if on_screen else 0.015)
    ground = _ground(dice, on_screen, dark)
    given = clue_type(dice, ground, on_screen=on_screen)
    if dice.chance(0.2 if size <= 6 else 0.06 * on_screen * (size <= 9)):  # a board may grow while its type does not
        given = replace(given, height=dice.uniform(0.15, 0.32))
        cell = max(cell, dice.randint(58, 72))
    line = given.colour if dice.chance(0.5) else WHITE if dark else BLACK
    if dice.chance(0.2):
        line = legible(pick(dice, (0.2, 1), (0.3, 0.9)), ground)
    if dark and dice.chance(0.25) and brightness(ground) > 25:
        line = BLACK
    strength = dice.scale(0.07 if on_screen or content.cages else 0.2, 1.3)
    thin = dice.choices((1, 2, 3), (70, 25, 5))[0]
    heavy = thin + dice.choices((0, 1, 2, 3, 5), (14, 34, 32, 15, 5))[0]
    heavy += dice.randint(0, 2) * bool(content.cages)
    heavy_strength = min(1, strength * dice.scale(1, 8))
    uneven = content.kind in ("jigsaw", "kenken")
    if uneven and walls != "colour":  # the walls must show
        heavy_strength = max(heavy_strength, dice.uniform(0.4, 1.5) if dice.chance(0.8) else 0.3)
        heavy += heavy * min(heavy_strength, 1) < 1.45 * thin * min(strength, 1)
    tiled = on_screen and dice.chance(0.17) and (content.kind == "sudoku" or walls == "colour")
    unruled = tiled or (content.kind == "kenken" and walls == "colour" and dice.chance(0.15))
    shading = dice.choices(("", "clues", "entries", "both"), (62, 30, 4, 4) if on_screen else (96, 4, 0, 0))[0]
    shading = "" if walls == "colour" else shading
    shade = tint(dice, ground, 0.05, 0.32) if dice.chance(0.88) else pick(dice, (0, 0.8), (0.2, 1))
    entry = given
    if on_screen and (shading in ("", "both") or dice.chance(0.55)):
        given, entry = set_apart(dice, given, ground)
    if shading == "clues" and abs(brightness(shade) - brightness(given.colour)) < 60:
        given = replace(given, colour=WHITE if brightness(shade) < 150 else BLACK)
    surround = ground
    if dice.chance(0.55 if on_screen else 0.15):
        surround = pick(dice, (0, 0.8), (0.1, 1)) if dice.chance(0.6) else mix(ground, line, 0.15)
    if tiled and abs(brightness(surround) - brightness(ground)) < 12:
        surround = mix(ground, WHITE if dark else BLACK, dice.scale(0.07, 0.8))
    return Style(
        on_screen=on_screen,
        walls=walls,
        cell=cell,
        cell_height=round(cell * dice.uniform(0.85, 1.18)) if dice.chance(0.12) else cell,
        ground=ground,
        surround=surround,
        thin=0 if unruled else thin,
        thin_colour=mix(ground, line, min(strength, 1)),
        thin_dash=dice.randint(1, 4) if dice.chance(0.12 if uneven else 0.05) and strength > 0.2 else 0,
        thin_inset=dice.uniform(0.08, 0.25) if on_screen and dice.chance(0.08) else 0,
        heavy=0 if tiled and dice.chance(0.8) else heavy,
        heavy_colour=mix(ground, line, min(heavy_strength, 1)),
        border=0 if dice.chance(0.8 if tiled else 0.25 if on_screen else 0.03) else heavy + dice.choice((0, 0, 1, 3)),
        box_gap=round(cell * dice.scale(0.04, 0.3)) if not uneven and dice.chance(0.8 if tiled else 0.08) else 0,
        tile_gap=dice.randint(1, 5) if tiled else 0,
        tile_radius=round(cell * dice.choice((0, 0, 0.08, 0.15, 0.25, 0.42))) if tiled else 0,
        given=given,
        entry=entry,
        given_ground=shade if shading in ("clues", "both") else None,
        entry_ground=shade if shading in ("entries", "both") else None,
        given_disc=dice.chance(0.15),
    )


def tint(dice: Dice, ground: Colour, least: float, most: float) -> Colour:
    """The ground, washed with grey or with a colour."""
    wash = (WHITE if brightness(ground) < 120 else BLACK) if dice.chance(0.45) else pick(dice, (0.5, 1), (0.5, 1))
    return mix(ground, wash, dice.uniform(least, most))


def _ground(dice: Dice, on_screen: bool, dark: bool) -> Colour:
    if dark:
        return pick(dice, (0, 0.6), (0, 0.42))
    if on_screen and dice.chance(0.55):
        return WHITE
    if on_screen and dice.chance(0.12):
        return pick(dice, (0.2, 0.7), (0.65, 1))
    return pick(dice, (0, 0.35), (0.72, 1)) if dice.chance(0.3) else pick(dice, (0, 0.07), (0.88, 1))
