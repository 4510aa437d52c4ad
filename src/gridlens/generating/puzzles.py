"""Random puzzles, steered to a difficulty. Every bound is a count, never a time, so any machine makes the same one."""

from math import inf
from random import Random

from gridlens.errors import GridlensError
from gridlens.generating.caging import KenKenSetter, KillerSetter
from gridlens.generating.jigsaw import JigsawSetter
from gridlens.generating.kakuro import KakuroSetter
from gridlens.generating.orders import DEFAULT_DIFFICULTY, Order
from gridlens.generating.setter import Setter
from gridlens.generating.squares import FutoshikiSetter, LatinSetter, SamuraiSetter, SkyscrapersSetter, SudokuSetter
from gridlens.generating.suguru import SuguruSetter
from gridlens.model import Cell, Grid, Kind, Puzzle, make_rule
from gridlens.results import DIFFICULTIES, Difficulty, Grade

_SETTERS: dict[Kind, type[Setter]] = {
    "sudoku": SudokuSetter, "jigsaw": JigsawSetter, "killer": KillerSetter, "kenken": KenKenSetter,
    "futoshiki": FutoshikiSetter, "skyscrapers": SkyscrapersSetter, "kakuro": KakuroSetter, "suguru": SuguruSetter,
    "samurai": SamuraiSetter, "latin": LatinSetter,
}  # fmt: skip
_STARTS = 200
_PATIENCE = 50
"""How many changes may pass without a new high score before a start is given up."""
_TRIES_DOWN = 8
"""The way up is the dearer one, so only one step in this many may fall below the ordered grade."""
_ALLOWED_SLIP = 0.3
"""How far the score may fall on the way up, so that the walk can leave a dead end."""


def make_puzzle(
    kind: Kind,
    size: int,
    rng: Random,
    *,
    columns: int | None = None,
    box: tuple[int, int] | None = None,
    diagonal: bool = False,
    givens: int | None = None,
) -> tuple[Puzzle, Grid]:
    """A random puzzle of any grade, and its one solution. The same state of `rng` gives the same on any machine.

    A Sudoku or Jigsaw is thinned down to `givens` clues, or as near as a quick proof of uniqueness allows.
    A Killer or KenKen has exactly that many beside its cages. The default is as few as possible.
    """
    rules = (make_rule("diagonal"),) * diagonal
    setter = _SETTERS[kind](Order(kind, size, columns, rules=rules, box=box, givens=givens or 0), rng)
    for _ in range(_STARTS):
        if puzzle := setter.draft():
            return puzzle, setter.solution_of(puzzle)
    raise _none_turned_up(setter.order)


def make_graded_puzzle(order: Order, seed: int, time_limit: float = inf) -> tuple[Puzzle, Grid, Grade]:
    """A puzzle that the tutor labels as ordered, its one solution and its grade."""
    # Seeding by text keeps 1 apart from -1, and one seed's easy puzzle from sharing its hard one's solution.
    setter = _SETTERS[order.kind](order, Random(f"{order.kind} {order.size} {order.difficulty} {seed}"), time_limit)
    try:
        for _ in range(_STARTS):
            setter.time_left()
            draft = setter.draft()
            if draft and (found := _steer(draft, setter, order.difficulty or DEFAULT_DIFFICULTY)):
                return found[0], setter.solution_of(found[0]), found[1]
    except TimeoutError:
        cause = f"No {order} was found within {time_limit:g} seconds."
        raise GridlensError("too_large", cause, "Allow more time, or ask for an easier or smaller one.") from None
    raise _none_turned_up(order)


def _none_turned_up(order: Order) -> GridlensError:
    remedy = f"Try another seed, {'fewer rules, ' * bool(order.rules)}or a larger size."
    return GridlensError("unsupported", f"No {order} turned up for this seed.", remedy)


def _steer(puzzle: Puzzle, setter: Setter, difficulty: Difficulty) -> tuple[Puzzle, Grade] | None:
    from gridlens.tutor import lessons  # only now, so that a command which only solves starts without the techniques

    def excess(grade: Grade) -> int:
        return DIFFICULTIES.index(grade.label) - DIFFICULTIES.index(difficulty)

    def graded(puzzle: Puzzle) -> tuple[Grade, list[Cell]]:
        attempt = lessons.attempt(puzzle, time_limit=setter.time_left(), up_to=difficulty)
        setter.time_left()  # or the grade may be of an unfinished walk
        return attempt

    if not setter.is_presentable(puzzle):
        return None
    grade, stuck = graded(puzzle)
    best, idle = grade.score, 0
    while excess(grade) and idle < _PATIENCE:
        idle += 1
        is_too_hard = excess(grade) > 0
        changed = setter.easier(puzzle, stuck) if is_too_hard else setter.harder(puzzle)
        if changed and setter.is_presentable(changed):
            new, new_stuck = graded(changed)
            is_step_down = len(new_stuck) <= len(stuck) and (excess(new) >= 0 or not idle % _TRIES_DOWN)
            if is_step_down if is_too_hard else new.score > grade.score - _ALLOWED_SLIP:
                puzzle, grade, stuck = changed, new, new_stuck
        if grade.score > best:
            best, idle = grade.score, 0
    return None if excess(grade) else (puzzle, grade)
