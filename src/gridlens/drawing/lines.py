"""Lines through cells, laid so that each can be followed where they meet.

In a cell that several pass, each cuts its corner or stops short. Along a shared stretch, each has a lane.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gridlens.drawing.badges import PEN, is_hollow_at
from gridlens.drawing.legend import shapes_of
from gridlens.drawing.letters import letters_of
from gridlens.drawing.palette import ink_of
from gridlens.drawing.primitives import Dot, Primitive, Stroke, centre_of, centred, chevron, unit
from gridlens.model import Cell, Problem
from gridlens.model.shapes import Badge, Line, Sign

_BROAD, _CROWDED, _CASING, _LANE, _WIDEST_LANES = 0.27, 0.18, 0.07, 0.22, 0.7
_SHORT, _CLEAR_OF_DIGIT, _HEAD, _BEAD = 0.27, 0.22, 0.16, 0.14
_TRIM_STEPS = 60

_Leg = tuple[Hashable, Hashable]
"""From one visit to the next."""


class _Route(NamedTuple):
    line: Line
    ends: dict[Cell, Badge]
    """Its own bulb, rings or diamonds."""
    visits: list[Hashable]
    """One for each of its cells. Branches from one bulb or ring share theirs until they part."""
    letter: str


def lines(problem: Problem) -> Iterator[Stroke]:
    routes, visitors = _routes_of(problem), dict[Cell, set[Hashable]]()
    families: dict[Hashable, list[_Route]] = {}
    for route in routes:
        families.setdefault(route.visits[0], []).append(route)
        for cell, visit in zip(route.line.cells, route.visits, strict=True):
            visitors.setdefault(cell, set()).add(visit)
    shared, lanes = {cell for cell, visits in visitors.items() if len(visits) > 1}, _lanes(routes)
    filled = {badge.cells[0] for badge in shapes_of(problem, Badge) if badge.form in ("disc", "square")}
    for family in sorted(families.values(), key=lambda each: each[0].line.style != "broad"):
        casings, strokes = list[Stroke](), list[Stroke]()
        for route in family:
            line, bends = route.line, _bends(route, shared, lanes)
            points = _outside_its_ends(route, [point for bend in bends for point in bend])
            if line.style != "broad":
                paths = _with_head(points, centre_of(line.cells[-1])) if line.style == "arrow" else [points]
                strokes += (Stroke(path, PEN, ink_of(line.colour, "pen"), "round") for path in paths)
                continue
            width = _CROWDED if shared else _BROAD
            strokes.append(Stroke(points, width, ink_of(line.colour, "line"), "round"))
            for at, cell in enumerate(line.cells):  # some paper sets it off from what lies below
                if cell not in route.ends and (cell in shared or cell in filled):
                    casings.append(Stroke(_around(bends, at), width + _CASING, "paper", "round"))
        yield from (*casings, *strokes)


def letters_on_lines(problem: Problem) -> Iterator[Primitive]:
    """Each stands between two cells, where there is the least else."""
    routes = _routes_of(problem)
    lanes, taken = _lanes(routes), Counter(centre_of(*sign.cells) for sign in shapes_of(problem, Sign))
    taken.update(centre_of(*pair) for route in routes for pair in pairwise(route.line.cells))
    for route in (each for each in routes if each.letter):
        legs = zip(pairwise(route.line.cells), pairwise(route.visits), strict=True)
        pair, leg = min(legs, key=lambda each: taken[centre_of(*each[0])])
        middle = centre_of(*pair) + lanes.get(leg, 0)
        if taken[centre_of(*pair)] > 1 and leg not in lanes:
            middle += unit(centre_of(pair[1]) - middle) * 0.28
        yield Dot(middle, _BEAD, ink_of(route.line.colour, "line"))
        yield centred(route.letter, middle, 0.2, "print", bold=True)


def _routes_of(problem: Problem) -> list[_Route]:
    routes, letters = list[_Route](), letters_of(problem)
    for number, (sentence, shapes) in enumerate(problem.legend):
        ends = {cell: each for each in shapes if isinstance(each, Badge) for cell in each.cells}
        for line in (each for each in shapes if isinstance(each, Line) and len(each.cells) > 1):
            cells = line.cells
            stem = sentence if cells[0] in ends else number
            visits: list[Hashable] = [(stem, cells[: at + 1]) for at in range(len(cells))]
            if cells[0] == cells[-1]:
                visits[-1] = visits[0]
            routes.append(_Route(line, ends, visits, letters.get(number, "")))
    return routes


def _lanes(routes: Sequence[_Route]) -> dict[_Leg, complex]:
    """How far aside each leg lies that joins the same two cells as another: on the side where its line turns off."""
    users: dict[frozenset[Cell], set[_Leg]] = {}
    for route in routes:
        for pair, leg in zip(pairwise(route.line.cells), pairwise(route.visits), strict=True):
            users.setdefault(frozenset(pair), set()).add(leg)
    leans: dict[frozenset[Cell], dict[_Leg, tuple[complex, float]]] = {}
    for route in routes:
        pairs, legs = list(pairwise(route.line.cells)), list(pairwise(route.visits))
        ways = [0, *(unit(centre_of(end) - centre_of(start)) for start, end in pairs), 0]
        is_shared = [len(users[frozenset(pair)]) > 1 for pair in pairs]
        for stretch in (list(run) for shared, run in groupby(range(len(pairs)), is_shared.__getitem__) if shared):
            first, last = stretch[0] + 1, stretch[-1] + 1
            lean = (ways[last + 1] / ways[last] - ways[first - 1] / ways[first]).imag  # to its right
            for at in stretch:
                leans.setdefault(frozenset(pairs[at]), {})[legs[at]] = ways[at + 1], lean
    lanes: dict[_Leg, complex] = {}
    for here in leans.values():
        way, _ = next(iter(here.values()))
        rightness = {leg: lean * (own / way).real for leg, (own, lean) in here.items()}
        across = 1j * way * min(_LANE, _WIDEST_LANES / len(here))
        for at, leg in enumerate(sorted(here, key=rightness.__getitem__)):
            lanes[leg] = across * (at - (len(here) - 1) / 2)
    return lanes


def _bends(route: _Route, shared: set[Cell], lanes: dict[_Leg, complex]) -> list[tuple[complex, ...]]:
    """The line's points in each of its cells."""
    cells, legs, bends = route.line.cells, list(pairwise(route.visits)), []
    is_loop = cells[0] == cells[-1]
    for at, cell in enumerate(cells):
        sides = [(cells[at - 1], legs[at - 1])] if at else [(cells[-2], legs[-1])] * is_loop
        sides += [(cells[at + 1], legs[at])] if at < len(legs) else [(cells[1], legs[0])] * is_loop
        centre, asides = centre_of(cell), [lanes[leg] for _, leg in sides if leg in lanes]
        if asides:
            bends.append(tuple(centre + each for each in _meeting(asides[0], asides[-1])))
        elif cell in shared and cell not in route.ends:
            bends.append(tuple(centre + _SHORT * unit(centre_of(other) - centre) for other, _ in sides))
        else:
            bends.append((centre,))
    return bends


def _meeting(one: complex, other: complex) -> tuple[complex, ...]:
    """Where two lanes join, given how far aside each lies."""
    if abs(turn := (one.conjugate() * other).imag) < 1e-6:
        return tuple(dict.fromkeys((one, other)))
    return (1j * (one * abs(other) ** 2 - other * abs(one) ** 2) / turn,)


def _around(bends: Sequence[tuple[complex, ...]], at: int) -> tuple[complex, ...]:
    """The part of a line in one cell."""
    before = [bends[at][0] + (bend[-1] - bends[at][0]) * 0.4 for bend in bends[:at][-1:]]
    after = [bends[at][-1] + (bend[0] - bends[at][-1]) * 0.4 for bend in bends[at + 1 : at + 2]]
    return (*before, *bends[at], *after)


def _with_head(points: tuple[complex, ...], centre: complex) -> list[tuple[complex, ...]]:
    """An arrow's shaft and head. It stops short of `centre`, where a digit would hide it."""
    *shaft, tip = (point for point, _ in groupby(points))
    if not shaft:
        return []
    way = unit(tip - shaft[-1])
    tip -= way * max(0, _CLEAR_OF_DIGIT - abs(tip - centre))
    return [(*shaft, tip), chevron(tip, way, _HEAD, 0.75 * _HEAD)]


def _outside_its_ends(route: _Route, points: list[complex]) -> tuple[complex, ...]:
    """The line from the rim of one ring or diamond to that of the other."""
    for end in (route.line.cells[0], route.line.cells[-1]):
        if badge := route.ends.get(end):
            while len(points) > 2 and is_hollow_at(badge, points[1]):
                del points[0]
            along = (points[0] + (points[1] - points[0]) * step / _TRIM_STEPS for step in range(_TRIM_STEPS))
            points[0] = next((point for point in along if not is_hollow_at(badge, point)), points[0])
        points.reverse()
    return tuple(points)
