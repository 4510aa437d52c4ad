"""Place a lattice again, from the board as it flattens. Where a page curves steeply, its junctions were seen askew."""

from dataclasses import replace

import cv2
import numpy as np

from gridlens.vision.flatten import flatten
from gridlens.vision.inference import bundled
from gridlens.vision.junctions import as_xy, find_junctions
from gridlens.vision.lattice import fit_lattice
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Lattice

_CELL = 32
_LEAST_MOVE, _MOST_MOVE = 0.1, 0.35  # of a cell


def refitted(pyramid: Pyramid, lattice: Lattice) -> Lattice | None:
    """None if no intersection moves enough to matter."""
    flat = flatten(pyramid, lattice, _CELL, _CELL // 2)
    found = find_junctions(cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), bundled("junctions"))
    if not len(found.points):
        return None
    rows, columns = (np.indices(lattice.seen.shape) + 0.5) * _CELL - 0.5
    places = columns + 1j * rows
    misses = np.abs(places[..., None] - found.points)
    nearest, is_near = misses.argmin(axis=2), misses.min(axis=2) < _MOST_MOVE * _CELL
    fit = fit_lattice(Mesh(found.points[nearest], found.strength[nearest] * is_near, found.crossing[nearest], nearest))
    if fit is None or np.abs(moves := (fit.points - as_xy(places)) / _CELL).max() < _LEAST_MOVE:
        return None
    down, across = np.gradient(lattice.points, axis=(0, 1))
    return replace(lattice, points=lattice.points + moves[..., :1] * across + moves[..., 1:] * down)
