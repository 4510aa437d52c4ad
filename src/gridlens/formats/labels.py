"""The one principle for fields that a format doesn't define, be they in JSON, a table, XML or a link.

One that is switched on or has structure is refused by name. A label that names one of our rules counts as that rule,
but an everyday word only where rules are the subject.
Anything else only describes the puzzle, though a type that we don't know is mentioned.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeGuard
from unicodedata import normalize

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt, maps_regions
from gridlens.formats.values import TypedPuzzle
from gridlens.formats.writing import rules_of
from gridlens.model import KIND_FACTS, KINDS, Puzzle, make_rule, rule_named

_OFF = frozenset(["", "0", "0.0", "false", "no", "n", "off", "none", "null", "nan", "na", "n/a", "-"])
_ON = frozenset(["true", "yes", "y", "on", "enabled"])
_STATES_RULES = re.compile(r"(?:.* )?(?:variant|rule|constraint|global)s?(?: name)?")
_STATES_TYPE = re.compile(r"(?:.* )?(?:type|kind|mode)")
_DESCRIBES = re.compile(
    r"(?:.* )?(?:title|name|author|source|comment|description|note|info|meta|metadata|id|index|number|seed"
    r"|version|schema|date|time|day|week|month|page|count|difficulty|level|grade|rating|rank|score|symmetry)|line"
)
"""Whatever such a field says, be it "killer", "diagonal" or 1, is no rule."""
_DENIES = re.compile("anti|non|no ")
_PLAIN_WORDS = frozenset("classic standard normal regular puzzle daily easy medium hard expert and rules apply".split())  # noqa: SIM905
_MEASURES = frozenset(
    "run region ratio difference minimum maximum offset modular entropy clone candidates latin".split()  # noqa: SIM905
)
"""Names of rules and kinds that any table may have for a column, or as a type."""
_EVERYDAY = _MEASURES | {
    word + ending
    for word in """odd even arrow consecutive knight sandwich zipper fortress whisper palindrome quadruple lockout clone
    skyscraper inequality samurai region cage disjoint entropic xv nrc""".split()  # noqa: SIM905
    for ending in ("", "s")
}
"""Those that may as well be a theme, a level, a paper or a person."""
_COUNTED = _MEASURES | {"clones", "pairsum", "nrc", "kakuro", "futoshiki", "suguru", "samurai"}
"""As a field's name, these say nothing unless the field is switched on."""
_STRUCTURE = re.compile(r"[\[{].*[\]}]|(?:r\d\d?c\d\d?\W*+)++|(?:\d++[ ,;]++){3}[\d ,;]++", re.DOTALL)


class Judgement(NamedTuple):
    rules: list[str]
    """The names of those that the fields state."""
    refused: list[str]
    """The names of fields."""
    unexplained: list[str]
    """In words, each label that may or may not name a rule."""


def is_on(value: object) -> bool:
    """Editors leave `false`, empty lists and lists of empty things behind."""
    waiting = [value]  # JSON may nest deeper than Python can recurse
    for each in waiting:
        if isinstance(each, list | dict):
            waiting += each.values() if isinstance(each, dict) else each
        elif str(each).strip().lower() not in _OFF or (each == 0 and each is not False and each is not value):
            return True
    return False


def judge(fields: Mapping[str, object]) -> Judgement:
    found = Judgement([], [], [])
    waiting = list(fields.items())
    for name, value in waiting:
        key = _words_of(name)
        states_rules = bool(_STATES_RULES.fullmatch(key))
        describes = not states_rules and _DESCRIBES.fullmatch(key)
        if describes and isinstance(value, dict):
            waiting += value.items()
        elif (describes or states_rules or key == "tags") and _is_list_of_labels(value):
            waiting += [(name, each) for each in value]
        elif not (describes and type(value) in (str, int, float)) and is_on(value):
            _judge_field(name, key, value, found, states_rules)
    return found


def _is_list_of_labels(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(
        type(each) is str and not _STRUCTURE.fullmatch(each.lower()) for each in value
    )


def _judge_field(name: str, key: str, value: object, found: Judgement, states_rules: bool) -> None:
    label = "[...]" if isinstance(value, list | dict) else str(value).strip().lower()
    states_type = _STATES_TYPE.fullmatch(key)
    in_name, name_has_more = rules_in(key.removeprefix("is "), _COUNTED)
    mere_words = frozenset[str]() if states_rules else _MEASURES if states_type else _EVERYDAY
    in_label, label_has_more = rules_in(label, mere_words) if label.strip("0123456789.") else ((), False)
    # A 1 is a count under a plural. In a table it is a number anywhere, but under a name that denies something.
    is_one = (type(value) is int and value == 1 and not key.endswith("s") and key not in _MEASURES) or (
        label in ("1", "x") and _DENIES.match(key)
    )
    has_structure = _STRUCTURE.fullmatch(label) or maps_regions(label)
    if in_name and not name_has_more and len(key) > 1:
        found.rules.extend(in_name)
        found.refused.extend([] if label in (*_ON, "1", "x") else [name])
    elif label in _ON or is_one or has_structure or (states_rules and label_has_more):
        found.refused.append(name)
    elif states_rules or states_type:
        found.rules.extend(in_label)
        found.unexplained.extend([f"the label {excerpt(str(value))}"] if label_has_more else [])
    elif len(label) > 1 and not label_has_more:
        found.rules.extend(in_label)


@lru_cache(maxsize=256)
def _words_of(name: str) -> str:
    """`noTouch`, `no_touch` and `No touch` are alike."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name[:200]))).lower()


@lru_cache(maxsize=256)  # a table asks about the same names in every row
def rules_in(label: str, mere_words: frozenset[str] = _EVERYDAY) -> tuple[tuple[str, ...], bool]:
    """The rules and kinds that a label names, and whether it has other words too."""
    names = list(_names_in(label[:200], mere_words))
    return tuple(filter(None, names)), "" in names


def rules_in_prose(text: str) -> list[str]:
    return list(dict.fromkeys(filter(None, _names_in(text[:5000], frozenset()))))


def _names_in(text: str, mere_words: frozenset[str]) -> Iterator[str]:
    """An empty name for each other word."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\d+ ?[x×] ?\d+|sudoku", " ", normalize("NFKC", text).lower()))
    words = [word for word in words if word not in _PLAIN_WORDS]
    while words:
        phrases = ((length, "".join(words[:length])) for length in (3, 2, 1))
        known = ((length, name) for length, each in phrases if each not in mere_words and (name := _name_of(each)))
        length, name = next(known, (1, ""))
        del words[:length]
        yield name


def _name_of(word: str) -> str:
    sort = rule_named(word)
    return sort.name if sort else word if word in (*KINDS, "cages", "regions") else ""


def with_rules(puzzle: Puzzle, names: list[str]) -> Puzzle:
    """Raises `GridlensError` where the name alone doesn't tell the rule, as for a thermometer."""
    own = (KIND_FACTS[puzzle.kind].own_rule, *(("cage", "cages") if puzzle.cages else ()))
    for name in names:
        if name not in own and name not in rules_of(puzzle):
            try:
                puzzle = replace(puzzle, rules=(*puzzle.rules, make_rule(name)))
            except GridlensError:
                problem = f"The puzzle is labelled {name!r}, but lacks what that needs."
                raise GridlensError("unsupported", f"{problem} Give all of it, as JSON or a link.") from None
    return puzzle


def with_fields(typed: TypedPuzzle, fields: Mapping[str, object], place: str = "field") -> TypedPuzzle:
    """The puzzle with the rules that unknown fields state. `place` is what the format calls a field."""
    rules, refused, unexplained = judge(fields)
    if refused:
        problem = f"The {place} {excerpt(refused[0])} may hold a rule that gridlens doesn't know."
        raise GridlensError("unsupported", f"{problem} Remove it to solve without it.")
    if not rules and not unexplained:
        return typed
    return replace(typed, puzzle=with_rules(typed.puzzle, rules), unexplained=(*typed.unexplained, *unexplained))
