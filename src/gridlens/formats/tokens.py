"""The tokeniser that all text formats share.

    text    = { line }
    line    = [ markup ] content [ "#" comment ]       foreign digits and signs are made ASCII
    content = { word | separator }                     a separator is a space or one of , ; : | / = & ! quotes, brackets
    fields  = field { delimiter field }                as in CSV; the delimiter is a tab or one of ; , |
    row     = gap | border | fields | words            each field, or each number or character of a word, is one cell

Every format looks at the lines ahead through `Lines`, and takes those that are its own.
"""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, count, pairwise, takewhile
from typing import NamedTuple

from gridlens.errors import GridlensError
from gridlens.formats.decoding import MAX_LINE_LENGTH
from gridlens.formats.symbols import BLANKS, SIZE, SYMBOLS, share_of
from gridlens.formats.values import Run

WORD = re.compile(r"""[^\s,;:|/=&!"'`\[\]{}()]+""")
BAR = re.compile("[|!:]")
DELIMITERS = "\t;,|"
MOST_CELLS = 29
"""A row with its labels and margins. With more, a line is a whole puzzle."""
MIN_SHARE = 0.7
"""Of a row's or a puzzle's symbols that are cells. The others are slips."""

_LONGEST_TYPED_LINE = 20_000
"""Nobody types more, and one character can unfold into eighteen."""
_LOOKALIKES = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("·•・。□∙⋅", ".")
    | dict.fromkeys("\u2010\u2011\u2012–—−ー─━═┄┅┈┉╌╍", "-")
    | dict.fromkeys("│┃║¦┆┇┊┋╎╏", "|")
    | dict.fromkeys("\u2018\u2019“”", '"')
    | dict.fromkeys("\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufe0f\u20e3", "")
    | {"×": "x", "、": ",", "\u3007": "0"}
)
_UP_TO_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"|"|#(?=N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?))*+')
"""A spreadsheet's error codes are damaged cells, not comments."""
_MARKUP = re.compile(r"^(?:> ?)+|\[/?(?:code|pre|tt|quote)\]|</?(?:code|pre)>|<br ?/?>|^ *```\w*", re.IGNORECASE)
_URL = re.compile(
    r"""(?:\b[a-z]{3,8}://|\bwww\.)(?:[^\s<>",;|?:]++|:(?![\d.]{36}))++(?:\?[^\s<>",;|]*+)?"""
    r"|^\s*+[\w-]++(?:\.[\w-]++)*?\.[a-z]{2,8}/[^\s?]*+\?\w++=[^\s,;|]*+",
    re.IGNORECASE,
)
_ROW_NAME = re.compile(r"^ *(?:row|r) ?\d\d?\b[:.),;\t]?", re.IGNORECASE)
_GAME_ID = re.compile(r"""\d[a-z]{0,3}:(?:(?:[1-9]?/){6}|\d[\d,;\t"' ]*+[UDLR])""")
"""Those of Towers and Unequal are mostly digits."""
_WHOLE_NUMBER = re.compile(r"0?(\d\d?)(?:[.,]0*)?(?:e\+00)?|1(?:[.,](\d)0*)?e\+01", re.IGNORECASE)
_PROSE = re.compile(
    r"""(?<![a-zA-Z]) (?: (?=[a-zA-Z]*[h-np-wyzQ-WYZ]) [a-zA-Z]{3,} | [A-W][a-w]{2,} (?![a-zA-Z]) )  # a word
    | ^(?!.*\.\.) .* \b (?: (?=[a-zA-Z]?[h-np-wyzQ-WYZ]) [a-zA-Z]{2} | No ) \b  # a short one, unless among blanks
    | [^\W\d\x00-\x7f] .* [^\W\d\x00-\x7f]  # another script
    | \b [cC]1 \W+ [cC]2 \b  # names of columns
    | ^\W* (?: (?:19|20)\d\d ([-/.]) \d\d? \1 \d\d? | [0-3]?\d ([-/.]) [0-3]?\d \2 (?:19|20)\d\d ) \b (?!.*\.\.)
    | ^\W* \d\d?/\d\d?/\d\d \b (?!/)
    """,
    re.VERBOSE,
)
"""What is no row, though it may be mostly digits or the letters of a large Sudoku. The last two are dates."""


class Row(NamedTuple):
    """A line of a grid. A gap or a border has no cells, and an empty field is an empty cell."""

    number: int
    text: str
    cells: tuple[str, ...] = ()
    delimiter: str = ""

    @property
    def filled(self) -> bool:
        return any(self.cells)

    @property
    def is_gap(self) -> bool:
        """A line of many spaces may be a row with no clues."""
        return self.text in ("", " ", "  ", "   ")


class Line:
    def __init__(self, number: int, raw: str) -> None:
        self.number = number
        self.is_too_long = len(raw) > MAX_LINE_LENGTH
        self.raw = "(too long)" if self.is_too_long else raw.lstrip("\ufeff").rstrip("\r\n\x1a")

    @cached_property
    def ascii(self) -> str:
        if self.raw.isascii() or len(self.raw) > _LONGEST_TYPED_LINE:
            return self.raw
        text = unicodedata.normalize("NFKC", self.raw).translate(_LOOKALIKES)
        return "".join(str(int(character)) if character.isdecimal() else character for character in text)

    @cached_property
    def text(self) -> str:
        """Its content: without the comment, and without what forums, chats and mail put around a quotation."""
        before = _UP_TO_COMMENT.match(self.ascii) if "#" in self.ascii else None
        return _MARKUP.sub("", before[0] if before else self.ascii)

    @cached_property
    def unquoted(self) -> str:
        """For the formats in which # is a sign."""
        return _MARKUP.sub("", self.ascii)

    @cached_property
    def without_urls(self) -> str:
        """Beside a puzzle, an address only says where it is from."""
        return _URL.sub(" ", self.text) if "/" in self.text or "www." in self.text.lower() else self.text

    @cached_property
    def row(self) -> Row | None:
        """None if it can be no part of a grid."""
        if len(self.raw) > 1000 or (":" in self.raw and _GAME_ID.search(self.text)):
            return None
        text = _ROW_NAME.sub("", self.text)
        if not text.strip(" ") or _is_border(text):
            return Row(self.number, "--" if not text and self.raw.startswith("#") else text)
        if any(text.count(delimiter) >= MOST_CELLS for delimiter in DELIMITERS):
            return None
        for delimiter in DELIMITERS:
            if cells := _cells_in_fields(text, delimiter):
                return Row(self.number, text, cells, delimiter)
        cells = _cells_in_words(text)
        if cells and (len(cells) > MOST_CELLS or share_of(cells, SYMBOLS | {"o", "O"}) < MIN_SHARE):
            return None
        is_capitals = (
            len(cells) <= SIZE and BLANKS.isdisjoint(cells) and "  " not in text and re.search("[A-Za-z]{3}", text)
        )
        return None if is_capitals or _PROSE.search(text) else Row(self.number, text, cells)


class Lines:
    """A cursor that reads no further than it is asked to look. An error of the source ends it, and is kept."""

    def __init__(self, source: Iterable[str | list[str]]) -> None:
        """`source` gives lines, or lists of those that arrived together."""
        self._source = iter(source)
        self._seen: deque[Line] = deque()
        self._arrived: deque[str] = deque()
        self.taken = 0
        self.error: GridlensError | None = None

    def peek(self, ahead: int = 0) -> Line | None:
        while len(self._seen) <= ahead:
            if self._arrived:
                self._seen.append(Line(self.taken + len(self._seen) + 1, self._arrived.popleft()))
                continue
            try:
                more = next(self._source, None)
            except GridlensError as error:
                self.error, more = error, None
            if more is None:
                return None
            self._arrived.extend([more] if isinstance(more, str) else more)
        return self._seen[ahead]

    @property
    def arrived(self) -> int:
        """How many can be looked at without waiting."""
        return len(self._seen) + len(self._arrived)

    def ahead(self, start: int = 0) -> Iterator[Line]:
        """The coming lines. None may be taken meanwhile."""
        for at in count(start):
            if (line := self.peek(at)) is None:
                return
            yield line

    def take(self, how_many: int = 1) -> list[Line]:
        """Lines that have been looked at."""
        self.taken += how_many
        return [self._seen.popleft() for _ in range(how_many)]

    def take_run(self, form: re.Pattern[str]) -> Run | None:
        """The lines of this form that come next and have arrived, so that a slow pipe is not waited for."""
        texts = list(takewhile(form.fullmatch, chain((line.raw for line in self._seen), self._arrived)))
        for _ in texts:
            (self._seen or self._arrived).popleft()
        self.taken += len(texts)
        return Run(self.taken - len(texts) + 1, texts) if texts else None


def split_fields(text: str, delimiter: str) -> list[str]:
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)) if '"' in text else None
    except csv.Error:
        fields = None
    return [field.strip() for field in fields or text.split(delimiter)]


def cell_of(field: str) -> str:
    """The symbol in a field that holds one cell, without the quotes, zeros and decimals that programs add."""
    symbol = field.strip(" \t\"'=[]{}()")
    if len(symbol) > 1 and (number := _WHOLE_NUMBER.fullmatch(symbol)):
        return number[1] or f"1{number[2] or 0}"
    return symbol[0] if symbol in ("..", "__", "--") else symbol


def are_evenly_set(places: Sequence[int]) -> bool:
    """Whether the steps between places are alike, or longer only between boxes."""
    steps = [after - before for before, after in pairwise(places)]
    longer = [at for at, step in enumerate(steps, 1) if step > min(steps)]
    return not longer or (len(places) % longer[0] == 0 and longer == list(range(longer[0], len(places), longer[0])))


def _is_border(text: str) -> bool:
    if any(map(str.isalnum, text)):
        return False
    if "---" in text or "===" in text:
        return True
    has_fields = any(text.count(delimiter) >= 3 for delimiter in "\t;,")
    return not has_fields and bool(text.strip("| ")) and ("." not in text or text.count("-") + text.count("=") >= 3)


def _cells_in_fields(text: str, delimiter: str) -> tuple[str, ...] | None:
    if text.count(delimiter) < 3:
        return None
    is_bracketed = any(bracket in text for bracket in "]})")
    fields = [field for field in split_fields(text.strip(" ,;") if is_bracketed else text, delimiter) if field != "|"]
    if delimiter == "|" and len(fields) <= SIZE and any(len(field) > 1 for field in fields):
        return None  # the bars part boxes
    cells = tuple(map(cell_of, fields))
    odd = [cell for cell in cells if len(cell) > 2 and cell not in SYMBOLS]
    # An odd field or two among cells are slips. Otherwise they are a title, or hold several cells each.
    written = list(filter(None, cells))
    is_row = (
        len(odd) <= 2 and 2 * len(odd) < len(written) + (written[:1] != odd[:1]) and share_of(written, SYMBOLS) >= 0.5
    )
    return cells if not written or (is_row and max(map(len, written)) <= 12) else None


def _cells_in_words(text: str) -> tuple[str, ...]:
    words = WORD.findall(text if "e+" in text else text.replace("+", " "))
    are_numbers = len(words) > SIZE and max(map(len, words)) <= 2
    are_decimals = len(words) > 3 and all("." in word and _WHOLE_NUMBER.fullmatch(word) for word in words)
    return tuple(map(cell_of, words)) if are_numbers or are_decimals else tuple("".join(words))
