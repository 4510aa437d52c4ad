"""Where in its cell each pencil mark goes."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gridlens.model import Cell
from gridlens.vision.values import SYMBOLS, Floats
from training.synthetic.content import Content
from training.synthetic.dice import Dice
from training.synthetic.ruling import Layout

Box = tuple[float, float, float, float]
Way = Literal["keypad", "rows", "corners"]
WAYS: tuple[Way, ...] = ("keypad", "rows", "corners")
_CORNERS_FIRST = ((0, 0), (1, 0), (0, 1), (1, 1), (0.5, 0), (0.5, 1), (0, 0.5), (1, 0.5), (0.5, 0.5))


@dataclass(frozen=True)
class Arrangement:
    """A keypad has a fixed place for each value. Rows and corners are filled in turn."""

    way: Way
    size: int
    columns: int
    """Of a keypad, or the most in a row."""
    order: Literal["across", "upwards", "down"]
    align: tuple[float, float]
    """Of rows: 0 is left or top, and 1 right or bottom."""
    gap: float
    """Between the marks of a row, as a share of their height."""
    shrinks: bool
    """A row that is too long is set smaller before it is broken."""

    @property
    def rows(self) -> int:
        return -(-self.size // self.columns)

    def places(self, values: list[int], widths: list[float], height: float, room: Box) -> tuple[Floats, float]:
        """The centre of each mark, and the height at which they fit. `widths` are shares of the height."""
        corner, extent = np.array(room[:2]), np.subtract(room[2:], room[:2])
        if self.way == "keypad":
            pitch = extent / (self.columns, self.rows)
            rows, columns = np.divmod(np.array(values) - 1, self.columns)
            if self.order == "down":
                columns, rows = np.divmod(np.array(values) - 1, self.rows)
            if self.order == "upwards":
                rows = self.rows - 1 - rows
            return corner + (np.column_stack([columns, rows]) + 0.5) * pitch, min(height, *pitch * (1.3, 0.86))
        if self.way == "corners" and len(values) <= len(_CORNERS_FIRST):
            height = min(height, extent[1] / (2.2 if len(values) <= 6 else 3.3))
            shares = _CORNERS_FIRST[: len(values)]
            inset = np.array([max(widths) * height, height]) / 2
            in_order = sorted(shares, key=lambda share: share[::-1]) if self.order == "across" else shares
            return corner + inset + np.array(in_order) * (extent - 2 * inset), height
        return self._in_rows(widths, height, corner, extent)

    def _in_rows(self, widths: list[float], height: float, corner: Floats, extent: Floats) -> tuple[Floats, float]:
        if self.shrinks:
            height = float(np.clip(extent[0] / (sum(widths) + self.gap * len(widths)), 0.55 * height, height))
        while True:
            fitting = int((extent[0] / height + self.gap) / (np.mean(widths) + self.gap))
            count = max(1, min(self.columns, fitting))
            lines = [np.array(widths[start : start + count]) for start in range(0, len(widths), count)]
            spare = extent[1] - height * (1.2 * len(lines) - 0.2)
            if spare >= 0:
                break
            height *= 0.9
        places = []
        for number, line in enumerate(lines):
            ends = np.cumsum(line + self.gap) - self.gap
            xs = (ends - line / 2) * height + self.align[0] * (extent[0] - ends[-1] * height)
            places += [(x, self.align[1] * spare + height * (0.5 + 1.2 * number)) for x in xs]
        return corner + np.array(places), height


def pick_arrangement(dice: Dice, size: int, way: Way) -> Arrangement:
    squarest = 2 if size <= 4 else 3 if size <= 9 else 4
    if way == "keypad":
        others = (3, 3, 3, 4, 5, size) if size <= 9 else (4,)
        columns = squarest if dice.chance(0.9 if size == 9 else 0.55) else dice.choice(others)
    else:
        columns = dice.choice((3, 4, 5, size, size, size))
    return Arrangement(
        way=way,
        size=size,
        columns=columns,
        order=dice.choices(("across", "upwards", "down"), (84, 13, 3))[0],
        align=dice.choices(((0, 0), (0.5, 0), (1, 0), (0.5, 0.5), (0, 1), (0.5, 1), (1, 1)), (9, 3, 2, 7, 2, 2, 1))[0],
        gap=dice.choice((dice.uniform(0.03, 0.2), dice.uniform(0.03, 0.6))),
        shrinks=dice.chance(0.4),
    )


def pick_values(dice: Dice, size: int, most: int) -> list[int]:
    """Any at all: marks are read as they stand, so stale and illegal ones must be as familiar as right ones."""
    count = dice.choices(range(1, 10), (20, 28, 20, 13, 8, 4, 2, 1, 3))[0]
    return sorted(dice.sample(range(1, size + 1), min(count, most, size)))


def below_clues(labels: Floats) -> float:
    """The share of a cell's height that the board's cage clues take, or 0."""
    boxes = labels["clue_box"][labels["caged"] > 0]
    return float((boxes[:, 1] + 0.55 * boxes[:, 2]).max(initial=0))


def record(labels: Floats, layout: Layout, content: Content, cell: Cell, value: int, place: Floats) -> None:
    """Label a mark, unless it is a letter that stands for no value."""
    if (text := content.alphabet[value - 1].upper()) in SYMBOLS:
        bit, (row, column) = SYMBOLS.index(text) - 1, cell
        lines = np.array([layout.xs[column : column + 2], layout.ys[row : row + 2]])
        labels["notes"][cell] |= 1 << bit
        labels["note_places"][cell][bit] = np.round(100 * (place - lines[:, 0]) / (lines[:, 1] - lines[:, 0]))
