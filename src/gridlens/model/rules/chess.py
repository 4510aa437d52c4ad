"""Cells that are a chess piece's move apart differ."""

from collections.abc import Iterator
from operator import ne
from typing import ClassVar

from gridlens.model.board import Board, Cell, cell_name
from gridlens.model.constraints import Relation
from gridlens.model.rules.rule import Rule


class _AntiChess(Rule):
    piece: ClassVar[str]
    moves: ClassVar[tuple[Cell, ...]]
    """Those that lead down the board, and out of the column."""

    def constraints(self, board: Board) -> Iterator[Relation]:
        move = f"a {self.piece}'s move"
        for cell, other in board.pairs(self.moves):
            statement = f"{cell_name(cell)} and {cell_name(other)} are {move} apart and must differ"
            yield Relation(f"the {self.name} rule", (cell, other), ne, statement, True, f"{move} from", term=self.term)

    def sentence(self, board: Board) -> str:
        return f"Cells that are a chess {self.piece}'s move apart hold different numbers."


class AntiKnight(_AntiChess):
    name = term = "anti-knight"
    other_names = ("knight", "no knight", "knight's move")
    fpuzzles_key = "antiknight"
    piece = "knight"
    moves = ((1, -2), (1, 2), (2, -1), (2, 1))


class AntiKing(_AntiChess):
    name = term = "anti-king"
    other_names = ("king's move",)
    fpuzzles_key = "antiking"
    piece = "king"
    moves = ((1, -1), (1, 1))
