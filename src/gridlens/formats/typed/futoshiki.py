"""A Futoshiki as it is printed: `<` and `>` between the cells of a row, and `^` and `v` on the lines between rows."""

import re
from functools import partial
from itertools import islice
from typing import NamedTuple

from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Lines, cell_of
from gridlens.formats.typed.blocks import BLANKS, Block, fields_of, lines_from
from gridlens.formats.values import LineError
from gridlens.formats.writing import NoRoomError
from gridlens.model import MAX_SIZE, Cell, Puzzle, check_size
from gridlens.model.rules.pairs import GreaterThan

_SIGNS = str.maketrans("∧˄Λ⌃∨˅V⌄[]()", "^^^^vvvv    ")  # noqa: RUF001
_ANY_SIGN = re.compile("[<>^vV∧˄Λ⌃∨˅⌄]")  # noqa: RUF001
_MOST_LINES = 2 * MAX_SIZE
_ROW = re.compile(r"[- ]*+[0-9._?*xX][-0-9._?*xX<> ]*+")
_BETWEEN = re.compile(r"[-^v ]*+")
_SLIP = re.compile(r"[^-0-9._?*xX<> ]")
_HAS_SIGN = re.compile(r"[\w.?*] *[<>] *[\w.?*]|^[-._ ]*[v^][-._v^ ]*$")


class _Row(NamedTuple):
    number: int
    text: str
    cells: list[re.Match[str]]
    above: list[tuple[int, str]]
    """The lines of signs between it and the row before."""


def find(lines: Lines, start: int, is_titled: bool) -> Block | None:
    coming = islice(lines.ahead(start), _MOST_LINES)
    if lines.arrived > start + _MOST_LINES and not _ANY_SIGN.search("".join(line.ascii for line in coming)):
        return None  # a collection of Sudoku is spared the work below
    rows: list[_Row] = []
    between: list[tuple[int, str]] = []
    gaps = 0
    for number, content in lines_from(lines, start):
        text = _spread(content)
        if rows and _BETWEEN.fullmatch(text):
            between += [(number, text)] * bool(text.strip("- "))
            if (gaps := gaps + 1) > 3:
                break
            continue
        cells = (
            _cells_in(text) if _ROW.fullmatch(text) or (_HAS_SIGN.search(text) and len(_SLIP.findall(text)) < 3) else []
        )
        is_alike = abs(len(cells) - len(rows[0].cells)) <= 2 if rows else len(cells) <= MAX_SIZE + 1
        if len(cells) < 2 or not is_alike or (len(rows) >= _width(rows) > 0 and gaps and not between):
            break
        rows, between, gaps = [*rows, _Row(number, text, cells, between)], [], 0
        if len(rows) >= _width(rows) and not _has_signs(rows, is_titled):
            return None  # at once, so that a Sudoku which is being typed gets its answer
    if len(rows) < 2 or not _has_signs(rows, is_titled):
        return None
    return Block(rows[0].number, max([rows[-1].number, *dict(between)]), partial(_read, rows, between))


def _spread(text: str) -> str:
    """A spreadsheet's fields get equal room, so that they line up."""
    fields = fields_of(text)
    return ("".join(cell_of(field).ljust(3) for field in fields) if fields else text).translate(_SIGNS).rstrip()


def _cells_in(text: str) -> list[re.Match[str]]:
    numbers = list(re.finditer(r"1[0-6]|[^-<> ]", text))
    return numbers if len(numbers) > 9 else list(re.finditer(r"[^-<> ]", text))


def _width(rows: list[_Row]) -> int:
    widths = [len(row.cells) for row in rows]
    return max(widths, key=widths.count, default=0)


def _has_signs(rows: list[_Row], is_titled: bool) -> bool:
    """One line with a ^ may only point at a cell of a Sudoku."""
    return any(_HAS_SIGN.search(row.text) for row in rows) or sum(bool(row.above) for row in rows) > (not is_titled)


def _read(rows: list[_Row], below: list[tuple[int, str]]) -> Puzzle:
    size = _width(rows)
    check_size("futoshiki", size)
    for row in rows:
        if odd := next((cell[0] for cell in row.cells if not (cell[0] in BLANKS or cell[0].isdecimal())), None):
            remedy = "Write . for a blank, < and > within a row, and ^ and v among spaces on the lines between."
            raise LineError(row.number, f"{excerpt(odd)} is no cell of a Futoshiki. {remedy}")
        if len(row.cells) != size:
            raise LineError(row.number, f"The row has {len(row.cells)} cells, but needs {size}. Write . for a blank.")
    if len(rows) != size or below:
        problem = f"The Futoshiki has {len(rows)} rows of {size} cells{', and signs below the last' * bool(below)}."
        raise LineError(rows[0].number, f"{problem} Give a square, with a blank line after it.")
    signs = [pair for at, row in enumerate(rows) for pair in (*_down(rows, at), *_across(row, at))]
    givens = tuple(tuple(0 if cell[0] in BLANKS else int(cell[0]) for cell in row.cells) for row in rows)
    return Puzzle(kind="futoshiki", size=size, givens=givens, rules=tuple(map(GreaterThan, signs)))


def _across(row: _Row, at: int) -> list[tuple[Cell, Cell]]:
    pairs: dict[int, tuple[Cell, Cell]] = {}
    for sign in re.finditer("[<>]", row.text):
        column = sum(cell.start() < sign.start() for cell in row.cells)
        if not 0 < column < len(row.cells) or column in pairs:
            raise LineError(row.number, f"A {sign[0]} lacks a cell on one side. Write . for each blank.")
        left, right = (at, column - 1), (at, column)
        pairs[column] = (left, right) if sign[0] == ">" else (right, left)
    return list(pairs.values())


def _down(rows: list[_Row], at: int) -> list[tuple[Cell, Cell]]:
    """A line has a sign or a dash for each column, or else its signs stand right under their cells."""
    pairs, cells = [], rows[at].cells
    for number, text in rows[at].above:
        marks = list(re.finditer(r"\S", text))
        is_lined_up = all(
            one.start() == other.start() or one.end() == other.end()
            for row in rows
            for one, other in zip(cells, row.cells, strict=True)
        )
        for place, mark in enumerate(marks):
            under = [column for column, cell in enumerate(cells) if cell.start() <= mark.start() < cell.end()]
            columns = [place] if len(marks) == len(cells) else under if is_lined_up else []
            if mark[0] != "-" and not columns:
                remedy = "Line the columns up with spaces, or write - for each one that has no sign."
                raise LineError(number, f"It is unclear which cells a {mark[0]} stands between. {remedy}")
            if mark[0] != "-":
                upper, lower = (at - 1, columns[0]), (at, columns[0])
                pairs.append((upper, lower) if mark[0] == "v" else (lower, upper))
    return pairs


def write(puzzle: Puzzle) -> list[str]:
    pairs, size = {rule.cells for rule in puzzle.rules if isinstance(rule, GreaterThan)}, puzzle.size
    if not pairs or any(pair[::-1] in pairs for pair in pairs):
        raise NoRoomError("two signs on one edge" if pairs else "a Futoshiki with no signs")

    def sign(one: Cell, other: Cell, signs: str) -> str:
        return signs[0] if (one, other) in pairs else signs[1] if (other, one) in pairs else " "

    lines, width = [], len(str(size))
    for r, row in enumerate(puzzle.givens):
        lines.append(
            "".join(f"{given or '.':<{width}} {sign((r, c), (r, c + 1), '><')} " for c, given in enumerate(row))
        )
        lines.append("".join(sign((r, c), (r + 1, c), "v^").ljust(width + 3) for c in range(size)))
    return lines[:-1]
