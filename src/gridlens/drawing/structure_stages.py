"""The stages that show how a board is divided: its walls, its cages or regions, and its clues."""

import math
from itertools import count, cycle

import numpy as np
from PIL import Image, ImageDraw

from gridlens.drawing import palette
from gridlens.drawing.doubts import subject_of
from gridlens.drawing.lettering import font, write_cage_label, write_centred
from gridlens.drawing.sheet import cage_label, with_signs
from gridlens.drawing.stage_frame import AMBER, BACKGROUND, CLEAR, FAINT, GREEN, RED, TEXT, labelled
from gridlens.model import Cell, all_cells, cell_name, neighbours
from gridlens.phrases import counted
from gridlens.reading.values import Reading
from gridlens.vision.values import LAYOUTS, Clue, Floats, Pixels, Structure

Area = tuple[Cell, ...]
Segment = tuple[float, float, float, float]

_SIDE, _MARGIN = 900, 24
_TINTS = ("#ff6b6b", "#4dabf7", "#ffd43b", "#69db7c", "#b197fc", "#ffa94d", "#3bc9db", "#f783ac")
_CROP_WIDTH, _CROPS_ACROSS, _CAPTION, _GAP = 168, 6, 58, 12


def draw_structure(picture: Pixels, reading: Reading, structure: Structure, name: str) -> dict[str, Image.Image]:
    puzzle = reading.puzzle
    flat = _flatten(picture, reading.board.lattice.points)
    stages = {}
    if puzzle.kind != "kenken":
        stages["walls"] = _walls(flat, reading, structure, "region", name)
    if puzzle.cages:
        stages["cage-walls" if stages else "walls"] = _walls(flat, reading, structure, "cage", name)
    if puzzle.regions:
        regions: dict[int, Area] = {}
        for row, column in all_cells(puzzle.size):
            number = puzzle.regions[row][column]
            regions[number] = (*regions.get(number, ()), (row, column))
        image = _tinted(flat, list(regions.values()), puzzle.size)
        stages["regions"] = labelled(image, f"Regions{name}", f"The {len(regions)} regions that were used.")
    if puzzle.cages:
        stages["cages"] = _cages(flat, reading, name)
    if structure.clues:
        stages["clues"] = _clues(structure.clues, reading, name)
    return stages


def _flatten(picture: Pixels, points: Floats) -> Image.Image:
    """The board with every cell square, so that marks can be placed by row and column."""
    size = len(points) - 1
    side = _SIDE // size
    # A ring of imagined cells brings the outer border into view.
    ringed = np.pad(points + 0.5, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
    mesh = [
        (
            (c * side, r * side, (c + 1) * side, (r + 1) * side),
            ringed[[r, r + 1, r + 1, r], [c, c, c + 1, c + 1]].ravel().tolist(),
        )
        for r, c in all_cells(size + 2)
    ]
    whole = (size + 2) * side
    flat = Image.fromarray(picture).transform((whole, whole), Image.Transform.MESH, mesh, Image.Resampling.BICUBIC)
    cut = side - _MARGIN
    return flat.crop((cut, cut, whole - cut, whole - cut)).convert("RGB")


def _place(cell: Cell, size: int) -> tuple[int, int, int]:
    """The left, the top and the side of a cell on the flat board."""
    side = _SIDE // size
    return _MARGIN + cell[1] * side, _MARGIN + cell[0] * side, side


def _wall_between(one: Cell, other: Cell, size: int, gap: float = 0) -> Segment:
    x, y, side = _place(max(one, other), size)
    return (x, y + gap, x, y + side - gap) if one[0] == other[0] else (x + gap, y, x + side - gap, y)


def _repaired(reading: Reading, subject: str) -> list[set[Cell]]:
    doubts = (doubt for doubt in reading.doubts if doubt.seen != doubt.used)
    return [set(doubt.cells) for doubt in doubts if subject_of(doubt, reading.puzzle) == subject]


def _walls(flat: Image.Image, reading: Reading, structure: Structure, of: str, name: str) -> Image.Image:
    size = reading.puzzle.size
    chances = structure.cage_walls if of == "cage" else structure.region_walls
    image = flat.point(lambda value: int(value * 0.45))
    draw = ImageDraw.Draw(image)
    repaired = _repaired(reading, "wall") if of == "cage" or reading.puzzle.regions else []
    for axis, line, along in np.ndindex(chances.shape):
        one, other = ((along, line), (along, line + 1)) if axis else ((line, along), (line + 1, along))
        chance = float(chances[axis, line, along])
        warning = RED if {one, other} in repaired else AMBER if 1 - CLEAR < chance < CLEAR else None
        left, top, right, bottom = segment = _wall_between(one, other, size, gap=5)
        if warning or chance > 0.5:
            draw.line(segment, warning or GREEN, round(2 + 5 * chance))
        if warning:
            x, y = (left + right) / 2, (top + bottom) / 2
            draw.rounded_rectangle((x - 22, y - 11, x + 22, y + 11), 6, BACKGROUND, warning)
            write_centred(draw, (x, y), f"{chance:.0%}", 15, warning)
    likeliest = int(structure.layout.argmax())
    about = (
        f"The probability of a wall between each two cells. "
        f"Likeliest layout: {LAYOUTS[likeliest]}, {structure.layout[likeliest]:.0%}."
    )
    key = [(GREEN, f"wall, over {CLEAR:.0%}"), (AMBER, "unclear"), (RED, "repaired")]
    return labelled(image, f"Walls of {'cages' if of == 'cage' else 'boxes or regions'}{name}", about, key)


def _tinted(flat: Image.Image, areas: list[Area], size: int) -> Image.Image:
    """Each area in a colour that none of its neighbours has, and outlined."""
    colours = Image.new("RGB", flat.size, palette.PAPER)
    tint_of: dict[Cell, str] = {}
    tints = cycle(_TINTS)
    for area in areas:
        taken = {tint_of.get(other) for cell in area for other in neighbours(cell)}
        tint = next(tint for tries, tint in zip(count(), tints) if tint not in taken or tries == len(_TINTS))
        for cell in area:
            tint_of[cell] = tint
            x, y, side = _place(cell, size)
            colours.paste(tint, (x, y, x + side, y + side))
    image = Image.blend(flat, colours, 0.5)
    draw = ImageDraw.Draw(image)
    for area in areas:
        for cell in area:
            for other in set(neighbours(cell)).difference(area):
                draw.line(_wall_between(cell, other, size, gap=-2), palette.PRINT, 5)
    return image


def _cages(flat: Image.Image, reading: Reading, name: str) -> Image.Image:
    puzzle = reading.puzzle
    image = _tinted(flat, [cage.cells for cage in puzzle.cages], puzzle.size)
    draw = ImageDraw.Draw(image)
    repaired = _repaired(reading, "clue")
    for cage in puzzle.cages:
        x, y, side = _place(min(cage.cells), puzzle.size)
        label = cage_label(cage, puzzle)
        size = min(side * 0.24, side * 1.25 / len(label), 40)
        left, top, right = x + side * 0.1, y + side * 0.62, x + side * 0.1 + size * 0.6 * len(label)
        colour = palette.FAULTY.on_light if set(cage.cells) in repaired else BACKGROUND
        draw.rounded_rectangle((left - 4, top - size * 0.22, right + 4, top + size), 5, colour)
        write_cage_label(draw, (left, top), label, size, TEXT)
    about = f"The {counted(len(puzzle.cages), 'cage')} and the clues that were used, in red where one was repaired."
    return labelled(image, f"Cages{name}", about)


def _clues(clues: tuple[Clue, ...], reading: Reading, name: str) -> Image.Image:
    height = round(_CROP_WIDTH * clues[0].crop.shape[0] / clues[0].crop.shape[1])
    across = min(len(clues), max(_CROPS_ACROSS, math.isqrt(len(clues))))
    wide, tall = _CROP_WIDTH + _GAP, height + _CAPTION + _GAP
    sheet = Image.new("RGB", (across * wide + _GAP, math.ceil(len(clues) / across) * tall + _GAP), BACKGROUND)
    draw = ImageDraw.Draw(sheet)
    repaired = {cell for cells in _repaired(reading, "clue") for cell in cells}
    for number, clue in enumerate(clues):
        x, y = _GAP + number % across * wide, _GAP + number // across * tall
        sheet.paste(Image.fromarray(clue.crop).resize((_CROP_WIDTH, height), Image.Resampling.NEAREST), (x, y))
        (text, chance), *rivals = list(clue.texts.items()) or [("", 0.0)]
        warning = RED if clue.cell in repaired else AMBER if chance < CLEAR else None
        if warning:
            draw.rectangle((x - 2, y - 2, x + _CROP_WIDTH + 1, y + height + 1), None, warning, 4)
        top, right = y + height + 10, x + _CROP_WIDTH
        write_cage_label(draw, (x, top), with_signs(text) or "no clue", 24 if text else 18, GREEN if text else FAINT)
        draw.text((right, top + 17), f"{chance:.0%}", warning or FAINT, font(16), anchor="rs")
        draw.text((x, top + 39), cell_name(clue.cell), FAINT, font(14), anchor="ls")
        for rival, rival_chance in rivals[:1]:
            if rival_chance >= 0.01:
                write_cage_label(draw, (x + 52, top + 29), f"or {with_signs(rival) or 'none'}", 14, FAINT)
                draw.text((right, top + 39), f"{rival_chance:.0%}", FAINT, font(14), anchor="rs")
    key = [(GREEN, "likeliest text"), (AMBER, f"under {CLEAR:.0%}"), (RED, "repaired")]
    return labelled(sheet, f"Clues{name}", "What the network was shown, and its likeliest readings of each.", key)
