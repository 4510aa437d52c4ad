"""Grids that hold no puzzle of ours, so that the networks can find them and say what they are."""

from collections.abc import Callable
from string import ascii_uppercase

import cv2
import numpy as np
from numpy.typing import NDArray

from gridlens.model import Cell
from gridlens.vision.values import FOREIGN, LAYOUTS, OTHER_GRIDS, SYMBOLS
from training.labels import UNKNOWN, blank_labels
from training.synthetic import fonts
from training.synthetic.board import DrawnBoard
from training.synthetic.canvas import blank, fill, rule, stamp, stroke
from training.synthetic.colours import BLACK, BLUE, WHITE, Colour, legible, mix, pick
from training.synthetic.content import cells_where
from training.synthetic.dice import Dice
from training.synthetic.lettering import pick_face

Mask = NDArray[np.bool_]


def draw_other_grid(dice: Dice, name: str, ground: Colour, *, square: bool) -> DrawnBoard:
    """One of `OTHER_GRIDS`. Its labels are rows × columns."""
    paint, least, most, oblong_share = _GRIDS[name]
    rows, columns = dice.randint(least, most), dice.randint(least, most)
    sheet = _Sheet(dice, rows, columns if dice.chance(oblong_share) and not square else rows, ground, name)
    paint(dice, sheet)
    points = np.stack(np.meshgrid(sheet.xs, sheet.ys), axis=-1) - 0.5
    return DrawnBoard(sheet.canvas, points, sheet.labels, 0.35 * sheet.cell)


def pick_other_grid(dice: Dice) -> str:
    return dice.choice((*_GRIDS, "crossword", "crossword", "crossword"))


class _Sheet:
    """Cells to shade, rule and letter."""

    def __init__(self, dice: Dice, rows: int, columns: int, ground: Colour, name: str) -> None:
        self.dice, self.ground, self.shape = dice, ground, (rows, columns)
        self.cell = min(dice.randint(44, 80), dice.randint(420, 620) // max(rows, columns))
        wide = dice.scale(1, 1.8) if name in ("table", "calendar") else 1
        margin = round(self.cell * {"nonogram": 2.2, "calendar": 0.7}.get(name, 0.2))
        self.xs = margin + np.arange(columns + 1) * round(self.cell * wide)
        self.ys = margin + np.arange(rows + 1) * self.cell
        self.canvas = blank(int(self.xs[-1]) + margin, int(self.ys[-1]) + margin, ground)
        self.ink = legible(pick(dice, (0, 0.8), (0, dice.choice((0.15, 0.15, 0.6)))), ground, 110)
        self.line, self.thin = mix(ground, self.ink, min(1, dice.scale(0.25, 2))), dice.choice((1, 1, 2, 2, 3))
        self.face = pick_face(dice)
        self.grounds = np.full((rows, columns, 3), ground, float)
        self.labels = blank_labels(max(rows, columns))[:rows, :columns].copy()
        self.labels["layout"] = len(LAYOUTS) + OTHER_GRIDS.index(name)
        for unknown in ("walls", "cage_walls", "caged", "marked"):
            self.labels[unknown] = UNKNOWN

    def scatter(self, share: float) -> Mask:
        return self.dice.arrays.random(self.shape) < share

    def at(self, cell: Cell, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
        """A point of a cell, which may lie outside the grid."""
        return self.xs[0] + (cell[1] + across) * (self.xs[1] - self.xs[0]), self.ys[0] + (cell[0] + down) * self.cell

    def shade(self, cells: Mask, colour: Colour, inset: float = 0, radius: float = 0) -> None:
        self.grounds[cells] = colour
        for cell in cells_where(cells):
            corners = *self.at(cell, inset, inset), *self.at(cell, 1 - inset, 1 - inset)
            fill(self.canvas, *corners, colour, radius * self.cell)

    def rule(self, cells: Mask | None = None) -> None:
        """Thin lines around these cells, or around all and then perhaps a border."""
        for cell in cells_where(self.scatter(1) if cells is None else cells):
            (x0, y0), (x1, y1) = self.at(cell, 0, 0), self.at(cell, 1, 1)
            for ends in ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)):
                rule(self.canvas, *ends, self.line, self.thin)
        if cells is None and self.dice.chance(0.6):
            self.bar(0, 0, *self.shape, self.thin + self.dice.randint(0, 3))

    def bar(self, top: int, left: int, bottom: int, right: int, width: int) -> None:
        """Heavy lines around a block of cells, which may have no breadth."""
        x0, y0, x1, y1 = self.xs[left], self.ys[top], self.xs[right], self.ys[bottom]
        for ends in ((x0, y0, x1, y0), (x0, y1, x1, y1), (x0, y0, x0, y1), (x1, y0, x1, y1)):
            rule(self.canvas, *ends, self.ink, width)

    def boxes(self, gap: float) -> None:
        """Each cell as a box of its own."""
        radius, everywhere = self.dice.choice((0, 0, 0.08)), self.scatter(1)
        self.shade(everywhere, self.line, gap / 2, radius)
        if self.dice.chance(0.85):
            inner = mix(self.ground, self.ink, self.dice.choice((0, 0, 0.1)))
            self.shade(everywhere, inner, gap / 2 + self.thin / self.cell, radius)

    def write(self, cell: Cell, text: str, height: float, across: float = 0.5, down: float = 0.5) -> None:
        """Print that fills the middle of a cell is labelled as its symbol."""
        inside = cell[0] in range(self.shape[0]) and cell[1] in range(self.shape[1])
        ground = tuple(self.grounds[cell]) if inside else self.ground
        mask = fonts.typeset(self.face, text, height * self.cell)
        stamp(self.canvas, mask, *self.at(cell, across, down), legible(self.ink, ground, 100))
        if inside and across == down == 0.5:
            self.labels["symbol"][cell] = SYMBOLS.index(text) if text in SYMBOLS else FOREIGN

    def fill_in(self, cells: Mask, symbols: str, height: float) -> None:
        """Some or all of these cells, as a player would in type or by hand."""
        dice = self.dice
        if dice.chance(0.5):
            self.face = dice.choice(fonts.family(dice.choice(fonts.SCRIPT.split())).upright)
            self.ink = pick(dice, (0, 0.9), (0.2, 0.7), BLUE)
            self.labels["handwritten"][cells] = UNKNOWN
        for cell in cells_where(cells & self.scatter(dice.choice((1, dice.random())))):
            self.write(cell, dice.choice(symbols), height)


def _crossword(dice: Dice, sheet: _Sheet) -> None:
    """Blocked or barred, mostly numbered, and sometimes filled. A codeword numbers every cell."""
    rows, columns = np.indices(sheet.shape)
    style = dice.choices(("open", "checked", "barred"), (50, 28, 22))[0]
    blocks = sheet.scatter({"open": dice.uniform(0.03, 0.14), "checked": 0.04, "barred": 0}[style])
    blocks |= (rows % 2 == 1) & (columns % 2 == 1) & (style == "checked")
    blocks |= blocks[::-1, ::-1]
    if dice.chance(0.25):  # an app's cursor, or a theme
        lit = rows == dice.randrange(len(rows)) if dice.chance(0.6) else sheet.scatter(0.1)
        sheet.shade(lit, mix(sheet.ground, pick(dice, (0, 1), (0.6, 1)), 0.4))
    colour = dice.choice((BLACK, sheet.ink, sheet.ink, mix(sheet.ground, pick(dice, (0, 1), (0.2, 0.7)), 0.7)))
    sheet.shade(blocks, colour, dice.choice((0, 0, 0, 0, 0.1)))
    sheet.labels["covered"][blocks] = UNKNOWN
    sheet.rule()
    above, before = (sheet.scatter(dice.uniform(0.12, 0.3) * (style == "barred")) for _ in range(2))
    width = sheet.thin + dice.randint(2, 4)
    for bars, down, across in ((above, 0, 1), (before, 1, 0)):
        for row, column in cells_where(bars):
            sheet.bar(row, column, row + down, column + across, width)
    shut = np.pad(blocks, 1, constant_values=True)
    starts = ((shut[:-2, 1:-1] | above) & ~shut[2:, 1:-1]) | ((shut[1:-1, :-2] | before) & ~shut[1:-1, 2:])
    coded, height, clear = style != "barred" and dice.chance(0.1), dice.uniform(0.14, 0.3), dice.uniform(0.05, 0.12)
    for number, cell in enumerate(cells_where(~blocks & (starts | coded) & dice.chance(0.88)), 1):
        text = str(dice.randint(1, 26) if coded else number)
        sheet.write(cell, text, height, clear + 0.38 * height * len(text), clear + height / 2)
    if dice.chance(0.4):
        sheet.fill_in(~blocks, ascii_uppercase, dice.uniform(0.38, 0.6))


def _word_search(dice: Dice, sheet: _Sheet) -> None:
    sheet.rule()
    for _ in range(dice.choice((0, 0, 2, 5))):
        ends = np.array([sheet.at(dice.choice(cells_where(sheet.scatter(1)))) for _ in range(2)])
        stroke(sheet.canvas, ends, mix(sheet.ground, pick(dice, (0.5, 1), (0.7, 1)), 0.4), sheet.cell // 2)
    height, letters = dice.uniform(0.35, 0.65), ascii_uppercase if dice.chance(0.85) else ascii_uppercase.lower()
    for cell in cells_where(sheet.scatter(1)):
        sheet.write(cell, dice.choice(letters), height)


def _nonogram(dice: Dice, sheet: _Sheet) -> None:
    rows, columns = sheet.shape
    if dice.chance(0.6):
        painted = cv2.blur(dice.noise(rows, columns), (3, 3)) > dice.uniform(-0.1, 0.3)
        sheet.shade(painted, sheet.ink, dice.choice((0, 0.08)))
        sheet.labels["covered"][painted] = UNKNOWN
        for cell in cells_where(~painted & sheet.scatter(dice.choice((0, 0.5, 1)))):
            sheet.write(cell, "×", 0.5)
    sheet.rule()
    for top in range(0, rows, 5):
        for left in range(0, columns, 5):
            sheet.bar(top, left, min(rows, top + 5), min(columns, left + 5), sheet.thin + 1)
    for away in (-1, -2):
        for cell in [(away, column) for column in range(columns)] + [(row, away) for row in range(rows)]:
            if away == -1 or dice.chance(0.6):
                sheet.write(cell, str(dice.randint(1, 9)), 0.5)


def _calendar(dice: Dice, sheet: _Sheet) -> None:
    sheet.shade(
        sheet.scatter(0.05) | (np.arange(sheet.shape[1]) == dice.randrange(14)), mix(sheet.ground, sheet.ink, 0.15)
    )
    sheet.rule() if dice.chance(0.8) else sheet.boxes(0.08)
    first, across = dice.randrange(7), dice.choice((0.5, 0.5, 0.22, 0.78))
    height = dice.uniform(0.25, 0.45) if across == 0.5 else dice.uniform(0.14, 0.25)
    for number, cell in enumerate(cells_where(sheet.scatter(1))):
        if number >= first:
            sheet.write(cell, str((number - first) % 31 + 1), height, across, 0.5 if across == 0.5 else 0.22)
    for column, day in zip(range(sheet.shape[1]), ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"), strict=False):
        sheet.write((-1, column), day, 0.25, down=0.7)


def _table(dice: Dice, sheet: _Sheet) -> None:
    """Figures or words under a heading, a times table, or keys."""
    rows, columns = np.indices(sheet.shape)
    banded = (rows == 0) | ((rows % 2 == 0) & dice.chance(0.3)) | ((columns == 0) & dice.chance(0.3))
    sheet.shade(banded, mix(sheet.ground, pick(dice, (0, 1), (0.2, 0.9)), dice.choice((0, 0.2, 0.8))))
    sheet.rule() if dice.chance(0.8) else sheet.boxes(dice.uniform(0.05, 0.15))
    words = ("Total", "Mon", "Yes", "No", "n/a", "Name", "Q3", "Tab", "%", "Kg")
    height, way = dice.uniform(0.2, 0.36), dice.choice(("times", "figures", "figures", "words"))
    for row, column in cells_where(sheet.scatter(dice.choice((1, 1, 0.7)))):
        figure = f"{dice.scale(5, 999):.{column % 2}f}" if way == "figures" and row else dice.choice(words)
        sheet.write((row, column), str((row + 1) * (column + 1)) if way == "times" else figure, height)


def _chess_board(dice: Dice, sheet: _Sheet) -> None:
    light = pick(dice, (0, 0.3), (0.8, 1))
    sheet.shade(sheet.scatter(1), light)
    sheet.shade(
        np.indices(sheet.shape).sum(axis=0) % 2 == 1, mix(light, pick(dice, (0, 0.8), (0, 0.5)), dice.uniform(0.4, 1))
    )
    sheet.labels["covered"] = UNKNOWN
    sheet.face, pieces = fonts.family("dejavu-core").upright[1], dice.choice(("♚♛♜♝♞♟♟♟", "●"))
    for cell in cells_where(sheet.scatter(dice.choice((0, 0.2, 0.45)))):
        mask = fonts.typeset(sheet.face, dice.choice(pieces), 0.75 * sheet.cell)
        stamp(sheet.canvas, mask, *sheet.at(cell), dice.choice((WHITE, BLACK)))
        sheet.labels["symbol"][cell] = FOREIGN


# The painter, the least and most cells to a side, and how often the grid is oblong.
_GRIDS: dict[str, tuple[Callable[[Dice, _Sheet], None], int, int, float]] = {
    "crossword": (_crossword, 4, 16, 0.2),
    "word search": (_word_search, 6, 15, 0.4),
    "nonogram": (_nonogram, 5, 15, 0.3),
    "calendar": (_calendar, 5, 7, 0.9),
    "table": (_table, 3, 10, 0.8),
    "chess board": (_chess_board, 6, 10, 0.3),
}
