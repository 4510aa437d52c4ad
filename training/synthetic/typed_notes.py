"""Pencil marks as apps set them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import BLANK, Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import fill, stamp, stroke
from training.synthetic.colours import BLACK, BLUE, RED, WHITE, Colour, brightness, legible, mix, pick
from training.synthetic.content import Content, cells_where
from training.synthetic.dice import Dice
from training.synthetic.grounds import colour_at
from training.synthetic.lettering import Type, pick_face
from training.synthetic.note_layouts import WAYS, Arrangement, Box, below_clues, pick_arrangement, pick_values, record
from training.synthetic.ruling import Layout
from training.synthetic.style import Style

_SMALLEST = 4.5  # pixels
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


@dataclass(frozen=True)
class _Emphasis:
    """How an app picks some marks out: those of the chosen digit, those that clash, those of a hint."""

    way: str
    colour: Colour
    value: int
    share: float


def type_notes(
    dice: Dice, canvas: Pixels, layout: Layout, content: Content, style: Style, grounds: Floats, labels: Floats
) -> None:
    """Pencil some of the cells that `labels` shows to be blank, clear of the cage clues that it shows."""
    if dice.chance(style.pencilled) and below_clues(labels) < 0.55:
        _Typist(dice, canvas, layout, content, style, grounds, labels).type_all()


@dataclass
class _Typist:
    dice: Dice
    canvas: Pixels
    layout: Layout
    content: Content
    style: Style
    grounds: Floats
    labels: Floats

    def __post_init__(self) -> None:
        dice, size = self.dice, self.content.size
        self.arrangement = pick_arrangement(dice, size, dice.choices(WAYS, (58, 30, 12))[0])
        self.look = _pick_look(dice, self.style, self.arrangement)
        has_room = self.arrangement.way != "rows" or self.arrangement.gap > 0.3
        self.emphases = [_pick_emphasis(dice, size, has_room) for _ in range(dice.choice((0, 0, 1, 1, 2)))]
        self.separator = dice.choice(",|·/") if self.arrangement.way == "rows" and dice.chance(0.15) else ""
        if self.separator:
            self.arrangement = replace(self.arrangement, gap=dice.uniform(0.35, 0.6))
        self.ghosts = self.arrangement.way == "keypad" and dice.chance(0.03)

    def type_all(self) -> None:
        dice, content, labels = self.dice, self.content, self.labels
        inset = self.style.cell * (dice.triangular(0.02, 0.17, 0.05) + 0.05 * (self.style.walls == "dashes"))
        shift, indent = dice.noise(2).clip(-1, 1) * 0.4 * inset, dice.choice((0, 0, dice.uniform(0, 0.25)))
        top, is_even = below_clues(labels) * self.layout.height, dice.chance(0.65)
        centred = replace(self.arrangement, way="rows", columns=9, align=(0.5, 0.5), gap=0.1, shrinks=True)
        has_both = self.arrangement.way == "corners" and dice.chance(0.6) and not content.cages
        density, most = dice.choice((1, dice.uniform(0.03, 1))), dice.choice((2, 4, 9, 9, 9))
        for cell in cells_where((labels["symbol"] == BLANK) & (dice.arrays.random(labels.shape) < density)):
            x0, y0, x1, y1 = self.layout.bounds(*cell, inset)
            if content.cages and (is_even or labels["caged"][cell]):
                x0, y0 = x0 + indent * self.layout.width, max(y0, y0 - inset + top - shift[1] + 1)
            room = x0 + shift[0], y0 + shift[1], x1 + shift[0], y1 + shift[1]
            values = pick_values(dice, content.size, most)
            central = dice.sample(values, dice.randint(max(0, len(values) - 4), len(values))) if has_both else []
            self._type(cell, [value for value in values if value not in central], self.arrangement, room)
            self._type(cell, sorted(central), centred, room)

    def _type(self, cell: Cell, values: list[int], arrangement: Arrangement, room: Box) -> None:
        if not values:
            return
        look, ground = self.look, colour_at(self.grounds, cell)
        shown = list(range(1, self.content.size + 1)) if self.ghosts else values
        texts = [self.content.alphabet[value - 1] for value in shown]
        widths = [0.72 * look.stretch * len(text) ** 0.8 for text in texts]
        places, height = arrangement.places(shown, widths, look.height * self.style.cell, room)
        height = max(_SMALLEST, round(2 * height) / 2)
        for value, text, width, place, following in zip(shown, texts, widths, places, [*places[1:], None], strict=True):
            colour, bolder = legible(look.colour, ground), look.bolder
            if value in values:
                record(self.labels, self.layout, self.content, cell, value, place)
                for emphasis in self.emphases:
                    if value == emphasis.value or self.dice.chance(emphasis.share):
                        colour = self._emphasise(emphasis, place, height, ground)
                        bolder = 4 if emphasis.way == "bold" else bolder
                        break
            else:  # some apps leave a trace of the marks that are off
                colour = mix(ground, colour, 0.1)
            mask = fonts.typeset(look.face, text, height, look.stretch / len(text) ** 0.2, bolder)
            stamp(self.canvas, mask, place[0], place[1], colour)
            if self.separator and following is not None and fonts.has_glyph(look.face, self.separator):
                x = place[0] + (width + arrangement.gap) * height / 2
                y = place[1] + fonts.drop(look.face, self.separator) * height
                stamp(self.canvas, fonts.typeset(look.face, self.separator, height), x, y, legible(look.colour, ground))

    def _emphasise(self, emphasis: _Emphasis, place: Floats, height: float, ground: Colour) -> Colour:
        """Draw what lies behind the mark, and give the mark's own colour."""
        (x, y), reach = place, 0.66 * height
        if emphasis.way in ("colour", "bold"):
            return legible(emphasis.colour, ground)
        if emphasis.way == "ring":
            cv2.circle(self.canvas, (round(x), round(y)), round(1.1 * reach), emphasis.colour, 1, cv2.LINE_AA)
        elif emphasis.way == "frame":
            stroke(self.canvas, place + _SQUARE * reach, emphasis.colour, 1, closed=True)
        else:
            radius = 0.9 * reach * (emphasis.way == "disc")
            fill(self.canvas, x - reach, y - reach, x + reach, y + reach, emphasis.colour, radius)
            return WHITE if brightness(emphasis.colour) < 150 else legible(self.look.colour, emphasis.colour, 80)
        return legible(self.look.colour, ground)


def _pick_look(dice: Dice, style: Style, arrangement: Arrangement) -> Type:
    colours = (
        style.given.colour,
        style.entry.colour,
        WHITE if brightness(style.ground) < 120 else BLACK,
        pick(dice, (0.4, 1), (0.5, 1), BLUE),
        pick(dice, (0.4, 1), (0.4, 1)),
    )
    # In the middle of a cell, only its size tells a mark from a clue.
    may_be_central = arrangement.way != "rows" or arrangement.align[1] == 0.5
    share = 0.7 if may_be_central and style.given.height > 0.32 else 0.85
    tallest = min(0.3 if may_be_central else 0.37, share * style.given.height)
    italic = dice.choice(fonts.family(dice.choice(fonts.COMMON.split())).slanted)
    return Type(
        face=dice.choices((style.given.face, pick_face(dice), italic), (45, 40, 15))[0],
        height=min(tallest, dice.triangular(0.11, 0.37, 0.19)),
        stretch=dice.uniform(0.8, 1.2) if dice.chance(0.3) else 1,
        bolder=dice.choices((0, 1, 2, 3), (55, 20, 17, 8))[0],
        colour=mix(dice.choices(colours, (30, 20, 25, 13, 12))[0], style.ground, dice.choice((0, 0.6 * dice.random()))),
    )


def _pick_emphasis(dice: Dice, size: int, has_room: bool) -> _Emphasis:
    ways = ("colour", "colour", "bold") + ("box", "box", "disc", "disc", "ring", "frame") * has_room
    by_value = dice.chance(0.6)
    return _Emphasis(
        way=dice.choice(ways),
        colour=pick(dice, (0.6, 1), (0.7, 1), RED) if dice.chance(0.25) else pick(dice, (0.25, 1), (0.5, 1)),
        value=dice.randint(1, size) * by_value,
        share=0 if by_value else dice.scale(0.03, 0.3),
    )
