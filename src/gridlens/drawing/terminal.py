"""Boards drawn with characters."""

from __future__ import annotations

import os
import sys
import textwrap
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import TextIO

from gridlens.drawing.legend import is_diagonal, stated_rules
from gridlens.drawing.sheet import Square, squares, without_entries
from gridlens.model import Cell, Puzzle
from gridlens.model.shapes import Outline, Shade
from gridlens.phrases import printable
from gridlens.results import Explanation, Finding, Hint, Record, bare_answer, wording

_NONE, _THIN, _HEAVY = range(3)
# Indexed in base 3 by the weights of the arms that point up, right, down and left.
_JUNCTIONS = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋"
_DIAGONALS = " ╲╱╳"  # noqa: RUF001
_TO_ASCII = str.maketrans(
    dict.fromkeys(_JUNCTIONS.strip(), "+") | dict(zip("─━│┃┼╍╏×÷−░" + _DIAGONALS, r".-:|.~;x/-# \/X", strict=True)),
)
_WIDEST_BOARD = 80
_ABOVE, _LEFT = (-1, 0), (0, -1)

_BOLD, _DIM, _GREEN, _YELLOW, _RED, _CYAN = "1", "2", "32", "33", "31", "36"
_DIAGONAL_COLOUR = "1;34"
_STATUS_COLOURS = {"solved": _GREEN, "unsure": _YELLOW, "multiple": _YELLOW, "none": _RED, "unfinished": _RED}
_SIGN_COLOURS = {"!": "1;31", "?": "1;33", "*": "1;35", ">": "1;35"}
_ROLE_STYLES = {"clue": _BOLD, "entry": _CYAN, "correction": _SIGN_COLOURS["*"], "blank": ""}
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
    return look.fit("\n".join([f"{puzzle.title}: {particulars}", *board.lines(), *board.rules()]))


def _steps(explanation: Explanation, look: Look) -> list[str]:
    digits = len(str(len(explanation.steps)))
    lines = []
    for number, step in enumerate(explanation.steps, 1):
        name = step.technique + " (trial)" * step.trial
        text = look.wrap(f"{name}: {step.text}", digits + 2)
        lines.append(f"{number:{digits}}. {text.replace(name, look.paint(name, _DIM if step.place else _BOLD), 1)}")
    return [*lines, look.wrap(wording.techniques(explanation), 0)]


def _label(square: Square) -> str:
    return square.cage_label + "?" * square.label_doubtful


class _Board:
    def __init__(self, answer: Finding, look: Look) -> None:
        self._look, self._answer, self._board = look, answer, answer.puzzle.board
        self._squares = squares(answer)
        outlines = [shape for shape in answer.puzzle.shapes if isinstance(shape, Outline)]
        self._walled, self._caged = (self._enclosing(outlines, dashed=dashed) for dashed in (False, True))
        shades = [shape.cells for shape in answer.puzzle.shapes if isinstance(shape, Shade)]
        self._shaded = {cell for cells in shades if not is_diagonal(cells) for cell in cells}
        self._slants = {step for cells in shades if is_diagonal(cells) for step in pairwise(cells)}
        self._role_styles = _ROLE_STYLES | {"answer": _STATUS_COLOURS[answer.status]}
        self._digits = max(map(len, answer.alphabet))
        # A doubtful wall's mark shares its line with the label.
        longest = max(len(_label(each)) + (_ABOVE in each.doubtful_sides) for each in self._squares.values())
        self._width = max(self._digits + 2, longest)
        columns = self._board.columns
        if self._width > self._digits + 2 and ((self._width | 1) + 1) * columns < _WIDEST_BOARD:
            self._width |= 1  # centres the digit
        self._ruled = set(range(columns + 1))
        if (self._width + 1) * columns >= _WIDEST_BOARD and not longest and not any(self._caged.values()):
            # Without thin uprights, 16×16 fits 80 columns.
            self._ruled = {columns, *(c for r, c in self._squares if self._weight((r, c - 1), (r, c)) == _HEAVY)}

    def _enclosing(self, outlines: list[Outline], *, dashed: bool) -> dict[Cell, list[int]]:
        """For each cell, the outlines of one style that it lies in."""
        numbers: dict[Cell, list[int]] = {cell: [] for cell in self._board.cells}
        for number, outline in enumerate(outlines):
            for cell in outline.cells if outline.dashed == dashed else ():
                numbers[cell].append(number)
        return numbers

    def lines(self) -> list[str]:
        """For each row, the line above it, which carries its clues, and the row itself."""
        lines = []
        for row in range(self._board.rows + 1):
            above = through = ""
            for column in range(self._board.columns + 1):
                if column in self._ruled:
                    above += self._slash(row, column) or self._junction(row, column)
                    through += self._upright(row, column)
                if column < self._board.columns:
                    above += self._top(row, column)
                    through += self._square(row, column)
            lines += [above, through]
        return lines[:-1]

    def rules(self) -> list[str]:
        stated = stated_rules(self._answer.puzzle, self._answer.alphabet, outlines_only=True)
        return [self._look.wrap(sentence, 2) for sentence in stated]

    def legend(self) -> str:
        roles = {square.role for square in self._squares.values()}
        meanings = [
            self._look.paint(name if self._look.colour else name.join(self._brackets(role)).strip(), style)
            for role, name in (("clue", "clue"), ("answer", "answer"), ("entry", "player's entry"))
            if role in roles and roles & {"clue", "entry"} and (style := self._role_styles[role])
        ]
        return "  ".join(meanings)

    def _upright(self, row: int, column: int) -> str:
        if (square := self._squares.get((row, column))) and _LEFT in square.doubtful_sides:
            return self._look.paint("?", _SIGN_COLOURS["?"])
        return self._line((row, column - 1), (row, column), " │┃╏")

    def _top(self, row: int, column: int) -> str:
        """The line above one cell."""
        square = self._squares.get((row, column))
        label = _label(square) if square else ""
        start = self._look.paint(label, _SIGN_COLOURS["?"] if square and square.label_doubtful else _BOLD)
        room = self._width - len(label)
        if column not in self._ruled and (slash := self._slash(row, column)):
            start, room = slash, room - 1
        stroke = partial(self._line, (row - 1, column), (row, column), " ─━╍")
        if square and _ABOVE in square.doubtful_sides:
            return start + stroke(room // 2) + self._look.paint("?", _SIGN_COLOURS["?"]) + stroke((room - 1) // 2)
        return start + stroke(room)

    def _slash(self, row: int, column: int) -> str:
        """The stroke of the diagonals that pass through an inner intersection, if any do."""
        falling, rising = ((row - 1, column - 1), (row, column)), ((row - 1, column), (row, column - 1))
        slash = _DIAGONALS[(falling in self._slants) + 2 * (rising in self._slants)]
        return self._look.paint(slash.strip(), _DIAGONAL_COLOUR)

    def _line(self, one: Cell, other: Cell, strokes: str, length: int = 1) -> str:
        """`strokes` has one for each weight, then one for a box's border where a cage runs across it."""
        weight = self._weight(one, other)
        crossed = weight == _HEAVY and self._share_cage(one, other)
        return self._look.paint(strokes[-1 if crossed else weight] * length, _DIM if weight == _THIN else "")

    def _junction(self, row: int, column: int) -> str:
        around = [(row - 1, column - 1), (row - 1, column), (row, column), (row, column - 1)]
        up, right, down, left = (self._weight(around[i], around[(i + 1) % 4]) for i in range(4))
        junction = _JUNCTIONS[up * 27 + right * 9 + down * 3 + left]
        return self._look.paint(junction, "" if _HEAVY in (up, right, down, left) else _DIM)

    def _weight(self, one: Cell, other: Cell) -> int:
        walled = self._walled.get(one)
        if walled != self._walled.get(other):
            return _HEAVY
        return _NONE if walled is None or self._share_cage(one, other) else _THIN

    def _share_cage(self, one: Cell, other: Cell) -> bool:
        return bool(self._caged.get(one)) and self._caged[one] == self._caged.get(other)

    def _square(self, row: int, column: int) -> str:
        if not (square := self._squares.get((row, column))):
            return " " * self._width
        sign = "!" if square.faulty else "?" if square.doubtful else "*" if square.role == "correction" else ""
        around = sign * 2 or ("><" if square.in_focus and square.role in ("blank", "answer") else "")
        text = square.text.rjust(self._digits).join(around or self._brackets(square.role)).center(self._width)
        text = text.replace(" ", "░") if square.cell in self._shaded else text
        return self._look.paint(text, _SIGN_COLOURS[around[0]] if around else self._role_styles[square.role])

    def _brackets(self, role: str) -> str:
        return "  " if self._look.colour else {"clue": "[]", "entry": "()"}.get(role, "  ")
