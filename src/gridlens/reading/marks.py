"""Shading and marks that may state a rule."""

import numpy as np

from gridlens.model import Puzzle, box_numbers
from gridlens.reading import thresholds
from gridlens.reading.walls import Walls
from gridlens.results import Doubt
from gridlens.vision.values import CellReadings, Floats, Structure


def diagonal_marks(board: CellReadings, structure: Structure | None) -> float:
    """From 0 to 1: how far the less marked diagonal stands out from the other cells."""
    if structure is None:
        return 0
    if shade_of(board, _diagonals(board.lattice.size)) > thresholds.MIN_PATTERN_SHADE:
        return 1
    marks = structure.diagonal
    return float(min(marks.diagonal().mean(), marks[::-1].diagonal().mean()) - np.quantile(marks, 0.3))


def rule_doubts(
    board: CellReadings, structure: Structure | None, puzzle: Puzzle, *, too_few_clues: bool
) -> tuple[Doubt, ...]:
    """Diagonals that were applied though faint and, where the clues are too few, marks that no rule accounts for."""
    diagonals, strength = _diagonals(puzzle.size), diagonal_marks(board, structure)
    guessed = puzzle.diagonal and strength <= thresholds.CLEAR_DIAGONALS
    doubts = (_doubt(diagonals, "diagonals", "diagonals", strength),) if guessed else ()
    if not (too_few_clues or guessed):
        return ()
    shaded = shaded_cells(board)
    marked = shaded & (not _follows_the_puzzle(shaded, puzzle))
    if structure:
        marked |= structure.marked > thresholds.POSSIBLE_MARK
    faint = not puzzle.diagonal and strength > thresholds.FAINT_DIAGONALS
    if (marked & ~(diagonals & (puzzle.diagonal or faint))).sum() >= thresholds.MIN_MARKED_CELLS:
        return (*doubts, _doubt(marked, "marks", "", 0.5))
    return (_doubt(diagonals, "diagonals", "", 1 - strength),) if faint else doubts


def shade_of(board: CellReadings, pattern: Floats, among: Floats | None = None) -> float:
    """By how many levels the ground steps, and the same way, at four in five walls around a symmetric pattern."""
    steps = np.stack([np.diff(each, axis=0) for each in (board.ground, board.ground.swapaxes(0, 1))])
    inwards = np.diff(pattern.astype(int), axis=0) * (1 if among is None else among[1:] & among[:-1])
    onto = (steps * inwards[..., None])[:, inwards != 0].reshape(-1, 3)
    return float(np.quantile([onto, -onto], 0.2, axis=1).max())


def shaded_cells(board: CellReadings) -> Floats:
    """The cells of another colour than most. Light changes little from one cell to the next, and shading steps."""
    ground = board.ground
    steps = np.stack([np.abs(np.diff(each, axis=0)).max(axis=-1) for each in (ground, ground.swapaxes(0, 1))])
    least = max(thresholds.MIN_SHADE_STEP, thresholds.SHADE_OVER_NOISE * float(np.quantile(steps, 0.3)))
    areas = [tuple(np.transpose(area)) for area in Walls(steps > least).as_seen()]
    # A pattern may cut the plain ground in pieces, so those of its colour are plain too.
    usual = np.median(ground, axis=(0, 1))
    shaded = np.zeros(ground.shape[:2], bool)
    for area in areas:
        shaded[area] = np.abs(ground[area] - usual).max(axis=-1).min() > least
    return shaded


def _follows_the_puzzle(shaded: Floats, puzzle: Puzzle) -> bool:
    """Whether the shading only sets off the clues, or whole boxes, regions or cages."""
    size = puzzle.size
    cages = np.full((size, size), -1)
    for number, cage in enumerate(puzzle.cages):
        cages[tuple(np.transpose(cage.cells))] = number
    blocks = np.reshape(box_numbers(size, puzzle.box) if puzzle.box else puzzle.regions or cages, (size, size))
    return any(set(areas[shaded]).isdisjoint(areas[~shaded]) for areas in (np.array(puzzle.givens) > 0, blocks, cages))


def _diagonals(size: int) -> Floats:
    return np.eye(size, dtype=bool) | np.eye(size, dtype=bool)[::-1]


def _doubt(cells: Floats, seen: str, used: str, confidence: float) -> Doubt:
    marked = tuple((row, column) for row, column in np.argwhere(cells).tolist())
    return Doubt(marked, seen, used, round(confidence, 4), about="rule")
