"""The tutor's calls. Each takes a puzzle that has exactly one solution."""

from collections.abc import Sequence
from time import monotonic

from gridlens.model import Cell, Grid, Problem
from gridlens.results import Candidate, Difficulty, Grade, Step, Walkthrough
from gridlens.tutor.bitboard import Bitboard, OutOfTimeError
from gridlens.tutor.bitsets import members
from gridlens.tutor.grading import grade_of
from gridlens.tutor.path import fills_the_grid, pruned, walk
from gridlens.tutor.position import Position
from gridlens.tutor.progress import Marks, route_beyond
from gridlens.tutor.routes import next_route, routes
from gridlens.tutor.table import CEILINGS, ceiling_above
from gridlens.tutor.telling import spelled, told

_SHARE_FOR_WORDS = 0.1
"""Finding the fewest facts for each step about a long line takes time too."""
_LONG_ENOUGH = 60


def explain(puzzle: Problem, *, alphabet: Sequence[str], time_limit: float) -> Walkthrough:
    """Every step from the clues to the full grid. `alphabet[0]` is how the value 1 is printed."""
    start = _start(puzzle, time_limit)
    board, deadline = start.board, start.board.deadline
    if board.has_further_rules:
        board.deadline -= _SHARE_FOR_WORDS * min(time_limit, _LONG_ENOUGH)
    moves = list(walk(start))
    grade, finished = grade_of(moves), fills_the_grid(start, moves)
    if finished:
        # Hard shortcuts are slow to find, and are not worth it in a puzzle that is hard only by its length.
        needed = max([CEILINGS["easy"], *(move.technique.rating for move in moves)])
        is_too_open = board.has_further_rules and needed >= CEILINGS["expert"]
        shorter = [] if is_too_open else list(routes(start, below=min(CEILINGS[grade.label], ceiling_above(needed))))
        moves = shorter if fills_the_grid(start, shorter) else pruned(start, moves)
    return Walkthrough(told(start, moves, alphabet, deadline=deadline), grade, finished)


def next_steps(puzzle: Problem, entries: Grid, *, alphabet: Sequence[str], time_limit: float) -> tuple[Step, ...]:
    """The steps up to and including the next placement, from a board whose `entries` are all right.

    Empty if the board is full. If time runs out, it is empty too or, with further rules, just the first elimination.
    """
    return steps_beyond(puzzle, entries, None, alphabet=alphabet, time_limit=time_limit)[1]


def steps_beyond(
    puzzle: Problem, entries: Grid, marks: Marks | None, *, alphabet: Sequence[str], time_limit: float
) -> tuple[tuple[Candidate, ...], tuple[Step, ...]]:
    """The candidates that the player has evidently and rightly ruled out, and the next steps from there."""
    start = _start(puzzle, time_limit, entries)
    try:
        reached, route = route_beyond(start, marks) if marks else (start, next_route(start))
    except OutOfTimeError:
        return (), ()
    if route and route[-1].deduction.place is None:
        route = [move for move in route if move.deduction.remove & reached.live][:1]
    skipped = start.live ^ reached.live
    return spelled(start.board, skipped), told(reached, route, alphabet, unmarked=skipped)


def grade(puzzle: Problem, *, time_limit: float, up_to: Difficulty = "extreme") -> Grade:
    """The grade that `explain` gives, without the work of its steps.

    A puzzle that needs a technique beyond `up_to` is given up on, and gets at least the lowest score of the next
    label. So does one that runs out of time; with no label above `up_to`, that is the lowest score of "extreme".
    """
    return attempt(puzzle, time_limit=time_limit, up_to=up_to)[0]


def attempt(puzzle: Problem, *, time_limit: float, up_to: Difficulty = "extreme") -> tuple[Grade, list[Cell]]:
    """The same, and the cells that were still empty where it gave up."""
    start = _start(puzzle, time_limit)
    moves = list(walk(start, below=CEILINGS[up_to]))
    empty = (moves[-1].deduction.applied_to(moves[-1].position) if moves else start).empty
    floor = min(CEILINGS[up_to], CEILINGS["expert"]) if empty else 1.0
    return grade_of(moves, floor), [start.board.coordinates[cell] for cell in members(empty)]


def _start(puzzle: Problem, time_limit: float, *entries: Grid) -> Position:
    return Position.start(Bitboard(puzzle, monotonic() + time_limit), puzzle.givens, *entries)
