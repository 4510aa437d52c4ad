"""The stages that show how a board is divided: its walls, its cages or regions, and its clues."""

import math
from itertools import cycle

import numpy as np
from PIL import Image

from gridlens.drawing.figure import Label, Patch, Primitive, Stroke, corner_of, outlined, tint
from gridlens.drawing.finding_figure import wall_between
from gridlens.drawing.legend import cages_of, is_rectangle
from gridlens.drawing.png import paint, smoothly
from gridlens.drawing.stage_frame import (
    AMBER,
    BACKGROUND,
    CLEAR,
    FAINT,
    GREEN,
    RED,
    TEXT,
    Crop,
    contact_sheet,
    labelled,
)
from gridlens.model import Cell, all_cells, cell_name, neighbours
from gridlens.model.rules.cages import with_signs
from gridlens.model.shapes import Outline
from gridlens.phrases import counted
from gridlens.reading.values import Reading
from gridlens.vision.values import LAYOUTS, Clue, Floats, Pixels, Structure

Area = tuple[Cell, ...]

_SIDE, _MARGIN = 900, 24
_CORNER = complex(_MARGIN, _MARGIN)
_TINTS = ("#ff6b6b", "#4dabf7", "#ffd43b", "#69db7c", "#b197fc", "#ffa94d", "#3bc9db", "#f783ac")


def draw_structure(picture: Pixels, reading: Reading, structure: Structure, name: str) -> dict[str, Image.Image]:
    puzzle, size = reading.puzzle, reading.board.lattice.size
    flat, cages = _flatten(picture, reading.board.lattice.points), cages_of(puzzle)
    outlines = [tuple(sorted(shape.cells)) for shape in puzzle.shapes if isinstance(shape, Outline)]
    regions = [cells for cells in outlines if cells not in cages and cells != puzzle.board.cells]
    is_irregular = not all(map(is_rectangle, regions))
    repaired_walls = _repaired(reading, "wall")
    stages = {}
    if regions:
        image = _walls(flat, structure.region_walls, repaired_walls if is_irregular else [])
        stages["walls"] = _labelled_walls(image, structure, f"boxes or regions{name}")
    if cages:
        image = _walls(flat, structure.cage_walls, repaired_walls)
        stages["cage-walls" if regions else "walls"] = _labelled_walls(image, structure, f"cages{name}")
    if is_irregular:
        image = _tinted(flat, regions, size)
        stages["regions"] = labelled(image, f"Regions{name}", f"The {len(regions)} regions that were used.")
    if cages:
        stages["cages"] = _cages(flat, cages, reading, name)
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


def _repaired(reading: Reading, subject: str) -> list[set[Cell]]:
    doubts = (doubt for doubt in reading.doubts if doubt.is_repair)
    return [set(doubt.cells) for doubt in doubts if doubt.about == subject]


def _walls(flat: Image.Image, chances: Floats, repaired: list[set[Cell]]) -> Image.Image:
    side = _SIDE // chances.shape[2]
    drawn: list[Primitive] = []
    for axis, line, along in np.ndindex(chances.shape):
        one, other = ((along, line), (along, line + 1)) if axis else ((line, along), (line + 1, along))
        chance = float(chances[axis, line, along])
        warning = RED if {one, other} in repaired else AMBER if 1 - CLEAR < chance < CLEAR else None
        start, end = wall_between(one, other)
        gap, middle = 8 * (end - start), side * (start + end) / 2
        if warning or chance > 0.5:
            drawn.append(Stroke((start * side + gap, end * side - gap), 2 + 5 * chance, warning or GREEN))
        if warning:
            drawn += [Patch(middle - 22 - 11j, 44 + 22j, BACKGROUND), Label(f"{chance:.0%}", middle + 5j, 15, warning)]
    return smoothly(flat.point(lambda value: int(value * 0.45)), drawn, 1, _CORNER)


def _labelled_walls(image: Image.Image, structure: Structure, of: str) -> Image.Image:
    likeliest = int(structure.layout.argmax())
    about = (
        f"The probability of a wall between each two cells. "
        f"Likeliest layout: {LAYOUTS[likeliest]}, {structure.layout[likeliest]:.0%}."
    )
    key = [(GREEN, f"wall, over {CLEAR:.0%}"), (AMBER, "unclear"), (RED, "repaired")]
    return labelled(image, f"Walls of {of}", about, key)


def _tinted(flat: Image.Image, areas: list[Area], size: int) -> Image.Image:
    """Each area in a colour that none of its neighbours has, and outlined."""
    colour_at: dict[Cell, str] = {}
    colours = cycle(_TINTS)
    for area in areas:
        taken = {colour_at.get(other) for cell in area for other in neighbours(cell)}
        colour = next(each for tries, each in enumerate(colours) if each not in taken or tries == len(_TINTS))
        colour_at |= dict.fromkeys(area, colour)
    wash, side = Image.new("RGB", flat.size, "white"), _SIDE // size
    paint(wash, [tint(cell, colour) for cell, colour in colour_at.items()], side, _CORNER)
    walls = [stroke for area in areas for stroke in outlined(area, 5 / side, "print")]
    return smoothly(Image.blend(flat, wash, 0.5), walls, side, _CORNER)


def _cages(flat: Image.Image, cages: dict[Area, str], reading: Reading, name: str) -> Image.Image:
    image = _tinted(flat, list(cages), reading.board.lattice.size)
    side, repaired = _SIDE // reading.board.lattice.size, _repaired(reading, "clue")
    for cells, clue in cages.items():
        size, corner = min(0.24, 1.25 / len(clue), 40 / side), corner_of(cells[0]) + 0.06 + 0.58j
        ground = Patch(
            corner, size * (0.6 * len(clue) + 0.4 + 1.2j), "faulty" if set(cells) in repaired else BACKGROUND
        )
        paint(image, [ground, Label(clue, corner + size * (0.2 + 0.95j), size, TEXT, centred=False)], side, _CORNER)
    about = f"The {counted(len(cages), 'cage')} and the clues that were used, in red where one was repaired."
    return labelled(image, f"Cages{name}", about)


def _clues(clues: tuple[Clue, ...], reading: Reading, name: str) -> Image.Image:
    repaired, crops = {cell for cells in _repaired(reading, "clue") for cell in cells}, []
    for clue in clues:
        (text, chance), *rivals = list(clue.texts.items()) or [("", 0.0)]
        others = [f"or {with_signs(rival) or 'none'}, {odds:.0%}" for rival, odds in rivals[:1] if odds >= 0.01]
        best = Label(with_signs(text) or "no clue", 26j, 24 if text else 18, GREEN if text else FAINT, centred=False)
        rest = Label("   ".join([cell_name(clue.cell), *others]), 48j, 14, FAINT, centred=False)
        crops.append(Crop(clue.crop, chance, clue.cell in repaired, [best, rest]))
    sheet = contact_sheet(crops, min(len(clues), max(6, math.isqrt(len(clues)))), width=168, caption=58, gap=12)
    key = [(GREEN, "likeliest text"), (AMBER, f"under {CLEAR:.0%}"), (RED, "repaired")]
    return labelled(sheet, f"Clues{name}", "What the network was shown, and its likeliest readings of each.", key)
