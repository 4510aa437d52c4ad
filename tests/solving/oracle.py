"""The rules of every kind, stated afresh for OR-Tools CP-SAT. Shares no logic with the engine."""

from ortools.sat.python import cp_model


def oracle_solutions(puzzle, limit=2):
    """Up to `limit` solutions."""
    model, n = cp_model.CpModel(), puzzle.size
    cells = {(r, c): model.new_int_var(1, n, "") for r in range(n) for c in range(n)}
    for house in _houses(puzzle, cells):
        model.add_all_different(house)
    for (r, c), cell in cells.items():
        if puzzle.givens[r][c]:
            model.add(cell == puzzle.givens[r][c])
    for cage in puzzle.cages:
        members = [cells[cell] for cell in cage.cells]
        _add_cage(model, members, cage.op, cage.target, n)
        if puzzle.kind == "killer":
            model.add_all_different(members)

    grids = []

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            grid = tuple(tuple(self.value(cells[r, c]) for c in range(n)) for r in range(n))
            if grid not in grids and len(grids) < limit:
                grids.append(grid)
            if len(grids) == limit:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    status = solver.solve(model, Collector())
    assert status in (cp_model.OPTIMAL, cp_model.FEASIBLE, cp_model.INFEASIBLE), solver.status_name(status)
    return grids


def _houses(puzzle, cells):
    houses = {}
    for (r, c), cell in cells.items():
        keys = [("row", r), ("column", c)]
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
    return houses.values()


def _add_cage(model, members, op, target, n):
    splits = [(first, members[:i] + members[i + 1 :]) for i, first in enumerate(members)]
    if op in "+=" or len(members) == 1:
        model.add(sum(members) == target)
        return
    ways = []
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


def _product(model, members, n):
    product = members[0]
    for count, member in enumerate(members[1:], 2):
        longer = model.new_int_var(1, n**count, "")
        model.add_multiplication_equality(longer, [product, member])
        product = longer
    return product
