"""What a constraint that is neither a house nor a cage says about its own cells."""

from collections.abc import Iterator
from functools import partial

from gridlens.model import Allowed, Relation
from gridlens.tutor.bitboard import Condition
from gridlens.tutor.bitsets import bitset_of, first, members
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words


def unsupported_digits(position: Position, alone: bool) -> Iterator[Deduction]:
    """From the conditions on one cell, or on several. A limit travels up a line of them in one pass, then down."""
    conditions = [each for each in position.board.conditions if (len(each.order) == 1) == alone]
    forth = [(each, each.order[-1]) for each in conditions]
    for condition, cell in forth + [(each, cell) for each in conditions[::-1] for cell in each.order[:-1]]:
        if position.options[cell] and (remove := _kills(condition, position) & position.within(1 << cell)):
            needs, claim = position.gone_from(condition.cells ^ 1 << cell), partial(_kills, condition)
            yield Deduction(partial(_tell, condition, cell, remove), needs, remove, claim=claim)


def _kills(condition: Condition, position: Position) -> int:
    return fillings_of(position, condition).kills


def _tell(condition: Condition, cell: int, remove: int, words: Words) -> Telling:
    constraint, others = condition.constraint, condition.cells ^ 1 << cell
    if isinstance(constraint, Allowed):
        allowed = bitset_of(digit for digit in range(words.board.size) if digit + 1 in constraint.values)
        fact = f"allows only {words.digits(allowed, 'or')}"
    else:
        fact = f"says that {constraint.statement}" if isinstance(constraint, Relation) else "must be met"
        fact += "".join(f". {words.cell(other)} is {_options(words, other)}" for other in members(others))
    text = f"{constraint.name} {fact}, so {words.struck(remove)}."
    return Telling(text, words.cells(condition.cells), condition.cells, words.position.within(others))


def _options(words: Words, cell: int) -> str:
    digits = words.position.options[cell] or 1 << words.position.values_in(1 << cell)[0] - 1
    low, high = first(digits), digits.bit_length() - 1
    is_long_run = digits.bit_count() == high - low + 1 > 3
    return f"one of {words.digit(low)} to {words.digit(high)}" if is_long_run else words.digits(digits, "or")
