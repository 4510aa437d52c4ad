"""Plain depth-first search: fill the cells in reading order, and go back when no value fits."""

from math import prod

from gridlens.model import Cage, Cell, Puzzle
from gridlens.solving.methods.peers import peers_of
from gridlens.solving.methods.sheet import Sheet


def solve(puzzle: Puzzle, sheet: Sheet) -> None:
    peers, written = peers_of(puzzle), sheet.values
    cage_at = {cell: cage for cage in puzzle.cages for cell in cage.cells}
    blanks = [cell for cell, value in written.items() if not value]

    def fitting(cell: Cell) -> list[int]:
        """The values that break no rule, given what is written so far."""
        taken = {written[peer] for peer in peers[cell]}
        free = [value for value in range(1, puzzle.size + 1) if value not in taken]
        if cage := cage_at.get(cell):
            others = [written[other] for other in cage.cells if written[other]]
            return [value for value in free if _may_be_met(cage, [*others, value], puzzle.size)]
        return free

    def fill(depth: int) -> bool:
        """Fill the blanks from this one on, and say whether that worked."""
        if depth == len(blanks):
            return True
        cell = blanks[depth]
        values = fitting(cell)
        if not values:
            return False
        for value in values[:-1]:
            sheet.guess(cell, value)
            if fill(depth + 1):
                return True
            sheet.retreat()
        sheet.place(cell, values[-1])  # the last value left is no guess
        return fill(depth + 1)

    fill(0)


def _may_be_met(cage: Cage, values: list[int], size: int) -> bool:
    """Whether the cage's empty cells might still bring `values` to its target."""
    empty = len(cage.cells) - len(values)
    if not empty:
        return cage.is_met_by(values)
    if cage.op == "+":
        return empty <= cage.target - sum(values) <= empty * size
    if cage.op == "*":
        return cage.target % prod(values) == 0
    return True
