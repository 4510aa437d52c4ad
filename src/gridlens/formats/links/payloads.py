"""Unpack what a link carries, check the shape of its parts, and say what is wrong."""

import json
import re
import zlib
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from gridlens.errors import GridlensError
from gridlens.formats.symbols import CELLS
from gridlens.model import check_size
from gridlens.phrases import listed

MAX_LENGTH = 1_000_000
"""Of what a link unpacks to."""
_DIGIT_AND_ZEROS = {
    symbol: str(at % 10) + "0" * (at // 10) for at, symbol in enumerate(digits + ascii_uppercase + ascii_lowercase[:24])
}
_LONGEST_LIST = 10_000
_BLANKS = str.maketrans("._*", "000")
_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")


def inflate(packed: bytes) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, MAX_LENGTH + 1)
    except zlib.error:
        raise damaged() from None
    if len(data) > MAX_LENGTH:
        raise oversized()
    if not inflater.eof:
        raise damaged()
    return data.decode(errors="replace")


def json_object(text: str) -> dict[str, Any]:
    try:
        return as_object(json.loads(text), "the puzzle")
    except (ValueError, RecursionError):
        raise damaged("it unpacks to no puzzle") from None


def plain_digits(code: str) -> list[int]:
    """The 81 cells of a Sudoku, a character each. A full stop after them is a sentence's."""
    cells = (code[:CELLS] if code[CELLS:] == "." else code).translate(_BLANKS)
    if stray := re.search("[^0-9]", cells):
        raise damaged(f"{stray[0]!r} is not a cell")
    if len(cells) != CELLS:
        raise damaged(f"it has {len(cells)} cells, not {CELLS}")
    return list(map(int, cells))


def unpacked_digits(code: str) -> str:
    """Undo the packing in which a letter stands for a digit and the zeros after it."""
    return "".join(_DIGIT_AND_ZEROS.get(symbol, symbol) for symbol in code)


def as_object(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise damaged(f"{name} is not an object")
    return value


def as_list(value: object, name: str, length: int | None = None) -> list[Any]:
    """A list that is absent is empty."""
    items = [] if value is None else value
    if not isinstance(items, list):
        raise damaged(f"its {name} are not a list")
    if len(items) > _LONGEST_LIST:
        raise GridlensError("too_large", f"The link has {len(items)} {name}, which no puzzle needs. Ask for a new one.")
    if length not in (None, len(items)):
        raise damaged(f"it has {len(items)} {name}, not {length}")
    return items


def whole_number(value: object) -> int | None:
    """The sites write numbers with and without quotes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return int(value) if isinstance(value, int | str) and _WHOLE_NUMBER.fullmatch(str(value)) else None


def as_number(value: object, name: str) -> int:
    if (number := whole_number(value)) is None:
        raise damaged(f"{name} is {'missing' if value is None else 'not a whole number'}")
    return number


def as_size(value: object) -> int:
    check_size("sudoku", size := as_number(value, "its size"))
    return size


def as_text(value: object) -> str:
    """A label or a paragraph, which may come as a number or as a list of lines."""
    parts = value if isinstance(value, list) else [value]
    return "\n".join(str(part) for part in parts if isinstance(part, str | int | float)).strip()


def damaged(cause: str = "") -> GridlensError:
    detail = f": {cause}" if cause else ""
    return GridlensError("invalid_puzzle", f"The link is cut short or damaged{detail}. Copy all of it again.")


def oversized() -> GridlensError:
    return GridlensError("too_large", "The link unpacks to more than 1 MB, which no puzzle needs. Ask for a new one.")


def only_an_id(site: str, remedy: str) -> GridlensError:
    problem = f"This {site} link holds only an ID, not the puzzle, and gridlens fetches nothing for it."
    return GridlensError("unsupported", f"{problem} {remedy}")


def unknown_rules(names: Iterable[str]) -> GridlensError:
    problem = f"The puzzle has {listed(list(dict.fromkeys(names))[:8])}, which gridlens doesn't know"
    return GridlensError("unsupported", f"{problem} and won't leave out. Solve it on the site that the link leads to.")
