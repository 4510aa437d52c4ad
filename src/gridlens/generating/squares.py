"""The kinds that are Latin squares, and differ in their clues."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from gridlens.generating.clues import Clue, ClueSetter
from gridlens.model import Cell, Puzzle
from gridlens.model.rules.outside import Skyscraper
from gridlens.model.rules.pairs import GreaterThan
from gridlens.results import Difficulty
from gridlens.solving import find_solutions_within

_FEW_NODES: dict[Difficulty | None, int] = {"easy": 1, "medium": 4, "hard": 6, "expert": 20, "extreme": 40, None: 8}
"""Futoshiki and Skyscrapers are very hard when thinned as far as they can be."""
_SIDES_THINNED: dict[Difficulty | None, int] = {"easy": 0, "medium": 2, "hard": 3}


class LatinSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.45}


class SudokuSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.45, "medium": 0.38, "hard": 0.34}

    def is_presentable(self, puzzle: Puzzle) -> bool:
        """As text, a large Sudoku with no clue above 9 would pass for a damaged 9×9."""
        return puzzle.size <= 9 or max(map(max, puzzle.givens)) > 9


class SamuraiSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.36, "medium": 0.3}
    nodes: ClassVar = {"easy": 1, "medium": 5, "hard": 10, "expert": 20, "extreme": 40}

    def is_presentable(self, puzzle: Puzzle) -> bool:
        """No grid can be solved alone."""
        grids = (tuple(row[c : c + 9] for row in puzzle.givens[r : r + 9]) for r, c in puzzle.board.squares)
        alone = (Puzzle(kind="sudoku", size=9, givens=givens) for givens in grids)
        return all(find_solutions_within(each, 200).status == "multiple" for each in alone)


class FutoshikiSetter(ClueSetter):
    shares: ClassVar = {"easy": 0.55}
    nodes: ClassVar = _FEW_NODES

    def all_marks(self) -> list[GreaterThan]:
        pairs = (sorted(pair, key=lambda cell: -self.solution[cell[0]][cell[1]]) for pair in self.blank.board.pairs())
        return [GreaterThan(tuple(pair)) for pair in pairs]

    def thinning_order(self) -> list[list[Clue]]:
        """A few givens outlast the signs' round, or a large board would be covered in signs."""
        cells, marks = super().thinning_order()
        few = max(0, self.order.size - 4)
        return [cells[few:], marks, cells[:few]]

    def helpful_clues(self, puzzle: Puzzle, cells: Sequence[Cell]) -> Sequence[Clue]:
        empty, shown = set(cells), set(puzzle.rules)
        signs = [sign for sign in self.marks if sign not in shown and empty.issuperset(sign.cells)]
        return signs if signs and 2 * len(shown) < len(self.marks) else cells


class SkyscrapersSetter(ClueSetter):
    nodes: ClassVar = _FEW_NODES

    def all_marks(self) -> list[Skyscraper]:
        rows_and_columns = self.blank.houses[: 2 * self.order.size]
        lines = [house.cells[::way] for house in rows_and_columns for way in (1, -1)]
        return [Skyscraper(line, len({*accumulate((self.solution[r][c] for r, c in line), max)})) for line in lines]

    def thinning_order(self) -> list[list[Clue]]:
        """The givens go first. An easy one keeps all of the clues round its edge, and a harder one many."""
        cells, marks = super().thinning_order()
        return [cells, marks[: self.order.size * _SIDES_THINNED.get(self.order.difficulty, 4)]]

    def helpful_clues(self, puzzle: Puzzle, cells: Sequence[Cell]) -> Sequence[Clue]:
        empty = set(cells)
        return [clue for clue in self.marks if clue not in puzzle.rules and not empty.isdisjoint(clue.cells)] or cells
