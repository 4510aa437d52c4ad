"""Tells a field that adds a rule to a puzzle from one that merely describes it."""

import re

from gridlens.errors import GridlensError
from gridlens.formats.symbols import excerpt

_RULE_NAME = re.compile(
    "rule|constraint|variant|cage|region|killer|jigsaw|diagonal|thermo|arrow|kropki|knight|anti.?king|consecutive|"
    "sandwich|whisper|renban|palindrome|windoku|hyper|disjoint|skyscraper|quadruple|inequalit|parity|^(?:odd|even|xv)s?$",
    re.IGNORECASE,
)
_NO_RULE = frozenset(["", "0", "false", "no", "none", "null", "-", "classic", "standard", "normal", "sudoku"])


def adds_rule(name: str, value: object) -> bool:
    """Whether a field is named after a rule, and switches it on."""
    return bool(_RULE_NAME.search(name) and value) and not (
        isinstance(value, str) and value.strip().lower() in _NO_RULE
    )


def unknown_rule(name: str, place: str) -> GridlensError:
    return GridlensError(
        "unsupported",
        f"The {place} {excerpt(name)} may hold a rule that gridlens doesn't know. Remove it to solve without it.",
    )
