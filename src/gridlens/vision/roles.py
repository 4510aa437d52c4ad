"""Tell a player's entries from the clues, by comparing how the symbols look."""

import numpy as np

from gridlens.vision.flatten import CROP
from gridlens.vision.inference import bundled
from gridlens.vision.values import BLANK, Floats, Pixels

FEATURES = 28
HUE, GROUND, STRENGTH, HANDWRITTEN, WEIGHT = slice(9, 12), slice(12, 15), 16, 20, 23
"""Some of their columns. The hue is the ink's against its ground, and the ground is against an empty cell's."""

_INNER = slice(5, CROP - 5)
_POSITIONS = (np.indices((CROP - 10,) * 2).reshape(2, -1).T / (CROP - 11) - 0.5).astype(np.float32)
_OPPONENT = np.array([[0.3, 1, -0.5], [0.59, -1, -0.5], [0.11, 0, 1]], np.float32)
"""From RGB to brightness, red against green, and blue against yellow."""
_LEAST_PRESENCE = 0.2
_OPEN = 0.15
_LEAST_CLUES = 6
_SAME_HUE, _OTHER_HUE, _SAME_GROUND, _SAME_STRENGTH, _SAME_WEIGHT = 0.2, 0.7, 0.3, 0.6, 1.0
_ODDS = 5.0


def judge_roles(planes: Pixels, symbols: Floats, lettering: Floats, caged: Floats) -> Floats:
    """For each cell, the probability that its symbol is an entry."""
    entry = np.full(len(planes), 0.5, np.float32)
    cells, features, places = describe_symbols(planes, symbols, lettering, caged)
    if len(cells):
        (roles,) = bundled("roles")(features=features[None], places=places[None])
        entry[cells] = with_inks_compared(roles[0], features)
    return entry


def describe_symbols(
    planes: Pixels, symbols: Floats, lettering: Floats, caged: Floats
) -> tuple[Floats, Floats, Floats]:
    """The cells that hold a symbol, their features, and their row, column, box and symbol.

    The arguments have a row for each cell: its crop, and the cell network's outputs.
    """
    written = symbols[:, BLANK] < 1 - _LEAST_PRESENCE
    grounds = np.sort(planes[:, :, 5:-4:3, 5:-4:3].reshape(len(planes), 3, -1).astype(np.float32), axis=2)[..., 32]
    ground, empty_grounds = grounds[written], grounds[~written if not written.all() else written]

    away = planes[written][:, :, _INNER, _INNER].reshape(len(ground), 3, len(_POSITIONS)) - ground[..., None]
    distance = np.einsum("ncp,ncp->np", away, away) + 1e-3
    coverage = distance / distance.max(axis=1, keepdims=True)
    # The core of a stroke has the ink's own colour; its edges are mixed with the ground.
    core = np.square(np.square(coverage))
    contrast = np.einsum("ncp,np->nc", away, core) / core.sum(axis=1, keepdims=True)
    ink, strength = ground + contrast, np.linalg.norm(contrast, axis=1, keepdims=True) + 1
    mass = coverage.sum(axis=1, keepdims=True)
    like_empty = np.abs(ground.T[:, :, None] - empty_grounds.T[:, None]).max(axis=0) < 5
    features = np.hstack(
        [
            (ground - 170) @ _OPPONENT / 80,
            (ink - 90) @ _OPPONENT / 70,
            np.log((ink + 20) / (ground + 20)) @ _OPPONENT * 1.2,
            (contrast / strength) @ _OPPONENT * 2,
            np.tanh((ground - np.median(empty_grounds, axis=0)) @ _OPPONENT / 25) * 1.5,
            like_empty.mean(axis=1, keepdims=True) * 2,
            np.log(strength / 200) * 2,
            np.log(mass / 50),
            coverage @ _POSITIONS / mass * 6,
            lettering[written] * (1.5, 1, 2, 3),
            symbols[written, BLANK, None] * 2,
            np.broadcast_to([4 * written.mean() - 2, np.log(len(planes) / 81), 5 * caged.mean()], (len(ground), 3)),
        ]
    )
    size = round(len(planes) ** 0.5)
    cells = np.flatnonzero(written)
    rows, columns = np.divmod(cells, size)
    places = np.column_stack([rows, columns, rows // 3 * size + columns // 3, symbols[written, 1:].argmax(axis=1)])
    return cells, features.astype(np.float32), places.astype(np.float32)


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
