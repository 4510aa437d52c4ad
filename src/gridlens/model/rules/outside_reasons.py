"""How players reason from the clues outside the board. Each takes a clue's value and the cells of its line."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from gridlens.model.board import Cell, cell_name
from gridlens.model.constraints import Inquiry, Limit
from gridlens.phrases import listed

_MOST_LISTED = 4
_LONGEST_LINE = 9
"""A longer one has too many orders and combinations to go through."""


def staircase(seen: int, cells: tuple[Cell, ...]) -> Limit | None:
    if not 0 < seen <= (size := len(cells)):
        return None
    if seen == 1:
        values = (range(size, size + 1), *[range(1, size + 1)] * (size - 1))
        return Limit(values, "the first must hide all the others", "Beside a clue of 1 stands the tallest skyscraper.")
    if seen == size:
        lesson = "If a clue counts every skyscraper of its line, they rise from 1 in order."
        return Limit(
            tuple(range(at, at + 1) for at in range(1, size + 1)), "none is hidden: they rise in order", lesson
        )
    highest = size - seen + 1
    caps = listed(map(str, range(highest, size)))
    reason = f"to leave enough taller ones behind them, the nearest {seen - 1} are at most {caps}"
    reason = reason if seen > 2 else "the nearest can't be the tallest"
    lesson = "A skyscraper near a clue must leave enough taller ones behind it, so the heights are capped like stairs."
    return Limit(tuple(range(1, min(size, highest + at) + 1) for at in range(size)), reason, lesson)


def skyline(seen: int, cells: tuple[Cell, ...], inquiry: Inquiry) -> str:
    faults: dict[str, dict[int, list[int]]] = {}
    for at, values in enumerate(inquiry.false if len(cells) <= _LONGEST_LINE else ()):
        for value in values:
            if counts := _counts_seen([*inquiry.possible[:at], [value], *inquiry.possible[at + 1 :]]):
                fault = "too few" if max(counts) < seen else "too many" if min(counts) > seen else ""
                fault = fault or listed(map(str, sorted(counts)), "or")
                faults.setdefault(fault, {}).setdefault(at, []).append(value)
    cases = [
        f"{fault} {'' if number else 'skyscrapers would be seen '}with "
        + listed((f"{listed(map(str, values), 'or')} in {cell_name(cells[at])}" for at, values in places.items()), "or")
        for number, (fault, places) in enumerate(faults.items())
    ]
    return f"{', and '.join(cases)}. So {{}}" if cases else ""


def _counts_seen(possible: Sequence[Sequence[int]]) -> set[int]:
    """A state is the set of heights so far, and how many of them are seen."""
    states = {(0, 0)}
    for values in possible:
        bits = [1 << value for value in values]
        states = {(used | bit, seen + (bit > used)) for used, seen in states for bit in bits if not used & bit}
    return {seen for _, seen in states}


def sandwiches(total: int, cells: tuple[Cell, ...], inquiry: Inquiry) -> str:
    size = len(cells)
    crusts = 1, size
    ends = [pair for pair in combinations(range(size), 2) if inquiry.fits(dict.fromkeys(pair, crusts))]
    lengths = sorted({last - first - 1 for first, last in ends})
    if size > _LONGEST_LINE or not ends:
        return ""
    text = f"that takes {listed(map(str, lengths), 'or')} {'cell' if lengths == [1] else 'cells'}"
    fillings = [
        "+".join(map(str, values))
        for length in lengths
        for values in _making(total, length, range(2, size))
        if any(
            inquiry.fits(dict.fromkeys(range(first, last), values) | {first: crusts, last: crusts})
            for first, last in ends
            if last - first - 1 == length
        )
    ]
    if not total:
        text = "they are side by side"
    elif len(fillings) <= _MOST_LISTED:
        text = f"those can only be {listed(fillings, 'or')}"
    if len(ends) <= _MOST_LISTED:
        places = (f"{cell_name(cells[first])} and {cell_name(cells[last])}" for first, last in ends)
        text += f", with the 1 and the {size} in {', or '.join(places)}"
    return f"{text}. So {{}}"


def x_sums(total: int, cells: tuple[Cell, ...], inquiry: Inquiry) -> str:
    size = len(cells)
    counts = [count for count in inquiry.possible[0] if inquiry.fits({0: [count]})]
    sums = [
        "+".join(map(str, (count, *values)))
        for count in (counts if size <= _LONGEST_LINE else ())
        for values in _making(total - count, count - 1, [each for each in range(1, size + 1) if each != count])
        if inquiry.fits({0: [count]} | dict.fromkeys(range(1, count), values))
    ]
    if 0 < len(sums) <= _MOST_LISTED:
        return f"with {cell_name(cells[0])} first, that can only be {listed(sums, 'or')}, so {{}}"
    return f"only {listed(map(str, counts), 'or')} cells can do that, so {{}}" if counts and inquiry.false[0] else ""


def _making(total: int, count: int, values: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return (each for each in combinations(values, count) if sum(each) == total)
