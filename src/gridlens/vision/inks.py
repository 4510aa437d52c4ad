"""Settle the roles that the network leaves open, by comparing each symbol's ink with that of the clearest clues."""

import numpy as np

from gridlens.vision.appearance import GROUND, HANDWRITTEN, HUE, STRENGTH, WEIGHT
from gridlens.vision.values import Floats

_OPEN = 0.15
_LEAST_CLUES = 6
_SAME_HUE, _OTHER_HUE, _SAME_GROUND, _SAME_STRENGTH, _SAME_WEIGHT = 0.2, 0.7, 0.3, 0.6, 1.0
_ODDS = 5.0


def with_inks_compared(entry: Floats, features: Floats) -> Floats:
    """Type of another hue leans towards an entry, and the clues' own type on a highlight towards a clue.

    Left to the network, such symbols change sides whenever the picture is saved again.
    """
    is_type = features[:, HANDWRITTEN] < 0
    is_open = is_type & (np.minimum(entry, 1 - entry) > _OPEN)
    clues = features[is_type & (entry <= _OPEN)]
    if not is_open.any() or len(clues) < _LEAST_CLUES:
        return entry
    usual = np.median(clues, axis=0)
    gap = np.abs(features - usual)
    hue_gap = np.linalg.norm(features[:, None, HUE] - clues[:, HUE], axis=2).min(axis=1)
    same_ink = (hue_gap < _SAME_HUE) & (gap[:, STRENGTH] < _SAME_STRENGTH) & (gap[:, WEIGHT] < _SAME_WEIGHT)
    same_ground = np.linalg.norm(gap[:, GROUND], axis=1) < _SAME_GROUND
    # Where the clues have a ground of their own, another ground is the mark of an entry.
    highlighted = ~same_ground & (np.linalg.norm(usual[GROUND]) < _SAME_GROUND)
    odds = np.select([same_ground & (hue_gap > _OTHER_HUE), highlighted & same_ink], [_ODDS, 1 / _ODDS], 1)
    return np.where(is_open, entry * odds / (entry * odds + 1 - entry), entry)
