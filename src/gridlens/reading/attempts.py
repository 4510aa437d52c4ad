"""Try the ways of reading a square board, the quickest and likeliest first, until one is solved."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from time import monotonic

from gridlens.reading import thresholds
from gridlens.reading.board import is_small, read_if_plain, read_puzzle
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
_UNMISTAKABLE = ("futoshiki", "skyscrapers", "kakuro")


def read_best_look(pyramid: Pyramid, board: CellReadings, settings: Settings) -> tuple[CellReadings, Outcome]:
    """The outcome, and the look at the cells that it came from."""
    outcome = _best_outcome(pyramid, board, settings)
    return outcome.board if isinstance(outcome, Reading) else board, outcome


def _best_outcome(pyramid: Pyramid, board: CellReadings, settings: Settings) -> Outcome:
    deadline = monotonic() + settings.time_limit
    if not settings.kind and board.lattice.overlapped:
        return "overlapping"
    if settings.kind not in (None, *LAYOUTS):
        return read_drawn(pyramid, board.lattice.upright(), settings, deadline) or "illegible"

    def by_walls(look: CellReadings, *, may_be_plain: bool = True) -> Outcome:
        left = max(deadline - monotonic(), settings.time_limit / 10)
        return (may_be_plain and read_if_plain(look, settings, left)) or read_puzzle(pyramid, look, settings, left)

    # A small Futoshiki or Skyscrapers may solve as a Sudoku by chance, so its marks are looked for first.
    if not is_small(board) and (plain := read_if_plain(board, settings, settings.time_limit)):
        return plain
    has_blocks = board.ground.mean(axis=2).std() > thresholds.BLOCK_CONTRAST
    seems_caged = not has_blocks and (board.caged > thresholds.NOT_PLAIN).sum() >= board.lattice.size
    bare = by_walls(board, may_be_plain=False) if seems_caged else None
    if isinstance(bare, Reading) and is_solved(bare) and bare.puzzle.cages:
        return bare
    drawn = read_drawn(pyramid, board.lattice.upright(), settings, deadline)
    if isinstance(drawn, Reading) and (is_solved(drawn) or drawn.puzzle.kind in _UNMISTAKABLE):
        return drawn
    bare = bare or by_walls(board, may_be_plain=is_small(board))
    if not is_solved(bare) and board.lattice.evidence > thresholds.WELL_SEEN_LATTICE:
        looks = takewhile(lambda _: monotonic() < deadline, _other_looks(pyramid, board))
        bare = next(filter(is_solved, map(by_walls, looks)), bare)
    return bare if drawn is None else _weighed(bare, drawn, settings)


def _weighed(bare: Outcome, drawn: Outcome, settings: Settings) -> Outcome:
    """Choose between the reading with no marks, and one with them that is refused or not solved."""
    if not isinstance(bare, Reading):
        return bare if settings.kind and isinstance(drawn, str) else drawn
    stands_alone = is_solved(bare) or (bare.status == "unsure" and not bare.is_repaired)
    if isinstance(drawn, str):
        return bare if settings.kind or (stands_alone and not is_small(bare.board)) else drawn
    if is_solved(bare) and (bare.puzzle.cages or bare.puzzle.regions or bare.solution == drawn.solution):
        return bare
    # Marks that leave no solution may be ornaments, or may be right to refute a misread digit.
    is_refuted = stands_alone and drawn.status == "none" and drawn.puzzle.kind in LAYOUTS
    return replace(bare, status="unsure") if is_refuted else drawn


def _other_looks(pyramid: Pyramid, board: CellReadings) -> Iterator[CellReadings]:
    if even := read_without_creases(pyramid, board):
        yield even
    if lattice := refitted(pyramid, board.lattice):
        yield read_board(pyramid, lattice)
    # Tiny print or pencil marks can hide which way is up. But a board is legible, and solves, only one way.
    for way in board.other_ways:
        yield read_board(pyramid, board.lattice.turned(way))
