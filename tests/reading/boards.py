"""Boards made of probabilities."""

import random
from dataclasses import replace

import numpy as np

from gridlens.generating import make_puzzle
from gridlens.reading.targets import clue_text
from gridlens.vision.lattice import even_lattice
from gridlens.vision.quads import UNIT_SQUARE
from gridlens.vision.values import SYMBOLS, CellReadings, Clue, Structure

SUDOKU, SOLUTION = make_puzzle("sudoku", 9, random.Random(1))
GIVENS = [tuple(cell) for cell in np.argwhere(SUDOKU.givens).tolist()]
KENKEN, _ = make_puzzle("kenken", 4, random.Random(1))


def board_of(puzzle, *, odds=(), entries=()):
    size = puzzle.size
    symbols, entry, nothing = (
        np.eye(len(SYMBOLS))[np.array(puzzle.givens)],
        np.zeros((size, size)),
        np.zeros((size, size)),
    )
    for cell, chances in dict(odds).items():
        symbols[cell] = [chances.get(value, 0) for value in range(len(SYMBOLS))]
    for cell, chance in dict(entries).items():
        entry[cell] = chance
    lattice = replace(even_lattice(UNIT_SQUARE * 300, size), evidence=1)
    walls = np.full((2, size - 1, size), 0.5)
    ground = np.full((size, size, 3), 230.0)
    covered = nothing.copy()
    return CellReadings(lattice, None, None, symbols, entry, walls, nothing, nothing, ground, covered, nothing)


def walls_of(areas):
    areas = np.array(areas)
    return np.where(np.stack([areas[1:] != areas[:-1], (areas[:, 1:] != areas[:, :-1]).T]), 0.99999, 0.00001)


def structure_of(puzzle, texts=()):
    size = puzzle.size
    owners, has_clue, nothing = np.zeros((size, size)), np.zeros((size, size)), np.zeros((size, size))
    for number, cage in enumerate(puzzle.cages):
        owners[tuple(zip(*cage.cells, strict=True))] = number
        has_clue[cage.cells[0]] = 1
    printed = {
        cage.cells[0]: {clue_text(cage) if puzzle.kind == "kenken" else str(cage.target): 1.0} for cage in puzzle.cages
    }
    clues = tuple(Clue(cell, None, text) for cell, text in (printed | dict(texts)).items())
    rows, columns = np.indices((size, size))
    regions = puzzle.regions or (rows // puzzle.box[0] * size + columns // puzzle.box[1] if puzzle.box else nothing)
    return Structure(np.zeros(4), walls_of(regions), walls_of(owners), has_clue, nothing, nothing.copy(), clues)
