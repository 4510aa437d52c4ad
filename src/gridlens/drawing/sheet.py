"""What a board shows, cell by cell and line by line, whatever it is drawn with."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from gridlens.coaching.values import Check, Hint
from gridlens.drawing.doubts import Subject, subject_of
from gridlens.model import Cage, Cell, Puzzle, all_cells
from gridlens.results import Answer, Finding

Role = Literal["clue", "entry", "answer", "correction", "blank"]
"""A correction is an answer in a cell where the player entered something else."""

_SIGNS = str.maketrans("-*/", "−×÷", "=?")


@dataclass(frozen=True)
class Square:
    cell: Cell
    role: Role
    text: str
    """The clue, else the solution's value, else the player's entry."""
    entry: str
    cage_label: str
    doubtful: bool
    """The given or entry is in doubt."""
    asked_about: bool
    """The entry is wrong as it was read, but not accused."""
    label_doubtful: bool
    label_repaired: bool
    doubtful_sides: frozenset[Cell]
    """The steps, down and right, to the neighbours from which it may or may not be walled off."""
    faulty: bool
    """A clue that clashes, or an entry that is wrong."""
    in_focus: bool
    """A hint points here."""
    ruled_out: tuple[str, ...]
    """The candidates that a hint removes."""
    on_diagonal: bool


def squares(answer: Finding, clue_cells: Collection[Cell] = ()) -> list[list[Square]]:
    """A cage's label is in its first cell, unless `clue_cells` says that the page prints it in another."""
    puzzle = answer.puzzle
    symbols = ("", *answer.alphabet)
    subjects = {doubt: subject_of(doubt, puzzle) for doubt in answer.doubts}

    def cells_in_doubt(*about: Subject) -> set[Cell]:
        return {cell for doubt, subject in subjects.items() if subject in about for cell in doubt.cells}

    doubtful, doubtful_cages = cells_in_doubt("cell", "entry"), cells_in_doubt("clue")
    repaired = {cell for d in subjects if subjects[d] == "clue" and d.seen != d.used for cell in d.cells}
    walls = [doubt.cells[::way] for doubt in subjects if subjects[doubt] == "wall" for way in (1, -1)]
    clashing = {cell for clash in answer.clashes for cell in clash.cells}
    mistakes, unclear = (answer.mistakes, answer.unclear) if isinstance(answer, Check) else ((), ())
    revealed = _revealed(answer)
    focus, ruled_out = _pointed_at(answer)
    labels = {
        min(cage.cells, key=lambda cell: (cell not in clue_cells, cell)): cage_label(cage, puzzle)
        for cage in puzzle.cages
    }

    def square(row: int, column: int) -> Square:
        cell = (row, column)
        given, entry = puzzle.givens[row][column], answer.entries[row][column]
        solved = revealed.get(cell, 0)
        return Square(
            cell=cell,
            role=_role(given, entry, solved),
            text=symbols[given or solved or entry],
            entry=symbols[entry],
            cage_label=labels.get(cell, ""),
            doubtful=cell in doubtful or cell in unclear,
            asked_about=cell in unclear,
            label_doubtful=cell in labels and cell in doubtful_cages,
            label_repaired=cell in labels and cell in repaired,
            doubtful_sides=frozenset((other[0] - row, other[1] - column) for one, other in walls if one == cell),
            faulty=cell in clashing or cell in mistakes,
            in_focus=cell in focus,
            ruled_out=tuple(symbols[value] for value in sorted(ruled_out.get(cell, ()))),
            on_diagonal=puzzle.diagonal and column in (row, puzzle.size - 1 - row),
        )

    return [[square(row, column) for column in range(puzzle.size)] for row in range(puzzle.size)]


def _revealed(finding: Finding) -> dict[Cell, int]:
    """As much of the solution as may be shown."""
    if isinstance(finding, Answer) and finding.solution:
        return {(r, c): finding.solution[r][c] for r, c in all_cells(finding.puzzle.size)}
    return {(r, c): value for step in finding.steps for r, c, value in step.place} if isinstance(finding, Hint) else {}


def _pointed_at(finding: Finding) -> tuple[Collection[Cell], dict[Cell, set[int]]]:
    """The cells of a hint, and the candidates that it removes from cells that stay empty."""
    if not isinstance(finding, Hint) or finding.mistakes:
        return (), {}
    placed = _revealed(finding)
    ruled_out: dict[Cell, set[int]] = {}
    for row, column, value in (move for step in finding.steps for move in step.remove):
        if (row, column) not in placed:
            ruled_out.setdefault((row, column), set()).add(value)
    return {*finding.cells, *placed}, ruled_out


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


def cage_label(cage: Cage, puzzle: Puzzle) -> str:
    return with_signs(f"{cage.target}{cage.op if puzzle.kind == 'kenken' else ''}")


def with_signs(clue: str) -> str:
    """A clue as it is printed: `12*` becomes `12×`."""
    return clue.translate(_SIGNS)
