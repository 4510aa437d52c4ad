"""One call for a new puzzle of any kind."""

from dataclasses import replace
from random import Random

from gridlens.errors import GridlensError
from gridlens.generating.cages import add_cages
from gridlens.generating.grids import random_givens, random_jigsaw, random_solution, thin_givens
from gridlens.model import Grid, Kind, Puzzle, check_size, empty_grid

_JIGSAW_SIZES = range(4, 10)


def make_puzzle(
    kind: Kind,
    size: int,
    rng: Random,
    *,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    givens: int | None = None,
) -> tuple[Puzzle, Grid]:
    """A random puzzle and its one solution. The same state of `rng` gives the same puzzle on any machine.

    A Sudoku or Jigsaw is thinned down to `givens` clues, or as near as a quick proof of uniqueness allows.
    A Killer or KenKen has exactly that many beside its cages. The default is as few as possible.
    """
    _check_request(kind, size, box, diagonal, givens or 0)
    if kind == "jigsaw":
        blank, solution = random_jigsaw(size, rng, diagonal=diagonal)
    else:
        blank = Puzzle(kind=kind, size=size, givens=empty_grid(size), box=box, diagonal=diagonal)
        solution = random_solution(blank, rng)
    if kind in ("sudoku", "jigsaw"):
        return thin_givens(blank, solution, rng, givens or 0), solution
    return add_cages(replace(blank, givens=random_givens(solution, rng, givens or 0)), solution, rng), solution


def _check_request(kind: Kind, size: int, box: tuple[int, int] | None, diagonal: bool, givens: int) -> None:
    check_size(kind, size)
    if kind == "jigsaw" and size not in _JIGSAW_SIZES:
        problem = f"A jigsaw of size {size} can't be generated. Use a size from 4 to 9."
    elif kind == "jigsaw" and box is not None:
        problem = "A jigsaw has regions in place of boxes. Leave the box out."
    elif diagonal and size < 4:
        problem = f"No {size}×{size} grid has every value on both diagonals. Use a size of 4 or more."
    elif givens < 0:
        problem = f"A puzzle can't have {givens} givens. Ask for 0 or more."
    else:
        return
    raise GridlensError("invalid_puzzle", problem)
