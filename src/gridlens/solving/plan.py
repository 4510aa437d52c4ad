"""Who enforces which constraint: the layout's masks take all that they can, and sieves the rest."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import ne
from typing import NamedTuple

from gridlens.model import Allowed, Board, Cell, Constraint, Different, House, Pattern, Problem, Relation, Rule
from gridlens.model.problem import constraints_of
from gridlens.solving.layout import Groups, Layout

_MAX_HOUSES_PER_CELL = 8
"""On average. Each house lengthens every mask, so further ones only forbid repeats."""
_shared_layout = lru_cache(maxsize=8)(Layout)
"""Built once for all the puzzles that have the same houses."""


class Plan(NamedTuple):
    layout: Layout
    start: int
    """The board before the givens, or 0 if the rules can't be met."""
    peers: list[int]
    """For each cell, a bit for every cell that must differ from it."""
    sieved: tuple[Constraint, ...]
    """The constraints that the layout doesn't enforce."""
    houses: tuple[House, ...]


def plan_of(problem: Problem) -> Plan:
    return _plan(problem.board, problem.all_rules)


def only_forbids_repeats(constraint: Constraint) -> bool:
    return isinstance(constraint, Different) or (isinstance(constraint, Relation) and constraint.allows is ne)


@lru_cache(maxsize=8)
def _plan(board: Board, rules: tuple[Rule, ...]) -> Plan:
    allowed: dict[Cell, int] = {}
    groups: list[Constraint] = []
    relations, sieved = [], []
    for each in constraints_of(board, rules):
        if only_forbids_repeats(each):
            groups.append(each)
        elif isinstance(each, Relation):
            relations.append(each)
        elif isinstance(each, Allowed):
            allowed[each.cells[0]] = allowed.get(each.cells[0], -1) & sum(1 << value - 1 for value in each.values)
        else:
            sieved.append(each)
            groups += [each] * (isinstance(each, Pattern) and each.is_distinct)
    layout = _shared_layout(board, *_houses_and_others(groups, allowed, board))
    start, peers = layout.start, list(layout.peers)
    if any(len(group.cells) > board.digits for group in groups):
        start = 0
    for cell, values in allowed.items():
        start &= ~(layout.of_cell[layout.number_of[cell]] & layout.of_values[layout.every_value & ~values])
    for each in (*relations, *sieved):
        if each.is_distinct:
            numbers = [layout.number_of[cell] for cell in each.cells]
            members = sum([1 << number for number in numbers])
            for number in numbers:
                peers[number] |= members
    houses = tuple(each for each in groups if isinstance(each, House))
    return Plan(_with_relations(layout, relations) if relations else layout, start, peers, tuple(sieved), houses)


def _houses_and_others(groups: list[Constraint], allowed: dict[Cell, int], board: Board) -> tuple[Groups, Groups]:
    """Cells that differ are a house if they are as many as their values, as in any region of a Suguru."""
    houses: dict[frozenset[Cell], tuple[Cell, ...]] = {}
    others, room = [], _MAX_HOUSES_PER_CELL * len(board.cells)
    for group in groups:
        cells, count = group.cells, len(group.cells)
        is_full = isinstance(group, House) or count == board.digits
        if is_full or (allowed and count < board.digits and all(allowed.get(cell, -1) >> count == 0 for cell in cells)):
            if (members := frozenset(cells)) in houses:
                continue
            if (room := room - count) >= 0:
                houses[members] = cells
                continue
        others.append(cells)
    return tuple(houses.values()), tuple(others)


def _with_relations(shared: Layout, relations: Iterable[Relation]) -> Layout:
    """Two options that a relation doesn't allow together become rivals."""
    layout = shared.with_own_placing()
    partners: dict[tuple[int, Callable[[int, int], bool], bool], int] = defaultdict(int)
    for cells, allows in dict.fromkeys((each.cells, each.allows) for each in relations):
        first, second = map(layout.number_of.__getitem__, cells)
        partners[first, allows, True] |= layout.of_cell[second]
        partners[second, allows, False] |= layout.of_cell[first]
    for (cell, allows, is_first), bits in partners.items():
        layout.related_guards |= 1 << layout.field_of(cell) - 1
        for option, banned in enumerate(_banned_by(allows, is_first, layout.size), cell * layout.size):
            layout.placing[option] ^= layout.placing[option] & bits & layout.of_values[banned]
    return layout


@lru_cache(maxsize=1024)
def _banned_by(allows: Callable[[int, int], bool], is_first: bool, size: int) -> list[int]:
    """For each value of one cell of a pair, the set of those that the other can't have."""
    values = range(1, size + 1)
    return [sum(1 << b - 1 for b in values if not (allows(a, b) if is_first else allows(b, a))) for a in values]
