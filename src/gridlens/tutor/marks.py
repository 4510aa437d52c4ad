"""What a player's pencil marks show. They may be partial, stale or misread, so no deduction starts from them."""

from collections.abc import Collection

from gridlens.model import Cell
from gridlens.results import Answer

_LEAST_RIGHT = 0.85
"""Lists of candidates nearly all have their cell's digit. Of marks for a digit's two places, only half do."""
_LEAST_MARKED = 0.8


def listed_cells(answer: Answer) -> set[Cell]:
    """The empty cells whose marks are a list of all that the player thinks possible there, and include the digit."""
    marked = _marked(answer)
    right = {cell for cell, marks in marked.items() if _has_its_digit(answer, cell, marks)}
    several = sum(marks.bit_count() > 1 for marks in marked.values())
    return right if len(right) >= _LEAST_RIGHT * len(marked) and 2 * several >= len(marked) else set()


def lost_marks(answer: Answer, wrong: Collection[Cell]) -> tuple[Cell, ...]:
    """Where the marks are clearly full lists, those that lack their digit, unless a `wrong` entry is the cause."""
    if answer.status != "solved" or not answer.solution or not (listed := listed_cells(answer)):
        return ()
    marked, solution, peers = _marked(answer), answer.solution, answer.puzzle.peers()
    if len(marked) < _LEAST_MARKED * len(_empty(answer)):
        return ()
    misled = {(r, c) for y, x in wrong for r, c in peers[y, x] if answer.entries[y][x] == solution[r][c]}
    return tuple(sorted(marked.keys() - listed - misled - answer.doubted_cells))


def _empty(answer: Answer) -> list[Cell]:
    return [(r, c) for r, c in answer.puzzle.board.cells if not answer.puzzle.givens[r][c] and not answer.entries[r][c]]


def _marked(answer: Answer) -> dict[Cell, int]:
    return {(r, c): answer.marks[r][c] for r, c in _empty(answer) if answer.marks[r][c]} if answer.marks else {}


def _has_its_digit(answer: Answer, cell: Cell, marks: int) -> bool:
    return bool(answer.solution and marks >> answer.solution[cell[0]][cell[1]] - 1 & 1)
