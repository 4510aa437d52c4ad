"""Patterns of one digit: fish, and those made of the houses where it has two places."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import combinations, product

from gridlens.tutor import views
from gridlens.tutor.bitboard import Square
from gridlens.tutor.bitsets import first, members, small_unions, tight_sets, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.position import Position
from gridlens.tutor.webs import Strong, drawn
from gridlens.tutor.words import Words, agreeing


def fish(position: Position, counts: Iterable[int]) -> Iterator[Deduction]:
    for count, square in product(counts, position.board.squares):
        for digit, _ in position.view(views.stranded):
            for by_row in True, False:
                for base, cover in tight_sets(_crossings(square, position.planes[digit], by_row), count):
                    yield _fish(position, square, digit, base, cover, by_row)


def finned_fish(position: Position, count: int) -> Iterator[Deduction]:
    """Without the places that some cell sees, `count` lines are left with fewer crossing lines than that."""
    board = position.board
    for square, (digit, targets) in product(board.squares, position.view(views.stranded)):
        for target in members(targets & square.cells):
            row, column = square.places[target]
            unseen = position.planes[digit] & ~board.peers[target] ^ 1 << target
            for by_row, crossing in (True, column), (False, row):
                for base, cover in small_unions(_crossings(square, unseen, by_row), count, count - 1):
                    if cover.bit_count() == count - 1:
                        yield _fish(position, square, digit, base, cover | 1 << crossing, by_row)


def _crossings(square: Square, plane: int, by_row: bool) -> tuple[int, ...]:
    """For each row the columns where the plane has a cell, or for each column the rows."""
    crossings = [0] * len(square.rows)
    for cell in members(plane & square.cells):
        row, column = square.places[cell]
        crossings[row if by_row else column] |= 1 << (column if by_row else row)
    return tuple(crossings)


def _fish(position: Position, square: Square, digit: int, base: int, cover: int, by_row: bool) -> Deduction:
    board, plane, shift = position.board, position.planes[digit], digit * position.board.area
    along, across = (square.rows, square.columns) if by_row else (square.columns, square.rows)
    bases, covers = [along[at] for at in members(base)], [across[at] for at in members(cover)]
    based, covered = board.covered(bases), board.covered(covers)
    fins = plane & based & ~covered
    remove = (plane & covered & ~based & board.seeing(fins)) << shift

    def tell(words: Words) -> Telling:
        name, crossing, cells = words.digit(digit), words.houses(covers), based & words.position.planes[digit]
        text = f"in {words.houses(bases)}, {name} can only go in {crossing}"
        if fins:
            text += (
                f", or in the {agreeing(fins, 'fin', 'fins')} {words.cells(fins)}. "
                f"Either {agreeing(fins, 'the', 'a')} fin is {name}, or these lines take every {name} of {crossing}. "
                f"Either way, {words.struck(remove, fins << shift)}."
            )
        else:
            text += f". These lines then take every {name} of {crossing}, so {words.struck(remove)}."
        return Telling(text, words.houses(bases), cells, cells << shift)

    return Deduction(tell, (based & ~covered & ~fins) << shift, remove)


def two_links(position: Position, shape: str) -> Iterator[Deduction]:
    for found_shape, one, other, remove in position.view(_linked_pairs):
        if found_shape == shape:
            yield Deduction(partial(_tell_pair, one, other, remove), views.needed_by(position, (one, other)), remove)


def _linked_pairs(position: Position) -> list[tuple[str, Strong, Strong, int]]:
    board, found = position.board, []
    for strong in views.links_by_digit(position, views.plain_links, views.group_links):
        both_ways = ((link, Strong(link.end, link.start, link.need)) for link in strong)
        turns = [[(each, board.clashing(each.end)) for each in pair] for pair in both_ways]
        for ones, others in combinations(turns, 2):
            for (one, kills), (other, _) in product(ones, others):
                if other.start & kills == other.start:
                    remove = board.clashing(one.start) & board.clashing(other.end) & position.live
                    found += [(shape, one, other, remove)] if remove and (shape := _shape(position, one, other)) else []
    return found


def _shape(position: Position, one: Strong, other: Strong) -> str | None:
    board = position.board
    grouped = [link for link in (one, other) if (link.start | link.end).bit_count() > 2]
    if grouped:
        return "empty rectangle" if len(grouped) == 1 and grouped[0].need.house in board.blocks else None
    families = {board.house_constraints[link.need.house or 0].family for link in (one, other)}
    if not families <= {"row", "column"}:
        return "turbot fish"
    return "two-string kite" if len(families) == 2 else "skyscraper"


def _tell_pair(one: Strong, other: Strong, remove: int, words: Words) -> Telling:
    board = words.board
    houses = [link.need.house or 0 for link in (one, other)]
    name = words.digits(board.digits_of(one.start))
    a, b, c, d = (board.cells_of(node) for node in (one.start, one.end, other.start, other.end))
    text = (
        f"{name} can only go in {words.cells(a | b, 'or')} in {words.house(houses[0])}, and in "
        f"{words.cells(c | d, 'or')} in {words.house(houses[1])}. {words.cells(b)} {words.seeing(b, c)} "
        f"{words.cells(c)}{words.aside(one.end, other.start)}, so one of {words.cells(a | d)} is {name}, "
        f"and {words.struck(remove, one.start | other.end)}."
    )
    uses = one.start | one.end | other.start | other.end
    return Telling(text, words.houses(sorted(houses)), a | b | c | d, uses, tuple(drawn((one, other))))


def colouring(position: Position) -> Iterator[Deduction]:
    board = position.board
    for strong in views.links_by_digit(position, views.plain_links):
        for tree, colours in _clusters(strong):
            one, other = (union(board.clash[each] for each in members(colour)) for colour in colours)
            broken = colours[0] if one & colours[0] else colours[1] if other & colours[1] else 0
            if remove := broken or one & other & position.live:
                yield Deduction(partial(_tell_colours, tree, colours, remove), views.needed_by(position, tree), remove)


def _clusters(strong: list[Strong]) -> Iterator[tuple[list[Strong], list[int]]]:
    """Each connected set of links, as a tree, and its candidates in two alternating colours."""
    while strong:
        tree, colours = [], [strong[0].start, 0]
        while link := next((each for each in strong if (each.start | each.end) & union(colours)), None):
            strong = [each for each in strong if each is not link]
            ends = link.start | link.end
            if new := ends & ~union(colours):
                colours[bool(ends & colours[0])] |= new
                tree.append(link)
        yield tree, colours


def _tell_colours(tree: list[Strong], colours: list[int], remove: int, words: Words) -> Telling:
    board = words.board
    one, other = map(board.cells_of, colours)
    name = words.digits(board.digits_of(remove))
    text = (
        f"{name} has just two places in each of {words.houses(sorted(link.need.house or 0 for link in tree))}. "
        f"Following them, either {words.cells(one)} {agreeing(one, 'is', 'are all')} {name}, "
        f"or {words.cells(other)} {agreeing(other, 'is', 'are')}. "
    )
    cells = board.cells_of(remove)
    if remove in colours:
        cell = next(cell for cell in members(cells) if board.peers[cell] & cells)
        seen = first(board.peers[cell] & cells)
        why = words.aside(remove & board.stack << cell, board.stack << seen)
        text += f"But {words.cell(cell)} sees {words.cell(seen)}{why}, so {words.struck(remove)}."
    else:
        why, see = words.aside(remove, union(colours)), agreeing(cells, "sees", "see")
        text += f"{words.cells(cells)} {see} a cell of each set{why}, and so can't be {name}."
    pairs = tuple((first(link.start), first(link.end), True) for link in tree)
    return Telling(text, words.cells(one | other), one | other, union(colours), pairs)
