"""The words in which a result is told, for pictures and text alike."""

from dataclasses import dataclass
from typing import Literal

from gridlens.model import Cell

Status = Literal["solved", "unsure", "multiple", "none", "unfinished"]


@dataclass(frozen=True)
class Doubt:
    """Cells that are uncertain or were repaired: what they looked like, and what was used. A blank is `""`."""

    cells: tuple[Cell, ...]
    seen: str
    used: str
    confidence: float
    """The probability of `used`, judged from the picture alone."""
    about: Literal["rule"] | None = None
    """Set where the doubt is whether marks in `cells` state a rule."""
