"""Finds the JSON among lines of text: a record a line, or one that a tool such as jq has spread over many."""

import re
from collections.abc import Iterable, Iterator

from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.json_lines import read_json
from gridlens.formats.values import Block, Line, Piece

# Keys in single quotes or none are not JSON, but the error should say so.
_KEY = r"""(?:["'“][^"'”]*+(?:["'”]\s*+(?::|$)|$)|\w++\s*+:)"""
_START = re.compile(rf"""[\s,]*+(?:(?:\w++ *+= *+)?(?:\[\s*+)?\{{\s*+{_KEY}|["']\w++["']\s*+:\s*+\[)""")
"""A field without its record counts too, lest its grid be read without the rules beside it."""
_BARE_START = re.compile(r"[\s,]*+(?:\[\s*+)?\{\s*+")
_FIRST_KEY = re.compile(rf"\s*+{_KEY}")
_GOES_ON = re.compile(r"""\s*+(?:["'“\[\]{},/]|-?[\d.]{1,20}\s*+(?:[,\]}]|$)|true|false|null|$)""")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')


def starts_json(text: str) -> bool:
    return _START.match(text) is not None


def take_json(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each record by its puzzles. The records of an indented array come one by one, so it may be long."""
    held: list[Line] = []
    depth = length = 0
    for piece in pieces:
        if held and not (isinstance(piece, Line) and length <= MAX_LINE_LENGTH and _continues(held, piece)):
            yield from _release(held)
        if not isinstance(piece, Line) or not (held or starts_json(piece.text) or _BARE_START.fullmatch(piece.text)):
            yield piece
            continue
        if not held:
            depth = length = 0
        held.append(piece)
        bare = _STRING.sub("", piece.text)
        depth += sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))
        length += len(piece.text) + 1
        if depth < 0:  # it also closes an array that opened on a line of its own
            held[-1] = Line(piece.number, piece.text.rstrip().removesuffix("]"))
        if depth <= 0:
            yield from _release(held)
    yield from _release(held)


def _continues(held: list[Line], line: Line) -> bool:
    if len(held) == 1 and not starts_json(held[0].text):
        return _FIRST_KEY.match(line.text) is not None
    # A record that was cut short must not swallow the next.
    if line.text.startswith("{") and not held[-1].text.rstrip().endswith(("[", "},")):
        return False
    return not line.text.startswith('{"schema"') and _GOES_ON.match(line.text) is not None


def _release(held: list[Line]) -> Iterator[Piece]:
    lines, text = held.copy(), "\n".join(line.text for line in held)
    held.clear()
    if not starts_json(text):
        yield from lines
        return
    for found in read_json(text.strip(" \t\n,"), lines[0].number):
        yield Block(found) if len(lines) > 1 else found
