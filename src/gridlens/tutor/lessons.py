"""The tutor's calls. Each takes a puzzle that has exactly one solution."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from time import monotonic

from gridlens.puzzle import Grid, Puzzle
from gridlens.tutor.bitsets import members
from gridlens.tutor.board import Board
from gridlens.tutor.glossary import GLOSSARY
from gridlens.tutor.grading import CEILINGS, grade_of
from gridlens.tutor.path import Move, fills_the_grid, walk
from gridlens.tutor.position import Position
from gridlens.tutor.pruning import prune
from gridlens.tutor.table import techniques_for
from gridlens.tutor.values import Candidate, Difficulty, Explanation, Grade, Link, Step
from gridlens.tutor.words import Words, capital


def explain(puzzle: Puzzle, *, alphabet: Sequence[str], time_limit: float) -> Explanation:
    """Every step from the clues to the full grid. `alphabet[0]` is how the value 1 is printed."""
    start = _start(puzzle, time_limit)
    moves = list(walk(start))
    start.board.lift_deadline()
    return Explanation(tuple(_told(start, prune(moves), alphabet)), grade_of(moves), fills_the_grid(start, moves))


def next_steps(puzzle: Puzzle, entries: Grid, *, alphabet: Sequence[str], time_limit: float) -> tuple[Step, ...]:
    """The steps up to and including the next placement, from a board whose `entries` are all right.

    Empty if the board is full, or if time runs out before a placement is found.
    """
    start = _start(puzzle, time_limit, entries)
    eliminations: list[Move] = []
    for move in walk(start):
        if move.deduction.place is not None:
            start.board.lift_deadline()
            runs = [prune([*eliminations, last]) for last in (_placements(move) if eliminations else [move])]
            return tuple(_told(start, min(runs, key=len), alphabet))
        eliminations.append(move)
    return ()


def grade(puzzle: Puzzle, *, time_limit: float, up_to: Difficulty = "extreme") -> Grade:
    """The grade that `explain` gives, without the work of its sentences.

    A puzzle that is harder than `up_to` is given up on, and gets the lowest score of the next label. So does one
    that runs out of time; with no label above `up_to`, it gets the lowest score of "extreme".
    """
    start = _start(puzzle, time_limit)
    moves = list(walk(start, below=CEILINGS[up_to]))
    if fills_the_grid(start, moves):
        return grade_of(moves)
    return grade_of(moves, floor=min(CEILINGS[up_to], CEILINGS["expert"]))


def about(technique: str) -> str:
    """One sentence that teaches the technique of a step. An unknown name raises `KeyError`."""
    return GLOSSARY[technique]


def _start(puzzle: Puzzle, time_limit: float, *entries: Grid) -> Position:
    return Position.start(Board(puzzle, monotonic() + time_limit), puzzle.givens, *entries)


def _placements(move: Move) -> Iterator[Move]:
    """The move, and the other easy placements in its position, one of which may need fewer eliminations."""
    yield move
    for technique in techniques_for(move.position.board):
        if technique.rating < CEILINGS["easy"]:
            found = takewhile(lambda deduction: deduction.place is not None, technique.find(move.position))
            yield from (Move(technique, deduction, move.position) for deduction in found)


def _told(position: Position, moves: Sequence[Move], alphabet: Sequence[str]) -> Iterator[Step]:
    for move in moves:
        yield _step(move, Words(position, alphabet))
        position = move.deduction.applied_to(position)


def _step(move: Move, words: Words) -> Step:
    board, deduction = words.board, move.deduction

    def spelled(candidate: int) -> Candidate:
        digit, cell = divmod(candidate, board.area)
        return cell // board.size, cell % board.size, digit + 1

    telling = deduction.tell(words)
    return Step(
        technique=move.technique.name,
        text=capital(telling.text),
        cells=tuple(divmod(cell, board.size) for cell in members(telling.cells)),
        place=() if deduction.place is None else (spelled(deduction.place),),
        remove=tuple(sorted(map(spelled, members(deduction.remove)))),
        trial=move.technique.trait == "trial",
        where=f"Look at {telling.where}.",
        uses=tuple(sorted(map(spelled, members(telling.uses)))),
        links=tuple(Link(spelled(start), spelled(end), strong) for start, end, strong in telling.links),
    )
