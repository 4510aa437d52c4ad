"""What `check`, `hint` and `explain` say about a puzzle."""

from dataclasses import dataclass
from typing import Any, Literal

from gridlens.model import Cell, all_cells
from gridlens.results import Answer, Finding, as_lists
from gridlens.tutor.values import Grade, Step

Level = Literal[1, 2, 3]
"""Where to look, which technique, the move."""


@dataclass(frozen=True, kw_only=True)
class Check(Finding):
    """Which entries are wrong. It holds no solution."""

    mistakes: tuple[Cell, ...] = ()
    unclear: tuple[Cell, ...] = ()
    """Entries that look wrong but may have been misread, or whose being right or wrong depends on a doubt."""

    @property
    def complete(self) -> bool:
        """Whether the board is full and right."""
        if self.status in ("none", "unfinished") or self.mistakes or self.unclear or self.may_lack_a_rule:
            return False
        return all(self.puzzle.givens[r][c] or self.entries[r][c] for r, c in all_cells(self.puzzle.size))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "mistakes": as_lists(self.mistakes),
            "unclear": as_lists(self.unclear),
            "complete": self.complete,
            "verdict": self._verdict(),
        }


@dataclass(frozen=True, kw_only=True)
class Hint(Check):
    """What to do next, with nothing that `level` withholds."""

    level: Level
    text: str = ""
    """Empty if there is nothing to hint at: the board is full, or the puzzle doesn't have exactly one solution."""
    cells: tuple[Cell, ...] = ()
    technique: str | None = None
    """From level 2."""
    steps: tuple[Step, ...] = ()
    """At level 3: the entries to erase, or else each deduction up to the next digit."""

    def to_dict(self) -> dict[str, Any]:
        hint: dict[str, Any] = {"text": self.text, "cells": as_lists(self.cells)}
        if self.technique:
            hint["technique"] = self.technique
        data = super().to_dict() | {"level": self.level, "hint": hint if self.text else None}
        if self.steps:
            hint["place"] = as_lists([move for step in self.steps for move in step.place])
            hint["remove"] = as_lists([move for step in self.steps for move in step.remove])
            hint["trial"] = any(step.trial for step in self.steps)
            data["steps"] = list(map(step_to_json, self.steps))
        return data


@dataclass(frozen=True, kw_only=True)
class Explanation(Answer):
    """Every deduction from the clues to the solution. The player's entries play no part."""

    steps: tuple[Step, ...] = ()
    """As far as they got for `unfinished`; empty for `multiple` and `none`."""
    grade: Grade | None = None
    """None unless the steps reach the solution."""

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "grade": {"score": self.grade.score, "label": self.grade.label} if self.grade else None,
            "steps": list(map(step_to_json, self.steps)),
            "verdict": self._verdict(),
        }


def step_to_json(step: Step) -> dict[str, Any]:
    return {
        "technique": step.technique,
        "text": step.text,
        "cells": as_lists(step.cells),
        "place": as_lists(step.place),
        "remove": as_lists(step.remove),
        "trial": step.trial,
    }
