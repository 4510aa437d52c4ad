"""So many cells of a house and so many digits that belong to each other."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from gridlens.model import Different
from gridlens.tutor import views
from gridlens.tutor.bitsets import bitset_of, first, members, small_unions, tight_sets, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, number


def naked_subset(position: Position, counts: Iterable[int]) -> Iterator[Deduction]:
    board = position.board
    for count in counts:
        for house, options in enumerate(position.view(_options_by_house)):
            for chosen, digits in tight_sets(options, count):
                cells = bitset_of(board.house_cells[house][at] for at in members(chosen))
                yield _naked(position, board.house_constraints[house].name, board.houses[house], cells, digits)


def naked_set(position: Position, counts: Iterable[int]) -> Iterator[Deduction]:
    """The same among cells that must differ but need not hold every digit."""
    board = position.board
    groups = [(each.name, cells) for cells, each in board.others if isinstance(each, Different)]
    groups += [(each.name, cage.cells) for cage, each in board.cages.items() if each.is_distinct and not board.houses]
    for count, (name, group) in product(counts, groups):
        empty = members(group & position.empty)
        for chosen, digits in small_unions([position.options[cell] for cell in empty], count, count):
            if (found := _naked(position, name, group, bitset_of(empty[at] for at in members(chosen)), digits)).remove:
                yield found


def seeing_set(position: Position, count: int) -> Iterator[Deduction]:
    """The same among cells that all see each other, with no group to hold them."""
    board, options = position.board, position.options
    small = bitset_of(cell for cell, digits in enumerate(options) if 1 < digits.bit_count() <= count)
    sets = [(1 << cell, options[cell]) for cell in members(small)]
    for _ in range(count - 1):
        sets = [
            (cells | 1 << cell, digits | options[cell])
            for cells, digits in sets
            for cell in members(board.seeing(cells) & small & -1 << cells.bit_length())
            if (digits | options[cell]).bit_count() <= count
        ]
    for cells, digits in sets:
        places = [(cells & position.planes[digit]) << digit * board.area for digit in members(digits)]
        if remove := union(map(board.clashing, places)) & position.live:
            yield Deduction(partial(_tell_seeing, cells, digits, remove), position.gone_from(cells), remove)


def _tell_seeing(cells: int, digits: int, remove: int, words: Words) -> Telling:
    own, verb = words.position.within(cells), words.seeing(cells, cells)
    text = (
        f"{words.cells(cells)} {verb} each other{words.aside(own, own)} and have only the candidates "
        f"{words.digits(digits)}, so they hold each of those. A cell that "
        f"{words.seeing(1 << first(words.board.cells_of(remove)), cells)} all of a digit's places among them loses it: "
        f"{words.struck(remove, own)}."
    )
    return Telling(text, words.cells(cells), cells, own)


def _options_by_house(position: Position) -> list[tuple[int, ...]]:
    return [tuple(map(position.options.__getitem__, cells)) for cells in position.board.house_cells]


def _naked(position: Position, name: str, group: int, cells: int, digits: int) -> Deduction:
    def tell(words: Words) -> Telling:
        text = (
            f"in {name}, {words.cells(cells)} have only the candidates {words.digits(digits)}. "
            f"The {number(cells.bit_count())} cells use those digits up, so {words.cleared(remove, name)}."
        )
        return Telling(text, name, cells, words.position.within(cells))

    board = position.board
    remove = board.candidates(group ^ cells, digits) & position.live
    return Deduction(tell, cells * board.stack & ~board.candidates(cells, digits), remove)


def hidden_subset(position: Position, counts: Iterable[int]) -> Iterator[Deduction]:
    board = position.board
    for count in counts:
        for house, places in enumerate(position.view(views.places)):
            for digits, cells in tight_sets(places, count):
                remove = position.within(cells) & ~board.candidates(cells, digits)
                needs = board.candidates(board.houses[house] ^ cells, digits)
                yield Deduction(partial(_tell_hidden, house, cells, digits, remove), needs, remove)


def _tell_hidden(house: int, cells: int, digits: int, remove: int, words: Words) -> Telling:
    text = (
        f"in {words.house(house)}, {words.digits(digits)} can only go in {words.cells(cells)}. "
        f"The {number(cells.bit_count())} digits fill those cells, so {words.struck(remove)}."
    )
    return Telling(text, words.house(house), cells, words.board.candidates(cells, digits) & words.position.live)
