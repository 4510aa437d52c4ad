"""Cages as a coloured map, in which touching cells of one colour are one cage."""

from collections.abc import Sequence

from gridlens.formats.writing import Area, areas_of
from gridlens.model import connected_parts, neighbours

_FEWEST_COLOURS = 4
_STEPS_FOR_A_PALETTE = 5000


def areas_of_colour(colours: Sequence[int], size: int) -> list[Area]:
    """In the order of their first cells. `colours` is in reading order."""
    return sorted(part for area in areas_of(colours, size) for part in connected_parts(area))


def colours_of_areas(areas: Sequence[Area]) -> list[int]:
    """From 1, and no two touching areas alike. Four colours suffice for any map, but a long search settles for more."""
    owner = {cell: number for number, area in enumerate(areas) for cell in area}
    touching = [
        {owner[other] for cell in area for other in neighbours(cell) if other in owner} - {number}
        for number, area in enumerate(areas)
    ]
    palette = _FEWEST_COLOURS
    while (colours := _search(touching, palette)) is None:
        palette += 1
    return colours


def _search(touching: list[set[int]], palette: int) -> list[int] | None:
    colours, steps = [0] * len(touching), iter(range(_STEPS_FOR_A_PALETTE))

    def taken(area: int) -> set[int]:
        return {colours[other] for other in touching[area]} - {0}

    def fill() -> bool:
        blank = [area for area, colour in enumerate(colours) if not colour]
        if not blank:
            return True
        area = max(blank, key=lambda each: (len(taken(each)), len(touching[each])))
        for colour in sorted(set(range(1, palette + 1)) - taken(area)):
            colours[area] = colour
            if next(steps, None) is not None and fill():
                return True
        colours[area] = 0
        return False

    return colours if fill() else None
