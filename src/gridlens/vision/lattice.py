"""Pick the board out of a mesh, weigh the evidence for it, and place the intersections that weren't seen."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.junctions import as_xy
from gridlens.vision.mesh import Mesh
from gridlens.vision.pyramid import project
from gridlens.vision.values import Floats, Lattice

Shape = tuple[int, int]
SIZES = range(3, 17)
SQUARES = [(size, size) for size in reversed(SIZES)]
LARGEST = 30
_SIDES = range(SIZES[0], LARGEST + 1)
OBLONGS = sorted(
    (shape for shape in product(_SIDES, _SIDES) if shape not in SQUARES),
    key=lambda shape: -(shape[0] + 1) * (shape[1] + 1),
)

_SAMURAI_GAPS = np.zeros((22, 22), bool)
"""The junctions beside the empty parts of a Samurai, and in them."""
_SAMURAI_GAPS[9:13, :7] = _SAMURAI_GAPS[9:13, 15:] = _SAMURAI_GAPS[:7, 9:13] = _SAMURAI_GAPS[15:, 9:13] = True
_STIFFNESS, _RIGID = 0.06, 60
_STRAY, _ASTRAY = 0.14, 0.3  # of a cell's side


def best_window(mesh: Mesh, shapes: Iterable[Shape] = SQUARES) -> Mesh | None:
    """The part with most crossings inside it and most tees and corners along its border. `shapes` go largest first."""
    absent = 1 - mesh.strength
    inside = mesh.strength * (1.6 * mesh.crossing - 0.6) - 0.3 * absent
    # Many boards have no border, so an absent junction costs little there.
    border = mesh.strength * (1 - 1.8 * mesh.crossing) - 0.1 * absent
    border_sums, inside_sums = cv2.integral(border), cv2.integral((inside - border)[1:-1, 1:-1])
    best, best_score = None, 0.0
    for rows, columns in shapes:
        if rows >= border.shape[0] or columns >= border.shape[1]:
            continue
        if (rows + 1) * (columns + 1) <= best_score:  # no junction scores over 1
            break
        scores = _window_sums(border_sums, rows + 1, columns + 1) + _window_sums(inside_sums, rows - 1, columns - 1)
        top, left = divmod(int(scores.argmax()), scores.shape[1])
        if scores[top, left] > best_score:
            best, best_score = mesh.window(top, left, rows, columns), scores[top, left]
    return best


def fit_lattice(window: Mesh, vague: Floats | bool = False) -> Lattice | None:
    """Every intersection of the window, in the view's pixels. `vague` junctions count, but the others place them."""
    strength, observed = window.strength, as_xy(window.points).reshape(-1, 2)
    places, weights = _places(*window.shape), strength.ravel() ** 2
    homography = _plane_through(places[weights > 0], observed[weights > 0])
    if homography is None:
        return None
    plane, weights = project(homography, places), weights * ~np.ravel(vague)
    cell = float(np.linalg.norm(plane[-1] - plane[0])) / math.hypot(*window.shape)

    def bent(weights: Floats, stiffness: float = _STIFFNESS) -> Floats:
        system = np.diag(weights + 1e-4) + stiffness * _bending(*window.shape)
        # NumPy's solver would start threads, which cost more than the work.
        bend = cv2.solve(system, weights[:, None] * (observed - plane), flags=cv2.DECOMP_CHOLESKY)[1]
        return np.asarray(plane + bend)

    if window.shape not in SQUARES:
        # Across blocks and gaps, the walk follows phantoms and may come back a row off. No page bends so sharply.
        trusted = weights
        for _ in range(2):
            trusted = weights * (np.linalg.norm(bent(trusted, _RIGID) - observed, axis=1) < _ASTRAY * cell)
        weights, strength = trusted, strength * (trusted == weights).reshape(strength.shape)
    points = bent(weights)
    stray = (np.linalg.norm(points - observed, axis=1) > _STRAY * cell) & (weights > 0)
    if stray.any():
        points = bent(weights * ~stray)
    strength = strength * ~stray.reshape(strength.shape)
    evidence = evidence_of(strength, window.crossing)
    return Lattice(points.reshape(*strength.shape, 2), strength > 0, evidence, _overlapped(strength * window.crossing))


def surroundings(mesh: Mesh) -> Floats | None:
    """An outline around all of a mesh, and wider wherever the grid seems to go on."""
    rows, columns = np.nonzero(mesh.strength > 0.4)
    homography = _plane_through(np.column_stack([columns, rows]), as_xy(mesh.points[rows, columns]))
    if homography is None:
        return None
    crossings = mesh.strength * mesh.crossing

    def beyond(line: Floats) -> int:
        return 3 if line.sum() > 1.5 else 0

    top, bottom, left, right = rows.min(), rows.max(), columns.min(), columns.max()
    top, bottom = top - beyond(crossings[top]), bottom + beyond(crossings[bottom])
    left, right = left - beyond(crossings[:, left]), right + beyond(crossings[:, right])
    return project(homography, np.array([[left, top], [right, top], [right, bottom], [left, bottom]]))


def even_lattice(corners: Floats, size: int) -> Lattice:
    """An outline divided evenly, for when the user knows better than the picture shows."""
    points = project(quads.homography_onto(corners), _places(size, size) / size).reshape(size + 1, size + 1, 2)
    return Lattice(points, np.zeros((size + 1, size + 1), bool), 0.0)


def evidence_of(strength: Floats, crossing: Floats) -> float:
    """How complete the inside is, times how surely the grid ends at its most doubtful side."""
    if strength.shape == _SAMURAI_GAPS.shape:
        strength = np.maximum(strength, _SAMURAI_GAPS)
        crossing = np.maximum(crossing, np.pad(_SAMURAI_GAPS[1:-1, 1:-1], 1))
    inside = (strength * (0.4 + 0.6 * crossing))[1:-1, 1:-1]
    weakest_line = min(inside.mean(axis=0).min(), inside.mean(axis=1).min())
    ending = strength * (1 - 2 * crossing)
    sides = np.sort([*ending[[0, -1]].mean(axis=1), *ending[:, [0, -1]].mean(axis=0)])
    weakest, next_weakest = np.interp(sides[:2], (-0.3, 0, 0.6), (0, 0.7, 1))
    # Three clear sides fix a square, whatever touches its fourth.
    return float((0.75 * inside.mean() + 0.25 * weakest_line) * max(weakest, 0.6 * next_weakest**3))


def _overlapped(crossings: Floats) -> bool:
    """Whether the lines run on through both sides next to a corner."""
    if len(crossings) <= 6 or crossings[:: len(crossings) - 1].max() <= 0.5:
        return False
    turned = (np.rot90(crossings, quarters) for quarters in range(4))
    return any(min(each[0, :3].mean(), each[:3, 0].mean()) > 0.5 for each in turned)


def _window_sums(integral: Floats, height: int, width: int) -> Floats:
    rows = integral[height:] - integral[:-height]
    return np.asarray(rows[:, width:] - rows[:, :-width])


def _plane_through(places: Floats, points: Floats) -> Floats | None:
    if len(places) < 8 or np.ptp(places, axis=0).min() < 2:
        return None
    homography: Floats | None = cv2.findHomography(places.astype(np.float32), points.astype(np.float32))[0]
    return homography


@cache
def _places(rows: int, columns: int) -> Floats:
    """The column and row of each intersection, in reading order."""
    return np.indices((rows + 1, columns + 1))[::-1].reshape(2, -1).T.astype(float)


@lru_cache(maxsize=16)
def _bending(rows: int, columns: int) -> Floats:
    """A thin plate's energy as a quadratic form over the intersections."""

    def energy(points: int, order: int) -> Floats:
        step = np.diff(np.eye(points), order, axis=0)
        return np.asarray(step.T @ step)

    terms = (np.kron(energy(rows + 1, order), energy(columns + 1, 2 - order)) for order in (0, 1, 1, 2))
    return np.asarray(sum(terms))
