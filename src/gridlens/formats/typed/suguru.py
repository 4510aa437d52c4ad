"""A Suguru as rows of letters, where alike ones that touch are a region.

A given follows its letter, as in `B3`. Or the givens are a grid of their own, below the letters or beside them.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import cycle, pairwise
from string import ascii_uppercase

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Lines
from gridlens.formats.typed.blocks import BLANKS, Block, Cells, cells_of, is_border, is_clueless, lines_from
from gridlens.formats.values import LineError
from gridlens.formats.writing import check_connected
from gridlens.model import MAX_SIDE, Cell, Puzzle, areas_of, check_size, connected_parts, neighbours

_SPACING = re.compile(r"""[\s,;|"]+""")
_CELL = re.compile(r"([A-Za-z])([-0-9._?]?)")
_SIDE_BY_SIDE = re.compile(r"([A-Za-z]{2,})([-0-9._?]{2,})")
_WORD = re.compile(r"(?<![A-Za-z])[A-Z](?!([a-z])\1)[a-z]{2}|:")
_GIVENS_LABEL = re.compile(r"\W*(?:givens?|clues?|numbers|digits|regions|areas|puzzle)\W*", re.IGNORECASE)
_SUDOKU_BLANKS = frozenset("xXoO")


def find(lines: Lines, start: int, is_titled: bool) -> Block | None:
    ahead = lines_from(lines, start)
    before = _given_rows(ahead) if is_titled else []
    if is_titled:
        ahead = lines_from(lines, before[-1].number - lines.taken if before else start)
    rows = _letter_rows(ahead, may_start_late=bool(before))
    if len(rows) < (2 if is_titled else 3) or not (is_titled or _are_regions(rows)):
        return None
    has_givens = before or any(len(cell) > 1 for row in rows for cell in row.cells)
    after = [] if has_givens else _given_rows(lines_from(lines, rows[-1].number - lines.taken))
    read = partial(_read, rows, before or after, is_titled)
    return Block((before or rows)[0].number, (after or rows)[-1].number, read)


def _letter_rows(ahead: Iterator[tuple[int, str]], *, may_start_late: bool) -> list[Cells]:
    rows: list[Cells] = []
    gaps: list[bool] = []
    is_gap = False
    for number, text in ahead:
        bare = _SPACING.sub("", text)
        if (rows or may_start_late) and (not bare or is_border(text) or (not rows and _GIVENS_LABEL.fullmatch(text))):
            if is_gap and rows and not bare:
                break
            is_gap = is_gap or not bare
            continue
        if bare.lower() == bare.upper() or _WORD.search(text):  # no letters, or a title
            break
        both = _SIDE_BY_SIDE.fullmatch(bare)
        is_beside = both and len(both[1]) == len(both[2])
        cells = list(map("".join, zip(*both.groups(), strict=True))) if both and is_beside else _words(bare)
        # Only where every row has a gap after it does one not end the grid.
        is_next = bool(gaps) and is_gap and not all(gaps)
        is_row = 2 <= len(cells) <= 2 * MAX_SIDE and 4 * sum(not _CELL.fullmatch(cell) for cell in cells) <= len(cells)
        if is_next or not is_row or (len(rows) == 1 and _stands_apart(rows[0].cells, cells)):
            break
        gaps += [is_gap] * bool(rows)
        rows, is_gap = [*rows, Cells(number, cells)], False
    return rows[:-1] if len(rows) > 2 and _stands_apart(rows[-1].cells, rows[-2].cells) else rows


def _words(bare: str) -> list[str]:
    return re.findall(r"[A-Za-z][-0-9._?]?|.", bare)


def _stands_apart(outer: list[str], inner: list[str]) -> bool:
    """Whether a first or last row is a word in capitals. As regions, it would have two 1s that touch."""
    joins = sum(one[0] == other[0] for one, other in pairwise(outer))
    shared = sum(one[0] == other[0] for one, other in zip(outer, inner, strict=False))
    return len(outer) > 3 and 3 * (joins + shared) < len(outer)


def _are_regions(rows: list[Cells]) -> bool:
    """In a large Sudoku with letters, or in prose, few that touch are alike."""
    labels = {(r, c): cell[0] for r, row in enumerate(rows) for c, cell in enumerate(row.cells)}
    across, down = (
        sum(label == labels.get((r + dr, c + dc)) and label not in _SUDOKU_BLANKS for (r, c), label in labels.items())
        for dr, dc in [(0, 1), (1, 0)]
    )
    return across > 1 and 2 * (across + down) >= len(labels)


def _given_rows(ahead: Iterator[tuple[int, str]]) -> list[Cells]:
    rows: list[Cells] = []
    borders: list[Cells] = []
    gaps: list[bool] = []
    is_gap = False
    for count, (number, text) in enumerate(ahead):
        row = cells_of(number, text)
        if is_border(text):
            borders.append(row)
        elif not row.cells or (not rows and _GIVENS_LABEL.fullmatch(text)):
            if (is_gap and rows) or count > 3 + 2 * len(rows):
                break
            is_gap = True
        elif (
            len(row.cells) > MAX_SIDE
            or 4 * sum(not _is_given(cell) for cell in row.cells) > len(row.cells)
            or (gaps and is_gap and not all(gaps))
        ):
            break
        else:
            gaps += [is_gap] * bool(rows)
            rows, is_gap = [*rows, row], False
    return sorted(rows + [row for row in borders if is_clueless(row, rows, [len(each.cells) for each in rows])])


def _is_given(cell: str) -> bool:
    return cell in BLANKS or cell.isdecimal()


def _read(rows: list[Cells], given_rows: list[Cells], is_titled: bool) -> Puzzle:
    widths = [len(row.cells) for row in rows]
    height, width = len(rows), max(widths, key=widths.count)
    for row in rows:
        if odd := next((cell for cell in row.cells if not _CELL.fullmatch(cell)), None):
            remedy = "Write its region's letter, and after it any given, as in B3."
            raise LineError(row.number, f"{excerpt(odd)} is no cell of a Suguru. {remedy}")
        if len(row.cells) != width:
            raise LineError(
                row.number, f"The row has {len(row.cells)} letters, but others have {width}. Add or remove some."
            )
    check_size("suguru", height, width)
    symbols = _checked_givens(given_rows, height, width) if given_rows else [[c[1:] for c in row.cells] for row in rows]
    # Small letters differ from capitals only where the alphabet has run out.
    is_full = len({cell[0].upper() for row in rows for cell in row.cells}) == len(ascii_uppercase)
    letters = tuple(tuple(ord((cell if is_full else cell.upper())[0]) for cell in row.cells) for row in rows)
    areas = sorted(part for cells in areas_of(letters) for part in connected_parts(cells))
    if given_rows and not is_titled and list(map(len, areas)) == [height] * height:
        remedy = "Write Suguru above it, or give a Jigsaw as a game ID or JSON."
        raise GridlensError("unsupported", f"With regions as large as its rows, this may be a Jigsaw. {remedy}")
    numbers = {cell: number for number, area in enumerate(areas) for cell in area}
    return Puzzle(
        kind="suguru",
        size=height,
        columns=width,
        regions=tuple(tuple(numbers[r, c] for c in range(width)) for r in range(height)),
        givens=tuple(tuple(0 if symbol in BLANKS else int(symbol) for symbol in row) for row in symbols),
    )


def _checked_givens(rows: list[Cells], height: int, width: int) -> list[list[str]]:
    """In a spreadsheet, an empty row between the two grids looks like one with no givens."""
    while len(rows) > height and not any(rows[-1].cells) and any(rows[0].cells):
        rows = rows[:-1]
    while len(rows) > height and not any(rows[0].cells) and any(rows[-1].cells):
        rows = rows[1:]
    if len(rows) != height:
        problem = f"The givens have {len(rows)} rows, but the regions have {height}."
        raise LineError(rows[0].number, f"{problem} Write . for each empty cell.")
    table = [row.cells[:width] if row.has_fields and not any(row.cells[width:]) else row.cells for row in rows]
    for row, cells in zip(rows, table, strict=True):
        if odd := next((cell for cell in cells if not _is_given(cell)), None):
            raise LineError(row.number, f"{excerpt(odd)} is no given. Use 1 to 9, and . for an empty cell.")
        if len(cells) != width:
            raise LineError(
                row.number, f"The row has {len(cells)} cells, but needs {width}. Write . for each empty one."
            )
    return table


def write(puzzle: Puzzle) -> list[str]:
    """Past Z the letters start again, though never beside their like."""
    check_connected(puzzle)
    letters: dict[Cell, str] = {}
    supply = cycle(ascii_uppercase)
    for area in areas_of(puzzle.regions or ()):
        taken = {letters.get(other) for cell in area for other in neighbours(cell)}
        letters |= dict.fromkeys(area, next(letter for letter in supply if letter not in taken))
    return [
        " ".join(f"{letters[r, c]}{given or '.'}" for c, given in enumerate(row)) for r, row in enumerate(puzzle.givens)
    ]
