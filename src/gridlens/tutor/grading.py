"""From the moves that a puzzle takes to its grade."""

from collections.abc import Sequence
from math import inf, log1p

from gridlens.results import DIFFICULTIES, Difficulty, Grade
from gridlens.tutor.path import RatedDeduction

CEILINGS: dict[Difficulty, float] = {"easy": 2.5, "medium": 3.8, "hard": 6.0, "expert": 8.5, "extreme": inf}
"""A label's techniques and scores lie below its ceiling."""

_NEARLY_AS_HARD = 0.5
_WEIGHT_OF_REPEATS = 0.1


def grade_of(moves: Sequence[RatedDeduction], floor: float = 1.0) -> Grade:
    """The hardest technique gives the label. The score is the hardest move's, and rises if many come near it."""
    technique = max([floor, *(move.technique.rating for move in moves)])
    label = next(label for label in DIFFICULTIES if technique < CEILINGS[label])
    hardest = max([floor, *(move.rating for move in moves)])
    repeats = sum(move.rating > hardest - _NEARLY_AS_HARD for move in moves)
    score = hardest + _WEIGHT_OF_REPEATS * log1p(max(0, repeats - 1))
    return Grade(round(min(score, CEILINGS[label] - 0.01), 2), label)
