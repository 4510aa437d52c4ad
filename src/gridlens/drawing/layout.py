"""What a booklet can be asked to look like. It loads no drawing, so that a command can check it first."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Paper = Literal["a4", "letter", "a5"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792), "a5": (419.53, 595.28)}
"""Width and height in points."""
GRIDS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 9: (3, 3), 12: (3, 4)}
"""The columns and rows for so many puzzles to a page."""


@dataclass(frozen=True)
class Layout:
    title: str = ""
    paper: Paper = "a4"
    per_page: int | None = None
    """By default as many as leave room for pencil marks."""
    has_key: bool | None = None
    """By default there is one, but for a lone puzzle that was read: its player wants a clean copy, not the answer."""
    shows_seeds: bool = False
    font: Path | None = None
    """A TrueType file for the title."""


USUAL = Layout()
