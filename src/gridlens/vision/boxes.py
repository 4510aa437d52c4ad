"""Join the boxes of a Sudoku that are printed apart, and so were found as small grids of their own."""

import numpy as np

from gridlens.vision.values import Lattice

_WIDEST_GAP = 0.6  # of a cell


def joined(lattices: list[Lattice]) -> list[Lattice]:
    """The lattices, with one in place of any that are its boxes. All must be numbered the same way up."""
    for side in (3, 4):
        boxes = [each for each in lattices if each.shape == (side, side)]
        if len(boxes) == side * side and (board := _board_of(boxes, side)):
            return [board, *(each for each in lattices if each not in boxes)]
    return lattices


def _board_of(boxes: list[Lattice], side: int) -> Lattice | None:
    """Its lines run along the middles of the gaps."""
    corners = np.array([box.corners @ (1, 1j) for box in boxes])
    centres = corners.mean(axis=1) / (corners[:, 1] - corners[:, 0]).mean()
    points = np.full((len(boxes), *(side * side + 1,) * 2, 2), np.nan)
    for row, band in enumerate(np.argsort(centres.imag).reshape(side, side)):
        for column, at in enumerate(band[np.argsort(centres.real[band])]):
            points[at, row * side :, column * side :][: side + 1, : side + 1] = boxes[at].points
    middles = np.nanmean(points, axis=0)
    if np.nanmax(np.abs(points - middles)) > _WIDEST_GAP / 2 * boxes[0].cell_pixels:
        return None
    return Lattice(middles, np.ones(middles.shape[:2], bool), float(np.mean([box.evidence for box in boxes])))
