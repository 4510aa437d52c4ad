"""Deductions and grades."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from gridlens.model import Cell

Candidate = tuple[int, int, int]
"""Row and column from 0, and a value from 1."""
Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


class Link(NamedTuple):
    """Two candidates of a chain. Strong: if `start` is false, `end` is true. Weak: if it is true, `end` is false."""

    start: Candidate
    end: Candidate
    strong: bool


@dataclass(frozen=True)
class Step:
    """One deduction, which places a value or removes candidates."""

    technique: str
    text: str
    cells: tuple[Cell, ...]
    """The cells to look at."""
    place: tuple[Candidate, ...] = ()
    remove: tuple[Candidate, ...] = ()
    trial: bool = False
    """Whether it supposes a value and follows it through more than a single chain."""
    where: str = ""
    """A sentence that says where to look, and names neither the technique nor a digit."""
    uses: tuple[Candidate, ...] = ()
    """The candidates that form the pattern."""
    links: tuple[Link, ...] = ()
    rating: float = 0.0
    """How hard it is, on the scale of a grade's score."""
    lesson: str = ""
    """A sentence that teaches its technique."""


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is for a person. The score runs from 1 to about 12, much like Sudoku Explainer's."""

    score: float
    label: Difficulty


@dataclass(frozen=True)
class Walkthrough:
    """The way from the clues to the full grid. If time ran out, `finished` is false and the grade a lower bound."""

    steps: tuple[Step, ...]
    grade: Grade
    finished: bool
