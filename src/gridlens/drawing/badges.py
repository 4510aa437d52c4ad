"""The figures that lie behind a cell's digit: bulbs, rings, diamonds, and the marks of single cells."""

from cmath import phase, rect, tau
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from gridlens.drawing.legend import shapes_of
from gridlens.drawing.palette import ink_of
from gridlens.drawing.primitives import Dot, Primitive, Stroke, centre_of, chevron, unit
from gridlens.model import Cell, Problem
from gridlens.model.shapes import Badge

PEN = 0.04
_RING, _DIAMOND, _BULB, _DISC, _SQUARE, _NESTING, _RIM = 0.39, 0.46, 0.34, 0.42, 0.38, 0.07, 0.02
_SIDES = (-1j, 1, 1j, -1)
_ARC_STEP = tau / 40


def solid_badges(problem: Problem) -> Iterator[Primitive]:
    """They lie behind the lines. A rim sets a disc or a square off from a shaded cell."""
    for form in ("square", "disc", "bulb"):
        for badge, less in _nested(problem, form):
            centre = centre_of(badge.cells[0])
            if form == "bulb":
                yield Dot(centre, _BULB - less, ink_of(badge.colour, "line"))
            elif form == "disc":
                yield from (Dot(centre, _DISC, "line"), Dot(centre, _DISC - _RIM, "badge"))
            else:  # as strokes, they stay in front of a cell's tint
                ends = (centre - 0.002, centre + 0.002)
                yield from (Stroke(ends, 2 * _SQUARE, "line"), Stroke(ends, 2 * (_SQUARE - _RIM), "badge"))


def hollow_badges(problem: Problem) -> Iterator[Stroke]:
    """They lie in front of the lines."""
    for form in ("ring", "diamond", "arrows in", "arrows out"):
        if not (nested := _nested(problem, form)):
            continue
        unmarked = set(map(centre_of, problem.board.cells)) - {centre_of(badge.cells[0]) for badge, _ in nested}
        for badge, less in nested:
            centre = centre_of(badge.cells[0])
            if form == "ring":
                paths = [outline_round(list(map(centre_of, badge.cells)), _RING - less)]
            elif form == "diamond":
                paths = [tuple(centre + way * (_DIAMOND - less) for way in (*_SIDES, _SIDES[0]))]
            else:  # only towards the neighbours that the cell is compared with
                tip, aim = (0.43, 1) if form == "arrows out" else (0.33, -1)
                paths = [
                    chevron(centre + way * tip, aim * way, 0.1, 0.13) for way in _SIDES if centre + way in unmarked
                ]
            yield from (Stroke(points, PEN, ink_of(badge.colour, "pen"), "round") for points in paths)


def _nested(problem: Problem, form: str) -> list[tuple[Badge, float]]:
    """Each with how much smaller it is, since others of its form are in its place."""
    seen, nested = Counter[tuple[Cell, ...]](), []
    for badge in dict.fromkeys(each for each in shapes_of(problem, Badge) if each.form == form):
        nested.append((badge, _NESTING * (seen[badge.cells] % 3)))
        seen[badge.cells] += 1
    return nested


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
