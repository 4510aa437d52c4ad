"""What a clue's possible texts mean for a cage of a given shape."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import cast

from gridlens.model import Cage, Operator, Puzzle
from gridlens.reading import thresholds
from gridlens.reading.walls import Area
from gridlens.solving import can_reach
from gridlens.vision.values import Clue

_CLUE = re.compile(r"([-+*/]?)(0|[1-9]\d{0,6})([-+*/]?)")


@dataclass(frozen=True)
class Target:
    """One way to read a cage's clue."""

    cage: Cage
    probability: float
    """Judged from the picture alone."""
    weight: float
    """The same, lessened by whatever makes it an odd clue for this cage."""
    reachable: bool

    def odds_over(self, other: "Target") -> float:
        """How much likelier this reading is. Being out of reach is no reason to give it up more easily."""
        return self.weight / (1 if self.reachable else thresholds.UNREACHABLE_CLUE_ODDS) / other.weight


def sign_share(clues: list[Clue]) -> float:
    """The share of the clues that carry a sign."""
    signed = sum(p for clue in clues for text, p in clue.texts.items() if any(sign in text for sign in "+-*/"))
    return signed / max(1, len(clues))


def clue_text(cage: Cage) -> str:
    return f"{cage.target}{cage.op}".rstrip("=?")


def read_targets(clue: Clue, cells: Area, blank: Puzzle, *, signed: bool) -> list[Target]:
    """The readings of a clue, weightiest first. `signed` is whether the board prints its operators."""
    texts = {text: p for text, p in clue.texts.items() if text}
    total = sum(texts.values())
    probabilities: dict[Cage, float] = defaultdict(float)
    weights: dict[Cage, float] = defaultdict(float)
    for text, p in texts.items():
        if p / total > thresholds.MIN_CLUE_PROBABILITY and (match := _CLUE.fullmatch(text)):
            sign = match[3] or match[1]
            op, prior = _operator(sign, cells, blank, signed)
            cage = Cage(cells, op, int(match[2]))
            probabilities[cage] += p / total
            weights[cage] += p / total * prior * (thresholds.NEEDLESS_SIGN_ODDS if match[1] and match[3] else 1)
    targets = []
    for cage, weight in weights.items():
        reachable = can_reach(blank, cage)
        odds = 1 if reachable else thresholds.UNREACHABLE_CLUE_ODDS
        targets.append(Target(cage, probabilities[cage], weight * odds, reachable))
    return sorted(targets, key=lambda target: -target.weight)


def _operator(sign: str, cells: Area, blank: Puzzle, signed: bool) -> tuple[Operator, float]:
    if len(cells) == 1:
        return "=", thresholds.NEEDLESS_SIGN_ODDS if sign else 1
    if blank.kind == "killer":
        return "+", thresholds.NEEDLESS_SIGN_ODDS if sign and not signed else 1
    return cast(Operator, sign or "?"), 1 if bool(sign) == signed else thresholds.ODD_SIGN_ODDS
