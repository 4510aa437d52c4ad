"""Read one board as a Sudoku, or say why it is none."""

from dataclasses import replace
from typing import Literal

import numpy as np

from gridlens.puzzle import Puzzle, box_shapes
from gridlens.reading.digits import Digits, read_digits
from gridlens.reading.repair import judge
from gridlens.reading.values import Reading
from gridlens.vision.values import Board, Floats

Refusal = Literal["cages", "regions", "variant", "shape", "empty", "illegible"]

_LEAST_CLUES = 0.1  # of the cells
_FIRM_LATTICE = 0.55


def read_sudoku(board: Board, time_limit: float, *, insist: bool) -> Reading | Refusal:
    """`insist` is for a user who has said that this is a Sudoku."""
    size, digits = board.lattice.size, read_digits(board)
    other_rules = 0.0 if insist else _other_rules(board)
    refusal = _other_kind(board) if other_rules >= 1 else _no_sudoku(board, digits)
    if refusal:
        return refusal
    box = max(box_shapes(size), key=lambda shape: _agreement(board, shape))
    puzzle = Puzzle(kind="sudoku", size=size, givens=digits.givens(), box=box)
    verdict = judge(digits.changes(), lambda changes: replace(puzzle, givens=digits.givens(changes)), time_limit)
    # Faint signs of another kind are believed only when the board doesn't work as a plain Sudoku.
    if other_rules >= 0.4 and (verdict.status != "solved" or verdict.repairs):
        return _other_kind(board)
    shaky = digits.foreign.max() > 0.5 or (verdict.repairs and board.lattice.evidence < _FIRM_LATTICE)
    return Reading(
        board=board,
        puzzle=replace(puzzle, givens=digits.givens(verdict.repairs)),
        entries=digits.entries(verdict.repairs),
        alphabet=digits.alphabet,
        status="unsure" if verdict.status == "solved" and shaky else verdict.status,
        solution=verdict.solution,
        doubts=digits.doubts(verdict),
    )


def _no_sudoku(board: Board, digits: Digits) -> Refusal | None:
    written = digits.values[:, 0] < 0.5
    if np.count_nonzero(digits.likeliest) < max(4, _LEAST_CLUES * len(written)):
        return "empty"
    if digits.foreign[written].mean() > 0.12 or digits.values[written].max(axis=1).mean() < 0.72:
        return "illegible"
    return None if box_shapes(board.lattice.size) else "shape"


def _signs(board: Board) -> dict[Refusal, float]:
    """How strongly the board shows each kind of other rule, where 1 is beyond doubt."""
    size = board.lattice.size
    stray_walls = min(
        (float(((_inner_walls(board) > 0.7) & ~_box_walls(size, box)).sum()) for box in box_shapes(size)), default=0
    )
    return {
        "cages": float((board.caged > 0.7).mean()) / 0.25,
        "regions": stray_walls / (0.22 * size * size),
        "variant": float((board.marked > 0.7).sum()) / size,
    }


def _other_rules(board: Board) -> float:
    return max(_signs(board).values())


def _other_kind(board: Board) -> Refusal:
    signs = _signs(board)
    return "cages" if signs["cages"] >= 0.6 else max(signs, key=signs.__getitem__)


def _inner_walls(board: Board) -> Floats:
    """The walls between rows and those between columns, each judged from both of its sides."""
    top, right, bottom, left = np.moveaxis(board.walls, -1, 0)
    return np.stack([bottom[:-1] + top[1:], (right[:, :-1] + left[:, 1:]).T]) / 2


def _box_walls(size: int, box: tuple[int, int]) -> Floats:
    return np.stack([np.arange(1, size) % side == 0 for side in box])[..., None]


def _agreement(board: Board, box: tuple[int, int]) -> float:
    walls = _inner_walls(board)
    return float(np.where(_box_walls(board.lattice.size, box), walls, 1 - walls).sum())
