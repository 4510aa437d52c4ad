"""A Jigsaw's regions, which must all have as many cells as a row."""

from dataclasses import dataclass

from gridlens.model import Cell, Grid, all_cells, grid_from_values
from gridlens.reading import thresholds
from gridlens.reading.walls import Area, Walls
from gridlens.results import Doubt
from gridlens.vision.values import Floats


@dataclass(frozen=True)
class Regions:
    grid: Grid
    doubts: list[Doubt]
    trusted: bool


def read_regions(probabilities: Floats) -> Regions | None:
    """The regions that go least against the walls, or None if none of the right size can be made."""
    walls = Walls(probabilities)
    size = walls.size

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
    return Regions(grid, walls.doubts(best), trusted)
