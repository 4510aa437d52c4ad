"""Random cages on a full grid, and ways to cut them."""

from collections.abc import Sequence
from itertools import product
from math import prod
from random import Random

from gridlens.generating.grids import turned
from gridlens.model import Cage, Cell, Grid, all_cells, connected_parts, neighbours


def cut_both_ways(pieces: list[tuple[Cell, ...]], size: int) -> list[tuple[Cell, ...]]:
    """The pieces and their partners. A cage that is its own partner is cut along both lines."""
    partners = [turned(piece, size) for piece in pieces]
    shared = [part for one, other in product(pieces, partners) for part in connected_parts(set(one) & set(other))]
    return shared or pieces + partners


def split_at(cells: tuple[Cell, ...], cell: Cell, rng: Random) -> list[tuple[Cell, ...]]:
    """Cut `cell` out of a cage, along with a neighbour if both pieces can then have two cells or more."""
    pairs = [{cell, other} for other in cells if len(cells) > 3 and other in neighbours(cell)]
    piece = rng.choice(pairs) if pairs else {cell}
    return [tuple(sorted(piece)), *connected_parts(set(cells) - piece)]


def random_clue(cells: tuple[Cell, ...], solution: Grid, rng: Random, operators: str) -> Cage:
    values = sorted(solution[row][column] for row, column in cells)
    if len(cells) == 1:
        return Cage(cells, "=", values[0])
    choices = [Cage(cells, "+", sum(values)), Cage(cells, "*", prod(values))]
    if len(cells) == 2:
        # Only pairs get − and ÷, so they are favoured here to make the four signs about equally common.
        small, large = values
        choices += [Cage(cells, "-", large - small)] * 2
        if large % small == 0:
            choices += [Cage(cells, "/", large // small)] * 5
    return rng.choice([cage for cage in choices if cage.op in operators])


def random_cage_cells(
    solution: Grid, rng: Random, lengths: Sequence[int], *, distinct: bool, symmetric: bool = False
) -> list[tuple[Cell, ...]]:
    """Connected cages that cover the board, each aiming at one of `lengths`. With `distinct`, none repeats a value."""
    size, cages = len(solution), set[tuple[Cell, ...]]()
    # The middle of a symmetric board is its own partner, so it starts as a cage of one cell.
    middle = {cell for cell in all_cells(size) if symmetric and turned([cell], size) == (cell,)}
    free = set(all_cells(size)) - middle

    def with_partner(cells: Sequence[Cell]) -> list[tuple[Cell, ...]]:
        return [tuple(sorted(cells)), *[turned(cells, size)] * symmetric]

    def may_be_cage(cells: Sequence[Cell]) -> bool:
        return not distinct or all(len({solution[r][c] for r, c in each}) == len(each) for each in with_partner(cells))

    while free:
        # Starting from the most enclosed cell leaves few cells stranded alone.
        cage = [min(free, key=lambda cell: (len(free.intersection(neighbours(cell))), cell))]
        free.difference_update(*with_partner(cage))
        for _ in range(rng.choice(lengths) - 1):
            around = (beside for cell in cage for beside in neighbours(cell))
            if not (edge := [cell for cell in around if cell in free and may_be_cage([*cage, cell])]):
                break
            cage.append(rng.choice(edge))
            free.difference_update(*with_partner(cage))
        cages.update(with_partner(cage))
    return sorted([*cages, *((cell,) for cell in middle)])
