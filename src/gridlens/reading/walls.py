"""From the odds of each wall to areas: a Jigsaw's regions, or cages."""

from collections.abc import Callable, Collection, Iterable
from functools import cache

import numpy as np

from gridlens.model import Cell, all_cells
from gridlens.reading import thresholds
from gridlens.results import Doubt
from gridlens.vision.values import Floats

Wall = tuple[Cell, Cell]
Area = tuple[Cell, ...]


def log_odds(probabilities: Floats) -> Floats:
    kept = np.clip(probabilities.astype(float), 1e-6, 1 - 1e-6)
    return np.asarray(np.log(kept / (1 - kept)))


@cache
def box_walls(size: int, box: tuple[int, int]) -> Floats:
    """Which walls bound boxes of this shape, in a form that broadcasts over `Structure`'s walls."""
    return np.stack([np.arange(1, size) % side == 0 for side in box])[..., None]


class Walls:
    """The inner walls of a board. Positive `odds` are for a wall and negative ones for an opening."""

    def __init__(self, probabilities: Floats) -> None:
        self.size: int = probabilities.shape[2]
        self.odds: dict[Wall, float] = dict(
            zip(_walls(self.size), log_odds(probabilities).ravel().tolist(), strict=True)
        )
        self._most_open_first = sorted(self.odds, key=self.odds.__getitem__)

    def areas(
        self, joins: Callable[[list[Cell], list[Cell], bool], bool], flipped: Collection[object] = ()
    ) -> list[Area]:
        """Merge cells across walls, the most open first, wherever `joins(one, other, looks_open)` agrees."""
        order = self._most_open_first
        if flipped:
            order = sorted(order, key=lambda wall: -99 * self.odds[wall] if wall in flipped else self.odds[wall])
        owner = {cell: [cell] for cell in all_cells(self.size)}
        for wall in order:
            one, other = owner[wall[0]], owner[wall[1]]
            if one is not other and joins(one, other, (self.odds[wall] < 0) != (wall in flipped)):
                one += other
                owner.update(dict.fromkeys(other, one))
        return [tuple(sorted(cells)) for cell, cells in owner.items() if cell == cells[0]]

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


@cache
def _walls(size: int) -> list[Wall]:
    below = [((row, column), (row + 1, column)) for row in range(size - 1) for column in range(size)]
    return below + [(upper[::-1], lower[::-1]) for upper, lower in below]
