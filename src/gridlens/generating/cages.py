"""Cages whose clues pin down a full grid."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from random import Random

from gridlens.model import Cage, Cell, Grid, Kind, Puzzle, all_cells, connected_parts, neighbours
from gridlens.solving import find_solutions_within

_LENGTHS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_SHORT_LENGTHS = (2, 2, 2, 3)
"""For boards so small that long cages swallow them, or so large that long cages make the proof slow."""
_PROOF_NODES = 40


def add_cages(blank: Puzzle, solution: Grid, rng: Random) -> Puzzle:
    """Cover `blank` with cages, and split them until `solution` is easily proved the only one."""
    lengths = _LENGTHS if 4 < blank.size <= 9 else _SHORT_LENGTHS
    shapes = random_cage_cells(solution, rng, lengths, distinct=blank.kind == "killer")
    cages = [random_clue(blank.kind, cells, solution, rng) for cells in shapes]
    while True:
        puzzle = replace(blank, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
        found = find_solutions_within(puzzle, _PROOF_NODES)
        if found.status == "solved":
            return puzzle
        rival = next((grid for grid in found.grids if grid != solution), None)
        if rival is None:
            loose = [cell for cage in sorted(cages, key=lambda cage: -len(cage.cells)) for cell in cage.cells]
            culprits = loose[: 2 * blank.size]
            splits = max(1, blank.size**2 // 30)
        else:
            culprits = [(r, c) for r, c in all_cells(blank.size) if rival[r][c] != solution[r][c]]
            splits = 1 + len(culprits) // 12
        for cell in rng.sample(culprits, splits):
            cage = next(cage for cage in cages if cell in cage.cells)
            cages.remove(cage)
            cages += [random_clue(blank.kind, cells, solution, rng) for cells in split_at(cage.cells, cell, rng)]


def split_at(cells: tuple[Cell, ...], cell: Cell, rng: Random) -> list[tuple[Cell, ...]]:
    """Cut `cell` out of a cage, along with a neighbour if both pieces can then have two cells or more."""
    pairs = [{cell, other} for other in cells if len(cells) > 3 and other in neighbours(cell)]
    piece = rng.choice(pairs) if pairs else {cell}
    return [tuple(sorted(piece)), *connected_parts(set(cells) - piece)]


def random_clue(kind: Kind, cells: tuple[Cell, ...], solution: Grid, rng: Random) -> Cage:
    values = sorted(solution[row][column] for row, column in cells)
    if len(cells) == 1:
        return Cage(cells, "=", values[0])
    if kind == "killer":
        return Cage(cells, "+", sum(values))
    choices = [Cage(cells, "+", sum(values)), Cage(cells, "*", prod(values))]
    if len(cells) == 2:
        # Only pairs get − and ÷, so they are favoured here to make the four signs about equally common.
        small, large = values
        choices += [Cage(cells, "-", large - small)] * 2
        if large % small == 0:
            choices += [Cage(cells, "/", large // small)] * 5
    return rng.choice(choices)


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
