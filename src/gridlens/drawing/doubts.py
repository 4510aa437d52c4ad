"""What a doubt is about, which decides how it is worded and marked."""

from typing import Literal

from gridlens.model import Puzzle
from gridlens.outcome import Doubt

Subject = Literal["cell", "entry", "clue", "wall"]


def subject_of(doubt: Doubt, puzzle: Puzzle) -> Subject:
    if len(doubt.cells) == 2 and {doubt.seen, doubt.used} <= {"wall", "open"}:
        return "wall"
    if doubt.seen.startswith("entry") or doubt.used.startswith("entry"):
        return "entry"
    cage = next((cage for cage in puzzle.cages if set(cage.cells) == set(doubt.cells)), None)
    if cage is None:
        return "cell"
    # A cage of one cell may hold a given as well as its clue.
    row, column = cage.cells[0]
    is_given = len(cage.cells) == 1 and (puzzle.givens[row][column] or not doubt.used)
    return "cell" if is_given else "clue"
