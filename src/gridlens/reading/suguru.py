"""A Suguru from its walls."""

import numpy as np

from gridlens.model import Board, Grid, Puzzle, Rule
from gridlens.model.rules.suguru import MAX_REGION
from gridlens.reading import thresholds
from gridlens.reading.drafts import Draft, Drawing
from gridlens.reading.parts import Parts, Texts, either
from gridlens.vision.markings import Markings, place_of
from gridlens.vision.values import Floats


def see_suguru(markings: Markings, rules: tuple[Rule, ...]) -> Drawing | None:
    """None if its walls make no small regions, or those of a Jigsaw."""
    rows, columns = markings.lattice.shape
    pairs = Board(rows, columns, MAX_REGION).pairs()

    def regions_of(texts: Texts) -> Floats:
        regions = np.arange(rows * columns).reshape(rows, columns)
        for one, other in (part.cells for part, text in texts.items() if text == "open"):
            regions[regions == regions[other]] = regions[one]
        return np.unique(regions, return_inverse=True)[1].reshape(rows, columns)

    def count_faults(texts: Texts) -> int:
        """Walls that end inside a region, and regions that are too large."""
        regions = regions_of(texts)
        loose = sum(text == "wall" and regions[part.cells[0]] == regions[part.cells[1]] for part, text in texts.items())
        return int(loose + (np.bincount(regions.ravel()) > MAX_REGION).sum())

    def build(texts: Texts, givens: Grid) -> Puzzle:
        regions = tuple(map(tuple, regions_of(texts).tolist()))
        return Puzzle(kind="suguru", size=rows, columns=columns, regions=regions, givens=givens, rules=rules)

    parts = Parts(
        (either("wall", pair, "wall", float(markings.wall[place_of(*pair)]), "open") for pair in pairs), count_faults
    )
    sizes = np.bincount(regions_of(parts.texts()).ravel())
    if parts.faults > thresholds.MAX_FAULTS or not 2 < sizes.max() <= MAX_REGION or len(sizes) <= rows == columns:
        return None
    return Drawing(parts, [[Draft(build)]], int(sizes.max()))
