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

Outcome = Reading | Refusal


def read_best_look(pyramid: Pyramid, board: CellReadings, settings: Settings) -> tuple[CellReadings, Outcome]:
    """The outcome, and the look at the cells that it came from."""
    outcome = _best_outcome(pyramid, board, settings)
    return outcome.board if isinstance(outcome, Reading) else board, outcome


def _best_outcome(pyramid: Pyramid, board: CellReadings, settings: Settings) -> Outcome:
    deadline, size = monotonic() + settings.time_limit, board.lattice.size
    if not settings.kind and board.lattice.overlapped:
        return "overlapping"
    if settings.kind not in (None, *LAYOUTS):
        return read_drawn(pyramid, board.lattice, settings, deadline) or "illegible"

    def by_walls(look: CellReadings) -> Outcome:
        return read_puzzle(pyramid, look, settings, deadline - monotonic())

    def as_sudoku_or_by_walls(look: CellReadings) -> Outcome:
        return read_if_plain(look, settings, deadline - monotonic()) or by_walls(look)

    # A small Futoshiki or Skyscrapers may solve as a Sudoku by chance, so its marks are looked for first.
    is_small = size <= thresholds.MAX_SMALL_SIZE
    if not is_small and (plain := read_if_plain(board, settings, settings.time_limit)):
        return plain
    first = by_walls(board) if (board.caged > thresholds.NOT_PLAIN).sum() >= size else None
    if first and is_solved(first):
        return first
    drawn = read_drawn(pyramid, board.lattice, settings, deadline)
    if isinstance(drawn, Reading) and (is_solved(drawn) or (drawn.puzzle.kind not in LAYOUTS and not is_small)):
        return drawn
    first = first or (as_sudoku_or_by_walls if is_small else by_walls)(board)
    if is_solved(first):
        return first
    for look in _other_looks(pyramid, board) if board.lattice.evidence > thresholds.WELL_SEEN_LATTICE else ():
        if monotonic() > deadline:
            break
        if is_solved(other := as_sudoku_or_by_walls(look)):
            return other
    # Marks that leave no solution, or that we don't know, may be ornaments on a puzzle that needs none.
    stands_alone = isinstance(first, Reading) and first.status == "unsure" and not first.is_repaired
    if isinstance(drawn, Reading):
        return first if stands_alone and drawn.status == "none" else drawn
    return first if stands_alone or settings.kind else drawn or first


def _other_looks(pyramid: Pyramid, board: CellReadings) -> Iterator[CellReadings]:
    if even := read_without_creases(pyramid, board):
        yield even
    if lattice := refitted(pyramid, board.lattice):
        yield read_board(pyramid, lattice)
    # Tiny print or pencil marks can hide which way is up. But a board is legible, and solves, only one way.
    for way in board.other_ways:
        yield read_board(pyramid, board.lattice.turned(way))
