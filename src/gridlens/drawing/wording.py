"""Results in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridlens.drawing.sheet import squares
from gridlens.outcome import Doubt, Status
from gridlens.puzzle import cell_name

if TYPE_CHECKING:
    from gridlens.results import Answer, Result

_KIND_NAMES = {"sudoku": "Sudoku", "jigsaw": "Jigsaw", "killer": "Killer", "kenken": "KenKen"}
_VERDICTS: dict[Status, str] = {
    "solved": "solved",
    "unsure": "unsure, check the marked cells",
    "multiple": "several solutions, one is shown",
    "none": "no solution",
    "unfinished": "not solved within the time limit",
}
_LONGEST_SOURCE = 200


def printable(text: str) -> str:
    """Spell out whatever would move the cursor, reorder the line or fail to encode."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def place(result: Result) -> str:
    source = result.source if len(result.source) <= _LONGEST_SOURCE else result.source[:_LONGEST_SOURCE] + "..."
    line = None if result.error else result.line  # a text's error names its own line
    within = f", page {result.page}" if result.page else f", line {line}" if line else ""
    return (printable(source) or '""') + within


def title(answer: Answer) -> str:
    puzzle = answer.puzzle
    return f"{puzzle.size}×{puzzle.size} {_KIND_NAMES[puzzle.kind]}{' X' if puzzle.diagonal else ''}"


def verdict(answer: Answer) -> str:
    if answer.status == "unsure" and not answer.doubts:
        return "unsure, check the clues"
    return _VERDICTS[answer.status]


def notes(answer: Answer) -> list[tuple[str, str]]:
    """What to look at, as pairs of the sign that marks it on the board and a sentence."""
    found = [("!", clash.text) for clash in answer.clashes]
    found += [("?", _doubt_text(doubt)) for doubt in answer.doubts]
    found += [
        ("*", f"{cell_name(square.cell)}: the entry is {square.entry}, but this solution has {square.text}.")
        for row in squares(answer)
        for square in row
        if square.role == "correction"
    ]
    return found


def _doubt_text(doubt: Doubt) -> str:
    cells = ", ".join(map(cell_name, doubt.cells))
    seen, used = doubt.seen or "a blank", doubt.used or "a blank"
    chance = "under 1%" if doubt.confidence < 0.01 else f"{min(doubt.confidence, 0.99):.0%}"
    if seen == used:
        return f"{cells}: read as {used}, but it is unclear ({chance} sure)."
    return f"{cells}: looked like {seen}, but {used} was used (by the picture alone, {chance} likely)."
