"""Positions drawn by hand on a board that is otherwise blank. "r12c5" is r1c5 and r2c5; A is 10."""

import re
from math import inf

from gridlens.model import Cage, Puzzle
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of
from gridlens.tutor.position import Position


def cells(text):
    found = [re.fullmatch(r"r(\w+?)c(\w+)", word).groups() for word in text.split()]
    return [(int(r, 17) - 1, int(c, 17) - 1) for rows, columns in found for r in rows for c in columns]


def candidates(text):
    """From text such as "r1c12 r2c1: 35; r4c4: 1"."""
    parts = [part.split(":") for part in text.split(";") if part]
    return {(*cell, int(value, 17)) for where, values in parts for cell in cells(where) for value in values.strip()}


def drawn(givens, cages, size, kind, **rules):
    grid = [[0] * size for _ in range(size)]
    for r, c, value in candidates(givens):
        grid[r][c] = value
    clues = [re.fullmatch(r"(\d+)(.) (.*)", cage).groups() for cage in cages]
    made = tuple(Cage(tuple(cells(where)), op, int(target)) for target, op, where in clues)
    return Puzzle(kind=kind, size=size, givens=grid, cages=made, **rules)


def sketch(only="", places="", givens="", cages=(), size=9, kind="sudoku", **rules):
    """`only` gives cells their candidates. `places` confines digits in houses: "5 in row 1: r1c12; …"."""
    puzzle = drawn(givens, cages, size, kind, **rules)
    kept = candidates(only)
    gone = {(r, c, value) for r, c, _ in kept for value in range(1, size + 1)} - kept
    houses = {house.name: house.cells for house in puzzle.houses}
    for digits, house, where in re.findall(r"(\w+) in ([^:]+): ([^;]+)", places):
        gone |= {(*cell, int(digit, 17)) for digit in digits for cell in houses[house] if cell not in cells(where)}
    return _position(puzzle, gone)


def _position(puzzle, gone):
    board = Bitboard(puzzle, inf)
    numbers = {cell: at for at, cell in enumerate(board.coordinates)}
    return Position.start(board, puzzle.givens).without(
        bitset_of((v - 1) * board.area + numbers[r, c] for r, c, v in gone)
    )


def kakuro(*runs, **more):
    return sketch(cages=[run.replace(" ", "+ ", 1) for run in runs], kind="kakuro", **more)


def suguru(rows, **more):
    regions = [list(map(int, row)) for row in rows.split()]
    return sketch(kind="suguru", size=len(regions), regions=regions, **more)


def kenken(*cages, size=6, **more):
    return sketch(cages=cages, size=size, kind="kenken", **more)


def killer(*cages, **more):
    return sketch(cages=cages, kind="killer", **more)
