"""Seeded puzzles of every kind, with the odd cages that the generator doesn't make."""

from dataclasses import replace
from math import prod
from random import Random

from gridlens.generating import make_puzzle
from gridlens.generating.grids import random_givens
from gridlens.generating.shapes import random_cage_cells
from gridlens.model import Cage, Grid, Puzzle, all_cells
from gridlens.solving import find_solutions_within

ALPHABET = "123456789ABCDEFG"


def odd_cages(kind: str, size: int, rng: Random, *, regions: bool = False) -> tuple[Puzzle, Grid]:
    """Long cages, hidden operators, − and ÷ on many cells, and cells in no cage. Givens make it unique."""
    plain, solution = make_puzzle("jigsaw" if regions else kind, size, rng)
    shapes = random_cage_cells(solution, rng, (2, 3, 3, 3, 4, 4, 5, 7), distinct=kind == "killer")
    cages = tuple(_odd_clue(kind, cells, solution, rng) for cells in shapes if rng.random() < 0.95)
    puzzle = replace(plain, kind=kind, cages=cages, givens=random_givens(solution, rng, 0))
    while (found := find_solutions_within(puzzle, 200)).status != "solved":
        rival = next((grid for grid in found.grids if grid != solution), puzzle.givens)
        r, c = rng.choice([(r, c) for r, c in all_cells(size) if rival[r][c] != solution[r][c]])
        givens = [list(row) for row in puzzle.givens]
        givens[r][c] = solution[r][c]
        puzzle = replace(puzzle, givens=givens)
    return puzzle, solution


def _odd_clue(kind, cells, solution, rng) -> Cage:
    *rest, top = sorted(solution[r][c] for r, c in cells)
    if kind == "killer" or not rest:
        return Cage(cells, "+", top + sum(rest))
    clues = [("+", top + sum(rest)), ("*", top * prod(rest))]
    clues += [("-", top - sum(rest))] * 3 * (top >= sum(rest))
    clues += [("/", top // prod(rest))] * 3 * (top % prod(rest) == 0)
    op, target = rng.choice(clues)
    return Cage(cells, "?" if rng.random() < 0.3 else op, target)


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
    "odd kenken 4": lambda rng: odd_cages("kenken", 4, rng),
    "odd kenken 6": lambda rng: odd_cages("kenken", 6, rng),
}
