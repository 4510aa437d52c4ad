"""Facts about a position that several techniques start from. Ask for them through `Position.view`."""

from functools import partial

from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, members, union
from gridlens.tutor.position import Position


def places(position: Position) -> list[tuple[int, ...]]:
    """For each house and digit, the cells where it can go."""
    planes = position.planes
    return [tuple([plane & cells for plane in planes]) for cells in position.board.houses]


def two_digit_cells(position: Position) -> int:
    return bitset_of(cell for cell, digits in enumerate(position.options) if digits.bit_count() == 2)


def decisive(position: Position) -> int:
    """The candidates whose removal leaves a single."""
    area = position.board.area
    return position.within(position.view(two_digit_cells)) | union(
        cells << digit * area
        for house in position.view(places)
        for digit, cells in enumerate(house)
        if cells.bit_count() == 2
    )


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
