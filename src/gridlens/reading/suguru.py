"""A Suguru from its walls."""

import numpy as np

from gridlens.model import Board, Grid, Puzzle, Rule
from gridlens.model.rules.suguru import MAX_REGION
from gridlens.reading import thresholds
from gridlens.reading.drafts import Draft, Drawing
from gridlens.reading.parts import Part, Parts, Texts, either
from gridlens.results import Doubt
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

    def loose_walls(texts: Texts) -> list[Part]:
        """Those that end inside a region."""
        regions = regions_of(texts)
        return [
            part for part, text in texts.items() if text == "wall" and regions[part.cells[0]] == regions[part.cells[1]]
        ]

    def sizes_of(texts: Texts) -> Floats:
        return np.bincount(regions_of(texts).ravel())

    def build(texts: Texts, givens: Grid) -> Puzzle:
        regions = tuple(map(tuple, regions_of(texts).tolist()))
        return Puzzle(kind="suguru", size=rows, columns=columns, regions=regions, givens=givens, rules=rules)

    walls = (either("wall", pair, "wall", float(markings.wall[place_of(*pair)]), "open") for pair in pairs)
    parts = Parts(walls, lambda texts: len(loose_walls(texts)) + int((sizes_of(texts) > MAX_REGION).sum()))
    sizes = sizes_of(parts.texts())
    if parts.faults > thresholds.MAX_FAULTS or not 2 < sizes.max() <= MAX_REGION or len(sizes) <= rows == columns:
        return None
    loose = (
        Doubt(part.cells, "wall", "open", round(part.weights["open"], 4), "wall") for part in loose_walls(parts.texts())
    )
    draft = Draft(build, guesses=tuple(loose), is_plausible=lambda texts: sizes_of(texts).max() <= sizes.max())
    return Drawing(parts, [[draft]], int(sizes.max()))
