"""The strong links of a position, kind by kind. Ask for them through `Position.view`."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gridlens.tutor import views
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, union
from gridlens.tutor.position import Position
from gridlens.tutor.tight_sets import small_unions
from gridlens.tutor.webs import Ground, Strong

_MOST_CELLS_ALMOST_LOCKED = 5


class AlmostLocked(NamedTuple):
    """Cells of one house with one more candidate digit than there are cells."""

    ground: Ground
    nodes: list[tuple[int, int]]
    """For each digit its candidates in the set, and those that clash with all of them."""


def in_cells(position: Position) -> list[Strong]:
    links = []
    for cell in members(position.view(views.two_digit_cells)):
        both = position.within(1 << cell)
        links.append(Strong(both & -both, both & (both - 1), Ground(position.board.stack << cell)))
    return links


def in_houses(position: Position) -> list[Strong]:
    board, links = position.board, []
    for house, places in enumerate(position.view(views.places)):
        for digit, cells in enumerate(places):
            if cells.bit_count() == 2:
                both = cells << digit * board.area
                ground = Ground(board.houses[house] << digit * board.area, house)
                links.append(Strong(both & -both, both & (both - 1), ground))
    return links


def between_groups(position: Position) -> list[Strong]:
    """A digit's places in a house, where they fall into two parts that each lie in one more house."""
    board, links = position.board, []
    for house, places in enumerate(position.view(views.places) if board.blocks else ()):
        for digit, cells in enumerate(places):
            if cells.bit_count() > 2:
                shift = digit * board.area
                for part in board.recall(("halves", house, cells), partial(_halves, board, house, cells)):
                    ground = Ground(board.houses[house] << shift, house)
                    links.append(Strong(part << shift, (cells ^ part) << shift, ground))
    return links


def _halves(board: Bitboard, house: int, cells: int) -> list[int]:
    crossing = [other for other in board.houses if other & cells and other != board.houses[house]]
    parts = {cells & other for other in crossing if cells & ~other}
    return sorted(part for part in parts if any(not cells & ~part & ~other for other in crossing))


def almost_locked_sets(position: Position) -> list[AlmostLocked]:
    """Smallest first. A cell with two candidates is left to `in_cells`."""
    board, found = position.board, {}
    for house, cells in enumerate(board.houses):
        key = "almost locked", house, position.within(cells)
        for each in board.recall(key, partial(_almost_locked_in, position, house)):
            found[each.ground.almost_locked] = each
    return [found[cells] for cells in sorted(found, key=int.bit_count)]


def _almost_locked_in(position: Position, house: int) -> list[AlmostLocked]:
    board = position.board
    empty = members(board.houses[house] & position.empty)
    options = [position.options[cell] for cell in empty]
    found = []
    # All the cells but one are almost locked too, but say no more than that one cell does.
    for count in range(2, min(_MOST_CELLS_ALMOST_LOCKED, len(empty) - 2) + 1):
        for chosen, digits in small_unions(options, count, count + 1):
            if digits.bit_count() > count:
                cells = bitset_of(empty[at] for at in members(chosen))
                nodes = [(cells & position.planes[digit]) << digit * board.area for digit in members(digits)]
                ground = Ground(cells * board.stack, house, cells)
                found.append(AlmostLocked(ground, [(node, board.clashing(node)) for node in nodes]))
    return found


def in_almost_locked_sets(position: Position) -> list[Strong]:
    """Such a set can do without only one of its digits."""
    live = position.live
    return [
        Strong(start, end, ground)
        for ground, nodes in position.view(almost_locked_sets)
        for start, end in combinations([node for node, kills in nodes if kills & live], 2)
    ]


def of_digit(position: Position, links: list[Strong], digit: int) -> list[Strong]:
    return [link for link in links if first(link.start) // position.board.area == digit]


def needed_by(position: Position, links: Iterable[Strong]) -> int:
    return union(link.ground.scope for link in links) & ~position.live
