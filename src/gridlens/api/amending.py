"""What a caller adds to a puzzle as it was read: rules, corrections, entries and marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from gridlens.api.correcting import undoing, with_correction
from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.values import TypedPuzzle
from gridlens.model import Board, Grid, Puzzle, Rule, cell_name, checked_values
from gridlens.model.checks import checked_grid, invalid
from gridlens.reading.settings import Correction, Marks, Settings
from gridlens.results import Doubt, Finding
from gridlens.results.firm import firm_part
from gridlens.solving import find_solutions


def typed_from(finding: Finding) -> TypedPuzzle:
    """A finding of any sort, as it is read back from its JSON."""
    unsure = finding.status == "unsure" or (bool(finding.doubts) and finding.status != "solved")
    return TypedPuzzle(finding.puzzle, finding.entries, finding.alphabet, finding.marks, finding.doubts, unsure)


def amended(typed: TypedPuzzle, changes: Settings) -> TypedPuzzle:
    if changes.rules:
        typed = _with_rules(typed, changes.rules)
    if changes.entries is not None:
        doubts = tuple(doubt for doubt in typed.doubts if not doubt.used_digit.is_entry)
        corrected = reduce(with_correction, changes.corrections, typed).puzzle
        typed = replace(typed, entries=_entries(changes.entries, corrected), doubts=doubts)
    if changes.corrections:
        typed = _corrected(typed, changes.corrections, changes.time_limit)
    if changes.marks is not None:
        typed = with_marks(replace(typed, marks=None), _marks(changes.marks, typed.puzzle.board))
    return typed


def _with_rules(typed: TypedPuzzle, rules: Sequence[Rule]) -> TypedPuzzle:
    """A new rule accounts for marks that weren't read, and naming a rule that was guessed confirms it."""
    ruled = replace(typed.puzzle, rules=(*typed.puzzle.rules, *rules))
    answered = {rule.name for rule in rules} | ({""} if ruled != typed.puzzle else set())
    doubts = tuple(doubt for doubt in typed.doubts if doubt.about != "rule" or doubt.used not in answered)
    return replace(typed, puzzle=ruled, doubts=doubts, unsure=typed.unsure and bool(doubts or not typed.doubts))


def _entries(rows: Iterable[Iterable[int]], puzzle: Puzzle) -> Grid:
    """A whole board will do, with the clues in it."""
    grid, givens = checked_values(rows, puzzle.board, "entries"), puzzle.givens
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if givens[r][c] and value not in (0, givens[r][c]):
                raise invalid(f"The entries change the clue in {cell_name((r, c))}. Put 0 there, or correct the clue.")
    return tuple(tuple(0 if givens[r][c] else value for c, value in enumerate(row)) for r, row in enumerate(grid))


def _marks(rows: Marks, board: Board) -> list[int]:
    try:
        bits = [[_bits(list(cell)) if isinstance(cell, Iterable) else cell or 0 for cell in row] for row in rows]
    except (TypeError, ValueError):
        bits = [[-1] * board.columns] * board.rows
    grid = checked_grid(bits, board.rows, board.columns, "marks")
    if not all(0 <= cell < 1 << board.digits for row in grid for cell in row):
        shape = f"{board.rows} rows of {board.columns} cells"
        raise invalid(f"The marks must be {shape}, each with some values from 1 to {board.digits}.")
    return [cell for row in grid for cell in row]


def _bits(values: list[int]) -> int:
    """Negative if a value repeats, as in a row of flags, which would pass for the value 1."""
    return bits_of(values) if len(set(values)) == len(values) else -1


def _corrected(typed: TypedPuzzle, corrections: Sequence[Correction], time_limit: float) -> TypedPuzzle:
    first, typed = typed, reduce(with_correction, corrections, typed)
    if typed.puzzle != first.puzzle:
        # The reader may have overruled other clues to make up for the one that it misread.
        as_seen = reduce(with_correction, filter(None, (undoing(each, typed.puzzle) for each in typed.doubts)), typed)
        if as_seen != typed and find_solutions(as_seen.puzzle, time_limit=time_limit).status == "solved":
            typed = as_seen
    elif not first.unsure or all(doubt in typed.doubts or _is_on_an_entry(doubt) for doubt in first.doubts):
        return typed  # A reading can be unsure for causes that no doubt names, and nothing new is known of its clues.
    firm = firm_part(typed.puzzle, typed.doubts)
    rests_on_a_doubt = firm != typed.puzzle and not (
        firm and find_solutions(firm, time_limit=time_limit).status == "solved"
    )
    return replace(typed, unsure=rests_on_a_doubt or (first.unsure and not first.doubts))


def _is_on_an_entry(doubt: Doubt) -> bool:
    return doubt.used_digit.is_entry and doubt.seen_digit.is_entry
