"""Every technique, easiest first. One that appears more than once takes on harder cases each time."""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Literal, NamedTuple

from gridlens.results import Difficulty
from gridlens.tutor.arguments import Finder, eliminations, placements
from gridlens.tutor.bitboard import Bitboard
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.position import Position
from gridlens.tutor.techniques import (
    balances,
    cages,
    chains,
    innies,
    intersections,
    line_totals,
    neighbours,
    orders,
    patterns,
    relations,
    runs,
    single_digit,
    singles,
    subsets,
    trials,
    uniqueness,
    wings,
)

Feature = Literal["", "sums", "cages", "runs", "conditions", "clues", "loose peers", "square"]
"""Sums are cages on a board with houses, and runs on one without."""

CEILINGS: dict[Difficulty, float] = {"easy": 2.5, "medium": 3.8, "hard": 6.0, "expert": 8.5, "extreme": inf}
"""A label's techniques and scores lie below its ceiling."""

_FIVE_OR_MORE = range(5, 9)


class Technique(NamedTuple):
    rating: float
    name: str
    find: Callable[[Position], Iterator[Deduction]]
    needs: Feature = ""
    """What a board must have for it to be tried."""
    places: bool = False
    """Whether all that it finds are placements."""

    @property
    def is_trial(self) -> bool:
        return self.rating >= CEILINGS["expert"]


def _argued(rating: float, name: str, find: Finder) -> tuple[Technique, Technique]:
    return (
        Technique(rating, name, partial(placements, find=find), "conditions", places=True),
        Technique(rating, name, partial(eliminations, find=find), "conditions"),
    )


def _on_runs(
    rating: float, name: str, find: cages.CageFinder, counts: tuple[int, float], cells: float = inf
) -> Technique:
    places = find is cages.settled_digits
    return Technique(rating, name, partial(cages.printed, find=find, counts=counts, cells=cells), "runs", places)


TECHNIQUES = (
    # Easy
    Technique(1.0, "single-cell cage", partial(cages.last_cell, alone=True), "sums", places=True),
    Technique(1.0, "full house", singles.full_house, places=True),
    Technique(1.1, "last cell of a cage", partial(cages.last_cell, alone=False), "sums", places=True),
    Technique(1.2, "hidden single", partial(singles.hidden_single, in_blocks=True), places=True),
    Technique(1.3, "crossing", runs.crossing, "runs", places=True),
    *_argued(1.3, "allowed digits", relations.allowed_digits),
    *_argued(1.3, "rule limit", patterns.limits),
    Technique(1.4, "naked single", singles.naked_single, "clues", places=True),
    Technique(1.5, "hidden single", partial(singles.hidden_single, in_blocks=False), places=True),
    Technique(1.5, "lowest digit", partial(orders.end_digit, step=1), "conditions", places=True),
    Technique(1.5, "highest digit", partial(orders.end_digit, step=-1), "conditions", places=True),
    Technique(1.5, "unique sum", partial(runs.unused_digits, unique=True), "runs"),
    Technique(1.6, "cage single", partial(cages.printed, find=cages.lone_digits, counts=(1, 2)), "cages", places=True),
    Technique(1.6, "cage combinations", partial(cages.printed, find=cages.unused_digits, counts=(1, 2)), "cages"),
    *_argued(1.6, "rising line", orders.rising_lines),
    *_argued(1.6, "lonely digits", relations.lonely_digits),
    *_argued(1.6, "related cells", relations.related_cells),
    Technique(1.7, "cage combinations", partial(runs.unused_digits, unique=False), "runs"),
    *_argued(1.7, "rule range", balances.sum_ranges),
    Technique(1.7, "cage combinations", partial(cages.printed, find=cages.unused_digits, counts=(3, 4)), "cages"),
    Technique(1.8, "rule single", patterns.needed_digit, "conditions", places=True),
    Technique(1.8, "hidden single", singles.hidden_single_in_group, places=True),
    Technique(1.8, "cage arrangement", partial(cages.printed, find=cages.misplaced_digits, counts=(1, 2)), "cages"),
    Technique(
        1.9, "cage single", partial(cages.printed, find=cages.settled_digits, counts=(1, 4)), "cages", places=True
    ),
    Technique(1.9, "cage arrangement", partial(cages.printed, find=cages.misplaced_digits, counts=(3, 4)), "cages"),
    _on_runs(1.9, "cage single", cages.settled_digits, (1, inf), cells=2),
    _on_runs(1.9, "cage arrangement", cages.misplaced_digits, (1, inf), cells=2),
    *_argued(1.9, "rule digits", partial(patterns.by_facts, fewest=0, most=0, empty=4)),
    Technique(2.0, "naked single", singles.naked_single, places=True),
    Technique(2.1, "cage pointing", partial(cages.printed, find=cages.pointing_digits, counts=(1, 1)), "cages"),
    Technique(2.2, "innies", partial(innies.implied, side="innies", houses=1, cells=1), "cages", places=True),
    Technique(2.2, "needed digit", partial(runs.needed_digit, most=1), "runs", places=True),
    *_argued(2.2, "rule candidates", partial(patterns.by_facts, fewest=1, most=1, empty=3)),
    Technique(2.3, "outies", partial(innies.implied, side="outies", houses=1, cells=1), "cages", places=True),
    Technique(2.4, "cage combinations", partial(cages.printed, find=cages.unused_digits, counts=(5, 8)), "cages"),
    Technique(2.4, "cage arrangement", partial(cages.printed, find=cages.misplaced_digits, counts=(5, 8)), "cages"),
    # Medium
    *_argued(2.5, "rule digits", partial(patterns.by_facts, fewest=0, most=0)),
    *_argued(2.5, "rule candidates", partial(patterns.by_facts, fewest=1, most=1)),
    Technique(2.6, "locked candidates", partial(intersections.locked_candidates, in_blocks=True)),
    _on_runs(2.6, "cage single", cages.settled_digits, (1, 2)),
    _on_runs(2.6, "cage combinations", cages.unused_digits, (1, 2)),
    *_argued(2.6, "rule orders", partial(patterns.few_orders, most=4)),
    *_argued(2.7, "fork", orders.forks),
    Technique(2.7, "rule pointing", partial(patterns.pointing, most=4), "conditions"),
    Technique(2.7, "cage pointing", partial(cages.printed, find=cages.pointing_digits, counts=(2, 4)), "cages"),
    Technique(2.8, "locked candidates", partial(intersections.locked_candidates, in_blocks=False)),
    _on_runs(2.8, "cage arrangement", cages.misplaced_digits, (1, 2)),
    *_argued(2.8, "shared partner", relations.shared_partner),
    Technique(2.9, "innies", partial(innies.implied, side="innies", cells=1), "cages", places=True),
    Technique(2.9, "outies", partial(innies.implied, side="outies", cells=1), "cages", places=True),
    Technique(3.0, "naked pair", partial(subsets.naked_subset, counts=[2])),
    Technique(3.0, "naked set", partial(subsets.naked_set, counts=[2])),
    Technique(3.0, "line product", partial(innies.implied, op="*", cells=1), "cages", places=True),
    *_argued(3.0, "rule candidates", partial(patterns.by_facts, fewest=2, most=2)),
    Technique(3.1, "naked set", partial(subsets.seeing_set, count=2), "loose peers"),
    Technique(3.1, "cage range", cages.cage_range, "sums"),
    Technique(3.1, "innies", partial(innies.implied, side="innies", houses=1, cells=3), "cages"),
    Technique(3.2, "outies", partial(innies.implied, side="outies", houses=1, cells=2), "cages"),
    Technique(3.2, "cage claiming", neighbours.cage_claiming, "cages"),
    Technique(3.2, "needed digit", partial(runs.needed_digit, most=4), "runs", places=True),
    Technique(3.2, "rule blocking", relations.blocked_places, "conditions"),
    _on_runs(3.3, "cage combinations", cages.unused_digits, (3, 4)),
    *_argued(3.3, "rule orders", partial(patterns.few_orders, most=8)),
    Technique(3.3, "hidden pair", partial(subsets.hidden_subset, counts=[2])),
    Technique(3.4, "cage combinations", partial(cages.printed, find=cages.unused_digits, counts=(9, inf)), "cages"),
    Technique(3.4, "cage arrangement", partial(cages.printed, find=cages.misplaced_digits, counts=(9, inf)), "cages"),
    Technique(3.5, "cage pointing", partial(cages.printed, find=cages.pointing_digits, counts=(5, inf)), "cages"),
    Technique(3.5, "naked triple", partial(subsets.naked_subset, counts=[3])),
    Technique(3.5, "naked set", partial(subsets.naked_set, counts=[3, 4])),
    Technique(3.6, "run totals", runs.totals, "runs", places=True),
    Technique(3.6, "law of leftovers", intersections.law_of_leftovers),
    Technique(3.7, "hidden triple", partial(subsets.hidden_subset, counts=[3])),
    # Hard
    Technique(3.8, "X-Wing", partial(single_digit.fish, counts=[2])),
    Technique(3.8, "naked set", partial(subsets.seeing_set, count=3), "loose peers"),
    _on_runs(3.8, "cage arrangement", cages.misplaced_digits, (3, 4)),
    *_argued(3.8, "facing clues", patterns.facing_clues),
    Technique(3.8, "innies", partial(innies.implied, side="innies", cells=3), "cages"),
    Technique(3.8, "outies", partial(innies.implied, side="outies", cells=3), "cages"),
    Technique(3.9, "cage blocking", partial(neighbours.blocked_by_need, in_houses=False), "sums"),
    Technique(3.9, "line product", partial(innies.implied, op="*", cells=3), "cages"),
    *_argued(3.9, "rule candidates", partial(patterns.by_facts, fewest=3, most=inf)),
    _on_runs(4.0, "cage combinations", cages.unused_digits, (5, inf)),
    _on_runs(4.0, "cage arrangement", cages.misplaced_digits, (5, inf)),
    _on_runs(4.0, "cage pointing", cages.pointing_digits, (1, inf)),
    Technique(4.0, "parity", partial(line_totals.line_total, op="+", houses=1, by_parity=True), "cages"),
    Technique(4.0, "swordfish", partial(single_digit.fish, counts=[3])),
    Technique(4.0, "skyscraper", partial(single_digit.two_links, shape="skyscraper")),
    Technique(4.1, "two-string kite", partial(single_digit.two_links, shape="two-string kite")),
    Technique(4.1, "cage blocking", neighbours.blocked_by_cage, "cages"),
    Technique(4.2, "turbot fish", partial(single_digit.two_links, shape="turbot fish")),
    Technique(4.2, "XY-Wing", partial(wings.hinged_wing, pivot_digits=2)),
    Technique(4.3, "empty rectangle", partial(single_digit.two_links, shape="empty rectangle")),
    Technique(4.3, "innie-outie difference", partial(innies.implied, side="both", cells=2), "cages"),
    Technique(4.4, "XYZ-Wing", partial(wings.hinged_wing, pivot_digits=3)),
    Technique(4.4, "cage pair", neighbours.cage_pair, "cages"),
    Technique(4.5, "unique rectangle", partial(uniqueness.avoided, patterns=uniqueness.rectangles), "square"),
    Technique(4.5, "innies", partial(innies.implied, side="innies"), "cages"),
    Technique(4.6, "outies", partial(innies.implied, side="outies"), "cages"),
    Technique(4.6, "rule pointing", patterns.pointing, "conditions"),
    Technique(4.7, "unique loop", partial(uniqueness.avoided, patterns=uniqueness.loops), "square"),
    Technique(4.7, "line sum", partial(line_totals.line_total, op="+", houses=1), "cages"),
    Technique(4.8, "line product", partial(line_totals.line_total, op="*", houses=1), "cages"),
    Technique(4.8, "cage blocking", partial(neighbours.blocked_by_need, in_houses=True), "cages"),
    Technique(4.9, "parity", partial(line_totals.line_total, op="+", houses=3, by_parity=True), "cages"),
    Technique(5.0, "naked quad", partial(subsets.naked_subset, counts=[4])),
    Technique(5.0, "cage chain", partial(chains.through, links="cages", most=2), "runs"),
    Technique(5.0, "rule chain", partial(chains.through, links="rules", most=2), "conditions"),
    Technique(5.1, "hidden quad", partial(subsets.hidden_subset, counts=[4])),
    Technique(5.2, "jellyfish", partial(single_digit.fish, counts=[4])),
    Technique(5.2, "innie-outie difference", partial(innies.implied, side="both"), "cages"),
    Technique(5.3, "finned X-Wing", partial(single_digit.finned_fish, count=2)),
    Technique(5.4, "W-Wing", wings.w_wing),
    Technique(5.5, "WXYZ-Wing", partial(wings.large_wing, count=4)),
    Technique(5.6, "bivalue universal grave", uniqueness.bug, "square"),
    Technique(5.7, "large naked subset", partial(subsets.naked_subset, counts=_FIVE_OR_MORE)),
    Technique(5.8, "large hidden subset", partial(subsets.hidden_subset, counts=_FIVE_OR_MORE)),
    Technique(5.9, "simple colouring", single_digit.colouring),
    # Expert
    Technique(6.0, "line sum", partial(line_totals.line_total, op="+", houses=2), "cages"),
    Technique(6.0, "line product", partial(line_totals.line_total, op="*", houses=2), "cages"),
    Technique(6.1, "large fish", partial(single_digit.fish, counts=_FIVE_OR_MORE)),
    Technique(6.2, "VWXYZ-Wing", partial(wings.large_wing, count=5)),
    Technique(6.3, "hidden rectangle", uniqueness.hidden_rectangle, "square"),
    Technique(6.4, "finned swordfish", partial(single_digit.finned_fish, count=3)),
    Technique(6.5, "X-Chain", chains.x_chain),
    Technique(6.6, "XY-Chain", partial(chains.through, links="cells", most=5)),
    Technique(6.7, "alternating chain", partial(chains.through, links="plain", most=4)),
    Technique(6.8, "cage chain", partial(chains.through, links="cages", most=4), "sums"),
    Technique(6.8, "rule chain", partial(chains.through, links="rules", most=4), "conditions"),
    Technique(6.9, "finned jellyfish", partial(single_digit.finned_fish, count=4)),
    Technique(7.0, "alternating chain", partial(chains.through, links="plain")),
    Technique(7.2, "cage chain", partial(chains.through, links="cages"), "sums"),
    Technique(7.2, "rule chain", partial(chains.through, links="rules"), "conditions"),
    Technique(7.3, "grouped chain", partial(chains.through, links="groups")),
    Technique(7.5, "almost locked sets", partial(chains.through, links="all", most=2)),
    Technique(7.7, "almost locked chain", partial(chains.through, links="all")),
    # Extreme
    Technique(8.5, "forcing chains", chains.forcing_chains),
    Technique(8.7, "forcing net", trials.forcing_net),
    Technique(9.7, "case analysis", trials.case_analysis),
)


def ceiling_above(rating: float) -> float:
    return min(each for each in CEILINGS.values() if each > rating)


def techniques_for(board: Bitboard) -> list[Technique]:
    found: list[Technique] = board.memory.get("techniques") or board.memory.setdefault("techniques", _suited(board))
    return found


def _suited(board: Bitboard) -> list[Technique]:
    has = {
        "sums": board.cages,
        "cages": board.cages and board.houses,
        "runs": board.cages and not board.houses,
        "conditions": board.conditions,
        "clues": board.clues,
        "loose peers": board.has_far_peers or any(board.touching),
        "square": board.is_square,
    }
    return [each for each in TECHNIQUES if not each.needs or has[each.needs]]
