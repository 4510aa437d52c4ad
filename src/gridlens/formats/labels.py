"""The one principle for fields that a format doesn't define, be they in JSON, a table, XML or a link.

One that is switched on or has structure is refused by name. A label that names one of our rules counts as that rule.
Anything else only describes the puzzle.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt
from gridlens.formats.writing import rules_of
from gridlens.model import KINDS, Puzzle, make_rule, rule_named

_OFF = frozenset(["", "0", "false", "no", "off", "none", "null", "-"])
_ON = frozenset(["true", "yes", "on"])
_FREE_TEXT = frozenset(["title", "name", "author", "source", "comment", "description", "note"])
_STATES_RULES = frozenset(["variant", "variants", "rule", "rules", "constraint", "constraints", "global"])
_PLAIN_WORDS = frozenset(["sudoku", "classic", "standard", "normal", "regular", "and", "rules", "apply"])
_STRUCTURE = re.compile(r"[\[{].*[\]}]|(?:r\d\d?c\d\d?\W*+)++|(?:\d++[ ,;]++){3}[\d ,;]++", re.DOTALL)


def is_on(value: object) -> bool:
    """Editors leave `false`, empty lists and lists of empty things behind."""
    waiting = [value]  # JSON may nest deeper than Python can recurse
    for each in waiting:
        if isinstance(each, list | dict):
            waiting += each.values() if isinstance(each, dict) else each
        elif str(each).strip().lower() not in _OFF or (each == 0 and each is not False and each is not value):
            return True
    return False


def judge(fields: Mapping[str, object]) -> tuple[list[str], list[str]]:
    """The names of the rules that these fields state, and those of the fields that must be refused."""
    stated: list[str] = []
    refused: list[str] = []
    for name, value in fields.items():
        key = name.strip().lower()
        if not is_on(value) or (key in _FREE_TEXT and isinstance(value, str)):
            continue
        is_list_of_labels = key in _STATES_RULES and isinstance(value, list) and all(type(v) is str for v in value)
        label = str(value).strip().lower()
        is_switch = label in _ON or (label == "1" and key.startswith(("anti", "non")))  # elsewhere, 1 is a number
        in_name, other_words = rules_in(key)
        if in_name and not other_words and len(key) > 1:
            stated += in_name
            refused += [name] * (label not in (*_ON, "1", "x"))
        elif is_switch or (_STRUCTURE.fullmatch(label) and not is_list_of_labels):
            refused.append(name)
        elif key in _STATES_RULES or key in ("type", "kind"):
            in_label, other_words = rules_in(label)
            stated += in_label
            refused += [name] * (other_words and key in _STATES_RULES)
        elif len(label) > 1 and not label.replace(".", "").isdecimal():
            in_label, other_words = rules_in(label)
            stated += () if other_words else in_label
    return stated, refused


@lru_cache(maxsize=256)  # a table asks about the same names in every row
def rules_in(label: str) -> tuple[tuple[str, ...], bool]:
    """The rules and kinds that a label names, and whether it has other words too."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\d+ ?[x×] ?\d+|sudoku", " ", label[:200].lower()))
    words, names, has_others = [word for word in words if word not in _PLAIN_WORDS], [], False
    while words:
        length = next((length for length in (3, 2, 1) if _name_of("".join(words[:length]))), 0)
        names += [_name_of("".join(words[:length]))] if length else []
        words, has_others = words[length or 1 :], has_others or not length
    return tuple(names), has_others


def _name_of(word: str) -> str:
    sort = rule_named(word)
    return sort.name if sort else word if word in (*KINDS, "cages", "regions") else ""


def with_rules(puzzle: Puzzle, names: list[str]) -> Puzzle:
    """Raises `GridlensError` where the name alone doesn't tell the rule, as for a thermometer."""
    for name in names:
        if name not in rules_of(puzzle) and not (puzzle.cages and name in ("cage", "cages")):
            try:
                puzzle = replace(puzzle, rules=(*puzzle.rules, make_rule(name)))
            except GridlensError:
                problem = f"The puzzle is labelled {name!r}, but lacks what that needs."
                raise GridlensError("unsupported", f"{problem} Give all of it, as JSON or a link.") from None
    return puzzle


def with_fields(puzzle: Puzzle, fields: Mapping[str, object], place: str = "field") -> Puzzle:
    """The puzzle with the rules that unknown fields state. `place` is what the format calls a field."""
    stated, refused = judge(fields)
    if refused:
        problem = f"The {place} {excerpt(refused[0])} may hold a rule that gridlens doesn't know."
        raise GridlensError("unsupported", f"{problem} Remove it to solve without it.")
    return with_rules(puzzle, stated)
