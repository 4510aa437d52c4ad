"""Cages that a puzzle doesn't print but its house totals imply: a solver's "innies" and "outies"."""

from collections.abc import Iterator
from itertools import combinations

from gridlens.model import Cage, Cell, Puzzle

_MAX_SCATTERED_CELLS = 4
"""A sum over more cells than this says too little, unless they share a house."""


def implied_cages(puzzle: Puzzle) -> list[Cage]:
    """Sums that every solution obeys. Their values may repeat, and their cells may be in other cages."""
    sums = [(frozenset(cage.cells), cage.target) for cage in puzzle.cages if cage.op == "+" or len(cage.cells) == 1]
    if not sums:
        return []
    houses = [frozenset(house.cells) for house in puzzle.houses]
    implied: dict[tuple[frozenset[Cell], int], None] = {}
    for area in _areas(houses, puzzle):
        for cells, total in _leftovers(area, len(area) * (puzzle.size + 1) // 2, sums):
            if len(cells) <= _MAX_SCATTERED_CELLS or (len(cells) < puzzle.size and any(map(cells.issubset, houses))):
                implied[cells, total] = None
    return [Cage(tuple(sorted(cells)), "+", total) for cells, total in implied if cells and (cells, total) not in sums]


def _areas(houses: list[frozenset[Cell]], puzzle: Puzzle) -> Iterator[frozenset[Cell]]:
    """Unions of houses that don't overlap: each house, runs of rows or columns, and pairs of boxes."""
    size = puzzle.size
    yield from houses
    for lines in houses[:size], houses[size : 2 * size]:
        for first, last in combinations(range(size), 2):
            yield lines[first].union(*lines[first + 1 : last + 1])
    if puzzle.kind != "kenken":
        for one, other in combinations(houses[2 * size : 3 * size], 2):
            yield one | other


def _leftovers(
    area: frozenset[Cell], total: int, sums: list[tuple[frozenset[Cell], int]]
) -> Iterator[tuple[frozenset[Cell], int]]:
    """The cells of `area` that whole cages leave over, and those that cages covering it push out, with their sums."""
    inside = set(area)
    crossing: set[Cell] = set()
    crossing_total = 0
    for cells, target in sums:
        if cells <= area:
            inside -= cells
            total -= target
        elif not cells.isdisjoint(area):
            crossing |= cells
            crossing_total += target
    yield frozenset(inside), total
    if inside <= crossing:
        yield frozenset(crossing - inside), crossing_total - total
