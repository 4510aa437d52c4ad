"""Innies and outies: the clues that an area's total implies for the cells that its cages leave over or push out."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from math import inf
from typing import Literal, NamedTuple

from gridlens.phrases import listed
from gridlens.tutor.areas import Area, Fold, areas_of, folded
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import first, union
from gridlens.tutor.deduction import Deduction, Telling
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.techniques import cages
from gridlens.tutor.words import Words, agreeing, capital

Side = Literal["innies", "outies", "both"]

_MOST_CELLS = 8
_MOST_CELLS_ON_BOTH_SIDES = 4
_MOST_SCATTERED_CELLS = 5
_MOST_COMBINATIONS = 12
_LARGEST_EASY_TOTAL = 10_000
_STRAIN_OF_LARGE_NUMBERS = 2.5
_STRAIN_OF_A_CAGE = 0.04
"""Adding up many cages takes longer than adding a few."""


class Leftover(NamedTuple):
    """A clue on empty cells, which follows from taking the `counted` cages and all other digits from the total."""

    clue: Clue
    side: Side
    area: Area
    counted: list[Clue]


def _known_total(position: Position, cage: Clue, op: Fold) -> int | None:
    """A cage's sum or product, if it is printed or all its combinations agree."""
    if cage.op == op:
        return cage.target
    totals = {folded(op, list(each)) for each in fillings_of(position, cage).combinations}
    return totals.pop() if len(totals) == 1 else None


def _leftovers(position: Position, op: Fold) -> list[Leftover]:
    """Fewest cells first."""
    board, empty = position.board, position.empty
    open_cages = [cage for cage in board.separate_cages if cage.cells & empty]
    totals = {cage: total for cage in open_cages if (total := _known_total(position, cage, op))}
    return board.recall(("leftovers", op, empty, *totals), partial(_find_leftovers, position, op, totals))


def _find_leftovers(position: Position, op: Fold, totals: dict[Clue, int]) -> list[Leftover]:
    board, empty = position.board, position.empty
    unknown = empty & ~union(cage.cells for cage in totals)
    found: dict[int, Leftover] = {}
    for area in areas_of(board, op):
        for innies, outies in _sides(area, empty, unknown):
            cells = innies | outies
            most = _MOST_CELLS_ON_BOTH_SIDES if innies and outies else _MOST_CELLS
            if 0 < cells.bit_count() <= most and cells not in found:
                key = "leftover", op, area.houses, innies, outies, empty & area.cells, unknown & area.cells
                if leftover := board.recall(key, partial(_leftover, position, area, innies, outies, totals)):
                    found[cells] = leftover
    return sorted(found.values(), key=lambda each: each.clue.cells.bit_count())


def _sides(area: Area, empty: int, unknown: int) -> Iterator[tuple[int, int]]:
    """Innies and outies. A cage on the border can be left out, or counted whole."""
    forced = area.cells & unknown
    if forced.bit_count() > _MOST_CELLS:
        return
    innies = fewest_in = forced
    outies = fewest_out = 0
    for cage in area.crossing:
        inside, outside = cage.cells & empty & area.cells, cage.cells & empty & ~area.cells
        if inside and outside and not inside & unknown:
            innies, outies = innies | inside, outies | outside
            if inside.bit_count() <= outside.bit_count():
                fewest_in |= inside
            else:
                fewest_out |= outside
    yield innies, 0
    yield forced, outies
    yield fewest_in, fewest_out


def _leftover(position: Position, area: Area, innies: int, outies: int, totals: dict[Clue, int]) -> Leftover | None:
    op, total, counted = area.op, area.total, area.cages_over(position.empty & ~innies)
    if not counted:
        return None
    shares = [_share(position, area, cage, totals[cage]) for cage in counted]
    count = folded(op, [*shares, *area.values_beside(counted, position)])
    larger, smaller, inverse = (total, count, outies) if total >= count else (count, total, innies)
    if op == "*" and larger % smaller:
        return None
    target = larger - smaller if op == "+" else larger // smaller
    side: Side = "both" if innies and outies else "innies" if innies else "outies"
    return Leftover(Clue(innies | outies, op, target, inverse if side == "both" else 0), side, area, counted)


def _share(position: Position, area: Area, cage: Clue, total: int) -> int:
    """A cage's total without the digits that it has outside the area."""
    outside = folded(area.op, position.values_in(cage.cells & ~area.cells))
    return total - outside if area.op == "+" else total // outside


def _reckoning(leftover: Leftover, words: Words) -> str:
    """The sentences that lead from the area's total to the clue."""
    position, op, (clue, side, area, counted) = words.position, leftover.area.op, leftover
    sign = "+" if op == "+" else "×"
    plain = [cage for cage in counted if cage.op == op and not cage.cells & ~area.cells]
    amounts, noun = [cage.target for cage in plain], "cage" if words.board.cage_term == "cage" else "sum"
    terms = [f"{sign.join(map(str, amounts))} for the {noun}{'s' if len(plain) > 1 else ''} inside"] if plain else []
    for cage in counted:
        if cage not in plain:
            amounts.append(_share(position, area, cage, _known_total(position, cage, op) or 0))
            terms.append(f"{amounts[-1]} for {_counted_cage(words, area, cage)}")
    if loose := area.values_beside(counted, position):
        amounts.append(folded(op, loose))
        terms.append(f"{amounts[-1]} for the other filled cell{'s' if len(loose) > 1 else ''}")
    text = f"{area.total_in_words(words)}. Count {listed(terms)}"
    text += f": {folded(op, amounts)} in all. " if len(amounts) > 1 else ". "
    innies, outies = clue.cells & area.cells, clue.cells & ~area.cells
    if clue.cells.bit_count() == 1:
        larger, smaller = sorted([area.total, folded(op, amounts)], reverse=True)
        which = "is all that is left" if innies else "sticks out"
        made = f"{larger} {'−' if op == '+' else '÷'} {smaller} = {words.value(clue.target)}"
        return f"{text}{words.cells(clue.cells)} {which}, so it is {made}"
    if side == "innies":
        return f"{text}That leaves {'' if op == '+' else 'a factor of '}{clue.target} for {words.cells(innies)}"
    sticking_out = f"{words.cells(outies)}, which {agreeing(outies, 'sticks', 'stick')} out"
    if side == "outies":
        return f"{text}The {'extra' if op == '+' else 'extra factor of'} {clue.target} comes from {sticking_out}"
    return f"{text}That misses {words.cells(innies)} and takes in {sticking_out}, so {words.equation(clue)}"


def _counted_cage(words: Words, area: Area, cage: Clue) -> str:
    notes = []
    if cage.op != area.op:
        # With the area's sign, the digits show where the amount comes from.
        notes.append(words.combinations(cage._replace(op=area.op), fillings_of(words.position, cage).combinations))
    if outside := words.position.values_in(cage.cells & ~area.cells):
        notes.append(f"without its {listed(map(words.value, outside))} outside")
    return f"{words.cage(cage)} ({', '.join(notes)})" if notes else words.cage_place(cage)


def implied(
    position: Position, op: Fold = "+", side: Side | None = None, houses: float = inf, cells: float = inf
) -> Iterator[Deduction]:
    """The total of at most so many houses leaves one cell over or, if `cells` is more, from two to that many."""
    for leftover in position.view(_leftovers, op):
        count = leftover.clue.cells.bit_count()
        if count > cells:
            return
        if (count > 1) == (cells > 1) and side in (None, leftover.side) and len(leftover.area.houses) <= houses:
            for deduction in _as_a_cage(position, leftover) if count > 1 else _lone_cell(position, leftover.clue):
                yield _reckoned(position, leftover, deduction)


def _lone_cell(position: Position, clue: Clue) -> Iterator[Deduction]:
    candidate = (clue.target - 1) * position.board.area + first(clue.cells)
    if clue.target > 0 and position.live >> candidate & 1:
        yield Deduction(lambda _: Telling("", "", 0, 1 << candidate), needs=0, place=candidate)


def _as_a_cage(position: Position, leftover: Leftover) -> Iterator[Deduction]:
    """A short list of combinations is the plainest reason. After that, the range is plainer than a long list."""
    clue, length = leftover.clue, leftover.clue.cells.bit_count()
    by_range = cages.out_of_range(position, clue) if length > 2 else iter(())
    if length > _MOST_SCATTERED_CELLS and position.board.house_holding(clue.cells) is None:
        return by_range
    fillings = fillings_of(position, clue)
    if not fillings.kills & position.live or (len(fillings.combinations) > _MOST_COMBINATIONS and not clue.inverse):
        return by_range
    finders = cages.unused_digits, cages.misplaced_digits, cages.pointing_digits
    by_list = chain.from_iterable(find(position, clue, fillings) for find in finders)
    is_short = len(fillings.combinations) <= cages.FEW_WAYS and not clue.inverse
    return chain(by_list, by_range) if is_short else chain(by_range, by_list)


def _reckoned(position: Position, leftover: Leftover, deduction: Deduction) -> Deduction:
    """The deduction, with the reckoning before it and all that the reckoning needs."""
    area = leftover.area
    inferred = [cage for cage in leftover.counted if cage.op != area.op]  # Their totals depend on their candidates.

    def claim(other: Position) -> int:
        if not all(_known_total(other, cage, area.op) for cage in inferred):
            return 0
        return deduction.claim(other) if deduction.claim else -1

    def tell(words: Words) -> Telling:
        telling = deduction.tell(words)
        text = f"{_reckoning(leftover, words)}." + (f" {capital(telling.text)}" if telling.text else "")
        return Telling(text, words.houses(area.houses), area.cells | leftover.clue.cells, telling.uses)

    needs = deduction.needs | union(position.gone_from(cage.cells) for cage in inferred)
    strain = _STRAIN_OF_A_CAGE * len(leftover.counted) + _STRAIN_OF_LARGE_NUMBERS * (area.total > _LARGEST_EASY_TOTAL)
    return deduction._replace(tell=tell, needs=needs, claim=claim, strain=strain)
