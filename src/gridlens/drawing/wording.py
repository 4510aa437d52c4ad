"""Results in words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridlens.drawing.doubts import Subject, subject_of
from gridlens.drawing.sheet import squares, with_signs
from gridlens.outcome import Doubt, Status
from gridlens.puzzle import Puzzle, cell_name

if TYPE_CHECKING:
    from gridlens.results import Answer, Result

_KIND_NAMES = {"sudoku": "Sudoku", "jigsaw": "Jigsaw", "killer": "Killer", "kenken": "KenKen"}
_VERDICTS: dict[Status, str] = {
    "solved": "solved",
    "unsure": "unsure, check what is marked",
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
    found += [("?", _doubt_text(doubt, answer.puzzle)) for doubt in answer.doubts]
    found += [
        ("*", f"{cell_name(square.cell)}: the entry is {square.entry}, but this solution has {square.text}.")
        for row in squares(answer)
        for square in row
        if square.role == "correction"
    ]
    return found


def _doubt_text(doubt: Doubt, puzzle: Puzzle) -> str:
    subject = subject_of(doubt, puzzle)
    names = [cell_name(cell) for cell in sorted(doubt.cells)]
    if subject == "wall":
        where = f"Between {names[0]} and {names[1]}"
    else:
        where = f"The cage at {names[0]}" if subject == "clue" else ", ".join(names) or "The board"
    seen, used = (_spelled_out(text, subject, puzzle) for text in (doubt.seen, doubt.used))
    chance = "under 1%" if doubt.confidence < 0.01 else f"{min(doubt.confidence, 0.99):.0%}"
    if seen == used:
        return f"{where}: read as {used}, but it is unclear ({chance} sure)."
    return f"{where}: looked like {seen}, but {used} was used (by the picture alone, {chance} likely)."


def _spelled_out(text: str, subject: Subject, puzzle: Puzzle) -> str:
    if subject == "wall":
        return "a wall" if text == "wall" else "an opening"
    if subject == "clue":
        return with_signs(text.removesuffix("+") if puzzle.kind == "killer" else text) or "no clue"
    if subject == "entry" and text:
        return f"a player's {text.removeprefix('entry ')}" if text.startswith("entry") else f"a printed {text}"
    return text or "a blank"
