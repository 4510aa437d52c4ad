"""Draw any puzzle without cages from its rules' own shapes, in a publisher's or an app's style."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from gridlens.model import Cell, Grid, Kind, Puzzle, neighbours
from gridlens.model.shapes import Badge, Line, Outline, Pointer, Shade, Sign
from gridlens.vision.markings import FAMILIES, on_board
from gridlens.vision.values import LAYOUTS, OTHER_GRIDS
from training.labels import UNKNOWN, blank_labels
from training.synthetic import fonts
from training.synthetic.blocks import BlockStyle
from training.synthetic.board import DrawnBoard
from training.synthetic.canvas import rule
from training.synthetic.cell_figures import draw_figures, draw_shading
from training.synthetic.colours import brightness, legible, mix, pick
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.edge_signs import draw_signs
from training.synthetic.grounds import colour_areas
from training.synthetic.lettering import Type
from training.synthetic.margins import draw_band, draw_coordinates, draw_keys, draw_outer_clues
from training.synthetic.marked_sheet import CORNERS, MarkedSheet, centre_of
from training.synthetic.pen import Writer
from training.synthetic.style import Style, pick_style, tint

_APART: dict[Kind, float] = {"futoshiki": 0.88, "skyscrapers": 0.28, "kakuro": 0.06, "sudoku": 0.04, "suguru": 0.06}
"""How often each cell is a box of its own."""


def pick_marked_style(dice: Dice, puzzle: Puzzle, *, on_screen: bool) -> Style:
    empty = np.zeros((9, 9), int)
    style = pick_style(dice, Content("jigsaw" if puzzle.regions else "sudoku", empty, empty, ()), on_screen=on_screen)
    cell = min(dice.randint(42, 68), max(30, 620 // max(puzzle.board.rows, puzzle.board.columns)))
    height = min(max(style.given.height, 0.3), 0.72)
    if puzzle.kind == "suguru" and dice.chance(0.15):  # only colours tell the regions
        style = replace(style, walls="colour", thin=dice.randint(1, 3))
    return replace(
        style,
        surround=style.ground if dice.chance(0.5) else style.surround,
        cell=cell,
        cell_height=cell * style.cell_height // style.cell,
        thin=style.thin or 1,
        thin_colour=style.ground
        if style.walls == "colour" and dice.chance(0.35)
        else legible(style.thin_colour, style.ground, 22),
        thin_dash=dice.randint(1, 4) if dice.chance(0.06) else style.thin_dash,
        heavy=style.heavy or 3,
        given=replace(style.given, height=height),
        entry=replace(style.entry, height=height),
    )


def draw_marked(
    dice: Dice, puzzle: Puzzle, style: Style, mnist: Path, *, entries: Grid | None = None, tile: float | None = None
) -> DrawnBoard:
    """Chance gives the player's `entries` and the share of a cell that its box takes, unless they are given."""
    if tile is None:
        gap = dice.triangular(0.1, 0.58, 0.42) if puzzle.kind == "futoshiki" else dice.scale(0.05, 0.4)
        tile = 1 - min(gap, 0.14 if puzzle.kind in ("kakuro", "sudoku", "suguru") else 1) * dice.chance(
            _APART.get(puzzle.kind, 0)
        )
    return _Painter(dice, puzzle, style, mnist, tile).paint(entries)


class _Painter:
    def __init__(self, dice: Dice, puzzle: Puzzle, style: Style, mnist: Path, tile: float) -> None:
        self.dice, self.puzzle, self.mnist, self.board = dice, puzzle, mnist, puzzle.board
        self.pointers = [shape for shape in puzzle.shapes if isinstance(shape, Pointer)]
        self.is_kakuro = puzzle.kind == "kakuro"
        self.is_labelled = not self.pointers and dice.chance(0.08)
        lines = [shape.cells for shape in puzzle.shapes if isinstance(shape, Line)]
        swings_out = any(abs(centre_of(one) - centre_of(other)) == 2 for line in lines for one, other in pairwise(line))
        has_ring = dice.chance(0.1) if self.is_kakuro else bool(self.pointers)
        self.has_keys = style.on_screen and not (has_ring or swings_out) and dice.chance(0.3)
        self.reach = 1.6 if self.has_keys else float(self.is_labelled or swings_out or has_ring)
        self.style = style
        self.sheet = MarkedSheet(dice, (self.board.rows, self.board.columns), style, self.reach, tile)
        self.shown = set(self.board.cells)

    def paint(self, entries: Grid | None) -> DrawnBoard:
        dice, sheet, shapes = self.dice, self.sheet, self.puzzle.shapes
        blocks = BlockStyle(sheet) if self.is_kakuro else None
        if is_banded := bool(self.pointers) and not blocks and dice.chance(0.3):
            draw_band(sheet)
        self._draw_grounds()
        if blocks:
            self.shown |= blocks.shown(self.board.holes, self.pointers)
            blocks.draw_grounds(self.board.holes, self.pointers)
        self._draw_shading()
        if self.style.on_screen and entries is None and dice.chance(0.3):
            self._highlight()
        steps = [
            lambda: draw_figures(
                sheet, [s for s in shapes if isinstance(s, Line)], [s for s in shapes if isinstance(s, Badge)]
            ),
            self._draw_lines,
        ]
        for step in steps[:: 1 if dice.chance(0.75) else -1]:
            step()
        draw_signs(sheet, [shape for shape in shapes if isinstance(shape, Sign)])
        if blocks:
            blocks.draw_clues(self.board.holes, self.pointers, self.board.cells)
        elif self.pointers:
            draw_outer_clues(sheet, self.pointers, is_banded=is_banded)
        elif self.is_labelled:
            draw_coordinates(sheet)
        if self.has_keys:
            draw_keys(sheet, min(self.board.digits, 9))
        self._draw_digits(entries)
        return self._finished()

    def _draw_grounds(self) -> None:
        dice, sheet, style = self.dice, self.sheet, self.style
        grounds = np.full((*sheet.shape, 3), style.ground, float)
        if self.puzzle.regions and style.walls == "colour":
            colour_areas(dice, grounds, np.array(self.puzzle.regions), style.ground)
            sheet.marks["shaded"] = UNKNOWN
        elif self.puzzle.box and dice.chance(0.06):
            rows, columns = np.indices(sheet.shape)
            tinted = (rows // self.puzzle.box[0] + columns // self.puzzle.box[1]) % 2 == 0
            grounds[tinted], sheet.marks["shaded"] = tint(dice, style.ground, 0.05, 0.2), UNKNOWN
        if style.given_ground and dice.chance(0.5):
            grounds[np.array(self.puzzle.givens) > 0], sheet.marks["shaded"] = style.given_ground, UNKNOWN
        radius, width = (
            dice.choice((0, 0, 0, 0, 0.06, 0.12, 0.12, 0.22, 0.5)) * (sheet.tile < 1),
            dice.choice((1, 1, 2, 2, 3)),
        )
        is_bare = abs(brightness(style.ground) - brightness(style.surround)) > 14 and dice.chance(0.6)
        rim = legible(dice.choice((style.thin_colour, style.heavy_colour, sheet.ink)), style.surround, 30)
        shadow = dice.choice((0, 0, 0, 0, 0, 0.03 + 0.03j))
        for cell in self.board.cells:
            if sheet.tile < 1 and not is_bare:
                sheet.box(centre_of(cell) + shadow, sheet.tile, rim, radius)
                sheet.box(centre_of(cell), sheet.tile, rim, radius)
            sheet.box(
                centre_of(cell), sheet.tile, tuple(grounds[cell]), radius, width * (sheet.tile < 1 and not is_bare)
            )

    def _draw_shading(self) -> None:
        dice, sheet = self.dice, self.sheet
        plain = replace(self.puzzle, diagonal=False) if self.puzzle.diagonal and dice.chance(0.75) else self.puzzle
        if areas := [shape.cells for shape in plain.shapes if isinstance(shape, Shade) and shape.colour == "grey"]:
            draw_shading(sheet, areas)
        if plain is not self.puzzle:
            size, width, pieces = self.board.rows, dice.choice((1, 1, 2, 3)), dice.choice((1, 1, 54, 72))
            ink = mix(self.style.ground, dice.choice((sheet.ink, pick(dice, (0.5, 1), (0.6, 1)))), dice.uniform(0.3, 1))
            for ends in ((0, size + size * 1j), (size, size * 1j)):
                points = np.linspace(*ends, pieces + 1)
                for start in range(0, pieces, 2):
                    sheet.line(points[start : start + 2], ink, width)

    def _highlight(self) -> None:
        """An app's cursor, and perhaps its row and column."""
        dice, sheet = self.dice, self.sheet
        cursor, wash, is_crossed = (
            dice.choice(self.board.cells),
            tint(dice, self.style.ground, 0.06, 0.2),
            dice.chance(0.4),
        )
        for cell in self.board.cells:
            if cell == cursor or (is_crossed and (cell[0] == cursor[0] or cell[1] == cursor[1])):
                sheet.box(centre_of(cell), sheet.tile, wash, shrink=2 * (sheet.tile < 1))
                sheet.mark(centre_of(cell))["shaded"] = UNKNOWN
        colour = pick(dice, (0.3, 1), (0.6, 1))
        inside, rim = dice.choice(((mix(wash, colour, 0.4), None), (None, colour)))
        sheet.figure(centre_of(cursor) + CORNERS * sheet.tile * 0.47, inside, rim, dice.randint(2, 4))

    def _draw_lines(self) -> None:
        dice, sheet, style, puzzle = self.dice, self.sheet, self.style, self.puzzle
        areas = [each.cells for each in puzzle.shapes if isinstance(each, Outline)]
        owner = {cell: number for number, area in enumerate(areas) for cell in area}
        edges = {
            (cell, other)
            for cell in self.shown
            for other in neighbours(cell)
            if other > cell or other not in self.shown
        }
        if puzzle.kind == "samurai" and dice.chance(0.2):
            edges |= {(cell, other) for cell in self.board.holes for other in neighbours(cell)}
        are_walls_drawn = not (puzzle.regions and style.walls == "colour") or dice.chance(0.45)
        framed = self.is_kakuro and dice.chance(0.25)
        strokes = []
        for cell, other in edges:
            at, along = centre_of(cell, other), complex(other[0] - cell[0], other[1] - cell[1]) / 2
            is_wall = cell in owner and other in owner and owner[cell] != owner[other]
            sheet.mark(at)["wall"] = is_wall
            if cell not in self.shown:
                look = 0, mix(style.surround, style.thin_colour, 0.4), 1, 0
            elif other not in self.shown and style.border:
                look = 2, style.heavy_colour, style.border, 0
            elif (is_wall and are_walls_drawn) or (framed and (cell in self.board) != (other in self.board)):
                look = 2, style.heavy_colour, style.heavy, 0
            else:
                look = 1, style.thin_colour, style.thin, style.thin_dash
            if sheet.tile == 1 or (is_wall and look[0] == 2):
                strokes.append((look, np.sort(sheet.pixels(np.array([at - along, at + along])), axis=0).ravel()))
        for (_, colour, width, dash), ends in sorted(strokes, key=lambda each: each[0][0]):
            rule(sheet.canvas, ends[0], ends[1], ends[2], ends[3], colour, width, dash)

    def _draw_digits(self, entries: Grid | None) -> None:
        dice, sheet, style, board = self.dice, self.sheet, self.style, self.board
        is_tidy = entries is not None
        if entries is None:
            share = dice.choice((0, 0, 0, 0, 1, dice.random(), dice.random()))
            entries = board.grid_of(dice.randint(1, board.digits) * dice.chance(share) for _ in board.cells)
        by_hand = dice.chance(0.08 if style.on_screen else 0.8)
        writer = Writer(dice, sheet.canvas, style.cell * max(sheet.tile, 0.6), style.ground, self.mnist)
        noted = 0 if is_tidy else dice.choice((0, 0, 0, 0, 0, 0.2, 0.6, 1))
        shift, typed = complex(*dice.noise(2)) * dice.choice((0.01, 0.01, 0.05)) * sheet.tile, []
        for cell in board.cells:
            given, entry = self.puzzle.givens[cell[0]][cell[1]], entries[cell[0]][cell[1]]
            mark = sheet.mark(centre_of(cell))
            mark["written"], mark["entry"] = bool(given or entry), not given if given or entry else UNKNOWN
            if given or (entry and not by_hand):
                self._type(centre_of(cell) + shift, str(given or entry), style.given if given else style.entry)
            elif entry:
                writer.entry(str(entry), sheet.pixels(centre_of(cell)))
            elif not by_hand and dice.chance(noted):
                typed.append(cell)
            if by_hand and not given and dice.chance(noted / 4 if entry else noted):
                self._pencil(cell, writer)
        self._type_notes(typed)
        for _ in range(dice.choice((0, 0, 2, 6)) * by_hand * (not is_tidy)):
            place = dice.arrays.random(2) * sheet.canvas.shape[1::-1]
            writer.crossed_out(place, dice.uniform(0.2, 0.5))

    def _type(self, at: complex, text: str, look: Type) -> None:
        sheet = self.sheet
        mask = fonts.typeset(look.face, text, look.height * sheet.tile * self.style.cell, look.stretch, look.bolder)
        sheet.stamp(mask, at, legible(look.colour, sheet.colour_at(at), 50))

    def _pencil(self, cell: Cell, writer: Writer) -> None:
        """Notes by hand may stray into the gaps between boxes."""
        dice, sheet = self.dice, self.sheet
        start = complex(dice.uniform(-0.35, 0.1), dice.choice((-0.3, -0.3, 0.3, 0))) * dice.choice((sheet.tile, 1.1))
        for number in range(dice.choice((1, 2, 2, 3, 4))):
            place = centre_of(cell) + start + number * 0.17 * max(sheet.tile, 0.7)
            writer.put(writer.any_digit(dice.uniform(0.22, 0.32)), sheet.pixels(place))

    def _type_notes(self, cells: list[Cell]) -> None:
        """As a keypad, or in a row."""
        dice, sheet = self.dice, self.sheet
        ink = legible(mix(dice.choice((sheet.ink, self.style.entry.colour)), self.style.ground, 0.3), self.style.ground)
        height, row = dice.uniform(0.16, 0.25) * sheet.tile, dice.choice((None, None, 0, -0.3j))
        for cell in cells:
            values = sorted(dice.sample(range(9), dice.choice((1, 2, 2, 3, 4, 5, 7))))
            for value in values if row is None else ():
                place = complex(value % 3 - 1, value // 3 - 1) * 0.29 * sheet.tile
                sheet.text(str(value + 1), centre_of(cell) + place, height, ink)
            if row is not None:
                text = "".join(str(value + 1) for value in values)
                sheet.text(text, centre_of(cell) + row * sheet.tile, min(height, 1.1 * sheet.tile / len(text)), ink)

    def _finished(self) -> DrawnBoard:
        sheet, kind, (rows, columns) = self.sheet, self.puzzle.kind, self.sheet.shape
        labels, cells = blank_labels(max(rows, columns))[:rows, :columns].copy(), on_board(sheet.marks)
        for name in ("symbol", "walls", "cage_walls", "caged", "marked", "layout"):
            labels[name] = UNKNOWN
        if kind.title() in OTHER_GRIDS:
            labels["layout"] = len(LAYOUTS) + OTHER_GRIDS.index(kind.title())
        labels["absent"] = 1
        labels["absent"][tuple(np.transpose(list(self.shown)))] = 0
        cells["is_cell"][tuple(np.transpose(self.board.cells))] = 1
        cells["tile"] = sheet.tile * cells["is_cell"]
        # Between ruled cells with no boxes, signs and outer numbers look the same whatever the puzzle is called.
        cells["family"] = UNKNOWN if kind == "latin" else FAMILIES.index(kind if kind in FAMILIES else "sudoku")
        points = sheet.pixels(np.arange(columns + 1) + 1j * np.arange(rows + 1)[:, None]) - 0.5
        small = (0.24 if self.is_kakuro else 0.27) * self.style.cell
        # A page's rules and text come up to the outer boxes, within the cells that those stand in.
        trim = round(self.style.cell * (1 - sheet.tile) / 2 * self.dice.choice((0, 1, 1))) * (not self.reach)
        canvas = sheet.canvas[trim : len(sheet.canvas) - trim, trim : sheet.canvas.shape[1] - trim]
        return DrawnBoard(canvas, points - trim, labels, small, sheet.marks, self.reach)
