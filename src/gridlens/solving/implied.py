"""Sums that a puzzle doesn't print but its house totals imply: a solver's "innies" and "outies"."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gridlens.model import Arithmetic, Cell, House, Problem

_MAX_SCATTERED_CELLS = 4
"""A sum over more cells than this says too little, unless they share a house."""


def implied_sums(puzzle: Problem) -> list[Arithmetic]:
    """Sums that every solution obeys. Their values may repeat, and their cells may be in other sums."""
    sums = list(_separate_sums(puzzle))
    if not sums:
        return []
    digits, houses = puzzle.board.digits, [frozenset(house.cells) for house in puzzle.houses]
    implied: dict[tuple[frozenset[Cell], int], None] = {}
    for area in (*houses, *_unions(puzzle.houses)):
        for cells, total in _leftovers(area, len(area) * (digits + 1) // 2, sums):
            if len(cells) <= _MAX_SCATTERED_CELLS or (len(cells) < digits and any(map(cells.issubset, houses))):
                implied[cells, total] = None
    unprinted = ((cells, total) for cells, total in implied if cells and (cells, total) not in sums)
    return [Arithmetic("an implied sum", tuple(sorted(cells)), "+", total) for cells, total in unprinted]


def _separate_sums(puzzle: Problem) -> Iterator[tuple[frozenset[Cell], int]]:
    """The printed sums, less any that overlaps an earlier one."""
    taken: set[Cell] = set()
    for each in puzzle.constraints:
        if isinstance(each, Arithmetic) and (each.op == "+" or len(each.cells) == 1) and taken.isdisjoint(each.cells):
            taken.update(each.cells)
            yield frozenset(each.cells), each.target


def _unions(houses: Sequence[House]) -> Iterator[frozenset[Cell]]:
    """Runs of rows or columns, and pairs of boxes or regions, where they don't overlap."""
    rows, columns, blocks = (
        [frozenset(house.cells) for house in houses if house.family in families]
        for families in (["row"], ["column"], ["box", "region"])
    )
    runs = (lines[a : b + 1] for lines in (rows, columns) for a, b in combinations(range(len(lines)), 2))
    for parts in (*runs, *combinations(blocks, 2)):
        area = parts[0].union(*parts[1:])
        if len(area) == len(parts) * len(parts[0]):
            yield area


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
