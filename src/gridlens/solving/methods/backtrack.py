"""Plain depth-first search: fill the cells in reading order, and go back when no value fits."""

from math import prod

from gridlens.model import Arithmetic, Cell, Constraint, Different, Problem
from gridlens.solving.methods.sheet import Sheet


def solve(puzzle: Problem, sheet: Sheet) -> None:
    peers, written, board = puzzle.peers(), sheet.values, puzzle.board
    tests = [each for each in puzzle.constraints if not isinstance(each, Different)]
    tests_at = {cell: [test for test in tests if cell in test.cells] for cell in written}
    blanks = [cell for cell, value in written.items() if not value]

    def fitting(cell: Cell) -> list[int]:
        """The values that break no rule, given what is written so far."""
        taken = {written[peer] for peer in peers[cell]}
        free = [value for value in board.values if value not in taken]
        for test in tests_at[cell]:
            free = [
                value
                for value in free
                if _may_hold(test, [value if at == cell else written[at] for at in test.cells], board.digits)
            ]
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


def _may_hold(constraint: Constraint, values: list[int], digits: int) -> bool:
    """Whether the empty cells, which are 0 in `values`, might still be filled to meet it."""
    empty = values.count(0)
    if not empty:
        return constraint.holds(values)
    match constraint:
        case Arithmetic(op="+", target=target):
            return empty <= target - sum(values) <= empty * digits
        case Arithmetic(op="*", target=target):
            return target % prod(filter(None, values)) == 0
    return True
