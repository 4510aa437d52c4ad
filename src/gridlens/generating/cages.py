"""Cages whose clues pin down a full grid."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import prod
from random import Random

from gridlens.generating.recipe import PLAIN, Recipe, turned
from gridlens.model import Cage, Cell, Grid, Kind, Puzzle, all_cells, connected_parts, neighbours
from gridlens.solving import find_solutions_within

_LENGTHS = (2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5)
_SHORT_LENGTHS = (2, 2, 2, 3)
"""For boards so small that long cages swallow them, or so large that long cages make the proof slow."""
_PROOF_NODES = 40


def add_cages(blank: Puzzle, solution: Grid, rng: Random, recipe: Recipe) -> Puzzle:
    """Cover `blank` with cages, and split them until `solution` is easily proved the only one."""
    lengths = _LENGTHS if 4 < blank.size <= 9 else _SHORT_LENGTHS
    shapes = random_cage_cells(solution, rng, lengths, distinct=blank.kind == "killer", recipe=recipe)
    cages = [random_clue(blank.kind, cells, solution, rng, recipe) for cells in shapes]
    while recipe.time_left():
        puzzle = replace(blank, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
        found = find_solutions_within(puzzle, _PROOF_NODES)
        if found.status == "solved":
            break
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
            pieces, taken = split_at(cage.cells, cell, rng), recipe.with_partners(cage.cells, blank.size)
            pieces = _cut_both_ways(pieces, blank.size) if recipe.symmetric else pieces
            cages = [other for other in cages if taken.isdisjoint(other.cells)]
            cages += [random_clue(blank.kind, cells, solution, rng, recipe) for cells in pieces]
    return puzzle


def _cut_both_ways(pieces: list[tuple[Cell, ...]], size: int) -> list[tuple[Cell, ...]]:
    """The pieces and their partners. A cage that is its own partner is cut along both lines."""
    partners = [turned(piece, size) for piece in pieces]
    shared = [part for one, other in product(pieces, partners) for part in connected_parts(set(one) & set(other))]
    return shared or pieces + partners


def split_at(cells: tuple[Cell, ...], cell: Cell, rng: Random) -> list[tuple[Cell, ...]]:
    """Cut `cell` out of a cage, along with a neighbour if both pieces can then have two cells or more."""
    pairs = [{cell, other} for other in cells if len(cells) > 3 and other in neighbours(cell)]
    piece = rng.choice(pairs) if pairs else {cell}
    return [tuple(sorted(piece)), *connected_parts(set(cells) - piece)]


def random_clue(kind: Kind, cells: tuple[Cell, ...], solution: Grid, rng: Random, recipe: Recipe = PLAIN) -> Cage:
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
    return rng.choice([cage for cage in choices if cage.op in recipe.operators])


def random_cage_cells(
    solution: Grid, rng: Random, lengths: Sequence[int], *, distinct: bool, recipe: Recipe = PLAIN
) -> list[tuple[Cell, ...]]:
    """Connected cages that cover the board, each aiming at one of `lengths`. With `distinct`, none repeats a value."""
    size, cages = len(solution), set[tuple[Cell, ...]]()
    # The middle of a symmetric board is its own partner, so it starts as a cage of one cell.
    middle = {cell for cell in all_cells(size) if recipe.symmetric and turned([cell], size) == (cell,)}
    free = set(all_cells(size)) - middle

    def with_partner(cells: Sequence[Cell]) -> list[tuple[Cell, ...]]:
        return [tuple(sorted(cells)), *[turned(cells, size)] * recipe.symmetric]

    def may_be_cage(cells: Sequence[Cell]) -> bool:
        return not distinct or all(len({solution[r][c] for r, c in each}) == len(each) for each in with_partner(cells))

    while free:
        # Starting from the most enclosed cell leaves few cells stranded alone.
        cage = [min(free, key=lambda cell: (len(free.intersection(neighbours(cell))), cell))]
        free -= recipe.with_partners(cage, size)
        for _ in range(rng.choice(lengths) - 1):
            around = (beside for cell in cage for beside in neighbours(cell))
            if not (edge := [cell for cell in around if cell in free and may_be_cage([*cage, cell])]):
                break
            cage.append(rng.choice(edge))
            free -= recipe.with_partners(cage, size)
        cages.update(with_partner(cage))
    return sorted([*cages, *((cell,) for cell in middle)])
