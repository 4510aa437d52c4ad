"""Every technique, easiest first."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gridlens.tutor.board import Board
from gridlens.tutor.deduction import Deduction
from gridlens.tutor.position import Position
from gridlens.tutor.techniques import cages, singles, trials


class Technique(NamedTuple):
    rating: float
    name: str
    find: Callable[[Position], Iterator[Deduction]]
    about: str
    places: bool = False
    trial: bool = False


TECHNIQUES = (
    Technique(1.0, "single-cell cage", cages.single_cell_cage, "A cage of one cell holds its clue.", places=True),
    Technique(1.0, "full house", singles.full_house, "The last empty cell takes the missing digit.", places=True),
    Technique(1.1, "last cell of a cage", cages.last_cell_of_cage, "The clue gives the last cell.", places=True),
    Technique(1.2, "hidden single", singles.hidden_single_in_block, "A digit has one place left.", places=True),
    Technique(1.5, "hidden single", singles.hidden_single_in_line, "A digit has one place left.", places=True),
    Technique(1.8, "naked single", singles.naked_single, "A cell has one candidate left.", places=True),
    Technique(2.0, "cage combinations", partial(cages.cage_combinations, most=99), "List what makes the clue."),
    Technique(2.2, "cage arrangement", partial(cages.cage_arrangement, most=99), "Try each digit in each cell."),
    Technique(2.6, "cage pointing", partial(cages.cage_pointing, most=99), "A cage must put a digit in a line."),
    Technique(8.5, "forcing net", trials.forcing_net, "Suppose a digit until something breaks.", trial=True),
    Technique(9.5, "case analysis", trials.case_analysis, "Suppose a digit and split into cases.", trial=True),
)


def techniques_for(board: Board) -> list[Technique]:
    return [each for each in TECHNIQUES if board.cages or "cage" not in each.name]
