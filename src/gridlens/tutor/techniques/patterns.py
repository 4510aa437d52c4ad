"""What a rule on many cells says. Its diagram finds the outcome, and a search for the fewest facts gives the reason."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import combinations
from math import inf

from gridlens.model import EqualSums, Pattern
from gridlens.model.constraints import Inquiry, Limit
from gridlens.phrases import listed
from gridlens.tutor.arguments import Argument, at_a_glance
from gridlens.tutor.bitboard import Bitboard, Condition
from gridlens.tutor.bitsets import bitset_of, first, members, union
from gridlens.tutor.deduction import Deduction, Telling, Topic
from gridlens.tutor.diagrams import kills_among, plain_kills, ways_among
from gridlens.tutor.fillings import fillings_among, fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.words import MAX_LISTED, Words, capital, in_turn

_FEW_WAYS = 4
_MOST_WAYS_COMPARED = 300
_MOST_FACTS = 5
_LONGEST_ORDER = 7
"""Past it, a rule's own reason is easier to check than the orders of a whole line."""


def _patterns(board: Bitboard) -> list[Condition]:
    return board.recall(
        "patterns", lambda: [at for at in board.conditions if isinstance(at.constraint, Pattern | EqualSums)]
    )


def _unsettled(position: Position, most: float) -> list[Condition]:
    """Those that rule out a candidate of their own cells."""
    open_ones = (each for each in _patterns(position.board) if 0 < (each.cells & position.empty).bit_count() <= most)
    return [each for each in open_ones if fillings_of(position, each).kills & position.within(each.cells)]


def limits(position: Position) -> list[Argument]:
    """What a rule itself says can be seen at a glance."""

    def work() -> Iterator[Argument]:
        for each in _patterns(board):
            if isinstance(each.constraint, Pattern) and (limit := each.constraint.limit):
                false = each.cells * board.stack & ~_confined(board, each, dict(enumerate(limit.values)))
                yield at_a_glance(partial(_tell_limit, each, limit), false)

    board = position.board
    return board.recall("limits", lambda: list(work()))


def _confined(board: Bitboard, condition: Condition, values: Mapping[int, Collection[int]]) -> int:
    """All the candidates of its cells, but only these values for those at some places."""
    by_cell = (
        board.candidates(1 << cell, bitset_of(value - 1 for value in values[at]) if at in values else board.all_digits)
        for at, cell in enumerate(condition.order)
    )
    return union(by_cell)


def _tell_limit(condition: Condition, limit: Limit, _false: int, outcome: str, words: Words) -> Telling:
    text = f"{words.demand(condition)}. {capital(limit.reason)}, so {outcome}."
    return Telling(
        text, words.place(condition), condition.cells, 0, topic=Topic(condition.constraint.term, limit.lesson)
    )


def by_facts(position: Position, fewest: int, most: float, empty: float = inf) -> list[Argument]:
    """What follows from a rule's filled cells, and the candidates of from so many to so many others.

    Only for the rules with at most so many `empty` cells.
    """
    board, found = position.board, []
    for condition in position.view(_unsettled, empty):
        key = condition, condition.cells * board.stack & position.possible, condition.cells & position.empty
        search = _simple_premises if most <= 1 else _least_premises
        for cells in board.recall((search, min(fewest, 2), *key), partial(search, position, condition, fewest)):
            if fewest <= cells.bit_count() <= most:
                rules_out = partial(_ruled_out, condition, cells)
                found.append(Argument(partial(_tell_facts, condition, cells), rules_out, position.gone_from(cells)))
    return found


def _known(condition: Condition, premises: int, position: Position) -> int:
    """The possible digits of its cells, as far as the filled ones and the `premises` tell."""
    stack = position.board.stack
    return condition.cells * stack & (position.possible | (position.empty & ~premises) * stack)


def _ruled_out(condition: Condition, premises: int, position: Position) -> int:
    """Not what two of its cells that see each other would show without it."""
    board, known = position.board, _known(condition, premises, position)
    false = _kills(board, condition, known) & (condition.cells & position.empty) * board.stack
    if premises and false & known:
        by_filled = _kills(board, condition, _known(condition, 0, position))
        false &= ~(_plain(board, condition, known) & known & ~by_filled)
    return false


def _plain(board: Bitboard, condition: Condition, known: int) -> int:
    return board.recall(("plain", condition, known), partial(plain_kills, board, condition, known))


def _simple_premises(position: Position, condition: Condition, count: int) -> list[int]:
    """No cell, or each single one, that rules out something more."""
    found, false = [], _ruled_out(condition, 0, position) & position.live
    if not count:
        return [0] * bool(false)
    for cell in sorted(members(condition.cells & position.empty), key=lambda at: position.options[at].bit_count()):
        if new := _ruled_out(condition, 1 << cell, position) & position.live & ~false:
            found.append(1 << cell)
            false |= new
    return found


def _least_premises(position: Position, condition: Condition, _count: int) -> list[int]:
    """Sets of cells that between them rule out all that can be, each with no cell to spare."""
    empty = condition.cells & position.empty
    by_width = sorted(members(empty), key=lambda cell: -position.options[cell].bit_count())
    found, left = [], _ruled_out(condition, empty, position) & position.live
    while left:
        premises, target = empty, left & -left
        for cell in by_width:
            if _ruled_out(condition, premises ^ 1 << cell, position) & target:
                premises ^= 1 << cell
        found.append(premises)
        left &= ~_ruled_out(condition, premises, position)
    return sorted(found, key=int.bit_count)


def _tell_facts(condition: Condition, premises: int, false: int, outcome: str, words: Words) -> Telling:
    board, empty = words.board, condition.cells & words.position.empty

    def holds(known: int) -> bool:
        return not false & ~_kills(board, condition, known)

    known = _known(condition, premises, words.position)
    has_reason = isinstance(condition.constraint, Pattern) and condition.constraint.reason
    is_listed = not has_reason or (condition.cells in board.houses and board.size <= _LONGEST_ORDER)
    ways = ways_among(board, condition, known, _FEW_WAYS) if empty.bit_count() > 1 and is_listed else []
    facts, known = _facts(words, condition, known, _has_only(board, condition, len(ways)) if ways else holds)
    if ways:
        ending = f"that leaves {_orders(words, condition, ways)}, so {{}}"
    else:
        ending = "" if words.is_hurried else _own_reason(board, condition, known, false)
    facts += _no_repeats(words, condition, known, false)
    return _told(condition, facts, ending, outcome, false, words)


def _kills(board: Bitboard, condition: Condition, known: int) -> int:
    return fillings_among(board, condition, known).kills


def _has_only(board: Bitboard, condition: Condition, count: int) -> Callable[[int], bool]:
    return lambda known: bool(ways_among(board, condition, known, count))


def _told(condition: Condition, facts: list[str], ending: str, outcome: str, false: int, words: Words) -> Telling:
    """`ending` is a sentence with `{}` for the outcome, or nothing if the facts lead straight to it."""
    text = ". ".join([words.demand(condition), *([capital(in_turn(facts))] if facts else [])])
    text += f". {capital(ending).replace('{}', outcome)}." if ending else f", so {outcome}."
    uses = words.position.within(condition.cells) & ~false
    return Telling(text, words.place(condition), condition.cells, uses, term=condition.constraint.term)


def _facts(words: Words, condition: Condition, known: int, holds: Callable[[int], bool]) -> tuple[list[str], int]:
    """As little about its cells as still `holds`, in clauses and as the digits that those leave possible."""
    board, position = words.board, words.position
    facts, denied, mattering = [], 0, []
    for cell in sorted(condition.order, key=lambda cell: -position.digits_at(cell).bit_count()):
        if board.stack << cell & ~known and (words.is_hurried or not holds(known | board.stack << cell)):
            mattering.append(cell)
        else:
            known |= board.stack << cell
    for cell in (cell for cell in condition.order if cell in mattering):
        wider, digits = known, position.digits_at(cell)
        for candidate in (
            members(board.stack << cell & ~known) if digits.bit_count() > 2 and not words.is_hurried else ()
        ):
            wider |= holds(wider | 1 << candidate) << candidate
        if (gone := board.stack << cell & ~wider).bit_count() < digits.bit_count():
            known, denied = wider, denied | gone
        else:
            facts.append(f"{words.cell(cell)} is {words.digits(digits, 'or')}")
    return facts + words.denials(denied), known


def _no_repeats(words: Words, condition: Condition, known: int, false: int) -> list[str]:
    """A further fact, where the rule lets digits repeat and would not rule out as much if they did."""
    board, own = words.board, words.position.within(condition.cells)
    if condition.constraint.is_distinct or not false & ~(kills_among(board, condition, known, repeats=True) or 0):
        return []
    return [f"cells that see each other must differ{words.aside(own, own)}"]


def _own_reason(board: Bitboard, condition: Condition, known: int, false: int) -> str:
    if not isinstance(condition.constraint, Pattern) or not condition.constraint.reason:
        return ""

    def values(candidates: int) -> list[list[int]]:
        by_cell = (candidates & board.stack << cell for cell in condition.order)
        return [[each // board.area + 1 for each in members(own)] for own in by_cell]

    def fits(confined: Mapping[int, Collection[int]]) -> bool:
        return kills_among(board, condition, known & _confined(board, condition, confined)) is not None

    return condition.constraint.reason(Inquiry(values(known), values(false), fits))


def _orders(words: Words, condition: Condition, ways: list[int]) -> str:
    """Such as "r1c1 and r1c2 as (1, 3) or (3, 1)", with the empty cells in the rule's own order."""
    board, is_whole = words.board, condition.cells in words.board.houses
    cells = [cell for cell in condition.order if is_whole or words.position.options[cell]]
    rows = sorted([first(way & board.stack << cell) // board.area for cell in cells] for way in ways)
    form, comma = ("{}", "") if is_whole and board.size < 10 else ("({})", ", ")
    orders = listed((form.format(comma.join(map(words.digit, row))) for row in rows), "or")
    return (
        f"only {orders}, read from {words.cell(cells[0])}"
        if is_whole
        else f"{listed(map(words.cell, cells))} as {orders}"
    )


def few_orders(position: Position, most: int) -> list[Argument]:
    """The candidates leave so few fillings that they can be listed."""
    return [_listed([condition], most, position) for condition in position.view(_unsettled, inf)]


def facing_clues(position: Position) -> list[Argument]:
    """Two rules on the same cells, such as the clues at both ends of a row, leave few fillings between them."""
    board = position.board
    pairs = board.recall("facing", lambda: [[a, b] for a, b in combinations(_patterns(board), 2) if a.cells == b.cells])
    return [_listed(pair, MAX_LISTED, position) for pair in pairs if pair[0].cells & position.empty]


def _listed(conditions: list[Condition], most: int, position: Position) -> Argument:
    rules_out = partial(_in_no_way, conditions, most)
    return Argument(partial(_tell_listed, conditions), rules_out, position.gone_from(conditions[0].cells))


def _joint_ways(board: Bitboard, conditions: list[Condition], known: int) -> list[int]:
    def meets(way: int, each: Condition) -> bool:
        return each.constraint.holds([first(way & board.stack << cell) // board.area + 1 for cell in each.order])

    def work() -> list[int]:
        most = _MOST_WAYS_COMPARED if len(conditions) > 1 else MAX_LISTED
        ways = next(filter(None, (ways_among(board, each, known, most) for each in conditions)), [])
        return [way for way in ways if len(conditions) == 1 or all(meets(way, each) for each in conditions)]

    return board.recall(("ways", known, *conditions), work)


def _in_no_way(conditions: list[Condition], most: int, position: Position) -> int:
    board, cells = position.board, conditions[0].cells
    ways = _joint_ways(board, conditions, cells * board.stack & position.possible)
    return (cells & position.empty) * board.stack & ~union(ways) if 0 < len(ways) <= most else 0


def _tell_listed(conditions: list[Condition], false: int, outcome: str, words: Words) -> Telling:
    board, (condition, *others) = words.board, conditions
    known = condition.cells * board.stack & words.position.possible
    ways = _joint_ways(board, conditions, known)
    facts, known = _facts(words, condition, known, lambda more: len(_joint_ways(board, conditions, more)) == len(ways))
    ending = f"that leaves {_orders(words, condition, ways)}, so {{}}"
    if len(facts) > _MOST_FACTS:
        facts, ending = [], ending.replace("that leaves", "the candidates leave")
    facts += _no_repeats(words, condition, known, false)
    telling = _told(condition, facts, ending, outcome, false, words)
    return telling._replace(text=", and ".join([*map(words.demand, others), telling.text]))


def needed_digit(position: Position) -> Iterator[Deduction]:
    """A rule can't do without a digit, whatever its empty cells' candidates, and only one of them can take it."""
    board = position.board
    for condition in _patterns(board):
        if (condition.cells & position.empty).bit_count() > 1 and condition.cells not in board.houses:
            known = _known(condition, 0, position)
            for digit, plane in enumerate(position.planes):
                places = (condition.cells & position.empty) << digit * board.area
                if (plane & condition.cells).bit_count() == 1 and _is_needed(board, condition, places, known):
                    place = first(places & position.live)
                    yield Deduction(partial(_tell_needed, condition, places, place), places ^ 1 << place, place=place)


def _tell_needed(condition: Condition, places: int, place: int, words: Words) -> Telling:
    board, others = words.board, places ^ 1 << place
    is_needed = partial(_is_needed, board, condition, places)
    facts, _ = _facts(words, condition, _known(condition, 0, words.position), is_needed)
    digit, why = words.digit(place // board.area), words.because(others)
    ending = f"it {'still ' * bool(facts)}needs {digit}, and {words.denied(others)}{why}, so {{}}"
    return _told(condition, facts, ending, words.true(1 << place), 0, words)._replace(uses=1 << place)


def pointing(position: Position, most: float = inf) -> Iterator[Deduction]:
    """A digit that every filling has, in cells that some others all see.

    A rule that lets digits repeat has at most so many empty cells.
    """
    board = position.board
    for condition in board.conditions:
        count = (condition.cells & position.empty).bit_count()
        if count > 1 and (count <= most or condition.constraint.is_distinct) and condition.cells not in board.houses:
            kills, known = fillings_of(position, condition).kills, condition.cells * board.stack & position.possible
            if outside := kills & position.live & ~known:
                outside &= ~_plain(board, condition, known)
            while outside:
                digit, cell = divmod(first(outside), board.area)
                places = (condition.cells & board.peers[cell]) << digit * board.area & position.live & ~kills
                remove = board.clashing(places) & outside
                claim = partial(_pointed, condition, places)
                if claim(position):
                    tell = partial(_tell_pointing, condition, places, remove)
                    yield Deduction(tell, position.gone_from(condition.cells), remove, claim=claim)
                outside ^= remove


def _is_needed(board: Bitboard, condition: Condition, places: int, known: int) -> bool:
    return fillings_among(board, condition, known & ~places).is_impossible


def _pointed(condition: Condition, places: int, position: Position) -> int:
    board = position.board
    known = condition.cells * board.stack & position.possible
    return board.clashing(places) if _is_needed(board, condition, places, known) else 0


def _tell_pointing(condition: Condition, places: int, remove: int, words: Words) -> Telling:
    board, cells = words.board, words.board.cells_of(places)
    known = condition.cells * board.stack & words.position.possible
    facts, known = _facts(words, condition, known, partial(_is_needed, board, condition, places))
    both, house = cells | board.cells_of(remove), board.house_holding(cells | board.cells_of(remove))
    if house is not None and not board.houses[house] & words.position.planes[first(places) // board.area] & ~both:
        outcome = words.cleared(remove, words.house(house))
    else:
        outcome = words.struck(remove, places)
    ending = f"{words.digits(board.digits_of(places))} must then be in {words.cells(cells, 'or')}, so {{}}"
    if ways := ways_among(board, condition, known, _FEW_WAYS):
        ending = f"that leaves {_orders(words, condition, ways)}. {ending}"
    return _told(condition, facts, ending, outcome, 0, words)._replace(uses=places)
