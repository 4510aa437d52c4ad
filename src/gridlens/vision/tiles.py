"""Find boards whose cells are separate boxes. Their gaps may be as wide as the boxes, which misleads the junctions."""

from collections.abc import Iterator

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.junctions import Junctions
from gridlens.vision.lattice import SIZES, fit_lattice
from gridlens.vision.mesh import Mesh, MeshGrower
from gridlens.vision.values import Floats, Lattice, Pixels

_BOX = np.dtype([("centre", complex), ("side", float), ("is_hole", bool)])
_SMALLEST_BOX = 8  # pixels
_FEWEST_BOXES, _MOST_BOXES = 12, 1000
_SQUARENESS = 0.84
"""The least share of its outline's quadrilateral that a box fills. A disc fills 0.79."""
_LIKE_SIZE = 1.45
_WIDEST_TILE, _RULED_PITCH = 0.8, 1.5
_LEAST_SHARE, _MOST_HOLES = 0.55, 0.8


def tiled_lattices(ink: Pixels) -> Iterator[Lattice]:
    """In the pixels of `ink`."""
    boxes = _boxes(ink)
    while len(boxes) >= _FEWEST_BOXES:
        is_like = np.abs(np.log(boxes["side"] / boxes["side"][:, None])) < np.log(_LIKE_SIZE)
        like = is_like[is_like.sum(axis=1).argmax()]
        ones = np.ones(like.sum())
        for mesh in MeshGrower(Junctions(boxes["centre"][like], ones, ones)):
            if lattice := _around(mesh, boxes[like]):
                yield lattice
        boxes = boxes[~like]


def _boxes(ink: Pixels) -> Floats:
    """The small squares of ink. Where a sign or a pen touches one, the hole inside it serves."""
    squares = (_square(contour, max(ink.shape)) for contour in cv2.findContoursLinkRuns(ink)[0])
    boxes = np.array(sorted(filter(None, squares), key=lambda box: -box[1])[:_MOST_BOXES], _BOX)
    # A hole counts once, and not if it has a neighbour as close as those of a ruled cell are.
    apart = np.abs(boxes["centre"] - boxes["centre"][:, None]) / boxes["side"][:, None]
    is_close = (apart < _RULED_PITCH) & (boxes["side"] < 2 * boxes["side"][:, None]) & ~np.eye(len(boxes), dtype=bool)
    return np.asarray(boxes[~(boxes["is_hole"] & is_close.any(axis=1))])


def _square(contour: Floats, longest: int) -> tuple[complex, float, bool] | None:
    if not 2 * _SMALLEST_BOX <= len(contour) <= 2 * longest:
        return None
    _, _, width, height = cv2.boundingRect(contour)
    if not _SMALLEST_BOX < width < 1.6 * height < 2.6 * width < longest:
        return None
    area = cv2.contourArea(contour, oriented=True)
    if abs(area) < 0.45 * width * height or len(hull := cv2.convexHull(contour)) < 4:
        return None
    quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
    is_square = len(quad) == 4 and abs(area) > _SQUARENESS * quads.area(quad)
    return (complex(*quad.mean(axis=0)), abs(area) ** 0.5, area < 0) if is_square else None


def _around(mesh: Mesh, boxes: Floats) -> Lattice | None:
    """The lattice whose cells have these centres, if they are a square of boxes that stand apart."""
    rows, columns = (np.flatnonzero(line > 0.3 * line.max()) for line in (mesh.strength.sum(1), mesh.strength.sum(0)))
    size = int(rows[-1] - rows[0]) + 1
    if size != columns[-1] - columns[0] + 1 or size not in SIZES:
        return None
    window = mesh.window(rows[0], columns[0], size - 1, size - 1)
    members, centres = boxes[window.members[window.members >= 0]], fit_lattice(window)
    if len(members) < _LEAST_SHARE * size**2 or members["is_hole"].mean() > _MOST_HOLES or not centres:
        return None
    if np.median(members["side"]) > _WIDEST_TILE * centres.cell_pixels:
        return None
    wider = centres.ringed().points
    corners = (wider[1:, 1:] + wider[1:, :-1] + wider[:-1, 1:] + wider[:-1, :-1]) / 4
    return Lattice(corners, np.ones((size + 1,) * 2, bool), (3 + len(members) / size**2) / 4)
