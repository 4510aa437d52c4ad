"""The clues that an area's total implies for the cells that its cages leave over or push out: innies and outies."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from gridlens.phrases import listed
from gridlens.tutor import cage_words
from gridlens.tutor.areas import Area, Fold, areas_of, folded
from gridlens.tutor.bitboard import Clue
from gridlens.tutor.bitsets import union
from gridlens.tutor.fillings import fillings_of
from gridlens.tutor.position import Position
from gridlens.tutor.words import Words, agreeing

Side = Literal["innies", "outies", "both"]

_MOST_CELLS = 8
_MOST_CELLS_ON_BOTH_SIDES = 4


class Leftover(NamedTuple):
    """A clue on empty cells, which follows from taking the `counted` cages and all other digits from the total."""

    clue: Clue
    side: Side
    area: Area
    op: Fold
    counted: list[Clue]

    @property
    def inferred(self) -> list[Clue]:
        """The counted cages whose total is not printed, and so depends on their candidates."""
        return [cage for cage in self.counted if cage.op != self.op]


def known_total(position: Position, cage: Clue, op: Fold) -> int | None:
    """A cage's sum or product, if it is printed or all its combinations agree."""
    if cage.op == op:
        return cage.target
    totals = {folded(op, list(each)) for each in fillings_of(position, cage).combinations}
    return totals.pop() if len(totals) == 1 else None


def _leftovers(position: Position, op: Fold) -> list[Leftover]:
    """Fewest cells first."""
    board, empty = position.board, position.empty
    open_cages = [cage for cage in board.separate_cages if cage.cells & empty]
    totals = {cage: total for cage in open_cages if (total := known_total(position, cage, op))}
    unknown = empty & ~union(cage.cells for cage in totals)
    found: dict[int, Leftover] = {}
    for area in areas_of(board, op):
        for innies, outies in _sides(area, empty, unknown):
            cells = innies | outies
            most = _MOST_CELLS_ON_BOTH_SIDES if innies and outies else _MOST_CELLS
            if 0 < cells.bit_count() <= most and cells not in found:
                key = "leftover", op, area.houses, innies, outies, empty & area.cells, unknown & area.cells
                leftover = board.recall(key, partial(_leftover, position, op, area, innies, outies, totals))
                if leftover:
                    found[cells] = leftover
    return sorted(found.values(), key=lambda each: each.clue.cells.bit_count())


sums, products = partial(_leftovers, op="+"), partial(_leftovers, op="*")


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


def _leftover(
    position: Position, op: Fold, area: Area, innies: int, outies: int, totals: dict[Clue, int]
) -> Leftover | None:
    counted = [cage for cage in area.inside + area.crossing if cage.cells & area.cells & position.empty & ~innies]
    if not counted:
        return None
    shares = [_share(position, op, area, cage, totals[cage]) for cage in counted]
    count = folded(op, [*shares, *_loose_values(position, area, counted)])
    total = area.total(position.board.size, op)
    larger, smaller, inverse = (total, count, outies) if total >= count else (count, total, innies)
    if op == "*" and larger % smaller:
        return None
    target = larger - smaller if op == "+" else larger // smaller
    side: Side = "both" if innies and outies else "innies" if innies else "outies"
    return Leftover(Clue(innies | outies, op, target, inverse if side == "both" else 0), side, area, op, counted)


def _share(position: Position, op: Fold, area: Area, cage: Clue, total: int) -> int:
    """A cage's total without the digits that it has outside the area."""
    outside = folded(op, position.values_in(cage.cells & ~area.cells))
    return total - outside if op == "+" else total // outside


def _loose_values(position: Position, area: Area, counted: list[Clue]) -> list[int]:
    return position.values_in(area.cells & ~union(cage.cells for cage in counted))


def reckoning(leftover: Leftover, words: Words) -> str:
    """The sentences that lead from the area's total to the clue."""
    position, (clue, side, area, op, counted) = words.position, leftover
    sign = "+" if op == "+" else "×"
    plain = [cage for cage in counted if cage.op == op and not cage.cells & ~area.cells]
    amounts = [cage.target for cage in plain]
    terms = [f"{sign.join(map(str, amounts))} for the cage{'s' if len(plain) > 1 else ''} inside"] if plain else []
    for cage in counted:
        if cage not in plain:
            amounts.append(_share(position, op, area, cage, known_total(position, cage, op) or 0))
            terms.append(f"{amounts[-1]} for {_counted_cage(words, op, area, cage)}")
    if loose := _loose_values(position, area, counted):
        amounts.append(folded(op, loose))
        terms.append(f"{amounts[-1]} for the other filled cell{'s' if len(loose) > 1 else ''}")
    text = f"{area.total_in_words(words, op)}. Count {listed(terms)}"
    text += f": {folded(op, amounts)} in all. " if len(amounts) > 1 else ". "
    innies, outies = clue.cells & area.cells, clue.cells & ~area.cells
    if side == "innies":
        return f"{text}That leaves {'' if op == '+' else 'a factor of '}{clue.target} for {words.cells(innies)}"
    sticking_out = f"{words.cells(outies)}, which {agreeing(outies, 'sticks', 'stick')} out"
    if side == "outies":
        return f"{text}The {'extra' if op == '+' else 'extra factor of'} {clue.target} comes from {sticking_out}"
    return f"{text}That misses {words.cells(innies)} and takes in {sticking_out}, so {cage_words.equation(words, clue)}"


def _counted_cage(words: Words, op: Fold, area: Area, cage: Clue) -> str:
    notes = []
    if cage.op != op:
        notes.append(cage_words.combinations(words, cage, fillings_of(words.position, cage).combinations))
    if outside := words.position.values_in(cage.cells & ~area.cells):
        notes.append(f"without its {listed(map(words.value, outside))} outside")
    return f"{words.cage(cage)} ({', '.join(notes)})" if notes else words.cage_place(cage)
