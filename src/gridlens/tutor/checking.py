"""Judge a player's entries, passing or accusing one only where the reading deserves that much trust."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from time import monotonic

from gridlens.model import Cell, Grid, Puzzle
from gridlens.results import Answer, Check, shared_fields
from gridlens.solving import find_clashes, find_solutions
from gridlens.tutor.marks import lost_marks

_MOST_WRONG_SHARE = 0.25
"""A misread clue turns many entries wrong at once. Up to this share, the right ones bear the clues out."""


def check_answer(answer: Answer, time_limit: float) -> Check:
    entered = answer.entered_cells
    wrong, rivals = _suspects(answer, entered, time_limit)
    doubted = answer.doubted_cells
    mistakes = wrong - doubted
    is_shaky = answer.status == "unsure" or (answer.status == "multiple" and answer.corners is not None)
    if is_shaky and len(mistakes) > _MOST_WRONG_SHARE * len(entered):
        mistakes &= set(_repeating_a_clue(answer, mistakes, doubted))
    undecided = _undecided(answer, entered, wrong, time_limit)
    mistakes -= undecided
    unclear = (wrong | rivals | undecided) - mistakes
    check = Check(**shared_fields(answer), mistakes=tuple(sorted(mistakes)), unclear=tuple(sorted(unclear)))
    return replace(check, lost_marks=lost_marks(answer, wrong))


def with_entries(answer: Answer, cells: Collection[Cell]) -> Puzzle:
    """The puzzle with these entries as further givens."""
    puzzle = answer.puzzle
    values = [(answer.entries if (r, c) in cells else puzzle.givens)[r][c] for r, c in puzzle.board.cells]
    return replace(puzzle, givens=puzzle.board.grid_of(values))


def _suspects(answer: Answer, entered: list[Cell], time_limit: float) -> tuple[set[Cell], set[Cell]]:
    """The wrong entries, and the rivals: those that each fit some solution, but not the same one."""
    if answer.solution is None:
        return set(), set()
    differing = [(r, c) for r, c in entered if answer.entries[r][c] != answer.solution[r][c]]
    if answer.status != "multiple" or not differing:
        return set(differing), set()

    deadline = monotonic() + time_limit

    def outcome(cells: Collection[Cell]) -> str:
        return find_solutions(with_entries(answer, cells), limit=1, time_limit=deadline - monotonic()).status

    if outcome(entered) == "solved":
        return set(), set()
    wrong = {cell for cell in differing if outcome([cell]) == "none"}
    others = set(entered) - wrong
    if wrong and outcome(others) == "solved":
        return wrong, set()
    clashing = {cell for clash in find_clashes(with_entries(answer, others)) for cell in clash.cells}
    return wrong, others & clashing or others


def _undecided(answer: Answer, entered: list[Cell], wrong: Collection[Cell], time_limit: float) -> set[Cell]:
    """The entries that the undoubted clues alone don't show to be right or, for those in `wrong`, to be wrong."""
    if answer.status not in ("unsure", "multiple"):
        return set()
    firm, deadline = answer.undoubted_puzzle, monotonic() + time_limit
    if firm is None:
        return set(entered)
    may_hide_a_clue = any(not doubt.used and doubt.about != "rule" for doubt in answer.doubts)
    if firm == answer.puzzle and not (answer.status == "multiple" and may_hide_a_clue):
        return set()
    witnesses: list[Grid] = []

    def may_hold(row: int, column: int, values: Collection[int]) -> bool:
        if any(grid[row][column] in values for grid in witnesses):
            return True
        givens = list(map(list, firm.givens))
        for value in values:
            givens[row][column] = value
            trial = replace(firm, givens=tuple(map(tuple, givens)))
            found = find_solutions(trial, limit=1, time_limit=deadline - monotonic())
            witnesses.extend(found.grids)
            if found.status != "none":
                return True
        return False

    def contrary(row: int, column: int) -> set[int]:
        entry = {answer.entries[row][column]}
        return entry if (row, column) in wrong else set(firm.board.values) - entry

    return {cell for cell in entered if cell not in firm.board or may_hold(*cell, contrary(*cell))}


def _repeating_a_clue(answer: Answer, cells: Collection[Cell], doubted: Collection[Cell]) -> Iterator[Cell]:
    """Those that repeat a clearly read clue of their row or column, and so are wrong whatever else was misread."""
    peers = answer.puzzle.peers()
    for r, c in answer.puzzle.board.cells:
        if (given := answer.puzzle.givens[r][c]) and (r, c) not in doubted:
            yield from (
                (row, column)
                for row, column in peers[r, c].intersection(cells)
                if answer.entries[row][column] == given and (row == r or column == c)
            )
