"""The tutor's calls. Each takes a puzzle that has exactly one solution."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf
from time import monotonic

from gridlens.model import Grid, Problem
from gridlens.results import Difficulty, Grade, Step, Walkthrough
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.grading import CEILINGS, grade_of
from gridlens.tutor.path import RatedDeduction, fills_the_grid, walk
from gridlens.tutor.position import Position
from gridlens.tutor.pruning import prune
from gridlens.tutor.steps import told
from gridlens.tutor.table import techniques_for


def explain(puzzle: Problem, *, alphabet: Sequence[str], time_limit: float) -> Walkthrough:
    """Every step from the clues to the full grid. `alphabet[0]` is how the value 1 is printed."""
    start = _start(puzzle, time_limit)
    moves = list(walk(start))
    start.board.deadline = inf  # What was found in time is put into words, however long that takes.
    return Walkthrough(tuple(told(start, prune(moves), alphabet)), grade_of(moves), fills_the_grid(start, moves))


def next_steps(puzzle: Problem, entries: Grid, *, alphabet: Sequence[str], time_limit: float) -> tuple[Step, ...]:
    """The steps up to and including the next placement, from a board whose `entries` are all right.

    Empty if the board is full, or if time runs out before a placement is found.
    """
    start = _start(puzzle, time_limit, entries)
    eliminations: list[RatedDeduction] = []
    for move in walk(start):
        if move.deduction.place is not None:
            start.board.deadline = inf
            lasts = [move, *_placements(move.position, max((each.rating for each in eliminations), default=0))]
            runs = [prune([*eliminations, last]) for last in lasts]
            return tuple(told(start, min(runs, key=len), alphabet))
        eliminations.append(move)
    return ()


def grade(puzzle: Problem, *, time_limit: float, up_to: Difficulty = "extreme") -> Grade:
    """The grade that `explain` gives, without the work of its sentences.

    A puzzle that is harder than `up_to` is given up on, and gets the lowest score of the next label. So does one
    that runs out of time; with no label above `up_to`, it gets the lowest score of "extreme".
    """
    start = _start(puzzle, time_limit)
    moves = list(walk(start, below=CEILINGS[up_to]))
    if fills_the_grid(start, moves):
        return grade_of(moves)
    return grade_of(moves, floor=min(CEILINGS[up_to], CEILINGS["expert"]))


def _start(puzzle: Problem, time_limit: float, *entries: Grid) -> Position:
    return Position.start(Bitboard(puzzle, monotonic() + time_limit), puzzle.givens, *entries)


def _placements(position: Position, hardest: float) -> Iterator[RatedDeduction]:
    """The easy placements that are no harder than what came before. One may need fewer eliminations than the first."""
    for technique in techniques_for(position.board):
        if technique.rating <= hardest and technique.rating < CEILINGS["easy"]:
            found = takewhile(lambda deduction: deduction.place is not None, technique.find(position))
            yield from (RatedDeduction(technique, deduction, position) for deduction in found)
