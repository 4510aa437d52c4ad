"""Random puzzles, steered to a difficulty. Every bound is a count, never a time, so any machine makes the same one."""

from dataclasses import replace
from math import inf
from random import Random
from time import monotonic

from gridlens.errors import GridlensError
from gridlens.generating.cages import add_cages
from gridlens.generating.grids import random_givens, random_jigsaw, random_solution, thin_givens
from gridlens.generating.orders import Order
from gridlens.generating.recipe import PLAIN, Recipe
from gridlens.generating.tweaks import Tweaks
from gridlens.model import Grid, Kind, Puzzle, empty_grid
from gridlens.results import DIFFICULTIES, Difficulty, Grade

_STARTS = 200
_PATIENCE = 50
"""How many tweaks may pass without a new high score before a start is given up."""
_SHARE_OF_GIVENS = {"sudoku": {"easy": 0.45, "medium": 0.38, "hard": 0.34}, "jigsaw": {"easy": 0.44, "medium": 0.3}}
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
    recipe: Recipe = PLAIN,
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
        return thin_givens(
            blank, solution, rng, replace(recipe, fewest_givens=givens or recipe.fewest_givens)
        ), solution
    return add_cages(replace(blank, givens=random_givens(solution, rng, givens or 0)), solution, rng, recipe), solution


def make_graded_puzzle(order: Order, seed: int, time_limit: float = inf) -> tuple[Puzzle, Grid, Grade]:
    """A puzzle that the tutor labels as ordered, its one solution and its grade."""
    kind, size, difficulty = order.kind, order.size, order.difficulty
    # Seeding by text keeps 1 apart from -1, and one seed's easy puzzle from sharing its hard one's solution.
    rng, name = Random(f"{kind} {size} {difficulty} {seed}"), f"{difficulty} {size}×{size} {kind}"
    recipe = Recipe(
        order.symmetric and kind != "kenken", order.operators, _fewest_givens(order), monotonic() + time_limit
    )
    try:
        for _ in range(_STARTS):
            start, solution = make_puzzle(kind, size, rng, recipe=recipe)
            tweaks = Tweaks(solution, rng, recipe)
            puzzle = tweaks.with_few_lone_cages(start) if start.cages else start
            if puzzle and (found := _steer(puzzle, tweaks, difficulty)) and _shows_its_size(found[0]):
                return found[0], solution, found[1]
    except TimeoutError:
        cause = f"No {name} was found within {time_limit:g} seconds."
        raise GridlensError("too_large", cause, "Allow more time, or ask for an easier or smaller one.") from None
    raise GridlensError("unsupported", f"No {name} turned up for this seed. Try another seed, or a larger size.")


def _fewest_givens(order: Order) -> int:
    """An easy puzzle should look it too. A small board needs every spare clue taken away to be hard at all."""
    if order.kind not in ("sudoku", "jigsaw") or (order.size < 9 and order.difficulty != "easy"):
        return 0
    return round(_SHARE_OF_GIVENS[order.kind].get(order.difficulty, 0) * order.size**2)


def _steer(puzzle: Puzzle, tweaks: Tweaks, difficulty: Difficulty) -> tuple[Puzzle, Grade] | None:
    from gridlens.tutor import lessons  # only now, so that a command which only solves starts without the techniques

    def excess(grade: Grade) -> int:
        return DIFFICULTIES.index(grade.label) - DIFFICULTIES.index(difficulty)

    def graded(puzzle: Puzzle) -> Grade:
        grade = lessons.grade(puzzle, time_limit=tweaks.recipe.time_left(), up_to=difficulty)
        tweaks.recipe.time_left()  # or the grade may be of an unfinished walk
        return grade

    grade = graded(puzzle)
    best, idle = grade.score, 0
    while excess(grade) and idle < _PATIENCE:
        idle += 1
        is_too_hard = excess(grade) > 0
        if tweaked := (tweaks.easier if is_too_hard else tweaks.harder)(puzzle):
            new = graded(tweaked)
            jumps_past = excess(new) * excess(grade) < 0
            if not jumps_past and (is_too_hard or new.score > grade.score - _ALLOWED_SLIP):
                puzzle, grade = tweaked, new
        if grade.score > best:
            best, idle = grade.score, 0
    return None if excess(grade) else (puzzle, grade)


def _shows_its_size(puzzle: Puzzle) -> bool:
    """As text, a large Sudoku with no clue above 9 would pass for a damaged 9×9."""
    return puzzle.kind != "sudoku" or puzzle.size <= 9 or max(map(max, puzzle.givens)) > 9
