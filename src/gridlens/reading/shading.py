"""What shaded cells may mean."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gridlens.model import Board, Cell, Grid, Rule, connected_parts
from gridlens.model.rules.cell_marks import Even, Odd
from gridlens.model.rules.extra_houses import Diagonals, ExtraRegion, Windoku
from gridlens.reading import thresholds
from gridlens.results import Doubt
from gridlens.vision.values import Floats


@dataclass(frozen=True)
class Addition:
    """Rules that the picture suggests, and that count only if the puzzle has several solutions without them."""

    rules: tuple[Rule, ...]
    notes: tuple[str, ...] = ()
    guesses: tuple[Doubt, ...] = ()


def shading_additions(shaded: Floats, board: Board, givens: Grid) -> Iterator[Addition]:
    """`shaded` has each cell's probability. Apps shade cells too, so only a telling pattern is more than a guess."""
    diagonals = {cell for house in Diagonals().constraints(board) for cell in house.cells}
    windows = {cell for house in Windoku().constraints(board) for cell in house.cells}
    if (
        windows
        and abs(_contrast(shaded, windows - diagonals, set(board.cells) - windows - diagonals))
        > thresholds.CLEAR_PATTERN
    ):
        yield Addition((Windoku(),), ("The shaded windows are read as those of a Windoku.",))
        return
    cells = tuple(cell for cell in board.cells if shaded[cell] > 0.5)
    rest = tuple(cell for cell in board.cells if cell not in cells)
    if not board.is_one_square:
        if _contrast(shaded, diagonals, set(board.cells) - diagonals) > thresholds.CLEAR_PATTERN:
            yield Addition((Diagonals(),))
        return
    if sum(not givens[row][column] for row, column in cells) < thresholds.MIN_SHADED_BLANKS or not rest:
        return
    size, is_clear = board.digits, np.abs(shaded - 0.5).min() > thresholds.CLEAR_SHADE - 0.5

    def addition(rules: tuple[Rule, ...], meaning: str, *, is_told: bool) -> Addition:
        guess = Doubt(cells, "shading", rules[0].name, 0.5, "rule")
        return Addition(rules, (f"The shaded cells are read as {meaning}.",), () if is_told else (guess,))

    areas = [cells] if len(cells) == size else connected_parts(cells)
    if all(len(area) == size for area in areas):
        yield addition(tuple(map(ExtraRegion, areas)), "regions that hold every number once", is_told=is_clear)
    counts = {*(shaded > 0.5).sum(axis=0).tolist(), *(shaded > 0.5).sum(axis=1).tolist()}
    for sort, other, count in ((Even, Odd, size // 2), (Odd, Even, (size + 1) // 2)):
        if counts == {count}:
            yield addition((sort(cells), other(rest)), f"{sort.name}, and the others as {other.name}", is_told=True)
        else:
            shown = sum(givens[row][column] > 0 for row, column in cells)
            yield addition((sort(cells),), sort.name, is_told=is_clear and shown >= thresholds.MIN_MARKS)


def _contrast(shaded: Floats, inside: set[Cell], outside: set[Cell]) -> float:
    return float(np.mean([shaded[cell] for cell in inside]) - np.mean([shaded[cell] for cell in outside]))
