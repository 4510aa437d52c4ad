"""The tutor's calls. Each takes a puzzle that has exactly one solution."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import inf, log1p
from time import monotonic

from gridlens.model import Grid, Problem
from gridlens.results import DIFFICULTIES, Candidate, Difficulty, Grade, Link, Step, Walkthrough
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import members
from gridlens.tutor.path import RatedDeduction, fills_the_grid, prune, walk
from gridlens.tutor.position import Position
from gridlens.tutor.table import techniques_for
from gridlens.tutor.words import Words, capital

_CEILINGS: dict[Difficulty, float] = {"easy": 2.5, "medium": 3.8, "hard": 6.0, "expert": 8.5, "extreme": inf}
"""A label's techniques and scores lie below its ceiling."""

_NEARLY_AS_HARD = 0.5
_WEIGHT_OF_REPEATS = 0.1
_MAX_REMINDERS = 8


def explain(puzzle: Problem, *, alphabet: Sequence[str], time_limit: float) -> Walkthrough:
    """Every step from the clues to the full grid. `alphabet[0]` is how the value 1 is printed."""
    start = _start(puzzle, time_limit)
    moves = list(walk(start))
    start.board.deadline = inf  # What was found in time is put into words, however long that takes.
    return Walkthrough(tuple(_told(start, prune(moves), alphabet)), _grade_of(moves), fills_the_grid(start, moves))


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
            return tuple(_told(start, min(runs, key=len), alphabet))
        eliminations.append(move)
    return ()


def grade(puzzle: Problem, *, time_limit: float, up_to: Difficulty = "extreme") -> Grade:
    """The grade that `explain` gives, without the work of its sentences.

    A puzzle that is harder than `up_to` is given up on, and gets the lowest score of the next label. So does one
    that runs out of time; with no label above `up_to`, it gets the lowest score of "extreme".
    """
    start = _start(puzzle, time_limit)
    moves = list(walk(start, below=_CEILINGS[up_to]))
    if fills_the_grid(start, moves):
        return _grade_of(moves)
    return _grade_of(moves, floor=min(_CEILINGS[up_to], _CEILINGS["expert"]))


def _start(puzzle: Problem, time_limit: float, *entries: Grid) -> Position:
    return Position.start(Bitboard(puzzle, monotonic() + time_limit), puzzle.givens, *entries)


def _placements(position: Position, hardest: float) -> Iterator[RatedDeduction]:
    """The easy placements that are no harder than what came before. One may need fewer eliminations than the first."""
    for technique in techniques_for(position.board):
        if technique.rating <= hardest and technique.rating < _CEILINGS["easy"]:
            found = takewhile(lambda deduction: deduction.place is not None, technique.find(position))
            yield from (RatedDeduction(technique, deduction, position) for deduction in found)


def _grade_of(moves: Sequence[RatedDeduction], floor: float = 1.0) -> Grade:
    """The hardest technique gives the label. The score is the hardest move's, and rises if many come near it."""
    technique = max([floor, *(move.technique.rating for move in moves)])
    label = next(label for label in DIFFICULTIES if technique < _CEILINGS[label])
    hardest = max([floor, *(move.rating for move in moves)])
    repeats = sum(move.rating > hardest - _NEARLY_AS_HARD for move in moves)
    score = hardest + _WEIGHT_OF_REPEATS * log1p(max(0, repeats - 1))
    return Grade(round(min(score, _CEILINGS[label] - 0.01), 2), label)


def _told(position: Position, moves: Sequence[RatedDeduction], alphabet: Sequence[str]) -> Iterator[Step]:
    """Each move in the position that those before it give."""
    for move in moves:
        yield step_of(move, Words(position, alphabet))
        position = move.deduction.applied_to(position)


def step_of(move: RatedDeduction, words: Words) -> Step:
    board, deduction = words.board, move.deduction

    def spelled(candidate: int) -> Candidate:
        digit, cell = divmod(candidate, board.area)
        return *board.coordinates[cell], digit + 1

    telling = deduction.tell(words)
    return Step(
        technique=move.technique.name,
        text=capital(telling.text) + _reminder(deduction.needs, words),
        cells=tuple(board.coordinates[cell] for cell in members(telling.cells)),
        place=() if deduction.place is None else (spelled(deduction.place),),
        remove=tuple(sorted(map(spelled, members(deduction.remove)))),
        trial=move.technique.is_trial,
        where=f"Look at {telling.where}.",
        uses=tuple(sorted(map(spelled, members(telling.uses)))),
        links=tuple(Link(spelled(start), spelled(end), strong) for start, end, strong in telling.links),
    )


def _reminder(needs: int, words: Words) -> str:
    """Why the candidates are missing that a reader who looks only along houses and cages would still expect."""
    pairs = sorted(words.position.far_blockers(needs))
    more = ", among others" if len(pairs) > _MAX_REMINDERS else ""
    return f" Note that {words.sights(pairs[:_MAX_REMINDERS])}{more}." if pairs else ""
