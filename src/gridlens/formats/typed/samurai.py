"""A Samurai as 21 rows with gaps between its grids, or as a line of 81 cells for each of the five."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from gridlens.formats.symbols import CELLS, SIZE, excerpt
from gridlens.formats.tokens import WORD, Line, Lines
from gridlens.formats.typed.blocks import BLANKS, Block, Cells, cells_of, is_border, is_clueless, lines_from
from gridlens.formats.values import LineError, TextPuzzle
from gridlens.model import MAX_SIZE, Cell, Puzzle, all_cells, cell_name
from gridlens.model.board import moved
from gridlens.model.rules.houses import SAMURAI

_SIDE = SAMURAI.rows
_COLUMNS = [[column for column in range(_SIDE) if (row, column) in SAMURAI] for row in range(_SIDE)]
_DIGITS = frozenset("123456789")
_SYMBOLS = BLANKS | _DIGITS | {"#"}
_ORDERS = [(0, 1, 2, 3, 4), (0, 1, 3, 4, 2), (2, 0, 1, 3, 4)]
"""Of the five grids: the middle one may come third, last or first."""
_ENOUGH_SHARED_GIVENS = 3
_FIVE = len(SAMURAI.squares)
_LINE = re.compile(r"[-0-9._?*xX]+")
_ABOVE_NINE = re.compile(r"\b1[0-6]\b")
_PART_OF_A_LINE = re.compile(r"[0-9.]{30}")


def find(lines: Lines, start: int, is_titled: bool) -> Block | None:
    number, text = next(lines_from(lines, start), (0, ""))
    if len(text := text.strip()) < 2 * SIZE:
        return None
    if len(text) == _FIVE * CELLS and _LINE.fullmatch(text):
        return _five_grids([(number, text[at : at + CELLS]) for at in range(0, len(text), CELLS)], is_titled=True)
    if len(text) == _SIDE**2 and _LINE.fullmatch(text.replace(" ", "").replace("#", "")):
        rows = [Cells(number, list(text[at : at + _SIDE].replace(" ", "."))) for at in range(0, len(text), _SIDE)]
        return Block(number, number, partial(_read_rows, rows))
    if len(text) == CELLS and is_titled and _LINE.fullmatch(text):
        written = ((number, text.strip()) for number, text in lines_from(lines, start) if text.strip())
        return _five_grids(list(islice(written, _FIVE)), is_titled)
    return None if _PART_OF_A_LINE.search(text) else _find_rows(lines, start)


def read_five(lines: Lines, first: Line) -> list[TextPuzzle]:
    """With no title, five lines are a Samurai if the boxes that its grids would share have the same givens.

    This looks only where a short text starts, so that a collection pays nothing, and waits for no line.
    """
    if first.number > _FIVE or not _FIVE <= lines.arrived <= 3 * _FIVE:
        return []
    written = [(line.number, text) for line in islice(lines.ahead(), lines.arrived) if (text := line.text.strip())]
    if len(written) != _FIVE or written[0][0] != first.number or not (block := _five_grids(written, is_titled=False)):
        return []
    lines.take(block.last - lines.taken)
    return [block.read()]


def _five_grids(texts: Sequence[tuple[int, str]], is_titled: bool) -> Block | None:
    if len({text for _, text in texts}) < _FIVE or not all(len(t) == CELLS and _LINE.fullmatch(t) for _, t in texts):
        return None
    ways = []
    for order in _ORDERS:
        values: dict[Cell, list[int]] = {}
        for (_, text), square in zip(texts, order, strict=True):
            for cell, symbol in zip(all_cells(SIZE), text, strict=True):
                values.setdefault(moved(SAMURAI.squares[square], cell), []).append(_value(symbol))
        shared = {cell: both for cell, both in values.items() if len(both) > 1}
        slips = [cell for cell, (one, other) in shared.items() if one != other]
        alike = sum(one == other != 0 for one, other in shared.values())
        if alike >= _ENOUGH_SHARED_GIVENS * (len(slips) + (not is_titled)):
            ways.append((slips, values))
    if not ways:
        return None
    return Block(texts[0][0], texts[-1][0], partial(_joined, texts[0][0], *min(ways, key=lambda way: len(way[0]))))


def _joined(number: int, slips: list[Cell], values: dict[Cell, list[int]]) -> Puzzle:
    if slips:
        problem = f"Two grids of the Samurai differ at {cell_name(slips[0])}, which they share."
        raise LineError(number, f"{problem} Give the same there in both lines.")
    return Puzzle(kind="samurai", size=_SIDE, givens=SAMURAI.grid_of(values[cell][0] for cell in SAMURAI.cells))


def _find_rows(lines: Lines, start: int) -> Block | None:
    rows: list[Cells] = []
    borders: list[Cells] = []
    last = gaps = 0
    for number, text in lines_from(lines, start):
        if _ABOVE_NINE.search(text) and len(WORD.findall(text)) > SIZE:
            return None
        row = cells_of(number, text)
        slips = sum(cell not in _SYMBOLS for cell in row.cells)
        is_row = 2 * slips <= sum(map(bool, row.cells)) and len(row.cells) < 2 * _SIDE
        if not rows and not (is_row and len(row.cells) >= 2 * SIZE - 1 and not is_border(text)):
            return None
        gaps = 0 if row.cells else gaps + 1
        if is_border(text):
            borders.append(row)
        elif not is_row or gaps > 1:
            break
        elif row.cells:
            rows.append(row)
        last = number if row.cells else last
        clueless = [each for each in borders if is_clueless(each, rows, (SIZE, 2 * SIZE, _SIDE))]
        if len(rows) + len(clueless) == _SIDE:
            rows = sorted(rows + clueless)
            break
    # A sheet of Sudoku may be as wide, but has fewer rows or no digits so far to the right.
    is_wide = sum(not _DIGITS.isdisjoint(row.cells[2 * SIZE : _SIDE + 1]) for row in rows) > 1 or any(
        len(row.cells) == _SIDE and not row.has_fields for row in rows
    )
    has_rows = sum(any(row.cells) for row in rows) > MAX_SIZE
    return Block(rows[0].number, last, partial(_read_rows, rows)) if is_wide and has_rows else None


def _read_rows(rows: list[Cells]) -> Puzzle:
    if len(rows) != _SIDE:
        raise LineError(rows[0].number, f"The Samurai has {len(rows)} rows, but needs {_SIDE}. Give them all.")
    values: list[int] = []
    for at, (row, columns) in enumerate(zip(rows, _COLUMNS, strict=True)):
        cells = row.cells
        if row.has_fields and (len(cells) != len(columns) or not all(cells)):
            cells = (cells + [""] * _SIDE)[: max([_SIDE, *(place + 1 for place, cell in enumerate(cells) if cell)])]
        if odd := next((cell for cell in cells if cell not in _SYMBOLS), None):
            raise LineError(row.number, f"{excerpt(odd)} is not a cell. Use 1 to 9, and . for a blank.")
        if len(cells) in (_SIDE, columns[-1] + 1):  # the gaps have a sign too
            for stray in (c for c, cell in enumerate(cells) if cell in _DIGITS and c not in columns):
                problem = f"The {cells[stray]} at {cell_name((at, stray))} is in a gap between the Samurai's grids."
                raise LineError(row.number, f"{problem} Move it to its cell.")
            cells = [cells[column] for column in columns]
        if len(cells) != len(columns) or "#" in cells:
            problem = (
                f"Row {at + 1} of the Samurai has {len(cells) - cells.count('#')} cells, but needs {len(columns)}."
            )
            raise LineError(row.number, f"{problem} Write . for each blank.")
        values += map(_value, cells)
    return Puzzle(kind="samurai", size=_SIDE, givens=SAMURAI.grid_of(values))


def _value(symbol: str) -> int:
    return int(symbol) if symbol in _DIGITS else 0


def write(puzzle: Puzzle) -> list[str]:
    return [
        "".join(f"{(given or '.') if (r, c) in SAMURAI else ' '}{' ' * (c % 3 == 2)}" for c, given in enumerate(row))
        for r, row in enumerate(puzzle.givens)
    ]
