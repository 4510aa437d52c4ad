"""What a board says, before it is given a look."""

import math
import random
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridlens.generating import make_puzzle
from gridlens.generating.cages import random_cage_cells
from gridlens.model import Cage, Cell, Grid, Kind, Puzzle, default_box
from training.synthetic.dice import Dice

Numbers = NDArray[np.int64]
Mix = dict[tuple[Kind, int], float]

MOSTLY_SUDOKU: Mix = {
    ("sudoku", 9): 73,
    ("sudoku", 4): 2.5,
    ("sudoku", 6): 3,
    ("sudoku", 8): 1,
    ("sudoku", 12): 1.5,
    ("sudoku", 16): 2.5,
    ("jigsaw", 9): 1.5,
    ("jigsaw", 6): 0.5,
    ("killer", 9): 4.5,
    ("killer", 6): 1,
    **{("kenken", size): 2 if size <= 6 else 0.6 for size in range(3, 10)},
}
MOSTLY_CAGES: Mix = {
    ("sudoku", 9): 14,
    ("sudoku", 12): 0.5,
    ("sudoku", 6): 4,
    ("sudoku", 4): 2,
    ("jigsaw", 9): 4,
    ("jigsaw", 7): 2,
    ("jigsaw", 6): 2,
    ("jigsaw", 5): 1,
    ("killer", 9): 14,
    ("killer", 6): 9,
    ("killer", 4): 1,
    **{("kenken", size): share for size, share in enumerate((3, 10, 11, 13, 5, 4, 5), 3)},
}


@dataclass(frozen=True)
class Content:
    """Grids are size × size. `regions` and `caged` give each cell the number of its box or region, and cage."""

    kind: Kind
    givens: Numbers
    solution: Numbers
    alphabet: tuple[str, ...]
    box: tuple[int, int] | None = None
    regions: Numbers | None = None
    caged: Numbers | None = None
    cages: tuple[Cage, ...] = ()

    @property
    def size(self) -> int:
        return len(self.givens)

    @property
    def areas(self) -> Numbers:
        """What heavy lines would bound."""
        return next((a for a in (self.regions, self.caged) if a is not None), np.zeros_like(self.givens))


def pick_content(dice: Dice, mix: Mix) -> Content:
    kind, size = dice.choices(list(mix), list(mix.values()))[0]
    stock = 60 if (kind, size) == ("sudoku", 9) else 25 if kind == "jigsaw" else 4
    puzzle, solution = _stock_puzzle("sudoku" if kind == "killer" else kind, size, dice.randrange(stock))
    relabel = np.array([0, *dice.sample(range(1, size + 1), size)])
    givens, values = relabel[np.array(puzzle.givens)], relabel[np.array(solution)]
    regions, box = np.array(puzzle.regions) if puzzle.regions else None, puzzle.box
    if box:
        shuffle = np.ix_(_shuffled_lines(dice, size, box[0]), _shuffled_lines(dice, size, box[1]))
        givens, values = values[shuffle] if dice.chance(0.03) else givens[shuffle], values[shuffle]
        regions = _boxes(size, box)
    if regions is not None and dice.chance(0.3):
        givens, values, regions, box = givens.T, values.T, regions.T, box and box[::-1]
    if kind in ("sudoku", "jigsaw"):
        return Content(kind, givens, values, _alphabet(dice, size), box, regions)

    cages = _cages(dice, kind, values)
    shown = dice.arrays.random(values.shape) < (dice.scale(0.02, 0.5) if kind == "killer" and dice.chance(0.45) else 0)
    return Content(kind, values * shown, values, _alphabet(dice, size), box, regions, _numbered(cages, size), cages)


def content_of(puzzle: Puzzle, solution: Grid) -> Content:
    """One particular puzzle, for a picture that must be solvable."""
    size, box = puzzle.size, puzzle.box
    regions = np.array(puzzle.regions) if puzzle.regions else _boxes(size, box) if box else None
    caged = _numbered(puzzle.cages, size) if puzzle.cages else None
    alphabet = tuple("123456789ABCDEFG"[:size])
    return Content(
        puzzle.kind, np.array(puzzle.givens), np.array(solution), alphabet, box, regions, caged, puzzle.cages
    )


def cells_where(condition: NDArray[np.bool_]) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(condition).tolist()]


def _boxes(size: int, box: tuple[int, int]) -> Numbers:
    rows, columns = np.indices((size, size))
    return np.asarray(rows // box[0] * size + columns // box[1])


def _numbered(cages: tuple[Cage, ...], size: int) -> Numbers:
    numbers = np.zeros((size, size), int)
    for number, cage in enumerate(cages):
        numbers[tuple(zip(*cage.cells, strict=True))] = number
    return numbers


def _cages(dice: Dice, kind: Kind, solution: Numbers) -> tuple[Cage, ...]:
    """Fresh cages for each page. They need not pin the solution down, which spares the proof."""
    lengths = dice.choice(((1, 2, 2, 2, 3), (2, 2, 2, 3, 3, 4), (1, 2, 2, 3, 3, 4, 5), (2, 3, 4, 5, 6, 8)))
    cages = []
    for cells in random_cage_cells(tuple(map(tuple, solution.tolist())), dice, lengths, distinct=kind == "killer"):
        values = sorted(int(solution[cell]) for cell in cells)
        options = [Cage(cells, "+" if len(cells) > 1 else "=", sum(values))]
        if kind == "kenken" and len(cells) > 1:
            # Some products are arbitrary, so that the network reads digits instead of guessing them.
            product = int(dice.scale(10, 999_999)) if dice.chance(0.2) else min(math.prod(values), 907_200)
            options += [Cage(cells, "*", product)]
            if len(cells) == 2 or dice.chance(0.15):
                options += [Cage(cells, "-", dice.randrange(len(solution)))]
                options += [Cage(cells, "/", dice.randint(1, len(solution)))] * 2
        cages.append(dice.choice(options))
    return tuple(cages)


def _alphabet(dice: Dice, size: int) -> tuple[str, ...]:
    numbers = tuple(str(value) for value in range(1, size + 1))
    if size <= 9 or dice.chance(0.3):
        return numbers
    symbols = dice.choice(("123456789ABCDEFG", "0123456789ABCDEF"))[:size]
    return tuple(symbols.lower() if dice.chance(0.4) else symbols)


def _shuffled_lines(dice: Dice, size: int, band: int) -> list[int]:
    bands = dice.sample(range(0, size, band), size // band)
    return [first + line for first in bands for line in dice.sample(range(band), band)]


@cache
def _stock_puzzle(kind: Kind, size: int, number: int) -> tuple[Puzzle, Grid]:
    """Making a puzzle takes longer than drawing it, so pages share a stock and vary it by symmetries."""
    rng = random.Random(f"{kind} {size} {number}")
    share = rng.triangular(0.22, 0.6, 0.32) if size <= 9 else rng.uniform(0.4, 0.6)
    givens = None if kind == "kenken" else round(share * size * size)
    return make_puzzle(kind, size, rng, box=default_box(size) if kind == "sudoku" else None, givens=givens)
