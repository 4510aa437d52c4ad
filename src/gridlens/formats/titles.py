"""Tells a title or a footer that is written in the symbols of cells from a damaged row or puzzle."""

import re
from collections import Counter
from collections.abc import Sequence
from string import digits

from gridlens.formats.rows import Row
from gridlens.formats.symbols import BLANKS, SIZE

_SLIPS = 2
"""How many cells of a mistyped row may be wrong, missing or added."""
_LAYOUT = frozenset(" \t,;|\"'[]{}()")
_DECORATED = re.compile(r"\s*([^\w\s.]|_)\1+ ?\d+ ?\1+\s*")


def is_title(row: Row, neighbours: Sequence[Row], width: int) -> bool:
    """Whether `row` doesn't belong with its neighbours, most of which have `width` cells."""
    body = [other for other in neighbours if other is not row and len(other.cells) == width]
    if len(body) < width:
        return row.may_be_title(width)
    if _is_mistyped(row, body):
        return False
    if row.may_be_title(width):
        return True
    is_parted_alike = any(other.separator == row.separator for other in body)
    fits, strange = len(row.cells) == width, _count_strange(row, body)
    if row.separator:
        return not fits and (strange > _SLIPS or not is_parted_alike)
    return not fits or strange > 1 or not is_parted_alike


def is_footer(row: Row, above: Sequence[Row], width: int) -> bool:
    """Whether `row` differs from a run of grids in both length and signs, as a last row that was cut off doesn't."""
    return len(row.cells) != width and _count_strange(row, above) > 1


def _is_mistyped(row: Row, body: Sequence[Row]) -> bool:
    """Whether `row` is written much as `body` is, and there is a sign that the grid needs it."""
    width, clues, strange = len(body[0].cells), _clues(row), _count_strange(row, body)
    edges = body[0], body[-1]
    if strange > _SLIPS:
        return False
    if len(body) == width and any(_count_strange(edge, body[1:-1]) > max(strange, 1) for edge in edges):
        return True
    if len(row.cells) - len(clues) < min(2, width // 3):
        return False
    is_in_a_run = len(body) >= 2 * width - 1 and (len(set(clues)) >= len(clues) - 1 or not row.may_be_title(width))
    is_dotted = ".." in row.text and not strange and abs(len(row.cells) - width) <= _SLIPS
    return is_in_a_run or is_dotted or any(_is_odd(edge, body[1:-1]) for edge in edges)


def _is_odd(row: Row, body: Sequence[Row]) -> bool:
    """Whether `row` may itself be a title, which has as many cells as a row by chance."""
    clues = _clues(row)
    return len(set(clues)) < len(clues) or len(clues) == len(row.cells) or _count_strange(row, body) > 1


def _clues(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell not in BLANKS]


def is_cut_line(row: Row) -> bool:
    """Whether a row on its own is part of a puzzle: digits and one sign for blanks, with at most one slip."""
    if not row.filled or row.may_be_title(SIZE) or _DECORATED.fullmatch(row.text):
        return False
    others = Counter(character for character in row.text if character not in _LAYOUT and character not in digits)
    return others.total() - max(others[blank] for blank in BLANKS) <= 1


def _count_strange(row: Row, body: Sequence[Row]) -> int:
    """How many characters of `row` no row of `body` has, digits and dots aside."""
    usual = set(digits + ". ").union(*(other.text for other in body))
    return sum(character not in usual for character in row.text)
