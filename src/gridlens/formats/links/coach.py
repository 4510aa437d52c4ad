"""sudoku.coach: 81 digits, or zlib-compressed JSON in base32hex."""

import json
from base64 import b32hexdecode
from typing import Any

from gridlens.errors import GridlensError
from gridlens.formats.labels import is_on
from gridlens.formats.links.addresses import Address, first_word
from gridlens.formats.links.coach_rules import add_constraints
from gridlens.formats.links.draft import Draft
from gridlens.formats.links.payloads import inflate, only_an_id, plain_digits, whole_number
from gridlens.formats.symbols import SIZE
from gridlens.formats.values import TypedPuzzle
from gridlens.model import check_size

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
        raise GridlensError("unsupported", f"Only codes that start with {_PREFIX} can be read. Copy this one anew.")
    packed = code.removeprefix(_PREFIX)
    fields = json.loads(inflate(b32hexdecode(packed + "0" * (-len(packed) % 8), casefold=True)))
    check_size("sudoku", size := int(fields["gridSize"]))
    texts = (fields.get(key) or "0" * size**2 for key in ("givenDigits", "userDigits"))
    givens, entries = ([int(digit, 36) for digit in text.replace(".", "0")] for text in texts)
    draft = Draft(size, givens, entries, _marks(fields, size))
    draft.add_unknown(fields, _FIELDS | {key for key in fields if key.startswith("user")})
    draft.drawings += ["shaded cells"] * is_on(fields.get("givenColours"))
    if fields.get("regions") is not None:
        draft.regions = fields["regions"] or [None] * size**2
    add_constraints(draft, fields.get("givenConstraints") or [])
    return draft.finish()


def _marks(fields: dict[str, Any], size: int) -> list[int]:
    """The middle's and the corner's together. There, the lowest bit is unused."""
    marks = [0] * size**2
    for key in ("userCellCandidates", "userBoxCandidates"):
        for at, bits in zip(range(size**2), str(fields.get(key)).split("-"), strict=False):
            marks[at] |= (whole_number(bits) or 0) >> 1
    return marks
