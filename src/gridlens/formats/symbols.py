"""The characters that stand for the cells of a Sudoku."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase, digits

from gridlens.model import MAX_SIZE, box_shapes

SIZE = 9
CELLS = SIZE * SIZE
SIZES = frozenset(size for size in range(MAX_SIZE + 1) if box_shapes(size))
BLANKS = frozenset(["", *"0._xX*-?"])
NOTHINGS = frozenset(["None", "null", "NULL", "nil", "NaN", "nan", "NA", "-1"])
"""How programs print a missing value. Beside another sign for blanks it is a damaged cell."""
LETTERS = ascii_uppercase[:MAX_SIZE]
ABOVE_NINE = frozenset([*LETTERS, *"abcdefg", *map(str, range(10, MAX_SIZE + 1))])
UP_TO_NINE = BLANKS | NOTHINGS | frozenset(digits)
SYMBOLS = UP_TO_NINE | ABOVE_NINE
WORD = re.compile(r"""[^\s,;:|/=&!"'`\[\]{}()]+""")
ROUNDED_NUMBER = re.compile(r"\b\d(?:[.,]\d{1,20})?[eE]\+(?:1[2-5]|[3-7]\d|80)\b|\b[1-9]\d{14}0{45,66}\b")
"""A puzzle that a spreadsheet took for a number, of which it keeps 15 digits."""

_UP_TO_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+"|"|#(?=N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?))*+')
"""A spreadsheet's error codes are damaged cells, not comments."""
_WHOLE_NUMBER = re.compile(r"0?(\d\d?)(?:[.,]0*)?(?:e\+00)?|1(?:[.,](\d)0*)?e\+01", re.IGNORECASE)
_LOOKALIKES = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("·•・。□∙⋅", ".")
    | dict.fromkeys("\u2010\u2011\u2012–—−ー─━═┄┅┈┉╌╍", "-")
    | dict.fromkeys("│┃║¦┆┇┊┋╎╏", "|")
    | dict.fromkeys("\u2018\u2019“”", '"')
    | dict.fromkeys("\ufeff\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufe0f\u20e3", "")
    | {"×": "x", "、": ",", "\u3007": "0"}
)
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_LONGEST_TYPED_LINE = 20_000
"""Nobody types more, and one character can unfold into eighteen."""


def to_ascii(line: str) -> str:
    """`line` with full-width, foreign and typographic characters made ASCII."""
    if line.isascii() or len(line) > _LONGEST_TYPED_LINE:
        return line
    line = unicodedata.normalize("NFKC", line).translate(_LOOKALIKES)
    return _FOREIGN_DIGIT.sub(lambda digit: str(int(digit[0])), line)


def plain(line: str) -> str:
    """`line` without its comment."""
    before = _UP_TO_COMMENT.match(line) if "#" in line else None
    return before[0] if before else line


def cell_of(field: str) -> str:
    """The symbol in a field that holds one cell, without the quotes, zeros and decimals that programs add."""
    symbol = field.strip(" \t\"'=[]{}()")
    if len(symbol) < 2:
        return symbol
    if number := _WHOLE_NUMBER.fullmatch(symbol):
        return number[1] or f"1{number[2] or 0}"
    return symbol[0] if symbol in ("..", "__", "--") else symbol


def share_of(symbols: Sequence[str], known: frozenset[str] = UP_TO_NINE) -> float:
    """The fraction of `symbols` that can stand for a cell."""
    return sum(map(known.__contains__, symbols)) / max(len(symbols), 1)


def suits(size: int, symbols: Sequence[str]) -> bool:
    """Whether a Sudoku of this size could be meant. A wide table with nothing above 9 is a 9×9 with slips."""
    return size in SIZES and (size <= SIZE or not ABOVE_NINE.isdisjoint(symbols))


def excerpt(text: str) -> str:
    """`text` quoted, and short enough for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
