"""Random connected shapes: Jigsaw regions and cages."""

from collections.abc import Sequence
from random import Random

from gridlens.model import (
    Cell,
    Grid,
    all_cells,
    box_numbers,
    connected_parts,
    default_box,
    grid_from_values,
    neighbours,
)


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


def random_cage_cells(solution: Grid, rng: Random, lengths: Sequence[int], *, distinct: bool) -> list[tuple[Cell, ...]]:
    """Connected cages that cover the board, each aiming at one of `lengths`. With `distinct`, none repeats a value."""
    free = set(all_cells(len(solution)))
    cages = []
    while free:
        # Starting from the most enclosed cell leaves few cells stranded alone.
        cage = [min(free, key=lambda cell: (len(free.intersection(neighbours(cell))), cell))]
        free.remove(cage[0])
        for _ in range(rng.choice(lengths) - 1):
            used = {solution[row][column] for row, column in cage} if distinct else set()
            around = (beside for cell in cage for beside in neighbours(cell))
            edge = [(r, c) for r, c in around if (r, c) in free and solution[r][c] not in used]
            if not edge:
                break
            cage.append(rng.choice(edge))
            free.remove(cage[-1])
        cages.append(tuple(sorted(cage)))
    return sorted(cages)
