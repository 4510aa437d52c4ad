"""What a board shows, cell by cell and line by line, whatever it is drawn with."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gridlens.puzzle import Cage, Cell, Puzzle, all_cells

if TYPE_CHECKING:
    from gridlens.results import Answer

Role = Literal["clue", "entry", "answer", "correction", "blank"]
"""A correction is an answer in a cell where the player entered something else."""

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", "=": "", "?": ""}


@dataclass(frozen=True)
class Square:
    cell: Cell
    role: Role
    text: str
    """The clue, else the solution's value, else the player's entry."""
    entry: str
    cage_label: str
    doubtful: bool
    clashing: bool
    on_diagonal: bool


def squares(answer: Answer) -> list[list[Square]]:
    puzzle = answer.puzzle
    symbols = ("", *answer.alphabet)
    doubtful = {cell for doubt in answer.doubts for cell in doubt.cells}
    clashing = {cell for clash in answer.clashes for cell in clash.cells}
    labels = {min(cage.cells): _label(cage, puzzle) for cage in puzzle.cages}

    def square(row: int, column: int) -> Square:
        given, entry = puzzle.givens[row][column], answer.entries[row][column]
        solved = answer.solution[row][column] if answer.solution else 0
        return Square(
            cell=(row, column),
            role=_role(given, entry, solved),
            text=symbols[given or solved or entry],
            entry=symbols[entry],
            cage_label=labels.get((row, column), ""),
            doubtful=(row, column) in doubtful,
            clashing=(row, column) in clashing,
            on_diagonal=puzzle.diagonal and column in (row, puzzle.size - 1 - row),
        )

    return [[square(row, column) for column in range(puzzle.size)] for row in range(puzzle.size)]


class Borders:
    """Which neighbouring cells are walled off from each other. A cell off the board is walled off from all on it."""

    def __init__(self, puzzle: Puzzle) -> None:
        cells = all_cells(puzzle.size)
        self._cage = {cell: cage for cage, members in enumerate(puzzle.cages) for cell in members.cells}
        self._block: dict[Cell, object]
        if puzzle.regions:
            self._block = {(row, column): puzzle.regions[row][column] for row, column in cells}
        elif puzzle.box:
            self._block = {(row, column): (row // puzzle.box[0], column // puzzle.box[1]) for row, column in cells}
        else:
            self._block = {cell: self._cage.get(cell, cell) for cell in cells}
        self.has_inner_cages = bool(puzzle.cages and (puzzle.regions or puzzle.box))
        """Cages that lie across boxes, as in Killer, and so need lines of another style."""

    def is_heavy(self, one: Cell, other: Cell) -> bool:
        """Between boxes or regions, or between cages on a board that has neither."""
        return self._block.get(one) != self._block.get(other)

    def is_caged(self, cell: Cell) -> bool:
        return cell in self._cage

    def share_cage(self, one: Cell, other: Cell) -> bool:
        return one in self._cage and self._cage[one] == self._cage.get(other)


def _role(given: int, entry: int, solved: int) -> Role:
    if given:
        return "clue"
    if entry:
        return "correction" if solved not in (0, entry) else "entry"
    return "answer" if solved else "blank"


def _label(cage: Cage, puzzle: Puzzle) -> str:
    return f"{cage.target}{_SIGNS[cage.op] if puzzle.kind == 'kenken' else ''}"
