"""What a rule on one cell says, and what one that ties two cells does."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from operator import le, lt

from gridlens.model import Allowed
from gridlens.phrases import listed
from gridlens.tutor import views
from gridlens.tutor.arguments import Argument, at_a_glance
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.ties import Tie, by_source, false_by, ties_of
from gridlens.tutor.words import Words, agreeing

_MOST_PLACES = 3


def allowed_digits(position: Position) -> list[Argument]:
    """All the cells with the same mark at once."""

    def work() -> Iterator[Argument]:
        alike = defaultdict(list)
        for each in board.conditions:
            if isinstance(each.constraint, Allowed):
                alike[each.constraint.term, each.constraint.values].append(each)
        for (_, values), marks in alike.items():
            digits = bitset_of(value - 1 for value in values) & board.all_digits
            false = board.candidates(union(each.cells for each in marks), board.all_digits ^ digits)
            yield at_a_glance(partial(_tell_allowed, marks, digits), false)

    board = position.board
    return board.recall("allowed digits", lambda: list(work()))


def _tell_allowed(marks: list[Condition], digits: int, false: int, outcome: str, words: Words) -> Telling:
    cells = words.board.cells_of(false)
    mark = next(each for each in marks if each.cells & cells)
    text = f"{mark.constraint.name} allows only {words.digits(digits, 'or')}"
    if cells != mark.cells:
        text += f", and the same goes for {words.cells(cells ^ mark.cells)}"
        outcome = f"none of them can be {words.digits(words.board.digits_of(false), 'or')}"
    return Telling(f"{text}, so {outcome}.", words.cells(cells), cells, 0, term=mark.constraint.term)


def lonely_digits(position: Position) -> list[Argument]:
    """Digits that go with no digit at all, as 5 doesn't on a whisper line."""

    def work() -> Iterator[Argument]:
        alike = defaultdict(list)
        for tie in ties_of(board):
            if tie.partners(board.all_digits) != board.all_digits:
                alike[tie.relation.name, tie.relation.allows].append(tie)
        for ties in alike.values():
            false = union(false_by(board, tie, board.all_digits) for tie in ties)
            yield at_a_glance(partial(_tell_lonely, ties), false)

    board = position.board
    return board.recall("lonely digits", lambda: list(work()))


def _tell_lonely(ties: list[Tie], false: int, outcome: str, words: Words) -> Telling:
    board = words.board
    ties = [tie for tie in ties if false_by(board, tie, board.all_digits) & false]
    cells, text = union(tie.condition.cells for tie in ties), words.demand(ties[0].condition)
    text += ", and likewise for its other pairs" * (cells != ties[0].condition.cells)
    text += _must_differ(ties, board.all_digits, false, words)
    if ties[0].relation.allows not in (lt, le):
        text += f". Nothing goes with {words.digits(board.digits_of(false), 'or')}"
    return Telling(f"{text}, so {outcome}.", words.cells(cells), cells, 0, term=ties[0].relation.term)


def _must_differ(ties: list[Tie], digits: int, false: int, words: Words) -> str:
    """A clause to add where the rule itself would let both cells have one of the `false` digits."""
    for tie in ties:
        equal = digits & words.board.digits_of(false & words.board.stack << tie.target)
        if any(tie.relation.allows(digit + 1, digit + 1) for digit in members(equal)):
            return ". They see each other, and can't be equal"
    return ""


def related_cells(position: Position) -> list[Argument]:
    """One cell's digits limit those of the cells that a rule ties to it in the same way."""
    board, digits, options = position.board, position.view(views.possible_digits), position.options
    alike = defaultdict(list)
    for tie in ties_of(board):
        if options[tie.target] & ~tie.partners(digits[tie.source]):
            alike[tie.source, tie.relation.name, tie.partners].append(tie)
    return [
        Argument(partial(_tell_related, ties), partial(_unrelated, ties), position.gone_from(1 << source))
        for (source, *_), ties in sorted(alike.items(), key=lambda each: digits[each[0][0]].bit_count())
    ]


def _unrelated(ties: list[Tie], position: Position) -> int:
    digits = position.digits_at(ties[0].source)
    return union(false_by(position.board, tie, digits) for tie in ties)


def _tell_related(ties: list[Tie], false: int, outcome: str, words: Words) -> Telling:
    board = words.board
    ties = [tie for tie in ties if false & board.stack << tie.target]
    tie, cells = ties[0], union(each.condition.cells for each in ties)
    digits, text = words.position.digits_at(tie.source), words.demand(tie.condition)
    if others := cells ^ tie.condition.cells:
        text += f", and the same goes for {words.cell(tie.source)} with {words.cells(others)}"
    text += f"{_must_differ(ties, digits, false, words)}. {_source(tie, board.digits_of(false), words)}"
    uses = words.position.within(1 << tie.source)
    return Telling(f"{text}, so {outcome}.", words.cells(cells), cells, uses, term=tie.relation.term)


def _source(tie: Tie, unpartnered: int, words: Words) -> str:
    """The shortest fact about the source that leaves these digits of the target with no partner."""
    board, cell, digits = words.board, words.cell(tie.source), words.position.digits_at(tie.source)
    if digits.bit_count() > 1 and tie.relation.allows in (lt, le):
        is_lower = tie.source == tie.condition.order[0]
        limit = f"least {words.digit(first(digits))}" if is_lower else f"most {words.value(digits.bit_length())}"
        return f"{cell} is at {limit}"
    missing = bitset_of(digit for digit in range(board.size) if tie.partners(1 << digit) & unpartnered)
    missing |= bitset_of(digit for digit in members(unpartnered & ~digits) if tie.relation.allows(digit + 1, digit + 1))
    if 0 < missing.bit_count() <= digits.bit_count() > 1:
        gone = board.candidates(1 << tie.source, missing)
        return f"{words.denied(gone)}{words.because(gone)}"
    return f"{cell} is {words.digits(digits, 'or')}"


def shared_partner(position: Position) -> list[Argument]:
    """A digit that would need the same partner in two cells which see each other."""
    board, options = position.board, position.options
    return [
        Argument(partial(_tell_shared, *pair), partial(_sharing, *pair), position.gone_from(targets))
        for pair, targets in board.recall("pairs of ties", partial(_pairs_of_ties, board))
        if options[pair[0].source] and not targets & ~position.empty and _shared_digits(*pair, position)
    ]


def _pairs_of_ties(board: Bitboard) -> list[tuple[tuple[Tie, Tie], int]]:
    pairs = (pair for ties in by_source(board).values() for pair in combinations(ties, 2))
    return [((a, b), 1 << a.target | 1 << b.target) for a, b in pairs if board.peers[a.target] >> b.target & 1]


def _shared_digits(one: Tie, other: Tie, position: Position) -> dict[int, int]:
    """Each such candidate digit of the source, with that partner."""
    found, options = {}, position.options
    for digit in members(options[one.source]):
        left = one.partners(1 << digit) & options[one.target]
        if left.bit_count() == 1 and left == other.partners(1 << digit) & options[other.target]:
            found[digit] = first(left)
    return found


def _sharing(one: Tie, other: Tie, position: Position) -> int:
    return position.board.candidates(1 << one.source, bitset_of(_shared_digits(one, other, position)))


def _tell_shared(one: Tie, other: Tie, false: int, outcome: str, words: Words) -> Telling:
    board, targets = words.board, 1 << one.target | 1 << other.target
    shared = {a: b for a, b in _shared_digits(one, other, words.position).items() if board.plane(false, a)}
    (digit, partner), *more = shared.items()
    uses = board.candidates(targets, bitset_of(shared.values()))
    text = (
        f"{words.demand(one.condition)}, and {words.demand(other.condition, after=one.condition)}. "
        f"With {words.digit(digit)} in {words.cell(one.source)}, only {words.digit(partner)} would be left for both "
        f"{words.cells(targets)}{''.join(f', and with {words.digit(a)} only {words.digit(b)}' for a, b in more)}. "
        f"They see each other{words.aside(uses, uses)}, so {outcome}."
    )
    cells = targets | 1 << one.source
    return Telling(text, words.cells(cells), cells, uses, term=one.relation.term)


def blocked_places(position: Position) -> Iterator[Deduction]:
    """A candidate that would leave a house no place for a digit, by its ties or by seeing them."""
    board, live = position.board, position.live
    tied = board.recall("tied clashes", partial(_tied_clashes, board))
    for need in board.needs[board.area :] if tied else ():
        if 1 < (places := need.scope & live).bit_count() <= _MOST_PLACES:
            false = common(board.clash[each] | tied.get(each, 0) for each in members(places)) & live
            if remove := false and false & ~board.clashing(places):
                yield Deduction(partial(_tell_blocked, need.house or 0, places, remove), need.scope ^ places, remove)


def _tied_clashes(board: Bitboard) -> dict[int, int]:
    tied = defaultdict[int, int](int)
    for tie in ties_of(board):
        for digit in range(board.size):
            tied[digit * board.area + tie.source] |= false_by(board, tie, 1 << digit)
    return tied


def _tell_blocked(house: int, places: int, remove: int, words: Words) -> Telling:
    board = words.board
    cells, digit = board.cells_of(places), board.digits_of(places)
    causes = [
        tie
        for tie in ties_of(board)
        if cells >> tie.source & 1
        and false_by(board, tie, digit) & remove & ~board.clash[first(digit) * board.area + tie.source]
    ]
    firsts = {tie.relation.name: tie.condition for tie in causes[::-1]}
    more = ", and so on" * (len(firsts) < len({tie.condition for tie in causes}))
    text = (
        f"in {words.house(house)}, {words.digits(digit)} can only go in {words.cells(cells, 'or')}. "
        f"{agreeing(cells & cells - 1, 'Either way', 'In each case')}, {words.struck(remove, places)}, "
        f"because of {listed(map(words.clue, reversed(firsts.values()))).removesuffix(')')}{more})."
    )
    return Telling(text, words.house(house), board.houses[house], places, term=causes[0].relation.term)
