"""Finds the links among lines of text."""

import re
from collections.abc import Iterable, Iterator

from gridlens.formats.links import is_puzzle_link, read_link
from gridlens.formats.one_line import is_meant_as_line
from gridlens.formats.symbols import plain
from gridlens.formats.values import Line, Piece, TextPuzzle, failure

_URL = re.compile(r"""(?:\b[a-z]{3,8}://|\bwww\.)[^\s<>"]++""", re.IGNORECASE)
_BARE_URL = re.compile(r"\s*+[\w-]++(?:\.[\w-]++)*?\.[a-z]{2,8}/[^\s?]*+\?\w++=")
_LETTERS = re.compile("[A-Za-z]{2}")
_OTHER_LINK = (
    "This link doesn't hold a puzzle that can be read. Give it as an argument to download it, or start the line with #."
)


def is_url(text: str) -> bool:
    return _URL.match(text.lstrip()) is not None


def take_links(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each link by its puzzle, or by an error. Even with 81 digits in it, its address may add rules."""
    for piece in pieces:
        if isinstance(piece, Line) and _LETTERS.search(piece.text):
            yield from _read_links(piece)
        else:
            yield piece


def _read_links(line: Line) -> list[Line] | list[TextPuzzle]:
    text = line.text.strip()
    comment = len(plain(text))
    urls = [url for url in _URL.finditer(text) if url.start() < comment]
    links = [url[0] for url in urls if is_puzzle_link(url[0])]
    if len(links) <= 1 and is_puzzle_link(text):
        return [read_link(text, line.number)]
    if links:
        return [read_link(link, line.number) for link in links]
    if not urls and not _BARE_URL.match(text):
        return [line]
    # Beside a puzzle, an address only says where it is from.
    rest = _URL.sub(" ", text)
    if urls and is_meant_as_line(plain(rest)):
        return [Line(line.number, rest)]
    return [failure(line.number, _OTHER_LINK, "unsupported")]
