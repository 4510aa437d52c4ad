"""Anti-knight: cells a chess knight's move apart differ."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import ne

from gridlens.model.board import Board, cell_name
from gridlens.model.constraints import Relation
from gridlens.model.rules.rule import Rule

_MOVES_DOWN = ((1, -2), (1, 2), (2, -1), (2, 1))


@dataclass(frozen=True)
class AntiKnight(Rule):
    name = "anti-knight"
    other_names = ("knight", "no knight", "knight's move")
    fpuzzles_key = "antiknight"

    def constraints(self, board: Board) -> Iterator[Relation]:
        for cell in board.cells:
            for down, right in _MOVES_DOWN:
                if (other := (cell[0] + down, cell[1] + right)) in board:
                    statement = f"{cell_name(cell)} and {cell_name(other)} are a knight's move apart and must differ"
                    yield Relation("the anti-knight rule", (cell, other), ne, statement, True, "a knight's move from")

    def sentence(self, board: Board) -> str:
        return "Cells that are a chess knight's move apart hold different numbers."
