"""A cage against what lies around it: a house, a cell or another cage forbids some of its fillings."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations

from gridlens.tutor import views
from gridlens.tutor.bitboard import Clue, term_of
from gridlens.tutor.bitsets import common, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import Way, fillings_of, lacking
from gridlens.tutor.position import Position
from gridlens.tutor.words import MAX_LISTED, Words, agreeing

Allows = Callable[[Position], Sequence[Way]]
"""The ways that are left, or none if the reason does not hold in that position."""
Reason = Callable[[Words], tuple[str, str]]
"""The sentences that give it, and where to look."""
_MOST_WAYS = 150
_MOST_DIGITS = 4
"""In a cell that blocks a cage."""


def narrowed(
    position: Position, cage: Clue, allows: Allows, reason: Reason, needs: int, around: int
) -> Iterator[Deduction]:
    """What the ways that are left rule out, as long as a reader could check it from a list of them.

    `around` are the cells outside the cage that the reason turns on.
    """
    ways, fillings = allows(position), fillings_of(position, cage)
    if not ways or len(ways) == len(fillings.ways):
        return
    news = position.live & ~fillings.kills
    claim = _by_combination if _by_combination(position, cage, ways) & news else _by_arrangement
    struck, own = claim(position, cage, ways), position.within(cage.cells)
    remove = struck & own if struck & news & own else struck & news

    def claim_in(other: Position) -> int:
        return claim(other, cage, ways) if (ways := allows(other)) else 0

    def tell(words: Words) -> Telling:
        ways, empty = allows(words.position), cage.cells & words.position.empty
        if claim is _by_combination:
            left = words.combinations(cage, sorted({way.combination for way in ways}))
            left = f"only {left} for {words.cage_place(cage)}"
        else:
            left = f"{words.cells(empty)} as {words.arrangements(empty, ways)}"
        why, where = reason(words)
        text = f"{why}. That leaves {left}, so {words.struck(remove, words.position.within(cage.cells))}."
        return Telling(text, where, cage.cells | around, words.used_by(ways), term=term_of(words.board.cages[cage]))

    if remove:
        yield Deduction(tell, needs | position.gone_from(cage.cells), remove, claim=claim_in)


def _by_combination(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    """Digits in no combination leave the cage. Those in all of them leave the cells that see all its empty cells."""
    board, combinations = position.board, {way.combination for way in ways}
    if len(combinations) > MAX_LISTED:
        return 0
    wanted, empty = lacking(position, cage, combinations), cage.cells & position.empty
    unused = common(~digits for digits in wanted) & (1 << board.size) - 1
    return board.candidates(empty, unused) | board.candidates(board.seeing(empty), common(wanted))


def _by_arrangement(position: Position, cage: Clue, ways: Sequence[Way]) -> int:
    if len(ways) > MAX_LISTED or not fillings_of(position, cage).exact:
        return 0
    return common(way.kills for way in ways)


def cage_claiming(position: Position) -> Iterator[Deduction]:
    """A house has some digits nowhere but in one cage."""
    board = position.board
    for cage in _open_cages(position):
        for house in board.houses_over(cage.cells):
            places = position.view(views.places)[house]
            confined = [1 << digit for digit, cells in enumerate(places) if cells and not cells & ~cage.cells]
            for digits in [*confined, union(confined)] if len(confined) > 1 else confined:
                needs = board.candidates(board.houses[house] & ~cage.cells, digits)
                allows, reason = partial(_holding, cage, house, digits), partial(_why_held, cage, house, digits)
                yield from narrowed(position, cage, allows, reason, needs, board.houses[house])


def _holding(cage: Clue, house: int, digits: int, position: Position) -> Sequence[Way]:
    board, ways = position.board, fillings_of(position, cage).ways
    for digit in members(digits):
        places = board.houses[house] << digit * board.area
        if places & position.live & ~position.within(cage.cells):
            return ()
        ways = [way for way in ways if way.uses & places]
    return ways


def _why_held(cage: Clue, house: int, digits: int, words: Words) -> tuple[str, str]:
    text = f"in {words.house(house)}, {words.digits(digits)} can only go inside {words.cage(cage)}"
    return text, f"{words.house(house)} and {words.cage_place(cage)}"


def blocked_by_need(position: Position, in_houses: bool) -> Iterator[Deduction]:
    """Some ways of a cage would leave a cell with no digit, or a house with no place for one."""
    board, live = position.board, position.live
    if in_houses:
        needs = sorted(board.needs[board.area :], key=lambda need: first(need.scope) // board.area)
    else:
        needs = [need for need in board.needs[: board.area] if (need.scope & live).bit_count() <= _MOST_DIGITS]
    for cage in _open_cages(position):
        safe = live & ~union(way.kills for way in fillings_of(position, cage).ways)
        outside = live & ~position.within(cage.cells)
        for need in needs:
            if not need.scope & safe and need.scope & outside:
                yield from _leaving_room(position, cage, need.scope, need.house)


def _leaving_room(position: Position, cage: Clue, scope: int, house: int | None) -> Iterator[Deduction]:
    def allows(other: Position) -> Sequence[Way]:
        options = scope & other.live
        return [way for way in fillings_of(other, cage).ways if options & way.kills != options]

    def reason(words: Words) -> tuple[str, str]:
        options = scope & words.position.live
        cells, digits = words.board.cells_of(options), words.digits(words.board.digits_of(options), "or")
        if house is None:
            room, where = f"a digit for {words.cells(cells)}, which is {digits}", words.cells(cells)
        else:
            where = words.house(house)
            room = f"a place for the {digits} of {where}, which goes in {words.cells(cells, 'or')}"
        room += words.aside(options, words.position.within(cage.cells))
        return f"{words.cage(cage)} must leave {room}", f"{words.cage_place(cage)} and {where}"

    cells = position.board.cells_of(scope & position.live)
    return narrowed(position, cage, allows, reason, scope & ~position.live, cells)


def blocked_by_cage(position: Position) -> Iterator[Deduction]:
    for pair in _neighbouring_cages(position):
        for cage, other in pair, pair[::-1]:
            allows, reason = partial(_compatible, cage, other), partial(_why_compatible, cage, other)
            yield from narrowed(position, cage, allows, reason, position.gone_from(other.cells), other.cells)


def _compatible(cage: Clue, other: Clue, position: Position) -> Sequence[Way]:
    return _joint(position, cage, other)[0] if _is_listable(position, other) else ()


def _why_compatible(cage: Clue, other: Clue, words: Words) -> tuple[str, str]:
    board, empty = words.board, words.position.empty
    shared = [at for at in board.houses_over(cage.cells & empty) if board.houses[at] & other.cells & empty]
    meeting = f" shares {words.houses(shared)} with another {board.cage_term}, so it" if shared else ""
    text = f"{words.cage(cage)}{meeting} must leave a way to fill {_with_options(words, other, cage)}"
    text += words.aside(words.position.within(cage.cells), words.position.within(other.cells))
    return text, f"{words.cage_place(cage)} and {words.cage_place(other)}"


def cage_pair(position: Position) -> Iterator[Deduction]:
    """Two cages hold a digit between them in a house, though neither is sure to."""
    board = position.board
    for one, other in _neighbouring_cages(position):
        cells = one.cells | other.cells
        struck = _joint(position, one, other)[1] & position.live & ~position.within(cells)
        for house in board.houses_over(one.cells) if struck else ():
            remove, claim = struck & board.houses[house] * board.stack, partial(_held_between, one, other, house)
            if remove := remove and remove & claim(position):
                tell = partial(_tell_pair, one, other, house, remove)
                yield Deduction(tell, position.gone_from(cells), remove, claim=claim)


def _held_between(one: Clue, other: Clue, house: int, position: Position) -> int:
    """The house's candidates of the digits that every joint filling puts in it."""
    if not _is_listable(position, one) or not _is_listable(position, other):
        return 0
    board, scope = position.board, position.board.houses[house] * position.board.stack
    ones, others = fillings_of(position, one).ways, fillings_of(position, other).ways
    uses = {(a.uses | b.uses) & scope for a in ones for b in others if not a.kills & b.uses}
    return board.candidates(board.houses[house], common(map(board.digits_of, uses))) if uses else 0


def _tell_pair(one: Clue, other: Clue, house: int, remove: int, words: Words) -> Telling:
    digits = words.board.digits_of(remove)
    why = words.aside(words.position.within(one.cells), words.position.within(other.cells))
    text = (
        f"take {_with_options(words, one, other)}, and {_with_options(words, other, one)}. However they are filled "
        f"without clashing{why}, {words.digits(digits)} {agreeing(digits, 'is', 'are')} in their part of "
        f"{words.house(house)}, so {words.struck(remove)}."
    )
    cells = one.cells | other.cells
    return Telling(text, f"{words.cage_place(one)} and {words.cage_place(other)}", cells, words.position.within(cells))


def _with_options(words: Words, cage: Clue, other: Clue) -> str:
    """A cage with its combinations, or its arrangements where it matters which cell has which digit."""
    fillings, empty = fillings_of(words.position, cage), cage.cells & words.position.empty
    is_in_line = any(not empty & ~cells and cells & other.cells for cells in words.board.houses)
    if is_in_line or len(fillings.ways) > MAX_LISTED:
        return f"{words.cage(cage)}, which is {words.combinations(cage, fillings.combinations)}"
    arrangements = words.arrangements(empty, fillings.ways)
    return f"{words.cage(cage)}, which has {words.cells(empty)} as {arrangements}"


def _joint(position: Position, cage: Clue, other: Clue) -> tuple[list[Way], int]:
    """The ways of `cage` that leave one for `other`, and what every such pair of ways rules out."""

    def work() -> tuple[list[Way], int]:
        others, ways, kills = fillings_of(position, other).ways, [], -1
        for way in fillings_of(position, cage).ways:
            if partners := [each.kills for each in others if not each.uses & way.kills]:
                ways.append(way)
                kills &= way.kills | common(partners)
        return ways, kills if ways else 0

    possible = (cage.cells | other.cells) * position.board.stack & position.possible
    return position.board.recall(("joint", cage, other, possible), work)


def _is_listable(position: Position, cage: Clue) -> bool:
    fillings = fillings_of(position, cage)
    return fillings.exact and len(fillings.ways) <= _MOST_WAYS and len(fillings.combinations) <= MAX_LISTED


def _open_cages(position: Position) -> list[Clue]:
    return [cage for cage in position.board.cages if (cage.cells & position.empty).bit_count() > 1]


def _neighbouring_cages(position: Position) -> Iterator[tuple[Clue, Clue]]:
    """Pairs in which one cage has two empty cells in a house that the other reaches."""
    board, cages = position.board, [cage for cage in _open_cages(position) if _is_listable(position, cage)]
    reach = {
        cage: union(cells for cells in board.houses if (cells & cage.cells & position.empty).bit_count() > 1)
        & position.empty
        for cage in cages
    }
    return ((a, b) for a, b in combinations(cages, 2) if reach[a] & b.cells or reach[b] & a.cells)
