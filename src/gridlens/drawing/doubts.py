"""What a doubt is about, which decides how it is worded and marked."""

from typing import Literal

from gridlens.drawing.legend import cages_of
from gridlens.model import Problem
from gridlens.outcome import Doubt

Subject = Literal["cell", "entry", "clue", "wall", "rule"]


def subject_of(doubt: Doubt, puzzle: Problem) -> Subject:
    if doubt.about:
        return doubt.about
    if len(doubt.cells) == 2 and {doubt.seen, doubt.used} <= {"wall", "open"}:
        return "wall"
    if doubt.seen.startswith("entry") or doubt.used.startswith("entry"):
        return "entry"
    if tuple(sorted(doubt.cells)) not in cages_of(puzzle):
        return "cell"
    # A cage of one cell may hold a given as well as its clue.
    row, column = doubt.cells[0]
    is_given = len(doubt.cells) == 1 and (puzzle.givens[row][column] or not doubt.used)
    return "cell" if is_given else "clue"
