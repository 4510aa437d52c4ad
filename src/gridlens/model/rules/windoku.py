"""Windoku: further square houses, set one cell in from the edge and one cell apart."""

from dataclasses import dataclass
from itertools import product
from math import isqrt
from typing import Any, Self

from gridlens.model.board import Board, Cell
from gridlens.model.checks import invalid
from gridlens.model.constraints import House
from gridlens.model.rules.rule import Rule, from_fpuzzles_cells, to_fpuzzles_cells
from gridlens.model.shapes import Shade


@dataclass(frozen=True)
class Windoku(Rule):
    name = "windoku"
    other_names = ("hyper", "hyper sudoku", "nrc")
    fpuzzles_key = "extraregion"

    def check(self, board: Board) -> None:
        if not _windows(board):
            raise invalid(f"A {board} board has no windows. Windoku needs a size of 4, 9 or 16.")

    def constraints(self, board: Board) -> list[House]:
        return [House(f"window {number}", cells, "extra") for number, cells in enumerate(_windows(board), 1)]

    def shapes(self, board: Board) -> list[Shade]:
        return list(map(Shade, _windows(board)))

    def sentence(self, board: Board) -> str:
        return "Each shaded window holds every number once."

    def to_fpuzzles(self, board: Board) -> list[dict[str, Any]]:
        return [{"cells": to_fpuzzles_cells(cells)} for cells in _windows(board)]

    @classmethod
    def from_fpuzzles(cls, value: Any, board: Board) -> list[Self]:
        regions = {frozenset(from_fpuzzles_cells(region["cells"])) for region in value}
        return [cls()] if regions == set(map(frozenset, _windows(board))) else []


def _windows(board: Board) -> list[tuple[Cell, ...]]:
    side = isqrt(board.digits)
    spans = [range(start, start + side) for start in range(1, board.digits - side, side + 1)]
    return [tuple(product(rows, columns)) for rows, columns in product(spans, spans) if side * side == board.digits]
