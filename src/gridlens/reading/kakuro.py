"""A Kakuro from its white cells and the numbers in its blocks."""

from collections.abc import Mapping

import numpy as np

from gridlens.model import Board, Cage, Cell, Grid, Puzzle, Rule
from gridlens.model.board import moved
from gridlens.model.rules.kakuro import ACROSS, DOWN, Run, runs_of
from gridlens.reading import thresholds
from gridlens.reading.drafts import Draft, Drawing
from gridlens.reading.parts import Part, Parts, Texts, either, number_weights
from gridlens.vision.markings import Markings, Numbers, on_board
from gridlens.vision.values import CellReadings, Floats

_STEPS = {"across": ACROSS, "down": DOWN}


def see_kakuro(cells: CellReadings, markings: Markings, numbers: Numbers, rules: tuple[Rule, ...]) -> Drawing | None:
    """None if its clues are not legible, as when it is not upright."""
    white = _white_chances(cells, markings)
    white[0] = white[:, 0] = 0
    blocks = [either("block", (cell,), "block", 1 - float(white[cell])) for cell in np.ndindex(white.shape)]
    board = _board_of(white.shape, {part: part.seen for part in blocks})
    clues: dict[tuple[Cell, Cell], Part] = {}
    for (sort, cell), (presence, clue) in numbers.items():
        if (step := _STEPS.get(sort)) and min(cell) >= 0:
            run = board.ray(moved(cell, step), step) or (moved(cell, step),)
            least = len(run) * (len(run) + 1) // 2
            weights = number_weights(presence, clue, range(least, 10 * len(run) - least + 1).__contains__)
            clues[moved(cell, step), step] = Part("clue", run, {text and f"{text}+": p for text, p in weights.items()})
    runs = [(run[0], step) for step, run in runs_of(board) if len(run) > 1]
    legible = sum(max(clues[run].weights.values()) for run in runs if run in clues and clues[run].seen)
    if len(runs) < thresholds.MIN_RUNS or legible < thresholds.MIN_NUMBER_LEGIBILITY * len(runs):
        return None
    kakuro = _Kakuro(white.shape, clues, rules)
    parts = Parts([*blocks, *clues.values()], kakuro.count_faults)
    return Drawing(parts, [[Draft(kakuro.build, is_plausible=kakuro.adds_up)]], board.digits)


def _white_chances(cells: CellReadings, markings: Markings) -> Floats:
    """The network sees only a cell's surroundings. Its having the colour of all the sure cells settles a near thing."""
    white = on_board(markings.is_cell).astype(float)
    sure, clued = white > thresholds.MIN_CONFIDENCE, on_board(markings.has_number).max(axis=2) > 0.5
    if not (sure.any() and clued.any()):
        return white
    paper, block = (np.abs(cells.ground - np.median(cells.ground[each], axis=0)).max(axis=2) for each in (sure, clued))
    is_alike = (white > thresholds.POSSIBLE_MARK) & (
        block > thresholds.SHADE_OVER_NOISE * paper + thresholds.MIN_SHADE_STEP
    )
    weighed = white * np.where(is_alike, thresholds.SAME_GROUND_ODDS, 1)
    return np.asarray(weighed / (weighed + 1 - white))


def _board_of(shape: tuple[int, ...], texts: Texts) -> Board:
    holes = frozenset(part.cells[0] for part, text in texts.items() if text == "block")
    return Board(shape[0], shape[1], 9, holes, squares=())


class _Kakuro:
    def __init__(
        self, shape: tuple[int, ...], clues: Mapping[tuple[Cell, Cell], Part], rules: tuple[Rule, ...]
    ) -> None:
        """`clues` are filed by the first cell of their run, and its direction."""
        self._shape, self._clues, self._rules = shape, clues, rules

    def _runs(self, texts: Texts) -> list[tuple[Cell, tuple[Cell, ...], str]]:
        """Each with its direction and its clue."""
        runs = runs_of(_board_of(self._shape, texts))
        return [
            (step, cells, texts[clue] if (clue := self._clues.get((cells[0], step))) else "") for step, cells in runs
        ]

    def count_faults(self, texts: Texts) -> float:
        """Clues with no run, and runs with no clue. A few setters leave clues out, so those count less."""
        runs = self._runs(texts)
        stray = sum(bool(texts[clue]) for clue in self._clues.values()) - sum(bool(text) for _, _, text in runs)
        return stray + sum(not text for _, _, text in runs) / 2

    def build(self, texts: Texts, _givens: Grid) -> Puzzle:
        runs = self._runs(texts)
        cages = tuple(Cage(cells, "+", int(text[:-1])) for _, cells, text in runs if text)
        clued = {cell for cage in cages for cell in cage.cells}
        bare = (Run(cells) for _, cells, text in runs if not text and len(cells) > 1 and not clued.issuperset(cells))
        rows, columns = self._shape
        return Puzzle(kind="kakuro", size=rows, columns=columns, cages=cages, rules=(*bare, *self._rules))

    def adds_up(self, texts: Texts) -> bool:
        """Whether the clues across total what those down do, if every cell has both."""
        totals = [int(text[:-1] or 0) * (1 if step == ACROSS else -1) for step, _, text in self._runs(texts)]
        return not all(totals) or not sum(totals)
