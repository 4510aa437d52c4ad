"""The table of the rules that a puzzle's `rules` may hold."""

from dataclasses import MISSING, fields
from typing import Any

from gridlens.errors import GridlensError
from gridlens.model.checks import invalid
from gridlens.model.rules import anti_knight, cages, candidates, houses, thermometer, windoku
from gridlens.model.rules.rule import Rule

_TABLE: tuple[type[Rule], ...] = (
    houses.Diagonals,
    cages.KillerCage,
    candidates.Candidates,
    windoku.Windoku,
    anti_knight.AntiKnight,
    thermometer.Thermometer,
)
RULES = {sort.name: sort for sort in _TABLE}


def rule_named(label: str) -> type[Rule] | None:
    """The sort of rule that a label names, whatever its case, spaces and hyphens."""
    wanted = _letters(label)
    return next((sort for sort in _TABLE if wanted in map(_letters, (sort.name, *sort.other_names))), None)


def make_rule(name: str, /, **values: Any) -> Rule:
    """A rule for a `Puzzle`, from its name and the other fields of its JSON. Raises `GridlensError`.

    >>> make_rule("thermometer", cells=[(0, 0), (0, 1)]).to_dict()
    {'rule': 'thermometer', 'cells': [[0, 0], [0, 1]]}
    """
    if not isinstance(name, str) or not (sort := rule_named(name)):
        raise GridlensError("unsupported", f"The rule {name!r:.40} is unknown. gridlens knows {', '.join(RULES)}.")
    if unknown := values.keys() - {field.name for field in fields(sort)}:
        message = f"The rule {sort.name} has the unknown field {min(unknown)!r:.40}. Remove it if it changes nothing."
        raise GridlensError("unsupported", message)
    if missing := [field.name for field in fields(sort) if field.default is MISSING and field.name not in values]:
        raise invalid(f"The rule {sort.name} needs its {' and '.join(missing)}.")
    try:
        return sort(**values)
    except TypeError:
        raise invalid(f"The rule {sort.name} has a single value where a list belongs.") from None


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold()))
