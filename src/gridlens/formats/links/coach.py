"""sudoku.coach: 81 digits, or zlib-compressed JSON in base32hex."""

import re
from base64 import b32hexdecode
from collections.abc import Mapping
from typing import Any

from gridlens.errors import GridlensError
from gridlens.formats.labels import is_on
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.draft import Draft, on_board
from gridlens.formats.links.payloads import (
    as_list,
    as_number,
    as_object,
    as_size,
    as_text,
    damaged,
    inflate,
    json_object,
    only_an_id,
    plain_digits,
)
from gridlens.formats.symbols import SIZE, excerpt
from gridlens.formats.values import TypedPuzzle

_PREFIX = "SCv7_32_"
_FIELDS = {"gridSize", "givenDigits", "regions", "givenConstraints", "colours", "givenColours"}
"""Beside the player's, whose names begin with "user"."""


def read(address: Address) -> TypedPuzzle:
    code = first_word(address.code).rstrip("/")
    if code.startswith("s/"):
        raise only_an_id("sudoku.coach", f"Open it, and copy the puzzle's code, which starts with {_PREFIX}.")
    if not code.startswith("SCv"):
        return Draft(SIZE, plain_digits(code)).finish()
    if not code.startswith(_PREFIX):
        message = (
            f"Only sudoku.coach codes that start with {_PREFIX} can be read. Open this one there, and copy it anew."
        )
        raise GridlensError("unsupported", message)
    packed = code.removeprefix(_PREFIX)
    try:
        data = b32hexdecode(packed + "0" * (-len(packed) % 8), casefold=True)
    except ValueError:
        raise damaged() from None
    return _read_fields(json_object(inflate(data)))


def _read_fields(fields: dict[str, Any]) -> TypedPuzzle:
    size = as_size(fields.get("gridSize"))
    draft = Draft(size, _digits(fields.get("givenDigits"), size), _digits(fields.get("userDigits"), size))
    draft.add_unknown(fields, _FIELDS | {key for key in fields if key.startswith("user")})
    draft.drawings += ["shaded cells"] * is_on(fields.get("givenColours"))
    if (regions := fields.get("regions")) == []:
        draft.regions = [None] * size**2
    elif regions is not None:
        draft.regions = [as_text(label) or None for label in as_list(regions, "cells in regions", size**2)]
    for constraint in as_list(fields.get("givenConstraints"), "constraints"):
        _add_constraint(draft, as_object(constraint, "a constraint"))
    return draft.finish()


def _digits(value: object, size: int) -> list[int]:
    text = as_text(value).replace(".", "0") or "0" * size**2
    if not re.fullmatch(f"[0-9A-Za-z]{{{size**2}}}", text):
        raise damaged(f"its digits don't fill a {size}×{size} board")
    return [int(symbol, 36) for symbol in text]


def _add_constraint(draft: Draft, constraint: Mapping[str, object]) -> None:
    match name := as_text(constraint.get("type")):
        case "diagonalPositive":
            draft.rising = True
        case "diagonalNegative":
            draft.falling = True
        case "cage":
            for segment in as_list(constraint.get("segments"), "cages"):
                _add_cage(draft, as_object(segment, "a cage"))
        case _:
            draft.add_unknown({name: True})


def _add_cage(draft: Draft, cage: Mapping[str, object]) -> None:
    parameters = as_object(cage.get("parameters") or {}, "a cage's clue")
    draft.unknown += (f"a cage with {excerpt(name)}" for name in parameters if name != "sum" and parameters[name])
    places = (as_number(place, "a cage's cell") for place in as_list(cage.get("cells"), "cage's cells"))
    draft.add_cage((on_board(*divmod(place, draft.size), draft.size) for place in places), parameters.get("sum"))
