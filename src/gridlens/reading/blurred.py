"""Repair many clues at once. On a blurred page the sets of changes are too many to try one by one."""

from collections.abc import Sequence
from dataclasses import replace

from gridlens.model import Cage, Grid, Puzzle
from gridlens.reading import thresholds
from gridlens.reading.repair import Change, Changes, Search, Verdict, cost, is_usual
from gridlens.solving import find_loose_solutions, find_solutions_within

Choices = Sequence[tuple[Cage, Change]]
"""One cage's readings, cheapest first. The first is the cage as read, and costs nothing."""


def weigh_together(first: Puzzle, clues: Sequence[Choices], others: Search) -> Verdict | None:
    """Solve once with every close reading of every clue allowed, and price each solution by the readings it needs.

    `others` has the changes to all but the clues.
    """
    build = others.build
    clues = [[choice for choice in choices if choice[1].cost <= thresholds.MAX_RIVAL_COST] for choices in clues]
    cages = [[cage for cage, _ in choices] for choices in clues]
    found = find_loose_solutions(first, cages, thresholds.NODES_FOR_BLURRED, limit=thresholds.MAX_BLURRED_SOLUTIONS)
    priced = sorted((_changes_for(grid, clues) for grid in found.grids), key=cost)
    sound = (
        (changes, puzzle)
        for changes in priced
        if (puzzle := build(changes)) and find_solutions_within(puzzle, thresholds.NODES_FOR_BLURRED).status == "solved"
    )
    repairs, puzzle = next(sound, ((), first))
    if not repairs or max(change.cost for change in repairs) > thresholds.MAX_CHANGE_COST:
        return None
    verdict = replace(others, build=lambda changes: build(repairs + changes)).judge(puzzle)
    verdict = replace(verdict, repairs=repairs, rival=repairs + verdict.rival if verdict.rival else ())
    if verdict.status != "solved":
        return verdict if verdict.status == "unsure" else None
    rival = next((changes for changes in priced if changes != repairs and build(changes)), None)
    if rival is not None and cost(rival) < cost(repairs) + others.open_rival_cost:
        return replace(verdict, status="unsure", rival=rival)
    rival = next((changes for changes, _ in sound), ())
    if rival and cost(rival) < cost(repairs) + thresholds.MAX_RIVAL_COST:
        return replace(verdict, status="unsure", rival=rival)
    exhaustive = found.finished and len(found.grids) < thresholds.MAX_BLURRED_SOLUTIONS
    usual = is_usual(repairs, (change for choices in clues for _, change in choices[1:]))
    return verdict if exhaustive and usual else replace(verdict, status="unsure")


def _changes_for(grid: Grid, clues: Sequence[Choices]) -> Changes:
    met = (
        next(change for cage, change in choices if cage.is_met_by([grid[r][c] for r, c in cage.cells]))
        for choices in clues
    )
    return tuple(change for change in met if change.value)
