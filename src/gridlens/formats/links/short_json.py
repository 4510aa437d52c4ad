"""SudokuPad's abbreviated JSON: short and bare keys, single quotes, `t` and `f`, bare colours, and empty slots."""

import json
import re
from typing import Any

from gridlens.formats.links.payloads import as_object, damaged

_KEYS = {
    "a": "arrows",
    "c": "color",
    "ca": "cages",
    "ce": "cells",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "cs": "cellSize",
    "d": "duration",
    "l": "lines",
    "o": "overlays",
    "re": "regions",
    "t": "title",
    "te": "text",
    "u": "underlays",
    "v": "value",
    "vd": "videos",
    "wp": "wayPoints",
}
# A closing quote is optional, or each quote of an endless string would be scanned to the end again.
_TOKEN = re.compile(
    r"""(?P<json>"(?:[^"\\]|\\.)*+"?)|'(?P<quoted>(?:[^'\\]|\\.)*+)'?|(?P<key>\w++(?=:))|(?P<word>[#\w.+-]++)"""
    r"|(?P<slot>(?<=,)(?=[,\]])|(?<=\[)(?=,))",
    re.DOTALL,
)
_COLOUR = re.compile("#[0F]|[0-9a-fA-F]{6}")
_WORDS = {"t": "true", "f": "false"}


def read_short_json(text: str) -> dict[str, Any]:
    """With its keys spelt out. Ordinary JSON passes too."""
    try:
        return as_object(json.loads(_TOKEN.sub(_as_json, text), object_hook=_spelt_out, strict=False), "the puzzle")
    except (ValueError, RecursionError):
        raise damaged("it unpacks to no puzzle") from None


def _as_json(token: re.Match[str]) -> str:
    text = token[0]
    match token.lastgroup:
        case "quoted":
            return '"' + re.sub(r"""\\.|\"""", _escaped, token["quoted"]) + '"'
        case "key":
            return f'"{text}"'
        case "word":
            return f'"{text}"' if _COLOUR.fullmatch(text) else _WORDS.get(text, text)
        case "slot":
            return "{}"
    return text


def _escaped(escape: re.Match[str]) -> str:
    return {"\\'": "'", '"': '\\"'}.get(escape[0], escape[0])


def _spelt_out(fields: dict[str, Any]) -> dict[str, Any]:
    return {_KEYS.get(key, key): value for key, value in fields.items()}
