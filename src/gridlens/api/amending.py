"""What a caller adds to a puzzle as it was read: rules, corrections, entries and marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from gridlens.formats.marks import bits_of, with_marks
from gridlens.formats.values import TypedPuzzle
from gridlens.model import Board, Cage, Cell, Grid, Operator, Puzzle, cell_name, checked_values, number_alphabet
from gridlens.model.board import moved
from gridlens.model.checks import checked_grid, invalid
from gridlens.model.rules.kakuro import ACROSS, DOWN
from gridlens.reading.settings import Marks, Settings
from gridlens.results import Doubt, Finding
from gridlens.solving import find_solutions

_CLUE = re.compile(r"([0-9]{1,9}) ?([-+*/?]?)")
_SIGNS = str.maketrans("x×÷:−–", "**//--")


def typed_from(finding: Finding) -> TypedPuzzle:
    """A finding of any sort, as it is read back from its JSON."""
    unsure = finding.status == "unsure" or (bool(finding.doubts) and finding.status != "solved")
    return TypedPuzzle(finding.puzzle, finding.entries, finding.alphabet, finding.marks, finding.doubts, unsure)


def amended(typed: TypedPuzzle, changes: Settings) -> TypedPuzzle:
    puzzle = typed.puzzle
    if changes.rules and (ruled := replace(puzzle, rules=(*puzzle.rules, *changes.rules))) != puzzle:
        doubts = tuple(doubt for doubt in typed.doubts if doubt.about != "rule" or doubt.used)
        typed = replace(typed, puzzle=ruled, doubts=doubts, unsure=typed.unsure and bool(doubts or not typed.doubts))
    if changes.entries is not None:
        doubts = tuple(doubt for doubt in typed.doubts if not doubt.used_digit.is_entry)
        corrected = _with_texts(typed, changes.corrections).puzzle
        typed = replace(typed, entries=_entries(changes.entries, corrected), doubts=doubts)
    if changes.corrections:
        typed = _corrected(typed, changes.corrections, changes.time_limit)
    if changes.marks is not None:
        typed = with_marks(replace(typed, marks=None), _marks(changes.marks, puzzle.board))
    return typed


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


def _corrected(typed: TypedPuzzle, corrections: Sequence[tuple[Cell, str]], time_limit: float) -> TypedPuzzle:
    first, typed = typed, _with_texts(typed, corrections)
    if typed.puzzle != first.puzzle:
        # The reader may have overruled other clues to make up for the one that it misread.
        as_seen = typed
        for doubt in filter(_overrules_a_clue, typed.doubts):
            as_seen = _with_text(as_seen, doubt.cells[0], f"given {doubt.seen}" if doubt.is_on_a_digit else doubt.seen)
        if as_seen != typed and find_solutions(as_seen.puzzle, time_limit=time_limit).status == "solved":
            typed = as_seen
    elif not first.unsure or all(doubt in typed.doubts or _is_on_an_entry(doubt) for doubt in first.doubts):
        return typed  # A reading can be unsure for causes that no doubt names, and nothing new is known of its clues.
    firm = Finding(puzzle=typed.puzzle, status="unsure", entries=(), alphabet=(), doubts=typed.doubts).undoubted_puzzle
    rests_on_a_doubt = firm != typed.puzzle and find_solutions(firm, time_limit=time_limit).status != "solved"
    return replace(typed, unsure=rests_on_a_doubt or (first.unsure and not first.doubts))


def _is_on_an_entry(doubt: Doubt) -> bool:
    return doubt.used_digit.is_entry and doubt.seen_digit.is_entry


def _overrules_a_clue(doubt: Doubt) -> bool:
    if doubt.is_on_a_digit:
        return doubt.is_repair and bool(doubt.seen) and not doubt.seen_digit.is_entry
    return doubt.about == "clue" and doubt.is_repair and bool(doubt.used) and bool(_CLUE.fullmatch(doubt.seen))


def _with_texts(typed: TypedPuzzle, corrections: Sequence[tuple[Cell, str]]) -> TypedPuzzle:
    for cell, text in corrections:
        typed = _with_text(typed, cell, text)
    return typed


def _with_text(typed: TypedPuzzle, cell: Cell, text: str) -> TypedPuzzle:
    """`text` is a cage's clue if the cell has a cage, else its given; or it says which: `entry 7`, `given 7`."""
    puzzle, (row, column) = typed.puzzle, cell
    if puzzle.kind == "kakuro" and "\\" in text:
        return replace(typed, puzzle=_with_sums(puzzle, cell, text))
    if cell in puzzle.board.holes:
        remedy = "Give its sums, down and across, as 23\\12." if puzzle.cages else "Correct a cell of a grid."
        raise invalid(f"{cell_name(cell)} holds no digit. {remedy}")
    if cell not in puzzle.board:
        raise invalid(f"{cell_name(cell)} is off the {puzzle.board} board. Correct a cell that is on it.")
    role, _, symbol = text.lower().rpartition(" ") if re.match("(?i)entry |given ", text) else ("", "", text)
    cage = next((cage for cage in puzzle.cages if cell in cage.cells and puzzle.kind != "kakuro"), None)
    if cage and not role and (clue := _CLUE.fullmatch(text.lower().translate(_SIGNS))):
        op = cast(Operator, "=" if len(cage.cells) == 1 else clue[2] or cage.op)
        cages = tuple(replace(cage, op=op, target=int(clue[1])) if each is cage else each for each in puzzle.cages)
        doubts = tuple(doubt for doubt in typed.doubts if not (doubt.about == "clue" and cell in doubt.cells))
        return replace(typed, puzzle=replace(puzzle, cages=cages), doubts=doubts)
    alphabet = typed.alphabet or number_alphabet(puzzle.board.digits)
    values = {"": 0, ".": 0, "0": 0} | {each.lower(): value for value, each in enumerate(alphabet, 1)}
    if (value := values.get(symbol.lower())) is None:
        clue_form = "a cage's clue such as 10+, " * bool(cage)
        remedy = f"Give {clue_form}{alphabet[0]} to {alphabet[-1]}, nothing for a blank, or 'entry {alphabet[0]}'."
        raise invalid(f"{cell_name(cell)} can't hold {text!r:.40}. {remedy}")

    def put(grid: Grid, digit: int) -> Grid:
        return (*grid[:row], (*grid[row][:column], digit, *grid[row][column + 1 :]), *grid[row + 1 :])

    is_entry = role.strip() == "entry"
    return replace(
        typed,
        puzzle=replace(puzzle, givens=put(puzzle.givens, 0 if is_entry else value)),
        entries=put(typed.entries or puzzle.board.empty_grid, value if is_entry else 0),
        doubts=tuple(doubt for doubt in typed.doubts if not (doubt.is_on_a_digit and cell in doubt.cells)),
    )


def _with_sums(kakuro: Puzzle, block: Cell, text: str) -> Puzzle:
    """`text` is the sum down, a backslash and the sum across. One that is left out stays as it is."""
    if not (sums := re.fullmatch(r"([0-9]{0,2}) ?\\ ?([0-9]{0,2})", text)) or block not in kakuro.board.holes:
        raise invalid(f"{cell_name(block)} can't hold {text!r:.40}. A block takes its sums as 23\\12, 23\\ or \\12.")
    for total, step in zip(sums.groups(), (DOWN, ACROSS), strict=True):
        run = kakuro.board.ray(moved(block, step), step)
        if total and not run:
            raise invalid(f"No run {'down' if step == DOWN else 'across'} begins at {cell_name(block)}. Leave it out.")
        if total:
            others = (cage for cage in kakuro.cages if set(cage.cells) != set(run))
            kakuro = replace(kakuro, cages=(*others, Cage(run, "+", int(total))))
    return kakuro
