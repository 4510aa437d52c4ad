"""Cells whose number says where, in their row, column or box, the number of their own place stands."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import ClassVar

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.constraints import Relation
from gridlens.model.rules.houses import regions_among
from gridlens.model.rules.rule import Need, PlacedRule, Rule
from gridlens.model.shapes import Colour, Shade


class _Indexer(PlacedRule):
    needs: ClassVar[Need] = "one square"
    colour: ClassVar[Colour]

    @abstractmethod
    def house_of(self, cell: Cell, board: Board, rules: Sequence[Rule]) -> tuple[Cell, ...]: ...

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> Iterator[Relation]:
        for cell in self.cells:
            house, name = self.house_of(cell, board, rules), f"the {self.term} at {cell_name(cell)}"
            own = house.index(cell) + 1
            for place, other in enumerate(house, 1):
                if other != cell:
                    statement = f"{cell_name(cell)} is {place} exactly when {cell_name(other)} is {own}"
                    yield Relation(name, (cell, other), _together(place, own), statement, term=self.term)

    def shapes(self, board: Board) -> list[Shade]:
        return [Shade(self.cells, self.colour)]


class ColumnIndexer(_Indexer):
    name = "column-indexer"
    term = "column indexer"
    fpuzzles_key = "columnindexer"
    colour = "red"

    def house_of(self, cell: Cell, board: Board, rules: Sequence[Rule]) -> tuple[Cell, ...]:
        return board.ray((cell[0], 0), (0, 1))

    def sentence(self, board: Board) -> str:
        return "A red cell tells in which column its row has the number of the cell's own column."


class RowIndexer(_Indexer):
    name = "row-indexer"
    term = "row indexer"
    fpuzzles_key = "rowindexer"
    colour = "green"

    def house_of(self, cell: Cell, board: Board, rules: Sequence[Rule]) -> tuple[Cell, ...]:
        return board.ray((0, cell[1]), (1, 0))

    def sentence(self, board: Board) -> str:
        return "A green cell tells in which row its column has the number of the cell's own row."


class BoxIndexer(_Indexer):
    name = "box-indexer"
    term = "box indexer"
    needs = "regions"
    fpuzzles_key = "boxindexer"
    colour = "blue"

    def house_of(self, cell: Cell, board: Board, rules: Sequence[Rule]) -> tuple[Cell, ...]:
        return next(region.cells for region in regions_among(rules, board) if cell in region.cells)

    def sentence(self, board: Board) -> str:
        return "A blue cell tells in which place, in reading order, its box has the number of the cell's own place."


@cache
def _together(first: int, second: int) -> Callable[[int, int], bool]:
    return lambda a, b: (a == first) == (b == second)
