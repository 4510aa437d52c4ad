"""Finds the route to a digit that costs a person least: a placement, after just the eliminations that it needs.

The search goes in rounds. Each finds the eliminations of one position and applies them all, so a digit that is two
steps away shows after one round. Its route is then traced back through the cheapest eliminations that it needs.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import inf

from gridlens.tutor.bitboard import OutOfTimeError
from gridlens.tutor.bitsets import members, union
from gridlens.tutor.path import RatedDeduction, moves_by, pruned, walk
from gridlens.tutor.position import Position
from gridlens.tutor.table import CEILINGS, Technique, ceiling_above, techniques_for

Route = list[RatedDeduction]

_MOST_OF_A_TECHNIQUE = 40
"""In one round."""
_ROUNDS_FOR_A_SHORTCUT = 2


def cost(rating: float) -> float:
    """What a step takes of a person. A pair is worth two singles, an X-Wing two or three, a chain six."""
    return 2 + rating**2 / 4


_CHEAPEST_STEP = cost(1.2)


def cheapest_route(start: Position, below: float = inf) -> Route:
    """Techniques rated `below` or more are used where they must be, but never to save steps.

    Empty if the board is full. Raises OutOfTimeError.
    """
    techniques = techniques_for(start.board)
    for technique in (each for each in techniques if each.places and each.rating < CEILINGS["easy"]):
        if move := next(moves_by(technique, start), None):
            return [move]
    route = _Search(start, techniques, below, []).run(CEILINGS["easy"])
    # A shortcut stays within the label of the long way round. With cages, even easy roads can be very long.
    needed = max([CEILINGS["medium"] * bool(start.board.clues), *(move.technique.rating for move in route)])
    reach = min(below, ceiling_above(needed))
    if route and CEILINGS["easy"] < reach <= CEILINGS["expert"]:
        with suppress(OutOfTimeError):
            return _Search(start, techniques, below, route).run(reach, _ROUNDS_FOR_A_SHORTCUT)
    return route


def next_route(start: Position) -> Route:
    """For a hint. Where further rules put the next digit too far off for the time, it ends before the placement."""
    if not start.board.has_further_rules:
        return cheapest_route(start)
    moves = []
    for move in walk(start):
        moves.append(move)
        if move.deduction.place is not None:
            with suppress(OutOfTimeError):
                if not any(each.technique.is_trial for each in moves) and (route := cheapest_route(start)):
                    return route
            return pruned(start, moves)
    return moves


def routes(position: Position, below: float) -> Iterator[RatedDeduction]:
    """The moves of one cheapest route after another, until the grid is full or time is up."""
    with suppress(OutOfTimeError):
        while position.live and (route := cheapest_route(position, below)):
            for move in route:
                yield move
                position = move.deduction.applied_to(position)


class _Search:
    def __init__(self, start: Position, techniques: Sequence[Technique], below: float, best: Route) -> None:
        self._start = start
        self._placing = [each for each in techniques if each.places and each.rating < below]
        self._others = [each for each in techniques if not each.places or each.rating >= below]
        self._best, self._limit = best, sum(cost(move.rating) for move in best) or inf
        self._found: list[RatedDeduction] = []
        self._earlier: list[int] = []
        """For each elimination, how many were found before its round."""
        self._costs: list[float] = []
        self._estimates: list[float] = []
        """The same, with a guess at what must come before."""
        self._considered: set[tuple[int | None, Technique]] = set()
        self._supports: dict[int, int] = {}

    def run(self, reach: float, rounds: float = inf) -> Route:
        """Each round takes all that is rated under `reach` or, while there is no route, else the easiest that works."""
        position, spent = self._start, 0.0
        while True:
            for technique in self._placing:
                if spent + cost(technique.rating) < self._limit:
                    for move in moves_by(technique, position):
                        self._consider(move)
            found = self._round(position, reach, spent) if rounds else []
            if not found:
                return self._best
            self._earlier += [len(self._found)] * len(found)
            self._estimates += [spent + cost(move.rating) for move in found]
            self._costs += [cost(move.rating) for move in found]
            self._found += found
            spent, rounds = spent + cost(found[0].rating), rounds - 1
            position = position.without(union(move.deduction.remove for move in found))

    def _round(self, position: Position, reach: float, spent: float) -> list[RatedDeduction]:
        found: dict[int, RatedDeduction] = {}
        for technique in self._others:
            is_too_dear = spent + cost(technique.rating) + _CHEAPEST_STEP >= self._limit
            if is_too_dear or (technique.rating >= reach and (found or self._best)):
                break
            for move in islice(moves_by(technique, position), 1 if technique.is_trial else _MOST_OF_A_TECHNIQUE):
                if move.deduction.place is None:
                    found.setdefault(move.deduction.remove, move)
                else:
                    self._consider(move)
        return list(found.values())

    def _consider(self, placement: RatedDeduction) -> None:
        if (key := (placement.deduction.place, placement.technique)) in self._considered:
            return
        self._considered.add(key)
        support = self._support(placement, len(self._found), self._limit - cost(placement.rating))
        if support is not None:
            self._best = [*(self._found[at] for at in members(support)), placement]
            self._limit = self._cost(support) + cost(placement.rating)

    def _cost(self, support: int) -> float:
        return sum(self._costs[at] for at in members(support))

    def _support(self, move: RatedDeduction, earlier: int, limit: float = inf) -> int | None:
        """The eliminations that must come before a move, as a set of their numbers, unless they reach `limit`."""
        wanted = move.deduction.needs & self._start.live
        cover = self._cover(wanted, earlier)
        removals = {at: self._found[at].deduction.remove & wanted for at in cover}
        direct = move.deduction.leans_on(move.position, removals)
        support = union(1 << at for at in direct)
        for at in direct:
            if self._cost(support) >= limit:
                break
            if at not in self._supports:
                self._supports[at] = self._support(self._found[at], self._earlier[at]) or 0
            support |= self._supports[at]
        return support if self._cost(support) < limit else None

    def _cover(self, wanted: int, earlier: int) -> list[int]:
        """A cheap set of eliminations that remove these candidates, dearest first."""
        offers = [(at, gone) for at in range(earlier) if (gone := self._found[at].deduction.remove & wanted)]
        chosen = []
        while offers:
            at, taken = min(offers, key=lambda offer: self._estimates[offer[0]] / offer[1].bit_count())
            chosen.append(at)
            offers = [(other, left) for other, gone in offers if (left := gone & ~taken)]
        return sorted(chosen, key=lambda at: -self._estimates[at])
