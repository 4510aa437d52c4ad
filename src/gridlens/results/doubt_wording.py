"""Doubts in words."""

from gridlens.model import Puzzle, cell_name
from gridlens.model.rules.kakuro import ACROSS
from gridlens.model.runs import start_of
from gridlens.phrases import listed
from gridlens.results.doubts import Digit, Doubt
from gridlens.results.values import Finding

_MOST_NAMED = 4
_LEGIBLE = 0.9
_NOTHING = {"clue": "no clue", "mark": "no mark", "outside": "no number", "block": "a white cell", "wall": "an opening"}
_MARKS = {"X": "an X", "V": "a V", "shading": "shading", "arrowhead": "an arrowhead", "unknown mark": "an unknown mark"}


def hidden_text(names: list[str], finding: Finding) -> str:
    are, them = ("is", "it") if len(names) == 1 else ("are", "them")
    remedy = "The other clues are enough." if finding.status == "solved" else f"Uncover {them} and read it again."
    return f"{listed(names)} {are} covered, as by glare or a finger, and taken as empty. {remedy}"


def doubt_text(doubt: Doubt, finding: Finding) -> str:
    puzzle = finding.puzzle
    if doubt.about == "covered":
        return f"{cell_name(min(doubt.cells))} is partly covered, and taken as {_with_role(doubt.used_digit, finding)}."
    if doubt.about == "rule":
        return _rule_text(doubt)
    where, seen, used = _place(doubt, puzzle), _reading(doubt.seen, doubt, puzzle), _reading(doubt.used, doubt, puzzle)
    if doubt.seen_digit.is_entry or doubt.used_digit.is_entry:
        seen, used = (_with_role(digit, finding) for digit in (doubt.seen_digit, doubt.used_digit))
    chance = "under 1%" if doubt.confidence < 0.01 else f"{min(doubt.confidence, 0.99):.0%}"
    others = [_reading(text, doubt, puzzle) for text, _ in doubt.others if text != doubt.seen]
    more = f" It could be {listed(others, 'or')}." if others else ""
    if seen == used and doubt.confidence >= _LEGIBLE:
        return f"{where}: read as {used}. The answer may depend on it, so compare it with the picture.{more}"
    if seen == used:
        return f"{where}: read as {used}, but it is unclear ({chance} sure).{more}"
    return f"{where}: looked like {seen}, but {used} was used (by the picture alone, {chance} likely).{more}"


def _place(doubt: Doubt, puzzle: Puzzle) -> str:
    """It names the cells that a correction would."""
    place = doubt.place_in(puzzle)
    names, (row, column) = list(map(cell_name, place)), place[0]
    if doubt.about == "outside":
        if 0 <= column < puzzle.board.columns:
            return f"{'Above' if row < 0 else 'Below'} column {column + 1}, at {names[0]}"
        return f"{'Left' if column < 0 else 'Right'} of row {row + 1}, at {names[0]}"
    if doubt.about == "clue" and puzzle.kind == "kakuro":
        return f"The sum {'across' if start_of(doubt.cells, puzzle.board)[1] == ACROSS else 'down'} in {names[0]}"
    if doubt.about == "clue":
        return f"The cage at {names[0]}"
    return "Between " * (doubt.about in ("wall", "mark") and len(names) > 1) + listed(names)


def _reading(text: str, doubt: Doubt, puzzle: Puzzle) -> str:
    if not text or (doubt.about == "wall" and text != "wall"):
        return _NOTHING.get(doubt.about, "a blank")
    if doubt.about == "clue":
        return puzzle.printed_clue(text)
    if doubt.about in ("mark", "wall", "block"):
        return f"the sign {text}" if text in ("<", ">", "^", "v") else _MARKS.get(text, f"a {text}")
    return text.replace("entry", "a player's")


def _rule_text(doubt: Doubt) -> str:
    if doubt.seen == "diagonals":
        taken = "were taken as a rule" if doubt.used else "may be a rule, but were not taken as one"
        return f"The diagonals are faintly marked, and {taken}."
    if doubt.used:
        seen = {"shading": "shading means", "numbers": "numbers outside mean"}.get(doubt.seen, f"{doubt.seen} mean")
        return f"The picture doesn't say what its {seen}. The rule '{doubt.used}' is a guess."
    names = list(map(cell_name, sorted(doubt.cells)))
    more = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return f"Shading or marks at {listed(names[:_MOST_NAMED] + more) or 'the board'} may state a rule that wasn't read."


def _with_role(digit: Digit, finding: Finding) -> str:
    role = "a player's" if digit.is_entry else "a printed"
    return f"{role} {finding.alphabet[digit.value - 1]}" if digit.value else "a blank"
