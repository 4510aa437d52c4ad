"""What a caller can overrule, checked once for the command and for Python alike."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from gridlens.model import KIND_FACTS, KINDS, MAX_SIZE, RULES, Cell, Kind, Rule, rule_named
from gridlens.results import Point

DEFAULT_TIME_LIMIT = 10.0
_MIN_SIZE = 3
_MIN_SIDE_PIXELS = 16
_CELL = r"\s*r([0-9]{1,3})c([0-9]{1,3})\s*"

Marks = Iterable[Iterable[int | Iterable[int]]]
"""For each cell its values, or one number in which bit 0 stands for the value 1."""
Correction = tuple[tuple[Cell, ...], str]
"""A cell, which may lie just off the board, or two neighbours; and what is printed there."""
NAMED_RULES = tuple(name for name, sort in RULES.items() if sort.placement == "board")
"""Those that need no cells, so that a page may state them in words alone."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`kind`, `size` and `corners` overrule what is detected in a picture. Raises ValueError for senseless values."""

    kind: Kind | None = None
    size: int | None = None
    corners: tuple[Point, ...] | None = None
    time_limit: float = DEFAULT_TIME_LIMIT
    rules: tuple[Rule, ...] = ()
    corrections: tuple[Correction, ...] = ()
    entries: Iterable[Iterable[int]] | None = None
    marks: Marks | None = None

    @property
    def overrule_detection(self) -> bool:
        return bool(self.kind or self.size or self.corners)

    @property
    def name_cells(self) -> bool:
        """Whether they are meant for one particular puzzle."""
        return bool(self.corrections) or self.entries is not None or self.marks is not None

    def __post_init__(self) -> None:
        if self.kind not in (None, *KINDS):
            raise ValueError(f"The kind must be one of {', '.join(KINDS)}, not {self.kind!r}.")
        largest = KIND_FACTS[self.kind].largest if self.kind else MAX_SIZE
        if self.size is not None and self.size not in range(_MIN_SIZE, largest + 1):
            raise ValueError(f"The size counts the cells along a side: from {_MIN_SIZE} to {largest}, not {self.size}.")
        if self.size is not None:
            object.__setattr__(self, "size", int(self.size))
        if not self.time_limit > 0:
            raise ValueError(f"The time limit must be more than 0 seconds, not {self.time_limit}.")


def rule_from_name(name: str) -> Rule:
    if not (sort := rule_named(name)) or sort.name not in NAMED_RULES:
        raise ValueError(f"A rule that is given by its name must be one of {', '.join(NAMED_RULES)}, not {name!r}.")
    return sort()


def correction(place: object, text: object) -> Correction:
    """`place` is a name such as r1c8 or r1c1-r1c2, a row and a column from 0, or two such pairs."""
    cells: Any = place
    if isinstance(place, str) and re.fullmatch(rf"(?i){_CELL}([-,/]?{_CELL})?", place):
        cells = [(int(row) - 1, int(column) - 1) for row, column in re.findall(f"(?i){_CELL}", place)]
    match cells:
        case [Integral() as row, Integral() as column] | [[Integral() as row, Integral() as column]]:
            named: tuple[Cell, ...] = ((int(row), int(column)),)
        case [[Integral(), Integral()], [Integral(), Integral()]]:
            named = tuple((int(row), int(column)) for row, column in cells)
        case _:
            raise ValueError(f"{place!r} names no cell. Write r1c8 for row 1, column 8, or r1c1-r1c2 for between two.")
    return named, "" if text is None else str(text).strip()


def correction_from_text(text: str) -> Correction:
    if match := re.fullmatch(f"(?i)(?P<one>{_CELL})(?P<sign>[<>])(?P<other>{_CELL})", text):
        return correction(match["one"] + match["other"], match["sign"])
    place, sign, value = text.partition("=")
    if not sign:
        raise ValueError("Write a place, =, and what it holds, as in r1c8=10+, r2c3=7 or 'r1c1-r1c2=>'.")
    return correction(place, value)


def corners_from_text(text: str) -> tuple[Point, ...]:
    """Read and check `x,y,x,y,x,y,x,y`."""
    try:
        numbers = [float(part) for part in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) != 8:
        raise ValueError("The corners must be eight numbers, x,y for each, clockwise from the puzzle's top left.")
    return clockwise_corners(zip(numbers[::2], numbers[1::2], strict=True))


def clockwise_corners(corners: Iterable[Iterable[float]]) -> tuple[Point, ...]:
    """Check four corners given in order around a board, and list them clockwise from the first."""
    try:
        points = [(float(x), float(y)) for x, y in corners]
    except (TypeError, ValueError):
        points = []
    if len(points) != 4 or not all(math.isfinite(x) and math.isfinite(y) for x, y in points):
        raise ValueError("The corners must be four x,y pairs of numbers, clockwise from the puzzle's top left.")
    sides = [complex(*points[i]) - complex(*points[i - 1]) for i in range(4)]
    if min(map(abs, sides)) < _MIN_SIDE_PIXELS:
        raise ValueError("The corners are too close together. Give them in pixels of the picture.")
    turns = [(sides[i] / abs(sides[i]) * abs(sides[i - 1]) / sides[i - 1]).imag for i in range(4)]
    if min(turns) > 0.05:
        return tuple(points)
    if max(turns) < -0.05:
        return (points[0], *reversed(points[1:]))
    raise ValueError("The corners don't enclose a board. Give them clockwise from the puzzle's top left.")
