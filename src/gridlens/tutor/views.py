"""What several techniques start from: a position's places and strong links. Ask for them through `Position.view`."""

from collections.abc import Iterable
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, small_unions, union
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Ground, Strong

_MOST_CELLS_ALMOST_LOCKED = 5


def places(position: Position) -> list[tuple[int, ...]]:
    """For each house and digit, the cells where it can go."""
    planes = position.planes
    return [tuple([plane & cells for plane in planes]) for cells in position.board.houses]


def two_digit_cells(position: Position) -> int:
    return bitset_of(cell for cell, digits in enumerate(position.options) if digits.bit_count() == 2)


def stranded(position: Position) -> list[tuple[int, int]]:
    """Digits, each with the cells where it is part of no way to place all its copies.

    A pattern of one digit can remove nothing else, so this spares most of their searches.
    """
    board = position.board
    found = [board.recall(("stranded", plane), partial(_stranded_cells, board, plane)) for plane in position.planes]
    return [(digit, cells) for digit, cells in enumerate(found) if cells]


def _stranded_cells(board: Bitboard, plane: int) -> int:
    houses = [cells for cells in board.houses if cells & plane]
    unproved = plane
    for cell in members(plane):
        if unproved >> cell & 1:
            unproved &= ~_spread(board, plane, houses, cell)
    return unproved


def _spread(board: Bitboard, plane: int, houses: list[int], cell: int) -> int:
    """Cells of the plane, this one among them, that give each house one. Empty if there is no such set."""
    bit = 1 << cell
    houses = [cells for cells in houses if not cells & bit]
    if not houses:
        return bit
    board.check_time()
    plane &= ~board.peers[cell]
    for choice in members(min([cells & plane for cells in houses], key=int.bit_count)):
        if rest := _spread(board, plane, houses, choice):
            return rest | bit
    return 0


class AlmostLocked(NamedTuple):
    """Cells of one house with one more candidate digit than there are cells."""

    ground: Ground
    nodes: list[tuple[int, int]]
    """For each digit its candidates in the set, and those that clash with all of them."""


def cell_links(position: Position) -> list[Strong]:
    pairs = ((position.within(1 << cell), cell) for cell in members(position.view(two_digit_cells)))
    return [Strong(both & -both, both & (both - 1), Ground(position.board.stack << cell)) for both, cell in pairs]


def house_links(position: Position) -> list[Strong]:
    board, links = position.board, []
    for house, by_digit in enumerate(position.view(places)):
        for digit, cells in enumerate(by_digit):
            if cells.bit_count() == 2:
                both = cells << digit * board.area
                ground = Ground(board.houses[house] << digit * board.area, house)
                links.append(Strong(both & -both, both & (both - 1), ground))
    return links


def decisive(position: Position) -> int:
    """The candidates whose removal leaves a single."""
    return union(link.start | link.end for link in position.view(cell_links) + position.view(house_links))


def group_links(position: Position) -> list[Strong]:
    """A digit's places in a house, where they fall into two parts that each lie in one more house."""
    board, links = position.board, []
    for house, by_digit in enumerate(position.view(places) if board.blocks else ()):
        for digit, cells in enumerate(by_digit):
            if cells.bit_count() > 2:
                links += board.recall(("halves", house, digit, cells), partial(_halves, board, house, digit, cells))
    return links


def _halves(board: Bitboard, house: int, digit: int, cells: int) -> list[Strong]:
    crossing = [other for other in board.houses if other & cells and other != board.houses[house]]
    parts = sorted({cells & other for other in crossing if cells & ~other})
    ground, shift = Ground(board.houses[house] << digit * board.area, house), digit * board.area
    halves = (part for part in parts if any(not cells & ~part & ~other for other in crossing))
    return [Strong(part << shift, (cells ^ part) << shift, ground) for part in halves]


def almost_locked_sets(position: Position) -> list[AlmostLocked]:
    """Smallest first. A cell with two candidates is left to `cell_links`."""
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


def almost_locked_links(position: Position) -> list[Strong]:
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
