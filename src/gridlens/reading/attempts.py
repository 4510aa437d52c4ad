"""Look again at a board that doesn't solve as it was first seen."""

from collections.abc import Iterator
from time import monotonic

from gridlens.reading import thresholds
from gridlens.reading.board import read_puzzle
from gridlens.reading.refusals import Refusal
from gridlens.reading.settings import Settings
from gridlens.reading.values import Reading, is_solved
from gridlens.vision.boards import read_board
from gridlens.vision.creases import read_without_creases
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.refit import refitted
from gridlens.vision.values import CellReadings


def read_best_look(pyramid: Pyramid, board: CellReadings, settings: Settings) -> tuple[CellReadings, Reading | Refusal]:
    """The first look stands, unless another is solved."""
    deadline = monotonic() + settings.time_limit
    first = read_puzzle(pyramid, board, settings, settings.time_limit)
    if not is_solved(first) and board.lattice.evidence > thresholds.WELL_SEEN_LATTICE:
        for look in _other_looks(pyramid, board):
            if monotonic() > deadline:
                break
            if is_solved(other := read_puzzle(pyramid, look, settings, deadline - monotonic())):
                return look, other
    return board, first


def _other_looks(pyramid: Pyramid, board: CellReadings) -> Iterator[CellReadings]:
    if even := read_without_creases(pyramid, board):
        yield even
    if lattice := refitted(pyramid, board.lattice):
        yield read_board(pyramid, lattice)
    # Tiny print or pencil marks can hide which way is up. But a board is legible, and solves, only one way.
    for way in board.other_ways:
        yield read_board(pyramid, board.lattice.turned(way))
