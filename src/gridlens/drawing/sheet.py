"""What a board shows, cell by cell, whatever it is drawn with."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from gridlens.drawing.legend import cages_of, clues_of
from gridlens.model import Cell
from gridlens.results import Answer, Check, Explanation, Finding, Hint

Role = Literal["clue", "entry", "answer", "correction", "blank"]
"""A correction is an answer in a cell where the player entered something else."""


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


def squares(answer: Finding, clue_cells: Collection[Cell] = ()) -> dict[Cell, Square]:
    """A cage's label is in its first cell, unless `clue_cells` says that the page prints it in another."""
    puzzle = answer.puzzle
    symbols = ("", *answer.alphabet)
    doubtful = {cell for doubt in answer.doubts if doubt.about == "digit" for cell in doubt.cells}
    doubtful_cages = {cell for doubt in answer.doubts if doubt.about == "clue" for cell in doubt.cells}
    repaired = {cell for doubt in answer.doubts if doubt.about == "clue" and doubt.is_repair for cell in doubt.cells}
    walls = [doubt.cells[::way] for doubt in answer.doubts if doubt.about == "wall" for way in (1, -1)]
    # A clue that was dropped has no label to mark.
    doubtful |= doubtful_cages - {cell for cells in cages_of(puzzle) for cell in cells}
    clashing = {cell for clash in answer.clashes for cell in clash.cells}
    mistakes, unclear = (answer.mistakes, answer.unclear) if isinstance(answer, Check) else ((), ())
    revealed = _revealed(answer)
    focus, ruled_out = _pointed_at(answer)
    labels = clues_of(puzzle)
    for cells in cages_of(puzzle) if clue_cells else ():
        labels[min(cells, key=lambda cell: (cell not in clue_cells, cell))] = labels.pop(cells[0], "")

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
        )

    return {cell: square(*cell) for cell in puzzle.board.cells}


def without_entries(explanation: Explanation) -> Explanation:
    board = explanation.puzzle.board
    return replace(explanation, entries=board.grid_of(0 for _ in board.cells))


def _revealed(finding: Finding) -> dict[Cell, int]:
    """As much of the solution as may be shown."""
    if isinstance(finding, Answer) and finding.solution:
        return {(r, c): finding.solution[r][c] for r, c in finding.puzzle.board.cells}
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


def _role(given: int, entry: int, solved: int) -> Role:
    if given:
        return "clue"
    if entry:
        return "correction" if solved not in (0, entry) else "entry"
    return "answer" if solved else "blank"
