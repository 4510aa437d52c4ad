"""Help for a board that is already known, as plain data in the shape of one of a record's `puzzles`."""

from collections.abc import Sequence
from typing import Any

from gridlens.advice import Level
from gridlens.checking import check_answer
from gridlens.inputs.items import TypedPuzzle
from gridlens.pipeline import solve_typed
from gridlens.puzzle import Grid, Puzzle
from gridlens.results import Answer, as_lists
from gridlens.settings import DEFAULT_TIME_LIMIT
from gridlens.tutoring import explain_answer, hint_for

Alphabet = Sequence[str] | None


def check_board(
    puzzle: Puzzle, entries: Grid | None, alphabet: Alphabet, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> dict[str, Any]:
    return check_answer(_solved(puzzle, entries, alphabet, time_limit), time_limit).to_dict()


def hint_board(
    puzzle: Puzzle, entries: Grid | None, alphabet: Alphabet, *, level: Level, time_limit: float = DEFAULT_TIME_LIMIT
) -> dict[str, Any]:
    return hint_for(_solved(puzzle, entries, alphabet, time_limit), time_limit, level=level).to_dict()


def explain_board(
    puzzle: Puzzle,
    entries: Grid | None,
    alphabet: Alphabet,
    *,
    detailed: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> dict[str, Any]:
    """`detailed` adds what a drawing of each step needs: the candidates that it `uses`, and their `links`."""
    explanation = explain_answer(_solved(puzzle, entries, alphabet, time_limit), time_limit)
    data = explanation.to_dict()
    for step, fields in zip(explanation.steps, data["steps"], strict=True) if detailed else ():
        fields |= {
            "uses": as_lists(step.uses),
            "links": [{"start": list(link.start), "end": list(link.end), "strong": link.strong} for link in step.links],
        }
    return data


def _solved(puzzle: Puzzle, entries: Grid | None, alphabet: Alphabet, time_limit: float) -> Answer:
    return solve_typed(TypedPuzzle(puzzle, entries, tuple(alphabet) if alphabet else None), time_limit)
