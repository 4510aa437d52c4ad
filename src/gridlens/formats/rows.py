"""What one line says if it is a row of a grid: plain, spaced, ruled, or saved from a spreadsheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gridlens.formats.symbols import BLANKS, ROUNDED_NUMBER, SIZE, SYMBOLS, WORD, cell_of, plain, share_of
from gridlens.formats.values import Line

MOST_CELLS = 29
"""A row with its labels and margins. With more, a line is a whole puzzle."""

_LONGEST_ROW = 1000
_LONGEST_WORD = 12
_MIN_SHARE = 0.7
_MIN_SEPARATORS = 3
_LOOKS_LIKE_CELL = SYMBOLS | frozenset("oO")
_RULE_CHARACTERS = re.compile(r"[\W_]*")
_FORUM_MARKUP = re.compile(r"^(?:> ?)+|\[/?(?:code|pre|tt|quote)\]|</?(?:code|pre)>|<br ?/?>|^ *```\w*", re.IGNORECASE)
_ROW_NAME = re.compile(r"^ *(?:row|r) ?\d\d?\b(?:[:.)]|[,;\t])?", re.IGNORECASE)
_DATE = re.compile(
    r"\b(?:(?:19|20)\d\d([-/.])\d\d?\1\d\d?|[0-3]?\d([-/.])[0-3]?\d\2(?:19|20)\d\d|(?<!/)[0-3]?\d/[0-3]?\d/\d\d(?!/))\b"
)
_PROSE_WORD = re.compile(
    r"(?<![a-zA-Z])(?:(?=[a-zA-Z]*[h-np-wyzQ-WYZ])[a-zA-Z]{3,}|[A-W][a-w]{2,}(?![a-zA-Z]))|\b[cC]1\W+[cC]2\W+[cC]3\b"
)
"""Digits or underscores may touch it. Neither the letters of a large Sudoku nor x for a blank make one."""
_SHORT_WORD = re.compile(r"\b(?=[a-zA-Z]?[h-np-wyzQ-WYZ])[a-zA-Z]{2}\b|\bNo\b")
"""Among digits or dots, two letters are rather a slip."""
_JUNK = re.compile(r"[?!@%$&\ufffd][?!@%$&\ufffd,;]*+")
_CAPITALS = re.compile(r"\b(?![oO]+\b)[a-zA-Z]{3,}\b")
_DECIMAL = re.compile(r"\d\d?\.\d+(?:e\+0[01])?")


@dataclass(frozen=True)
class Row:
    line: Line
    text: str
    """Without its comment and a forum's markup."""
    cells: tuple[str, ...] = ()
    """An empty one is an empty field. A border or a blank line has none at all."""
    separator: str = ""
    """What parts the fields, if each cell has its own."""

    @property
    def filled(self) -> bool:
        """Whether anything is written in the row."""
        return any(self.cells)

    @property
    def is_blank_line(self) -> bool:
        """A line of many spaces may be a row with no clues."""
        return self.line.text in ("", " ", "  ", "   ")

    def may_be_title(self, width: int) -> bool:
        """Whether this could be a number or a few words that stand beside a grid of this width."""
        written = [cell for cell in self.cells if cell]
        if self.separator:
            return 0 < len(written) <= 2 and written[0] not in SYMBOLS and len(written[0]) > 2
        return 0 < len(written) <= SIZE + 1 and len(written) != width and ".." not in self.text


def row_of(line: Line) -> Row | None:
    """The line as a row, a border or a gap, or None if it is anything else."""
    if len(line.text) > _LONGEST_ROW or ROUNDED_NUMBER.search(line.text):
        return None
    text = _ROW_NAME.sub("", without_markup(plain(line.text)))
    if not text.strip(" ") or _is_border(text):
        return Row(line, text)
    for separator in "\t;,|":
        if text.count(separator) >= MOST_CELLS:
            return None
        if fields := _fields(text, separator):
            return Row(line, text, fields, separator)
    cells = _cells(text)
    if not cells:
        return Row(line, text)
    if len(cells) > MOST_CELLS or share_of(cells, _LOOKS_LIKE_CELL) < _MIN_SHARE or _is_prose(text, cells):
        return None
    return Row(line, text, cells)


def usual_width(rows: Iterable[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows if row.filled)
    return max(widths, key=lambda width: (widths[width], width == SIZE, width))


def is_junk(text: str) -> bool:
    """Whether a line of signs alone, such as `???`, stands for something lost, and draws no border."""
    return _JUNK.fullmatch(text.strip()) is not None


def without_markup(text: str) -> str:
    """`text` without the marks that forums, chats and mail put around a quotation."""
    return _FORUM_MARKUP.sub("", text)


def split_fields(text: str, separator: str) -> list[str]:
    if '"' not in text or len(text) > csv.field_size_limit():
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return text.split(separator)


def _is_border(text: str) -> bool:
    if not _RULE_CHARACTERS.fullmatch(text):
        return False
    if "---" in text or "===" in text:
        return True
    has_fields = any(text.count(separator) >= _MIN_SEPARATORS for separator in ",;\t")
    return not has_fields and bool(text.strip("| ")) and ("." not in text or text.count("-") + text.count("=") >= 3)


def _fields(text: str, separator: str) -> tuple[str, ...] | None:
    if text.count(separator) < _MIN_SEPARATORS:
        return None
    if "]" in text or "}" in text or ")" in text:
        text = text.strip(" ,;")
    raw = [field.strip() for field in split_fields(text, separator) if field.strip() != "|"]
    if separator == "|" and len(raw) <= SIZE and any(len(field) > 1 for field in raw):
        return None  # the bars part boxes
    fields = tuple(map(cell_of, raw))
    written = [field for field in fields if field]
    if len(fields) > MOST_CELLS or any(len(word) > _LONGEST_WORD for field in written for word in field.split()):
        return None
    odd = [field for field in written if len(field) > 2 and field not in SYMBOLS]
    # Odd fields are damaged cells or a title, unless they hold several cells each.
    if len(odd) > 2 or (len(odd) * 2 > len(written) and any(_holds_cells(field) for field in odd)):
        return None
    return fields if len(written) <= 2 or share_of(written, _LOOKS_LIKE_CELL) >= 0.5 else None


def _holds_cells(field: str) -> bool:
    return share_of("".join(WORD.findall(field))) == 1 and not _DATE.search(field)


def _cells(text: str) -> tuple[str, ...]:
    words = WORD.findall(text.replace("+", " ") if "e+" not in text else text)
    are_numbers = len(words) > SIZE and max(map(len, words)) <= 2
    are_decimals = len(words) > _MIN_SEPARATORS and all(map(_DECIMAL.fullmatch, words))
    if are_numbers or (are_decimals and share_of(list(map(cell_of, words)), SYMBOLS) == 1):
        return tuple(map(cell_of, words))
    return tuple("".join(words))


def _is_prose(text: str, cells: tuple[str, ...]) -> bool:
    """Some titles are mostly digits, or the letters of a large Sudoku."""
    if _PROSE_WORD.search(text) or (".." not in text and (_SHORT_WORD.search(text) or _DATE.search(text))):
        return True
    if not text.isascii() and len({cell for cell in cells if cell.isalpha() and not cell.isascii()}) > 1:
        return True
    has_blanks = not BLANKS.isdisjoint(cells) or "  " in text
    return (
        not has_blanks and _CAPITALS.search(text) is not None and (len(cells) <= SIZE or len(set(cells)) < len(cells))
    )
