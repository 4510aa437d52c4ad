"""Geometry of quadrilaterals, as 4 × 2 arrays."""

import cv2
import numpy as np

from gridlens.vision.values import Floats

UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def area(quad: Floats) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def shared_area(first: Floats, second: Floats) -> float:
    return float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def is_clockwise(quad: Floats) -> bool:
    return cv2.contourArea(quad.astype(np.float32), oriented=True) > 0


def clockwise_from_top_left(quad: Floats) -> Floats:
    ordered = quad if is_clockwise(quad) else quad[::-1]
    return np.roll(ordered, -int(ordered.sum(axis=1).argmin()), axis=0)


def could_be_a_board(quad: Floats) -> bool:
    """Whether a square could look like this from a sensible angle."""
    if not np.isfinite(quad).all() or not cv2.isContourConvex(quad.astype(np.float32)):
        return False
    sides = np.linalg.norm(quad - quad[[1, 2, 3, 0]], axis=1)
    pairs = sides[:2] + sides[2:]
    squat = sides.max() < 3 * sides.min() and pairs.max() < 2.4 * pairs.min()
    return bool(squat and area(quad) > 0.6 * sides.prod() ** 0.5)


def homography_onto(quad: Floats, square: Floats = UNIT_SQUARE) -> Floats:
    return cv2.getPerspectiveTransform(square.astype(np.float32), quad.astype(np.float32))
