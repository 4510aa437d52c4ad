"""Boards drawn with characters."""

from __future__ import annotations

import os
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product
from typing import TextIO

from gridlens.drawing.legend import is_diagonal, stated_rules
from gridlens.drawing.sheet import Sheet, without_entries
from gridlens.model import Cell, Puzzle
from gridlens.model.shapes import Outline, Shade
from gridlens.phrases import printable
from gridlens.results import Explanation, Finding, Hint, Record, bare_answer, wording

_NONE, _THIN, _HEAVY, _CROSSED = range(4)
"""The weights of a line. The last is a box's border where a cage runs across it."""
# Indexed in base 3 by the weights of the arms that point up, right, down and left.
_JUNCTIONS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
_DIAGONALS = " ╲╱╳"  # noqa: RUF001
_TO_ASCII = str.maketrans(
    dict.fromkeys(_JUNCTIONS.strip(), "+") | dict(zip("─━│┃┼╍╏×÷−░" + _DIAGONALS, r".-:|.~;x/-# \/X", strict=True)),
)
_WIDEST_BOARD = 80

_BOLD, _DIM, _GREEN, _YELLOW, _RED, _CYAN = "1", "2", "32", "33", "31", "36"
_DIAGONAL_COLOUR = "1;34"
_STATUS_COLOURS = {"solved": _GREEN, "unsure": _YELLOW, "multiple": _YELLOW, "none": _RED, "unfinished": _RED}
_SIGN_COLOURS = {"!": "1;31", "?": "1;33", "*": "1;35", ">": "1;35"}
_WIDEST_PROSE = 100


@dataclass(frozen=True)
class Look:
    """What a terminal can show."""

    colour: bool = False
    encoding: str = "utf-8"
    columns: int | None = None
    """Where to wrap a tutor's sentences. In a file or a pipe, each keeps to one line."""

    @classmethod
    def of(cls, stream: TextIO) -> Look:
        wanted = bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")
        columns = None
        with suppress(OSError, ValueError):
            columns = min(os.get_terminal_size(stream.fileno()).columns, _WIDEST_PROSE) or None
        return cls(wanted and not os.environ.get("NO_COLOR"), stream.encoding or "utf-8", columns)

    @classmethod
    def of_stdout(cls) -> Look:
        """For `str()`, which must print anywhere and may end up in a file."""
        return cls(encoding=getattr(sys.stdout, "encoding", None) or "utf-8")

    def paint(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colour and style and text.strip() else text

    def wrap(self, text: str, indent: int) -> str:
        """Text that starts `indent` columns in, and so do its further lines."""
        if not self.columns:
            return text
        return f"\n{' ' * indent}".join(textwrap.wrap(text, max(self.columns - indent, 20), break_on_hyphens=False))

    def fit(self, text: str) -> str:
        """The text in characters that the terminal has."""
        if not (_JUNCTIONS + _DIAGONALS).encode(self.encoding, "replace").count(b"?"):
            return text
        return text.translate(_TO_ASCII).encode(self.encoding, "backslashreplace").decode(self.encoding)


def result_text(result: Record[Finding], look: Look) -> str:
    if result.error:
        message = printable(result.error.message)
        return look.fit(f"{wording.place(result)}: {message} {look.paint(f'[{result.error.code}]', _RED)}")
    count = len(result.puzzles)
    heading = look.fit(look.paint(wording.place(result), _BOLD))
    return "\n\n".join(
        f"{heading}{f', puzzle {number} of {count}' if count > 1 else ''}\n{answer_text(answer, look)}"
        for number, answer in enumerate(result.puzzles, 1)
    )


def answer_text(answer: Finding, look: Look) -> str:
    verdict = look.paint(wording.verdict(answer), _STATUS_COLOURS[wording.mood(answer)])
    lines = [f"{answer.puzzle.title}: {verdict}"]
    if isinstance(answer, Explanation):
        answer = without_entries(answer)
        if answer.steps:
            lines += [*_Board(replace(answer, solution=None), look).lines(), *_steps(answer, look)]
    board = _Board(answer, look)
    lines += [*board.lines(), *filter(None, [board.legend()]), *board.rules()]
    for sign, text in wording.notes(answer):
        lines.append(
            f"{look.paint(sign, _SIGN_COLOURS[sign])} {look.wrap(text, 2) if isinstance(answer, Hint) else text}"
        )
    return look.fit("\n".join(lines))


def puzzle_text(puzzle: Puzzle, particulars: str, look: Look) -> str:
    board = _Board(bare_answer(puzzle), look)
    return look.fit("\n".join([puzzle.title + f": {particulars}" * bool(particulars), *board.lines(), *board.rules()]))


def _steps(explanation: Explanation, look: Look) -> list[str]:
    digits = len(str(len(explanation.steps)))
    lines = []
    for number, step in enumerate(explanation.steps, 1):
        name = step.technique + " (trial)" * step.trial
        text = look.wrap(f"{name}: {step.text}", digits + 2)
        lines.append(f"{number:{digits}}. {text.replace(name, look.paint(name, _DIM if step.place else _BOLD), 1)}")
    return [*lines, look.wrap(wording.techniques(explanation), 0)]


class _Board:
    """Each intersection is named for the cell below and right of it, and so are the lines that leave it."""

    def __init__(self, answer: Finding, look: Look) -> None:
        self._look, self._answer, self._board = look, answer, answer.puzzle.board
        self._sheet = sheet = Sheet(answer)
        rows, columns, shapes = self._board.rows, self._board.columns, answer.puzzle.shapes
        # For each cell, the outlines of each style that it lies in.
        self._walled: dict[Cell, list[int]] = {cell: [] for cell in self._board.cells}
        self._caged: dict[Cell, list[int]] = {}
        for number, outline in enumerate(shape for shape in shapes if isinstance(shape, Outline)):
            for cell in outline.cells:
                (self._caged if outline.dashed else self._walled).setdefault(cell, []).append(number)
        intersections = list(product(range(rows + 1), range(columns + 1)))
        self._across = {(r, c): self._weight((r - 1, c), (r, c)) for r, c in intersections}
        self._down = {(r, c): self._weight((r, c - 1), (r, c)) for r, c in intersections}
        shades = [shape.cells for shape in shapes if isinstance(shape, Shade)]
        self._shaded = {cell for cells in shades if not is_diagonal(cells) for cell in cells}
        self._slants = {step for cells in shades if is_diagonal(cells) for step in pairwise(cells)}
        self._roles = {
            "clue": (sheet.givens, "[]", _BOLD),
            "answer": (sheet.answers, "  ", _STATUS_COLOURS[answer.status]),
            "player's entry": (sheet.entries.keys() - sheet.corrections, "()", _CYAN),
        }
        self._labels = {cell: clue + "?" * (cell in sheet.doubtful_clues) for cell, clue in sheet.clues.items()}
        self._digits = max(map(len, answer.alphabet))
        # A doubtful wall's mark shares its line with the label.
        lengths = (len(text) + (((r - 1, c), (r, c)) in sheet.doubtful_walls) for (r, c), text in self._labels.items())
        self._width = max([self._digits + 2, *lengths])
        if self._width > self._digits + 2 and ((self._width | 1) + 1) * columns < _WIDEST_BOARD:
            self._width |= 1  # centres the digit
        self._ruled = set(range(columns + 1))
        if (self._width + 1) * columns >= _WIDEST_BOARD and not self._labels and not self._caged:
            # Without thin uprights, 16×16 fits 80 columns.
            self._ruled = {column for (_, column), weight in self._down.items() if weight == _HEAVY}

    def _weight(self, one: Cell, other: Cell) -> int:
        share_cage = one in self._caged and self._caged[one] == self._caged.get(other)
        if self._walled.get(one) != self._walled.get(other):
            return _CROSSED if share_cage else _HEAVY
        return _THIN if one in self._walled and not share_cage else _NONE

    def lines(self) -> list[str]:
        """For each row, the line above it, which carries its clues, and the row itself."""
        lines = []
        for row in range(self._board.rows + 1):
            above = through = ""
            for column in range(self._board.columns + 1):
                if column in self._ruled:
                    above += self._slash(row, column) or self._junction(row, column)
                    through += self._line(" │┃╏", self._down, (row, column - 1), (row, column), 1)
                if column < self._board.columns:
                    above += self._top(row, column)
                    through += self._square((row, column))
            lines += [above, through]
        return lines[:-1]

    def rules(self) -> list[str]:
        stated = stated_rules(self._answer.puzzle, self._answer.alphabet, outlines_only=True)
        return [self._look.wrap(sentence, 2) for sentence in stated]

    def legend(self) -> str:
        meanings = {
            name: self._look.paint(name if self._look.colour else name.join(brackets).strip(), style)
            for name, (cells, brackets, style) in self._roles.items()
            if cells
        }
        return "  ".join(meanings.values()) if meanings.keys() - {"answer"} else ""

    def _top(self, row: int, column: int) -> str:
        """The line above one cell."""
        cell, start, room = (row, column), "", self._width
        if label := self._labels.get(cell):
            start = self._look.paint(label, _SIGN_COLOURS["?"] if cell in self._sheet.doubtful_clues else _BOLD)
            room -= len(label)
        elif column not in self._ruled and (start := self._slash(row, column)):
            room -= 1
        return start + self._line(" ─━╍", self._across, (row - 1, column), cell, room)

    def _line(self, strokes: str, weights: dict[Cell, int], before: Cell, cell: Cell, length: int) -> str:
        """`strokes` has one for each weight. A doubtful wall has a question mark in its middle."""
        line, style = strokes[weights[cell]] * length, _DIM if weights[cell] == _THIN else ""
        if (before, cell) not in self._sheet.doubtful_walls:
            return self._look.paint(line, style)
        halves = (self._look.paint(half, style) for half in (line[: length // 2], line[length // 2 + 1 :]))
        return self._look.paint("?", _SIGN_COLOURS["?"]).join(halves)

    def _slash(self, row: int, column: int) -> str:
        """The stroke of the diagonals that pass through an inner intersection, if any do."""
        falling, rising = ((row - 1, column - 1), (row, column)), ((row - 1, column), (row, column - 1))
        crossing = (falling in self._slants) + 2 * (rising in self._slants)
        return self._look.paint(_DIAGONALS[crossing], _DIAGONAL_COLOUR) if crossing else ""

    def _junction(self, row: int, column: int) -> str:
        up, left = self._down.get((row - 1, column), _NONE), self._across.get((row, column - 1), _NONE)
        return self._look.paint(*_junction_of(up, self._across[row, column], self._down[row, column], left))

    def _square(self, cell: Cell) -> str:
        sheet = self._sheet
        if sign := "!" * (cell in sheet.faulty) or "?" * (cell in sheet.doubtful) or "*" * (cell in sheet.corrections):
            around, style = sign * 2, _SIGN_COLOURS[sign]
        elif cell in sheet.in_focus and cell not in sheet.givens and cell not in sheet.entries:
            around, style = "><", _SIGN_COLOURS[">"]
        else:
            _, around, style = next((role for role in self._roles.values() if cell in role[0]), ((), "  ", ""))
            around = "  " if self._look.colour else around
        text = sheet.symbols.get(cell, "").rjust(self._digits).join(around).center(self._width)
        return self._look.paint(text.replace(" ", "░") if cell in self._shaded else text, style)


@cache
def _junction_of(*arms: int) -> tuple[str, str]:
    """Its character and its style."""
    up, right, down, left = (min(arm, _HEAVY) for arm in arms)
    return _JUNCTIONS[up * 27 + right * 9 + down * 3 + left], "" if max(arms) >= _HEAVY else _DIM
