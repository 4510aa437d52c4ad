"""The characters that stand for the cells of a 9×9 Sudoku."""

import re
import unicodedata
from collections.abc import Sequence

from gridlens.errors import GridlensError
from gridlens.puzzle import Puzzle, cell_name, grid_from_values

SIZE = 9
CELLS = SIZE * SIZE
BLANKS = frozenset(["", *"0._xX*-?"])
VALUES = dict.fromkeys(BLANKS, 0) | {str(value): value for value in range(1, SIZE + 1)}

_COMMENT = re.compile(r"#(?!N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?)")
"""A spreadsheet's error codes are damaged cells, not comments."""
_LOOKALIKES = (
    dict.fromkeys("·•・。□", ".")
    | dict.fromkeys("\u2010\u2011\u2012–—−─━═", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("\u2018\u2019“”", '"')
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", "")
    | {"×": "x", "、": ","}
)


def to_ascii(line: str) -> str:
    """`line` with full-width, foreign and typographic characters made ASCII."""
    if line.isascii():
        return line
    return "".join(
        str(unicodedata.decimal(character)) if character.isdecimal() else _LOOKALIKES.get(character, character)
        for character in unicodedata.normalize("NFKC", line)
    )


def plain(line: str) -> str:
    """`line` in ASCII, without its comment."""
    return _COMMENT.split(to_ascii(line), maxsplit=1)[0].rstrip("\r\n\x1a")


def share_of_cells(symbols: Sequence[str]) -> float:
    """The fraction of `symbols` that can stand for a cell."""
    return sum(map(VALUES.__contains__, symbols)) / max(len(symbols), 1)


def sudoku_from(symbols: Sequence[str]) -> Puzzle:
    """The Sudoku with these 81 cells."""
    try:
        values = [VALUES[symbol] for symbol in symbols]
    except KeyError as error:
        symbol = error.args[0]
        where = cell_name(divmod(symbols.index(symbol), SIZE))
        message = f"{excerpt(symbol)} at {where} is not a cell. Use 1 to 9, and . or 0 for a blank."
        raise GridlensError("invalid_puzzle", message) from None
    return Puzzle(kind="sudoku", size=SIZE, givens=grid_from_values(values, SIZE))


def excerpt(text: str) -> str:
    """`text` quoted, and short enough for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
