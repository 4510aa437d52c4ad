"""The package asks nothing of OpenCV, onnxruntime or NumPy that the browser lacks."""

import ast
import inspect
import re
from fnmatch import fnmatch
from itertools import product

import cv2
import numpy as np
import pytest

from website import python
from website.inside import networks, opencv

SOURCES = {path: data.decode() for path, data in python.package_files().items() if fnmatch(path, "*/gridlens/*.py")}
NODES = [node for source in SOURCES.values() for node in ast.walk(ast.parse(source))]


def is_of(library, node):
    return isinstance(node, ast.Attribute) and ast.unparse(node.value) == library


@pytest.mark.parametrize(("library", "stand_in"), [("cv2", opencv), ("onnxruntime", networks)])
def test_every_name_and_every_call_has_a_stand_in(library, stand_in):
    names = {node.attr for node in NODES if is_of(library, node)}
    assert names
    assert {name for name in names if not hasattr(stand_in, name)} == set()
    assert not any(re.search(rf"from {library} import|import {library} as", source) for source in SOURCES.values())
    for call in (node for node in NODES if isinstance(node, ast.Call) and is_of(library, node.func)):
        signature = inspect.signature(getattr(stand_in, call.func.attr))
        try:
            signature.bind_partial(*call.args, **{each.arg: each.value for each in call.keywords if each.arg})
        except TypeError as error:
            pytest.fail(f"The stand-in can't take {ast.unparse(call)}: {error}")


def test_the_constants_are_those_of_opencv():
    ours = {name: value for name, value in vars(opencv).items() if isinstance(value, int)}
    assert ours == {name: getattr(cv2, name) for name in ours}


def test_nothing_uses_a_part_of_numpy_that_is_left_out():
    assert {f"numpy.{node.attr}" for node in NODES if is_of("np", node)} & set(python.UNUSED) == set()


@pytest.mark.parametrize("count", [1, 2, 4, 300])
def test_the_functions_that_numpy_does_agree_with_opencv(count):
    points = np.random.default_rng(count).integers(-50, 2000, (count, 1, 2), np.int32)
    assert opencv.boundingRect(points) == cv2.boundingRect(points)
    for contour, oriented in product((points, points[::-1, 0].astype(np.float32) / 3), (False, True)):
        assert opencv.contourArea(contour, oriented) == pytest.approx(cv2.contourArea(contour, oriented), abs=1e-6)
