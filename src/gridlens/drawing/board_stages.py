"""The stages of one board: its cells, its marks, its walls, its cages or regions, and its clues."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, product
from math import ceil, isqrt

import cv2
import numpy as np

from gridlens.drawing import pdf
from gridlens.drawing.legend import cages_of
from gridlens.drawing.marking_stage import marks_picture
from gridlens.drawing.palette import LIGHT
from gridlens.drawing.primitives import Label, Patch, Primitive, Stroke, corner_of, tint
from gridlens.drawing.raster import blank, canvas_over, painted
from gridlens.drawing.stage_frame import CLEAR, INKS, dimmed, labelled, resized
from gridlens.drawing.walls import outlined
from gridlens.model import Cell, cell_name, neighbours
from gridlens.model.rules.cages import with_signs
from gridlens.model.shapes import Outline
from gridlens.phrases import counted
from gridlens.reading.values import Reading
from gridlens.vision.flatten import flatten
from gridlens.vision.markings import inner_edges
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import LAYOUTS, OTHER_GRIDS, SYMBOLS, CellReadings, Clue, Floats, Pixels

Area = tuple[Cell, ...]
Stages = Iterator[tuple[str, Pixels]]
Crop = tuple[Pixels, float, bool, list[Label]]
"""What a network was shown, how sure it was, whether it was overruled, and a caption placed from its bottom left."""

_SIDE, _MARGIN = 900, 24
_CORNER = complex(_MARGIN, _MARGIN)
_TINTS = ("#ff6b6b", "#4dabf7", "#ffd43b", "#69db7c", "#b197fc", "#ffa94d", "#3bc9db", "#f783ac")
_WARNINGS = {"doubtful": f"under {CLEAR:.0%}", "faulty": "repaired"}


def board_stages(picture: Pixels, board: CellReadings, reading: Reading | None, name: str) -> Stages:
    scale = _SIDE / max(board.flat.shape[:2])
    flat = resized(board.flat, (round(board.flat.shape[1] * scale), round(board.flat.shape[0] * scale)))
    yield "board", labelled(flat, f"Flattened board{name}", "Upright, without perspective or curve.")
    about = "What the network was shown, and its likeliest symbol for each." + " This grid gave no puzzle." * (
        not reading
    )
    key = {"sure": "printed", "player": "player's entry"} | _WARNINGS
    cells = _cells(board, set().union(*_repaired(reading, "digit")), reading.puzzle.board.holes if reading else ())
    yield "cells", labelled(cells, f"Cells{name}", about, key)
    if not reading or not (reading.structure or reading.markings):
        return
    pyramid = Pyramid(picture)
    if reading.markings:
        yield "marks", marks_picture(pyramid, reading.markings, f"Marks{name}")
    yield from _structure_stages(pyramid, reading, name)
    clues = (*(reading.structure.clues if reading.structure else ()), *reading.numbers)
    if clues:
        image = _clues(clues, set().union(*_repaired(reading, "clue", "outside")))
        about = "What the network was shown, and its likeliest readings of each."
        yield "clues", labelled(image, f"Clues{name}", about, {"sure": "likeliest text"} | _WARNINGS)


def _structure_stages(pyramid: Pyramid, reading: Reading, name: str) -> Stages:
    puzzle, structure, cages = reading.puzzle, reading.structure, cages_of(reading.puzzle)
    side = _SIDE // max(reading.board.lattice.shape)
    flat = flatten(pyramid, replace(reading.board.lattice, tile=1), side, _MARGIN)
    outlines = [tuple(sorted(shape.cells)) for shape in puzzle.shapes if isinstance(shape, Outline)]
    regions = [cells for cells in outlines if cells not in cages and cells != puzzle.board.cells]
    is_irregular = puzzle.regions is not None
    repaired_walls, repaired_clues = _repaired(reading, "wall"), _repaired(reading, "clue")
    about = "The probability of a wall between each two cells."
    if structure and not reading.markings:
        layout = (LAYOUTS + OTHER_GRIDS)[structure.layout.argmax()]
        about += f" Likeliest layout: {layout}, {structure.layout.max():.0%}."
    seen = inner_edges(reading.markings.wall) if reading.markings and is_irregular else None
    key = {"sure": f"wall, over {CLEAR:.0%}"} | _WARNINGS | {"doubtful": "unclear"}
    if regions and (chances := seen or (structure and structure.region_walls)):
        image = _walls(flat, side, chances, repaired_walls if is_irregular else [])
        yield "walls", labelled(image, f"Walls of boxes or regions{name}", about, key)
    if cages and structure:
        image = _walls(flat, side, structure.cage_walls, repaired_walls)
        yield "cage-walls" if regions else "walls", labelled(image, f"Walls of cages{name}", about, key)
    if is_irregular:
        about = f"The {len(regions)} regions that were used."
        yield "regions", labelled(_areas(flat, side, dict.fromkeys(regions, ""), []), f"Regions{name}", about)
    if cages:
        about = f"The {counted(len(cages), 'cage')} and the clues that were used, in red where one was repaired."
        yield "cages", labelled(_areas(flat, side, cages, repaired_clues), f"Cages{name}", about)


def _repaired(reading: Reading | None, *subjects: str) -> list[set[Cell]]:
    if not reading:
        return []
    return [set(each.place_in(reading.puzzle)) for each in reading.doubts if each.is_repair and each.about in subjects]


def _walls(flat: Pixels, side: int, chances: tuple[Floats, Floats], repaired: list[set[Cell]]) -> Pixels:
    drawn: list[Primitive] = []
    walls = ((axis, place, chance) for axis in (0, 1) for place, chance in np.ndenumerate(chances[axis]))
    for axis, (line, along), chance in walls:
        one, other = ((along, line), (along, line + 1)) if axis else ((line, along), (line + 1, along))
        warning = "faulty" if {one, other} in repaired else "doubtful" if 1 - CLEAR < chance < CLEAR else None
        way = 1j if axis else 1
        middle, reach = (corner_of(other) + way / 2) * side, way * (side / 2 - 8)
        if warning or chance > 0.5:
            drawn.append(Stroke((middle - reach, middle + reach), 2 + 5 * float(chance), warning or "sure"))
        if warning:
            drawn += [Patch(middle - 22 - 11j, 44 + 22j, "paper"), Label(f"{chance:.0%}", middle + 5j, 15, warning)]
    return painted(dimmed(flat, 0.45), drawn, 1, _CORNER, INKS)


def _areas(flat: Pixels, side: int, clues: dict[Area, str], repaired: list[set[Cell]]) -> Pixels:
    """Each area in a colour that none of its neighbours has, outlined, and with its clue if it has one."""
    colour_at: dict[Cell, str] = {}
    colours, drawn = cycle(_TINTS), list[Primitive]()
    for area, clue in clues.items():
        taken = {colour_at.get(other) for cell in area for other in neighbours(cell)}
        colour = next(each for tries, each in enumerate(colours) if each not in taken or tries == len(_TINTS))
        colour_at |= dict.fromkeys(area, colour)
        drawn += outlined(area, 5 / side, "paper")
        if clue:
            size, corner = min(0.24, 1.25 / len(clue), 40 / side), corner_of(area[0]) + 0.06 + 0.58j
            ink = LIGHT["faulty"] if set(area) in repaired else "paper"
            drawn.append(Patch(corner, size * (0.6 * len(clue) + 0.4 + 1.2j), ink))
            drawn.append(Label(clue, corner + size * (0.2 + 0.95j), size, "print", centred=False))
    wash = [tint(cell, f"{colour}80") for cell, colour in colour_at.items()]
    return painted(flat, [*wash, *drawn], side, _CORNER, INKS)


def _cells(board: CellReadings, repaired: Collection[Cell], holes: Collection[Cell]) -> Pixels:
    crops: list[Crop | None] = []
    for cell in product(*map(range, board.lattice.shape)):
        if cell in holes:
            crops.append(None)
            continue
        symbol = SYMBOLS[board.symbols[cell].argmax()]
        ink = "quiet" if not symbol else "player" if board.entry[cell] > 0.5 else "sure"
        caption = Label(symbol or "blank", 24 + 22j, 22 if symbol else 14, ink, bold=bool(symbol))
        crops.append((board.crops[cell], board.symbols[cell].max(), cell in repaired, [caption]))
    return _contact_sheet(crops, board.lattice.shape[1], width=88, caption=26, gap=8)


def _clues(clues: Sequence[Clue], repaired: Collection[Cell]) -> Pixels:
    crops = []
    for clue in clues:
        (text, chance), *rivals = list(clue.texts.items()) or [("", 0.0)]
        others = [f"or {with_signs(rival) or 'none'}, {odds:.0%}" for rival, odds in rivals[:1] if odds >= 0.01]
        best = Label(with_signs(text) or "no clue", 26j, 24 if text else 18, "sure" if text else "quiet", centred=False)
        rest = Label("   ".join([cell_name(clue.cell), *others]), 48j, 14, "quiet", centred=False)
        crops.append((clue.crop, chance, clue.cell in repaired, [best, rest]))
    return _contact_sheet(crops, min(len(clues), max(6, isqrt(len(clues)))), width=168, caption=58, gap=12)


def _contact_sheet(crops: Sequence[Crop | None], across: int, width: int, caption: int, gap: int) -> Pixels:
    """None leaves a gap."""
    shown = {number: crop for number, crop in enumerate(crops) if crop}
    rows, columns = shown[min(shown)][0].shape[:2]
    height = round(width * rows / columns)
    wide, tall = width + gap, height + caption + gap
    sheet = blank(across * wide + gap, ceil(len(crops) / across) * tall + gap, INKS["paper"])
    with canvas_over(sheet) as canvas:
        for number, (pixels, chance, is_repaired, labels) in shown.items():
            x, y = gap + number % across * wide, gap + number // across * tall
            warning = "faulty" if is_repaired else "doubtful" if chance < CLEAR else None
            if warning:
                sheet[y - 3 : y + height + 3, x - 3 : x + width + 3] = blank(1, 1, INKS[warning])
            sheet[y : y + height, x : x + width] = resized(pixels, (width, height), cv2.INTER_NEAREST)
            figure = Label(f"{chance:.0%}", width - 20 + 22j, 14, warning or "quiet")
            pdf.paint(canvas, [figure, *labels], 1, complex(x, y + height), INKS)
    return sheet
