"""The grid, with its walls, its dashed cages and their clues."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from gridlens.drawing.legend import blocks_of, clues_of, shapes_of
from gridlens.drawing.primitives import (
    DIGIT_HEIGHT,
    DIGIT_WIDTH,
    Label,
    Primitive,
    Stroke,
    centre_of,
    corner_of,
    fitting,
)
from gridlens.model import Cell, Problem
from gridlens.model.shapes import Badge, Line, Outline, Sign, Tiles

TILE_INSET = 0.14
_THIN, _TILE, _HEAVY, _FRAME, _INSET = 0.016, 0.03, 0.06, 0.075, 0.1
_CLEAR_OF_CIRCLE = 0.21


def walls(problem: Problem) -> Iterator[Primitive]:
    board, outlines, tiles = problem.board, shapes_of(problem, Outline), shapes_of(problem, Tiles)
    ruled = () if tiles else (*board.cells, *blocks_of(problem))
    for cell in (cell for each in tiles for cell in each.cells):
        yield Stroke(trace((cell,), TILE_INSET)[0], _TILE, "print")
    for axis in (0, 1):  # the outlines of every other row, and of every other column, are the whole grid
        yield from outlined(tuple(cell for cell in ruled if cell[axis] % 2), _THIN, "grid")
    for outline in outlines:
        if not outline.dashed and outline.cells != board.cells:
            yield from outlined(outline.cells, _HEAVY, "print")
    yield from outlined(ruled, _FRAME, "print")
    yield from _dashes_and_clues(problem, [outline.cells for outline in outlines if outline.dashed])


def _dashes_and_clues(problem: Problem, areas: list[tuple[Cell, ...]]) -> Iterator[Primitive]:
    """An outline leaves a gap for the clue at its first corner, and runs further in than those that it overlaps."""
    clues, circled = clues_of(problem), {max(sign.cells) for sign in shapes_of(problem, Sign) if len(sign.cells) > 2}
    indents = {cell: _CLEAR_OF_CIRCLE * (cell in circled) for cell in clues}
    sizes = {cell: fitting(text, 0.82 - indents[cell], 0.25) for cell, text in clues.items() if text}
    depths: dict[Cell, int] = {}
    for cells in areas:
        depth = 1 + max(depths.get(cell, -1) for cell in cells)
        depths |= dict.fromkeys(cells, depth)
        first, *others = trace(cells, _INSET + 0.05 * (depth % 3))
        if size := sizes.get(cell := min(cells)):
            start = first[0] + indents[cell] + DIGIT_WIDTH * size * len(clues[cell])
            first = (start, *first[1:-1], first[0] + 0.8j * size)
        yield from (Stroke(points, _THIN, "print", "dashed") for points in (first, *others))
    crossed = cells_with_dark_lines(problem)
    for cell, size in sizes.items():
        top = corner_of(cell) + indents[cell] + (0.07 + 0.075j if cell in depths else 0.09 + 0.1j)
        if cell in crossed:
            start, length = top + DIGIT_HEIGHT * size * (0.5 + 0.5j), DIGIT_WIDTH * size * (len(clues[cell]) - 1)
            yield Stroke((start - 0.01, start + length), 0.95 * size, "paper", "round")
        baseline = top + DIGIT_HEIGHT * size * 1j
        yield Label(clues[cell], baseline, size, "print", bold=cell not in depths, centred=False)


def cells_with_dark_lines(problem: Problem) -> set[Cell]:
    """Small print there needs some paper behind it."""
    thin = (line.cells for line in shapes_of(problem, Line) if line.style != "broad")
    return set().union(*thin, *(badge.cells for badge in shapes_of(problem, Badge) if badge.form != "bulb"))


def outlined(cells: tuple[Cell, ...], width: float, ink: str) -> list[Stroke]:
    return [Stroke(points, width, ink) for points in trace(cells, 0)]


@lru_cache(maxsize=256)
def trace(cells: Collection[Cell], inset: float) -> tuple[tuple[complex, ...], ...]:
    """Each boundary as a closed loop of corners, `inset` inside it. The first starts at the first cell's top left."""
    centres = dict.fromkeys(map(centre_of, sorted(cells)))
    sides = dict.fromkeys(
        (centre, out) for centre in centres for out in (-1, -1j, 1, 1j) if centre + out not in centres
    )
    loops = []
    while sides:  # walk clockwise, cell by cell, with the outside on the left hand
        (centre, out), corners = next(iter(sides)), []
        while (centre, out) in sides:
            del sides[centre, out]
            ahead = out * 1j
            if centre + ahead not in centres:
                corners.append(centre + (out + ahead) * (0.5 - inset))
                out = ahead
            elif centre + ahead + out in centres:
                corners.append(centre + out * (0.5 - inset) + ahead * (0.5 + inset))
                centre, out = centre + ahead + out, -ahead
            else:
                centre += ahead
        loops.append((*corners, corners[0]))
    return tuple(loops)
