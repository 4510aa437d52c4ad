"""What a finding puts on its board, whatever it is drawn with."""

from collections.abc import Collection
from dataclasses import replace

from gridlens.drawing.legend import cages_of, clues_of
from gridlens.model import Cell, Grid
from gridlens.model.shapes import Blocks
from gridlens.results import Answer, Check, Explanation, Finding, Hint


class Sheet:
    """Symbols by cell, and the cells that are marked in each way."""

    def __init__(self, finding: Finding, clue_cells: Collection[Cell] = ()) -> None:
        """A cage's clue is in its first cell, unless `clue_cells` says that the page prints it in another."""
        self.finding = finding
        self.givens = self._symbols_in(finding.puzzle.givens)
        self.entries = self._symbols_in(finding.entries, but=self.givens)
        steps = finding.steps if isinstance(finding, Hint) else ()
        placed = {(r, c): finding.alphabet[value - 1] for step in steps for r, c, value in step.place}
        solution = finding.solution if isinstance(finding, Answer) else None
        shown = self._symbols_in(solution, but=self.givens) if solution else placed
        # As much of the solution as may be shown. Where the player entered something else, it is a correction.
        self.answers = {cell: text for cell, text in shown.items() if cell not in self.entries}
        self.corrections = {cell: text for cell, text in shown.items() if self.entries.get(cell, text) != text}
        self.symbols = self.entries | shown | self.givens

        mistakes, self.asked_about = (finding.mistakes, finding.unclear) if isinstance(finding, Check) else ((), ())
        self.faulty = {*mistakes, *(cell for clash in finding.clashes for cell in clash.cells)}
        self.in_focus = {*finding.cells, *placed} if isinstance(finding, Hint) and not mistakes else set()
        self.ruled_out: dict[Cell, list[str]] = {}
        for row, column, value in sorted({move for step in steps for move in step.remove}):
            if not mistakes and (row, column) not in placed:
                self.ruled_out.setdefault((row, column), []).append(finding.alphabet[value - 1])

        self.clues, cages = clues_of(finding.puzzle), cages_of(finding.puzzle)
        for cells in cages if clue_cells else ():
            self.clues[min(cells, key=lambda cell: (cell not in clue_cells, cell))] = self.clues.pop(cells[0], "")
        has_blocks = any(isinstance(shape, Blocks) for shape in finding.puzzle.shapes)
        subjects = ("mark", "outside", "block", *["clue"] * has_blocks)
        self.doubtful_marks = [
            (each.place_in(finding.puzzle), each) for each in finding.doubts if each.about in subjects
        ]
        """Those that stand between cells, in a block or outside, or are a cell's figure, each with its place."""
        of_cages = [doubt for doubt in finding.doubts if doubt.about == "clue" and doubt.about not in subjects]
        on_clues = {cell: doubt for doubt in of_cages for cell in doubt.cells}
        self.doubtful_clues = {cell: doubt for cell, doubt in on_clues.items() if cell in self.clues}
        self.doubtful_walls = {tuple(sorted(doubt.cells)) for doubt in finding.doubts if doubt.about == "wall"}
        # A clue that was dropped can't be marked, so its cells are.
        self.doubtful = {*finding.doubted_cells, *self.asked_about, *set(on_clues).difference(*cages)}

    def _symbols_in(self, grid: Grid, but: Collection[Cell] = ()) -> dict[Cell, str]:
        alphabet, cells = self.finding.alphabet, self.finding.puzzle.board.cells
        return {(r, c): alphabet[grid[r][c] - 1] for r, c in cells if grid[r][c] and (r, c) not in but}


def without_entries(explanation: Explanation) -> Explanation:
    board = explanation.puzzle.board
    return replace(explanation, entries=board.grid_of(0 for _ in board.cells))
