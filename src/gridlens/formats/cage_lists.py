"""A KenKen as a cage a line: `11 + A1 A2` under the size, or `11+ 1,7` with the cells counted row by row."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isqrt

from gridlens.errors import GridlensError
from gridlens.formats.one_line import is_meant_as_line
from gridlens.formats.symbols import excerpt, plain
from gridlens.formats.values import Block, Line, Piece, TextPuzzle, failure, invalid
from gridlens.model import MAX_KENKEN_SIZE, Cage, Cell, Operator, Puzzle, all_cells, check_size, empty_grid

_OPERATORS: dict[str, Operator] = {
    "+": "+", "-": "-", "*": "*", "X": "*", "/": "/", "÷": "/", ":": "/", "=": "=", "?": "?", "": "?",
}  # fmt: skip
_CLUE = r"(?P<target>\d{1,18})"
_SIGN = r"(?P<sign>[-+*X/÷:=?])"
_LETTERED = re.compile(rf"{_CLUE}[\s,;]*+{_SIGN}?[\s,;]*+(?P<cells>(?:[A-Z]\d\d?\b[\s,;]*+)++)")
_NUMBERED = re.compile(rf"{_CLUE}(?:\s*+{_SIGN}[\s,;]*+|\s++)(?P<cells>(?:\d{{1,3}}\b[\s,;]*+)++)")
_SIZE = re.compile(r"(\d\d?)(?:\s*X\s*\1)?")
_DAMAGED_CAGE = re.compile(r"\b[A-Z]\d\b|\d,\s?\d|^\d+\s?[-+*X/÷=\s]")
_MAX_LINES = 4 * MAX_KENKEN_SIZE**2
"""Ample for any list with its blank lines. Holding no more keeps an endless text streaming."""
_LONGEST_LINE = 10_000


@dataclass(frozen=True)
class _Entry:
    """A line that may belong to a list."""

    line: Line
    text: str
    match: re.Match[str] | None

    @classmethod
    def of(cls, line: Line) -> "_Entry":
        text = plain(line.text).upper().replace('"', " ").strip(" \t,;")
        return cls(line, text, _NUMBERED.fullmatch(text) or _LETTERED.fullmatch(text))

    @property
    def names(self) -> list[str]:
        return re.findall(r"\w+", self.match["cells"]) if self.match else []

    @property
    def is_surely_cage(self) -> bool:
        """Others, such as `12 34` and `1 - 3 4`, are also rows of a small Sudoku."""
        if self.match is None:
            return False
        if self.match.re is _LETTERED:
            return bool(self.match["sign"]) and self.text[self.match.end("sign")] in " \t,;"
        return "," in self.match["cells"] or self.match["sign"] in ("+", "÷")


def take_cage_lists(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace the lines of each cage list by its puzzle."""
    held: list[_Entry] = []
    for piece in pieces:
        if not isinstance(piece, Line) or len(piece.text) > _LONGEST_LINE:
            yield from _release(held)
            yield piece
            continue
        for entry in _entries(piece):
            if held and not _continues(held, entry):
                yield from _release(held)
            if held or entry.match or _SIZE.fullmatch(entry.text):
                held.append(entry)
            else:
                yield entry.line
    yield from _release(held)


def _entries(line: Line) -> list[_Entry]:
    """Semicolons may stand for line breaks, so that a list can be typed as one argument."""
    if 0 < line.text.count(";") <= _MAX_LINES:
        parts = [_Entry.of(Line(line.number, part)) for part in plain(line.text).split(";")]
        if sum(part.is_surely_cage for part in parts) > 1:
            return parts
    return [_Entry.of(line)]


def _continues(held: list[_Entry], entry: _Entry) -> bool:
    if len(held) >= _MAX_LINES or _SIZE.fullmatch(entry.text):
        return False
    is_list = any(each.is_surely_cage for each in held)
    if not entry.text:
        return is_list or sum(bool(each.text) for each in held) == 1
    if not held[-1].line.text.strip(" \t,;\r\n"):
        # A blank line is mere spacing, unless the cells start over.
        return bool(entry.match) and {name for each in held for name in each.names}.isdisjoint(entry.names)
    if entry.match:
        return True
    under_size = len(held) == 1 and _SIZE.fullmatch(held[0].text) and re.search(r"\s[A-Z]\d\b", entry.text)
    return bool((is_list or under_size) and _DAMAGED_CAGE.search(entry.text) and not is_meant_as_line(entry.text))


def _release(held: list[_Entry]) -> Iterator[Piece]:
    entries = held.copy()
    held.clear()
    written = [entry for entry in entries if entry.text]
    all_lettered = len(written) > 2 and all(entry.match and entry.match.re is _LETTERED for entry in written[1:])
    if all_lettered or any(entry.is_surely_cage for entry in written):
        yield Block(_read_list(written))
    else:
        yield from (entry.line for entry in entries)


def _read_list(entries: list[_Entry]) -> TextPuzzle:
    start = number = entries[0].line.number
    stated = _SIZE.fullmatch(entries[0].text)
    entries = entries[1:] if stated else entries
    names = [name for entry in entries for name in entry.names]
    size = int(stated[1]) if stated else _implied_size(names)
    owners: dict[Cell, int] = {}
    cages = []
    try:
        check_size("kenken", size)
        for entry in entries:
            number = entry.line.number
            cages.append(_read_cage(entry, size, owners))
    except GridlensError as error:
        return failure(number, error.message, error.code)
    if missing := [cell for cell in all_cells(size) if cell not in owners]:
        lettered = not names[0].isdigit()
        listed = ", ".join(f"{chr(ord('A') + c)}{r + 1}" if lettered else str(r * size + c + 1) for r, c in missing[:5])
        cells = f"Cell {listed} is" if len(missing) == 1 else f"Cells {listed}{', ...' * (len(missing) > 5)} are"
        return failure(start, f"{cells} in no cage of this {size}×{size} KenKen. Put every cell in one cage.")
    return TextPuzzle(start, Puzzle(kind="kenken", size=size, givens=empty_grid(size), cages=tuple(cages)))


def _implied_size(names: list[str]) -> int:
    """The size that the highest cell needs, unless the count of cells shows that it is a slip."""
    filled = isqrt(len(names))
    if filled > 1 and len(names) - filled**2 <= 1:
        return filled
    needed = max(isqrt(max(int(name) - 1, 0)) if name.isdigit() else max(_cell(name, 0)) for name in names) + 1
    return max(2, min(needed, max(filled, MAX_KENKEN_SIZE)))


def _cell(name: str, size: int) -> Cell:
    return divmod(int(name) - 1, size) if name.isdigit() else (int(name[1:]) - 1, ord(name[0]) - ord("A"))


def _read_cage(entry: _Entry, size: int, owners: dict[Cell, int]) -> Cage:
    """The cage on a line. Its cells are added to `owners`, with the line's number."""
    if entry.match is None:
        raise invalid(
            f"{excerpt(entry.line.text.strip())} is not a cage. "
            "Write the target, one of + - * / =, then the cells, as in 11 + A1 A2 or 11+ 1,7."
        )
    cells = []
    for name in entry.names:
        cell = _cell(name, size)
        if min(cell) < 0 or max(cell) >= size:
            span = f"1 to {size * size}" if name.isdigit() else f"A1 to {chr(ord('A') + size - 1)}{size}"
            raise invalid(f"Cell {name} is off the {size}×{size} board. Use {span}.")
        if cell in owners:
            raise invalid(f"Cell {name} is already in the cage on line {owners[cell]}. List each cell once.")
        owners[cell] = entry.line.number
        cells.append(cell)
    op = _OPERATORS[entry.match["sign"] or ""]
    if op == "=" and len(cells) > 1:
        raise invalid(f"The cage has {len(cells)} cells, but = is for one. Use + - * /, or ? for a hidden operator.")
    return Cage(tuple(sorted(cells)), op if len(cells) > 1 else "=", int(entry.match["target"]))
