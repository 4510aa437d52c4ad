"""The usual houses: rows and columns, boxes, and a Jigsaw's regions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from gridlens.model.board import Board, Cell, Grid, all_cells, areas_of, cell_name, moved
from gridlens.model.constraints import House
from gridlens.model.rules.rule import Rule
from gridlens.model.shapes import Outline, Shape, Tiles

_SAMURAI_GRIDS = {
    (0, 0): "top left", (0, 12): "top right", (6, 6): "middle", (12, 0): "bottom left", (12, 12): "bottom right",
}  # fmt: skip
_SAMURAI_CELLS = {moved(first, cell) for first in _SAMURAI_GRIDS for cell in all_cells(9)}
SAMURAI = Board(21, 21, 9, frozenset(all_cells(21)) - _SAMURAI_CELLS, tuple(_SAMURAI_GRIDS))


def squares_of(board: Board) -> list[tuple[Cell, str]]:
    """Each Latin square's first cell, and the words that tell its houses from the others'."""
    return [(first, "" if board.is_one_square else f" of the {_SAMURAI_GRIDS[first]} grid") for first in board.squares]


def rectangle(first: Cell, rows: int, columns: int) -> tuple[Cell, ...]:
    return tuple(product(range(first[0], first[0] + rows), range(first[1], first[1] + columns)))


def _box_sort(first: Cell) -> str:
    return "shared box" if sum(first in rectangle(corner, 9, 9) for corner in _SAMURAI_GRIDS) > 1 else "box"


class RowsAndColumns(Rule):
    name = "rows-and-columns"

    def constraints(self, board: Board) -> Iterator[House]:
        size = board.digits
        for ((top, left), which), at in product(squares_of(board), range(size)):
            yield House(f"row {top + at + 1}{which}", rectangle((top + at, left), 1, size), "row")
        for ((top, left), which), at in product(squares_of(board), range(size)):
            yield House(f"column {left + at + 1}{which}", rectangle((top, left + at), size, 1), "column")

    def shapes(self, board: Board) -> list[Shape]:
        return [Outline(board.cells)]

    def sentence(self, board: Board) -> str:
        where = "" if board.is_one_square else " of each of the five grids"
        return f"Put the numbers 1 to {board.digits} once into every row and column{where}."


class RowsAndColumnsOfTiles(RowsAndColumns):
    """As a Futoshiki prints them, with room for signs."""

    def shapes(self, board: Board) -> list[Shape]:
        return [Tiles(board.cells)]


@dataclass(frozen=True)
class Boxes(Rule):
    name = "boxes"
    tall: int
    wide: int

    def constraints(self, board: Board) -> list[House]:
        firsts = [(row, column) for row, column in board.cells if not row % self.tall and not column % self.wide]
        return [
            House(
                f"box {number}" if board.is_one_square else f"the {_box_sort(first)} at {cell_name(first)}",
                rectangle(first, self.tall, self.wide),
                "box",
            )
            for number, first in enumerate(firsts, 1)
        ]

    def shapes(self, board: Board) -> list[Outline]:
        return [Outline(box.cells) for box in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each box holds every number once."


@dataclass(frozen=True)
class Regions(Rule):
    name = "regions"
    labels: Grid

    def constraints(self, board: Board) -> list[House]:
        return [House(f"the region at {cell_name(cells[0])}", cells, "region") for cells in areas_of(self.labels)]

    def shapes(self, board: Board) -> list[Outline]:
        return list(map(Outline, areas_of(self.labels)))

    def sentence(self, board: Board) -> str:
        return "Each outlined region holds every number once."


def regions_among(rules: Sequence[Rule], board: Board) -> list[House]:
    """The boxes or regions, for a rule that `needs` them."""
    return next(rule.constraints(board) for rule in rules if isinstance(rule, Boxes | Regions))
