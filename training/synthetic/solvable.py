"""Puzzles with drawn marks that have one solution, for pictures that must be solvable."""

from collections.abc import Iterator
from dataclasses import replace

from gridlens.generating import make_puzzle
from gridlens.model import Cell, Grid, Kind, Puzzle, Rule, make_rule
from gridlens.solving import find_solutions_within
from training.synthetic.dice import Dice
from training.synthetic.marked_puzzles import random_paths

VARIANTS = ("greater-than", "kropki", "consecutive", "xv", "thermometer", "arrow", "sandwich", "odd-even", "windoku")
_SHAPES: dict[Kind, tuple[tuple[int, int], ...]] = {
    "futoshiki": ((5, 5), (4, 4), (6, 6), (7, 7)),
    "skyscrapers": ((5, 5), (4, 4), (6, 6)),
    "kakuro": ((7, 9), (6, 6), (8, 8), (10, 8)),
    "suguru": ((5, 7), (6, 6), (8, 8), (9, 4)),
    "samurai": ((21, 21),),
}
NAMES = (*_SHAPES, *VARIANTS)
_NODES = 25


def solvable_puzzle(dice: Dice, name: str, shape: int = 0) -> tuple[Puzzle, Grid]:
    """One of `NAMES`. `shape` chooses among a kind's sizes."""
    for kind, shapes in _SHAPES.items():
        if kind == name:
            rows, columns = shapes[shape % len(shapes)]
            return make_puzzle(kind, rows, dice, columns=columns)
    blank = Puzzle(kind="sudoku", size=9, rules=(make_rule("windoku"),) * (name == "windoku"))
    (solution,) = find_solutions_within(blank, 1000 * _NODES, limit=1, rng=dice).grids
    puzzle = replace(blank, rules=(*blank.rules, *_marks(dice, name, blank, solution)))
    puzzle = replace(puzzle, givens=solution)
    for gone in dice.sample(blank.board.cells, 81):
        fewer = replace(
            puzzle, givens=blank.board.grid_of(puzzle.givens[r][c] * ((r, c) != gone) for r, c in blank.board.cells)
        )
        puzzle = fewer if find_solutions_within(fewer, _NODES).status == "solved" else puzzle
    return puzzle, solution


def _marks(dice: Dice, name: str, blank: Puzzle, solution: Grid) -> Iterator[Rule]:
    board = blank.board

    def first_true(*rules: Rule) -> list[Rule]:
        true = (
            rule
            for rule in rules
            if all(c.holds([solution[r][k] for r, k in c.cells]) for c in rule.constraints(board))
        )
        return [*true][:1]

    for pair in board.pairs():
        if name == "greater-than" and dice.chance(0.6):
            yield from first_true(make_rule(name, cells=pair), make_rule(name, cells=pair[::-1]))
        elif name in ("kropki", "consecutive"):
            yield from first_true(
                *(make_rule(dot, cells=pair) for dot in ("difference", "ratio")[: 1 + (name == "kropki")])
            )
        elif name == "xv":
            yield from first_true(*(make_rule(name, cells=pair, value=value) for value in (5, 10)))
    negatives = {
        "kropki": ("negative-difference", "negative-ratio"),
        "consecutive": ("negative-difference",),
        "xv": ("negative-xv",),
    }
    yield from map(make_rule, negatives.get(name, ()))
    if name in ("thermometer", "arrow"):
        taken: set[Cell] = set()
        for path in (path for _ in range(80) for path in random_paths(dice, board, 5)):
            if (
                len(path) > 2
                and len(taken) < 36
                and taken.isdisjoint(path)
                and (true := first_true(make_rule(name, cells=path)))
            ):
                taken.update(path)
                yield from true
    elif name == "sandwich":
        for line in (board.ray(*start) for at in range(9) for start in (((0, at), (1, 0)), ((at, 0), (0, 1)))):
            yield from first_true(*(make_rule(name, cells=line, value=value) for value in range(36)))
    elif name == "odd-even":
        cells = dice.sample(board.cells, 36)
        for rest, parity in enumerate(("even", "odd")):
            yield make_rule(parity, cells=sorted((r, c) for r, c in cells if solution[r][c] % 2 == rest))
