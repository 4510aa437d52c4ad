"""How hard a puzzle is, from the walk by its easiest techniques."""

from collections.abc import Sequence
from math import log, log1p

from gridlens.results import DIFFICULTIES, Grade
from gridlens.tutor.path import RatedDeduction
from gridlens.tutor.table import CEILINGS

_NEARLY_AS_HARD = 0.5
_WEIGHT_OF_REPEATS = 0.1
_PLAIN_LISTS = 1.5, 1.75
"""The ratings of the cage steps that only list a few combinations. Each counts 1, and a harder one more."""
_HARDER_STEP = 5
_MEDIUM_EFFORT, _HARD_EFFORT = 45, 110
"""Set so that the middle 9×9 of Keen's easy, normal and hard levels gets `easy`, `medium` and `hard`."""
_MOST_BY_EFFORT = CEILINGS["hard"] - 0.01


def grade_of(moves: Sequence[RatedDeduction], floor: float = 1.0) -> Grade:
    """The hardest technique gives the label, unless the work on cages adds up to more.

    The score is the hardest move's, and rises if many come near it.
    """
    effort = _score_of_effort(moves)
    technique = max([floor, effort, *(move.technique.rating for move in moves)])
    label = next(label for label in DIFFICULTIES if technique < CEILINGS[label])
    hardest = max([floor, *(move.rating for move in moves)])
    repeats = sum(move.rating > hardest - _NEARLY_AS_HARD for move in moves)
    score = max(effort, hardest + _WEIGHT_OF_REPEATS * log1p(max(0, repeats - 1)))
    return Grade(round(min(score, CEILINGS[label] - 0.01), 2), label)


def _score_of_effort(moves: Sequence[RatedDeduction]) -> float:
    ratings = [move.technique.rating for move in moves if move.technique.needs in ("cages", "sums")]
    effort: float = sum(1 if each < _PLAIN_LISTS[1] else _HARDER_STEP for each in ratings if each > _PLAIN_LISTS[0])
    if not effort or not moves[0].position.board.houses:
        return 0
    if moves[0].position.board.has_plain_sums:
        effort /= 2  # Players know these combinations by heart.
    way_up = log(effort / _MEDIUM_EFFORT) / log(_HARD_EFFORT / _MEDIUM_EFFORT)
    return min(CEILINGS["easy"] + way_up * (CEILINGS["medium"] - CEILINGS["easy"]), _MOST_BY_EFFORT)
