"""Tell what kind of puzzle a board is, and read it as that."""

from time import monotonic

from gridlens.model import Kind, box_shapes
from gridlens.reading.kinds import Refusal, read_caged, read_jigsaw, read_sudoku, walls_from_cells
from gridlens.reading.targets import sign_share
from gridlens.reading.values import Reading
from gridlens.reading.walls import box_walls
from gridlens.vision.margins import digits_around
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.structure import see_structure
from gridlens.vision.values import LAYOUTS, Board, Structure

_LEAST_LAYOUT = 0.08
_CLEAR_LATTICE = 0.65
_SMALL = 6


def read_puzzle(pyramid: Pyramid, board: Board, kind: Kind | None, time_limit: float) -> Reading | Refusal:
    """`kind` overrules what the board looks like."""
    if kind is None and board.lattice.overlapped:
        return "variant"
    outcome = _read_likeliest(pyramid, board, kind, time_limit)
    if kind or not isinstance(outcome, Reading) or outcome.puzzle.kind != "sudoku" or outcome.puzzle.size > _SMALL:
        return outcome
    # So few digits can solve by chance, in a table or in another kind of puzzle.
    if _is_ragged(board):
        return "illegible"
    return "variant" if _has_outer_clues(pyramid, board) else outcome


def _is_ragged(board: Board) -> bool:
    """A lattice with nothing seen is the user's own."""
    return board.lattice.evidence < _CLEAR_LATTICE and bool(board.lattice.seen.any())


def _has_outer_clues(pyramid: Pyramid, board: Board) -> bool:
    """The numbers of a Skyscrapers surround it and, unlike the labels of rows and columns, repeat."""
    sides = [[digit for digit in side if digit] for side in digits_around(pyramid, board)]
    return sum(map(bool, sides)) >= 3 and any(len(set(side)) < len(side) for side in sides)


def _read_likeliest(pyramid: Pyramid, board: Board, kind: Kind | None, time_limit: float) -> Reading | Refusal:
    deadline = monotonic() + time_limit
    # Most boards are plain Sudoku, and these are spared the look at their walls.
    if kind in (None, "sudoku") and _looks_plain(board):
        plain = read_sudoku(board, None, time_limit)
        if isinstance(plain, Reading) and plain.status in ("solved", "unfinished") and not _repaired(plain):
            return plain
    structure = see_structure(pyramid, board.lattice, caged=None if kind is None else kind in ("killer", "kenken"))
    if kind is None and (structure.marked > 0.7).sum() >= max(4, 0.6 * board.lattice.size):
        return "variant"
    outcomes = []
    for candidate in [kind] if kind else _likely_kinds(structure):
        outcome = _read_as(candidate, board, structure, deadline - monotonic())
        if isinstance(outcome, Reading) and outcome.status in ("solved", "unsure", "unfinished"):
            return outcome
        outcomes.append(outcome)
        if monotonic() > deadline:
            break
    # A keypad or a table can pass for a ragged grid, but then it doesn't solve.
    return "illegible" if _is_ragged(board) and isinstance(outcomes[0], Reading) and kind is None else outcomes[0]


def _read_as(kind: Kind, board: Board, structure: Structure, time_limit: float) -> Reading | Refusal:
    if kind == "sudoku":
        return read_sudoku(board, structure, time_limit)
    if kind == "jigsaw":
        return read_jigsaw(board, structure, time_limit)
    return read_caged(board, structure, kind, time_limit)


def _looks_plain(board: Board) -> bool:
    size, walls = board.lattice.size, walls_from_cells(board) > 0.6
    stray_walls = min(((walls & ~box_walls(size, box)).sum() for box in box_shapes(size)), default=walls.size)
    return bool(max(stray_walls / 2, (board.caged > 0.6).sum(), (board.marked > 0.6).sum()) < size / 2)


def _repaired(reading: Reading) -> bool:
    return any(doubt.seen != doubt.used for doubt in reading.doubts)


def _likely_kinds(structure: Structure) -> list[Kind]:
    likelihood = dict(zip(LAYOUTS, structure.layout.tolist(), strict=True))
    clues = [clue for clue in structure.clues if structure.has_clue[clue.cell] > 0.5]
    if sign_share(clues, "-*/") > 0.15:  # a Killer has only sums
        likelihood["kenken"] += likelihood.pop("killer")
    kinds = sorted(likelihood, key=likelihood.__getitem__, reverse=True)
    kinds = [kind for kind in kinds[:2] if likelihood[kind] > _LEAST_LAYOUT]
    # Bare sums are quick to refute as a Killer, but slow to search as a KenKen that hides its operators.
    return ["killer", "kenken"] if kinds == ["kenken", "killer"] and sign_share(clues) < 0.3 else kinds
