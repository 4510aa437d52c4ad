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

    guesses: list[tuple[int, list[int]]] = []  # each standing guess's place among the blanks, and the untried values
    depth = 0
    while depth < len(blanks):
        values = fitting(blanks[depth])
        if not values:
            if not guesses:
                return
            sheet.retreat()
            depth, values = guesses.pop()
        if len(values) > 1:
            guesses.append((depth, values[1:]))
            sheet.guess(blanks[depth], values[0])
        else:
            sheet.place(blanks[depth], values[0])  # the last value left is no guess
        depth += 1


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
