"""Most printed puzzles set their clues symmetrically, which helps to tell a doubtful clue from an entry."""

import numpy as np

from gridlens.reading import thresholds
from gridlens.vision.values import Floats


def with_symmetry(entry: Floats, written: Floats) -> Floats:
    """`entry`, with each doubtful cell leaning towards its partner's role, if the clear cells show a symmetry.

    Both arguments are square grids of probabilities: that a cell's symbol is an entry, and that it has one.
    """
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
            odds = (
                ((1 - partner + 1 / thresholds.SYMMETRY_ODDS) / (partner + 1 / thresholds.SYMMETRY_ODDS))
                * entry
                / (1 - entry)
            )
            return np.where(doubtful, odds / (1 + odds), entry)
    return entry
