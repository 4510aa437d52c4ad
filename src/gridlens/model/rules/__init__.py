"""The table of the rules that a puzzle's `rules` may hold."""

from dataclasses import MISSING, fields
from typing import Any

from gridlens.errors import GridlensError
from gridlens.model.checks import invalid
from gridlens.model.rules import (
    between,
    cages,
    cell_marks,
    chess,
    clone,
    extra_houses,
    indexers,
    kakuro,
    lines,
    negatives,
    outside,
    pairs,
    quadruple,
    sum_lines,
    thirds,
)
from gridlens.model.rules.rule import Rule

_TABLE: tuple[type[Rule], ...] = (
    extra_houses.Diagonals, extra_houses.FallingDiagonal, extra_houses.RisingDiagonal, extra_houses.Windoku,
    extra_houses.DisjointGroups, chess.AntiKnight, chess.AntiKing,
    negatives.NonConsecutive, negatives.NegativeRatio, negatives.NegativeXV, negatives.NegativeDifference,
    negatives.NegativeSum,
    cages.KillerCage, extra_houses.ExtraRegion, extra_houses.Region, clone.Clone, quadruple.Quadruple, kakuro.Run,
    cell_marks.Odd, cell_marks.Even, cell_marks.Minimum, cell_marks.Maximum, cell_marks.Candidates,
    indexers.ColumnIndexer, indexers.RowIndexer, indexers.BoxIndexer,
    pairs.Difference, pairs.Ratio, pairs.XV, pairs.GreaterThan, pairs.PairSum,
    lines.Thermometer, lines.SlowThermometer, sum_lines.Arrow, lines.Renban, lines.Whispers, lines.Palindrome,
    sum_lines.RegionSum, between.BetweenLine, between.Lockout, thirds.EntropicLine, thirds.ModularLine, lines.Nabner,
    sum_lines.DoubleArrow, sum_lines.Zipper,
    outside.Sandwich, outside.LittleKiller, outside.XSum, outside.Skyscraper,
)  # fmt: skip
RULES = {sort.name: sort for sort in _TABLE}


def rule_named(label: str) -> type[Rule] | None:
    """The sort of rule that a label names, whatever its case, spaces and hyphens."""
    return _BY_LETTERS.get(_letters(label))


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


_BY_LETTERS = {_letters(label): sort for sort in _TABLE for label in (sort.name, *sort.other_names)}
