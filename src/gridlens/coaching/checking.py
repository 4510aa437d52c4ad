"""Judge a player's entries, accusing only where the reading deserves that much trust."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from time import monotonic

from gridlens.coaching.values import Check
from gridlens.model import Cell, Puzzle, all_cells, grid_from_values
from gridlens.results import Answer, shared_fields
from gridlens.solving import find_clashes, find_solutions

_MOST_WRONG_SHARE = 0.25
"""A misread clue turns many entries wrong at once. Up to this share, the right ones bear the clues out."""


@dataclass(frozen=True)
class _Suspects:
    wrong: frozenset[Cell] = frozenset()
    rivals: frozenset[Cell] = frozenset()
    """Entries that each fit some solution, but not the same one."""


def check_answer(answer: Answer, time_limit: float) -> Check:
    entered = entered_cells(answer)
    suspects = _suspects(answer, entered, time_limit)
    doubted = doubted_cells(answer)
    mistakes = suspects.wrong - doubted
    is_shaky = answer.status == "unsure" or (answer.status == "multiple" and answer.corners is not None)
    if is_shaky and len(mistakes) > _MOST_WRONG_SHARE * len(entered):
        mistakes &= set(_repeating_a_clue(answer, mistakes, doubted))
    unclear = (suspects.wrong | suspects.rivals) - mistakes
    return Check(**shared_fields(answer), mistakes=tuple(sorted(mistakes)), unclear=tuple(sorted(unclear)))


def doubted_cells(answer: Answer) -> set[Cell]:
    return {doubt.cells[0] for doubt in answer.doubts if len(doubt.cells) == 1}


def entered_cells(answer: Answer) -> list[Cell]:
    givens = answer.puzzle.givens
    return [(r, c) for r, c in all_cells(answer.puzzle.size) if answer.entries[r][c] and not givens[r][c]]


def with_entries(answer: Answer, cells: Collection[Cell]) -> Puzzle:
    """The puzzle with these entries as further givens."""
    puzzle = answer.puzzle
    values = [(answer.entries if (r, c) in cells else puzzle.givens)[r][c] for r, c in all_cells(puzzle.size)]
    return replace(puzzle, givens=grid_from_values(values, puzzle.size))


def _suspects(answer: Answer, entered: list[Cell], time_limit: float) -> _Suspects:
    if answer.solution is None:
        return _Suspects()
    differing = [(r, c) for r, c in entered if answer.entries[r][c] != answer.solution[r][c]]
    if answer.status != "multiple" or not differing:
        return _Suspects(frozenset(differing))

    deadline = monotonic() + time_limit

    def outcome(cells: Collection[Cell]) -> str:
        return find_solutions(with_entries(answer, cells), limit=1, time_limit=deadline - monotonic()).status

    if outcome(entered) == "solved":
        return _Suspects()
    wrong = frozenset(cell for cell in differing if outcome([cell]) == "none")
    others = frozenset(entered) - wrong
    if wrong and outcome(others) == "solved":
        return _Suspects(wrong)
    clashing = {cell for clash in find_clashes(with_entries(answer, others)) for cell in clash.cells}
    return _Suspects(wrong, others & clashing or others)


def _repeating_a_clue(answer: Answer, cells: Collection[Cell], doubted: Collection[Cell]) -> Iterator[Cell]:
    """Those that repeat a clearly read clue of their row or column, and so are wrong whatever else was misread."""
    for r, c in all_cells(answer.puzzle.size):
        if (given := answer.puzzle.givens[r][c]) and (r, c) not in doubted:
            yield from (
                (row, column)
                for row, column in cells
                if answer.entries[row][column] == given and (row == r or column == c)
            )
