"""A Sudoku as a list of lists, as JSON, Python, NumPy, Java or C print it, on however many lines."""

import re
from collections.abc import Iterable, Iterator

from gridlens.formats.alphabets import read_symbols, refuse_size
from gridlens.formats.symbols import SIZES, cell_of, plain
from gridlens.formats.values import Block, Line, Piece, TextPuzzle, failure
from gridlens.model import MAX_SIZE

_OPENERS, _CLOSERS = "[{(", "]})"
_PREAMBLE = re.compile(
    r"^(?:[\w <>:\[\].*]{1,80}= *)?(?:new \w+ ?(?:\[\d*\])+ *|(?:[\w.]{0,20}(?:array|tensor|matrix)\())?", re.I
)
_OPENER = re.compile(r"[\[{(]")
_TWO_OPENERS = re.compile(r"[\[{(]\s*+[\[{(](?=.*[\d,]|[\s\[{(]*+$)")
_ITEM = r"""(?:"[^"]{0,2}"|'[^']{0,2}'|-?[\d.]{1,24}(?:e\+\d\d)?(?![\w.])|[A-Za-z_*?/-]{1,4}(?!\w))"""
_TOKEN = re.compile(rf"[\[\]{{}}()]|{_ITEM}")
_CONTENT = re.compile(rf"(?:[\s,;\[\]{{}}()]++|{_ITEM})*+")
_TRIMMINGS = re.compile(r"vec!|//.*|\bdtype=[\w.']+")


def take_nested_lists(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each list of rows by its puzzle. Lists of such lists give one each, as they arrive."""
    nest: _Nest | None = None
    opening = ""  # a bracket that stood alone, until the next line shows whether it holds lists
    for piece in pieces:
        line = Line(piece.number, _TRIMMINGS.sub("", plain(piece.text))) if isinstance(piece, Line) else None
        if nest and not (line and nest.depth and _CONTENT.fullmatch(line.text)):
            yield from nest.break_off()
            nest = None
        if nest and line:
            yield from nest.read(*line)
        elif line and _OPENER.search(line.text):
            text = opening + _PREAMBLE.sub("", line.text.strip(), count=1)
            opening = text if _OPENER.fullmatch(text) else ""
            if _TWO_OPENERS.match(text) and _CONTENT.fullmatch(text):
                nest = _Nest()
                yield from nest.read(line.number, text)
            else:
                yield Line(line.number, "") if opening else piece
        else:
            opening = opening if line and not line.text.strip() else ""
            yield piece
    if nest:
        yield from nest.break_off()


class _Nest:
    """The innermost lists are rows, and the lists around them are grids."""

    def __init__(self) -> None:
        self.depth = 0
        self._cells: list[str] = []
        self._rows: list[tuple[int, list[str]]] = []
        self._row_line = 0

    def read(self, line: int, text: str) -> Iterator[Block]:
        for token in _TOKEN.findall(text):
            if token in _OPENERS:
                self.depth += 1
                self._end_row()
            elif token in _CLOSERS:
                self.depth = max(self.depth - 1, 0)
                if not self._end_row() and self._rows:
                    yield from self._end_grid()
            elif len(self._cells) <= MAX_SIZE**2:
                self._row_line = self._row_line if self._cells else line
                self._cells.append(cell_of(token))

    def break_off(self) -> Iterator[Block]:
        """The last brackets are easily missed in copying."""
        self._end_row()
        if self._rows:
            yield from self._end_grid()

    def _end_row(self) -> bool:
        cells, self._cells = self._cells, []
        if cells and len(self._rows) <= MAX_SIZE**2:
            self._rows.append((self._row_line, cells))
        return bool(cells)

    def _end_grid(self) -> Iterator[Block]:
        rows, self._rows = self._rows, []
        yield Block(_read_rows(rows))


def _read_rows(rows: list[tuple[int, list[str]]]) -> TextPuzzle:
    size, start = len(rows), rows[0][0]
    widths = [len(cells) for _, cells in rows]
    if size > MAX_SIZE and widths == [size] * size and (refusal := refuse_size(size, start)):
        return refusal
    if size not in SIZES or widths == [widths[0]] * size != [size] * size:
        message = f"The list has {size} rows of {widths[0]} cells. Give nine rows of nine, or a square of another size."
        return failure(start, message)
    for number, (line, cells) in enumerate(rows, 1):
        if len(cells) != size:
            return failure(
                line, f"Row {number} of the list has {len(cells)} cells, but needs {size}. Use 0 for blanks."
            )
    return read_symbols([cell for _, cells in rows for cell in cells], [line for line, _ in rows])
