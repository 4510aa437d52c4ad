"""A Sudoku as a list of lists, as JSON, Python, NumPy, Java or C print it, on however many lines."""

import re
from collections.abc import Iterator
from itertools import islice

from gridlens.formats.sheets import read_square
from gridlens.formats.tokens import Line, Lines, Row, cell_of
from gridlens.formats.values import TextPuzzle, attempt
from gridlens.model import MAX_SIZE

_CODE = re.compile(
    r"^(?:[\w <>:\[\].*]{1,80}= *)?(?:new \w+ ?(?:\[\d*\])+ *|[\w.]{0,20}(?:array|tensor|matrix)\()?"
    r"|vec!|//.*|\bdtype=[\w.']+",
    re.IGNORECASE,
)
"""What a program's source puts around the list."""
_START = re.compile(r"[\[{(]\s*+[\[{(](?=.*[\d,]|[\s\[{(]*+$)")
_CELL = r"""(?:"[^"]{0,2}"|'[^']{0,2}'|-?[\d.]{1,24}(?:e\+\d\d)?(?![\w.])|[A-Za-z_*?/-]{1,4}(?!\w))"""
_TOKEN = re.compile(rf"[\[\]{{}}()]|{_CELL}")
_CONTENT = re.compile(rf"(?:[\s,;\[\]{{}}()]++|{_CELL})*+")


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """The innermost lists are rows, and the lists around them are grids."""
    opening = _content(first)
    if opening in ("[", "{", "("):
        opening += next(filter(None, map(_content, islice(lines.ahead(1), 3))), "")
    if not _START.match(opening) or not _CONTENT.fullmatch(opening):
        return
    rows: list[Row] = []
    cells: list[str] = []
    for number, token in _tokens(lines):
        if token not in "[]{}()":
            cells += [cell_of(token)] * (len(cells) <= MAX_SIZE**2)
        elif cells:
            rows += [Row(number, "", tuple(cells))] * (len(rows) <= MAX_SIZE**2)
            cells = []
        elif rows and token in "]})":
            yield attempt(rows[0].number, read_square, rows)
            rows = []


def _content(line: Line) -> str:
    return _CODE.sub("", line.text.strip()).strip()


def _tokens(lines: Lines) -> Iterator[tuple[int, str]]:
    depth = number = 0
    while (depth > 0 or not number) and (line := lines.peek()) and _CONTENT.fullmatch(text := _content(line)):
        lines.take()
        number = line.number
        for token in _TOKEN.findall(text):
            depth += (token in "[{(") - (token in "]})")
            yield number, token
    yield from [(number, "]")] * 2  # the last brackets are easily missed in copying
