"""A board drawn with characters."""

from collections import Counter
from functools import cache
from itertools import pairwise, product

from gridlens.drawing.areas import is_diagonal
from gridlens.drawing.legend import blocks_of, legend_lines, shapes_of, unclear_shapes
from gridlens.drawing.sheet import Sheet
from gridlens.drawing.terminal_look import BOLD, CYAN, DIAGONALS, DIM, JUNCTIONS, SIGN_COLOURS, STATUS_COLOURS, Look
from gridlens.model import Cell
from gridlens.model.board import step_between
from gridlens.model.shapes import Blocks, Outline, Pointer, Shade, Shape, Sign, Text, Tiles
from gridlens.results import Finding

_NONE, _THIN, _HEAVY, _CROSSED = range(4)
"""The weights of a line. The last is a box's border where a cage runs across it."""
_WIDEST_BOARD, _BLOCK_WIDTH = 80, 5
_DIAGONAL_COLOUR, _SIGN_STYLE = "1;34", "1;34"
_DOTS = {"white dot": "○", "black dot": "●"}
_CHEVRONS = {(0, 1): ">", (0, -1): "<", (1, 0): "∨", (-1, 0): "∧"}  # noqa: RUF001
_FRAMES = {"plain": "{}", "circle": "({})", "square": "[{}]"}


class TerminalBoard:
    """Each intersection is named for the cell below and right of it, and so are the lines that leave it."""

    def __init__(self, answer: Finding, look: Look) -> None:
        self._look, self._answer, puzzle = look, answer, answer.puzzle
        self._sheet = sheet = Sheet(answer)
        self._blocks = set(blocks_of(puzzle))
        top, left = min([(0, 0), *self._blocks])
        self._rows, self._columns = range(top, puzzle.board.rows + 1), range(left, puzzle.board.columns + 1)
        # For each cell, the outlines of each style that it lies in.
        self._walled: dict[Cell, list[int]] = {cell: [] for cell in (*puzzle.board.cells, *self._blocks)}
        self._caged: dict[Cell, list[int]] = {}
        for number, outline in enumerate(shapes_of(puzzle, Outline)):
            for cell in outline.cells:
                (self._caged if outline.dashed else self._walled).setdefault(cell, []).append(number)
        intersections = list(product(self._rows, self._columns))
        self._across = {(r, c): self._weight((r - 1, c), (r, c)) for r, c in intersections}
        self._down = {(r, c): self._weight((r, c - 1), (r, c)) for r, c in intersections}
        shades = [shape.cells for shape in shapes_of(puzzle, Shade)]
        self._shaded = {cell for cells in shades if not is_diagonal(cells) for cell in cells}
        self._slants = {step for cells in shades if is_diagonal(cells) for step in pairwise(cells)}
        self._roles = {
            "clue": (sheet.givens, "[]", BOLD),
            "answer": (sheet.answers, "  ", STATUS_COLOURS[answer.status]),
            "player's entry": (sheet.entries.keys() - sheet.corrections, "()", CYAN),
        }
        self._labels = {cell: clue + "?" * (cell in sheet.doubtful_clues) for cell, clue in sheet.clues.items()}
        self._doubtful = sheet.doubtful_walls | {place for place, _ in sheet.doubtful_marks}
        self._digits = max(map(len, answer.alphabet))
        pointers = shapes_of(puzzle, Pointer)
        self._sums = {(each.cell, each.step): each.text for each in pointers if each.form == "block"}
        self._signs = self._signs_with_room(shapes_of(puzzle, Sign))
        self._focus = "{}" if any(sign.form == "chevron" for sign in self._signs.values()) else "><"
        self._set_widths()
        self._outside = [each for each in pointers if each.form in _FRAMES and self._has_room(each)]

    def _signs_with_room(self, signs: list[Sign]) -> dict[tuple[Cell, ...], Sign]:
        """By the edge. A sign takes one character there, and a digit would pass for a cell's."""
        crowds = Counter(tuple(sorted(sign.cells)) for sign in signs)
        edges = {tuple(sorted(sign.cells)): sign for sign in signs if len(sign.cells) == 2 and _glyph_of(sign)}
        return {edge: sign for edge, sign in edges.items() if crowds[edge] == 1}

    def _set_widths(self) -> None:
        """A cell's, and which uprights have a column of their own."""
        columns, marked = len(self._columns) - 1, {*self._sheet.doubtful_walls, *self._signs}
        # A sign or a doubtful wall's mark shares its line with the label.
        lengths = (len(text) + (((r - 1, c), (r, c)) in marked) for (r, c), text in self._labels.items())
        self._width = max([self._digits + 2, *lengths])
        if self._width > self._digits + 2 and ((self._width | 1) + 1) * columns < _WIDEST_BOARD:
            self._width |= 1  # centres the digit
        if self._sums:
            halves = max(_BLOCK_WIDTH, 2 * max(map(len, self._sums.values())) + 1)
            self._splits_blocks = (halves + 1) * columns < _WIDEST_BOARD or bool(self._labels or self._signs)
            self._width = max(self._width, halves if self._splits_blocks else halves // 2 + 1)
            if not self._splits_blocks:
                self._labels = {(r + 1, c): text for ((r, c), step), text in self._sums.items() if step[0]}
        self._ruled = set(self._columns)
        needs_uprights = self._labels or self._caged or self._signs or self._blocks
        if (self._width + 1) * columns >= _WIDEST_BOARD and not needs_uprights:
            # Without thin uprights, 16×16 and a Samurai fit 80 columns.
            self._ruled = {column for (_, column), weight in self._down.items() if weight == _HEAVY}

    def _has_room(self, pointer: Pointer) -> bool:
        """Above and below, bare numbers need a space between them, and brackets don't."""
        pitch = self._width + (len(self._ruled) == len(self._columns))
        return bool(pointer.step[1]) or len(_framed(pointer)) + (pointer.form == "plain") <= pitch

    def _weight(self, one: Cell, other: Cell) -> int:
        share_cage = one in self._caged and self._caged[one] == self._caged.get(other)
        if self._walled.get(one) != self._walled.get(other):
            return _CROSSED if share_cage else _HEAVY
        return _THIN if one in self._walled and not share_cage else _NONE

    def lines(self) -> list[str]:
        """For each row, the line above it, which carries its clues, and the row itself. Outside clues go round them."""
        lines, rows, columns = [], self._rows, self._columns
        before, after = (
            {row: " ".join(self._clues_at((row, column))[::way]) for row in rows}
            for column, way in ((-1, -1), (columns[-1], 1))
        )
        indent = " " * max(len(text) + bool(text) for text in before.values())
        for row in rows:
            above, through = indent, self._look.paint(f"{before[row]} ".lstrip().rjust(len(indent)), BOLD)
            for column in columns:
                if column in self._ruled:
                    above += self._slash(row, column) or self._junction(row, column)
                    through += self._line(" │┃╏", self._down, (row, column - 1), (row, column), 1)
                if column < columns[-1]:
                    above += self._top(row, column)
                    through += self._block((row, column)) or self._square((row, column))
            lines += [above, through + self._look.paint(f" {after[row]}".rstrip(), BOLD)]
        return [*self._clue_lines(-1, indent)[::-1], *lines[:-1], *self._clue_lines(rows[-1], indent)]

    def _clues_at(self, cell: Cell) -> list[str]:
        """From the board outwards."""
        return [_framed(pointer) for pointer in self._outside if pointer.cell == cell]

    def _clue_lines(self, row: int, indent: str) -> list[str]:
        lines, left = list[str](), len(indent)
        for column in self._columns:
            left += column in self._ruled
            for depth, text in enumerate(self._clues_at((row, column))):
                lines += [""] * (depth == len(lines))
                lines[depth] = lines[depth].ljust(left + max(0, self._width - len(text) + 1) // 2) + text
            left += self._width
        return [self._look.paint(line, BOLD) for line in lines]

    def rules(self) -> list[str]:
        """With the cells of each that the board doesn't show."""
        puzzle, shown = self._answer.puzzle, {*self._signs.values(), *self._outside}
        unclear = {shape for shape in puzzle.shapes if not _is_always_shown(shape) and shape not in shown}
        numbered = ((number, shape) for number, (_, shapes) in enumerate(puzzle.legend) for shape in shapes)
        dots = {sign: _DOTS[sign.form] for sign in self._signs.values() if sign.form in _DOTS}
        keys = {number: dots[shape] for number, shape in numbered if isinstance(shape, Sign) and shape in dots}
        stated = legend_lines(puzzle, self._answer.alphabet, unclear.union(unclear_shapes(puzzle)), keys)
        if self._sums and not self._splits_blocks:
            stated.insert(0, "A sum across stands in its block, and a sum down on the line below it.")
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
            start = self._look.paint(label, SIGN_COLOURS["?"] if cell in self._sheet.doubtful_clues else BOLD)
            room -= len(label)
        elif column not in self._ruled and (start := self._slash(row, column)):
            room -= 1
        return start + self._line(" ─━╍", self._across, (row - 1, column), cell, room)

    def _line(self, strokes: str, weights: dict[Cell, int], before: Cell, cell: Cell, length: int) -> str:
        """`strokes` has one for each weight. In its middle stands a sign, or a question mark for a doubt."""
        line, style = strokes[weights[cell]] * length, DIM if weights[cell] == _THIN else ""
        is_doubtful = (before, cell) in self._doubtful
        if sign := self._signs.get((before, cell)):
            mark = self._look.paint(_glyph_of(sign), SIGN_COLOURS["?"] if is_doubtful else _SIGN_STYLE)
        elif is_doubtful:
            mark = self._look.paint("?", SIGN_COLOURS["?"])
        else:
            return self._look.paint(line, style)
        halves = (self._look.paint(half, style) for half in (line[: length // 2], line[length // 2 + 1 :]))
        return mark.join(halves)

    def _slash(self, row: int, column: int) -> str:
        """The stroke of the diagonals that pass through an inner intersection, if any do."""
        falling, rising = ((row - 1, column - 1), (row, column)), ((row - 1, column), (row, column - 1))
        crossing = (falling in self._slants) + 2 * (rising in self._slants)
        return self._look.paint(DIAGONALS[crossing], _DIAGONAL_COLOUR) if crossing else ""

    def _junction(self, row: int, column: int) -> str:
        up, left = self._down.get((row - 1, column), _NONE), self._across.get((row, column - 1), _NONE)
        return self._look.paint(*_junction_of(up, self._across[row, column], self._down[row, column], left))

    def _block(self, cell: Cell) -> str:
        """Nothing, if it is none. Its sums stand as "down\\across"."""
        down, across = (self._sums.get((cell, step), "") for step in ((1, 0), (0, 1)))
        if cell not in self._blocks:
            return ""
        if (down or across) and self._splits_blocks:
            half = self._width // 2
            return f"{down.rjust(half, '░')}\\{across.ljust(self._width - half - 1, '░')}"
        return across.rjust(self._width, "░")

    def _square(self, cell: Cell) -> str:
        sheet = self._sheet
        if sign := "!" * (cell in sheet.faulty) or "?" * (cell in sheet.doubtful) or "*" * (cell in sheet.corrections):
            around, style = sign * 2, SIGN_COLOURS[sign]
        elif cell in sheet.in_focus and cell not in sheet.givens and cell not in sheet.entries:
            around, style = self._focus, SIGN_COLOURS[">"]
        else:
            _, around, style = next((role for role in self._roles.values() if cell in role[0]), ((), "  ", ""))
            around = "  " if self._look.colour else around
        # Without uprights, narrow cells need a dot to be counted by.
        blank = "·" * (self._digits == 1 and len(self._ruled) < len(self._columns) and cell in self._walled)
        text = sheet.symbols.get(cell, blank).rjust(self._digits).join(around).center(self._width)
        return self._look.paint(text.replace(" ", "░") if cell in self._shaded else text, style)


def _is_always_shown(shape: Shape) -> bool:
    return isinstance(shape, Outline | Text | Tiles | Blocks) or (isinstance(shape, Pointer) and shape.form == "block")


def _glyph_of(sign: Sign) -> str:
    """Nothing for one with a number."""
    if sign.form == "chevron":
        return _CHEVRONS[step_between(*sign.cells)]
    return sign.text if sign.text.isalpha() else "" if sign.text else _DOTS[sign.form]


def _framed(pointer: Pointer) -> str:
    return _FRAMES[pointer.form].format(pointer.text)


@cache
def _junction_of(*arms: int) -> tuple[str, str]:
    """Its character and its style."""
    up, right, down, left = (min(arm, _HEAVY) for arm in arms)
    return JUNCTIONS[up * 27 + right * 9 + down * 3 + left], "" if max(arms) >= _HEAVY else DIM
