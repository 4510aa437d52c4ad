"""Add a player's pencil marks to a puzzle that has been read."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridlens.model import grid_from_values
from gridlens.reading import thresholds
from gridlens.reading.values import Reading
from gridlens.vision.notes import NOTE_SYMBOLS, cut_notes, read_notes
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK


def with_marks(pyramid: Pyramid, reading: Reading) -> Reading:
    """Marks are read last, when it is known which small print is a cage's clue. The rules never filter them."""
    puzzle, board = reading.puzzle, reading.board
    if reading.structure and puzzle.cages and board.lattice.cell_pixels < thresholds.MIN_PIXELS_FOR_NOTES_IN_CAGES:
        return reading
    # A row of large marks can pass for an entry, though never for a sure one.
    unsure = (np.array(reading.entries) > 0) & (board.symbols[..., BLANK] > thresholds.POSSIBLE_NOTES)
    empty = (np.add(puzzle.givens, reading.entries) == 0) | unsure
    for hole in puzzle.board.holes:
        empty[hole] = False
    if not (empty & (board.has_notes > thresholds.LIKELY_NOTES)).any():
        return reading
    crops, clued = cut_notes(pyramid, board.lattice), _clued_cells(reading)
    columns = [NOTE_SYMBOLS.index(symbol.upper()) for symbol in reading.alphabet]
    notes = np.zeros((*empty.shape, len(columns)))
    # Cells that are read together set each other's contrast, so those that seem bare are read apart.
    seeming = board.has_notes > thresholds.POSSIBLE_NOTES
    for cells in filter(np.any, (empty & seeming, empty & ~seeming)):
        notes[cells] = read_notes(crops[cells], clued[cells])[:, columns]
    clear = notes.max(axis=2) > thresholds.CLEAR_NOTE
    if not (clear & seeming).any():
        return reading
    rows = unsure & clear & ((notes > 0.5).sum(axis=2) > 1)
    marks = (notes > 0.5) @ (1 << np.arange(len(columns))) * np.where(unsure, rows, clear | seeming)
    return replace(
        reading,
        marks=grid_from_values(marks.ravel().tolist(), puzzle.board.columns) if marks.any() else None,
        entries=grid_from_values(np.where(rows, 0, reading.entries).ravel().tolist(), puzzle.board.columns),
        doubts=tuple(d for d in reading.doubts if d.about != "digit" or d.is_repair or not rows[d.cells[0]]),
    )


def _clued_cells(reading: Reading) -> NDArray[np.bool_]:
    clued = np.zeros(reading.board.has_notes.shape, bool)
    if structure := reading.structure:
        for cage in reading.puzzle.cages:
            clued[max(cage.cells, key=structure.has_clue.__getitem__)] = True
    return clued
