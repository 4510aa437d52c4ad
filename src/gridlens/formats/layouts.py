"""Finds the board in a few rows, between labels and margins, where blanks may be written or left out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gridlens.formats.symbols import BLANKS, LETTERS, SIZE, SIZES, SMALLEST, read_symbols, suits
from gridlens.formats.tokens import WORD, Row, cell_of, split_fields
from gridlens.formats.values import LineError, TextPuzzle, TypedPuzzle, attempt, failure
from gridlens.model import MAX_SIZE, box_shapes

_LABELS = [
    [str(number) for number in range(MAX_SIZE)],
    [str(number) for number in range(1, MAX_SIZE + 1)],
    list(LETTERS),
    list("ABCDEFGHJKLMNPQR"),  # as forums letter the rows, with no I or O
]
_BAR = re.compile("[|!:]")


def read_board(rows: Sequence[Row], *, is_whole: bool) -> TextPuzzle | None:
    """The Sudoku that these rows make, or None if they make no square. An error says what is wrong within a square.

    `is_whole` says that nothing like a row touches them, which allows for rows whose ends are left to be inferred.
    """
    error = None
    for table in _tables(rows, is_whole):
        found = _read_table(table)
        if found and found.puzzle:
            return found
        error = error or found
    return error


def check_widths(rows: Sequence[Row], size: int) -> None:
    if odd := next((row for row in rows if len(row.cells) != size), None):
        raise LineError(odd.number, f"The row has {len(odd.cells)} cells, but needs {size}. Write 0 for each blank.")


def read_square(rows: Sequence[Row]) -> TypedPuzzle:
    check_widths(rows, len(rows))
    symbols = [cell for row in rows for cell in row.cells]
    return read_symbols(symbols, len(rows), _drawn_box(rows), [row.number for row in rows])


def _square_of(rows: Sequence[Row], table: Sequence[tuple[str, ...]]) -> TextPuzzle:
    return attempt(
        rows[0].number, read_square, [row._replace(cells=cells) for row, cells in zip(rows, table, strict=True)]
    )


def _tables(rows: Sequence[Row], is_whole: bool) -> Iterator[list[Row]]:
    """Each way to read the rows as a table, the plainest first."""
    written = [row for row in rows if row.cells]
    if len({row.delimiter for row in written if row.filled}) == 1:
        yield written
    if not is_whole:
        return
    # A row with no clues may have shrunk to a blank line, or to bars alone.
    spaced = [row for row in rows if row.cells or not row.text.strip(" |!")]
    are_gaps = len(spaced) > len(written) and _are_evenly_set([at for at, row in enumerate(spaced) if row.cells])
    for chosen in (written, spaced) if are_gaps else (spaced,):
        if SMALLEST <= len(chosen) <= MAX_SIZE:
            yield from _with_lost_delimiters(chosen)
            yield from _with_spaces_as_blanks(chosen)


def _with_lost_delimiters(rows: list[Row]) -> Iterator[list[Row]]:
    """Editors trim the empty fields at the end of every row, and chats trim the tabs around the whole text."""
    delimiter = next((row.delimiter for row in rows if row.delimiter), "|")
    if delimiter == "|":
        return
    size = len(rows)
    table = [tuple(map(cell_of, split_fields(row.text, delimiter))) for row in rows]
    cells = [cell for row in table for cell in row]
    if BLANKS.intersection(cells) != {""} or not _reaches(size, max(map(len, table)), cells):
        return
    if delimiter == "\t" and all(len(row) == size for row in table[1:-1]) and table[0][0] and table[-1][-1]:
        table[0] = ("",) * (size - len(table[0])) + table[0]
    elif any(len(row) > 1 and not row[-1] for row in table) or sum(len(row) < size for row in table) < 2:
        return
    yield [row._replace(cells=(*cells, *[""] * (size - len(cells)))) for row, cells in zip(rows, table, strict=True)]


def _with_spaces_as_blanks(rows: list[Row]) -> Iterator[list[Row]]:
    """With nothing written for a blank, only a digit's place on its line tells its column."""
    size, texts = len(rows), [row.text.rstrip() for row in rows]
    if not all(
        character in " |!:" or (character not in BLANKS and character.isalnum()) for character in "".join(texts)
    ):
        return
    if len({tuple(bar.start() for bar in _BAR.finditer(text)) for text in texts}) > 1:
        return
    # A web page squeezes runs of spaces into one, and then the places are lost.
    is_squeezed = not any("  " in text.strip() for text in texts) and len({text[:1] == " " for text in texts}) == 1
    if is_squeezed and not _BAR.search(texts[0]):
        return
    tight = [_BAR.sub("", text) for text in texts]
    loose = [re.sub(r"^ *[|!:] ?| [|!:]" if _are_framed(rows) else " [|!:]", "", text) for text in texts]
    used = sorted({at for text in tight for at, character in enumerate(text) if character != " "})
    tables = [tight]
    if not any(text[1::2].strip() for text in loose):
        tables.append([text[::2] for text in loose])
    if len(used) == size and _are_evenly_set(used):
        tables.append(["".join(text.ljust(used[-1] + 1)[at] for at in used) for text in tight])
    for table in tables:
        if _reaches(size, max(len(text.rstrip()) for text in table), "".join(table)):
            padded = (tuple(map(str.strip, text.ljust(size)[:size])) for text in table)
            yield [row._replace(cells=cells) for row, cells in zip(rows, padded, strict=True)]


def _are_framed(rows: Sequence[Row]) -> bool:
    return all(_BAR.match(row.text.lstrip()) for row in rows)


def _reaches(size: int, width: int, symbols: Sequence[str]) -> bool:
    """Whether rows of at most this width make a board of this size. Its last column may have no clues."""
    return width == size or (width == size - 1 and str(size) in symbols)


def _are_evenly_set(places: Sequence[int]) -> bool:
    """Whether the steps between places are alike, or longer only between boxes."""
    steps = [after - before for before, after in pairwise(places)]
    longer = [at for at, step in enumerate(steps, 1) if step > min(steps)]
    return not longer or (len(places) % longer[0] == 0 and longer == list(range(longer[0], len(places), longer[0])))


def _read_table(rows: list[Row]) -> TextPuzzle | None:
    rows = _without_labels(_without_frame(rows))
    filled = [row for row in rows if row.filled]
    symbols = [cell for row in filled for cell in row.cells if cell]
    bare = [tuple(filter(None, row.cells)) for row in filled]
    if suits(len(bare), symbols) and all(len(cells) == len(bare) for cells in bare) and not _is_sparse(rows, symbols):
        return _square_of(filled, bare)
    if not filled or len({len(row.cells) for row in filled}) > 1 or all(all(row.cells) for row in filled):
        return None
    return _read_sheet(rows, len(filled[0].cells), symbols)


def _is_sparse(rows: list[Row], symbols: list[str]) -> bool:
    """Whether empty fields are the blanks, so that as many clues in each row as there are rows is mere chance."""
    return BLANKS.isdisjoint(symbols) and any(int(symbol) > len(rows) for symbol in symbols if symbol.isdecimal())


def _without_frame(rows: list[Row]) -> list[Row]:
    """A bar at each end of every row is no cell."""
    if rows and all(row.delimiter == "|" and not row.cells[0] and not row.cells[-1] for row in rows):
        return [row._replace(cells=row.cells[1:-1]) for row in rows]
    return rows


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop a first row and a first column that count 1, 2, 3 or A, B, C, where the rest is square."""
    if len(rows) < SMALLEST:
        return rows
    heads = [cell for cell in rows[0].cells if cell]
    body = rows[1:] if len(heads) == len(rows) - 1 and _are_labels(heads) else rows
    if all(len(row.cells) == len(body) + 1 for row in body) and _are_labels([row.cells[0] for row in body]):
        return [row._replace(cells=row.cells[1:]) for row in body]
    return body if all(len(row.cells) == len(body) for row in body) else rows


def _are_labels(cells: Sequence[str]) -> bool:
    upper = [cell.upper() for cell in cells]
    return any(upper == labels[: len(upper)] for labels in _LABELS)


def _read_sheet(rows: list[Row], width: int, symbols: list[str]) -> TextPuzzle | None:
    """A table whose empty fields are blanks. An empty row or column may be spacing or blanks, and is never guessed."""
    if not BLANKS.isdisjoint(symbols) and len(rows) != width:
        return None
    used_rows = [at for at, row in enumerate(rows) if row.filled]
    used_columns = [at for at in range(width) if any(rows[row].cells[at] for row in used_rows)]
    highest = max((int(symbol) for symbol in symbols if symbol.isdecimal() and len(symbol) < 3), default=0)
    sizes = [size for size in SIZES if suits(size, symbols) and (highest <= size or size == len(rows) == width)]
    for size in sorted(sizes, key=lambda size: _oddness(size, len(rows), width, highest)):
        down, across = _places(used_rows, len(rows), size), _places(used_columns, width, size)
        if len(down) == len(across) == 1:
            picked = [rows[at] for at in down[0]]
            cells = [tuple(row.cells[at] if row.filled else "" for at in across[0]) for row in picked]
            return _square_of(picked, cells)
        if down and across:
            part = "row" if len(down) > 1 else "column"
            message = f"The grid may start or end with an empty {part}. Write 0 in the cells of a {part} with no clues."
            return failure(rows[used_rows[0]].number, message)
    return None


def _oddness(size: int, height: int, width: int, highest: int) -> tuple[bool, ...]:
    """Sorts the likeliest size for a table first."""
    return not size == height == width, size != SIZE or highest <= 6, size not in (height, width), size > highest + 1


def _places(used: list[int], total: int, size: int) -> list[Sequence[int]]:
    """Each way to choose `size` of the `total` rows, or columns, that takes in all the used ones."""
    if len(used) == size and _are_evenly_set(used):
        return [used]
    return [range(start, start + size) for start in range(max(used[-1] - size + 1, 0), min(used[0], total - size) + 1)]


def _drawn_box(rows: Sequence[Row]) -> tuple[int, int] | None:
    """The box that bars or wider spaces mark in every row. A box has as many rows as there are boxes across."""
    shapes = box_shapes(len(rows))
    if len(shapes) == 1:
        return None
    bars = {len(_BAR.findall(row.text)) for row in rows}
    across = bars.pop() + (-1 if _are_framed(rows) else 1)
    if not bars and (box := next((shape for shape in shapes if shape[0] == across), None)):
        return box
    for divider in (r"[|!]", r"\s{2,}", r"\s"):
        groups = [[group for group in re.split(divider, row.text) if WORD.search(group)] for row in rows]
        for tall, wide in shapes:
            if all(
                len(row) == tall and all(wide in (len(WORD.findall(group)), len(group.strip())) for group in row)
                for row in groups
            ):
                return tall, wide
    return None
