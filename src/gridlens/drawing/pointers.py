"""The clues that stand round the board or in its blocks, and the room that they take."""

from collections.abc import Iterator
from typing import NamedTuple

from gridlens.drawing.badges import outline_round
from gridlens.drawing.legend import blocks_of, shapes_of
from gridlens.drawing.primitives import Primitive, Stroke, centre_of, centred, chevron, corner_of, fitting
from gridlens.model import Cell, Problem
from gridlens.model.shapes import Pointer

_FIRST, _PITCH, _REACH, _RIM = 0.5, 0.8, 0.33, 0.024
"""How far out the first clue's middle is, and each further one's. A clue reaches so far from its middle."""


class Margins(NamedTuple):
    top: float
    right: float
    bottom: float
    left: float


class _Placed(NamedTuple):
    pointer: Pointer
    middle: complex
    scale: float = 1


def margins_of(problem: Problem) -> Margins:
    board = problem.board
    points = [0, complex(board.columns, board.rows), *map(corner_of, blocks_of(problem))]
    points += (each.middle + way * (_REACH + _RIM) for each in _outside(problem) for way in (1 + 1j, -1 - 1j))
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return Margins(abs(min(ys)), max(xs) - board.columns, max(ys) - board.rows, abs(min(xs)))


def pointers(problem: Problem) -> Iterator[Primitive]:
    in_blocks = [each for each in shapes_of(problem, Pointer) if each.form == "block"]
    for corner in dict.fromkeys(corner_of(each.cell) for each in in_blocks):
        yield Stroke((corner + 0.04 + 0.04j, corner + 0.96 + 0.96j), 0.02, "on-block", "round")
    for each in in_blocks:
        middle = corner_of(each.cell) + (0.32 + 0.73j if each.step[0] else 0.7 + 0.29j)
        yield centred(each.text, middle, fitting(each.text, 0.4, 0.34), "on-block", bold=True)
    for placed in _outside(problem):
        yield from _clue(*placed)


def _clue(pointer: Pointer, middle: complex, scale: float) -> Iterator[Primitive]:
    width, size = {"plain": (0.7, 0.5), "arrow": (0.5, 0.42)}.get(pointer.form, (0.46, 0.38))
    yield centred(pointer.text, middle, scale * fitting(pointer.text, width, size), "print")
    if pointer.form == "circle":
        yield Stroke(outline_round([middle], _REACH), _RIM, "print", "round")
    elif pointer.form == "square":
        yield Stroke(tuple(middle + (_REACH - 0.02) * (1 + 1j) * 1j**turn for turn in range(5)), _RIM, "print")
    elif pointer.form == "arrow":
        way = corner_of(pointer.step)
        start, tip = middle + 0.23 * scale * way, middle + 0.42 * scale * way
        yield Stroke((start, tip), 0.03, "print", "round")
        yield Stroke(chevron(tip, way / abs(way), 0.11 * scale, 0.08 * scale), 0.03, "print", "round")


def _outside(problem: Problem) -> Iterator[_Placed]:
    """Clues at one spot stack outwards. Those with arrows come first, as each must lie on its diagonal."""
    spots: dict[Cell, list[Pointer]] = {}
    for pointer in shapes_of(problem, Pointer):
        if pointer.form != "block":
            spots.setdefault(pointer.cell, []).append(pointer)
    for cell, here in spots.items():
        centre, depth = centre_of(cell), _FIRST
        slants = [each for each in here if all(each.step)]
        scale = 1 if len({each.step for each in slants}) < 2 else 0.62
        for at, pointer in enumerate(slants):
            way, behind = corner_of(pointer.step), sum(each.step == pointer.step for each in slants[:at])
            distance = 0.08 + 0.42 * scale + 0.7 * scale * behind - 0.05 * (scale < 1)
            yield _Placed(pointer, centre + way * (0.5 - distance), scale)
            depth = max(depth, distance + _PITCH * scale)
        for at, pointer in enumerate(each for each in here if not all(each.step)):
            yield _Placed(pointer, centre + corner_of(pointer.step) * (0.5 - depth - _PITCH * at))
