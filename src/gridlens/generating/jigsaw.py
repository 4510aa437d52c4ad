"""A Jigsaw, and its random regions."""

from random import Random
from typing import ClassVar

from gridlens.generating.clues import ClueSetter
from gridlens.model import (
    Grid,
    Puzzle,
    all_cells,
    box_numbers,
    connected_parts,
    default_box,
    grid_from_values,
    neighbours,
)
from gridlens.solving import find_solutions_within

_SWAPS_PER_CELL = 12
_FILL_NODES = 600


class JigsawSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.44, "medium": 0.3}

    def lay_out(self) -> tuple[Puzzle, Grid] | None:
        """Not every set of regions has a solution."""
        blank = self.order.blank(random_regions(self.order.size, self.rng, _SWAPS_PER_CELL * self.order.size**2))
        grids = find_solutions_within(blank, _FILL_NODES, limit=1, rng=self.rng).grids
        return (blank, grids[0]) if grids else None


def random_regions(size: int, rng: Random, swaps: int) -> Grid:
    """Connected regions of `size` cells, made by trying `swaps` exchanges of cells between neighbouring ones."""
    cells = all_cells(size)
    owner = dict(zip(cells, box_numbers(size, default_box(size) or (1, size)), strict=True))
    members = [{cell for cell in cells if owner[cell] == region} for region in range(size)]
    for _ in range(swaps):
        given = rng.choice(cells)
        mine = owner[given]
        theirs = owner.get(rng.choice(neighbours(given)), mine)
        if mine == theirs:
            continue
        taken = rng.choice([cell for cell in sorted(members[theirs]) if not members[mine].isdisjoint(neighbours(cell))])
        swapped = members[mine] ^ {given, taken}, members[theirs] ^ {given, taken}
        if all(len(connected_parts(region)) == 1 for region in swapped):
            members[mine], members[theirs] = swapped
            owner[given], owner[taken] = theirs, mine
    return grid_from_values([owner[cell] for cell in cells], size)
