"""Try the ways of reading a square board, the quickest and likeliest first, until one is solved."""

from collections.abc import Iterator
from time import monotonic

from gridlens.reading import thresholds
from gridlens.reading.board import read_if_plain, read_puzzle
from gridlens.reading.drawn import read_drawn
from gridlens.reading.refusals import Refusal
from gridlens.reading.settings import Settings
from gridlens.reading.values import Reading, is_solved
from gridlens.vision.boards import read_board
from gridlens.vision.creases import read_without_creases
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.refit import refitted
from gridlens.vision.values import LAYOUTS, CellReadings


def read_best_look(pyramid: Pyramid, board: CellReadings, settings: Settings) -> tuple[CellReadings, Reading | Refusal]:
    """The first look stands, unless another is solved."""
    deadline = monotonic() + settings.time_limit
    if not settings.kind and board.lattice.overlapped:
        return board, "overlapping"
    # A small board is quick to look at, and the boxes of a Sudoku are easily imagined on it.
    is_small = board.lattice.size <= thresholds.MAX_SMALL_SIZE
    if not is_small and (plain := read_if_plain(board, settings, settings.time_limit)):
        return board, plain

    def by_walls(look: CellReadings) -> Reading | Refusal:
        left = deadline - monotonic()
        return read_if_plain(look, settings, left) or read_puzzle(pyramid, look, settings, left)

    has_walls = settings.kind in (None, *LAYOUTS)
    seems_caged = (board.caged > thresholds.NOT_PLAIN).sum() >= board.lattice.size
    first = by_walls(board) if has_walls and seems_caged else None
    if first and is_solved(first):
        return board, first
    drawn = read_drawn(pyramid, board.lattice, settings, deadline)
    if isinstance(drawn, Reading) and ((is_marked(drawn) and drawn.status == "solved") or not has_walls):
        return drawn.board, drawn
    if not has_walls:
        return board, drawn or "illegible"
    first = first or by_walls(board)
    if isinstance(drawn, Reading) and is_marked(drawn) and not is_solved(first):
        return drawn.board, drawn
    if isinstance(drawn, str) and not is_solved(first) and not settings.kind:
        return board, drawn
    if not is_solved(first) and board.lattice.evidence > thresholds.WELL_SEEN_LATTICE:
        for look in _other_looks(pyramid, board):
            if monotonic() > deadline:
                break
            if is_solved(other := by_walls(look)):
                return look, other
    return board, first


def is_marked(reading: Reading) -> bool:
    """Whether its drawing made it anything but a plain Sudoku or Jigsaw."""
    return reading.puzzle.kind not in LAYOUTS or bool(reading.puzzle.rules)


def _other_looks(pyramid: Pyramid, board: CellReadings) -> Iterator[CellReadings]:
    if even := read_without_creases(pyramid, board):
        yield even
    if lattice := refitted(pyramid, board.lattice):
        yield read_board(pyramid, lattice)
    # Tiny print or pencil marks can hide which way is up. But a board is legible, and solves, only one way.
    for way in board.other_ways:
        yield read_board(pyramid, board.lattice.turned(way))
