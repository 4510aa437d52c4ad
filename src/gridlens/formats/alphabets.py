"""From the symbols of a Sudoku to its values: numbers, 1 to G, 0 to F, or A to P."""

from collections.abc import Sequence
from string import digits

from gridlens.formats.symbols import BLANKS, LETTERS, NOTHINGS, SIZE, SIZES, excerpt
from gridlens.formats.values import TextPuzzle, failure
from gridlens.model import MAX_SIZE, Puzzle, cell_name, grid_from_values


def read_symbols(symbols: Sequence[str], lines: Sequence[int], box: tuple[int, int] | None = None) -> TextPuzzle:
    """The Sudoku with these cells. `lines` has the line number of each of its rows."""
    size, used = len(lines), set(symbols)
    alphabet = _alphabet({symbol.upper() for symbol in used}, size) or tuple(map(str, range(1, size + 1)))
    values = dict.fromkeys(used & BLANKS or NOTHINGS, 0)
    for value, symbol in enumerate(alphabet, 1):
        values[symbol] = values[symbol.lower()] = value
    if not used <= values.keys():
        at = next(at for at, symbol in enumerate(symbols) if symbol not in values)
        why = "" if size == SIZE else f" These {len(symbols)} cells make the board {size}×{size}."
        message = (
            f"{excerpt(symbols[at])} at {cell_name(divmod(at, size))} is not a cell.{why} "
            f"Use {alphabet[0]} to {alphabet[-1]}, and . for a blank."
        )
        return failure(lines[at // size], message)
    givens = grid_from_values([values[symbol] for symbol in symbols], size)
    puzzle = Puzzle(kind="sudoku", size=size, givens=givens, box=box)
    return TextPuzzle(lines[0], puzzle, alphabet=None if size == SIZE else alphabet)


def refuse_size(size: int, line: int) -> TextPuzzle | None:
    """The error for a square of cells that is too large, or that `suits` doesn't take for a board."""
    if size > MAX_SIZE:
        return failure(line, f"The board is {size}×{size}. A sudoku can be at most {MAX_SIZE}×{MAX_SIZE}.", "too_large")
    if size in SIZES and size > SIZE:
        problem = f"The {size * size} cells are too many for a 9×9 Sudoku, but none is above 9."
        return failure(line, f"{problem} Remove the extra ones, or give a {size}×{size} as a game ID or JSON.")
    return None


def _alphabet(used: set[str], size: int) -> tuple[str, ...] | None:
    """The symbols in order of value, or None for the numbers from 1."""
    if size <= SIZE:
        return None
    # 0 is a value only where something else marks the blanks.
    other_blanks = used & (BLANKS - {"0"})
    if used.isdisjoint(LETTERS):
        return tuple(map(str, range(size))) if "0" in used and other_blanks and str(size) not in used else None
    if used.isdisjoint(digits[1:]):
        return tuple(LETTERS[:size])
    first = 0 if "0" in used and other_blanks else 1
    return tuple((digits + LETTERS)[first : first + size])
