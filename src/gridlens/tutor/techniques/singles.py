"""Placements that need one cell or one house."""

from collections.abc import Iterator
from functools import partial

from gridlens.model import Different
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.bitsets import bitset_of, first, members, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.glossary import topic
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, agreeing, in_turn, number


def full_house(position: Position) -> Iterator[Deduction]:
    for house, cells in enumerate(position.board.houses):
        empty = cells & position.empty
        if empty and not empty & (empty - 1):
            candidate = first(position.within(empty))
            yield Deduction(partial(_tell_full_house, house, candidate), needs=0, place=candidate)


def _tell_full_house(house: int, candidate: int, words: Words) -> Telling:
    digit, cell = divmod(candidate, words.board.area)
    text = f"{words.cell(cell)} is the last empty cell of {words.house(house)}, so it takes the missing"
    if words.board.houses[house] == 1 << cell:
        text = f"{words.cell(cell)} is a region of its own, so it is"
    return Telling(f"{text} {words.digit(digit)}.", words.house(house), words.board.houses[house], 1 << candidate)


def hidden_single(position: Position, in_blocks: bool) -> Iterator[Deduction]:
    board = position.board
    for house in board.blocks if in_blocks else board.lines:
        cells = board.houses[house]
        for digit, plane in enumerate(position.planes) if cells & position.empty else ():
            if (plane & cells).bit_count() == 1:
                candidate, needs = digit * board.area + first(plane & cells), (cells & ~plane) << digit * board.area
                yield Deduction(partial(tell_hidden_single, house, candidate), needs, place=candidate)


def tell_hidden_single(house: int, candidate: int, words: Words, barred: int = 0, why: str = "") -> Telling:
    """`why` accounts for the `barred` cells."""
    board = words.board
    digit, cell = divmod(candidate, board.area)
    others = board.houses[house] & words.position.empty ^ 1 << cell ^ barred
    copies = members(board.plane(words.position.placed, digit))
    unseen = others & ~union(board.peers[copy] for copy in copies)
    far = words.position.far_blockers(others << digit * board.area)
    blockers, rest = bitset_of(copy for _, copy in far), others ^ unseen ^ bitset_of(cell for cell, _ in far)
    while rest:
        _, blocker = max(((board.near_peers[copy] & rest).bit_count(), copy) for copy in copies)
        blockers, rest = blockers | 1 << blocker, rest & ~board.near_peers[blocker]
    name, reasons = words.digit(digit), [why] * bool(why)
    if blockers:
        seen = words.cells(others ^ unseen) if unseen or barred or others.bit_count() == 1 else "the other empty cells"
        subject = f"the {name}{agreeing(blockers, '', 's')} in {words.cells(blockers)}"
        verb = words.seeing(blockers, others)
        reasons.append(f"{subject} {verb if 'touch' in verb else agreeing(blockers, 'rules out', 'rule out')} {seen}")
    if unseen:
        sources = words.sources(unseen << digit * board.area)
        cleared = words.cells(unseen) if blockers or unseen.bit_count() <= 2 else "the other empty cells"
        reasons.append(f"{sources} took it from {cleared}")
    text = f"in {words.house(house)}, {name} can only go in {words.cell(cell)}: {', and '.join(reasons)}."
    shared = topic("linked grids", board) if _joins_squares(board, board.houses[house], blockers) else None
    return Telling(text, words.house(house), board.houses[house], 1 << candidate, names_sources=True, topic=shared)


def _joins_squares(board: Bitboard, house: int, blockers: int) -> bool:
    """Whether the house lies in two Latin squares, and takes blockers from both."""
    holding = [square.cells for square in board.squares if not house & ~square.cells]
    return len(holding) > 1 and all(blockers & ~cells for cells in holding)


def hidden_single_in_group(position: Position) -> Iterator[Deduction]:
    """Cells that must differ, and have only as many digits as there are cells, hold each of those."""
    board = position.board
    for name, group in ((each.name, cells) for cells, each in board.others if isinstance(each, Different)):
        digits = board.digits_of(position.within(group))
        for digit in members(digits) if digits.bit_count() == (group & position.empty).bit_count() > 1 else ():
            if (place := position.planes[digit] & group).bit_count() == 1:
                candidate = digit * board.area + first(place)
                needs = group * board.stack & ~board.candidates(group, digits) | (group ^ place) << digit * board.area
                yield Deduction(partial(_tell_in_group, name, group, digits, candidate), needs, place=candidate)


def _tell_in_group(name: str, group: int, digits: int, candidate: int, words: Words) -> Telling:
    digit, cell = divmod(candidate, words.board.area)
    text = (
        f"the {number(digits.bit_count())} empty cells of {name} have only {words.digits(digits)} between them, "
        f"so they hold each of those. The {words.digit(digit)} can only go in {words.cell(cell)}."
    )
    return Telling(text, name, group, 1 << candidate)


def naked_single(position: Position) -> Iterator[Deduction]:
    for cell, digits in enumerate(position.options):
        if digits and not digits & (digits - 1):
            candidate = first(digits) * position.board.area + cell
            yield Deduction(partial(_tell_naked_single, candidate), position.gone_from(1 << cell), place=candidate)


def _tell_naked_single(candidate: int, words: Words) -> Telling:
    board = words.board
    digit, cell = divmod(candidate, board.area)
    left, reasons = board.digits_of(board.opening & board.stack << cell) ^ 1 << digit, []
    if left | 1 << digit != board.all_digits:
        reasons.append(f"its region has only {number(left.bit_count() + 1)} cells")
    groups = [(f"{words.house(house)} has", board.houses[house]) for house in board.houses_at[cell]]
    cages = [cage for cage, each in board.cages.items() if cage.cells >> cell & 1 and each.is_distinct]
    is_plain = len(cages) == 1 and not board.others and board.cage_term == "cage"
    groups += [(f"{'its cage' if is_plain else words.cage(cage)} has", cage.cells) for cage in cages]
    groups.append(("it touches", board.touching[cell]))
    others = board.peers[cell] & ~union(cells for _, cells in groups)
    groups += [(f"{words.cell(other)} has", 1 << other) for other in members(others)]
    for start, cells in groups:
        if left and (held := board.digits_of(cells * board.stack & words.position.placed) & left):
            reasons.append(f"{start} {words.digits(held)}")
            left ^= held
    if left:
        sources = words.sources(board.candidates(1 << cell, left))
        reasons.append(f"{sources} ruled out {words.digits(left) if reasons and left.bit_count() < 4 else 'the rest'}")
    text = f"{words.cell(cell)} can only be {words.digit(digit)}: {in_turn(reasons)}."
    return Telling(text, words.cell(cell), 1 << cell, 1 << candidate, names_sources=True)
