"""A KenKen as a cage a line: `11 + A1 A2` or `11+ r1c1 r2c1`, or `11+ 1,7` with the cells counted row by row."""

import re
from collections.abc import Iterator
from itertools import islice
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple

from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import Export, LineError, TextPuzzle, TypedPuzzle, attempt
from gridlens.formats.writing import Format, after_a_gap, check_covered
from gridlens.model import MAX_KENKEN_SIZE, Cage, Cell, Operator, Puzzle, all_cells, cell_name, check_size, empty_grid
from gridlens.model.checks import invalid

_OPERATORS: dict[str, Operator] = {"+": "+", "-": "-", "*": "*", "X": "*", "/": "/", "÷": "/", ":": "/", "=": "="}
_NAME = r"R\d\d?C\d\d?|[A-Z]\d\d?\b"
_SIGN = r"(?P<sign>[-+*X/÷:=?])"
_NAMED = re.compile(rf"(?P<target>\d{{1,18}})[\s,;]*+{_SIGN}?[\s,;:]*+(?P<cells>(?:(?:{_NAME})[\s,;]*+)++)")
_NUMBERED = re.compile(rf"(?P<target>\d{{1,18}})(?:\s*+{_SIGN}[\s,;]*+|\s++)(?P<cells>(?:\d{{1,3}}\b[\s,;]*+)++)")
_SIZE = re.compile(r"(\d\d?)(?:\s*X\s*\1)?")
_DAMAGED = re.compile(r"\b[A-Z]\d\b|R\dC\d|\d,\s?\d|^\d+\s?[-+*X/÷=\s]")
_MOST_LINES = 4 * MAX_KENKEN_SIZE**2
"""Ample for any list with its blank lines. Looking no further keeps an endless text streaming."""


class _Entry(NamedTuple):
    """A line that may belong to a list."""

    number: int
    text: str
    match: re.Match[str] | None
    names: list[str]

    @classmethod
    def of(cls, number: int, content: str) -> "_Entry":
        text = content[:10_000].upper().replace('"', " ").strip(" \t,;")
        match = _NUMBERED.fullmatch(text) or _NAMED.fullmatch(text)
        return cls(number, text, match, re.findall(rf"{_NAME}|\d+", match["cells"]) if match else [])

    @property
    def is_surely_cage(self) -> bool:
        """Others, such as `12 34` and `1 - 3 4`, are also rows of a small Sudoku."""
        if self.match and self.match.re is _NAMED:
            has_sign = self.match["sign"] and self.text[self.match.end("sign")] in " \t,;"
            return bool(has_sign) or self.names[0].startswith("R")
        return bool(self.match and ("," in self.match["cells"] or self.match["sign"] in ("+", "÷")))


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """Semicolons may stand for line breaks, so that a list can be typed as one argument."""
    parts = [_Entry.of(first.number, part) for part in first.text.split(";", _MOST_LINES)]
    entries = parts if sum(part.is_surely_cage for part in parts) > 1 else list(_entries_ahead(lines))
    written = [entry for entry in entries if entry.text]
    all_named = len(written) > 2 and all(entry.match and entry.match.re is _NAMED for entry in written[1:])
    if all_named or any(entry.is_surely_cage for entry in written):
        lines.take(written[-1].number - first.number + 1)
        yield attempt(first.number, _read_list, written)


def _entries_ahead(lines: Lines) -> Iterator[_Entry]:
    """A list ends at a size, or at a blank line after which the cells start over."""
    seen: set[str] = set()
    is_list = after_gap = under_size = False
    for at, line in enumerate(islice(lines.ahead(), _MOST_LINES)):
        entry = _Entry.of(line.number, line.text)
        starts_over = not seen.isdisjoint(entry.names) or len(set(entry.names)) < len(entry.names)
        is_list = is_list or entry.is_surely_cage
        if _SIZE.fullmatch(entry.text):
            goes_on = at == 0
        elif entry.match:
            goes_on = not starts_over or (is_list and not after_gap)
        elif entry.text:
            may_be_cage = is_list or (under_size and re.search(rf"\s(?:{_NAME})", entry.text))
            goes_on = bool(may_be_cage and not after_gap and len(entry.text) < 80 and _DAMAGED.search(entry.text))
        else:
            goes_on = is_list or at == 1
        if not goes_on:
            return
        yield entry
        seen.update(entry.names)
        after_gap, under_size = not line.raw.strip(" \t,;"), at == 0 and not entry.match


def _read_list(entries: list[_Entry]) -> TypedPuzzle:
    stated = _SIZE.fullmatch(entries[0].text)
    entries = entries[1:] if stated else entries
    names = [name for entry in entries for name in entry.names]
    check_size("kenken", size := int(stated[1]) if stated else _implied_size(names))
    owners: dict[Cell, int] = {}
    cages = tuple(_read_cage(entry, size, owners) for entry in entries)
    if missing := [_named_like(names[0], cell, size) for cell in all_cells(size) if cell not in owners]:
        listed = ", ".join(missing[:5]) + ", ..." * (len(missing) > 5)
        cells = f"Cell {listed} is" if len(missing) == 1 else f"Cells {listed} are"
        raise invalid(f"{cells} in no cage of this {size}×{size} KenKen. Put every cell in one cage.")
    return TypedPuzzle(Puzzle(kind="kenken", size=size, givens=empty_grid(size), cages=cages))


def _implied_size(names: list[str]) -> int:
    """The size that the highest cell needs, unless the count of cells shows that it is a slip."""
    filled = isqrt(len(names))
    if filled > 1 and len(names) - filled**2 <= 1:
        return filled
    needed = max(isqrt(max(int(name) - 1, 0)) if name.isdigit() else max(_cell(name, 0)) for name in names) + 1
    return max(2, min(needed, max(filled, MAX_KENKEN_SIZE)))


def _cell(name: str, size: int) -> Cell:
    if name.isdigit():
        return divmod(int(name) - 1, size)
    row, _, column = name[1:].partition("C")
    return int(row) - 1, int(column) - 1 if column else ord(name[0]) - ord("A")


def _named_like(name: str, cell: Cell, size: int) -> str:
    if name.isdigit():
        return str(cell[0] * size + cell[1] + 1)
    return cell_name(cell) if "C" in name[1:] else f"{ascii_uppercase[cell[1]]}{cell[0] + 1}"


def _read_cage(entry: _Entry, size: int, owners: dict[Cell, int]) -> Cage:
    """The cage on a line. Its cells are added to `owners`, with the line's number."""
    if entry.match is None:
        remedy = "Write the target, one of + - * / =, then the cells, as in 11 + A1 A2 or 11+ 1,7."
        raise LineError(entry.number, f"{excerpt(entry.text)} is not a cage. {remedy}")
    cells = [_cell(name, size) for name in entry.names]
    for name, cell in zip(entry.names, cells, strict=True):
        if min(cell) < 0 or max(cell) >= size:
            span = f"{_named_like(name, (0, 0), size)} to {_named_like(name, (size - 1, size - 1), size)}"
            raise LineError(entry.number, f"Cell {name} is off the {size}×{size} board. Use {span}.")
        if cell in owners:
            raise LineError(entry.number, f"Cell {name} is already in the cage on line {owners[cell]}. List it once.")
        owners[cell] = entry.number
    op = _OPERATORS.get(entry.match["sign"], "?")
    if op == "=" and len(cells) > 1:
        problem = f"The cage has {len(cells)} cells, but = is for one."
        raise LineError(entry.number, f"{problem} Use + - * /, or ? for a hidden operator.")
    return Cage(tuple(sorted(cells)), op if len(cells) > 1 else "=", int(entry.match["target"]))


def write(export: Export) -> str:
    size = export.puzzle.size
    check_covered(export.puzzle, has_room_for_givens=False)
    cages = [
        f"{cage.target} {cage.op} {' '.join(_named_like('A1', cell, size) for cell in cage.cells)}"
        for cage in export.puzzle.cages
    ]
    return "\n".join([str(size), *cages])


FORMAT = Format("cages", "Cage list", ["kenken"], write, join=after_a_gap)
