"""A Sudoku on one line, perhaps among other fields. The count of cells tells the size."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import isqrt

from gridlens.formats.alphabets import read_symbols, refuse_size
from gridlens.formats.rows import MOST_CELLS
from gridlens.formats.symbols import (
    BLANKS,
    CELLS,
    ROUNDED_NUMBER,
    SIZE,
    SIZES,
    SYMBOLS,
    WORD,
    cell_of,
    excerpt,
    share_of,
    suits,
)
from gridlens.formats.values import TextPuzzle, failure
from gridlens.model import Grid, Puzzle, grid_from_values

_ALPHABET = "123456789ABCDEFG"
_MIN_SHARE = 0.7
_SMALLEST_SYMBOLS = BLANKS | frozenset("1234")
_PLAIN_LINE = re.compile(rf"[0-9.]{{{CELLS}}}(?: [0-9.]{{1,5}})?")
_PLAIN_PAIR = re.compile(rf"[0-9.]{{{CELLS}}},[1-9]{{{CELLS}}}")
ROUNDED_OFF = "0" * 45
"""In a table, so many zeros may be what a spreadsheet has left of a puzzle."""
_PLAIN_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_SPACED_LINE = re.compile(rf"(?=.*  )[1-9 ]{{{CELLS}}}")
_NAME = re.compile(r"^[^=:]{0,40}[A-Za-z][^=:]{0,20}[=:]")
_AS_TEXT = "Import the original with that column as text."


def puzzle_to_line(grid: Grid, alphabet: Sequence[str] | None = None) -> str:
    """One character a cell in reading order: `.` for a blank, and by default A to G for 10 to 16."""
    symbols = (".", *(alphabet or _ALPHABET))
    return "".join(symbols[value] for row in grid for value in row)


def read_plain_line(text: str, line: int) -> TextPuzzle | None:
    """81 digits and dots, alone or with a rating, are a 9×9 Sudoku whatever lines stand around them."""
    return TextPuzzle(line, plain_puzzle(text)) if _PLAIN_LINE.fullmatch(text) else None


def plain_puzzle(text: str) -> Puzzle:
    """The puzzle of a line that is known to be plain."""
    givens = grid_from_values(text[:CELLS].encode().translate(_PLAIN_VALUES), SIZE)
    return Puzzle(kind="sudoku", size=SIZE, givens=givens)


def group_plain_lines(lines: Iterable[str]) -> Iterator[str | list[str]]:
    """The same lines, with each stretch of plain ones as one list, and likewise each of `puzzle,solution` pairs."""
    for form, group in groupby(lines, _plain_form):
        stretch = list(group)
        yield from [stretch] if form else stretch


def _plain_form(text: str) -> str | None:
    if _PLAIN_LINE.fullmatch(text):
        return "line"
    return "pair" if _PLAIN_PAIR.fullmatch(text) and ROUNDED_OFF not in text else None


def read_line(text: str, line: int) -> Iterator[TextPuzzle]:
    """The puzzles on a line, or the error in their place. Nothing at all if the line isn't meant as one."""
    text = text.replace("\\n", " ")  # a line end as a shell leaves it
    grids = _grid_words(text)
    puzzles = [grid for grid in grids if not BLANKS.isdisjoint(grid) and not ROUNDED_NUMBER.fullmatch(grid)]
    if not puzzles and (rounded := ROUNDED_NUMBER.search(text)):
        yield failure(line, f"A spreadsheet has rounded the puzzle to {excerpt(rounded[0])}. {_AS_TEXT}")
    elif any(_maps_regions(grid) for grid in grids[1:]):
        yield failure(line, "A map of regions follows the clues. Give a Jigsaw as a game ID or JSON.", "unsupported")
    elif grids:
        # A collection may list the solution too, on either side, or the player's progress.
        first, *others = puzzles or grids[:1]
        yield _read_cells(first, line, len(max(grids, key=len)))
        yield from (_read_cells(other, line) for other in others if _is_another(first, other))
    elif cells := _loose_cells(text):
        yield _uneven_rows(text, cells, line) or _read_cells(cells, line)


def is_meant_as_line(text: str) -> bool:
    return next(read_line(text, 1), None) is not None


def is_smallest(cells: Sequence[str]) -> bool:
    """Whether these are a whole 4×4 Sudoku, rather than a row of a 16×16."""
    return len(cells) == min(SIZES) ** 2 and _SMALLEST_SYMBOLS.issuperset(cells) and not BLANKS.issuperset(cells)


def _are_cells(symbols: Sequence[str]) -> bool:
    """Whether there are enough cells among `symbols` for a board, be it damaged."""
    if len(symbols) <= MOST_CELLS:
        return is_smallest(symbols)
    if len(symbols) > CELLS + SIZE and share_of(symbols, SYMBOLS) >= 0.9:
        return (len(set(symbols)) > 2 and not BLANKS.issuperset(symbols)) or len(symbols) == 256
    return share_of(symbols) >= _MIN_SHARE


def _grid_words(text: str) -> list[str]:
    """The words that are each a whole grid. Far shorter ones beside them are serial numbers."""
    words = [_without_decimals(word) for word in WORD.findall(text) if len(word) >= min(SIZES) ** 2]
    if len(words) == 16 and all(len(word) == 16 for word in words) and not all(map(is_smallest, words)):
        return []  # the rows of a 16×16
    grids = [word for word in words if _are_cells(word)]
    longest = max(map(len, grids), default=0)
    return [grid for grid in grids if 2 * len(grid) > longest]


def _without_decimals(word: str) -> str:
    whole, _, decimals = word.partition(".")
    return whole if decimals in ("0", "00") and whole.isdecimal() and _size_of(word) is None else word


def _size_of(cells: Sequence[str]) -> int | None:
    size = isqrt(len(cells))
    return size if size * size == len(cells) and suits(size, cells) else None


def _maps_regions(grid: str) -> bool:
    size = isqrt(len(grid))
    return list(Counter(grid).values()) == [size] * size and len(set(grid[:size])) <= size // 2 + 1


def _is_another(first: str, other: str) -> bool:
    if len(first) != len(other):
        return _size_of(other) is not None and _size_of(first) is not None
    one, two = ({(at, cell) for at, cell in enumerate(grid) if cell not in BLANKS} for grid in (first, other))
    return not (one < two or two < one)


def _loose_cells(text: str) -> Sequence[str] | None:
    """The cells of a line that has separators between its cells, rows or boxes."""
    if _SPACED_LINE.fullmatch(text):
        return text.replace(" ", ".")
    text = _NAME.sub("", text)
    for separator in "\t;,":
        if text.count(separator) >= min(SIZES) ** 2 - 1:
            fields = [cell_of(field) for field in text.split(separator)]
            written = list(filter(None, fields))
            # Empty fields are blanks only where none is written.
            cells = written if not BLANKS.isdisjoint(written) and _size_of(written) else fields
            cells = cells[:-1] if not _size_of(cells) and not cells[-1] and _size_of(cells[:-1]) else cells
            if written and share_of(written, SYMBOLS) >= _MIN_SHARE and _are_cells(cells):
                return cells
    words = WORD.findall(text)
    numbers = list(map(cell_of, words))
    if _size_of(numbers) and share_of(numbers, SYMBOLS) == 1 and len(numbers) >= CELLS:
        return numbers
    joined = "".join(words)
    return joined if _are_cells(joined) else None


def _uneven_rows(text: str, cells: Sequence[str], line: int) -> TextPuzzle | None:
    """A cell too many in one row and too few in another still add up."""
    size, words = isqrt(len(cells)), WORD.findall(text)
    if len(words) == size and isinstance(cells, str):
        for number, word in enumerate(words, 1):
            if len(word) != size and size * size == len(cells):
                return failure(line, f"Row {number} has {len(word)} cells, but needs {size}. Write . for each blank.")
    return None


def _read_cells(cells: Sequence[str], line: int, beside: int = 0) -> TextPuzzle:
    """`beside` is the length of the longest grid on the line, such as the solution."""
    size = _size_of(cells)
    if size and (beside <= len(cells) or isqrt(beside) ** 2 != beside):
        return read_symbols(cells, [line] * size)
    side = isqrt(len(cells))
    refusal = refuse_size(side, line) if side * side == len(cells) and not size else None
    return refusal or failure(line, wrong_count(cells))


def wrong_count(cells: Sequence[str]) -> str:
    problem = f"The puzzle has {len(cells)} cells, but a 9×9 Sudoku needs {CELLS}"
    if CELLS - 2 * SIZE <= len(cells) < CELLS and cells[0] != "0" and "".join(cells).isdecimal():
        return f"{problem}. Write 0 for each blank. If a spreadsheet dropped the leading zeros: {_AS_TEXT.lower()}"
    return f"{problem}, and other sizes 16, 36, 64, 144 or 256. Write . or 0 for each blank."
