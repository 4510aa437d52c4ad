"""A Suguru's regions, which count up to their size, and its cells, which differ from all that they touch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import ne

from gridlens.model.board import Board, Grid, areas_of, cell_name
from gridlens.model.checks import invalid
from gridlens.model.constraints import Allowed, Constraint, Different, House, Relation
from gridlens.model.rules.rule import Rule
from gridlens.model.shapes import Outline

MAX_REGION = 9


@dataclass(frozen=True)
class CountingRegions(Rule):
    name = "counting-regions"
    labels: Grid

    def constraints(self, board: Board) -> Iterator[Constraint]:
        for cells in areas_of(self.labels):
            name, values = f"the region at {cell_name(cells[0])}", frozenset(board.values[: len(cells)])
            if len(cells) == board.digits:
                yield House(name, cells, "region")
            else:
                yield Different(name, cells, term="region")
                yield from (Allowed(name, (cell,), values, is_evident=True, term="region") for cell in cells)

    def shapes(self, board: Board) -> list[Outline]:
        return list(map(Outline, areas_of(self.labels)))

    def sentence(self, board: Board) -> str:
        return "Each outlined region holds the numbers from 1 up to the count of its cells, once each."


class NoTouching(Rule):
    name = "no-touching"

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> Iterator[Relation]:
        labels = next(rule.labels for rule in rules if isinstance(rule, CountingRegions))
        for pair in board.pairs([(0, 1), (1, -1), (1, 0), (1, 1)]):
            if len({labels[row][column] for row, column in pair}) > 1:
                statement = f"{cell_name(pair[0])} and {cell_name(pair[1])} touch and must differ"
                yield Relation("the rule for touching cells", pair, ne, statement, True, "next to", term="neighbour")

    def sentence(self, board: Board) -> str:
        return "Cells that touch, even at a corner, hold different numbers."


def board_of(labels: Grid) -> Board:
    largest = max(areas_of(labels), key=len)
    if len(largest) > MAX_REGION:
        problem = f"The region at {cell_name(largest[0])} has {len(largest)} cells."
        raise invalid(f"{problem} A suguru's regions have at most {MAX_REGION}.")
    return Board(len(labels), len(labels[0]), max(2, len(largest)), squares=())
