"""A candidate is too large or too small for its cage, whatever the other cells take."""

from collections.abc import Iterator
from functools import partial

from gridlens.tutor import cage_words
from gridlens.tutor.areas import Fold, folded
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import bitset_of, first, members
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.techniques.cages import Subject
from gridlens.tutor.words import Words, agreeing


def cage_range(position: Position) -> Iterator[Deduction]:
    for cage in position.board.cages:
        if (cage.cells & position.empty).bit_count() > 2:
            yield from out_of_range(position, cage, partial(cage_words.named, clue=cage))


def out_of_range(position: Position, clue: Clue, subject: Subject) -> Iterator[Deduction]:
    if clue.op != "+" and (clue.op != "*" or clue.inverse):
        return
    key = "range", clue, position.within(clue.cells), clue.cells & position.empty
    for cell, least, remove in position.board.recall(key, partial(_beyond_reach, position, clue)):
        tell, claim = partial(_tell, clue, cell, least, remove, subject), partial(_beyond, clue, cell, least)
        yield Deduction(tell, position.gone_from(clue.cells ^ 1 << cell), remove, claim=claim)


def _beyond_reach(position: Position, clue: Clue) -> list[tuple[int, bool, int]]:
    cells = members(clue.cells & position.empty)
    return [(c, least, out) for c in cells for least in (True, False) if (out := _beyond(clue, c, least, position))]


def _beyond(clue: Clue, cell: int, least: bool, position: Position) -> int:
    """A cell's candidates that overshoot with the others at their least, or fall short with them at their most."""
    op: Fold = "+" if clue.op == "+" else "*"
    others = [*_extremes(position, clue, cell, least), *position.values_in(clue.cells)]
    sign = -1 if clue.inverse >> cell & 1 else 1
    area = position.board.area
    made = {each: folded(op, [*others, sign * (each // area + 1)]) for each in members(position.within(1 << cell))}
    return bitset_of(each for each, total in made.items() if (total > clue.target if least else total < clue.target))


def _extremes(position: Position, clue: Clue, cell: int, least: bool) -> list[int]:
    """What each other empty cell gives at the extreme, negative if it is subtracted."""
    extremes = []
    for other in members(clue.cells & position.empty ^ 1 << cell):
        digits, is_inverse = position.options[other], bool(clue.inverse >> other & 1)
        value = first(digits) + 1 if least != is_inverse else digits.bit_length()
        extremes.append(-value if is_inverse else value)
    return extremes


def _tell(clue: Clue, cell: int, least: bool, remove: int, subject: Subject, words: Words) -> Telling:
    others, extremes = clue.cells & words.position.empty ^ 1 << cell, _extremes(words.position, clue, cell, least)
    sign = "+" if clue.op == "+" else "×"
    shown = "".join((sign if value > 0 else "−") + words.value(abs(value)) for value in extremes).removeprefix(sign)
    reach = folded("+" if clue.op == "+" else "*", extremes)
    text = (
        f"in {subject(words).removesuffix(',')}, {words.cells(others)} {agreeing(others, 'gives', 'give')} at "
        f"{'least' if least else 'most'} {shown} = {str(reach).replace('-', '−')}. So {words.struck(remove)}: "
        f"that would {'overshoot' if least else 'fall short of'} {clue.target}."
    )
    return Telling(text, words.cage_place(clue), clue.cells, words.position.within(others))
