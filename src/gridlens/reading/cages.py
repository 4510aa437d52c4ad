"""Cages from walls and clues together: each cage has one clue, and can reach it."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

from gridlens.model import Cage, Cell, Puzzle
from gridlens.reading import thresholds
from gridlens.reading.others import with_others
from gridlens.reading.repair import Change, Changes, Verdict
from gridlens.reading.targets import Target, clue_text, read_targets, sign_share
from gridlens.reading.walls import Area, Wall, Walls, log_odds
from gridlens.results import Doubt
from gridlens.vision.values import Structure

Flip = Wall | Cell
"""A wall, or a cell's having a clue, taken as the opposite of what it looks like."""


@dataclass(frozen=True)
class _Division:
    """One way to divide the board."""

    areas: list[Area]
    targets: dict[Cell, list[Target]]
    """For each cell with a clue, its readings for the cage around it."""
    overruled: dict[Flip, float]
    cost: float


class Cages:
    """The likeliest cages of a board, and the changes that may be made to them."""

    def __init__(self, structure: Structure, blank: Puzzle, givens: set[Cell]) -> None:
        """`givens` are cells with a large digit, which may stand alone without a clue."""
        self._blank, self._givens = blank, givens
        self._walls = Walls(structure.cage_walls)
        self._clues = {clue.cell: clue for clue in structure.clues}
        placed = log_odds(structure.has_clue)
        self._presence = {cell: float(placed[cell]) for cell in self._clues}
        present = [clue for cell, clue in self._clues.items() if self._presence[cell] > 0]
        self._signed = sign_share(present) > thresholds.MIN_SIGNED_SHARE
        self._divide, self._targets = cache(self._new_division), cache(self._new_targets)
        self._flips = self._best_flips()
        self._first = first = self._divide(self._flips)
        self.lone_cells = {area[0] for area in first.areas if len(area) == 1 and area[0] not in first.targets}
        """Cells that are walled in with no clue."""

    @property
    def legibility(self) -> float:
        """The mean weight of the clues as read, or 0 if they are too few to be a puzzle's."""
        targets = self._first.targets.values()
        if len(targets) < max(3, self._blank.size**2 / 7):
            return 0
        return sum(options[0].weight for options in targets if options) / len(targets)

    @property
    def strain(self) -> float:
        """The cost of the walls and clues that had to be overruled, for each cage."""
        return sum(self._first.overruled.values()) / max(1, len(self._first.targets))

    def trusted(self, changes: Changes) -> bool:
        """Whether nothing confident was overruled, and every clue has a reading."""
        division = self._changed(changes)
        return (
            all(division.targets.values()) and max(division.overruled.values(), default=0) < thresholds.MAX_CHANGE_COST
        )

    def other_clues(self) -> list[Change]:
        return [change for choices in self.clue_choices() for _, change in choices[1:]]

    def flips(self) -> list[Change]:
        """The changes that divide the board otherwise."""
        return [Change(flip, 1, cost) for flip, cost in self._flip_costs.items()]

    def clue_choices(self) -> list[list[tuple[Cage, Change]]]:
        """For each cage, the clue as read and then its other readings."""
        return [
            [
                (option.cage, Change(("clue", cell), rank, math.log(options[0].odds_over(option)) if rank else 0))
                for rank, option in enumerate(options)
                if option.reachable or not rank
            ]
            for cell, options in self._first.targets.items()
            if options
        ]

    def cages(self, changes: Changes = ()) -> tuple[Cage, ...]:
        return tuple(sorted((target.cage for target in self._chosen(changes).values()), key=lambda cage: cage.cells))

    def doubts(self, verdict: Verdict) -> list[Doubt]:
        used, other = self._changed(verdict.repairs), self._changed(verdict.rival or verdict.repairs)
        doubts = self._walls.doubts(used.areas, self._walls.standing(used.areas) ^ self._walls.standing(other.areas))
        chosen, rival = self._chosen(verdict.repairs), self._chosen(verdict.rival or verdict.repairs)
        for cell, clue in self._clues.items():
            seen = next(iter(clue.texts)) if self._presence[cell] > 0 else ""
            if target := chosen.get(cell):
                confidence = target.probability / (1 + math.exp(-self._presence[cell]))
                if confidence < thresholds.MIN_CONFIDENCE or target != rival.get(cell):
                    doubt = Doubt(target.cage.cells, seen, clue_text(target.cage), round(confidence, 4), "clue")
                    doubts.append(
                        with_others(doubt, {clue_text(each.cage): each.probability for each in used.targets[cell]})
                    )
            elif seen:
                doubts.append(Doubt((cell,), seen, "", round(1 / (1 + math.exp(self._presence[cell])), 4), "clue"))
        return doubts

    def _chosen(self, changes: Changes) -> dict[Cell, Target]:
        ranks = {change.part: change.value for change in changes}
        return {
            cell: options[ranks.get(("clue", cell), 0) if options is self._first.targets.get(cell) else 0]
            for cell, options in self._changed(changes).targets.items()
            if options
        }

    def _changed(self, changes: Changes) -> _Division:
        parts = {change.part for change in changes}
        return self._divide(self._flips ^ {flip for flip in self._flip_costs if flip in parts})

    @cached_property
    def _flip_costs(self) -> dict[Flip, float]:
        """Each flip that gives other cages, and its cost."""
        distinct: dict[tuple[frozenset[Area], frozenset[Cell]], tuple[Flip, float]] = {}
        for flip in self._worth_flipping(self._first):
            other = self._divide(self._flips ^ {flip})
            if other.targets != self._first.targets:
                key = frozenset(other.areas), frozenset(other.targets)
                distinct.setdefault(key, (flip, max(0.0, other.cost - self._first.cost)))
        return dict(distinct.values())

    def _best_flips(self) -> frozenset[Flip]:
        flips: frozenset[Flip] = frozenset()
        for _ in range(thresholds.MAX_CAGE_ROUNDS):
            nearby = [flips, *(flips ^ {flip} for flip in self._worth_flipping(self._divide(flips)))]
            best = min(nearby, key=lambda other: self._divide(other).cost)
            if best == flips:
                break
            flips = best
        return flips

    def _worth_flipping(self, division: _Division) -> list[Flip]:
        """The least certain walls and clues, down to what could be a rival or would relieve the division."""
        odds: list[tuple[Flip, float]] = [*self._walls.odds.items(), *self._presence.items()]
        limit = thresholds.MAX_RIVAL_COST + min(thresholds.MAX_CHANGE_COST, sum(division.overruled.values()))
        shaky = sorted((item for item in odds if abs(item[1]) < limit), key=lambda item: abs(item[1]))
        return [flip for flip, _ in shaky[: thresholds.MAX_CAGE_FLIPS]]

    def _new_division(self, flips: frozenset[Flip]) -> _Division:
        clued = {cell for cell, odds in self._presence.items() if (odds > 0) != (cell in flips)}

        def joins(one: list[Cell], other: list[Cell], looks_open: bool) -> bool:
            clueless = [area for area in (one, other) if clued.isdisjoint(area)]
            return bool(clueless) and (looks_open or any(len(a) > 1 or a[0] not in self._givens for a in clueless))

        areas = self._walls.areas(joins, flips)
        overruled: dict[Flip, float] = {cell: abs(odds) for cell, odds in self._presence.items() if cell in flips}
        overruled.update(self._walls.overruled(areas).items())
        cost, targets = sum(overruled.values()), {}
        for area in areas:
            for cell in clued.intersection(area):
                options = targets[cell] = self._targets(cell, area)
                cost += -math.log(options[0].weight) if options else thresholds.UNREADABLE_CLUE_COST
        return _Division(areas, targets, overruled, cost)

    def _new_targets(self, cell: Cell, area: Area) -> list[Target]:
        return read_targets(self._clues[cell], area, self._blank, signed=self._signed)
