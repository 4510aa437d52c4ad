"""Weigh the role network's word on what is a clue and what an entry against the board as a whole."""

import numpy as np

from gridlens.reading import thresholds
from gridlens.vision.values import BLANK, CellReadings, Floats


def entry_chances(board: CellReadings) -> Floats:
    entry, written = board.entry.astype(float).clip(1e-7, 1 - 1e-7), 1 - board.symbols[..., BLANK]
    entry = _with_symmetry(1 / (1 + ((1 - entry) / entry) ** thresholds.ROLE_SOFTENING), written)
    possible = (entry * written > thresholds.POSSIBLE_ENTRY).sum()
    if (entry * written).max() > thresholds.CLEAR_ENTRY or possible > thresholds.MAX_STRAY_ENTRIES:
        return entry
    # Where nothing is clearly an entry and few symbols might be, the board most likely has none.
    return np.asarray(entry / (entry + thresholds.UNPLAYED_ODDS * (1 - entry)))


def _with_symmetry(entry: Floats, written: Floats) -> Floats:
    """Most puzzles set their clues symmetrically. If the clear cells do, a doubtful one leans to its partner's role."""
    doubtful = (np.minimum(entry, 1 - entry) > thresholds.MIN_ROLE_DOUBT) & (written > 0.2)
    if not doubtful.any():
        return entry
    clue = written * (1 - entry)
    is_clue, is_free = clue > 0.9, clue < 0.1
    images = (np.rot90(clue, 2), clue[::-1], clue[:, ::-1], clue.T, np.rot90(clue, 2).T)
    for partner in images:
        agreeing = min((is_clue & (partner > 0.9)).sum(), 2 * (is_free & (partner < 0.1)).sum()) // 2
        broken = (is_clue & (partner < 0.1)).sum()
        if agreeing >= thresholds.MIN_SYMMETRIC_PAIRS + 2 * broken and broken <= thresholds.MAX_ASYMMETRIC_CLUES:
            slack = 1 / thresholds.SYMMETRY_ODDS
            odds = (1 - partner + slack) / (partner + slack) * entry / (1 - entry)
            return np.where(doubtful, odds / (1 + odds), entry)
    return entry
