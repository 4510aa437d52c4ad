"""Links that hold a puzzle themselves. Nothing is ever fetched for one."""

import re
import zlib
from collections.abc import Callable, Iterator

from gridlens.formats import tatham
from gridlens.formats.links import coach, exchange, fpuzzles, share, sudokupad, sudokuwiki
from gridlens.formats.links.addresses import Address, Site, address_of
from gridlens.formats.links.payloads import damaged
from gridlens.formats.tokens import Line, Lines
from gridlens.formats.values import TextPuzzle, TypedPuzzle, attempt, failure

_READERS: dict[Site, Callable[[Address], TypedPuzzle]] = {
    "fpuzzles": fpuzzles.read,
    "sudokupad": sudokupad.read,
    "sudokuwiki": sudokuwiki.read,
    "exchange": exchange.read,
    "coach": coach.read,
    "share": share.read,
    "tatham": lambda address: TypedPuzzle(tatham.read_id(address.page, address.code)),
}
_START = r"(?:\b[a-z]{3,8}://|\bwww\.)"
_URL = re.compile(rf"""{_START}(?:[^\s<>",;|]++|[,;|](?!{_START}))++""", re.IGNORECASE)
"""A puzzle's link may go on past a comma."""
NO_PUZZLE = (
    "This link doesn't hold a puzzle. If it is a short one, open it and copy the long address that it turns into. "
    "Otherwise give it on its own to download it, or start the line with #."
)


def is_puzzle_link(text: str) -> bool:
    """Whether `text` starts with a puzzle site's link or code, be it whole, damaged, or only a puzzle's ID."""
    return address_of(text) is not None


def read(lines: Lines, first: Line) -> Iterator[TextPuzzle]:
    """A line that starts with a link or a code, or that has links among its words."""
    comment = len(first.ascii.partition(" #")[0]) if first.text.strip() else 0
    found = [address for url in _URL.finditer(first.ascii) if url.start() < comment and (address := address_of(url[0]))]
    if len(found) <= 1 and (whole := address_of(first.ascii)):
        found = [whole]
    if found:
        lines.take()
        yield from (attempt(first.number, _read_address, address) for address in found)
    elif _URL.fullmatch(first.text.strip()) and (following := lines.peek(1)) and is_puzzle_link(following.ascii):
        lines.take()  # it opens a list of links, so it is no title
        yield failure(first.number, NO_PUZZLE, "unsupported")


def _read_address(address: Address) -> TypedPuzzle:
    """The readers take a payload to have its site's shape. One that hasn't is damaged."""
    try:
        return _READERS[address.site](address)
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError, zlib.error):
        raise damaged() from None
