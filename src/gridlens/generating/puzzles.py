"""Random puzzles, steered to a difficulty. Every bound is a count, never a time, so any machine makes the same one."""

from dataclasses import replace
from math import inf
from random import Random

from gridlens.errors import GridlensError
from gridlens.generating.cages import add_cages
from gridlens.generating.grids import random_givens, random_jigsaw, random_solution, thin_givens
from gridlens.generating.orders import Order
from gridlens.generating.tweaks import easier, harder, with_few_lone_cages
from gridlens.model import Grid, Kind, Puzzle, empty_grid
from gridlens.results import DIFFICULTIES, Difficulty, Grade

_STARTS = 200
_PATIENCE = 50
"""How many tweaks may pass without a new high score before a start is given up."""
_EASY_SHARE_OF_GIVENS = 0.44
_ALLOWED_SLIP = 0.3
"""How far the score may fall on the way up, so that the walk can leave a dead end."""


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
    if kind == "jigsaw":
        blank, solution = random_jigsaw(size, rng, diagonal=diagonal)
    else:
        blank = Puzzle(kind=kind, size=size, givens=empty_grid(size), box=box, diagonal=diagonal)
        solution = random_solution(blank, rng)
    if kind in ("sudoku", "jigsaw"):
        return thin_givens(blank, solution, rng, givens or 0), solution
    return add_cages(replace(blank, givens=random_givens(solution, rng, givens or 0)), solution, rng), solution


def make_graded_puzzle(order: Order, seed: int) -> tuple[Puzzle, Grid, Grade]:
    """A puzzle that the tutor labels as ordered, its one solution and its grade."""
    kind, size, difficulty = order.kind, order.size, order.difficulty
    # Seeding by text keeps 1 apart from -1, and one seed's easy puzzle from sharing its hard one's solution.
    rng = Random(f"{kind} {size} {difficulty} {seed}")
    is_generous = difficulty == "easy" and kind in ("sudoku", "jigsaw")
    for _ in range(_STARTS):
        start, solution = make_puzzle(kind, size, rng, givens=round(_EASY_SHARE_OF_GIVENS * size**2) * is_generous)
        puzzle = with_few_lone_cages(start, solution, rng) if start.cages else start
        if puzzle and (found := _steer(puzzle, solution, difficulty, rng)) and _shows_its_size(found[0]):
            return found[0], solution, found[1]
    raise GridlensError(
        "unsupported",
        f"No {difficulty} {size}×{size} {kind} turned up for this seed. Try another seed, or a larger size.",
    )


def _steer(puzzle: Puzzle, solution: Grid, difficulty: Difficulty, rng: Random) -> tuple[Puzzle, Grade] | None:
    from gridlens.tutor import lessons  # only now, so that a command which only solves starts without the techniques

    def excess(grade: Grade) -> int:
        return DIFFICULTIES.index(grade.label) - DIFFICULTIES.index(difficulty)

    grade = lessons.grade(puzzle, time_limit=inf, up_to=difficulty)
    best, idle = grade.score, 0
    while excess(grade) and idle < _PATIENCE:
        idle += 1
        is_too_hard = excess(grade) > 0
        if tweaked := (easier if is_too_hard else harder)(puzzle, solution, rng):
            new = lessons.grade(tweaked, time_limit=inf, up_to=difficulty)
            jumps_past = excess(new) * excess(grade) < 0
            if not jumps_past and (is_too_hard or new.score > grade.score - _ALLOWED_SLIP):
                puzzle, grade = tweaked, new
        if grade.score > best:
            best, idle = grade.score, 0
    return None if excess(grade) else (puzzle, grade)


def _shows_its_size(puzzle: Puzzle) -> bool:
    """As text, a large Sudoku with no clue above 9 would pass for a damaged 9×9."""
    return puzzle.kind != "sudoku" or puzzle.size <= 9 or max(map(max, puzzle.givens)) > 9
