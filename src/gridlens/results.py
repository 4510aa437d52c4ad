"""What solving gives: a `Result` for each picture, page or typed puzzle, with an `Answer` for each puzzle in it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from gridlens.drawing import notebook, terminal
from gridlens.errors import GridlensError
from gridlens.formats import puzzle_to_json
from gridlens.outcome import Doubt, Status
from gridlens.puzzle import Grid, Puzzle
from gridlens.settings import Point
from gridlens.solving import Clash

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridlens.scene import Scene

_SCHEMA = 1


def number_alphabet(size: int) -> tuple[str, ...]:
    return tuple(str(value) for value in range(1, size + 1))


@dataclass(frozen=True, kw_only=True)
class Answer:
    """One puzzle as it was read, and how solving it went."""

    puzzle: Puzzle
    status: Status
    solution: Grid | None
    """None for `none` and `unfinished`; one of the solutions for `multiple`."""
    entries: Grid
    """What a player added. Entries never count as clues."""
    alphabet: tuple[str, ...]
    """How the page prints each value: `alphabet[value - 1]`."""
    doubts: tuple[Doubt, ...] = ()
    clashes: tuple[Clash, ...] = ()
    corners: tuple[Point, ...] | None = None
    """Pictures only: clockwise from the puzzle's top left, in pixels of the full upright picture."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one element of `puzzles` in the command's JSON."""
        data = {
            **puzzle_to_json(self.puzzle),
            "entries": _lists(self.entries),
            "status": self.status,
            "solution": _lists(self.solution) if self.solution else None,
            "doubts": [
                {
                    "cells": _lists(doubt.cells),
                    "seen": doubt.seen,
                    "used": doubt.used,
                    "confidence": round(float(doubt.confidence), 4),
                }
                for doubt in self.doubts
            ],
            "clashes": [{"cells": _lists(clash.cells), "text": clash.text} for clash in self.clashes],
        }
        if self.alphabet != number_alphabet(self.puzzle.size):
            data["alphabet"] = list(self.alphabet)
        if self.corners:
            data["corners"] = [list(corner) for corner in self.corners]
        return data

    def __str__(self) -> str:
        return terminal.answer_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        return notebook.answer_html(self)


@dataclass(frozen=True, kw_only=True)
class Result:
    """Every puzzle of one picture, PDF page or puzzle in text, or the reason why there is none."""

    source: str
    """The argument as given; for a folder, the file's path; for a value in memory, its type, as `<bytes>`."""
    puzzles: tuple[Answer, ...] = ()
    error: GridlensError | None = None
    page: int | None = None
    line: int | None = None
    ms: float = field(default=0.0, compare=False)
    _scene: Scene | None = field(default=None, compare=False, repr=False)

    @property
    def solved(self) -> bool:
        """Whether there is a puzzle, and every puzzle has the status `solved`."""
        return bool(self.puzzles) and all(answer.status == "solved" for answer in self.puzzles)

    @property
    def solution(self) -> Grid | None:
        """The first puzzle's solution. Its `status` says how far to trust it."""
        return self.puzzles[0].solution if self.puzzles else None

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one line of the command's JSON."""
        place = {name: number for name, number in (("page", self.page), ("line", self.line)) if number is not None}
        return {
            "schema": _SCHEMA,
            "source": self.source,
            **place,
            "ms": round(self.ms, 2),
            "error": {"code": self.error.code, "message": self.error.message} if self.error else None,
            "puzzles": [answer.to_dict() for answer in self.puzzles],
        }

    def answer_picture(self) -> Image:
        """The picture with the answers drawn in, or a clean board for text. Raises `error` if there is one."""
        if self.error:
            raise self.error
        if self._scene:
            return self._scene.draw_answers(self.puzzles)

        from gridlens.drawing.board import draw_board

        return draw_board(self.puzzles[0])

    def stage_pictures(self) -> dict[str, Image]:
        """A labelled picture of each step of the reading, in order. Empty if no picture was searched."""
        return self._scene.draw_stages() if self._scene else {}

    def __str__(self) -> str:
        return terminal.result_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        return notebook.result_html(self, self._scene.draw_preview(self.puzzles) if self._scene else None)


def _lists(rows: tuple[tuple[int, ...], ...]) -> list[list[int]]:
    return [[int(value) for value in row] for row in rows]
