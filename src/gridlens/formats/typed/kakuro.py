r"""A Kakuro as rows of words: `#` for a block, `.` or a given for a white cell, `23\12` for sums down and across."""

import re
from dataclasses import replace
from functools import partial

from gridlens.formats.symbols import excerpt
from gridlens.formats.tokens import Lines, cell_of
from gridlens.formats.typed.blocks import Block, Cells, aligned, fields_of, is_border, lines_from
from gridlens.formats.values import LineError
from gridlens.formats.writing import NoRoomError
from gridlens.model import Board, Cage, Cell, Puzzle, cell_name, check_size
from gridlens.model.board import moved
from gridlens.model.rules.kakuro import ACROSS, DOWN, CluedRun, Run, runs_of

_SUM = r"(?:([0-9]{1,2})|[-_.?#*xX]{0,2})"
_CLUE = re.compile(rf"{_SUM}(?:\\{{1,2}}|/){_SUM}")
_BLOCK = re.compile(r"[#*xX■█]{1,5}")
_WHITE = re.compile(r"[-._?0]{1,3}|[1-9]")
_SIGN_OF_A_BLOCK = re.compile(r"[\\/#*xX■█]")
_WAYS = {DOWN: "below it", ACROSS: "to its right"}


def find(lines: Lines, start: int, _is_titled: bool) -> Block | None:
    rows: list[Cells] = []
    after_gap = False
    for number, text in lines_from(lines, start):
        if rows and (is_border(text) or not text.strip(' \t,;"')):
            after_gap = after_gap or not is_border(text)
            continue
        row = _row(number, text) if _SIGN_OF_A_BLOCK.search(text) else None
        # A row with no white cell is the top of the next puzzle.
        if not row or (after_gap and len(rows) > 1 and not any(map(_is_white, _trimmed(row.cells)))):
            break
        if not rows and (len(row.cells) < 2 or _is_white(row.cells[0] or "#")):
            return None
        rows, after_gap = [*rows, row], False
    while rows and len(rows[-1].cells) < 2:  # a line of # under it
        rows.pop()
    words = [cell for row in rows for cell in row.cells]
    sums = [word for word in words if _CLUE.fullmatch(word) and re.search("[1-9]", word)]
    # Slashes also divide in a cage list, which has no blanks.
    if len(rows) > 1 and (any("\\" in each for each in sums) or (len(sums) > 1 and {".", "_", ""} & set(words))):
        return Block(rows[0].number, rows[-1].number, partial(_read, rows))
    return None


def _row(number: int, text: str) -> Cells | None:
    fields = fields_of(text)
    is_table = not fields and text.strip().startswith("|") and text.count("|") > 2
    parts = text.strip().strip("`")[1:].removesuffix("|").split("|") if is_table else fields or []
    cells = [cell_of(re.sub(r"\s*([\\/])\s*", r"\1", part)) for part in parts]
    if not parts or any(" " in cell for cell in cells):
        parts, cells = [], re.sub(r"""[,;|"\[\]()]""", " ", text).split()
    written = list(filter(None, cells))
    dark = sum(bool(_BLOCK.fullmatch(cell) or _CLUE.fullmatch(cell)) for cell in written)
    is_row = (dark or "\\" in text) and 2 * (dark + sum(map(_is_white, written))) >= len(written)
    return Cells(number, cells, bool(parts)) if is_row and written else None


def _is_white(cell: str) -> bool:
    return not cell or _WHITE.fullmatch(cell) is not None


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=0)]


def _read(rows: list[Cells]) -> Puzzle:
    words = _words_by_cell(rows)
    height, width = len(rows), 1 + max(column for _, column in words)
    check_size("kakuro", height, width)
    white = {cell for cell, word in words.items() if _is_white(word)}
    holes = frozenset((row, column) for row in range(height) for column in range(width)) - white
    board = Board(height, width, 9, holes, squares=())
    cages = []
    for cell, word in words.items():
        clue, line = _CLUE.fullmatch(word), rows[cell[0]].number
        if not (clue or cell in white or _BLOCK.fullmatch(word)):
            remedy = r"Write # for a block, . for a white cell, and sums as 23\12, 16\ or \7, with spaces between."
            raise LineError(line, f"{excerpt(word)} at {cell_name(cell)} is no cell of a Kakuro. {remedy}")
        for step, total in zip(_WAYS, clue.groups("0") if clue else (), strict=False):
            if int(total) and not (run := board.ray(moved(cell, step), step)):
                remedy = r"The sum down stands before the \, and every block needs a #."
                raise LineError(line, f"The clue {word} at {cell_name(cell)} has no white cell {_WAYS[step]}. {remedy}")
            cages += [Cage(run, "+" if len(run) > 1 else "=", int(total))] if int(total) else []
    clued = {cell for cage in cages for cell in cage.cells}
    bare = [cells for step, cells in runs_of(board) if step == ACROSS and not clued.issuperset(cells)]
    givens = board.grid_of(int(words[cell]) if words[cell].isdecimal() else 0 for cell in board.cells)
    return Puzzle(
        kind="kakuro", size=height, columns=width, givens=givens, cages=tuple(cages), rules=tuple(map(Run, bare))
    )


def _words_by_cell(rows: list[Cells]) -> dict[Cell, str]:
    """What a short row lacks are blocks. So is an empty field, unless white cells have no sign of their own."""
    words = {(r, c): word for r, row in enumerate(rows) for c, word in enumerate(row.cells)}
    used = [column for (_, column), word in words.items() if word]
    left, right = min(used), max(used)
    is_white_empty = not any(word and _is_white(word) and not word.strip("-._?0") for word in words.values())
    short = next((row for row in rows if len(row.cells) <= right), None)
    if short and is_white_empty and "" in words.values():
        raise LineError(short.number, "The row lacks fields at its end. Write . for each white cell.")
    return {(r, c - left): word for (r, c), word in words.items() if left <= c <= right and (word or is_white_empty)}


def write(puzzle: Puzzle) -> list[str]:
    """Runs that begin at the edge get a row or a column of blocks for their clues."""
    board, sums = puzzle.board, dict[Cell, dict[Cell, str]]()
    for rule in puzzle.all_rules:
        if isinstance(rule, CluedRun):
            (clue,) = rule.shapes(board)
            if clue.step in sums.get(clue.cell, {}):  # a lone cell with two clues
                clue = replace(clue, step=DOWN, cell=moved(rule.cells[0], DOWN, -1))
            if not 0 < rule.total < 100:
                raise NoRoomError(f"a sum of {rule.total}")
            sums.setdefault(clue.cell, {})[clue.step] = clue.text
    if not sums:
        raise NoRoomError("a Kakuro with no sums")

    def word(cell: Cell) -> str:
        if cell in board:
            return str(puzzle.givens[cell[0]][cell[1]] or ".")
        return "\\".join(sums[cell].get(step, "") for step in _WAYS) if cell in sums else "#"

    top, left = (-any(cell[axis] == 0 for cell in board.cells) for axis in (0, 1))
    return aligned([[word((r, c)) for c in range(left, board.columns)] for r in range(top, board.rows)])
