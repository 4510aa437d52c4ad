"""From the odds of each wall to areas: a Jigsaw's regions, or cages."""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import product

import numpy as np

from gridlens.model import Cell, Grid, all_cells, grid_from_values
from gridlens.reading import thresholds
from gridlens.results import Doubt
from gridlens.vision.values import Floats

Wall = tuple[Cell, Cell]
Area = tuple[Cell, ...]
Joins = Callable[[list[Cell], list[Cell], bool], bool]


def log_odds(probabilities: Floats) -> Floats:
    kept = np.clip(probabilities.astype(float), 1e-6, 1 - 1e-6)
    return np.asarray(np.log(kept / (1 - kept)))


@cache
def box_walls(size: int, box: tuple[int, int]) -> Floats:
    """Which walls bound boxes of this shape, in a form that broadcasts over `Structure`'s walls."""
    return np.stack([np.arange(1, size) % side == 0 for side in box])[..., None]


class Walls:
    """The inner walls of a board. Positive `odds` are for a wall and negative ones for an opening."""

    def __init__(self, probabilities: Iterable[Floats]) -> None:
        below, beside = probabilities
        self.shape: tuple[int, int] = beside.shape[1], below.shape[1]
        odds = log_odds(np.concatenate([below.ravel(), beside.ravel()]))
        self.odds: dict[Wall, float] = dict(zip(_walls(*self.shape), odds.tolist(), strict=True))
        self._most_open_first = sorted(self.odds, key=self.odds.__getitem__)

    def areas(self, joins: Joins, flipped: Collection[object] = ()) -> list[Area]:
        """Merge cells across walls, the most open first, wherever `joins(one, other, looks_open)` agrees."""
        order = self._most_open_first
        if flipped:
            order = sorted(order, key=lambda wall: -99 * self.odds[wall] if wall in flipped else self.odds[wall])
        owner = {cell: [cell] for cell in product(range(self.shape[0]), range(self.shape[1]))}
        for wall in order:
            one, other = owner[wall[0]], owner[wall[1]]
            if one is not other and joins(one, other, (self.odds[wall] < 0) != (wall in flipped)):
                one += other
                owner.update(dict.fromkeys(other, one))
        return [tuple(sorted(cells)) for cell, cells in owner.items() if cell == cells[0]]

    def as_seen(self) -> list[Area]:
        return self.areas(lambda _one, _other, looks_open: looks_open)

    def standing(self, areas: Iterable[Area]) -> set[Wall]:
        owner = {cell: number for number, area in enumerate(areas) for cell in area}
        return {wall for wall in self.odds if owner[wall[0]] != owner[wall[1]]}

    def overruled(self, areas: Iterable[Area]) -> dict[Wall, float]:
        """The walls where these areas go against the picture, and the cost of each."""
        standing = self.standing(areas)
        return {wall: abs(odds) for wall, odds in self.odds.items() if (odds > 0) != (wall in standing)}

    def doubts(self, areas: Iterable[Area], disputed: Collection[Wall] = ()) -> list[Doubt]:
        standing, doubts = self.standing(areas), []
        for wall, odds in self.odds.items():
            confidence = 1 / (1 + np.exp(-odds if wall in standing else odds))
            if confidence < thresholds.MIN_CONFIDENCE or wall in disputed:
                seen, used = ("wall" if stands else "open" for stands in (odds > 0, wall in standing))
                doubts.append(Doubt(wall, seen, used, round(float(confidence), 4), "wall"))
        return doubts


def read_regions(probabilities: Iterable[Floats]) -> tuple[Grid, list[Doubt], bool] | None:
    """The regions that go least against the walls, their doubts, and whether they overrule no clear wall.

    None if they can't all have as many cells as a row at a bearable cost.
    """
    walls = Walls(probabilities)
    size = walls.shape[0]

    def fits(one: list[Cell], other: list[Cell], _: bool) -> bool:
        return len(one) + len(other) <= size

    def cost(areas: list[Area]) -> float:
        return sum(walls.overruled(areas).values())

    shaky = sorted(walls.odds, key=lambda wall: abs(walls.odds[wall]))[: thresholds.MAX_REGION_FLIPS]
    attempts = [walls.areas(fits)]
    if len(attempts[0]) != size or cost(attempts[0]):
        attempts += [walls.areas(fits, {wall}) for wall in shaky]
    best = min((areas for areas in attempts if len(areas) == size), key=cost, default=None)
    if best is None or cost(best) > thresholds.MAX_REGION_COST:
        return None
    owner = {cell: number for number, area in enumerate(sorted(best)) for cell in area}
    grid = grid_from_values([owner[cell] for cell in all_cells(size)], size)
    trusted = max(walls.overruled(best).values(), default=0) < thresholds.MAX_CHANGE_COST
    return grid, walls.doubts(best), trusted


def has_small_regions(probabilities: tuple[Floats, Floats]) -> bool:
    """Whether the walls make more regions than a Jigsaw has, and are too clear to be mended into one."""
    walls = Walls(probabilities)
    rows, columns = walls.shape
    if rows == columns and (regions := read_regions(probabilities)) and regions[2]:
        return False
    areas = walls.as_seen()
    return len(walls.doubts(areas)) < min(rows, columns) < len(areas)


@cache
def _walls(rows: int, columns: int) -> list[Wall]:
    below = [((row, column), (row + 1, column)) for row in range(rows - 1) for column in range(columns)]
    return below + [((row, column), (row, column + 1)) for column in range(columns - 1) for row in range(rows)]
