"""Add a player's pencil marks to a puzzle that has been read."""

from dataclasses import replace

import numpy as np

from gridlens.model import grid_from_values
from gridlens.reading import thresholds
from gridlens.reading.values import Reading
from gridlens.vision.notes import NOTE_SYMBOLS, read_notes
from gridlens.vision.pyramid import Pyramid


def with_marks(pyramid: Pyramid, reading: Reading) -> Reading:
    """Marks are read last, when it is known which small print is a cage's clue. The rules never filter them."""
    puzzle, board = reading.puzzle, reading.board
    cells = (board.has_notes > thresholds.MAY_HAVE_NOTES) & (np.add(puzzle.givens, reading.entries) == 0)
    if not cells.any():
        return reading
    clued = np.zeros(cells.shape, bool)
    if puzzle.cages and reading.structure:
        chances = reading.structure.has_clue
        for cage in puzzle.cages:
            clued[max(cage.cells, key=lambda cell: chances[cell])] = True
    columns = [NOTE_SYMBOLS.index(symbol.upper()) for symbol in reading.alphabet]
    marks = np.zeros(cells.shape, int)
    marks[cells] = (read_notes(pyramid, board.lattice, cells, clued)[:, columns] > 0.5) @ (1 << np.arange(puzzle.size))
    return replace(reading, marks=grid_from_values(marks.ravel().tolist(), puzzle.size)) if marks.any() else reading
