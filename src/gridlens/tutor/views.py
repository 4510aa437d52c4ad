"""What several techniques start from: a position's places and strong links. Ask for them through `Position.view`."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations

from gridlens.tutor.bitboard import Bitboard, Need
from gridlens.tutor.bitsets import bitset_of, members, small_unions, union
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Strong

Kind = Callable[[Position], list[Strong]]
AlmostLocked = tuple[Need, list[tuple[int, int]]]
"""Cells of one house with one more candidate digit than there are cells, and for each digit its candidates in them
and those that clash with all of these."""

_MOST_CELLS_ALMOST_LOCKED = 5


def places(position: Position) -> list[tuple[int, ...]]:
    """For each house and digit, the cells where it can go."""
    planes = position.planes
    return [tuple([plane & cells for plane in planes]) for cells in position.board.houses]


def possible_digits(position: Position) -> list[int]:
    return [digits or position.digits_at(cell) for cell, digits in enumerate(position.options)]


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
    if not board.is_square:
        return plane  # The search would cost more than it spares.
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


def _links_of(needs: list[Need], live: int) -> list[Strong]:
    pairs = [(both, need) for need in needs if (both := need.scope & live).bit_count() == 2]
    return [Strong(both & -both, both & (both - 1), need) for both, need in pairs]


def plain_links(position: Position) -> list[Strong]:
    """The cells with two candidates, and the digits with two places in a house."""
    return _links_of(position.board.needs, position.live)


def cell_links(position: Position) -> list[Strong]:
    return _links_of(position.board.needs[: position.board.area], position.live)


def decisive(position: Position) -> int:
    """The candidates whose removal leaves a single."""
    return union(link.start | link.end for link in position.view(plain_links))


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
    need, shift = Need(board.houses[house] << digit * board.area, house), digit * board.area
    halves = (part for part in parts if any(not cells & ~part & ~other for other in crossing))
    return [Strong(part << shift, (cells ^ part) << shift, need) for part in halves]


def almost_locked_sets(position: Position) -> list[AlmostLocked]:
    """Smallest first. A cell with two candidates is left to `cell_links`."""
    board, found = position.board, {}
    for house, cells in enumerate(board.houses):
        key = "almost locked", house, position.within(cells)
        for need, nodes in board.recall(key, partial(_almost_locked_in, position, house)):
            found[need.almost_locked] = need, nodes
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
                need = Need(cells * board.stack, house, cells)
                found.append((need, [(node, board.clashing(node)) for node in nodes]))
    return found


def almost_locked_links(position: Position) -> list[Strong]:
    """Such a set can do without only one of its digits."""
    live = position.live
    return [
        Strong(start, end, need)
        for need, nodes in position.view(almost_locked_sets)
        for start, end in combinations([node for node, kills in nodes if kills & live], 2)
    ]


def links_by_digit(position: Position, *kinds: Kind) -> Iterator[list[Strong]]:
    """For each stranded digit, the links between its places."""
    for digit, _ in position.view(stranded):
        plane = position.board.all_cells << digit * position.board.area
        yield [link for kind in kinds for link in position.view(kind) if link.start & plane and link.end & plane]


def needed_by(position: Position, links: Iterable[Strong]) -> int:
    return union(link.need.scope for link in links) & ~position.live
