"""Unequal, which is Futoshiki: each cell's given or 0, a letter for each neighbour that is smaller, and a comma.

In its Adjacent mode, the letters point at all the neighbours that differ by 1.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from gridlens.formats.tatham.packing import damaged
from gridlens.formats.writing import NoRoomError, check_held
from gridlens.model import Cell, Puzzle, Rule, cell_name, check_size, grid_from_values
from gridlens.model.board import moved
from gridlens.model.rules.negatives import NonConsecutive
from gridlens.model.rules.pairs import Difference, GreaterThan, Pair

ADJACENT = ("latin", Difference.name, NonConsecutive.name)
_STEPS = {"u": (-1, 0), "r": (0, 1), "d": (1, 0), "l": (0, -1)}
_CELL = re.compile("([0-9]{1,2})([urdl]{0,4})")
_SIGNED = re.compile(r"(?=[\d,]*+[urdl]{1,4},)(?:\d\d?[urdl]{0,4},){3}")
_SMALLEST = 3


def is_id(description: str, size: int, *, starts_line: bool) -> bool:
    """With no sign, it may as well be a label's number and a Sudoku."""
    is_whole = starts_line and re.match(rf"(?:\d\d?,){{{size**2}}}(?!\d\d?\b)", description)
    return bool(_SIGNED.match(f"{description},") or (size >= _SMALLEST and is_whole))


def read(size: int, parts: Sequence[str], *, is_adjacent: bool) -> Puzzle:
    check_size("futoshiki", size)
    cells = [cell for cell in takewhile(bool, map(_CELL.fullmatch, parts)) if cell]
    if len(cells) != size**2:
        raise damaged(f"This Unequal ID has {len(cells)} cells, but a {size}×{size} board has {size**2}")
    pairs = [_pair(divmod(at, size), letter, size) for at, cell in enumerate(cells) for letter in cell[2]]
    rules: list[Rule] = [*map(GreaterThan, pairs)]
    if is_adjacent:
        if lone := next((pair for pair in pairs if pair[::-1] not in pairs), None):
            raise damaged(f"{cell_name(lone[0])} is marked as adjacent to {cell_name(lone[1])}, but not the other way")
        rules = [*(Difference(pair) for pair in pairs if pair[0] < pair[1]), NonConsecutive()]
    givens = grid_from_values([int(cell[1]) for cell in cells], size)
    return Puzzle(kind="latin" if is_adjacent else "futoshiki", size=size, givens=givens, rules=tuple(rules))


def _pair(cell: Cell, letter: str, size: int) -> tuple[Cell, Cell]:
    other = moved(cell, _STEPS[letter])
    if not 0 <= min(other) <= max(other) < size:
        raise damaged(f"The {letter.upper()} of {cell_name(cell)} points off the board")
    return cell, other


def write(puzzle: Puzzle) -> str:
    is_adjacent = puzzle.kind == "latin"
    check_held(puzzle, ADJACENT if is_adjacent else ["futoshiki"])
    if puzzle.size < _SMALLEST:
        raise NoRoomError(f"a {puzzle.board} board")
    pairs = {rule.cells for rule in puzzle.rules if isinstance(rule, Pair)}
    reverses = {pair[::-1] for pair in pairs}
    if is_adjacent:
        if not any(isinstance(rule, NonConsecutive) for rule in puzzle.rules):
            raise NoRoomError("a Latin square without the non-consecutive rule")
        if any(isinstance(rule, Difference) and rule.value != 1 for rule in puzzle.rules):
            raise NoRoomError("a difference other than 1")
        pairs |= reverses
    elif pairs & reverses:
        raise NoRoomError("two signs on one edge")
    cells = ""
    for cell in puzzle.board.cells:
        letters = (letter for letter, step in _STEPS.items() if (cell, moved(cell, step)) in pairs)
        cells += f"{puzzle.givens[cell[0]][cell[1]]}{''.join(letters).upper()},"
    return f"{puzzle.size}{'a' * is_adjacent}:{cells}"
