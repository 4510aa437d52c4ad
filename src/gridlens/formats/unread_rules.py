"""A rule may be stated only in words or in a drawing. Neither is interpreted: the solutions show if one matters."""

from textwrap import shorten

from gridlens.errors import GridlensError
from gridlens.formats.values import TypedPuzzle
from gridlens.model import Grid, all_cells, cell_name
from gridlens.phrases import listed, printable
from gridlens.results import Status

_LONGEST_QUOTE = 1000


def notes_on(typed: TypedPuzzle) -> tuple[str, ...]:
    """What the source holds that was not applied, in words."""
    notes = []
    if typed.unexplained:
        notes.append(f"The puzzle has {listed(typed.unexplained)}, from which no rule was read.")
    if typed.rule_text:
        notes.append(f'The link\'s written rules say: "{printable(shorten(typed.rule_text, _LONGEST_QUOTE))}"')
    return tuple(notes)


def check_rules_complete(typed: TypedPuzzle, status: Status, solution: Grid | None) -> None:
    """Raise `GridlensError` if the outcome of solving points to a rule that was not read."""
    stored, notes = typed.stored_solution, notes_on(typed)
    if status in ("none", "multiple") and (stored or notes):
        sign = f"The rules that were read give {'no solution' if status == 'none' else 'several solutions'}"
        sign += ", though the link stores one" * bool(stored)
    elif solution and stored and (cell := _first_difference(solution, stored)):
        sign = f"The solution that the link stores differs from ours at {cell}"
    else:
        return
    remedy = "Add the rule by its name if it has one, or solve" if status == "multiple" and typed.rule_text else "Solve"
    cause = f"{sign}, so the puzzle may have a rule that was not read. {remedy} it where it comes from."
    raise GridlensError("unsupported", " ".join([cause, *notes]))


def _first_difference(solution: Grid, stored: Grid) -> str | None:
    return next((cell_name((r, c)) for r, c in all_cells(len(stored)) if stored[r][c] not in (0, solution[r][c])), None)
