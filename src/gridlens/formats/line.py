"""A Sudoku on one line, perhaps among other fields. The count of cells tells the size."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import isqrt

from gridlens.errors import GridlensError
from gridlens.formats.labels import rules_in, with_rules
from gridlens.formats.marks import with_struck
from gridlens.formats.symbols import (
    BLANKS,
    CELLS,
    SIZE,
    SMALLEST,
    SYMBOLS,
    check_square,
    entries_beyond,
    excerpt,
    maps_regions,
    puzzle_to_line,
    read_symbols,
    share_of,
    suits,
)
from gridlens.formats.tokens import MIN_SHARE, MOST_CELLS, WORD, Line, Lines, cell_of
from gridlens.formats.values import Export, Run, TextPuzzle, TypedPuzzle, attempt, failure
from gridlens.formats.writing import Format
from gridlens.model import Puzzle, grid_from_values
from gridlens.model.checks import invalid

ROUNDED = re.compile(r"\b\d(?:[.,]\d{1,20})?[eE]\+(?:1[2-5]|[3-7]\d|80)\b|\b[1-9]\d{14}0{45,66}\b")
"""A puzzle that a spreadsheet took for a number, of which it keeps 15 digits."""
PLAIN = re.compile(rf"[0-9.]{{{CELLS}}}(?: [0-9.]{{1,5}})?")
_PLAIN_SMALLEST = re.compile(r"(?=.*[1-4])[0-4.]{16}")
_PLAIN_VALUES = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_NAME = re.compile(r"^[^=:]{0,40}[A-Za-z][^=:]{0,20}[=:]")
_LABEL = re.compile(r"[A-Za-z][A-Za-z -]*[A-Za-z]")
_LIBRARY_LINE = re.compile(r"\s*:\d{4}[^:]*:[^:]*:[^:]{81,}:([\d ]*):")
"""HoDoKu's: the technique, its digits, the grid, and the struck candidates as digit, row and column."""
_AS_TEXT = "import the original with that column as text."


def read_plain(lines: Lines, _first: Line) -> list[Run]:
    """81 digits and dots, alone or with a rating: nearly every line of a large collection."""
    return [run] if (run := lines.take_run(PLAIN)) else []


def read_smallest(lines: Lines, first: Line) -> list[TextPuzzle]:
    """The same short cut for 4×4. A few such lines may yet be the sparse rows of a 16×16."""
    if len(first.raw) != 16 or not all(_PLAIN_SMALLEST.fullmatch(each.raw) for each in islice(lines.ahead(), 5)):
        return []
    lines.take()
    return [TextPuzzle(first.number, read_symbols(first.raw, SMALLEST))]


def plain_puzzle(text: str) -> Puzzle:
    """The puzzle of a line of a `Run`."""
    givens = grid_from_values(text[:CELLS].encode().translate(_PLAIN_VALUES), SIZE)
    return Puzzle(kind="sudoku", size=SIZE, givens=givens)


def read(lines: Lines, first: Line) -> list[TextPuzzle]:
    found = list(_read_text(first.without_urls.replace("\\n", " "), first.number))
    lines.take(bool(found))
    return found


def _read_text(text: str, number: int) -> Iterator[TextPuzzle]:
    grids = _grids_among(WORD.findall(text))
    puzzles = [grid for grid in grids if not BLANKS.isdisjoint(grid) and not ROUNDED.fullmatch(grid)]
    if not puzzles and (rounded := ROUNDED.search(text)):
        yield failure(number, f"A spreadsheet has rounded the puzzle to {excerpt(rounded[0])}, so {_AS_TEXT}")
    elif any(map(maps_regions, grids[1:])):
        yield failure(number, "A map of regions follows the clues. Give a Jigsaw as a game ID or JSON.", "unsupported")
    elif grids:
        # The solution may stand on either side, and so may the player's progress.
        first, *others = puzzles or grids[:1]
        yield attempt(number, _read_among_fields, first, max(map(len, grids)), text)
        yield from (attempt(number, read_cells, other) for other in others if _is_another(first, other))
    elif cells := _parted_cells(text):
        yield attempt(number, _read_parted, cells, WORD.findall(text))


def read_cells(cells: Sequence[str]) -> TypedPuzzle:
    if size := _size_of(cells):
        return read_symbols(cells, size)
    if isqrt(len(cells)) ** 2 == len(cells):
        check_square(isqrt(len(cells)))
    raise wrong_count(cells)


def wrong_count(cells: Sequence[str]) -> GridlensError:
    problem = f"The puzzle has {len(cells)} cells, but a 9×9 Sudoku needs {CELLS}"
    if CELLS - 2 * SIZE <= len(cells) < CELLS and cells[0] != "0" and "".join(cells).isdecimal():
        return invalid(f"{problem}. Write 0 for each blank. If a spreadsheet dropped the leading zeros, {_AS_TEXT}")
    return invalid(f"{problem}, and other sizes 16, 36, 64, 144 or 256. Write . or 0 for each blank.")


def is_smallest(cells: Sequence[str]) -> bool:
    """Whether these are a whole 4×4 Sudoku, rather than a row of a 16×16."""
    return len(cells) == SMALLEST**2 and set(cells) - BLANKS <= set("1234") and not BLANKS.issuperset(cells)


def _read_among_fields(grid: str, longest: int, text: str) -> TypedPuzzle:
    library = _LIBRARY_LINE.match(text)
    # HoDoKu's sign for a player's digit is a plus.
    if ("+" in grid or library) and len(position := grid.replace("+", "")) == CELLS:
        puzzle = read_cells(re.sub(r"\+[1-9]", ".", grid)).puzzle
        values = [value for row in read_cells(position).puzzle.givens for value in row]
        struck = [map(int, each) for each in re.findall("[1-9]{3}", library[1] if library else "")]
        game = TypedPuzzle(puzzle, entries_beyond(puzzle, values))
        return with_struck(game, (((row - 1) * SIZE + column - 1, value) for value, row, column in struck))
    if len(grid) < longest == isqrt(longest) ** 2:  # without its leading zeros, it may pass for a smaller board
        raise wrong_count(grid)
    typed = read_cells(grid)
    labels = [rules_in(field) for field in _LABEL.findall(text.replace(grid, ","))]
    names = [name for in_label, has_other_words in labels if not has_other_words for name in in_label]
    return replace(typed, puzzle=with_rules(typed.puzzle, names)) if names else typed


def _are_cells(symbols: Sequence[str]) -> bool:
    """Whether there are enough cells among `symbols` for a board, be it damaged."""
    if len(symbols) <= MOST_CELLS:
        return is_smallest(symbols)
    if len(symbols) > CELLS + SIZE and share_of(symbols, SYMBOLS) >= 0.9:
        return (len(set(symbols)) > 2 and not BLANKS.issuperset(symbols)) or len(symbols) == 256
    return share_of(symbols) >= MIN_SHARE or len(symbols) - symbols.count("+") == CELLS < len(symbols)


def _grids_among(words: list[str]) -> list[str]:
    """The words that are each a whole grid. Far shorter ones beside them are serial numbers."""
    words = [word if _size_of(word) else re.sub(r"^(\d+)\.00?$", r"\1", word) for word in words if len(word) >= 16]
    if len(words) == 16 and all(len(word) == 16 for word in words) and not all(map(is_smallest, words)):
        return []  # the rows of a 16×16
    grids = list(filter(_are_cells, words))
    longest = max(map(len, grids), default=0)
    return [grid for grid in grids if 2 * len(grid) > longest]


def _size_of(cells: Sequence[str]) -> int | None:
    size = isqrt(len(cells))
    return size if size * size == len(cells) and suits(size, cells) else None


def _is_another(first: str, other: str) -> bool:
    if len(first) != len(other):
        return _size_of(other) is not None and _size_of(first) is not None
    one, two = ({(at, cell) for at, cell in enumerate(grid) if cell not in BLANKS} for grid in (first, other))
    return not (one < two or two < one)


def _parted_cells(text: str) -> Sequence[str] | None:
    """The cells of a line that has separators between its cells, rows or boxes."""
    if len(text) == CELLS and "  " in text and not text.strip(" 123456789"):
        return text.replace(" ", ".")
    text = _NAME.sub("", text)
    for delimiter in "\t;,":
        if text.count(delimiter) >= SMALLEST**2 - 1:
            fields = [cell_of(field) for field in text.split(delimiter)]
            written = list(filter(None, fields))
            # Empty fields are blanks only where none is written.
            cells = written if not BLANKS.isdisjoint(written) and _size_of(written) else fields
            cells = cells[:-1] if not _size_of(cells) and not cells[-1] and _size_of(cells[:-1]) else cells
            if share_of(written, SYMBOLS) >= MIN_SHARE and _are_cells(cells):
                return cells
    words = WORD.findall(text)
    numbers = list(map(cell_of, words))
    if _size_of(numbers) and share_of(numbers, SYMBOLS) == 1 and len(numbers) >= CELLS:
        return numbers
    return "".join(words) if any(map(str.isalnum, text)) and _are_cells("".join(words)) else None


def _read_parted(cells: Sequence[str], words: list[str]) -> TypedPuzzle:
    """A cell too many in one row and too few in another still add up."""
    if isinstance(cells, str) and len(words) ** 2 == len(cells):
        for number, word in enumerate(words, 1):
            if len(word) != len(words):
                raise invalid(f"Row {number} has {len(word)} cells, but needs {len(words)}. Write . for each blank.")
    return read_cells(cells)


def alphabet_for(export: Export) -> Sequence[str] | None:
    """The symbols as they were printed, if each is one character and the givens alone tell which is which."""
    with suppress(GridlensError):
        if (
            export.alphabet
            and read_cells(puzzle_to_line(export.puzzle.givens, export.alphabet)).puzzle == export.puzzle
        ):
            return export.alphabet if max(map(len, export.alphabet)) == 1 else None
    return None


def write(export: Export) -> str:
    return puzzle_to_line(export.puzzle.givens, alphabet_for(export))


FORMAT = Format("line", "One line", ["sudoku"], write, (".sdm",))
