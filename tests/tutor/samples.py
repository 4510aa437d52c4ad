"""Seeded puzzles of every kind, with the odd cages, rules and boards that the generator doesn't make."""

from contextlib import suppress
from dataclasses import fields, replace
from itertools import product
from math import prod
from operator import lt, ne
from random import Random

from gridlens.errors import GridlensError
from gridlens.generating import make_puzzle
from gridlens.generating.cages import random_cage_cells
from gridlens.generating.grids import random_givens, random_solution
from gridlens.model import (
    RULES,
    Allowed,
    Arithmetic,
    Board,
    Cage,
    Different,
    Grid,
    House,
    Puzzle,
    Relation,
    cell_name,
    connected_parts,
    empty_grid,
    make_rule,
    neighbours,
)
from gridlens.solving import find_solutions_within
from tests.solving.test_other_boards import stated

ALPHABET = "123456789ABCDEFG"


def odd_cages(kind: str, size: int, rng: Random, *, regions: bool = False) -> tuple[Puzzle, Grid]:
    """Long cages, hidden operators, − and ÷ on many cells, and cells in no cage. Givens make it unique."""
    plain, solution = make_puzzle("jigsaw" if regions else kind, size, rng)
    shapes = random_cage_cells(solution, rng, (2, 3, 3, 3, 4, 4, 5, 7), distinct=kind == "killer")
    cages = tuple(_odd_clue(kind, cells, solution, rng) for cells in shapes if rng.random() < 0.95)
    return pinned(replace(plain, kind=kind, cages=cages, givens=random_givens(solution, rng, 0)), solution, rng)


def pinned(problem, solution, rng):
    """With givens added until the solution is the only one, and that solution."""
    while (found := find_solutions_within(problem, 200)).status != "solved":
        rival = next((grid for grid in found.grids if grid != solution), problem.givens)
        r, c = rng.choice([(r, c) for r, c in problem.board.cells if rival[r][c] != solution[r][c]])
        givens = [list(row) for row in problem.givens]
        givens[r][c] = solution[r][c]
        problem = replace(problem, givens=tuple(map(tuple, givens)))
    return problem, solution


def _odd_clue(kind, cells, solution, rng) -> Cage:
    *rest, top = sorted(solution[r][c] for r, c in cells)
    if kind == "killer" or not rest:
        return Cage(cells, "+", top + sum(rest))
    clues = [("+", top + sum(rest)), ("*", top * prod(rest))]
    clues += [("-", top - sum(rest))] * 3 * (top >= sum(rest))
    clues += [("/", top // prod(rest))] * 3 * (top % prod(rest) == 0)
    op, target = rng.choice(clues)
    return Cage(cells, "?" if rng.random() < 0.3 else op, target)


def _sum(cells, solution, noun="cage"):
    total = sum(solution[r][c] for r, c in cells)
    is_distinct = len({solution[r][c] for r, c in cells}) == len(cells)
    return Arithmetic(f"the {total} {noun} at {cell_name(cells[0])}", cells, "+", total, is_distinct)


def _dominoes(board, rng, count):
    return rng.sample([(a, b) for a in board.cells for b in neighbours(a) if a < b and b in board], count)


def kakuro(rng):
    board = Board(4, 6, 9, frozenset({(0, 0), (0, 3), (1, 3), (2, 2), (3, 2), (3, 5)}))
    lines = [{cell for cell in board.cells if cell[axis] == at} for axis in (0, 1) for at in range(6)]
    runs = [run for line in lines for run in connected_parts(line) if len(run) > 1]
    solution = random_solution(stated(board, [Different("", run) for run in runs]), rng)
    return pinned(stated(board, [_sum(run, solution, "run") for run in runs]), solution, rng)


def suguru(rng):
    board, labels = Board(4, 6, 5), ["aabbbc", "aadbbc", "adddcc", "eeedec"]
    touching = [(a, b) for a in board.cells for b in board.cells if a < b and max(b[0] - a[0], abs(b[1] - a[1])) == 1]
    listed = [Relation("the touching rule", pair, ne, "they differ", True, "next to") for pair in touching]
    for label in "abcde":
        cells = tuple((r, c) for r, c in board.cells if labels[r][c] == label)
        name, values = f"the region at {cell_name(cells[0])}", frozenset(range(1, len(cells) + 1))
        listed += [Different(name, cells), *(Allowed(name, (cell,), values) for cell in cells)]
    blank = stated(board, listed)
    return pinned(blank, random_solution(blank, rng), rng)


def twin_grids(rng):
    """Two 4×4 Sudoku that share a box, which is called a region, with sums that overlap."""
    spans = range(4), range(2, 6)
    board = Board(6, 6, 4, frozenset(product(range(6), repeat=2)) - {at for s in spans for at in product(s, s)})
    parts = {
        "row": [product([at], span) for span in spans for at in span],
        "column": [product(span, [at]) for span in spans for at in span],
        "region": [product((r, r + 1), (c, c + 1)) for r, c in product((0, 2, 4), repeat=2) if (r, c) in board],
    }
    houses = [House(f"{name} {n}", tuple(cells), name) for name in parts for n, cells in enumerate(parts[name], 1)]
    solution = random_solution(stated(board, houses), rng)
    return pinned(stated(board, houses + [_sum(cells, solution) for cells in _dominoes(board, rng, 9)]), solution, rng)


def _are_consecutive(one, other):
    return abs(one - other) == 1


def medley(rng):
    """A 6×6 Sudoku with overlapping sums, and relations that do and don't forbid repeats."""
    blank = Puzzle(kind="sudoku", size=6, givens=empty_grid(6))
    solution = random_solution(blank, rng)
    shapes = [cells for _ in range(2) for cells in random_cage_cells(solution, rng, (2, 3, 4), distinct=False)]
    listed = [_sum(cells, solution) for cells in rng.sample(shapes, 12)]
    for _ in range(8):
        low, high = pair = tuple(sorted(rng.sample(blank.board.cells, 2), key=lambda at: solution[at[0]][at[1]]))
        if gap := solution[high[0]][high[1]] - solution[low[0]][low[1]]:
            allows, verb = (
                (_are_consecutive, "one away from") if gap == 1 else rng.choice([(lt, "below"), (ne, "unlike")])
            )
            statement = f"{cell_name(low)} is {verb} {cell_name(high)}"
            listed.append(Relation("a sign", pair, allows, statement, rng.random() < 0.5))
    return pinned(stated(blank.board, [*blank.houses, *listed]), solution, rng)


def _random_rule(sort, board, rng):
    cell, step = rng.choice(board.cells), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
    cells = [cell]
    if sort.placement in ("side", "diagonal"):
        step = step if sort.placement == "side" else (rng.choice((-1, 1)), rng.choice((-1, 1)))
        cells = board.ray(board.ray(cell, (-step[0], -step[1]))[-1], step)
    elif sort.placement in ("pair", "corner"):
        offsets = [(0, 0), step] if sort.placement == "pair" else product((0, 1), repeat=2)
        cells = [(cell[0] + down, cell[1] + along) for down, along in offsets]
    for _ in range(rng.randint(2, 4) if sort.placement == "line" else 0):
        cells.append((cells[-1][0] + rng.randint(-1, 1), cells[-1][1] + rng.randint(-1, 1)))
    values = {"value": rng.randint(1, 12), "values": rng.sample(board.values, 2), "copy": [rng.choice(board.cells)]}
    return make_rule(sort.name, cells=cells, **{at.name: values[at.name] for at in fields(sort) if at.name in values})


def variant(rng):
    """A 6×6 Sudoku with a dozen rules of random sorts, in random places."""
    puzzle = Puzzle(kind="sudoku", size=6)
    solution = random_solution(puzzle, rng)
    for sort in rng.sample(
        [each for each in RULES.values() if each.placement != "board" and each.needs != "blocks"], 12
    ):
        for _ in range(200):
            with suppress(GridlensError):
                rule = _random_rule(sort, puzzle.board, rng)
                if replace(puzzle, rules=(rule,)).is_solved_by(solution):
                    puzzle = replace(puzzle, rules=(*puzzle.rules, rule))
                    break
    return pinned(puzzle, solution, rng)


OTHER_BOARDS = {make.__name__: make for make in (kakuro, suguru, twin_grids, medley, variant)}
MAKERS = {
    "sudoku 4": lambda rng: make_puzzle("sudoku", 4, rng),
    "sudoku 6": lambda rng: make_puzzle("sudoku", 6, rng),
    "sudoku 9": lambda rng: make_puzzle("sudoku", 9, rng),
    "sudoku 12": lambda rng: make_puzzle("sudoku", 12, rng, givens=58),
    "sudoku X 6": lambda rng: make_puzzle("sudoku", 6, rng, diagonal=True),
    "sudoku X 9": lambda rng: make_puzzle("sudoku", 9, rng, diagonal=True, givens=22),
    "jigsaw 5": lambda rng: make_puzzle("jigsaw", 5, rng),
    "jigsaw 7": lambda rng: make_puzzle("jigsaw", 7, rng),
    "killer 6": lambda rng: make_puzzle("killer", 6, rng),
    "killer 9": lambda rng: make_puzzle("killer", 9, rng),
    "odd killer 6": lambda rng: odd_cages("killer", 6, rng),
    "jigsaw killer 6": lambda rng: odd_cages("killer", 6, rng, regions=True),
    "kenken 3": lambda rng: make_puzzle("kenken", 3, rng),
    "kenken 6": lambda rng: make_puzzle("kenken", 6, rng),
    "kenken X 5": lambda rng: make_puzzle("kenken", 5, rng, diagonal=True),
    "futoshiki 5": lambda rng: make_puzzle("futoshiki", 5, rng),
    "skyscrapers 5": lambda rng: make_puzzle("skyscrapers", 5, rng),
    "kakuro 7": lambda rng: make_puzzle("kakuro", 7, rng),
    "suguru 6": lambda rng: make_puzzle("suguru", 6, rng, columns=7),
    "odd kenken 4": lambda rng: odd_cages("kenken", 4, rng),
    "odd kenken 6": lambda rng: odd_cages("kenken", 6, rng),
}
