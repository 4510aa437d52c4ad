"""Patterns that would give the puzzle a second solution. Their cells may be in houses and cages, and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gridlens.tutor import views
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, small_unions, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, agreeing

_LONGEST_LOOP = 10


class Deadly(NamedTuple):
    """Cells in which two digits could swap places without any house or cage noticing."""

    cells: int
    digits: int

    def escape(
        self, reason: str, remove: int, needs: int, cells: list[int], digits: Sequence[int] = (), house: int = 0
    ) -> Deduction:
        """How the pattern is avoided. `cells` and `digits` fill the gaps `c` and `d` in `reason`."""

        def tell(words: Words) -> Telling:
            why = reason.format(c=[*map(words.cells, cells)], d=[*map(words.digits, digits)], house=words.house(house))
            text = (
                f"if {words.cells(self.cells)} held only {words.digits(self.digits)}, those could swap, and the puzzle "
                f"would have two solutions. {why}. Therefore {words.struck(remove)}."
            )
            uses = words.board.candidates(self.cells, self.digits)
            return Telling(text, words.cells(self.cells), self.cells | union(cells), uses)

        return Deduction(tell, needs, remove)


def avoided(position: Position, patterns: Callable[[Position], list[Deadly]]) -> Iterator[Deduction]:
    for escapes in _extra_digit, _confined_digit, _extra_subset:
        for pattern in position.view(patterns):
            roof = pattern.cells & ~position.view(views.two_digit_cells)
            for found in escapes(position, pattern, roof):
                if found.remove:
                    yield found._replace(needs=found.needs | position.gone_from(pattern.cells ^ roof))


def _can_swap(board: Bitboard, evens: int, odds: int) -> bool:
    """Whether every house and cage has as many cells of each kind. Diagonals, regions and cages often don't."""
    if any(cells & (evens | odds) for cells, _ in board.others):
        return False
    groups = [*board.houses, *(cage.cells for cage in board.cages)]
    return all((cells & evens).bit_count() == (cells & odds).bit_count() for cells in groups)


def _lines(board: Bitboard, cell: int) -> tuple[int, int]:
    """The cells of its row, and of its column."""
    return board.houses[board.rows[cell // board.size]], board.houses[board.columns[cell % board.size]]


def _holding_both(position: Position, digits: int) -> int:
    return position.planes[first(digits)] & position.planes[digits.bit_length() - 1]


def rectangles(position: Position) -> list[Deadly]:
    board = position.board
    found: dict[Deadly, None] = {}
    for corner in members(position.view(views.two_digit_cells)):
        both = _holding_both(position, position.options[corner]) ^ 1 << corner
        row, column = _lines(board, corner)
        for beside in members(both & row):
            for below in members(both & column):
                opposite = below + beside - corner
                evens, odds = 1 << corner | 1 << opposite, 1 << beside | 1 << below
                if both >> opposite & 1 and _can_swap(board, evens, odds):
                    found[Deadly(evens | odds, position.options[corner])] = None
    return list(found)


def loops(position: Position) -> list[Deadly]:
    """Six cells or more, joined in turn by rows and columns, of which at most two have other candidates."""
    board, twos = position.board, position.view(views.two_digit_cells)
    found: dict[Deadly, None] = {}
    for start in members(twos):
        digits = position.options[start]
        both = _holding_both(position, digits) & ~(twos & (1 << start) - 1)
        paths = [[start]] if (both & twos).bit_count() >= 4 else []
        while paths:
            path = paths.pop()
            cells, line = bitset_of(path), _lines(board, path[-1])[len(path) % 2]
            if (cells & ~twos).bit_count() > 2:
                continue
            if len(path) > 4 and line >> start & 1 and _can_swap(board, bitset_of(path[::2]), bitset_of(path[1::2])):
                found[Deadly(cells, digits)] = None
            elif len(path) < _LONGEST_LOOP and (line & cells).bit_count() == 1:
                paths += [[*path, cell] for cell in members(line & both & ~cells)]
    return sorted(found, key=lambda loop: loop.cells.bit_count())


def _extra_digit(position: Position, pattern: Deadly, roof: int) -> Iterator[Deduction]:
    """Types 1, 2 and 5: the other candidates are all in one cell, or all the same digit."""
    board = position.board
    own = board.candidates(roof, pattern.digits)
    extras = position.within(roof) & ~own
    if roof.bit_count() == 1:
        yield pattern.escape("Only {c[0]} has another candidate, and it must take one", own, 0, [roof])
    elif (digit := board.digits_of(extras)).bit_count() == 1:
        remove = board.clashing(extras) & position.live
        reason = "Their only other candidate is {d[0]}, so one of {c[0]} is {d[0]}"
        yield pattern.escape(reason, remove, position.gone_from(roof), [roof], [digit])


def _confined_digit(position: Position, pattern: Deadly, roof: int) -> Iterator[Deduction]:
    """Type 4: one of the digits must go in the two cells that have other candidates, so the other digit can't."""
    board = position.board
    reason = "Only {c[0]} have other candidates, and one of them is the {d[0]} of {house}. The other isn't {d[1]}"
    for house in _shared_houses(board, roof):
        for digit in members(pattern.digits):
            if position.planes[digit] & board.houses[house] == roof:
                other, needs = pattern.digits ^ 1 << digit, board.candidates(board.houses[house] ^ roof, 1 << digit)
                yield pattern.escape(reason, board.candidates(roof, other), needs, [roof], [1 << digit, other], house)


def _extra_subset(position: Position, pattern: Deadly, roof: int) -> Iterator[Deduction]:
    """Type 3: the other candidates of two cells act as one cell of a naked subset."""
    board = position.board
    for house in _shared_houses(board, roof):
        extras = board.digits_of(position.within(roof)) & ~pattern.digits
        others = members(board.houses[house] & position.empty ^ roof)
        for count in range(1, min(4, len(others))):
            for chosen, digits in small_unions([position.options[c] | extras for c in others], count, count + 1):
                cells = bitset_of(others[at] for at in members(chosen))
                remove = board.candidates(board.houses[house] & ~roof & ~cells, digits) & position.live
                reason = "One of {c[0]} must take one of {d[0]}, and with {c[1]} that uses up {d[1]} in {house}"
                needs = position.gone_from(roof | cells)
                yield pattern.escape(reason, remove, needs, [roof, cells], [extras, digits], house)


def _shared_houses(board: Bitboard, roof: int) -> list[int]:
    return [at for at in board.houses_at[first(roof)] if not roof & ~board.houses[at]] if roof.bit_count() == 2 else []


def hidden_rectangle(position: Position) -> Iterator[Deduction]:
    board = position.board
    for pattern in position.view(rectangles):
        corners = members(pattern.cells)
        for corner, opposite in zip(corners, corners[::-1], strict=True):
            lines = union(_lines(board, opposite)) & ~pattern.cells
            for digit in members(pattern.digits) if position.options[corner] == pattern.digits else ():
                if not lines & position.planes[digit]:
                    other = pattern.digits ^ 1 << digit
                    reason = (
                        "In the row and the column of {c[0]}, {d[0]} has no place outside those cells. "
                        "So {d[1]} in {c[0]} would put {d[0]} in {c[1]}, and {d[1]} in {c[2]}"
                    )
                    cells = [1 << opposite, pattern.cells ^ 1 << opposite ^ 1 << corner, 1 << corner]
                    needs = position.gone_from(1 << corner) | lines << digit * board.area
                    yield pattern.escape(reason, board.candidates(cells[0], other), needs, cells, [1 << digit, other])


def bug(position: Position) -> Iterator[Deduction]:
    """BUG+n: but for a few candidates, each cell has two digits and each digit two places. One of the few is true."""
    board, places = position.board, position.view(views.places)
    crowded = position.empty & ~position.view(views.two_digit_cells)
    bound = union(cage.cells for cage in board.cages) | union(cells for cells, _ in board.others)
    if not 0 < crowded.bit_count() <= 4 or bound & position.empty:
        return
    extras = bitset_of(
        each
        for each in members(position.within(crowded))
        if all(places[house][each // board.area].bit_count() > 2 for house in board.houses_at[each % board.area])
    )
    bivalue = position.without(extras)
    is_bug = bivalue.view(views.two_digit_cells) == position.empty and all(
        left.bit_count() == 2 or not before
        for befores, lefts in zip(places, bivalue.view(views.places), strict=True)
        for before, left in zip(befores, lefts, strict=True)
    )
    if is_bug and extras.bit_count() == 1:
        yield Deduction(partial(_tell_bug, extras, 0), position.gone_from(position.empty), place=first(extras))
    elif is_bug and (remove := board.clashing(extras) & position.live):
        yield Deduction(partial(_tell_bug, extras, remove), position.gone_from(position.empty), remove)


def _tell_bug(extras: int, remove: int, words: Words) -> Telling:
    area, cells = words.board.area, words.board.cells_of(extras)
    spare = " and ".join(f"the {words.digit(each // area)} in {words.cell(each % area)}" for each in members(extras))
    end = f"one of those is true, and {words.struck(remove)}" if remove else words.true(extras)
    text = (
        f"without {spare}, every empty cell would have two candidates, and every digit two places in each house that "
        f"lacks it. Such a grid never has exactly one solution, so {end}."
    )
    where = f"{words.cells(cells)}, and at how many candidates {agreeing(cells, 'it has', 'they have')}"
    return Telling(text, where, cells, extras)
