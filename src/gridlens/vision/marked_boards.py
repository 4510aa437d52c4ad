"""Read the cells of a board whose markings are known: only those that take a digit, and only inside their boxes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gridlens.vision.boards import read_board
from gridlens.vision.flatten import flatten
from gridlens.vision.markings import Markings, on_board, see_markings
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import BLANK, CellReadings, Floats, Lattice

_Cell = tuple[int, int]
_BY_CELL = ("crops", "symbols", "entry", "caged", "marked", "ground", "covered", "has_notes")
_SLACK = 0.04  # of a cell, so that a box is whole on a lattice that is a little off
_LEAST_CELL = 0.02
_ROLES_WEIGHT = 0.4
"""The role network was shown no boards with few digits. For those, this was fitted on drawn pages."""
_PLAIN_INK, _COLOURED_INK = 25, 70  # levels between the strongest and the weakest channel
_COLOUR_ODDS = 300
_BLANK_ODDS = 0.05, 1000


def read_marked_board(
    pyramid: Pyramid, markings: Markings, largest: int, squares: Sequence[_Cell] = (), *, may_turn: bool = True
) -> tuple[Markings, CellReadings]:
    """Both are turned the way that the digits vote for. `squares` are the first cells of overlapping grids."""
    board = _read(pyramid, markings, largest, squares)
    if board.way and may_turn:
        markings = see_markings(pyramid, markings.lattice.turned(board.way))
        board = _read(pyramid, markings, largest, squares)
    return markings, board


def _read(pyramid: Pyramid, markings: Markings, largest: int, squares: Sequence[_Cell]) -> CellReadings:
    lattice = replace(markings.lattice, tile=min(1, round(markings.tile + _SLACK, 2)))
    is_cell, written = on_board(markings.is_cell), on_board(markings.written)
    if squares:
        board = _read_squares(pyramid, lattice, largest, squares)
    else:
        board = read_board(pyramid, lattice, largest, np.where(is_cell > _LEAST_CELL, written.clip(1e-6), 0))
    # The cell network takes a line or a figure for a digit at times. The marking network knows those.
    symbols = board.symbols.copy()
    symbols[..., BLANK] *= ((1 - written) / (written + 1e-9)).clip(*_BLANK_ODDS)
    covered = np.sqrt(board.covered * on_board(markings.covered))
    symbols = np.where(covered[..., None] > 0.5, board.symbols, symbols / symbols.sum(axis=2, keepdims=True))
    entry = _pooled(board.entry, on_board(markings.entry), 1 if squares else max(_ROLES_WEIGHT, float(written.mean())))
    weighed = entry * (1 if squares else _odds_by_colour(board, symbols[..., BLANK] < 0.5))
    return replace(board, symbols=symbols, covered=covered, entry=weighed / (weighed + 1 - entry))


def _odds_by_colour(board: CellReadings, written: Floats) -> Floats:
    """Beside black or white digits, coloured ones are nearly always a player's. The networks need many to see it."""
    middles = board.crops[:, :, 8:-8, 8:-8].reshape(*written.shape, -1, 3).astype(np.float32)
    grounds = np.median(middles, axis=2, keepdims=True)
    # A bulb may fill the cell, and then the paper around it is no ink.
    distances = (2 * np.abs(middles - grounds) + np.abs(middles - np.median(grounds, axis=(0, 1)))).sum(axis=3)
    inks = np.take_along_axis(middles, distances.argmax(axis=2)[..., None, None], axis=2)[:, :, 0]
    is_plain, is_coloured = np.ptp(inks, axis=2) < _PLAIN_INK, np.ptp(inks, axis=2) > _COLOURED_INK
    return np.where(is_coloured & written, _COLOUR_ODDS if (is_plain & written).any() else 1, 1)


def _pooled(roles: Floats, markings: Floats, weight: float) -> Floats:
    """By a weighted sum of their log odds."""
    entry, clue = (
        (one + 1e-5) ** weight * (other + 1e-5) for one, other in ((roles, markings), (1 - roles, 1 - markings))
    )
    return np.asarray(entry / (entry + clue))


def _read_squares(pyramid: Pyramid, lattice: Lattice, side: int, squares: Sequence[_Cell]) -> CellReadings:
    """Each is read as the Sudoku that it looks like. Between them, cells are blank."""
    boards = [read_board(pyramid, lattice.window(*first, side, side)) for first in squares]
    arrays = {
        name: np.zeros_like(getattr(boards[0], name), shape=lattice.shape + getattr(boards[0], name).shape[2:])
        for name in _BY_CELL
    }
    arrays["symbols"][..., BLANK] = 1
    for (top, left), board in zip(squares, boards, strict=True):
        for name, array in arrays.items():
            array[top : top + side, left : left + side] = getattr(board, name)
    way = int(np.bincount([board.way for board in boards]).argmax())
    handwritten = sum(board.handwritten for board in boards)
    return replace(
        boards[0], lattice=lattice, flat=flatten(pyramid, lattice), way=way, handwritten=handwritten, **arrays
    )
