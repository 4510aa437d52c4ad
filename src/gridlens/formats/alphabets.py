"""The symbols of a Sudoku that is not 9×9: numbers, 1 to G, 0 to F, or A to P."""

from collections.abc import Sequence
from string import ascii_uppercase, digits

from gridlens.formats.symbols import BLANKS, SIZE, excerpt
from gridlens.formats.values import TextPuzzle, failure
from gridlens.puzzle import MAX_SIZE, Puzzle, box_shapes, cell_name, grid_from_values

OTHER_SIZES = frozenset(size for size in range(MAX_SIZE + 1) if box_shapes(size) and size != SIZE)
_LETTERS = ascii_uppercase[:MAX_SIZE]
_ABOVE_NINE = frozenset([*_LETTERS, *"abcdefg", *map(str, range(10, MAX_SIZE + 1))])
_UP_TO_NINE = BLANKS | frozenset(digits)


def share_of_symbols(symbols: Sequence[str], size: int) -> float:
    """The fraction of `symbols` that can stand for a cell on a board of about this size."""
    known = _UP_TO_NINE | _ABOVE_NINE if size > SIZE else _UP_TO_NINE
    return sum(map(known.__contains__, symbols)) / max(len(symbols), 1)


def goes_above_nine(symbols: Sequence[str]) -> bool:
    return not _ABOVE_NINE.isdisjoint(symbols)


def read_symbols(symbols: Sequence[str], lines: Sequence[int], box: tuple[int, int] | None = None) -> TextPuzzle:
    """The Sudoku with these cells. `lines` has the line number of each of its rows."""
    size = len(lines)
    numbers = tuple(str(value) for value in range(1, size + 1))
    alphabet = _alphabet({symbol.upper() for symbol in symbols}, size) or numbers
    values = dict.fromkeys(BLANKS, 0) | {symbol: value for value, symbol in enumerate(alphabet, 1)}
    for at, symbol in enumerate(symbols):
        if symbol.upper() not in values:
            message = (
                f"{excerpt(symbol)} at {cell_name(divmod(at, size))} is not a cell. These {len(symbols)} cells make "
                f"a {size}×{size} Sudoku: use {alphabet[0]} to {alphabet[-1]}, and . for a blank."
            )
            return failure(lines[at // size], message)
    givens = grid_from_values([values[symbol.upper()] for symbol in symbols], size)
    return TextPuzzle(lines[0], Puzzle(kind="sudoku", size=size, givens=givens, box=box), alphabet=alphabet)


def _alphabet(used: set[str], size: int) -> tuple[str, ...] | None:
    """The symbols in order of value, or None for the numbers from 1."""
    if size <= SIZE:
        return None
    # 0 is a value only where something else marks the blanks.
    first = 0 if "0" in used and used & (BLANKS - {"0"}) else 1
    if used.isdisjoint(_LETTERS):
        return None if first or str(size) in used else tuple(map(str, range(size)))
    if used.isdisjoint(digits[1:]):
        return tuple(_LETTERS[:size])
    return tuple((digits + _LETTERS)[first : first + size])
