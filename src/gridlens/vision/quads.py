"""Geometry of quadrilaterals, as 4 × 2 arrays."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Quad = NDArray[Any]
UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def sides_of(quad: Quad) -> list[float]:
    """The lengths from each corner to the next."""
    corners = quad.tolist()
    return [math.dist(corners[at], corners[at - 3]) for at in range(4)]


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def shared_area(first: Quad, second: Quad) -> float:
    return float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def overlap(first: Quad, second: Quad) -> bool:
    """Whether most of the smaller lies in the other."""
    return shared_area(first, second) > min(area(first), area(second)) / 2


def clockwise_from_top_left(quad: Quad) -> Quad:
    ordered = quad if cv2.contourArea(quad.astype(np.float32), oriented=True) > 0 else quad[::-1]
    return np.roll(ordered, -int(ordered.sum(axis=1).argmin()), axis=0)


def could_be_a_board(quad: Quad) -> bool:
    """Whether a square could look like this from a sensible angle."""
    sides = sides_of(quad)
    if not math.isfinite(sum(sides)) or not cv2.isContourConvex(quad.astype(np.float32)):
        return False
    return max(sides) < 3 * min(sides) and elongation(quad) < 2.4 and area(quad) > 0.6 * math.prod(sides) ** 0.5


def elongation(quad: Quad) -> float:
    """How many times longer it is one way than the other."""
    top, right, bottom, left = sides_of(quad)
    return max(top + bottom, left + right) / min(top + bottom, left + right)


def homography_onto(quad: Quad, square: Quad = UNIT_SQUARE) -> NDArray[Any]:
    return cv2.getPerspectiveTransform(square.astype(np.float32), quad.astype(np.float32))
