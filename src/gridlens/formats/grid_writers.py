"""Write a plain Sudoku: on one line, as rows, or as a row of a CSV collection."""

from collections.abc import Sequence

from gridlens.formats.one_line import puzzle_to_line
from gridlens.formats.reader import read_puzzles
from gridlens.formats.values import Export, cannot_hold
from gridlens.model import Puzzle, default_box
from gridlens.phrases import listed

CSV_HEADER = "id,puzzle,solution,clues,difficulty"
_OTHER_KINDS = {"jigsaw": "a Jigsaw's regions", "killer": "a Killer's cages", "kenken": "a KenKen's cages"}


def write_line(export: Export) -> str:
    return _cells(export, "line")


def write_sdk(export: Export) -> str:
    cells, size = _cells(export, "sdk"), export.puzzle.size
    return "\n".join(cells[start : start + size] for start in range(0, len(cells), size))


def write_csv_row(export: Export, number: int) -> str:
    """Blanks are dots, so that a spreadsheet doesn't round the puzzle as a number."""
    cells = _cells(export, "csv")
    solution = puzzle_to_line(export.solution, _alphabet(export)) if export.solution else ""
    return f"{number},{cells},{solution},{len(cells) - cells.count('.')},{export.grade[0] if export.grade else ''}"


def _cells(export: Export, name: str) -> str:
    if lost := beyond_givens(export.puzzle):
        raise cannot_hold(name, lost, "tatham or json")
    return puzzle_to_line(export.puzzle.givens, _alphabet(export))


def _alphabet(export: Export) -> Sequence[str] | None:
    """The symbols as they were printed, if each is one character and the givens alone tell which is which."""
    alphabet, puzzle = export.alphabet, export.puzzle
    if not alphabet or any(len(symbol) > 1 for symbol in alphabet):
        return None
    found = next(read_puzzles([puzzle_to_line(puzzle.givens, alphabet)]))
    return alphabet if found.puzzle == puzzle else None


def beyond_givens(puzzle: Puzzle) -> str:
    """In words, everything that the givens alone don't tell. Empty for a plain Sudoku."""
    lost = [_OTHER_KINDS[puzzle.kind]] if puzzle.kind in _OTHER_KINDS else []
    if puzzle.kind == "killer" and puzzle.regions:
        lost.append("its regions")
    if puzzle.box and puzzle.box != default_box(puzzle.size):
        lost.append(f"boxes of {puzzle.box[0]} rows and {puzzle.box[1]} columns")
    if puzzle.diagonal:
        lost.append("the rule for the diagonals")
    return listed(lost, "or") if lost else ""
