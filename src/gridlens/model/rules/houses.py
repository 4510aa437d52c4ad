"""The usual houses: rows and columns, boxes, a Jigsaw's regions, and the diagonals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gridlens.model.board import Board, Cell, Grid, box_numbers, cell_name
from gridlens.model.constraints import House
from gridlens.model.rules.rule import Rule
from gridlens.model.shapes import Outline, Shade


@dataclass(frozen=True)
class RowsAndColumns(Rule):
    name = "rows-and-columns"

    def constraints(self, board: Board) -> Iterator[House]:
        line = range(board.digits)
        yield from (House(f"row {r + 1}", tuple((r, c) for c in line), "row") for r in line)
        yield from (House(f"column {c + 1}", tuple((r, c) for r in line), "column") for c in line)

    def shapes(self, board: Board) -> list[Outline]:
        return [Outline(board.cells)]

    def sentence(self, board: Board) -> str:
        return f"Put the numbers 1 to {board.digits} once into every row and column."


@dataclass(frozen=True)
class Boxes(Rule):
    name = "boxes"
    tall: int
    wide: int

    def constraints(self, board: Board) -> list[House]:
        boxes = _grouped(board, box_numbers(board.digits, (self.tall, self.wide)))
        return [House(f"box {number}", cells, "box") for number, cells in enumerate(boxes, 1)]

    def shapes(self, board: Board) -> list[Outline]:
        return [Outline(box.cells) for box in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each box holds every number once."


@dataclass(frozen=True)
class Regions(Rule):
    name = "regions"
    labels: Grid

    def constraints(self, board: Board) -> list[House]:
        regions = _grouped(board, (self.labels[row][column] for row, column in board.cells))
        return [House(f"the region at {cell_name(cells[0])}", cells, "region") for cells in regions]

    def shapes(self, board: Board) -> list[Outline]:
        return [Outline(region.cells) for region in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each outlined region holds every number once."


@dataclass(frozen=True)
class Diagonals(Rule):
    name = "diagonal"
    other_names = ("diagonals", "x", "sudoku x", "x sudoku")

    def constraints(self, board: Board) -> Iterator[House]:
        line = range(board.digits)
        yield House("the falling diagonal", tuple(zip(line, line, strict=True)), "extra")
        yield House("the rising diagonal", tuple(zip(line, reversed(line), strict=True)), "extra")

    def shapes(self, board: Board) -> list[Shade]:
        return [Shade(diagonal.cells) for diagonal in self.constraints(board)]

    def sentence(self, board: Board) -> str:
        return "Each shaded diagonal holds every number once."


def _grouped(board: Board, labels: Iterable[int]) -> list[tuple[Cell, ...]]:
    """The cells that share a label, in reading order."""
    groups: dict[int, list[Cell]] = {}
    for cell, label in zip(board.cells, labels, strict=True):
        groups.setdefault(label, []).append(cell)
    return list(map(tuple, groups.values()))
