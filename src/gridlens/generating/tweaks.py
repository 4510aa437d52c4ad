"""Small random changes to a puzzle's clues that keep its one solution. Each gives None if its try fails."""

from dataclasses import replace
from random import Random

from gridlens.generating.cages import random_clue, split_at
from gridlens.generating.grids import showing, without_givens
from gridlens.model import Cage, Cell, Grid, Puzzle, all_cells, connected_parts, neighbours
from gridlens.solving import find_solutions_within

_PROOF_NODES = 200
_LONGEST_CAGE = {"kenken": 5, "killer": 6}
_CELLS_A_CHANGE = 40
"""A larger board takes several changes at once, as grading it costs more."""
_TRIES_A_CHANGE = 6


def easier(puzzle: Puzzle, solution: Grid, rng: Random) -> Puzzle | None:
    """With a cage split, or with more givens. A Killer gets those only when it has no long cage left to split."""
    shortest = 2 if puzzle.kind == "killer" or len(_lone_cages(puzzle)) >= puzzle.size else 1
    cuts = [(cage, split_at(cage.cells, rng.choice(cage.cells), rng)) for cage in puzzle.cages for _ in cage.cells[1:]]
    cuts = [(cage, pieces) for cage, pieces in cuts if min(map(len, pieces)) >= shortest]
    if not cuts:
        count = 1 + puzzle.size**2 // (3 * _CELLS_A_CHANGE)
        return None if puzzle.kind == "kenken" else _with_more_givens(puzzle, solution, rng, count)
    cage, pieces = max(rng.choices(cuts, k=2), key=lambda cut: len(cut[0].cells))
    # The pieces' clues don't always imply the old one, so even a split can let another solution in.
    return _if_unique(_recaged(puzzle, [cage], pieces, solution, rng))


def harder(puzzle: Puzzle, solution: Grid, rng: Random) -> Puzzle | None:
    """With fewer or other givens, or larger or other cages. It is likely to be harder, not certain."""
    changes = 1 + puzzle.size**2 // _CELLS_A_CHANGE
    if not puzzle.cages:
        fuller, givens = _with_more_givens(puzzle, solution, rng, 1), _givens_of(puzzle)
        tried = rng.sample(givens, min(len(givens), (1 + changes) * _TRIES_A_CHANGE))
        thinner = without_givens(fuller, tried, 1 + changes, _PROOF_NODES)
        return None if thinner == fuller else thinner
    tweaked = puzzle
    for _ in range(changes * _TRIES_A_CHANGE):
        small = min(rng.choices(tweaked.cages, k=2), key=lambda cage: len(cage.cells))
        if changes and (regrouped := _if_unique(_regrouped(tweaked, small, solution, rng))):
            tweaked, changes = regrouped, changes - 1
    return None if tweaked == puzzle else tweaked


def with_few_lone_cages(puzzle: Puzzle, solution: Grid, rng: Random) -> Puzzle | None:
    """As puzzles are printed: a Killer has no cage of one cell, and a KenKen only a few."""
    allowed = 0 if puzzle.kind == "killer" else puzzle.size // 3
    for _ in range(puzzle.size**2):
        if len(lone := _lone_cages(puzzle)) > allowed:
            puzzle = _regrouped(puzzle, rng.choice(lone), solution, rng) or puzzle
    for _ in range(puzzle.size if len(_lone_cages(puzzle)) <= allowed else 0):
        found = find_solutions_within(puzzle, _PROOF_NODES)
        rival = next((grid for grid in found.grids if grid != solution), None)
        if rival is None:
            return puzzle if found.status == "solved" else None
        if not (mended := _ruling_out(puzzle, rival, solution, rng)):
            break
        puzzle = mended
    return None


def _ruling_out(puzzle: Puzzle, rival: Grid, solution: Grid, rng: Random) -> Puzzle | None:
    """With two neighbouring cages cut apart along another line, so that `rival` breaks a clue."""
    blind = [cage for cage in puzzle.cages if any(rival[r][c] != solution[r][c] for r, c in cage.cells)]
    for cage in rng.choices(blind, k=_TRIES_A_CHANGE * len(blind)):
        other = rng.choice(_cages_beside(puzzle, cage))
        shapes = split_at(cage.cells + other.cells, rng.choice(cage.cells), rng)
        if all(_may_be_cage(puzzle, cells, solution) for cells in shapes):
            recut = _recaged(puzzle, [cage, other], shapes, solution, rng)
            if not recut.is_solved_by(rival):
                return recut
    return None


def _lone_cages(puzzle: Puzzle) -> list[Cage]:
    return [cage for cage in puzzle.cages if len(cage.cells) == 1]


def _if_unique(puzzle: Puzzle | None) -> Puzzle | None:
    return puzzle if puzzle and find_solutions_within(puzzle, _PROOF_NODES).status == "solved" else None


def _givens_of(puzzle: Puzzle) -> list[Cell]:
    return [(r, c) for r, c in all_cells(puzzle.size) if puzzle.givens[r][c]]


def _with_more_givens(puzzle: Puzzle, solution: Grid, rng: Random, count: int) -> Puzzle:
    empty = [(r, c) for r, c in all_cells(puzzle.size) if not puzzle.givens[r][c]]
    return replace(puzzle, givens=showing(solution, {*_givens_of(puzzle), *rng.sample(empty, min(count, len(empty)))}))


def _regrouped(puzzle: Puzzle, cage: Cage, solution: Grid, rng: Random) -> Puzzle | None:
    """`cage` swallows a neighbour, or takes one cell from it."""
    other = rng.choice(_cages_beside(puzzle, cage))
    taken = rng.choice([cell for cell in other.cells if not set(neighbours(cell)).isdisjoint(cage.cells)])
    if len(other.cells) <= 2 or rng.random() < 0.5:
        shapes = [cage.cells + other.cells]
    else:
        shapes = [(*cage.cells, taken), *connected_parts(set(other.cells) - {taken})]
    if not all(_may_be_cage(puzzle, cells, solution) for cells in shapes):
        return None
    return _recaged(puzzle, [cage, other], shapes, solution, rng)


def _cages_beside(puzzle: Puzzle, cage: Cage) -> list[Cage]:
    around = {beside for cell in cage.cells for beside in neighbours(cell)}
    return [other for other in puzzle.cages if other != cage and not around.isdisjoint(other.cells)]


def _may_be_cage(puzzle: Puzzle, cells: tuple[Cell, ...], solution: Grid) -> bool:
    repeats = len({solution[r][c] for r, c in cells}) < len(cells)
    longest = min(_LONGEST_CAGE[puzzle.kind], puzzle.size)
    return 2 <= len(cells) <= longest and not (repeats and puzzle.kind == "killer")


def _recaged(puzzle: Puzzle, old: list[Cage], shapes: list[tuple[Cell, ...]], solution: Grid, rng: Random) -> Puzzle:
    cages = [cage for cage in puzzle.cages if cage not in old]
    cages += [random_clue(puzzle.kind, tuple(sorted(cells)), solution, rng) for cells in shapes]
    return replace(puzzle, cages=tuple(sorted(cages, key=lambda cage: cage.cells)))
