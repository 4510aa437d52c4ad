"""What the typed grids share: how their lines are found, and cut into cells."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gridlens.formats.tokens import Line, Lines, cell_of, split_fields
from gridlens.formats.values import TextPuzzle, TypedPuzzle, attempt
from gridlens.model import MAX_SIDE, Puzzle

BLANKS = frozenset(["", *"0._?-*xX"])
_MOST_LINES = 6 * MAX_SIDE
LONGEST_ROW = 500
_COMMENT = re.compile(r"(?:^|(?<=[\s,;]))#+ ?[^\s#\\,;|]*?[^\W\dxX_].*")
"""It has words. A bare # is a block or a gap."""
_CELL = re.compile(r"""[^\s|!:"'\[\]()]""")


class Block(NamedTuple):
    """The lines of one puzzle, by their numbers."""

    first: int
    last: int
    puzzle: Callable[[], Puzzle]
    """Raises `GridlensError`."""

    def read(self) -> TextPuzzle:
        return attempt(self.first, lambda: TypedPuzzle(self.puzzle()))


class Cells(NamedTuple):
    """One line of them."""

    number: int
    cells: list[str]
    has_fields: bool = False


def lines_from(lines: Lines, start: int) -> Iterator[tuple[int, str]]:
    """The number and the content of each, but for comments."""
    for line in islice(lines.ahead(start), _MOST_LINES):
        if len(line.raw) > LONGEST_ROW:
            return
        text = _content(line)
        if text.strip() or not line.raw.lstrip().startswith("#"):
            yield line.number, text


def _content(line: Line) -> str:
    return _COMMENT.sub("", line.unquoted) if "#" in line.unquoted else line.unquoted


def fields_of(text: str) -> list[str] | None:
    """Those of a spreadsheet's row."""
    delimiter = next((each for each in "\t;," if each in text), None)
    return split_fields(text, delimiter) if delimiter else None


def cells_of(number: int, text: str) -> Cells:
    """A field or a character each. Bars and spaces only part them."""
    fields = fields_of(text)
    if fields and 4 * sum(len(cell_of(field)) > 1 for field in fields) < len(fields):
        return Cells(number, list(map(cell_of, fields)), has_fields=True)
    return Cells(number, _CELL.findall(re.sub("[,;]", " ", text)))


def is_border(text: str) -> bool:
    return any(dashes in text for dashes in ("--", "==", "-+")) and not re.search(r"[\w#\\<>]", text)


def is_clueless(row: Cells, others: Sequence[Cells], widths: Sequence[int]) -> bool:
    """Whether a line that looks like a border is a row, in a grid whose blanks are dashes."""
    return set(row.cells) == {"-"} and len(row.cells) in widths and any("-" in other.cells for other in others)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows]
