"""The figures that lie behind a cell's digit: bulbs, rings, diamonds, and the marks of single cells."""

from cmath import phase, rect, tau
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from gridlens.drawing.legend import shapes_of
from gridlens.drawing.palette import ink_of
from gridlens.drawing.primitives import Dot, Primitive, Stroke, centre_of, chevron, unit
from gridlens.model import Problem
from gridlens.model.shapes import Badge

PEN = 0.04
_RING, _DIAMOND, _BULB, _DISC, _SQUARE, _NESTING = 0.38, 0.46, 0.36, 0.42, 0.38, 0.07
_SIDES = (-1j, 1, 1j, -1)
_FROM_THE_BACK = ("square", "disc", "bulb", "ring", "diamond", "arrows in", "arrows out")
_ARC_STEP = tau / 40


def badges(problem: Problem) -> Iterator[Primitive]:
    """Of two with the same form and place, the later is smaller."""
    seen = Counter[object]()
    for badge in sorted(dict.fromkeys(shapes_of(problem, Badge)), key=lambda each: _FROM_THE_BACK.index(each.form)):
        centre, pen = centre_of(badge.cells[0]), ink_of(badge.colour, "pen")
        less = _NESTING * (seen[badge.form, badge.cells] % 3)
        seen[badge.form, badge.cells] += 1
        match badge.form:
            case "bulb":
                yield Dot(centre, _BULB - less, ink_of(badge.colour, "line"))
            case "disc":
                yield Dot(centre, _DISC, "badge")
            case "square":  # as a stroke, it stays in front of a cell's tint
                yield Stroke((centre - 0.001, centre + 0.001), 2 * _SQUARE, "badge")
            case "ring":
                yield Stroke(outline_round(list(map(centre_of, badge.cells)), _RING - less), PEN, pen, "round")
            case "diamond":
                yield Stroke(tuple(centre + way * (_DIAMOND - less) for way in (*_SIDES, -1j)), PEN, pen, "round")
            case _:
                for way in _SIDES:
                    tip, aim = (0.43, way) if badge.form == "arrows out" else (0.33, -way)
                    yield Stroke(chevron(centre + way * tip, aim, 0.09, 0.12), PEN, pen, "round")


def is_hollow_at(badge: Badge, point: complex) -> bool:
    """Whether a line that belongs to it must keep out of that point."""
    centres = list(map(centre_of, badge.cells))
    if badge.form == "diamond":
        return abs((point - centres[0]).real) + abs((point - centres[0]).imag) < _DIAMOND
    nearest = (a + (b - a) * min(1, max(0, ((point - a) / (b - a)).real)) for a, b in pairwise(centres))
    return badge.form == "ring" and any(abs(point - each) < _RING for each in (centres[0], *nearest))


def outline_round(spine: Sequence[complex], radius: float) -> tuple[complex, ...]:
    """A circle round one point, or a pill round a path: clockwise along one side of it, and back along the other."""
    walk, points = [*spine, *spine[-2:0:-1]], list[complex]()
    for at, point in enumerate(walk):
        if len(walk) == 1:
            out, turn = -1j, tau
        else:
            way, onward = unit(point - walk[at - 1]), unit(walk[(at + 1) % len(walk)] - point)
            out, turn = way * -1j, tau / 2 if abs(way + onward) < 1e-6 else phase(onward / way)
        if turn > 1e-6:
            steps = ceil(turn / _ARC_STEP)
            points += (point + out * rect(radius, turn * step / steps) for step in range(steps + 1))
        else:
            half = rect(1, turn / 2)
            points.append(point + out * half * radius / half.real)
    return (*points, points[0])
