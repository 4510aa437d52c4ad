"""Small pieces of English that messages, steps and labels share."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """Such as "a, b and c"."""
    *rest, last = items
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def printable(text: str) -> str:
    """Spell out whatever would move the cursor, reorder the line or fail to encode."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
