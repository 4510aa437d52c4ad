"""What a constraint that is neither a house nor a cage says about its own cells."""

from collections.abc import Iterator
from functools import partial
from operator import lt

from gridlens.model import Allowed, Relation
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, first, members
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, in_turn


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
        fact += "".join(f". {words.state(other)}" for other in members(others))
    text = f"{constraint.name} {fact}, so {words.struck(remove)}."
    return Telling(text, words.cells(condition.cells), condition.cells, words.position.within(others))


def rising_line(position: Position) -> Iterator[Deduction]:
    """All that follows from the order of three or more cells, such as a thermometer's."""
    for name, line in position.board.recall("rising lines", partial(_rising_lines, position.board)):
        if remove := _out_of_order(line, position):
            tell, claim = partial(_tell_rising, name, line, remove), partial(_out_of_order, line)
            yield Deduction(tell, position.gone_from(bitset_of(line)), remove, claim=claim)


def squeezed_cell(position: Position) -> Iterator[Deduction]:
    """A cell of such a line that has room for only one digit."""
    for name, line in position.board.recall("rising lines", partial(_rising_lines, position.board)):
        remove, needs = _out_of_order(line, position), position.gone_from(bitset_of(line))
        for cell in line:
            own = position.within(1 << cell)
            if own & remove and (own & ~remove).bit_count() == 1:
                tell, claim = partial(_tell_squeezed, name, line, cell), partial(_squeezed, line, cell)
                yield Deduction(tell, needs, place=first(own & ~remove), claim=claim)


def _squeezed(line: list[int], cell: int, position: Position) -> int:
    left = position.within(1 << cell) & ~_out_of_order(line, position)
    return left if left.bit_count() == 1 else 0


def _rising_lines(board: Bitboard) -> list[tuple[str, list[int]]]:
    lines: list[tuple[str, list[int]]] = []
    for each in board.conditions:
        if isinstance(each.constraint, Relation) and each.constraint.allows is lt:
            if lines and (lines[-1][0], lines[-1][1][-1]) == (each.constraint.name, each.order[0]):
                lines[-1][1].append(each.order[1])
            else:
                lines.append((each.constraint.name, each.order.copy()))
    return [(name, line) for name, line in lines if len(line) > 2]


def _limits(line: list[int], position: Position, upward: bool) -> dict[int, int]:
    """The least digit that each cell can have, from the low end on, or the greatest, from the high end on."""
    board, limits = position.board, {}
    limit = -1 if upward else board.size
    for cell in line if upward else line[::-1]:
        digits = members(board.digits_of(position.possible & board.stack << cell))
        beyond = [digit for digit in digits if (digit > limit if upward else digit < limit)]
        limits[cell] = limit = min(beyond, default=board.size) if upward else max(beyond, default=-1)
    return limits


def _out_of_order(line: list[int], position: Position) -> int:
    least, most, area = _limits(line, position, True), _limits(line, position, False), position.board.area
    return bitset_of(
        digit * area + cell
        for cell in line
        for digit in members(position.options[cell])
        if not least[cell] <= digit <= most[cell]
    )


def _tell_rising(name: str, line: list[int], remove: int, words: Words) -> Telling:
    return _along(name, line, remove, words.struck(remove), words)


def _tell_squeezed(name: str, line: list[int], cell: int, words: Words) -> Telling:
    true = _squeezed(line, cell, words.position)
    outcome = f"{words.true(true)}, the only one of its candidates that fits"
    return _along(name, line, words.position.within(1 << cell) ^ true, outcome, words)


def _along(name: str, line: list[int], remove: int, outcome: str, words: Words) -> Telling:
    """With the limits that the removed candidates break, where those are tighter than the line's length alone."""
    position, board, facts = words.position, words.board, []
    for step, bound, before in (1, "least", -1), (-1, "most", board.size):
        fact = ""
        for cell, limit in _limits(line, position, step > 0).items():
            if fact and any(
                (digit - before) * step <= 0 for digit in members(board.digits_of(remove & board.stack << cell))
            ):
                facts.append(fact)
            if limit != before + step:
                fact = (
                    f"{words.cell(cell)} is at {bound} {words.digit(limit)}"
                    if position.options[cell]
                    else words.state(cell)
                )
            before = limit
    text = f"along {name}, {' < '.join(map(words.cell, line))}"
    text += f". {in_turn(list(dict.fromkeys(facts)))}" if facts else ""
    cells = bitset_of(line)
    return Telling(f"{text}, so {outcome}.", words.cells(cells), cells, position.within(cells) & ~remove)
