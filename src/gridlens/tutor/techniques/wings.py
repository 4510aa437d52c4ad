"""A few cells with few candidates, one of which must hold a digit."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from gridlens.tutor import views
from gridlens.tutor.bitboard import Need
from gridlens.tutor.bitsets import bitset_of, first, members
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Strong, drawn
from gridlens.tutor.words import Words


def hinged_wing(position: Position, pivot_digits: int) -> Iterator[Deduction]:
    """The XY-Wing has a pivot with two candidates. That of the XYZ-Wing has the wings' common digit too."""
    board, options = position.board, position.options
    twos = position.view(views.two_digit_cells)
    for pivot, digits in enumerate(options):
        if digits.bit_count() == pivot_digits:
            near = members(board.peers[pivot] & twos)
            wings = [cell for cell in near if (options[cell] & digits).bit_count() == pivot_digits - 1]
            for one, other in combinations(wings, 2):
                shared = options[one] & options[other]
                if shared.bit_count() == 1 and options[one] ^ options[other] == digits & ~shared:
                    cells = bitset_of((pivot, one, other))
                    if remove := board.clashing(board.candidates(cells, shared) & position.live) & position.live:
                        tell = partial(_tell_hinged, pivot, (one, other), shared, remove)
                        yield Deduction(tell, position.gone_from(cells), remove)


def _tell_hinged(pivot: int, wings: tuple[int, int], shared: int, remove: int, words: Words) -> Telling:
    options, area, name = words.position.options, words.board.area, words.digits(shared)
    cells = bitset_of((pivot, *wings))
    text = f"{words.cell(pivot)} is {words.digits(options[pivot], 'or')}. "
    pairs = []
    for wing in wings:
        digit = first(options[wing] ^ shared)
        true, false = digit * area + pivot, digit * area + wing
        text += f"If it is {words.digit(digit)}, {words.cell(wing)} is {name}{words.aside(1 << false, 1 << true)}. "
        pairs += [(true, false, False), (false, first(shared) * area + wing, True)]
    holders = cells & words.position.planes[first(shared)]
    struck = words.struck(remove, words.position.within(holders))
    text += f"One of {words.cells(holders)} is therefore {name}, so {struck}."
    return Telling(text, words.cells(cells), cells, words.position.within(cells), tuple(pairs))


def w_wing(position: Position) -> Iterator[Deduction]:
    board, options = position.board, position.options
    for one, other in combinations(members(position.view(views.two_digit_cells)), 2):
        if options[one] == options[other]:
            for joining, digit in members(options[one]), members(options[one])[::-1]:
                if seen := board.peers[one] & board.peers[other] & position.planes[digit]:
                    unseen = ~(board.peers[one] | board.peers[other])
                    for house, places in enumerate(position.view(views.places)):
                        if places[joining] and not places[joining] & unseen:
                            cells, remove = 1 << one | 1 << other, seen << digit * board.area
                            elsewhere = (board.houses[house] ^ places[joining]) << joining * board.area
                            tell = partial(_tell_w_wing, cells, joining, house, remove)
                            yield Deduction(tell, position.gone_from(cells) | elsewhere, remove)


def _tell_w_wing(cells: int, joining: int, house: int, remove: int, words: Words) -> Telling:
    board, position = words.board, words.position
    places, name = board.houses[house] & position.planes[joining], words.digit(joining)
    shift, own = joining * board.area, position.within(cells)
    text = (
        f"{words.cells(cells)} are each {words.digits(position.options[first(cells)], 'or')}. They can't both be "
        f"{name}: between them they see {words.cells(places)}, the only places for {name} in {words.house(house)}"
        f"{words.aside(own, places << shift)}. "
        f"So one of them is {words.digits(board.digits_of(remove))}, and {words.struck(remove, own)}."
    )
    pairs = [
        (shift + cell, shift + seen, False) for cell in members(cells) for seen in members(board.peers[cell] & places)
    ]
    return Telling(text, words.cells(cells), cells | places, own | places << shift, tuple(pairs))


def large_wing(position: Position, count: int) -> Iterator[Deduction]:
    """`count` cells with as many digits: one with two candidates, and an almost locked set that it leans on."""
    board, live = position.board, position.live
    twos = position.within(position.view(views.two_digit_cells))
    spares = {each: twos & board.stack << each % board.area ^ 1 << each for each in members(twos)}
    for need, nodes in position.view(views.almost_locked_sets):
        for start, kills in nodes if need.almost_locked.bit_count() == count - 1 else ():
            for leaning in members(kills & twos & ~need.scope) if kills & twos else ():
                spare = spares[leaning].bit_length() - 1
                end = need.almost_locked << spare - spare % board.area & live
                if end and (remove := board.clashing(end) & board.clash[spare] & live):
                    wing = Strong(1 << spare, 1 << leaning, Need(board.stack << spare % board.area))
                    chain = wing, Strong(start, end, need)
                    yield Deduction(partial(_tell_large_wing, chain, remove), views.needed_by(position, chain), remove)


def _tell_large_wing(chain: tuple[Strong, Strong], remove: int, words: Words) -> Telling:
    board, (wing, body) = words.board, chain
    cell, cells = board.cells_of(wing.start), body.need.almost_locked
    other, name = (words.digits(board.digits_of(node)) for node in (wing.end, wing.start))
    left = board.digits_of(words.position.within(cells) ^ body.start)
    text = (
        f"{words.cells(cell)} is {words.digits(board.digits_of(wing.start | wing.end), 'or')}. "
        f"If it is {other}, then {words.cells(cells)} can't be {other}{words.aside(body.start, wing.end)} and must "
        f"share {words.digits(left)}, with the {name} in {words.cells(board.cells_of(body.end), 'or')}. "
        f"So {words.true(wing.start | body.end)}, and {words.struck(remove, wing.start | body.end)}."
    )
    cells |= cell
    return Telling(text, words.cells(cells), cells, words.position.within(cells), tuple(drawn(chain)))
