"""What a board says, before it is given a look: its puzzle, a player's work, and marks of other rules."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gridlens.generating import make_puzzle
from gridlens.puzzle import Cell, Grid, Kind, Puzzle, default_box
from training.synthetic.dice import Dice

Numbers = NDArray[np.int64]

_KINDS: dict[tuple[Kind, int], float] = {
    ("sudoku", 9): 78,
    ("sudoku", 4): 2,
    ("sudoku", 6): 3,
    ("sudoku", 8): 1,
    ("sudoku", 12): 1,
    ("sudoku", 16): 1.5,
    ("jigsaw", 9): 2.5,
    ("jigsaw", 6): 1,
    ("killer", 9): 4,
    ("killer", 6): 1,
    **{("kenken", size): 1 for size in range(3, 10)},
}
_LETTERS = "ABCDEFGHKLMNPRUVWXY"


@dataclass(frozen=True)
class Content:
    """Grids are size × size. `walled` numbers the areas that heavy lines bound, `caged` those that dashes do."""

    size: int
    givens: Numbers
    solution: Numbers
    alphabet: tuple[str, ...]
    box: tuple[int, int] | None
    walled: Numbers
    caged: Numbers | None
    clues: dict[Cell, str]
    blocked: NDArray[np.bool_]
    """The black squares of a crossword."""


def pick_content(dice: Dice) -> Content:
    if dice.chance(0.025):
        return word_grid(dice)
    kind, size = dice.choices(list(_KINDS), list(_KINDS.values()))[0]
    plain = (kind, size) == ("sudoku", 9)
    puzzle, solution = _stock_puzzle(kind, size, dice.randrange(60 if plain else 3))
    givens, values = np.array(puzzle.givens), np.array(solution)
    if not puzzle.cages:
        relabel = np.array([0, *dice.sample(range(1, size + 1), size)])
        givens, values = relabel[givens], relabel[values]
    if plain:
        shuffle = np.ix_(_shuffled_lines(dice), _shuffled_lines(dice))
        givens, values = givens[shuffle], values[shuffle]
        if dice.chance(0.03):
            givens = values

    rows, columns = np.indices((size, size))
    cages = np.zeros((size, size), int)
    for number, cage in enumerate(puzzle.cages):
        cages[tuple(zip(*cage.cells, strict=True))] = number
    box = puzzle.box and (puzzle.box[::-1] if dice.chance(0.2) else puzzle.box)
    if box:
        walled = rows // box[0] * size + columns // box[1]
    else:
        walled = np.array(puzzle.regions) if puzzle.regions else cages
    signs = {"+": "+", "-": dice.choice("-−"), "*": dice.choice("×x*"), "/": dice.choice("÷/:")}
    clues = {min(c.cells): f"{c.target}{signs.get(c.op, '') if kind == 'kenken' else ''}" for c in puzzle.cages}
    caged = cages if kind == "killer" else None
    return Content(size, givens, values, _alphabet(dice, size), box, walled, caged, clues, rows < 0)


def word_grid(dice: Dice) -> Content:
    """A crossword or a word search: a grid to find and then to turn down."""
    size = dice.randint(7, 14)
    letters = dice.arrays.integers(1, len(_LETTERS) + 1, (size, size))
    blocked = dice.arrays.random((size, size)) < dice.choice((0, 0.2, 0.3))
    givens = letters * ~blocked * (not blocked.any() or dice.chance(0.3))
    return Content(size, givens, letters, tuple(_LETTERS), None, np.zeros_like(letters), None, {}, blocked)


def _alphabet(dice: Dice, size: int) -> tuple[str, ...]:
    numbers = tuple(str(value) for value in range(1, size + 1))
    if size <= 9 or dice.chance(0.35):
        return numbers
    symbols = dice.choice(("123456789ABCDEFG", "0123456789ABCDEF"))[:size]
    return tuple(symbols.lower() if dice.chance(0.25) else symbols)


def _shuffled_lines(dice: Dice) -> list[int]:
    return [3 * band + line for band in dice.sample(range(3), 3) for line in dice.sample(range(3), 3)]


@cache
def _stock_puzzle(kind: Kind, size: int, number: int) -> tuple[Puzzle, Grid]:
    """Making a puzzle takes longer than drawing it, so pages share a stock and vary it by symmetries."""
    rng = random.Random(f"{kind} {size} {number}")
    share = rng.triangular(0.24, 0.58, 0.33) if size <= 9 else rng.uniform(0.48, 0.6)
    givens = round(share * size * size) if kind in ("sudoku", "jigsaw") else None
    box = default_box(size) if kind in ("sudoku", "killer") else None
    return make_puzzle(kind, size, rng, box=box, givens=givens)
