"""The constraints, stated afresh for OR-Tools CP-SAT: the tests' oracle and the engine's yardstick.

It shares no logic with the engine.
"""

from itertools import pairwise, product
from math import inf
from operator import eq, le, lt, ne

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from gridlens.model import (
    Allowed,
    Arithmetic,
    Board,
    Constraint,
    Different,
    EqualSums,
    Grid,
    Operator,
    Pattern,
    Problem,
    Relation,
)
from gridlens.model.constraints import Automaton


class Model:
    def __init__(self, puzzle: Problem) -> None:
        self._model, self._board = CpModel(), puzzle.board
        self._cells = {cell: self._model.new_int_var(1, self._board.digits, "") for cell in self._board.cells}
        for (r, c), cell in self._cells.items():
            if puzzle.givens[r][c]:
                self._model.add(cell == puzzle.givens[r][c])
        for constraint in puzzle.constraints:
            self._add(constraint)

    def _add(self, constraint: Constraint) -> None:
        model, members = self._model, [self._cells[cell] for cell in constraint.cells]
        match constraint:
            case Different():
                model.add_all_different(members)
            case Allowed(values=values):
                model.add_linear_expression_in_domain(members[0], cp_model.Domain.from_values(sorted(values)))
            case Relation(allows=allows) if allows in (eq, ne, lt, le):
                model.add(allows(*members))
            case Relation(allows=allows):
                pairs = list(product(self._board.values, repeat=2))
                banned = [pair for pair in pairs if not allows(*pair)]
                if 2 * len(banned) < len(pairs):
                    model.add_forbidden_assignments(members, banned)
                else:
                    model.add_allowed_assignments(members, [pair for pair in pairs if allows(*pair)])
            case Arithmetic(op=op, target=target):
                _add_cage(model, members, op, target, self._board.digits)
            case EqualSums(sides=sides):
                for one, other in pairwise(sides):
                    model.add(sum((a - b) * member for a, b, member in zip(one, other, members, strict=True)) == 0)
            case Pattern(automaton=automaton):
                _add_pattern(model, members, automaton, self._board.values)
            case _:
                raise TypeError(f"The oracle doesn't know {constraint}.")
        if isinstance(constraint, Arithmetic | Pattern) and constraint.forbids_repeats:
            model.add_all_different(members)

    def solutions(self, limit: int = 2, time_limit: float = inf) -> list[Grid]:
        """Up to `limit` solutions, found on one core. Fewer prove that there are no more. Raises `TimeoutError`."""
        solver, collector = cp_model.CpSolver(), _Collector(self._board, list(self._cells.values()), limit)
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = time_limit
        status = solver.solve(self._model, collector)
        if status in (cp_model.UNKNOWN, cp_model.FEASIBLE) and len(collector.grids) < limit:
            raise TimeoutError
        assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE), solver.status_name(status)
        return collector.grids


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, board: Board, cells: list[IntVar], limit: int) -> None:
        super().__init__()
        self._board, self._cells, self._limit = board, cells, limit
        self.grids: list[Grid] = []

    def on_solution_callback(self) -> None:
        grid = self._board.grid_of(map(self.value, self._cells))
        if grid not in self.grids and len(self.grids) < self._limit:
            self.grids.append(grid)
        if len(self.grids) == self._limit:
            self.stop_search()


def _add_pattern(model: CpModel, members: list[IntVar], automaton: Automaton, values: range) -> None:
    states, numbers, moves = [automaton.start], {automaton.start: 0}, []
    for state in states:
        for value in values:
            if (after := automaton.step(state, value)) is not None:
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                moves.append((numbers[state], value, numbers[after]))
    if moves and (accepted := [numbers[state] for state in states if automaton.accepts(state)]):
        model.add_automaton(members, 0, accepted, moves)
    else:
        model.add_bool_or([])


def _add_cage(model: CpModel, members: list[IntVar], op: Operator, target: int, n: int) -> None:
    splits = [(first, members[:i] + members[i + 1 :]) for i, first in enumerate(members)]
    if op in "+=" or len(members) == 1:
        model.add(sum(members) == target)
        return
    ways: list[tuple[LinearExprT, int]] = []
    if op == "?":
        ways.append((sum(members), target))
    if op in "*?":
        ways.append((_product(model, members, n), target))
    if op in "-?":
        ways += [(first - sum(rest), target) for first, rest in splits]
    if op in "/?":
        ways += [(first - target * _product(model, rest, n), 0) for first, rest in splits]
    chosen = [model.new_bool_var("") for _ in ways]
    for flag, (expression, value) in zip(chosen, ways, strict=True):
        model.add(expression == value).only_enforce_if(flag)
        model.add(expression != value).only_enforce_if(~flag)
    model.add_bool_or(chosen)


def _product(model: CpModel, members: list[IntVar], n: int) -> IntVar:
    product = members[0]
    for count, member in enumerate(members[1:], 2):
        longer = model.new_int_var(1, n**count, "")
        model.add_multiplication_equality(longer, [product, member])
        product = longer
    return product
