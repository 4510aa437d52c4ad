"""Unpack what a link carries, and say what is wrong with it."""

import re
import zlib
from collections.abc import Iterable
from string import ascii_lowercase, ascii_uppercase, digits

from gridlens.errors import GridlensError
from gridlens.formats.symbols import CELLS
from gridlens.phrases import listed

MAX_LENGTH = 1_000_000
"""Of what a link unpacks to."""
_DIGIT_AND_ZEROS = {
    symbol: str(at % 10) + "0" * (at // 10) for at, symbol in enumerate(digits + ascii_uppercase + ascii_lowercase[:24])
}
_BLANKS = str.maketrans("._*", "000")
_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")


def inflate(packed: bytes) -> str:
    inflater = zlib.decompressobj()
    data = inflater.decompress(packed, MAX_LENGTH + 1)
    if len(data) > MAX_LENGTH:
        raise oversized()
    if not inflater.eof:
        raise damaged()
    return data.decode(errors="replace")


def plain_digits(code: str) -> list[int]:
    """The 81 cells of a Sudoku, a character each. A full stop after them is a sentence's."""
    cells = (code[:CELLS] if code[CELLS:] == "." else code).translate(_BLANKS)
    if len(cells) != CELLS:
        raise damaged(f"it has {len(cells)} cells, not {CELLS}")
    return list(map(int, cells))


def unpacked_digits(code: str) -> str:
    """Undo the packing in which a letter stands for a digit and the zeros after it."""
    return "".join(_DIGIT_AND_ZEROS.get(symbol, symbol) for symbol in code)


def whole_number(value: object) -> int | None:
    """The sites write numbers with and without quotes."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return int(value) if isinstance(value, int | str) and _WHOLE_NUMBER.fullmatch(str(value)) else None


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
