"""What shaded cells may mean."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridlens.model import Board, Grid, Rule, connected_parts
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.extra_houses import Diagonals, ExtraRegion, Windoku
from gridlens.reading import thresholds
from gridlens.reading.marks import shade_of, shaded_cells
from gridlens.results import Doubt
from gridlens.vision.markings import Markings, on_board
from gridlens.vision.values import CellReadings, Floats

_WINDOKU_SIZE = 9


@dataclass(frozen=True)
class Addition:
    """Rules that the picture suggests, and that count only if the puzzle has several solutions without them."""

    rules: tuple[Rule, ...]
    notes: tuple[str, ...] = ()
    guesses: tuple[Doubt, ...] = ()


def shading_additions(cells: CellReadings, markings: Markings, board: Board, givens: Grid) -> Iterator[Addition]:
    """Apps shade cells too, so only a telling pattern is more than a guess."""
    whole = np.array(board.grid_of(1 for _ in board.cells)) > 0
    diagonals, windows = (_cells_of(rule, board) for rule in (Diagonals(), Windoku()))
    # Windows may be outlined instead of shaded, which the network sees.
    marked = on_board(markings.shaded)
    if board.digits == _WINDOKU_SIZE and (
        shade_of(cells, windows, whole & ~diagonals) > thresholds.MIN_PATTERN_SHADE
        or marked[windows].mean() - marked[whole & ~windows].mean() > thresholds.CLEAR_PATTERN
    ):
        yield Addition((Windoku(),), ("The shaded windows are read as those of a Windoku.",))
    elif board.is_one_square:
        yield from _free_shading(shaded_cells(cells), board, givens)
    elif shade_of(cells, diagonals, whole) > thresholds.MIN_PATTERN_SHADE:
        yield Addition((Diagonals(),))


def _cells_of(rule: Rule, board: Board) -> Floats:
    cells = {cell for house in rule.constraints(board) for cell in house.cells}
    return np.array(board.grid_of(cell in cells for cell in board.cells)) > 0


def _free_shading(shaded: Floats, board: Board, givens: Grid) -> Iterator[Addition]:
    cells, rest = (tuple(cell for cell in board.cells if shaded[cell] == wanted) for wanted in (True, False))
    if sum(not givens[row][column] for row, column in cells) < thresholds.MIN_SHADED_BLANKS:
        return
    size = board.digits

    def addition(rules: tuple[Rule, ...], meaning: str, *, is_told: bool) -> Addition:
        guess = Doubt(cells, "shading", rules[0].name, 0.5, "rule")
        return Addition(rules, (f"The shaded cells are read as {meaning}.",), () if is_told else (guess,))

    areas = [cells] if len(cells) == size else connected_parts(cells)
    if all(len(area) == size for area in areas):
        yield addition(tuple(map(ExtraRegion, areas)), "regions that hold every number once", is_told=True)
    counts = {*shaded.sum(axis=0).tolist(), *shaded.sum(axis=1).tolist()}
    for sort, other, count in ((Even, Odd, size // 2), (Odd, Even, (size + 1) // 2)):
        if counts == {count}:
            yield addition((sort(cells), other(rest)), f"{sort.name}, and the others as {other.name}", is_told=True)
        else:
            shown = {givens[row][column] for row, column in cells} - {0}  # an app highlights all of one digit
            yield addition((sort(cells),), sort.name, is_told=len(shown) >= thresholds.MIN_MARKS)
