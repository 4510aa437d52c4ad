"""Tells a field that adds a rule to a puzzle from one that merely describes it."""

import re
from collections.abc import Collection, Mapping

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt
from gridlens.model import MAX_SIZE

_RULE_NAME = re.compile(
    "rule|constraint|variant|(?:cage|region)(?!s?.?(?:id|count)$)|killer|jigsaw|diagonal|thermo|(?<!n)arrow|kropki|"
    "knight|anti.?(?:king|queen)|consecutive|sandwich|whisper|renban|palindrome|windoku|hyper(?!link)|disjoint|"
    "skyscraper|quadruple|inequalit|parity|fog|between.?line|lockout|entropic|nabner|zipper|fortress|toroidal|"
    "x.?sum|greater.?than|(?:row|col|column|box).?indexer|given.?pencil|^(?:odd|even|xv)s?$",
    re.IGNORECASE,
)
_EVERYDAY_RULE_NAME = re.compile(
    "(?:line|dot|clone|between|ratio|difference|minimum|maximum|negative|circle|rectangle|overlay|underlay|global|"
    "modular|entropy)(?:.?(?:line|dot|cell))?s?",
    re.IGNORECASE,
)
"""With a mere number or label, such as the `line` of our records, these mean something else."""
_NO_RULE = frozenset(["", "0", "false", "no", "none", "null", "-", "classic", "standard", "normal", "sudoku"])
_PLAYERS_STATE = re.compile(
    "note|pencil|candidate|marks|move|history|undo|redo|select|cursor|focus|highlight|hint|mistake|error|conflict|"
    "progress|entries|filled|locked|fixed|empty|blank",
    re.IGNORECASE,
)
_CELL_NAMES = re.compile(r"(?:r\d\d?c\d\d?\W*+)++", re.IGNORECASE)


def is_rule_name(name: str) -> bool:
    return bool(_RULE_NAME.search(name) or _EVERYDAY_RULE_NAME.fullmatch(name))


def adds_rule(name: str, value: object) -> bool:
    """Whether a field is named after a rule, and switches it on."""
    if not value or not is_rule_name(name):
        return False
    if isinstance(value, str):
        word = value.strip().lower()
        return word not in _NO_RULE and bool(_RULE_NAME.search(name) or word in ("true", "yes") or _names_cells(word))
    return isinstance(value, bool | list | dict) or _RULE_NAME.search(name) is not None


def check_fields(fields: Mapping[str, object], known: Collection[str]) -> None:
    """Refuse a JSON field that is not `known` if it is named after a rule, or holds one. Others are a program's own."""
    for name, value in fields.items():
        if name not in known and (adds_rule(name, value) or _holds_rule(name, value)):
            raise unknown_rule(name, "field")


def _holds_rule(name: str, value: object) -> bool:
    """Whether cells are named at any depth, or a rule is switched on there, other than in a player's state."""
    waiting = [(name, value)]  # JSON may nest deeper than Python can recurse
    while waiting:
        name, value = waiting.pop()
        if _PLAYERS_STATE.search(name):
            continue
        if _names_cells(name) or _names_cells(value) or (isinstance(value, bool | list) and adds_rule(name, value)):
            return True
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += (("", each) for each in value if isinstance(each, str | list | dict))
    return False


def _names_cells(value: object) -> bool:
    if isinstance(value, str):
        return _CELL_NAMES.fullmatch(value) is not None
    return isinstance(value, list) and bool(value) and all(map(_is_cell, value))


def _is_cell(value: object) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(type(at) is int and 0 <= at <= MAX_SIZE for at in value)


def unknown_rule(name: str, place: str) -> GridlensError:
    return GridlensError(
        "unsupported",
        f"The {place} {excerpt(name)} may hold a rule that gridlens doesn't know. Remove it to solve without it.",
    )
