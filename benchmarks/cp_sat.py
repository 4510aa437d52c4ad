"""The rules of every kind, stated afresh for OR-Tools CP-SAT: the tests' oracle and the engine's yardstick.

It shares no logic with the engine.
"""

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from gridlens.model import Cell, Grid, Operator, Puzzle


class Model:
    def __init__(self, puzzle: Puzzle) -> None:
        self._model, n = CpModel(), puzzle.size
        self._rows = [[self._model.new_int_var(1, n, "") for _ in range(n)] for _ in range(n)]
        cells = {(r, c): self._rows[r][c] for r in range(n) for c in range(n)}
        for house in _houses(puzzle, cells):
            self._model.add_all_different(house)
        for (r, c), cell in cells.items():
            if puzzle.givens[r][c]:
                self._model.add(cell == puzzle.givens[r][c])
        for cage in puzzle.cages:
            members = [cells[cell] for cell in cage.cells]
            _add_cage(self._model, members, cage.op, cage.target, n)
            if puzzle.kind == "killer":
                self._model.add_all_different(members)

    def solutions(self, limit: int = 2) -> list[Grid]:
        """Up to `limit` solutions, found on one core. Fewer than that is a proof that there are no more."""
        solver, collector = cp_model.CpSolver(), _Collector(self._rows, limit)
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        status = solver.solve(self._model, collector)
        assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE), solver.status_name(status)
        return collector.grids


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, rows: list[list[IntVar]], limit: int) -> None:
        super().__init__()
        self._rows, self._limit = rows, limit
        self.grids: list[Grid] = []

    def on_solution_callback(self) -> None:
        grid = tuple(tuple(map(self.value, row)) for row in self._rows)
        if grid not in self.grids and len(self.grids) < self._limit:
            self.grids.append(grid)
        if len(self.grids) == self._limit:
            self.stop_search()


def _houses(puzzle: Puzzle, cells: dict[Cell, IntVar]) -> list[list[IntVar]]:
    houses: dict[object, list[IntVar]] = {}
    for (r, c), cell in cells.items():
        keys: list[object] = [("row", r), ("column", c)]
        if puzzle.box:
            keys.append(("box", r // puzzle.box[0], c // puzzle.box[1]))
        if puzzle.regions:
            keys.append(("region", puzzle.regions[r][c]))
        if puzzle.diagonal and r == c:
            keys.append("falling")
        if puzzle.diagonal and r + c == puzzle.size - 1:
            keys.append("rising")
        for key in keys:
            houses.setdefault(key, []).append(cell)
    return list(houses.values())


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
