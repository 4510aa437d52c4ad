"""A Kakuro as its white cells and the sum at the start of each run, so that either can be changed alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from gridlens.model.board import Board, Cell, moved
from gridlens.model.puzzle import Puzzle
from gridlens.model.rules.cages import Cage
from gridlens.model.rules.kakuro import ACROSS, DOWN, Run, runs_of

Start = tuple[Cell, Cell]
"""The block before a run, which may lie just off the board, and the step from it into the run."""


def start_of(run: Sequence[Cell], board: Board) -> Start:
    """A run of one cell counts as across, unless it has a neighbour in its row."""
    (row, column), last = min(run), max(run)
    is_across = last[1] > column or (last[0] == row and not any((row, column + way) in board for way in (-1, 1)))
    step = ACROSS if is_across else DOWN
    return moved((row, column), step, -1), step


def sums_of(kakuro: Puzzle) -> dict[Start, int]:
    return {start_of(cage.cells, kakuro.board): cage.target for cage in kakuro.cages}


def with_runs(kakuro: Puzzle, white: Collection[Cell], sums: Mapping[Start, int]) -> Puzzle:
    """A sum at which no run starts is dropped, and so is a given in a block."""
    if set(white) == set(kakuro.board.cells) and sums == sums_of(kakuro):
        return kakuro
    every = (*kakuro.board.cells, *kakuro.board.holes)
    board = replace(kakuro.board, holes=frozenset(every).difference(white))
    runs = {(moved(cells[0], step, -1), step): cells for step, cells in runs_of(board)}
    cages = tuple(Cage(cells, "+", sums[start]) for start, cells in runs.items() if start in sums)
    clued = {cell for cage in cages for cell in cage.cells}
    bare = [Run(cells) for (_, step), cells in runs.items() if step == ACROSS and not clued.issuperset(cells)]
    further = [rule for rule in kakuro.rules if not isinstance(rule, Run)]
    givens = board.grid_of(kakuro.givens[r][c] for r, c in board.cells)
    return replace(kakuro, givens=givens, cages=cages, rules=(*further, *bare))
