"""Innies and outies: the clues that totals imply, worked like printed cages."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from gridlens.tutor import leftovers
from gridlens.tutor.bitsets import first, union
from gridlens.tutor.deduction import Deduction, Teller, Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.leftovers import Leftover, Side
from gridlens.tutor.position import Position
from gridlens.tutor.techniques import cages, ranges
from gridlens.tutor.words import Words, capital

Source = Callable[[Position], list[Leftover]]

_MOST_SCATTERED_CELLS = 5
_MOST_COMBINATIONS = 12


def lone_cell(position: Position, source: Source, side: Side | None, houses: int) -> Iterator[Deduction]:
    """The total of at most so many houses leaves a single cell over."""
    for leftover in _chosen(position, source, side, houses, cells=1):
        candidate = (leftover.clue.target - 1) * position.board.area + first(leftover.clue.cells)
        if leftover.clue.target > 0 and position.live >> candidate & 1:
            yield _implied(position, leftover, Deduction(partial(_tell_lone, candidate), 0, place=candidate))


def _tell_lone(candidate: int, words: Words) -> Telling:
    return Telling(f"so {words.true(1 << candidate)}.", "", 0, 1 << candidate)


def several_cells(
    position: Position, source: Source, side: Side | None, houses: int, cells: int
) -> Iterator[Deduction]:
    for leftover in _chosen(position, source, side, houses, cells):
        if leftover.clue.cells.bit_count() > 1:
            yield from (_implied(position, leftover, deduction) for deduction in _as_a_cage(position, leftover))


def _as_a_cage(position: Position, leftover: Leftover) -> Iterator[Deduction]:
    """A short list of combinations is the plainest reason. After that, the range is plainer than a long list."""
    clue, subject, length = leftover.clue, partial(_subject, leftover), leftover.clue.cells.bit_count()
    by_range = ranges.out_of_range(position, clue, subject) if length > 2 else iter(())
    if length > _MOST_SCATTERED_CELLS and position.board.house_holding(clue.cells) is None:
        return by_range
    fillings = fillings_of(position, clue)
    if not fillings.kills & position.live or (len(fillings.combinations) > _MOST_COMBINATIONS and not clue.inverse):
        return by_range
    finders = cages.unused_digits, cages.misplaced_digits, cages.pointing_digits
    by_list = chain.from_iterable(find(position, clue, fillings, subject) for find in finders)
    is_short = len(fillings.combinations) <= cages.FEW_WAYS and not clue.inverse
    return chain(by_list, by_range) if is_short else chain(by_range, by_list)


def _subject(leftover: Leftover, _: Words) -> str:
    if leftover.side == "both":
        return "this equation"
    return "this sum" if leftover.op == "+" else "this product"


def _chosen(position: Position, source: Source, side: Side | None, houses: int, cells: int) -> Iterator[Leftover]:
    for leftover in position.view(source):
        if leftover.clue.cells.bit_count() > cells:
            return
        if side in (None, leftover.side) and len(leftover.area.houses) <= houses:
            yield leftover


def _implied(position: Position, leftover: Leftover, deduction: Deduction) -> Deduction:
    """The deduction, with the reckoning before it and all that the reckoning needs."""

    def holds(other: Position) -> bool:
        is_known = all(leftovers.known_total(other, cage, leftover.op) for cage in leftover.inferred)
        return is_known and (deduction.holds is None or deduction.holds(other))

    needs = deduction.needs | union(position.gone_from(cage.cells) for cage in leftover.inferred)
    return deduction._replace(tell=partial(_tell, leftover, deduction.tell), needs=needs, holds=holds)


def _tell(leftover: Leftover, rest: Teller, words: Words) -> Telling:
    telling, area = rest(words), leftover.area
    text = f"{leftovers.reckoning(leftover, words)}. {capital(telling.text)}"
    return Telling(text, words.houses(area.houses), area.cells | leftover.clue.cells, telling.uses)
