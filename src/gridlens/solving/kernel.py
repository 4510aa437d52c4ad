"""A compiled solver for classic 9×9 Sudoku in bulk. Importing it needs Numba, and compiles it or loads it from disk.

A *band* is three rows: 27 cells, so a set of them is one integer, with bit `9 * row + column` for each. A *board* is
30 such sets. At *slot* `9 * band + digit - 1` are the cells of that band where the digit may stand, and at
`_OPEN + band` are the band's cells that are not yet settled.

A *triad* is the three cells that a row shares with a box. A digit takes three of a band's nine triads, one in each row
and one in each box, which it can do in only six ways. So one look-up, by the triads where the digit is still possible,
applies every hidden single and locked candidate of the band. A slot that has lost cells since its last look-up is
*stale*. When none is, the cells with one candidate are filled, and when there are none of those, the search guesses.
"""

from collections.abc import Callable
from itertools import permutations
from typing import cast

import numpy as np
from numba import njit, types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import register_jitable
from numpy.typing import NDArray

GAVE_UP = 3
"""The count of a puzzle that was still undecided after the most guesses allowed."""

_MAX_GUESSES = 50_000

_Digits = NDArray[np.uint8]
_Masks = NDArray[np.uint32]

_ROW = 0o777
_BOX = 0o007_007_007
_COLUMN = 0o001_001_001
_BAND = 0o777_777_777
_ALL_SLOTS = (1 << 27) - 1
_OPEN = 27
_BOARD_LENGTH = 32
_DEAD_END = -1
_SOLVED = -2


def _table(entry: Callable[[int], int], length: int = 512) -> _Masks:
    return np.array([entry(index) for index in range(length)], np.uint32)


def _triads_of_row(cells: int) -> int:
    return sum(1 << box for box in range(3) if cells >> 3 * box & 7)


_WAYS = [[3 * row + box for row, box in enumerate(boxes)] for boxes in permutations(range(3))]


def _usable_cells(triads: int) -> int:
    usable = {triad for way in _WAYS if all(triads >> triad & 1 for triad in way) for triad in way}
    return sum(7 << 3 * triad for triad in usable)


def _cells_left_elsewhere(columns: int) -> int:
    taken = sum(part for box in range(3) if (part := columns & 7 << 3 * box).bit_count() == 1)
    return _BAND & ~(taken * _COLUMN)


def _cells_left_beside(cell: int) -> int:
    row, column = divmod(cell, 9)
    return _BAND & ~(_ROW << 9 * row | _BOX << column // 3 * 3) | 1 << cell


_TRIADS = _table(_triads_of_row)
_USABLE = _table(_usable_cells)
_LEFT_ELSEWHERE = _table(_cells_left_elsewhere)
_LEFT_BESIDE = _table(_cells_left_beside, 27)
_LONE = _table(lambda cells: cells if cells.bit_count() == 1 else 0)

_compiled = register_jitable(_nrt=False, forceinline=True)


@_compiled
def _set_up(board: _Masks, givens: _Digits, scratch: _Masks) -> None:
    for band in range(3):
        for digit in range(10):
            scratch[digit] = 0
            scratch[10 + digit] = _BAND
        for cell in range(27):
            digit = givens[27 * band + cell]
            scratch[digit] |= 1 << cell
            scratch[10 + digit] &= _LEFT_BESIDE[cell]
        board[_OPEN + band] = scratch[0]
        for digit in range(9):
            board[9 * band + digit] = (scratch[0] | scratch[1 + digit]) & scratch[11 + digit]


@_compiled
def _keep(board: _Masks, slot: int, cells: int) -> int:
    before = board[slot]
    board[slot] = before & cells
    return (before & ~cells != 0) << slot


@_compiled
def _refresh(board: _Masks, stale: int) -> bool:
    slot = 0
    while stale:
        slot = trailing_zeros((stale | stale << 27) >> slot << slot)
        slot = slot - 27 if slot >= 27 else slot
        slot &= 31
        cells = np.int64(board[slot])
        cells &= _USABLE[
            (_TRIADS[cells & _ROW] | _TRIADS[cells >> 9 & _ROW] << 3 | _TRIADS[cells >> 18 & _ROW] << 6) & _ROW
        ]
        if not cells:
            return False
        top, middle, bottom = cells & _ROW, cells >> 9 & _ROW, cells >> 18 & _ROW
        left = np.int64(_LEFT_ELSEWHERE[top | middle | bottom])
        stale |= _keep(board, (slot + 9 if slot < 18 else slot - 18) & 31, left)
        stale |= _keep(board, (slot - 9 if slot >= 9 else slot + 18) & 31, left)
        band = slot // 9
        settled = np.int64(_LONE[top] | _LONE[middle] << 9 | _LONE[bottom] << 18) & board[_OPEN + band]
        if settled:
            board[_OPEN + band] ^= settled
            for digit in range(9):
                stale |= _keep(board, 9 * band + digit, ~settled)
        board[slot] = cells
        stale &= ~(1 << slot)
    return True


@_compiled
def _slot_of(board: _Masks, band: int, cell: int) -> int:
    digits = 0
    for digit in range(9):
        digits |= (board[9 * band + digit] >> cell & 1) << digit
    return (9 * band + trailing_zeros(digits)) & 31


@_compiled
def _fill_singles(board: _Masks, pairs: _Masks) -> int:
    stale = 0
    for band in range(3):
        once = twice = thrice = 0
        for digit in range(9):
            cells = board[9 * band + digit]
            thrice |= twice & cells
            twice |= once & cells
            once |= cells
        if once != _BAND:
            return _DEAD_END
        pairs[band] = twice & ~thrice
        singles = board[_OPEN + band] & ~twice
        while singles:
            cell = trailing_zeros(singles) & 31
            singles &= singles - 1
            slot = _slot_of(board, band, cell)
            if not board[slot] >> cell & 1:
                return _DEAD_END
            board[slot] &= _LEFT_BESIDE[cell]
            stale |= 1 << slot
    return stale


@_compiled
def _choose(board: _Masks, pairs: _Masks) -> tuple[int, int]:
    for band in range(3):
        if pairs[band]:
            return band, trailing_zeros(np.int64(pairs[band]))
    for band in range(3):
        if board[_OPEN + band]:
            return band, trailing_zeros(np.int64(board[_OPEN + band]))
    return 0, 0


@_compiled
def _write(board: _Masks, solution: _Digits) -> None:
    for band in range(3):
        for digit in range(9):
            cells = np.int64(board[9 * band + digit])
            for _ in range(3):
                solution[27 * band + trailing_zeros(cells)] = digit + 1
                cells &= cells - 1


def _solve_all(
    givens: _Digits, counts: _Digits, solutions: _Digits, boards: _Masks, scratch: _Masks, max_guesses: int
) -> None:
    for puzzle in range(len(givens)):
        _set_up(boards[0], givens[puzzle], scratch)
        depth = count = guesses = 0
        stale = _ALL_SLOTS
        while depth >= 0 and count < 2:
            board = boards[depth]
            alive = _refresh(board, stale)
            if alive and board[_OPEN] | board[_OPEN + 1] | board[_OPEN + 2]:
                stale = _fill_singles(board, scratch)
                if stale > 0:
                    continue
                if stale == 0:
                    guesses += 1
                    if guesses > max_guesses:
                        count = GAVE_UP
                        break
                    band, cell = _choose(board, scratch)
                    slot = _slot_of(board, band, cell)
                    depth += 1
                    for at in range(_BOARD_LENGTH):
                        boards[depth, at] = board[at]
                    boards[depth, slot] &= _LEFT_BESIDE[cell]
                    board[slot] ^= 1 << cell
                    board[30] = stale = 1 << slot
                    continue
            elif alive:
                if not count:
                    _write(board, solutions[puzzle])
                count += 1
            depth -= 1
            stale = boards[depth, 30]
        counts[puzzle] = count


def _compile() -> Callable[..., None]:
    givens = types.Array(types.uint8, 2, "C", readonly=True)
    signature = types.void(
        givens, types.uint8[::1], types.uint8[:, ::1], types.uint32[:, ::1], types.uint32[::1], types.int64
    )
    try:
        return njit(signature, nogil=True, _nrt=False, no_cfunc_wrapper=True, cache=True)(_solve_all)
    except Exception:
        return njit(signature, nogil=True, _nrt=False, no_cfunc_wrapper=True)(_solve_all)


_kernel = _compile()


def solve_many(givens: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    counts = np.zeros(len(givens), np.uint8)
    solutions = np.zeros_like(givens)
    _kernel(givens, counts, solutions, np.zeros((82, _BOARD_LENGTH), np.uint32), np.zeros(32, np.uint32), _MAX_GUESSES)
    return counts, solutions
