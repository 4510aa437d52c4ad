"""Propose outlines from connected ink."""

import cv2
import numpy as np

from gridlens.vision import quads
from gridlens.vision.values import Floats, Pixels

_SMALLEST_SIDE = 40
_MOST_OUTLINES = 64


def threshold(grey: Pixels) -> Pixels:
    """White where there is ink, whether it is darker or lighter than its ground."""
    ground = cv2.blur(grey, (15, 15))
    darker, lighter = cv2.subtract(ground, grey), cv2.subtract(grey, ground)
    # Ink is the rarer side, so it lies further from the local mean.
    ink = darker if cv2.norm(darker) >= cv2.norm(lighter) else lighter
    return cv2.threshold(ink, 5, 255, cv2.THRESH_BINARY)[1]


def contour_outlines(ink: Pixels) -> list[Floats]:
    """Quadrilaterals around the large blobs, the largest first."""
    found = []
    for contour in cv2.findContoursLinkRuns(ink)[0]:
        if len(contour) < _SMALLEST_SIDE or min(cv2.boundingRect(contour)[2:]) < _SMALLEST_SIDE:
            continue
        if cv2.contourArea(contour, oriented=True) < 0:  # a hole runs the other way round
            continue
        hull = cv2.convexHull(contour)
        if len(hull) < 4:
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and quads.could_be_a_board(quad) and cv2.contourArea(hull) > 0.85 * quads.area(quad):
            found.append(quads.clockwise_from_top_left(quad))
    return sorted(found, key=quads.area, reverse=True)[:_MOST_OUTLINES]
