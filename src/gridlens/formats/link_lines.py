"""Finds the links among lines of text."""

import re
from collections.abc import Iterable, Iterator

from gridlens.formats.links import is_puzzle_link, read_link
from gridlens.formats.one_line import is_meant_as_line
from gridlens.formats.symbols import plain
from gridlens.formats.values import Line, Piece, TextPuzzle, failure

_START = r"(?:\b[a-z]{3,8}://|\bwww\.)"
_URL = re.compile(rf"""{_START}(?:[^\s<>",;|]++|[,;|](?!{_START}))++""", re.IGNORECASE)
_PATH = r"""(?:[^\s<>",;|?:]++|:(?![\d.]{36}))++(?:\?[^\s<>",;|]*+)?"""
_WITHOUT_SCHEME = r"^\s*+[\w-]++(?:\.[\w-]++)*?\.[a-z]{2,8}/[^\s?]*+\?\w++=[^\s,;|]*+"
_OTHER_URL = re.compile(f"{_START}{_PATH}|{_WITHOUT_SCHEME}", re.IGNORECASE)
"""It ends with its field, where a puzzle's link may go on past a comma."""
_LETTERS = re.compile("[A-Za-z]{2}")
_OTHER_LINK = (
    "This link doesn't hold a puzzle that can be read. Give it as an argument to download it, or start the line with #."
)


def is_url(text: str) -> bool:
    return _URL.match(text.lstrip()) is not None


def is_bare_url(text: str) -> bool:
    return _OTHER_URL.fullmatch(plain(text).strip(' \t<>",;')) is not None


def without_urls(text: str) -> str:
    """`text` without the addresses before its comment."""
    if "/" not in text and "www." not in text.lower():
        return text
    comment = len(plain(text))
    return _OTHER_URL.sub(lambda url: " " if url.start() < comment else url[0], text)


def other_link(line: int) -> TextPuzzle:
    return failure(line, _OTHER_LINK, "unsupported")


def take_links(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Replace each puzzle's link by its puzzle. Other addresses are left as words."""
    bare: Line | None = None  # a title, unless it opens a list of links
    for piece in pieces:
        line = piece if isinstance(piece, Line) and _LETTERS.search(piece.text) else None
        links = _read_links(line) if line else []
        if bare:
            yield other_link(bare.number) if links else bare
        bare = line if line and not links and is_bare_url(line.text) else None
        if links:
            yield from links
        elif not bare:
            yield _without_source(line) if line else piece
    if bare:
        yield bare


def _read_links(line: Line) -> list[TextPuzzle]:
    text = line.text.strip()
    comment = len(plain(text))
    links = [url[0] for url in _URL.finditer(text) if url.start() < comment and is_puzzle_link(url[0])]
    if len(links) <= 1 and is_puzzle_link(text):
        links = [text]
    return [read_link(link, line.number) for link in links]


def _without_source(line: Line) -> Line:
    """Beside a puzzle, an address only says where it is from."""
    rest = without_urls(line.text)
    return Line(line.number, rest) if rest != line.text and is_meant_as_line(plain(rest)) else line
