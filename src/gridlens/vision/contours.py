"""Propose outlines from connected ink."""

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.values import Floats, Pixels

_SMALLEST_SIDE = 40
_MOST_OUTLINES = 24


def threshold(grey: Pixels) -> Pixels:
    """White where there is ink, whether it is darker or lighter than its ground."""
    ground = cv2.blur(grey, (15, 15))
    darker, lighter = cv2.subtract(ground, grey), cv2.subtract(grey, ground)
    # Ink is the rarer side, so it lies further from the local mean.
    ink = darker if cv2.norm(darker) >= cv2.norm(lighter) else lighter
    return cv2.threshold(ink, 4, 255, cv2.THRESH_BINARY)[1]


def contour_outlines(ink: Pixels) -> list[Floats]:
    """Quadrilaterals around the large blobs, the largest first."""
    contours, family = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not contours:
        return []
    found = []
    for index in np.flatnonzero(family[0, :, 3] < 0).tolist():  # holes have a parent
        if len(contours[index]) < 4 or min(cv2.boundingRect(contours[index])[2:]) < _SMALLEST_SIDE:
            continue
        hull = cv2.convexHull(contours[index])
        if len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and quads.could_be_a_board(quad) and cv2.contourArea(hull) > 0.85 * quads.area(quad):
            found.append(quads.clockwise_from_top_left(quad))
    return sorted(found, key=quads.area, reverse=True)[:_MOST_OUTLINES]
