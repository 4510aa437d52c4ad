"""A Sudoku on one line: 81 cells, perhaps among other fields."""

import re
from collections.abc import Sequence

from gridlens.errors import GridlensError
from gridlens.formats.symbols import BLANKS, CELLS, share_of_cells, sudoku_from
from gridlens.puzzle import Grid, Puzzle

_ALPHABET = ".123456789ABCDEFG"
_MIN_CELLS = 30
"""With fewer, a line is a row of a grid or no puzzle at all."""
_MIN_SHARE = 0.7
_WORD = re.compile(r"""[^\s,;:|/=&"'`\[\]()]+""")
_ROUNDED_NUMBER = re.compile(r"\b\d[.,]\d+[eE]\+[67]\d\b|\b\d[.,]\d+[eE]\+80\b")


def puzzle_to_line(grid: Grid) -> str:
    """One character a cell in reading order: `.` for a blank, and A to G for 10 to 16."""
    return "".join(_ALPHABET[value] for row in grid for value in row)


def cells_of_line(line: str) -> Sequence[str] | None:
    """The cells of a line that is meant as a whole puzzle, however many, or None for any other line."""
    words = _WORD.findall(line)
    grids: list[str] = [word for word in words if len(word) >= _MIN_CELLS and share_of_cells(word) >= _MIN_SHARE]
    if grids:
        # A collection may list the solution too, on either side.
        return next((grid for grid in grids if not BLANKS.isdisjoint(grid)), grids[0])
    for separator in ",;\t":
        if line.count(separator) >= _MIN_CELLS:
            fields = [field.strip(" \"'[]()") for field in line.split(separator)]
            if any(fields) and share_of_cells(fields) >= _MIN_SHARE:
                return fields[:CELLS] if all(fields[:CELLS]) and not any(fields[CELLS:]) else fields
    cells = "".join(words)
    return cells if len(cells) >= _MIN_CELLS and share_of_cells(cells) >= _MIN_SHARE else None


def puzzle_from_line(line: str) -> Puzzle | None:
    """The puzzle on a line, or None if the line isn't meant as one. Raises `GridlensError` if it is malformed."""
    cells = cells_of_line(line)
    if cells is None:
        if rounded := _ROUNDED_NUMBER.search(line):
            raise GridlensError(
                "invalid_puzzle",
                f"A spreadsheet has rounded the puzzle to {rounded[0]}. Import the original with that column as text.",
            )
        return None
    if len(cells) != CELLS:
        raise GridlensError(
            "invalid_puzzle",
            f"The puzzle has {len(cells)} cells, but a 9×9 Sudoku needs {CELLS}, and other sizes 16, 36, 64, "
            "144 or 256. Write . or 0 for each blank.",
        )
    return sudoku_from(cells)
