"""A rule's reasoning is written once, and gives both eliminations and, where it leaves one digit, placements."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gridlens.tutor.bitsets import first, members
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words

_MOST_DIGITS_LEFT = 4


class Argument(NamedTuple):
    tell: Callable[[int, str, Words], Telling]
    """Is given the candidates that it must account for, and the clause to end with."""
    rules_out: Callable[[Position], int]
    """What it shows to be false in a position, whether or not that is still a candidate."""
    needs: int


Finder = Callable[[Position], list[Argument]]


def at_a_glance(tell: Callable[[int, str, Words], Telling], false: int) -> Argument:
    """One that holds on the empty board."""
    return Argument(tell, lambda _: false, needs=0)


def eliminations(position: Position, find: Finder) -> Iterator[Deduction]:
    for argument, false in position.view(_applied, find):
        remove = false & position.live
        yield Deduction(partial(_tell_removal, argument, remove), argument.needs, remove, claim=argument.rules_out)


def placements(position: Position, find: Finder) -> Iterator[Deduction]:
    board = position.board
    for argument, false in position.view(_applied, find):
        for cell in members(board.cells_of(false & position.live)):
            fitting = board.stack << cell & ~false
            if (fitting & position.live).bit_count() == 1:
                place, needs = first(fitting & position.live), argument.needs | fitting & ~position.live
                claim = partial(_only_fit, argument, cell, board.stack << cell & ~needs)
                yield Deduction(partial(_tell_placement, argument, place), needs, place=place, claim=claim)


def _applied(position: Position, find: Finder) -> list[tuple[Argument, int]]:
    return [(each, false) for each in find(position) if (false := each.rules_out(position)) & position.live]


def _only_fit(argument: Argument, cell: int, unneeded: int, position: Position) -> int:
    """The `unneeded` candidates count as still there, since the steps that removed them may be left out."""
    left = (position.within(1 << cell) | unneeded) & ~argument.rules_out(position)
    return left if left.bit_count() == 1 else 0


def _tell_removal(argument: Argument, remove: int, words: Words) -> Telling:
    return argument.tell(remove & words.live, words.struck(remove), words)


def _tell_placement(argument: Argument, place: int, words: Words) -> Telling:
    board, true, cell = words.board, 1 << place, place % words.board.area
    false = board.stack << cell & argument.rules_out(words.position)
    others, digit = board.stack << cell ^ false ^ true, words.digits(board.digits_of(true))
    if not others:
        outcome = words.true(true)
    elif others.bit_count() < _MOST_DIGITS_LEFT:
        fitting, gone = (words.digits(board.digits_of(each), "or") for each in (others | true, others))
        outcome = f"{words.cell(cell)} is {fitting}. It can't be {gone}{words.because(others)}, so it is {digit}"
    else:
        false &= words.position.live
        outcome = f"{words.denied(false)}. Its only other candidate is {digit}"
    telling = argument.tell(false, outcome, words)
    return telling._replace(uses=telling.uses | true)
