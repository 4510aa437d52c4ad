"""So many rows whose places for a digit lie in as many columns, or the other way round."""

from collections.abc import Iterable, Iterator
from functools import partial

from gridlens.tutor import views
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import members, small_unions, tight_sets
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, agreeing


def fish(position: Position, counts: Iterable[int]) -> Iterator[Deduction]:
    board = position.board
    for count in counts:
        for digit, _ in position.view(views.stranded):
            for by_row in True, False:
                for base, cover in tight_sets(_crossings(board, position.planes[digit], by_row), count):
                    yield _fish(position, digit, base, cover, by_row)


def finned_fish(position: Position, count: int) -> Iterator[Deduction]:
    """Without the places that some cell sees, `count` lines are left with fewer crossing lines than that."""
    board = position.board
    for digit, targets in position.view(views.stranded):
        for target in members(targets):
            row, column = divmod(target, board.size)
            unseen = position.planes[digit] & ~board.peers[target] ^ 1 << target
            for by_row, crossing in (True, column), (False, row):
                for base, cover in small_unions(_crossings(board, unseen, by_row), count, count - 1):
                    if cover.bit_count() == count - 1:
                        yield _fish(position, digit, base, cover | 1 << crossing, by_row)


def _crossings(board: Bitboard, plane: int, by_row: bool) -> tuple[int, ...]:
    """For each row the columns where the plane has a cell, or for each column the rows."""
    crossings = [0] * board.size
    for cell in members(plane):
        row, column = divmod(cell, board.size)
        crossings[row if by_row else column] |= 1 << (column if by_row else row)
    return tuple(crossings)


def _fish(position: Position, digit: int, base: int, cover: int, by_row: bool) -> Deduction:
    board, plane, shift = position.board, position.planes[digit], digit * position.board.area
    along, across = (board.rows, board.columns) if by_row else (board.columns, board.rows)
    bases, covers = [along[at] for at in members(base)], [across[at] for at in members(cover)]
    based, covered = board.covered(bases), board.covered(covers)
    fins = plane & based & ~covered
    remove = (plane & covered & ~based & board.seeing(fins)) << shift
    tell = partial(_tell, digit, bases, covers, fins, remove)
    return Deduction(tell, (based & ~covered & ~fins) << shift, remove)


def _tell(digit: int, bases: list[int], covers: list[int], fins: int, remove: int, words: Words) -> Telling:
    board, name = words.board, words.digit(digit)
    cells = board.covered(bases) & words.position.planes[digit]
    crossing = words.houses(covers)
    text = f"in {words.houses(bases)}, {name} can only go in {crossing}"
    if fins:
        text += (
            f", or in the {agreeing(fins, 'fin', 'fins')} {words.cells(fins)}. Either {agreeing(fins, 'the', 'a')} fin "
            f"is {name}, or these lines take every {name} of {crossing}. "
            f"Either way, {words.struck(remove, fins << digit * board.area)}."
        )
    else:
        text += f". These lines then take every {name} of {crossing}, so {words.struck(remove)}."
    return Telling(text, words.houses(bases), cells, cells << digit * board.area)
