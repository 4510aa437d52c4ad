"""Innies and outies: the clues that totals imply, worked like printed cages."""

from collections.abc import Callable, Iterator
from itertools import chain

from gridlens.tutor import leftovers
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import first, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.leftovers import Leftover, Side
from gridlens.tutor.position import Position
from gridlens.tutor.techniques import cages, ranges
from gridlens.tutor.words import Words, capital

Source = Callable[[Position], list[Leftover]]

_MOST_SCATTERED_CELLS = 5
_MOST_COMBINATIONS = 12


def implied(position: Position, source: Source, side: Side | None, houses: int, cells: int) -> Iterator[Deduction]:
    """The total of at most so many houses leaves one cell over or, if `cells` is more, from two to that many."""
    for leftover in position.view(source):
        count = leftover.clue.cells.bit_count()
        if count > cells:
            return
        if (count > 1) == (cells > 1) and side in (None, leftover.side) and len(leftover.area.houses) <= houses:
            for deduction in _as_a_cage(position, leftover) if count > 1 else _lone_cell(position, leftover.clue):
                yield _reckoned(position, leftover, deduction)


def _lone_cell(position: Position, clue: Clue) -> Iterator[Deduction]:
    candidate = (clue.target - 1) * position.board.area + first(clue.cells)
    if clue.target > 0 and position.live >> candidate & 1:
        yield Deduction(
            lambda words: Telling(f"so {words.true(1 << candidate)}.", "", 0, 1 << candidate), 0, place=candidate
        )


def _as_a_cage(position: Position, leftover: Leftover) -> Iterator[Deduction]:
    """A short list of combinations is the plainest reason. After that, the range is plainer than a long list."""
    clue, length = leftover.clue, leftover.clue.cells.bit_count()
    noun = "equation" if clue.inverse else "sum" if clue.op == "+" else "product"

    def subject(_: Words) -> str:
        return f"this {noun}"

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


def _reckoned(position: Position, leftover: Leftover, deduction: Deduction) -> Deduction:
    """The deduction, with the reckoning before it and all that the reckoning needs."""

    def claim(other: Position) -> int:
        if not all(leftovers.known_total(other, cage, leftover.op) for cage in leftover.inferred):
            return 0
        return deduction.claim(other) if deduction.claim else -1

    def tell(words: Words) -> Telling:
        telling, area = deduction.tell(words), leftover.area
        text = f"{leftovers.reckoning(leftover, words)}. {capital(telling.text)}"
        return Telling(text, words.houses(area.houses), area.cells | leftover.clue.cells, telling.uses)

    needs = deduction.needs | union(position.gone_from(cage.cells) for cage in leftover.inferred)
    return deduction._replace(tell=tell, needs=needs, claim=claim)
