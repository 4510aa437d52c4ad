"""A picture at halved sizes, so that any part can be resampled quickly and without aliasing."""

import math

import cv2
import numpy as np

from gridlens.vision.values import Floats, Pixels

_MOST_SKIPPED = 1.5  # source pixels to an output pixel; beyond it, bilinear sampling loses hairlines


class Pyramid:
    """An RGB picture and its halvings, each made when first asked for."""

    def __init__(self, picture: Pixels) -> None:
        self.height, self.width = picture.shape[:2]
        self._colour = [picture]
        self._grey: dict[int, Pixels] = {}

    def room(self, points: Floats) -> Floats:
        """How far inside the picture each point lies."""
        return np.asarray(np.minimum(points + 0.5, (self.width - 0.5, self.height - 0.5) - points).min(axis=-1))

    def level_for(self, reduction: float) -> int:
        """The level to sample from when one output pixel spans `reduction` pixels of the picture."""
        wanted = math.ceil(math.log2(max(reduction, 1.0) / _MOST_SKIPPED))
        return max(0, min(wanted, int(math.log2(min(self.height, self.width)))))

    def colour(self, level: int) -> Pixels:
        while len(self._colour) <= level:
            last = self._colour[-1]
            rows, columns = last.shape[0] // 2, last.shape[1] // 2
            # An exact half takes OpenCV's fast path.
            even = last[: 2 * rows, : 2 * columns]
            self._colour.append(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA))
        return self._colour[level]

    def grey(self, level: int) -> Pixels:
        if level not in self._grey:
            self._grey[level] = cv2.cvtColor(self.colour(level), cv2.COLOR_RGB2GRAY)
        return self._grey[level]

    def thumbnail(self, long_side: int) -> Pixels:
        """The whole picture in grey, at most `long_side` pixels long."""
        reduction = max(1.0, max(self.height, self.width) / long_side)
        shape = max(1, round(self.width / reduction)), max(1, round(self.height / reduction))
        return cv2.resize(self.grey(self.level_for(reduction)), shape)

    def view(self, to_picture: Floats, width: int, height: int) -> Pixels:
        """A grey picture whose pixels the homography `to_picture` places in this one."""
        centre = np.array([[0, 0], [1, 0], [0, 1]]) + np.array([width, height]) / 2
        origin, *steps = project(to_picture, centre)
        level = self.level_for(float(np.linalg.norm(np.array(steps) - origin, axis=1).mean()))
        scale, shift = level_transform(level)
        to_level = np.array([[scale, 0, shift], [0, scale, shift], [0, 0, 1]]) @ to_picture
        grey, flags = self.grey(level), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(grey, to_level, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def level_transform(level: int) -> tuple[float, float]:
    """The scale and shift that take a coordinate of the picture to one of a level."""
    scale = 0.5**level
    return scale, (scale - 1) / 2


def project(homography: Floats, points: Floats) -> Floats:
    """Apply a homography to an array whose last axis is x, y."""
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])
