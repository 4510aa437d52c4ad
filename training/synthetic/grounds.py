"""What lies under a board's digits: shaded boxes, tiles, patterns, textures and show-through."""

from pathlib import Path

import cv2
import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import Floats, Pixels
from training.synthetic import fonts
from training.synthetic.canvas import blank, clouds, fill, shade, stamp
from training.synthetic.colours import BLACK, WHITE, Colour, mix, pick
from training.synthetic.content import Content, Numbers, cells_where
from training.synthetic.dice import Dice
from training.synthetic.lettering import pick_face
from training.synthetic.ruling import PADDING, Layout
from training.synthetic.style import Style, tint


def pick_grounds(dice: Dice, content: Content, style: Style, entries: Numbers) -> Floats:
    """The colour of each cell, size × size × RGB, before any highlight."""
    size = content.size
    rows, columns = np.indices((size, size))
    grounds = np.full((size, size, 3), style.ground, float)
    if style.walls == "colour" or dice.chance(0.17 if style.walls == "dashes" else 0.03):
        colour_areas(dice, grounds, content.areas if content.caged is None else content.caged, style.ground)
    elif content.box and dice.chance(0.2):
        odd = (rows // content.box[0] + columns // content.box[1]) % 2 == dice.randrange(2)
        grounds[odd] = tint(dice, style.ground, 0.06, 0.4)
    elif dice.chance(0.02):
        grounds[(rows + columns * dice.randrange(2)) % 2 == 0] = tint(dice, style.ground, 0.04, 0.2)
    if style.walls != "colour" and dice.chance(0.08):  # prize cells
        grounds[dice.arrays.random((size, size)) < dice.uniform(0.02, 0.12)] = tint(dice, style.ground, 0.15, 0.45)
    if style.given_ground and not style.given_disc:
        # The clues' shade may be laid over that of the boxes.
        under = (grounds[content.givens > 0] - style.ground) * dice.choice((0, 0.7))
        grounds[content.givens > 0] = np.clip(under + style.given_ground, 0, 255)
    if style.entry_ground:
        grounds[entries > 0] = style.entry_ground
    return grounds


def colour_areas(dice: Dice, grounds: Floats, areas: Numbers, ground: Colour) -> None:
    """Give each area a colour that none of its neighbours has: from a few tints, or shades of one, or at random."""
    way, strength = dice.choice(("few", "few", "shades", "many")), dice.uniform(0.25, 0.9)
    hue = pick(dice, (0.3, 1), (0.3, 0.9))
    palette = [mix(ground, pick(dice, (0.35, 1), (0.6, 1)), strength) for _ in range(60)]
    if way == "shades":
        palette = [mix(mix(ground, hue, strength), BLACK, 0.12 * step) for step in range(6)] + palette
    chosen: dict[int, Colour] = {}
    for area in np.unique(areas).tolist():
        inside = areas == area
        beside = cv2.dilate(inside.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))) > 0
        taken = np.array([chosen.get(other, (-99, -99, -99)) for other in set(areas[beside].tolist())])
        if way == "many":
            dice.shuffle(palette)
        free = (colour for colour in palette if np.abs(taken - colour).max(axis=1).min() > 16)
        grounds[inside] = chosen[area] = next(free, ground)


def colour_at(grounds: Floats, cell: Cell) -> Colour:
    red, green, blue = grounds[cell].tolist()
    return red, green, blue


def draw_grounds(dice: Dice, layout: Layout, content: Content, style: Style, grounds: Floats) -> Pixels:
    canvas = blank(int(layout.xs[-1]) + PADDING, int(layout.ys[-1]) + PADDING, style.surround)
    if not style.tile_gap and dice.chance(0.6):
        between = style.heavy_colour if dice.chance(0.4) else style.ground
        fill(canvas, layout.xs[0], layout.ys[0], layout.xs[-1], layout.ys[-1], between)
    coloured_frames = style.walls == "colour" and style.on_screen and dice.chance(0.12)
    round_highlights = style.on_screen and style.walls != "colour" and dice.chance(0.08)
    for row, column in np.ndindex(content.size, content.size):
        bounds, colour = layout.bounds(row, column, style.tile_gap / 2), colour_at(grounds, (row, column))
        disc = colour if round_highlights and colour != style.ground else None
        fill(canvas, *bounds, style.ground if disc else colour, style.tile_radius)
        if coloured_frames:
            fill(canvas, *layout.bounds(row, column, style.tile_gap / 2 + 0.08 * style.cell), style.ground)
        if style.given_disc and content.givens[row, column]:
            disc = disc or style.given_ground
        if disc:
            x, y = layout.centre(row, column)
            cv2.circle(canvas, (round(x), round(y)), round(0.43 * style.cell), disc, -1, cv2.LINE_AA)
    height, width = canvas.shape[:2]
    if dice.chance(0.09 if style.on_screen else 0.03):
        _pattern(dice, canvas, layout, content)
    if dice.chance(0.04):  # wood or cloth
        fibres = cv2.resize(dice.noise(dice.randint(3, 12), dice.randint(60, 300)), (width, height))
        canvas = shade(canvas, 0.93 + dice.scale(0.02, 0.08) * (fibres if dice.chance(0.5) else fibres.T))
    if dice.chance(0.12):
        texture = [clouds(dice, 96, 96, dice.randint(3, 60)) for _ in range(3)]
        canvas = shade(canvas, 0.95 + dice.scale(0.02, 0.1) * (cv2.merge(texture) * 0.4 + texture[0][..., None]))
    if style.on_screen and dice.chance(0.06):  # bevelled or glowing cells
        across = np.cos((np.arange(width) - PADDING) / layout.width * 2 * np.pi + dice.choice((0, 1.5)))
        down = np.cos((np.arange(height) - PADDING) / layout.height * 2 * np.pi + dice.choice((0, 1.5)))
        canvas = shade(canvas, 0.92 - dice.uniform(0.02, 0.08) * (across + down[:, None]))
    if not style.on_screen and dice.chance(0.35):
        canvas = _show_through(dice, canvas, style.cell, style.given.face)
    return canvas


def _pattern(dice: Dice, canvas: Pixels, layout: Layout, content: Content) -> None:
    """One motif, in every cell or in the clues' cells or in the others."""
    y, x = np.meshgrid(np.linspace(-1, 1, layout.height), np.linspace(-1, 1, layout.width), indexing="ij")
    size, pitch = dice.uniform(0.6, 1.1), dice.uniform(6, 30)
    motif = dice.choice(
        (
            np.abs(x) + np.abs(y) < size,
            np.hypot(x, y) < size,
            np.maximum(np.abs(x), np.abs(y)) > 0.75 * size,
            np.sin(pitch * (x + y * dice.choice((-1, 0, 1)))) > 0,
            np.sin(pitch * x) * np.sin(pitch * y) > dice.choice((0, 0.5)),
            x + y < -size,
            y < 0,
            (y + 1) / 2,
            np.hypot(x, y) / 1.5,
        )
    )
    alpha = (np.abs(motif - float(dice.chance(0.5))) * dice.scale(0.06, 0.3)).astype(np.float32)
    colour = dice.choice((BLACK, WHITE, pick(dice, (0.4, 1), (0.5, 1))))
    clues = content.givens > 0
    for cell in cells_where(dice.choice((clues, ~clues, clues | ~clues, clues | ~clues))):
        stamp(canvas, alpha, *layout.centre(*cell), colour)


def _show_through(dice: Dice, canvas: Pixels, cell: int, face: Path) -> Pixels:
    """Darken the paper with the mirror image of another puzzle or of text."""
    height, width = canvas.shape[:2]
    back, face = blank(width, height, (255, 255, 255)), face if dice.chance(0.5) else pick_face(dice)
    if dice.chance(0.65):
        step, size = cell * dice.choice((1, dice.uniform(0.95, 1.05))), cell * dice.uniform(0.45, 0.7)
        offset = dice.noise(2) * cell * dice.choice((0.03, 0.08, 0.5)) + PADDING
        for line in range(int(width / step) + 1):
            x, y = offset + line * step
            fill(back, x, 0, x + 2, height, BLACK)
            fill(back, 0, y, width, y + 2, BLACK)
        for _ in range(35):
            x, y = offset + (dice.arrays.integers(0, int(width / step), 2) + 0.5) * step
            stamp(back, fonts.typeset(face, dice.choice("123456789"), size), x, y, BLACK)
    else:
        scale = dice.scale(0.4, 2.2)
        for baseline in range(0, height, int(30 * scale)):
            words = "".join(dice.choices("etaoin shrdlu mcwf ", k=int(28 / scale) + 20))
            cv2.putText(back, words, (0, baseline), cv2.FONT_HERSHEY_DUPLEX, scale, BLACK, 2)
    ghost = cv2.GaussianBlur(back[:, ::-1, 0], (0, 0), dice.uniform(0.6, 2))
    return shade(canvas, 1 - dice.scale(0.04, 0.28) * (1 - ghost.astype(np.float32) / 255))
