"""A `Result` for each picture, page or typed puzzle, with a finding for each puzzle in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from gridlens.errors import GridlensError
from gridlens.formats.records import SCHEMA, doubt_to_json, puzzle_to_json
from gridlens.model import Grid, Puzzle, empty_grid
from gridlens.outcome import Doubt, Status
from gridlens.settings import Point
from gridlens.solving import Clash
from gridlens.solving.methods.values import Trace

if TYPE_CHECKING:
    import typing_extensions
    from PIL.Image import Image

    from gridlens.scene import Scene

    # A bare `Result` holds answers. Python has such defaults only from 3.13.
    Found = typing_extensions.TypeVar("Found", bound="Finding", default="Answer", covariant=True)
else:
    Found = TypeVar("Found", bound="Finding", covariant=True)


def number_alphabet(size: int) -> tuple[str, ...]:
    return tuple(str(value) for value in range(1, size + 1))


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One puzzle as it was read, and how many solutions it has."""

    puzzle: Puzzle
    status: Status
    entries: Grid
    """What a player added. Entries never count as clues."""
    alphabet: tuple[str, ...]
    """How the page prints each value: `alphabet[value - 1]`."""
    doubts: tuple[Doubt, ...] = ()
    clashes: tuple[Clash, ...] = ()
    corners: tuple[Point, ...] | None = None
    """Pictures only: clockwise from the puzzle's top left, in pixels of the full upright picture."""

    @property
    def may_lack_a_rule(self) -> bool:
        """Whether the clues leave several solutions, or may do, on a board that may state a rule which wasn't read.

        Any picture may: the reader sees neither words nor small numbers around the board.
        """
        has_marks = any(doubt.about and not doubt.used for doubt in self.doubts)
        return (self.status == "multiple" and self.corners is not None) or (
            has_marks and self.status in ("multiple", "unsure")
        )

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one element of `puzzles` in the command's JSON."""
        data = {
            **puzzle_to_json(self.puzzle),
            "entries": as_lists(self.entries),
            "status": self.status,
            "doubts": [doubt_to_json(doubt) for doubt in self.doubts],
            "clashes": [{"cells": as_lists(clash.cells), "text": clash.text} for clash in self.clashes],
        }
        if self.alphabet != number_alphabet(self.puzzle.size):
            data["alphabet"] = list(self.alphabet)
        if self.corners:
            data["corners"] = [list(corner) for corner in self.corners]
        return data

    def __str__(self) -> str:
        from gridlens.drawing import terminal

        return terminal.answer_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        from gridlens.drawing import notebook

        return notebook.answer_html(self)

    def _verdict(self) -> str:
        from gridlens.drawing import wording

        return wording.verdict(self)


@dataclass(frozen=True, kw_only=True)
class Answer(Finding):
    """One puzzle as it was read, and how solving it went."""

    solution: Grid | None
    """None for `none` and `unfinished`; one of the solutions for `multiple`."""
    traces: tuple[Trace, ...] = ()
    """How each method that was asked for played. The first is the one that `solution` comes from."""

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict() | {"solution": as_lists(self.solution) if self.solution else None}
        return data | {"traces": [trace.to_dict() for trace in self.traces]} if self.traces else data


@dataclass(frozen=True, kw_only=True)
class Result(Generic[Found]):
    """Every puzzle of one picture, PDF page or puzzle in text, or the reason why there is none."""

    source: str
    """The argument as given; for a folder, the file's path; for a value in memory, its type, as `<bytes>`."""
    puzzles: tuple[Found, ...] = ()
    error: GridlensError | None = None
    page: int | None = None
    line: int | None = None
    notes: tuple[str, ...] = ()
    """What the input holds but the result doesn't, in words: a grid that couldn't be read, an animation's frames."""
    ms: float = field(default=0.0, compare=False)
    _scene: Scene | None = field(default=None, compare=False, repr=False)

    @property
    def solved(self) -> bool:
        """Whether there is a puzzle, and every puzzle has the status `solved`."""
        return bool(self.puzzles) and all(answer.status == "solved" for answer in self.puzzles)

    @property
    def solution(self) -> Grid | None:
        """The first puzzle's solution, unless it is withheld. Its `status` says how far to trust it."""
        return self.puzzles[0].solution if self.puzzles and isinstance(self.puzzles[0], Answer) else None

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one line of the command's JSON."""
        place = {name: number for name, number in (("page", self.page), ("line", self.line)) if number is not None}
        return {
            "schema": SCHEMA,
            "source": self.source,
            **place,
            "ms": round(self.ms, 2),
            "error": {"code": self.error.code, "message": self.error.message} if self.error else None,
            "puzzles": [answer.to_dict() for answer in self.puzzles],
            **({"notes": list(self.notes)} if self.notes else {}),
        }

    def answer_picture(self) -> Image:
        """The picture with the findings drawn in, or a clean board for text. Raises `error` if there is one."""
        if self.error:
            raise self.error
        if self._scene:
            return self._scene.draw_answers(self.puzzles)

        from gridlens.drawing.png import draw_board

        return draw_board(self.puzzles[0])

    def animation(self) -> bytes:
        """A GIF of the methods at play, side by side. Raises `error` if there is one."""
        if self.error:
            raise self.error
        answers = [each for each in self.puzzles if isinstance(each, Answer) and each.traces]
        if not answers:
            raise ValueError("There are no moves to animate. Solve with a method.")

        from gridlens.drawing.animation import draw_animation

        return draw_animation(answers)

    def stage_pictures(self) -> dict[str, Image]:
        """A labelled picture of each step of the reading, in order. Empty if no picture was searched."""
        return self._scene.draw_stages() if self._scene else {}

    def __str__(self) -> str:
        from gridlens.drawing import terminal

        return terminal.result_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        from gridlens.drawing import notebook

        return notebook.result_html(self, self._scene.draw_preview(self.puzzles) if self._scene else None)


def bare_finding(puzzle: Puzzle, alphabet: tuple[str, ...] | None = None) -> Finding:
    """A sound puzzle with nothing written in it, for drawing."""
    return Finding(
        puzzle=puzzle,
        status="solved",
        entries=empty_grid(puzzle.size),
        alphabet=alphabet or number_alphabet(puzzle.size),
    )


def shared_fields(finding: Finding) -> dict[str, Any]:
    """What one kind of finding passes on to another, which never includes the solution."""
    return {each.name: getattr(finding, each.name) for each in fields(Finding)}


def as_lists(rows: Iterable[Iterable[int]]) -> list[list[int]]:
    return [[int(value) for value in row] for row in rows]
