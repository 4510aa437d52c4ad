"""A compiled solver for classic 9×9 Sudoku in bulk. Importing it needs Numba, and compiles it or loads it from disk.

A *band* is three rows: 27 cells, so a set of them is one integer, with bit `9 * row + column` for each. A *board* is
30 such sets. At *slot* `9 * band + digit - 1` are the cells of that band where the digit may stand, and at
`_OPEN + band` are the band's cells that are not yet settled.

A *triad* is the three cells that a row shares with a box. A digit takes three of a band's nine triads, one in each row
and one in each box, which it can do in only six ways. So one look-up, by the triads where the digit is still possible,
applies the hidden singles and locked candidates of the whole band. A slot that has lost cells since its last look-up
is *stale*. When none is, cells with one candidate are filled, and when there are none of those, the search guesses.

The first run pays for compiling, so the compiled functions keep to integers and loops, and allocate nothing. They and
their tables share this file because Numba's cache notices changes to one file only.
"""

from collections.abc import Callable
from itertools import permutations
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numba import njit, types
from numba.core.cgutils import false_bit
from numba.extending import intrinsic
from numpy.typing import NDArray

GAVE_UP = 3
"""The count of a puzzle that is still undecided after the most guesses allowed."""

_MAX_GUESSES = 50_000

_Bytes = NDArray[np.uint8]
_Sets = NDArray[np.int64]

# Sets of a band's cells. Three octal digits are a row, and one is a triad.
_BAND = 0o777_777_777
_ROW = 0o000_000_777
_BOX = 0o007_007_007
_COLUMN = 0o001_001_001

_SLOTS = 27
_OPEN = 27
_RULED_OUT = 30  # beside the 30 sets, a board that waits for a guess to fail notes the slot that it has left stale
_BOARD_LENGTH = 31
_MAX_BOARDS = 82  # each guess settles a cell
_CONTRADICTION = -1

_SIX_WAYS = [[3 * row + box for row, box in enumerate(boxes)] for boxes in permutations(range(3))]


def _triads_of_row(cells: int) -> int:
    return sum(1 << box for box in range(3) if cells >> 3 * box & 7)


def _usable_cells(triads: int) -> int:
    """The cells of those `triads` that are part of a way to place a digit. Empty if no way is left."""
    usable = {triad for way in _SIX_WAYS if all(triads >> triad & 1 for triad in way) for triad in way}
    return sum(7 << 3 * triad for triad in usable)


def _cells_left_elsewhere(columns: int) -> int:
    """Where a digit may stand in other bands, given its `columns` in this one: a box with only one takes it."""
    by_box = [columns & 7 << 3 * box for box in range(3)]
    return _BAND & ~(_COLUMN * sum(column for column in by_box if column.bit_count() == 1))


def _peers_in_band(cell: int) -> int:
    row, column = divmod(cell, 9)
    return (_ROW << 9 * row | _BOX << column // 3 * 3) & ~(1 << cell)


def _table(length: int, entry: Callable[[int], int]) -> _Sets:
    return np.array([entry(index) for index in range(length)], np.int64)


_TRIADS = _table(512, _triads_of_row)
_USABLE = _table(512, _usable_cells)
_LEFT_ELSEWHERE = _table(512, _cells_left_elsewhere)
_IF_ALONE = _table(512, lambda cells: cells if cells.bit_count() == 1 else 0)
_PEERS = _table(27, _peers_in_band)
_COLUMN_OF = _table(27, lambda cell: (_COLUMN << 27 | _COLUMN) << cell % 9)  # in two bands, side by side

# What is not needed is not compiled: reference counts, a wrapper for C, array expressions and checks for division by 0.
_LEAN: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "no_rewrites": True, "error_model": "numpy"}

if TYPE_CHECKING:
    _Function = TypeVar("_Function")

    def _compiled(function: _Function) -> _Function: ...
    def _lowest(members: int) -> int: ...
    def _size(members: int) -> int: ...

else:
    _compiled = njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)

    @intrinsic
    def _lowest(_typing, members):
        """The lowest member of a set, or 64 for the empty set."""
        return types.int64(types.int64), lambda _context, builder, _signature, values: builder.cttz(*values, false_bit)

    @intrinsic
    def _size(_typing, members):
        return types.int64(types.int64), lambda _context, builder, _signature, values: builder.ctpop(*values)


@_compiled
def _set_up(board: _Sets, givens: _Bytes) -> None:
    """A given that clashes with an earlier one takes that one's place, and so leaves a cell with no candidate."""
    for band in range(3):
        filled = 0
        for cell in range(27):
            filled |= (givens[27 * band + cell] != 0) << cell
        board[_OPEN + band] = _BAND ^ filled
        for slot in range(9 * band, 9 * band + 9):
            board[slot] = _BAND ^ filled
        while filled:
            cell = _lowest(filled)
            filled &= filled - 1
            slot = 9 * band + givens[27 * band + cell] - 1
            board[slot] = board[slot] & ~_PEERS[cell] | 1 << cell


@_compiled
def _keep(board: _Sets, slot: int, cells: int) -> int:
    """Narrow a slot to `cells`, and give the set of slots that became stale: this one or none."""
    before: int = board[slot]
    board[slot] = before & cells
    return (before & ~cells != 0) << slot


@_compiled
def _refresh(board: _Sets, stale: int) -> bool:
    """Look up stale slots until none is left. False if a digit has no way left in some band."""
    slot = 0
    while stale:
        # Going round lets a slot gather several losses before its next turn.
        slot = _lowest(stale >> slot << slot or stale)
        cells = board[slot]
        triads = _TRIADS[cells & _ROW] | _TRIADS[cells >> 9 & _ROW] << 3 | _TRIADS[cells >> 18 & _ROW] << 6
        cells &= _USABLE[triads & 0o777]  # a mask spares the test for a negative index
        if not cells:
            return False
        top, middle, bottom = cells & _ROW, cells >> 9 & _ROW, cells >> 18 & _ROW
        left = _LEFT_ELSEWHERE[top | middle | bottom]
        stale |= _keep(board, (slot + 9) % _SLOTS, left) | _keep(board, (slot + 18) % _SLOTS, left)
        band = slot // 9
        settled = (_IF_ALONE[top] | _IF_ALONE[middle] << 9 | _IF_ALONE[bottom] << 18) & board[_OPEN + band]
        if settled:
            board[_OPEN + band] ^= settled
            for digit in range(9):
                stale |= _keep(board, 9 * band + digit, ~settled)
        board[slot] = cells
        stale &= ~(1 << slot)
    return True


@_compiled
def _first_slot(board: _Sets, band: int, cell: int) -> int:
    """The slot of a cell's lowest candidate. With no candidate it is beyond all slots."""
    digits = 0
    for digit in range(9):
        digits |= (board[9 * band + digit] >> cell & 1) << digit
    return 9 * band + _lowest(digits)


@_compiled
def _fill_singles(board: _Sets, pairs: _Sets) -> int:
    """Fill the cells with one candidate and give the stale slots. Those with two are noted in `pairs`, by band."""
    stale = 0
    for band in range(3):
        once = twice = thrice = 0
        for digit in range(9):
            cells = board[9 * band + digit]
            thrice |= twice & cells
            twice |= once & cells
            once |= cells
        if once != _BAND:
            return _CONTRADICTION
        pairs[band] = twice & ~thrice
        singles = board[_OPEN + band] & ~twice
        while singles:
            cell = _lowest(singles)
            singles &= singles - 1
            slot = _first_slot(board, band, cell)
            if slot >= _SLOTS:
                return _CONTRADICTION
            board[slot] &= ~_PEERS[cell]
            stale |= 1 << slot
    return stale


@_compiled
def _cell_to_guess(board: _Sets, pairs: _Sets) -> tuple[int, int]:
    """The band and cell of the pair with the most open peers, or of any open cell if there is no pair."""
    best_band = best_cell = most = -1
    for band in range(3):
        here = board[_OPEN + band]
        elsewhere = board[_OPEN + (band + 1) % 3] << 27 | board[_OPEN + (band + 2) % 3]
        if here and most < 0:
            best_band, best_cell = band, _lowest(here)
        cells = pairs[band]
        while cells:
            cell = _lowest(cells)
            cells &= cells - 1
            peers = _size(here & _PEERS[cell]) + _size(elsewhere & _COLUMN_OF[cell])
            if peers >= most:
                best_band, best_cell, most = band, cell, peers
    return best_band, best_cell


@_compiled
def _guess(board: _Sets, trial: _Sets, pairs: _Sets) -> int:
    """Make `trial` a copy with a guess placed, rule that guess out on `board`, and give the slots stale in both."""
    band, cell = _cell_to_guess(board, pairs)
    slot = _first_slot(board, band, cell)
    for at in range(_OPEN + 3):
        trial[at] = board[at]
    trial[slot] &= ~_PEERS[cell]
    board[slot] ^= 1 << cell
    board[_RULED_OUT] = 1 << slot
    return 1 << slot


@_compiled
def _write(board: _Sets, solution: _Bytes) -> None:
    for slot in range(_SLOTS):
        band, cells = slot // 9, board[slot]
        for _ in range(3):
            solution[27 * band + _lowest(cells)] = slot - 9 * band + 1
            cells &= cells - 1


def _search(givens: _Bytes, counts: _Bytes, solutions: _Bytes, boards: _Sets, pairs: _Sets, max_guesses: int) -> None:
    """Search each puzzle depth first, up to its second solution. `boards` is the stack."""
    for puzzle in range(len(givens)):
        _set_up(boards[0], givens[puzzle])
        stale = (1 << _SLOTS) - 1
        depth = count = guesses = 0
        while count < 2:
            board = boards[depth]
            if _refresh(board, stale):
                if board[_OPEN] | board[_OPEN + 1] | board[_OPEN + 2]:
                    stale = _fill_singles(board, pairs)
                    if not stale:
                        if guesses == max_guesses:
                            count = GAVE_UP
                            break
                        guesses += 1
                        depth += 1
                        stale = _guess(board, boards[depth], pairs)
                    if stale != _CONTRADICTION:
                        continue
                else:
                    _write(board, solutions[puzzle])
                    count += 1
            if not depth:
                break
            depth -= 1
            stale = boards[depth, _RULED_OUT]
        counts[puzzle] = count


def _compile() -> Callable[..., None]:
    givens = types.Array(types.uint8, 2, "C", readonly=True)
    arguments = (givens, types.uint8[::1], types.uint8[:, ::1], types.int64[:, ::1], types.int64[::1], types.int64)
    try:
        return njit(arguments, cache=True, nogil=True, **_LEAN)(_search)
    except Exception:
        # No folder can be written, the disk is full or the cache is damaged: each raises something else.
        return njit(arguments, nogil=True, **_LEAN)(_search)


_compiled_search = _compile()


def solve_many(
    givens: NDArray[np.uint8], max_guesses: int = _MAX_GUESSES
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The count of solutions and a solution for each row of `givens`: 81 digits, with 0 for a blank.

    A count is 0, 1, 2 for two or more, or `GAVE_UP`. The solution means something only where it is 1 or 2.
    Threads may call this at the same time, and then run in parallel.
    """
    # Compiled code checks no index.
    if givens.dtype != np.uint8 or givens.shape[1:] != (81,) or givens.max(initial=0) > 9:
        raise ValueError("givens must be a uint8 array of shape (n, 81) that holds only 0 to 9")
    counts, solutions = np.zeros(len(givens), np.uint8), np.zeros(givens.shape, np.uint8)
    boards, pairs = np.zeros((_MAX_BOARDS, _BOARD_LENGTH), np.int64), np.zeros(3, np.int64)
    _compiled_search(np.ascontiguousarray(givens), counts, solutions, boards, pairs, max_guesses)
    return counts, solutions
