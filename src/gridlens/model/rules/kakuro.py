"""A Kakuro's runs: the unbroken lines of cells between its blocks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gridlens.model.board import Board, Cell, cell_name, moved
from gridlens.model.checks import invalid
from gridlens.model.constraints import Arithmetic, Different
from gridlens.model.rules.cages import Cage
from gridlens.model.rules.houses import rectangle
from gridlens.model.rules.rule import PlacedRule, Rule
from gridlens.model.shapes import Blocks, Pointer

ACROSS, DOWN = (0, 1), (1, 0)
_SENTENCE = "Fill in 1 to 9, so that each run between blocks adds up to its clue and no number repeats in it."


class Runs(Rule):
    name = "runs"

    def constraints_among(self, board: Board, rules: Sequence[Rule]) -> Iterator[Different]:
        """Numbers differ even in a run that has no clue."""
        clued = {frozenset(rule.cells) for rule in rules if isinstance(rule, CluedRun)}
        for step, cells in runs_of(board):
            if len(cells) > 1 and frozenset(cells) not in clued:
                yield Different(f"the run {_place(step, cells)}", cells, term="run")

    def shapes(self, board: Board) -> list[Blocks]:
        return [Blocks(tuple(sorted(board.holes)))]

    def sentence(self, board: Board) -> str:
        return _SENTENCE


class Run(PlacedRule):
    """One with no clue. It tells that its cells are white, which no clued run may do."""

    name = "run"
    term = "run"
    needs = "blocks"

    def check(self, board: Board) -> None:
        super().check(board)
        check_runs([self.cells], board)

    def sentence(self, board: Board) -> str:
        return _SENTENCE


@dataclass(frozen=True)
class CluedRun(Run):
    total: int

    def constraints(self, board: Board) -> list[Arithmetic]:
        name = f"the {self.total} run {_place(self.step(board), self.cells)}"
        return [Arithmetic(name, self.cells, "+", self.total, forbids_repeats=True, term="run")]

    def shapes(self, board: Board) -> list[Pointer]:
        step = self.step(board)
        return [Pointer(moved(min(self.cells), step, -1), step, str(self.total), "block")]

    def step(self, board: Board) -> Cell:
        first = min(self.cells)
        is_across = set(board.ray(first, ACROSS)) == set(self.cells) and moved(first, ACROSS, -1) not in board
        return ACROSS if is_across else DOWN


def board_of(rows: int, columns: int, runs: Iterable[Rule]) -> Board:
    white = {cell for run in runs if isinstance(run, Cage | Run) for cell in run.cells}
    if not white:
        raise invalid("A kakuro needs its runs. Give each as a cage, with its sum.")
    return Board(rows, columns, 9, frozenset(rectangle((0, 0), rows, columns)) - white, squares=())


@lru_cache(maxsize=8)
def runs_of(board: Board) -> tuple[tuple[Cell, tuple[Cell, ...]], ...]:
    """Each run's direction and cells, those of one cell included."""
    starts = ((step, cell) for step in (ACROSS, DOWN) for cell in board.cells if moved(cell, step, -1) not in board)
    return tuple((step, board.ray(cell, step)) for step, cell in starts)


def check_runs(runs: Sequence[tuple[Cell, ...]], board: Board) -> None:
    whole = Counter(cells for _, cells in runs_of(board))
    for cells, count in Counter(tuple(sorted(cells)) for cells in runs).items():
        where = f"The run from {cell_name(cells[0])} to {cell_name(cells[-1])}"
        if cells not in whole:
            raise invalid(f"{where} isn't a straight line from one block to the next. Correct its cells.")
        if count > whole[cells]:
            raise invalid(f"{where} has two clues. Give it once.")


def _place(step: Cell, cells: tuple[Cell, ...]) -> str:
    return f"{'across' if step == ACROSS else 'down'} from {cell_name(min(cells))}"
