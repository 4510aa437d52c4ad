"""Stands in for `cv2`, as far as the package uses it. To add a function, give its arguments in the order of C++."""
# ruff: noqa: N802, N803, N816

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from website.inside import host

BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_DEFAULT = 0, 1, 2, 4
COLOR_RGBA2RGB, COLOR_RGB2GRAY, COLOR_GRAY2RGB, COLOR_RGB2YCrCb = 1, 7, 8, 37
DECOMP_LU, DECOMP_CHOLESKY = 0, 3
INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, WARP_INVERSE_MAP = 0, 1, 2, 3, 16
NORM_L2 = 4
THRESH_BINARY = 0

_call = partial(host.call, "opencv.wasm")
"""Gives what the function returned, and then each argument that was `_OUT` or `_CONTOURS`."""
_OUT = {"output": "Mat"}
_CONTOURS = {"output": "MatVector"}


def _size(size: Any) -> dict[str, int]:
    return dict(zip(("width", "height"), size or (0, 0), strict=True))


def _scalar(value: Any) -> list[float]:
    return [*np.atleast_1d(value).tolist(), 0, 0, 0][:4]


_CENTRE = {"x": -1, "y": -1}


def approxPolyN(curve: Any, nsides: int) -> Any:
    return _call("approxPolyN", curve, _OUT, nsides)[1].reshape(1, -1, 2)


def blur(src: Any, ksize: Any, *, borderType: int = BORDER_DEFAULT) -> Any:
    return _call("blur", src, _OUT, _size(ksize), _CENTRE, borderType)[1]


def boundingRect(array: Any) -> tuple[int, ...]:
    """Of integer points. It is called for each contour, and NumPy answers sooner than the way to OpenCV takes."""
    points = array.reshape(-1, 2).T.copy()
    (left, top), (right, bottom) = np.minimum.reduce(points, 1).tolist(), np.maximum.reduce(points, 1).tolist()
    return left, top, right - left + 1, bottom - top + 1


def Canny(image: Any, threshold1: float, threshold2: float) -> Any:
    return _call("Canny", image, _OUT, threshold1, threshold2)[1]


def contourArea(contour: Any, oriented: bool = False) -> float:
    """In NumPy, for the same reason."""
    xs, ys = contour.reshape(-1, 2).T.astype(np.float64)
    area = float(xs[:-1].dot(ys[1:]) - xs[1:].dot(ys[:-1]) + xs[-1] * ys[0] - xs[0] * ys[-1]) / 2
    return area if oriented else abs(area)


def convexHull(points: Any) -> Any:
    return _call("convexHull", points, _OUT)[1].reshape(-1, 1, 2)


def copyMakeBorder(src: Any, top: int, bottom: int, left: int, right: int, borderType: int, *, value: Any = 0) -> Any:
    return _call("copyMakeBorder", src, _OUT, top, bottom, left, right, borderType, _scalar(value))[1]


def cvtColor(src: Any, code: int) -> Any:
    return _call("cvtColor", src, _OUT, code)[1]


def dilate(src: Any, kernel: Any) -> Any:
    return _call("dilate", src, _OUT, kernel)[1]


def erode(src: Any, kernel: Any) -> Any:
    return _call("erode", src, _OUT, kernel)[1]


def findContoursLinkRuns(image: Any) -> tuple[list[Any]]:
    """Without the hierarchy."""
    points, starts = _call("findContoursLinkRuns1", image, _CONTOURS)[1]
    return ([points[start:end] for start, end in pairwise(starts.tolist())],)


def findHomography(srcPoints: Any, dstPoints: Any) -> tuple[Any]:
    """Without the mask."""
    return (_call("findHomography", srcPoints, dstPoints)[0],)


def GaussianBlur(src: Any, ksize: Any, sigmaX: float, *, sigmaY: float = 0, borderType: int = BORDER_DEFAULT) -> Any:
    return _call("GaussianBlur", src, _OUT, _size(ksize), sigmaX, sigmaY, borderType)[1]


def getPerspectiveTransform(src: Any, dst: Any) -> Any:
    return _call("getPerspectiveTransform", src, dst)[0]


def HoughLines(image: Any, rho: float, theta: float, threshold: int, *, min_theta: float, max_theta: float) -> Any:
    lines = _call("HoughLines", image, _OUT, rho, theta, threshold, 0, 0, min_theta, max_theta)[1]
    return None if lines is None else lines.reshape(-1, 1, lines.shape[-1])


def integral(src: Any) -> Any:
    return _call("integral", src, _OUT)[1]


def intersectConvexConvex(p1: Any, p2: Any) -> tuple[float, Any]:
    return tuple(_call("intersectConvexConvex", p1, p2, _OUT))


def isContourConvex(contour: Any) -> bool:
    return bool(_call("isContourConvex", contour)[0])


def mean(src: Any) -> tuple[float, ...]:
    return tuple(map(float, _call("mean", src)[0]))


def meanStdDev(src: Any) -> tuple[Any, ...]:
    return tuple(each.reshape(-1, 1) for each in _call("meanStdDev", src, _OUT, _OUT)[1:])


def medianBlur(src: Any, ksize: int) -> Any:
    return _call("medianBlur", src, _OUT, ksize)[1]


def moments(array: Any) -> dict[str, float]:
    return {name: float(value) for name, value in _call("moments", array)[0].items()}


def norm(src1: Any, normType: int = NORM_L2) -> float:
    return float(_call("norm", src1, normType)[0])


def remap(src: Any, map1: Any, map2: Any, interpolation: int, *, borderMode: int = BORDER_CONSTANT) -> Any:
    return _call("remap", src, _OUT, map1, map2, interpolation, borderMode)[1]


def resize(src: Any, dsize: Any, *, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR) -> Any:
    return _call("resize", src, _OUT, _size(dsize), fx, fy, interpolation)[1]


def solve(src1: Any, src2: Any, *, flags: int = DECOMP_LU) -> tuple[bool, Any]:
    return tuple(_call("solve", src1, src2, _OUT, flags))


def spatialGradient(src: Any) -> tuple[Any, ...]:
    return tuple(_call("spatialGradient", src, _OUT, _OUT)[1:])


def split(m: Any) -> tuple[Any, ...]:
    return tuple(np.moveaxis(m, 2, 0).copy())


def subtract(src1: Any, src2: Any) -> Any:
    return _call("subtract", src1, src2, _OUT)[1]


def threshold(src: Any, thresh: float, maxval: float, type: int) -> tuple[float, Any]:
    return tuple(_call("threshold", src, _OUT, thresh, maxval, type))


def _warp(name: str, src: Any, M: Any, dsize: Any, *, flags: int = INTER_LINEAR, borderMode: int = 0) -> Any:
    return _call(name, src, _OUT, M, _size(dsize), flags, borderMode)[1]


warpAffine, warpPerspective = partial(_warp, "warpAffine"), partial(_warp, "warpPerspective")
