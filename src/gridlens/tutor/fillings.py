"""The ways in which a cage, printed or implied, or a condition can still be filled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from math import comb, prod
from typing import NamedTuple

from gridlens.model import Operator, makes_target
from gridlens.solving.sieves import Values, combinations_making
from gridlens.tutor.bitboard import Bitboard, Clue, Condition
from gridlens.tutor.bitsets import bitset_of, common, first, members, union
from gridlens.tutor.diagrams import kills_among
from gridlens.tutor.position import Position

_MAX_ARRANGEMENTS = 2500
"""How many choices for all cells but one are worth listing. Past it, a way is a combination in any order."""
_MAX_COMBINATIONS_TRIED = 25_000
_MAX_COMBINATIONS_KEPT = 120


class Way(NamedTuple):
    """One filling of a cage or, for a long cage, all the fillings with one combination."""

    combination: Values
    """The values of all its cells, smallest first."""
    uses: int
    kills: int
    """The candidates, in the cage or not, that are false if it is filled this way."""


class Fillings(NamedTuple):
    """What is known of a cage in one position. With no ways and not exact, it has too many to list.

    Those of a condition are never listed here.
    """

    ways: Sequence[Way]
    exact: bool
    """Whether each way gives each cell one value."""
    combinations: Sequence[Values]
    kills: int

    @property
    def is_impossible(self) -> bool:
        return self.exact and not self.ways


def fillings_of(position: Position, clue: Clue | Condition) -> Fillings:
    """The result depends only on the cage's own cells, and fewer candidates never make it say less."""
    return fillings_among(position.board, clue, clue.cells * position.board.stack & position.possible)


def fillings_among(board: Bitboard, clue: Clue | Condition, possible: int) -> Fillings:
    """The same, given the candidates and placed digits of the cage's cells."""
    key = clue, possible
    return board.memory.get(key) or board.recall(key, partial(_find_fillings, board, clue, possible))


def lacking(position: Position, clue: Clue, combinations: Iterable[Values]) -> list[int]:
    """For each combination, the digits that the cage's empty cells would take."""
    filled = position.values_in(clue.cells)
    return [bitset_of(value - 1 for value in each if each.count(value) > filled.count(value)) for each in combinations]


def _gathered(ways: Sequence[Way], exact: bool) -> Fillings:
    kills = common(way.kills for way in ways) if ways else 0
    return Fillings(ways, exact, sorted({way.combination for way in ways}), kills)


def _find_fillings(board: Bitboard, clue: Clue | Condition, possible: int) -> Fillings:
    if isinstance(clue, Condition):
        kills = kills_among(board, clue, possible)
        return Fillings((), kills is None, (), kills or 0)
    listings: list[tuple[int, list[Way]]] = board.recall(("listings", clue), list)
    for among, ways in reversed(listings):
        if not possible & ~among:
            gone = ~possible
            return _gathered([way for way in ways if not way.uses & gone], exact=True)
    cells = members(clue.cells)
    domains = [tuple(each // board.area + 1 for each in members(possible & board.stack << cell)) for cell in cells]
    if prod(sorted(map(len, domains))[:-1]) > _MAX_ARRANGEMENTS:
        return _gathered([] if clue.inverse else _loose_ways(board, clue, possible, domains), exact=False)
    ways = _exact_ways(board, clue, cells, domains)
    listings.append((possible, ways))
    return _gathered(ways, exact=True)


def _exact_ways(board: Bitboard, clue: Clue, cells: Sequence[int], domains: list[Values]) -> list[Way]:
    order = sorted(range(len(cells)), key=lambda at: (not clue.inverse >> cells[at] & 1, len(domains[at])))
    cells, in_order = [cells[at] for at in order], tuple(domains[at] for at in order)
    rivals = tuple(
        tuple(before for before in range(at) if board.peers[cell] >> cells[before] & 1) for at, cell in enumerate(cells)
    )
    ways, clash, area = [], board.clash, board.area
    for values in _arrangements(clue.op, clue.target, in_order, rivals, clue.inverse.bit_count()):
        uses = kills = 0
        for cell, value in zip(cells, values, strict=True):
            candidate = (value - 1) * area + cell
            uses |= 1 << candidate
            kills |= clash[candidate]
        ways.append(Way(tuple(sorted(values)), uses, kills))
    return ways


@lru_cache(maxsize=2048)
def _arrangements(
    op: Operator, target: int, domains: tuple[Values, ...], rivals: tuple[Values, ...], inverse: int
) -> list[Values]:
    """Every choice from the domains that makes the target, each value unlike the earlier ones in its `rivals`.

    The first `inverse` values are subtracted, or divide.
    """
    starts: list[Values] = [()]
    for domain, unlike in zip(domains[:-1], rivals, strict=False):
        starts = [(*start, value) for start in starts for value in _unlike(domain, start, unlike)]
    found = []
    for start in starts:
        if op == "+":
            lasts = [target + 2 * sum(start[:inverse]) - sum(start)]
        elif op == "*":
            quotient, remainder = divmod(target * prod(start[:inverse]), prod(start[inverse:]))
            lasts = [0 if remainder else quotient]
        else:
            lasts = _last_values(op, target, tuple(sorted(start)), domains[-1])
        if lasts and lasts[0] in domains[-1]:
            found += [(*start, value) for value in _unlike(lasts, start, rivals[-1])]
    return found


def _unlike(domain: Sequence[int], start: Values, rivals: Values) -> list[int]:
    taken = [start[at] for at in rivals]
    return [value for value in domain if value not in taken]


@lru_cache(maxsize=8192)
def _last_values(op: Operator, target: int, start: Values, domain: Values) -> list[int]:
    return [value for value in domain if makes_target(op, target, (*start, value))]


def _loose_ways(board: Bitboard, clue: Clue, possible: int, domains: list[Values]) -> list[Way]:
    scope = clue.cells * board.stack
    places = [possible & board.all_cells << digit * board.area for digit in range(board.size)]
    shadows = [board.clashing(each) if each else 0 for each in places]
    options = [bitset_of(domain) for domain in domains]
    fixed = Counter(domain[0] for domain in domains if len(domain) == 1)
    ways = []
    for values in combinations_for(board, clue) or ():
        counts, present = Counter(values), bitset_of(values)
        if (
            fixed <= counts
            and all(each & present for each in options)
            and all(places[value - 1].bit_count() >= count for value, count in counts.items())
        ):
            uses = union(places[value - 1] for value in counts)
            ways.append(Way(values, uses, scope & ~uses | union(shadows[value - 1] for value in counts)))
    return ways if len(ways) <= _MAX_COMBINATIONS_KEPT else []


def combinations_for(board: Bitboard, clue: Clue) -> list[Values] | None:
    """The combinations that arithmetic and the cage's shape allow on an empty board, unless there are too many."""
    repeats = board.recall(("repeats", clue.cells), lambda: _most_repeats(board, clue.cells))
    length = clue.cells.bit_count()
    if repeats > 1 and comb(board.size + length - 1, length) > _MAX_COMBINATIONS_TRIED:
        return None
    return combinations_making(board.size, length, clue.op, clue.target, repeats)


def _most_repeats(board: Bitboard, cells: int) -> int:
    """How many of the cells can hold the same digit, or a bound on that if they are many."""
    if cells.bit_count() > board.size:
        covers = [lines for lines in (board.rows, board.columns) if not cells & ~board.covered(lines)]
        return min([cells.bit_count(), *(sum(bool(cells & board.houses[at]) for at in lines) for lines in covers)])
    if not cells:
        return 0
    cell = first(cells)
    rest = cells ^ 1 << cell
    return max(1 + _most_repeats(board, rest & ~board.peers[cell]), _most_repeats(board, rest))
