"""Where houses overlap: locked candidates, and a jigsaw's leftovers."""

from collections.abc import Iterator
from functools import partial

from gridlens.tutor import views
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.glossary import topic
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words

_MOST_LEFTOVERS = 5


def locked_candidates(position: Position, in_blocks: bool) -> Iterator[Deduction]:
    """A digit leaves the cells that see all its places in a house."""
    board, planes = position.board, position.planes
    for house in sorted(board.blocks) if in_blocks else board.lines:
        for digit, places in enumerate(position.view(views.places)[house]):
            if places and (seen := board.seeing(places) & planes[digit]):
                shift, tell = digit * board.area, partial(_tell_locked, house, digit, places, seen)
                yield Deduction(tell, (board.houses[house] ^ places) << shift, seen << shift)


def _tell_locked(house: int, digit: int, places: int, seen: int, words: Words) -> Telling:
    board, name = words.board, words.digit(digit)
    other = board.house_holding(places | seen)
    text = f"in {words.house(house)}, {name} can only go in {words.cells(places, 'or')}"
    verb, shown = words.seeing(seen, places), None
    if other is None:
        shown = topic("shared neighbour", board) if "touch" in verb else None
        why = words.aside(seen << digit * board.area, places << digit * board.area)
        text += f". {words.cells(seen)} {verb} each of those{why}, and so can't be {name}."
    else:
        outcome = words.cleared(seen << digit * board.area, words.house(other))
        text += f". That is also the {name} of {words.house(other)}, so {outcome}."
        both = board.houses[house] | board.houses[other]
        if board.squares and all(both & ~square.cells for square in board.squares):
            shown = topic("linked grids", board)
    return Telling(text, words.house(house), board.houses[house], places << digit * board.area, topic=shown)


def law_of_leftovers(position: Position) -> Iterator[Deduction]:
    board = position.board
    for lines, regions, *parts in board.recall("leftovers", partial(_leftovers, board)):
        for source, other in parts, parts[::-1]:
            held = board.digits_of(source * board.stack & position.possible)
            if remove := position.within(other) & ~board.candidates(other, held):
                tell = partial(_tell_leftovers, lines, regions, source, remove)
                yield Deduction(tell, board.candidates(source, board.digits_of(remove)), remove)


def _leftovers(board: Bitboard) -> list[tuple[tuple[int, ...], list[int], int, int]]:
    """Runs of lines with as many regions, the cells that only the lines have, and those that only the regions have."""
    found = []
    for lines in board.runs() if board.regions else ():
        band = board.covered(lines)
        by_overlap = sorted(board.regions, key=lambda region: -(board.houses[region] & band).bit_count())
        regions = sorted(by_overlap[: len(lines)])
        covered = board.covered(regions)
        are_equal = len(regions) == len(lines) and board.are_apart(lines) and board.are_apart(regions)
        if are_equal and 0 < (band & ~covered).bit_count() <= _MOST_LEFTOVERS:
            found.append((lines, regions, band & ~covered, covered & ~band))
    return sorted(found, key=lambda each: (each[2].bit_count(), len(each[0])))


def _tell_leftovers(lines: tuple[int, ...], regions: list[int], source: int, remove: int, words: Words) -> Telling:
    board = words.board
    band, covered = board.covered(lines), board.covered(regions)
    inside, outside = band & ~covered, covered & ~band
    text = (
        f"{words.houses(lines)} {'holds' if len(lines) == 1 else 'hold'} the same digits as {words.houses(regions)}. "
        f"Take away the cells that they share, and {words.cells(inside)} must match {words.cells(outside)}. "
        f"There is no {words.digits(board.digits_of(remove), 'or')} for {words.cells(source, 'or')}, "
        f"so {words.struck(remove)}."
    )
    return Telling(text, words.houses(lines), inside | outside, words.position.within(source))
