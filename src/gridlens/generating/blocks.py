"""The pattern of a Kakuro's blocks."""

from random import Random

from gridlens.model import Board, Cell, connected_parts, neighbours
from gridlens.model.board import moved
from gridlens.model.rules.houses import rectangle
from gridlens.model.rules.kakuro import ACROSS, DOWN

_DIGITS = 9


def random_board(rows: int, columns: int, rng: Random, *, openness: int, symmetric: bool) -> Board | None:
    """Connected white cells in runs of 2 to 9, under a row and beside a column of blocks.

    Wide open areas can't be given one solution, so runs are cut where their lengths multiply to over `openness`.
    """

    def cut(cells: list[Cell]) -> set[Cell] | None:
        """With a block in one of `cells`: the first of those that take the fewest others with them."""
        options = [_without(white, [(r, c), *[(rows - r, columns - c)] * symmetric]) for r, c in cells]
        for fewer in sorted(options, key=lambda fewer: max(len(white) - len(fewer), 1 + symmetric)):
            has_every_line = len({r for r, _ in fewer}) + len({c for _, c in fewer}) == rows + columns - 2
            if has_every_line and len(connected_parts(fewer)) == 1:
                return fewer
        return None

    inner = rectangle((1, 1), rows - 1, columns - 1)
    white, openness = set(inner), min(openness, max(_DIGITS, len(inner) - 1))
    for cell in rng.sample(inner, len(inner)):
        while cell in white:
            across, down = _runs(cell, white)
            longer = max(across, down, key=len)
            is_too_open = len(across) * len(down) > openness or len(longer) > _DIGITS
            if is_too_open and (fewer := cut([cell, *rng.sample(longer, min(len(longer), _DIGITS))])):
                white = fewer
            elif len(longer) > _DIGITS:
                return None
            else:
                break
    return Board(rows, columns, _DIGITS, frozenset(rectangle((0, 0), rows, columns)) - white, squares=())


def _without(white: set[Cell], blocks: list[Cell]) -> set[Cell]:
    """A cell that the blocks leave alone in a run becomes one too."""
    left = white.difference(blocks)
    for block in blocks:
        for cell in left.intersection(neighbours(block)):
            above, before, after, below = map(left.__contains__, neighbours(cell))
            if not (above or below) or not (before or after):
                left.remove(cell)
                blocks.append(cell)
    return left


def _runs(cell: Cell, white: set[Cell]) -> list[list[Cell]]:
    """The two that cross in `cell`."""
    runs = []
    for step in ACROSS, DOWN:
        run = [cell]
        while (before := moved(run[0], step, -1)) in white:
            run.insert(0, before)
        while (after := moved(run[-1], step)) in white:
            run.append(after)
        runs.append(run)
    return runs
