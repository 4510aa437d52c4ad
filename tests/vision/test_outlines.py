import cv2
import numpy as np
import pytest

from gridlens.vision import contours, hough

CORNERS = np.array([[40, 30], [170, 38], [162, 168], [32, 160]])


def drawing(*, broken):
    grey = np.full((200, 200), 230, np.uint8)
    cv2.polylines(grey, [CORNERS], True, 20, 2)
    for x, y in CORNERS.tolist() if broken else ():
        cv2.circle(grey, (x, y), 10, 230, -1)
    return grey


@pytest.mark.parametrize("dark", [False, True])
def test_contours_outline_a_frame_on_either_ground(dark):
    grey = drawing(broken=False)
    (quad,) = contours.contour_outlines(contours.threshold(255 - grey if dark else grey))
    assert np.abs(quad - CORNERS).max() < 4


def test_hough_lines_outline_a_frame_without_corners():
    grey = drawing(broken=True)
    assert contours.contour_outlines(contours.threshold(grey)) == []
    raw = hough.find_lines(grey, hough.find_edges(grey))
    merged = hough.merge_lines(raw, grey.shape)
    assert len(raw) > len(merged) == 4
    assert np.abs(hough.outermost_outline(merged, grey.shape) - CORNERS).max() < 5
