"""The parts of a drawing, each with its possible readings: a sign, a stretch of line, a figure, a wall, a number."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from gridlens.model import Board, Cell
from gridlens.reading import thresholds
from gridlens.reading.others import with_others
from gridlens.reading.repair import Change, Changes, Verdict
from gridlens.results import Doubt
from gridlens.results.doubts import Subject
from gridlens.vision.values import Clue


@dataclass(frozen=True, eq=False)
class Part:
    about: Subject
    cells: tuple[Cell, ...]
    weights: Mapping[str, float]
    """For each reading, in the words of a doubt. They need not add up to 1."""

    @cached_property
    def readings(self) -> list[tuple[str, float]]:
        """With their probabilities, the likeliest first."""
        total = sum(self.weights.values())
        return sorted(((text, weight / total) for text, weight in self.weights.items()), key=lambda each: -each[1])

    @property
    def seen(self) -> str:
        return self.readings[0][0]

    def changes(self) -> list[Change]:
        costs = (math.log(self.readings[0][1] / max(chance, 1e-12)) for _, chance in self.readings)
        return [
            Change(self, rank, cost) for rank, cost in enumerate(costs) if rank and cost < thresholds.MAX_REPAIR_COST
        ]


Texts = Mapping[Part, str]


def either(about: Subject, cells: tuple[Cell, ...], text: str, chance: float, otherwise: str = "") -> Part:
    return Part(about, cells, {text: chance, otherwise: 1 - chance})


def number_weights(presence: float, clue: Clue, fits: Callable[[int], bool]) -> dict[str, float]:
    """Two networks say whether there is a number. One that can't stand here is less likely, but may be misprinted."""
    numbers = {
        text: p for text, p in clue.texts.items() if text.isdigit() and len(text) <= 2 and text == str(int(text))
    }
    weights = {
        text: presence * p * (1 if fits(int(text)) else thresholds.UNREACHABLE_CLUE_ODDS) for text, p in numbers.items()
    }
    return weights | {"": (1 - presence) * max(clue.texts.get("", 0), thresholds.UNREACHABLE_CLUE_ODDS) + 1e-9}


class Parts:
    """The likeliest reading of some parts that makes a sound drawing, and the changes that may be made to it."""

    def __init__(self, parts: Iterable[Part], count_faults: Callable[[Texts], float] = lambda _: 0) -> None:
        """Faults are what no publisher would draw, such as a line with no bulb. The solution has no say in them."""
        self._seen = {part: part.seen for part in parts}
        self.changes = sorted((change for part in self._seen for change in part.changes()), key=lambda each: each.cost)
        self._mends: Changes = ()
        self.faults = count_faults(self._seen)
        for _ in range(thresholds.MAX_MENDS):
            close = (
                each for each in self.changes[: thresholds.MAX_MENDS_TRIED] if each.cost < thresholds.MAX_CHANGE_COST
            )
            tried = [(each, count_faults(self.texts((each,)))) for each in close]
            priced = {each: each.cost + (faults - self.faults) * thresholds.FAULT_COST for each, faults in tried}
            mend = min(priced, key=priced.__getitem__, default=None)
            if mend is None or priced[mend] >= 0:
                self.changes = [replace(each, cost=max(each.cost, priced.get(each, 0))) for each in self.changes]
                break
            self._mends += (mend,)
            self.faults = dict(tried)[mend]
            self.changes = [each for each in self.changes if each.part is not mend.part]

    def texts(self, changes: Changes = ()) -> Texts:
        changed = ((change.part, change.value) for change in self._mends + changes)
        return self._seen | {part: part.readings[rank][0] for part, rank in changed if isinstance(part, Part)}

    def doubts(self, verdict: Verdict, board: Board) -> list[Doubt]:
        rival, doubts = self.texts(verdict.rival or verdict.repairs), []
        for part, used in self.texts(verdict.repairs).items():
            chances = dict(part.readings)
            least = thresholds.MIN_CONFIDENCE if used else thresholds.MIN_BLANK_CONFIDENCE
            is_on_board = all(row in range(board.rows) and column in range(board.columns) for row, column in part.cells)
            if is_on_board and (chances[used] < least or not used == part.seen == rival[part]):
                doubts.append(
                    with_others(Doubt(part.cells, part.seen, used, round(chances[used], 4), part.about), chances)
                )
        return doubts
