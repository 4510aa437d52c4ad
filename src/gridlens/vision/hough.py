"""Propose an outline from straight lines. A line is a row of distance from the origin and angle of its normal."""

from functools import cached_property

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.pyramid import Pyramid
from gridlens.vision.values import Floats, Pixels

_SIDE = 144
_MOST_LINES = 24
_ANGLE_STEP = np.radians(1.75)
_QUARTER_TURNS = np.array([0, np.pi / 2])
_NEAR_PIXELS = 6
_NEAR_ANGLE = np.radians(9)
_FAMILY_ANGLE = np.radians(14)


class Lines:
    """The straight lines of a picture, found when first asked for. Points are in the picture's pixels."""

    def __init__(self, pyramid: Pyramid) -> None:
        self._grey = pyramid.thumbnail(_SIDE)
        self._scale = max(pyramid.width, pyramid.height) / max(self._grey.shape)

    @cached_property
    def edges(self) -> Pixels:
        """The pixels that vote. It covers the whole picture, at a reduced size."""
        return find_edges(self._grey)

    def segments(self, *, merged: bool) -> Floats:
        """n × 2 × 2: two points on each line, beyond the picture's sides."""
        return np.asarray((as_segments(self._lines(merged), self._grey.shape) + 0.5) * self._scale)

    def outline(self) -> Floats | None:
        quad = outermost_outline(self._lines(merged=True), self._grey.shape)
        return None if quad is None else (quad + 0.5) * self._scale

    def _lines(self, merged: bool) -> Floats:
        raw = find_lines(self._grey, self.edges)
        return merge_lines(raw, self._grey.shape) if merged else raw


def find_edges(grey: Pixels) -> Pixels:
    strong = max(30.0, 2.5 * float(cv2.meanStdDev(grey)[1][0, 0]))
    return cv2.Canny(grey, strong / 2.5, strong)


def find_lines(grey: Pixels, edges: Pixels) -> Floats:
    """The longest straight lines near the picture's two main directions, each direction's best first."""
    at = np.flatnonzero(edges)
    across, down = (slope.ravel()[at].astype(np.float32) for slope in cv2.spatialGradient(grey))
    normals = np.arctan2(down, across)
    main = float(np.arctan2(np.sin(4 * normals).sum(), np.cos(4 * normals).sum())) / 4
    found: list[Floats] = [np.zeros((0, 2))]
    for direction in (main, main + np.pi / 2):
        # If every edge voted for every angle, digits and text would elect the diagonals.
        voters = np.zeros(edges.shape, np.uint8)
        voters.ravel()[at[np.abs(np.cos(normals - direction)) > np.cos(2 * _FAMILY_ANGLE)]] = 255
        least, angles = max(20, int(0.25 * min(edges.shape))), (direction - _FAMILY_ANGLE, direction + _FAMILY_ANGLE)
        lines = cv2.HoughLines(voters, 1.5, _ANGLE_STEP, least, min_theta=angles[0], max_theta=angles[1])
        if lines is not None and len(lines):
            found.append(lines.reshape(-1, lines.shape[-1])[:_MOST_LINES, :2])
    return np.concatenate(found)


def merge_lines(lines: Floats, shape: tuple[int, ...]) -> Floats:
    """Of lines that run close together, keep the best."""
    offsets, turn = _offsets(lines, shape), lines[:, 1:] - lines[:, 1]
    facing = np.cos(turn)
    close = np.abs(offsets[:, None] - np.sign(facing) * offsets) < _NEAR_PIXELS
    near = close & (np.abs(facing) > np.cos(_NEAR_ANGLE))
    return np.asarray(lines[~np.tril(near, -1).any(axis=1)])


def outermost_outline(lines: Floats, shape: tuple[int, ...]) -> Floats | None:
    """Where the outermost lines of the two main directions cross."""
    if len(lines) < 4:
        return None
    main = np.angle(np.exp(4j * lines[:, 1]).sum()) / 4
    sides = []
    for direction in (main, main + np.pi / 2):
        facing = np.cos(lines[:, 1] - direction)
        family = np.abs(facing) > np.cos(_FAMILY_ANGLE)
        if family.sum() < 2:
            return None
        offsets = (_offsets(lines, shape) * np.sign(facing))[family]
        sides.append(lines[family][[offsets.argmin(), offsets.argmax()]])
    (left, right), (top, bottom) = sides
    pairs = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
    quad = np.linalg.solve(_normals(pairs), pairs[..., :1])[..., 0]
    return quads.clockwise_from_top_left(quad) if quads.could_be_a_board(quad) else None


def as_segments(lines: Floats, shape: tuple[int, ...]) -> Floats:
    """Two points on each line, beyond the picture's sides."""
    normals = _normals(lines)
    feet, along = normals * lines[:, :1], normals[:, ::-1] * (-1, 1) * sum(shape)
    return np.stack([feet - along, feet + along], axis=1)


def _normals(lines: Floats) -> Floats:
    return np.asarray(np.cos(lines[..., 1:] - _QUARTER_TURNS))


def _offsets(lines: Floats, shape: tuple[int, ...]) -> Floats:
    """Each line's signed distance from the picture's centre."""
    return np.asarray(lines[:, 0] - _normals(lines) @ (shape[1] / 2, shape[0] / 2))
