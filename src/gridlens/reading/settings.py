"""What a caller can overrule, checked once for the command and for Python alike."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from gridlens.model import KINDS, MAX_KENKEN_SIZE, MAX_SIZE, Kind
from gridlens.results import Point

DEFAULT_TIME_LIMIT = 10.0
_MIN_SIZE = 3
_MIN_SIDE_PIXELS = 16


@dataclass(frozen=True, kw_only=True)
class Settings:
    """`kind`, `size` and `corners` overrule what is detected in a picture. Raises ValueError for senseless values."""

    kind: Kind | None = None
    size: int | None = None
    corners: tuple[Point, ...] | None = None
    time_limit: float = DEFAULT_TIME_LIMIT

    def __post_init__(self) -> None:
        if self.kind not in (None, *KINDS):
            raise ValueError(f"The kind must be one of {', '.join(KINDS)}, not {self.kind!r}.")
        largest = MAX_KENKEN_SIZE if self.kind == "kenken" else MAX_SIZE
        if self.size is not None and self.size not in range(_MIN_SIZE, largest + 1):
            raise ValueError(f"The size counts the cells along a side: from {_MIN_SIZE} to {largest}, not {self.size}.")
        if self.size is not None:
            object.__setattr__(self, "size", int(self.size))
        if not self.time_limit > 0:
            raise ValueError(f"The time limit must be more than 0 seconds, not {self.time_limit}.")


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
