"""Colours as RGB triples from 0 to 255."""

import colorsys

from training.synthetic.dice import Dice

Colour = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
ANY_HUE, BLUE, GREEN, RED = (0.0, 1.0), (0.55, 0.7), (0.25, 0.5), (-0.04, 0.03)


def pick(
    dice: Dice, saturation: tuple[float, float], value: tuple[float, float], hue: tuple[float, float] = ANY_HUE
) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(dice.uniform(*hue) % 1, dice.uniform(*saturation), dice.uniform(*value))
    return 255 * red, 255 * green, 255 * blue


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(base, other, strict=True))
    return red, green, blue


def brightness(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def legible(ink: Colour, ground: Colour, contrast: float = 40) -> Colour:
    """The ink, or the nearest shade of it that can be read on this ground."""
    extreme = BLACK if brightness(ground) > 120 else WHITE
    while abs(brightness(ink) - brightness(ground)) < contrast:
        ink = mix(ink, extreme, 0.2)
    return ink
