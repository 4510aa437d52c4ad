"""What a link merely draws. It may repeat a rule, or be one that only the written rules explain."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from gridlens.errors import GridlensError
from gridlens.formats.labels import rules_in_prose
from gridlens.model import RULES, Cell, Grid, Puzzle, Rule, make_rule
from gridlens.model.shapes import Line, Pointer, Shape, Twins

_MOST_LINES = 200
"""More than any puzzle draws. Each is tried as several rules."""


class Sketch(NamedTuple):
    words: str
    """What a note calls its sort."""
    cells: tuple[Cell, ...]
    colour: str = ""
    """Only a line has one."""


def unexplained(sketches: Sequence[Sketch], puzzle: Puzzle) -> list[Sketch]:
    """Those that don't lie on the very cells of some rules."""
    if not (sketches := [sketch for sketch in sketches if sketch.cells]):
        return []
    bare = replace(puzzle, diagonal=False, cages=(), rules=())
    shapes = set(puzzle.shapes) - set(bare.shapes)
    areas: dict[Cell, set[frozenset[Cell]]] = {}
    for area in (frozenset(cells) for shape in shapes for cells in _areas_of(shape)):
        areas.setdefault(min(area), set()).add(area)
    steps = {frozenset(step) for shape in shapes if isinstance(shape, Line) for step in pairwise(shape.cells)}

    def is_explained(sketch: Sketch) -> bool:
        cells = frozenset(sketch.cells)
        inside = [area for cell in cells for area in areas.get(cell, ()) if area <= cells]
        if sketch.colour and len(cells) > 1:
            return cells in inside or steps.issuperset(map(frozenset, pairwise(sketch.cells)))
        return cells == frozenset().union(*inside)

    return [sketch for sketch in sketches if not is_explained(sketch)]


def _areas_of(shape: Shape) -> list[tuple[Cell, ...]]:
    if isinstance(shape, Twins):
        return [shape.area, shape.copy]
    return [(shape.cell,)] if isinstance(shape, Pointer) else [shape.cells] if hasattr(shape, "cells") else []


def confirmed_lines(sketches: Sequence[Sketch], puzzle: Puzzle, text: str, solution: Grid) -> Iterator[Rule]:
    """The lines of a colour are a rule if the text names it, and it is the only one that the solution obeys on all.

    No wrong answer can come of it, as only the stored solution is ever accepted.
    """
    names = [name for name in rules_in_prose(text) if name in RULES and RULES[name].placement == "line"]
    lines = [sketch for sketch in sketches if sketch.colour and len(sketch.cells) > 1]
    for colour in dict.fromkeys(line.colour for line in lines) if len(lines) <= _MOST_LINES else ():
        fitting = []
        for name in names:
            with suppress(GridlensError):
                rules = tuple(make_rule(name, cells=line.cells) for line in lines if line.colour == colour)
                fitting += [rules] * replace(puzzle, cages=(), rules=rules).is_solved_by(solution)
        yield from fitting[0] if len(fitting) == 1 else ()
