"""Says what a cage can still be, with just the facts about its cells that make it so."""

from collections import Counter
from collections.abc import Callable
from math import prod

from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import bitset_of, members
from gridlens.tutor.fillings import Fillings, combinations_for, fillings_among, fillings_of, lacking
from gridlens.tutor.words import Words, in_turn

_MOST_CELLS_STATED = 4


def choices(words: Words, clue: Clue) -> str:
    """Such as "as r1c1 is 1 or 4, the 9+ cage at r1c1 can only be 1+8 or 4+5"."""
    position = words.position
    left, filled = fillings_of(position, clue).combinations, Counter(position.values_in(clue.cells))
    lost = [each for each in combinations_for(words.board, clue) or () if each not in left and filled <= Counter(each)]
    text = f"{words.subject(clue)} can only be {words.combinations(clue, left)}"
    if filled and clue.op in ("+", "*"):
        rests = [tuple((Counter(each) - filled).elements()) for each in left]
        needed = sum(rests[0]) if clue.op == "+" else f"factor of {prod(rests[0])}"
        text = f"the {needed} that {words.cage(clue)} still needs can only be {words.combinations(clue, rests)}"
    if not lost:
        return text
    offered = words.board.digits_of(position.within(clue.cells))
    absent = [digits & ~offered for digits in lacking(position, clue, lost)]
    if all(absent):
        empty, digits = clue.cells & position.empty, words.digits(_hitting(absent), "or")
        cells = words.cells(empty) if empty.bit_count() <= _MOST_CELLS_STATED else "its empty cells"
        return f"as {cells} can't be {digits}, {text}"
    if facts := _facts(words, clue, lambda fillings: fillings.combinations == left):
        return f"as {facts}, {text}"
    return f"{text} with the candidates that are left"


def arrangements(words: Words, clue: Clue) -> str:
    """Such as "as r1c1 can't be 4, the 12× cage at r1c1 must have r1c1 and r1c2 as (2, 6), (3, 4) or (6, 2)"."""
    ways, empty = fillings_of(words.position, clue).ways, clue.cells & words.position.empty
    facts = _facts(words, clue, lambda fillings: fillings.exact and len(fillings.ways) == len(ways))
    text = f"{words.subject(clue)} must have {words.cells(empty)} as {words.arrangements(empty, ways)}"
    if facts:
        return f"as {facts}, {text}"
    return f"with the candidates that are left, {text}" if empty.bit_count() > _MOST_CELLS_STATED else text


def _hitting(sets: list[int]) -> int:
    """A few digits, of which each set has one."""
    chosen = []
    while sets:
        chosen.append(Counter(digit for each in sets for digit in members(each)).most_common(1)[0][0])
        sets = [each for each in sets if not each >> chosen[-1] & 1]
    return bitset_of(chosen)


def _facts(words: Words, clue: Clue, is_same: Callable[[Fillings], bool]) -> str:
    """The candidates of the cells that matter. Where it is shorter, only the missing digits that matter."""
    board, position = words.board, words.position
    empty, possible = members(clue.cells & position.empty), clue.cells * board.stack & position.possible
    if len(empty) > _MOST_CELLS_STATED:
        return ""
    mattering = []
    for cell in sorted(empty, key=lambda cell: -position.options[cell].bit_count()):
        if is_same(fillings_among(board, clue, possible | board.stack << cell)):
            possible |= board.stack << cell
        else:
            mattering.append(cell)
    facts, denied = [], 0
    for cell in sorted(mattering):
        for candidate in members(board.stack << cell & ~possible):
            if is_same(fillings_among(board, clue, possible | 1 << candidate)):
                possible |= 1 << candidate
        if (gone := board.stack << cell & ~possible).bit_count() < position.options[cell].bit_count():
            denied |= gone
        else:
            facts.append(f"{words.cell(cell)} is {words.digits(position.options[cell], 'or')}")
    return in_turn([*facts, words.denied(denied)] if denied else facts) if mattering else ""
