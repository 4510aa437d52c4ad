"""Cells that must rise: along a thermometer, or through signs that meet."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import le, lt
from typing import NamedTuple

from gridlens.model import Relation
from gridlens.phrases import listed
from gridlens.tutor import views
from gridlens.tutor.arguments import Argument
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.glossary import topic
from gridlens.tutor.position import Position
from gridlens.tutor.techniques.singles import tell_hidden_single
from gridlens.tutor.words import Words, in_turn

Line = tuple[int, ...]
"""Cells from the lowest to the highest."""


class Rise(NamedTuple):
    gap: int
    """0 if the two cells may be equal, or else 1."""
    relation: Relation


class Limit(NamedTuple):
    bound: int
    """The digit that the cells before it leave a cell at least, or those after it at most."""
    reach: int
    """The nearest of its own candidates."""


def _rises(board: Bitboard) -> dict[Line, Rise]:
    def work() -> Iterator[tuple[Line, Rise]]:
        for each in board.conditions:
            if isinstance(each.constraint, Relation) and each.constraint.allows in (lt, le):
                low, high = each.order
                yield (low, high), Rise(board.peers[low] >> high & 1 or each.constraint.allows is lt, each.constraint)

    return board.recall("rises", lambda: dict(work()))


def _nearest(digits: int, bound: int, step: int) -> int:
    """The first of the digits from `bound` on, upward or downward. With none, it is the bound."""
    beyond = digits >> bound << bound if step > 0 else digits & (1 << max(0, bound + 1)) - 1
    return bound if not beyond else first(beyond) if step > 0 else beyond.bit_length() - 1


def _short_of(board: Bitboard, cell: int, bound: int, step: int) -> int:
    digits = (1 << bound) - 1 if step > 0 else -1 << max(0, bound + 1)
    return board.candidates(1 << cell, digits & board.all_digits)


def rising_lines(position: Position) -> list[Argument]:
    """All that follows from the order of three or more cells."""
    board = position.board
    upward, downward = (_pressing_lines(position, step) for step in (1, -1))
    pressed = {(*upward.get(at, (at,)), *downward.get(at, (at,))[-2::-1]) for at in upward | downward}
    drawn = board.recall("drawn lines", partial(_drawn_lines, board))
    whole = {next((each for each in drawn if set(line) <= set(each)), line) for line in pressed}
    lines: dict[int, Line] = {}
    for line in sorted(whole, key=lambda line: (-len(line), line)):
        cells = bitset_of(line)
        if cells.bit_count() == len(line) > 2 and all(cells & ~longer for longer in lines):
            lines[cells] = line
    return [
        Argument(partial(_tell_line, line), partial(_out_of_order, line), position.gone_from(cells))
        for cells, line in lines.items()
    ]


def _drawn_lines(board: Bitboard) -> list[Line]:
    """Those that have a name of their own."""
    lines: list[tuple[str, list[int]]] = []
    for (low, high), (_, relation) in _rises(board).items():
        if lines and (lines[-1][0], lines[-1][1][-1]) == (relation.name, low):
            lines[-1][1].append(high)
        else:
            lines.append((relation.name, [low, high]))
    return [tuple(line) for _, line in lines if len(set(line)) == len(line) > 2]


def _pressing_lines(position: Position, step: int) -> dict[int, Line]:
    """For each cell that must give up its lowest digit, or its highest, the cells whose limits lead up to it."""
    digits, rises = position.view(views.possible_digits), _rises(position.board)
    edges = [(*pair[::step], step * gap) for pair, (gap, _) in rises.items()]
    reach = [(each & -each if step > 0 else each).bit_length() - 1 for each in digits]
    lines: dict[int, Line] = {}
    for _ in range(position.board.size * bool(edges)):
        before = reach.copy()
        for start, end, gap in edges:
            if (reach[start] + gap - reach[end]) * step > 0:
                reach[end] = _nearest(digits[end], reach[start] + gap, step)
                lines[end] = (*lines.get(start, (start,)), end)
        if reach == before:
            break
    return lines


def _limits(line: Line, position: Position, step: int) -> dict[int, Limit]:
    gaps = [_rises(position.board)[pair].gap for pair in pairwise(line)][::step]
    limits, reach = {}, 0 if step > 0 else position.board.size - 1
    for cell, gap in zip(line[::step], [0, *gaps], strict=True):
        bound = reach + step * gap
        reach = _nearest(position.digits_at(cell), bound, step)
        limits[cell] = Limit(bound, reach)
    return limits


def _out_of_order(line: Line, position: Position) -> int:
    limits = ((step, *each) for step in (1, -1) for each in _limits(line, position, step).items())
    return union(_short_of(position.board, cell, bound, step) for step, cell, (bound, _) in limits)


def _tell_line(line: Line, false: int, outcome: str, words: Words) -> Telling:
    """With the limits that the false candidates break, where those are tighter than the line's length alone."""
    position, board, facts = words.position, words.board, []
    for rest in slice(1, None), slice(-1):
        while len(line) > 3 and not false & ~_out_of_order(line[rest], position):
            line = line[rest]
    for step, extreme in (1, "least"), (-1, "most"):
        fact = ""
        for cell, (bound, reach) in _limits(line, position, step).items():
            if fact and false & _short_of(board, cell, bound, step):
                facts.append(fact)
            if reach != bound:
                limit = f"{words.cell(cell)} is at {extreme} {words.digit(reach)}"
                fact = limit if position.options[cell] else words.state(cell)
    rises, cells = [_rises(board)[pair] for pair in pairwise(line)], bitset_of(line)
    order = words.cell(line[0])
    order += "".join(f" {'≤<'[rise.gap]} {words.cell(cell)}" for rise, cell in zip(rises, line[1:], strict=True))
    if any(rise.gap and rise.relation.allows is le for rise in rises):
        order += ", as cells that see each other can't be equal"
    names, terms = ({getattr(rise.relation, field) for rise in rises} for field in ("name", "term"))
    text = f"along {min(names)}, {order}" if len(names) == 1 else f"{_plural(terms)} make a chain: {order}"
    text += f". {in_turn(list(dict.fromkeys(facts)))}" if facts else ""
    term = min(terms) if len(terms) == 1 else ""
    chain = None if len(names) == 1 else topic("rising chain", board, term)
    uses = position.within(cells) & ~false
    return Telling(f"{text}, so {outcome}.", words.line(line), cells, uses, term=term, topic=chain)


def _plural(terms: Iterable[str]) -> str:
    return listed(f"the {term or 'rule'}s" for term in sorted(set(terms)))


def _beyond(board: Bitboard, step: int) -> dict[int, int]:
    """For each cell, those that it must exceed, directly or not, or those that must exceed it."""

    def work() -> dict[int, int]:
        found = defaultdict[int, int](int)
        pairs = [pair[::step] for pair, rise in _rises(board).items() if rise.gap]
        for start, end in pairs * board.size:
            found[end] |= 1 << start | found.get(start, 0)
        return dict(found)

    return board.recall(("beyond", step), work)


def _signs_at(board: Bitboard, cells: int, step: int) -> list[str]:
    """The terms of the rules that raise these cells, or lower them."""
    return [rise.relation.term for pair, rise in _rises(board).items() if cells >> pair[step > 0] & 1 and rise.gap]


def end_digit(position: Position, step: int) -> Iterator[Deduction]:
    """The lowest digit can't go in a cell that exceeds another, and the highest not in one that is exceeded."""
    board = position.board
    digit, barred = 0 if step > 0 else board.size - 1, bitset_of(_beyond(board, step))
    plane, shift = position.planes[digit], digit * board.area
    for house, cells in enumerate(board.houses if plane & barred else ()):
        if cells & plane & barred and (place := cells & plane & ~barred).bit_count() == 1:
            tell = partial(_tell_end_digit, house, shift + first(place), cells & barred, step)
            yield Deduction(tell, (cells & ~plane & ~barred) << shift, place=shift + first(place))


def _tell_end_digit(house: int, candidate: int, barred: int, step: int, words: Words) -> Telling:
    barred &= words.position.empty
    beside = {pair[step > 0]: pair[step < 0] for pair, rise in _rises(words.board).items() if rise.gap}
    order = "greater" if step > 0 else "less"
    reason, *more = (f"{words.cell(cell)} must be {order} than {words.cell(beside[cell])}" for cell in members(barred))
    reasons = [reason, *(each.replace(" must be", "") for each in more)]
    return tell_hidden_single(house, candidate, words, barred, ", ".join(reasons))


def forks(position: Position) -> list[Argument]:
    """A cell must exceed several that share a house, and so all the different digits that they take."""
    board = position.board
    return [
        Argument(partial(_tell_fork, *fork), partial(_forked, *fork), position.gone_from(fork[1]))
        for fork in board.recall("forks", partial(_forks, board))
        if position.options[fork[0]]
    ]


def _forks(board: Bitboard) -> list[tuple[int, int, int]]:
    found = (
        (cell, cells & house, step)
        for step in (1, -1)
        for cell, cells in _beyond(board, step).items()
        for house in board.houses
    )
    return sorted({fork for fork in found if fork[1].bit_count() > 1}, key=lambda fork: (fork[1].bit_count(), fork))


def _furthest(cells: int, step: int, position: Position) -> list[int]:
    """The lowest different digits that the cells have between them, or the highest."""
    return members(union(map(position.digits_at, members(cells))))[::step][: cells.bit_count()]


def _forked(cell: int, cells: int, step: int, position: Position) -> int:
    return _short_of(position.board, cell, _furthest(cells, step, position)[-1] + step, step)


def _tell_fork(cell: int, cells: int, step: int, _false: int, outcome: str, words: Words) -> Telling:
    board, both = words.board, cells | 1 << cell
    terms, (order, end) = _signs_at(board, 1 << cell, step), ("greater", "lowest") if step > 0 else ("less", "highest")
    text = (
        f"by {_plural(terms)}, {words.cell(cell)} is {order} than {words.cells(cells)}, which share "
        f"{words.house(board.house_holding(cells) or 0)} and so differ. The {end} that they can take are "
        f"{words.digits(bitset_of(_furthest(cells, step, words.position)))}, so {outcome}."
    )
    return Telling(text, words.cells(both), both, words.position.within(cells), term=terms[0])
