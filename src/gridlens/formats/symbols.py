"""The symbols that stand for the cells of a Sudoku: numbers, 1 to G, 0 to F, or A to P."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import isqrt
from string import ascii_uppercase, digits

from gridlens.formats.values import LineError, TypedPuzzle
from gridlens.model import MAX_SIZE, Grid, Puzzle, box_shapes, cell_name, check_size, checked_values, grid_from_values
from gridlens.model.checks import invalid

SIZE = 9
CELLS = SIZE * SIZE
SIZES = frozenset(size for size in range(MAX_SIZE + 1) if box_shapes(size))
SMALLEST = min(SIZES)
BLANKS = frozenset(["", *"0._xX*-?"])
NOTHINGS = frozenset(["None", "null", "NULL", "nil", "NaN", "nan", "NA", "-1"])
"""How programs print a missing value. Beside another sign for blanks it is a damaged cell."""
LETTERS = ascii_uppercase[:MAX_SIZE]
ABOVE_NINE = frozenset([*LETTERS, *"abcdefg", *map(str, range(10, MAX_SIZE + 1))])
UP_TO_NINE = BLANKS | NOTHINGS | frozenset(digits)
SYMBOLS = UP_TO_NINE | ABOVE_NINE


def puzzle_to_line(grid: Grid, alphabet: Sequence[str] | None = None) -> str:
    """One character a cell in reading order: `.` for a blank, and by default A to G for 10 to 16."""
    symbols = (".", *(alphabet or "123456789ABCDEFG"))
    return "".join(symbols[value] for row in grid for value in row)


def read_symbols(
    symbols: Sequence[str], size: int, box: tuple[int, int] | None = None, lines: Sequence[int] = ()
) -> TypedPuzzle:
    """The Sudoku with these cells. `lines` has each row's line number, for errors."""
    used = set(symbols)
    alphabet = _alphabet({symbol.upper() for symbol in used}, size)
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
        raise LineError(lines[at // size], message) if lines else invalid(message)
    givens = grid_from_values([values[symbol] for symbol in symbols], size)
    return TypedPuzzle(
        Puzzle(kind="sudoku", size=size, givens=givens, box=box), None, alphabet if size > SIZE else None
    )


def _alphabet(used: set[str], size: int) -> tuple[str, ...]:
    # 0 is a value only where something else marks the blanks.
    first = 0 if size > SIZE and "0" in used and used & (BLANKS - {"0"}) and str(size) not in used else 1
    if size <= SIZE or used.isdisjoint(LETTERS):
        return tuple(map(str, range(first, first + size)))
    return tuple(LETTERS[:size] if used.isdisjoint(digits[1:]) else (digits + LETTERS)[first : first + size])


def suits(size: int, symbols: Sequence[str]) -> bool:
    """Whether a Sudoku of this size could be meant. A wide table with nothing above 9 is a 9×9 with slips."""
    return size in SIZES and (size <= SIZE or not ABOVE_NINE.isdisjoint(symbols))


def least_size(symbols: Iterable[str]) -> int:
    """What the highest number needs, or the count of different values."""
    values = {symbol.upper() for symbol in set(symbols) & SYMBOLS - BLANKS - NOTHINGS}
    return max([SMALLEST, len(values), *(int(value) for value in values if value.isdecimal())])


def check_square(size: int) -> None:
    """Raise the reason, if there is one, why a square of cells that `suits` refused is no board."""
    check_size("sudoku", max(size, SMALLEST))
    if size in SIZES and size > SIZE:
        problem = f"The {size * size} cells are too many for a 9×9 Sudoku, but none is above 9."
        raise invalid(f"{problem} Remove the extra ones, or give a {size}×{size} as JSON.")


def maps_regions(cells: str) -> bool:
    """Whether these are the regions of a Jigsaw, a symbol a cell. In a solution, the first row has every symbol."""
    size = isqrt(len(cells))
    is_board = size >= SMALLEST and list(Counter(cells).values()) == [size] * size
    return is_board and len(set(cells[:size])) <= size // 2 + 1


def share_of(symbols: Sequence[str], known: frozenset[str] = UP_TO_NINE) -> float:
    """The fraction of `symbols` that can stand for a cell."""
    return sum(map(known.__contains__, symbols)) / max(len(symbols), 1)


def entries_beyond(puzzle: Puzzle, values: Sequence[int]) -> Grid | None:
    """Those of `values`, in reading order, that stand where the puzzle has no given."""
    givens = (given for row in puzzle.givens for given in row)
    entries = [0 if given else value for given, value in zip(givens, values, strict=False)]
    return (
        checked_values(grid_from_values(entries, puzzle.board.columns), puzzle.board, "entries")
        if any(entries)
        else None
    )


def excerpt(text: str) -> str:
    """`text` quoted, and short enough for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
