"""Which site a link belongs to, and where in it the puzzle is, however it was pasted."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

Site = Literal["fpuzzles", "sudokupad", "sudokuwiki", "exchange", "coach", "share", "tatham"]

_HOSTS: dict[str, Site] = {
    "f-puzzles.com": "fpuzzles",
    "sudokupad.app": "sudokupad",
    "sudokupad.svencodes.com": "sudokupad",
    "app.crackingthecryptic.com": "sudokupad",
    "cracking-the-cryptic.web.app": "sudokupad",
    "sudokuwiki.org": "sudokuwiki",
    "sudokuwiki.com": "sudokuwiki",
    "sudokuexchange.com": "exchange",
    "sudoku.coach": "coach",
}
_CODES: dict[Site, str] = {
    "fpuzzles": r"N4I[\w+/%]{20}[\w+/% =-]{20,}$",
    "sudokupad": r"(?:fpuz(?:zles)?|scl|ctc)N[\w+/%]{20}[\w+/% =-]{20,}$",
    "sudokuwiki": r"[A-Z]9B[0-9a-z]{100}",
    "coach": r"SCv\d{1,2}_\w{20}",
}
"""What the sites let people copy without an address."""

# A byte order mark, a list's bullet, a quotation mark, a bracket, or the opening of a Markdown link.
_OPENING = r"""[\s\ufeff]*+(?:[-*>•] )?(?:\[[^\]]{0,200}\]\(|[<("'“`]{0,2})"""
_LINK = re.compile(
    rf"{_OPENING}(?:(?i:(?:https?://)?(?:[a-z]{{1,20}}\.)?(?P<host>{'|'.join(map(re.escape, _HOSTS))})(?=[/?]))"
    r"|(?P<tatham>[^\s#]{0,200}?(?:sgtatham/puzzles/\w++/(?=\w++\.html)|/(?=(?:keen|solo|unequal|towers)\.html)))(?=\w++\.html#\d)"
    r"|(?P<share>(?:https?://|[\w.-]{1,200}+(?=[:/]))[^\s#]*+|)#(?=p\d{1,4}=)"
    + "".join(f"|(?=(?P<{site}>{code}))" for site, code in _CODES.items())
    + ")"
)
_CLOSING = " \t\r\n>)]\"'”`,;!"
_WORD_END = re.compile(r"""[\s>)\]"”`;|]|,(?![0-9a-zA-Z]{82})""")
"""A comma ends a field, unless the sums of a SudokuWiki Killer follow, which are longer than a solution."""
_FILE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|heic|tiff?|bmp|pdf|txt|sd[km]|csv)$", re.IGNORECASE)


class Address(NamedTuple):
    site: Site
    code: str
    """The puzzle or its ID, with percent signs decoded. It may have spaces for `+`, and words after it."""
    page: str
    parameters: dict[str, str]


def address_of(text: str) -> Address | None:
    if not (match := _LINK.match(text)):
        return None
    rest = text[match.end() :]
    if match["host"]:
        return _on_site(_HOSTS[match["host"].lower()], rest)
    if match["tatham"]:
        game, _, game_id = rest.partition(".html#")
        return Address("tatham", _decoded(game_id).partition(")")[0].rstrip("."), game, {})
    sites = [site for site in _CODES if match[site]]
    return Address(sites[0] if sites else "share", _decoded(rest), "", {})


def first_word(code: str) -> str:
    """A code that can hold no space, without the words, fields and punctuation after it."""
    word = _WORD_END.split(code, maxsplit=1)[0].rstrip(_CLOSING)
    has_dots_for_blanks = "." in word.rstrip(".")
    return word if has_dots_for_blanks else word.rstrip(".")


def _on_site(site: Site, rest: str) -> Address | None:
    """None for the site's other pages and its pictures, which are ordinary URLs."""
    path, _, query = rest.partition("#")[0].partition("?")
    pairs = (pair.partition("=") for pair in query.replace("&amp;", "&").split("&"))
    parameters = {name.lower(): _decoded(value) for name, _, value in pairs}
    page = _decoded(path).strip("/")
    code: str | None
    match site:
        case "fpuzzles":
            code = parameters.get("load", "" if "id" in parameters else None)
        case "sudokuwiki":
            code = parameters.get("bd")
        case "exchange":
            code = parameters.get("s")
        case "sudokupad":
            code = parameters.get("puzzleid") or _decoded(path).lstrip("/").removeprefix("sudoku/") or None
        case _:
            found = re.search(r"(?:^|/)(s/.+|SCv.+|[\d.]{16}.*)", first_word(page))
            code = found[1] if found else None
    return None if code is None or _FILE.search(page) else Address(site, code, page, parameters)


def _decoded(text: str) -> str:
    """Twice, as a link that has passed through a redirect is often encoded again."""
    return unquote(unquote(text)).rstrip(_CLOSING)
