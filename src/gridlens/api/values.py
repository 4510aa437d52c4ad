"""What the public calls return: the plain values of `results`, able to print, display and draw themselves."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from typing_extensions import TypeVar

from gridlens import results
from gridlens.drawing import terminal
from gridlens.model import Grid, Puzzle
from gridlens.results import Finding, Grade, Record, plain

if TYPE_CHECKING:
    from PIL.Image import Image

    from gridlens.reading.scene import Scene, Sighting

_PREVIEW_SIDE = 900


def _puzzle_text(puzzle: Puzzle, particulars: str = "") -> str:
    return terminal.puzzle_text(puzzle, particulars, terminal.Look.of_stdout())


def _puzzle_html(puzzle: Puzzle, particulars: str = "") -> str:
    from gridlens.drawing import notebook

    return notebook.puzzle_html(puzzle, particulars)


# The model can't import what draws it, and a subclass wouldn't equal the puzzles that the readers make.
Puzzle.__str__ = _puzzle_text  # type: ignore[method-assign, assignment]
Puzzle._repr_html_ = _puzzle_html  # type: ignore[attr-defined]


class _Displayed(Finding):
    def to_dict(self) -> dict[str, Any]:
        """Plain data: one element of `puzzles` in the command's JSON."""
        return dict(plain.finding_json(self))

    def __str__(self) -> str:
        return terminal.answer_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        from gridlens.drawing import notebook

        return notebook.answer_html(self)


class Answer(results.Answer, _Displayed):
    """One puzzle as it was read, and how solving it went."""


class Check(results.Check, _Displayed):
    """Which entries are wrong. It holds no solution."""


class Hint(results.Hint, Check):
    """What to do next, with nothing that `level` withholds."""


class Explanation(results.Explanation, Answer):
    """Every deduction from the clues to the solution."""


_DISPLAYED = {public.__bases__[0]: public for public in (Answer, Check, Hint, Explanation)}
Found = TypeVar("Found", bound=Finding, default=Answer, covariant=True)


def displayed(finding: Finding) -> Any:
    return _DISPLAYED[type(finding)](**vars(finding))


@dataclass(frozen=True, kw_only=True)
class Result(Record[Found]):
    """Every puzzle of one picture, PDF page or puzzle in text, or the reason why there is none."""

    _scene: Scene | None = field(default=None, compare=False, repr=False)

    @property
    def sightings(self) -> tuple[Sighting, ...]:
        """For each of `puzzles`, what the networks saw. Empty for text."""
        return self._scene.sightings if self._scene and self.puzzles else ()

    def to_dict(self) -> dict[str, Any]:
        """Plain data: one line of the command's JSON."""
        return dict(plain.record_json(self))

    def answer_picture(self) -> Image:
        """The picture with the findings drawn in, or a clean board for text. Raises `error` if there is one."""
        if self.error:
            raise self.error
        if self._scene:
            from gridlens.drawing.scenes import answer_picture, with_hints

            return with_hints(answer_picture(self._scene, self.puzzles), self.puzzles)

        from PIL.Image import fromarray

        from gridlens.drawing.png import draw_board

        return fromarray(draw_board(self.puzzles[0]))

    def animation(self) -> bytes:
        """A GIF of the methods at play, side by side. Raises `error` if there is one."""
        if self.error:
            raise self.error
        answers = [each for each in self.puzzles if isinstance(each, results.Answer) and each.traces]
        if not answers:
            raise ValueError("There are no moves to animate. Solve with a method.")

        from gridlens.drawing.animation import draw_animation

        return draw_animation(answers)

    def stage_pictures(self) -> dict[str, Image]:
        """A labelled picture of each step of the reading, in order. Empty if no picture was searched."""
        if not self._scene:
            return {}

        from PIL.Image import fromarray

        from gridlens.drawing.stages import draw_stages, overview

        stages = draw_stages(self._scene.picture.pixels, self._scene.page)
        return {name: fromarray(pixels) for name, pixels in (stages | {"overview": overview(stages)}).items()}

    def __str__(self) -> str:
        return terminal.result_text(self, terminal.Look.of_stdout())

    def _repr_html_(self) -> str:
        from gridlens.drawing import notebook

        if not self._scene:
            return notebook.result_html(self, None)

        from gridlens.drawing.scenes import answer_picture

        return notebook.result_html(self, answer_picture(self._scene, self.puzzles, _PREVIEW_SIDE))


@dataclass(frozen=True, kw_only=True)
class FreshPuzzle:
    """A generated puzzle. It displays without its solution."""

    puzzle: Puzzle
    solution: Grid
    grade: Grade
    seed: int
    """With the same kind, size and difficulty, it gives this puzzle again."""

    def to_dict(self) -> dict[str, Any]:
        """Plain data, which `solve` and the others accept as JSON."""
        return dict(plain.generated_json(self.puzzle, self.solution, self.grade, self.seed))

    def __str__(self) -> str:
        return _puzzle_text(self.puzzle, self._particulars())

    def _repr_html_(self) -> str:
        return _puzzle_html(self.puzzle, self._particulars())

    def _particulars(self) -> str:
        return f"{self.grade.label} ({self.grade.score:.1f}), seed {self.seed}"
