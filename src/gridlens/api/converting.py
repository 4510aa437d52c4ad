"""From whatever holds puzzles to another format."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Literal, Unpack, overload

from gridlens.api.calls import Options, solve_all
from gridlens.api.values import Result
from gridlens.drawing.files import write_file
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.formats.writing import Format
from gridlens.inputs.sources import Source
from gridlens.model import number_alphabet
from gridlens.reading.settings import DEFAULT_TIME_LIMIT
from gridlens.results import Answer, Finding, shared_fields, wording

TextFormat = Literal[
    "line", "sdk", "csv", "tatham", "cages", "grid", "json", "candidates", "729", "clipboard", "fpuzzles", "sudokupad",
    "sudokuwiki", "sudokuexchange", "svg", "text",
]  # fmt: skip
BinaryFormat = Literal["png", "pdf"]
_FAULTS = {
    "multiple": "The puzzle has several solutions",
    "none": "The puzzle has no solution",
    "unfinished": "The puzzle wasn't solved within the time limit",
}


@overload
def convert(source: Source, /, to: TextFormat, **options: Unpack[Options]) -> str: ...
@overload
def convert(source: Source, /, to: BinaryFormat, **options: Unpack[Options]) -> bytes: ...
def convert(source: Source, /, to: TextFormat | BinaryFormat, **options: Unpack[Options]) -> str | bytes:
    """Every puzzle of `source` in another format: bytes for "png" and "pdf", else text without a final line end.

    The other arguments are those of `solve`. Raises `GridlensError` if any part of the input can't be used, or if the
    format can't hold a puzzle; pages without one are passed over. Warns of each grid that is left out, and of each
    reading that is in doubt.

    >>> convert([[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]], "tatham")
    '2x2:1e1_2a1d3a'
    """
    if to not in FORMATS:
        raise ValueError(f"The format must be one of {', '.join(FORMATS)}, not {to!r}.")
    target, cautions = FORMATS[to], list[str]()
    exports = _exports(solve_all(source, **options), target, options.get("time_limit", DEFAULT_TIME_LIMIT), cautions)
    written = b"".join(write_file(target, exports))
    # `warn` says the same words from the same line only once, so in a loop over books a lost page would go unsaid.
    caller = sys._getframe(1)
    for caution in cautions:
        warnings.warn_explicit(caution, UserWarning, caller.f_code.co_filename, caller.f_lineno)
    return written if target.is_binary else written.decode().removesuffix("\n")


def export_of(answer: Answer, target: Format, page: int | None, grading_time: float) -> Export:
    """The solution goes only where no player sees it, and only if it is trusted. So does the grade, given time."""
    solution = answer.solution if target.lists_solution and answer.status == "solved" else None
    return Export(
        answer.puzzle,
        solution,
        _grade_of(answer, grading_time) if solution and target.lists_grade and grading_time else None,
        page=page,
        entries=answer.entries,
        marks=answer.marks,
        alphabet=None if answer.alphabet == number_alphabet(answer.puzzle.board.digits) else answer.alphabet,
        status=answer.status,
        doubts=answer.doubts,
    )


def _grade_of(answer: Answer, time_limit: float) -> tuple[float, str] | None:
    from gridlens.tutor import lessons

    deadline = monotonic() + time_limit
    grade = lessons.grade(answer.puzzle, time_limit=time_limit)
    return (grade.score, grade.label) if monotonic() < deadline else None


def is_answer_key(result: Result) -> bool:
    return bool(result._scene and result._scene.page.is_key)


def cautions_about(answer: Answer) -> list[str]:
    """Why not to pass this puzzle on unseen, then its doubts and clashes, with no word about the solution."""
    if answer.status == "solved":
        return []
    if answer.status == "unsure":
        caution = "The reading is unsure. Compare what was written with the picture."
    else:
        caution = f"{_FAULTS[answer.status]}{', so it may have been misread' if answer.corners else ''}."
    return [caution, *(text for _, text in wording.notes(Finding(**shared_fields(answer))))]


def _exports(results: Iterable[Result], target: Format, time_limit: float, cautions: list[str]) -> Iterator[Export]:
    why_none, found_any = None, False
    for result in results:
        if result.error and not (result.error.code == "no_puzzle" and result.page):
            raise result.error
        if result.error and result._scene and result._scene.page.shows_a_grid:
            why_none = result.error
            cautions += [f"Page {result.page} was left out. {result.error.message}"] * (not is_answer_key(result))
        why_none, found_any = why_none or result.error, found_any or bool(result.puzzles)
        doubted = (answer for answer in result.puzzles if answer.corners or answer.status == "unsure")
        words = [*result.notes, *(" ".join(cautions_about(answer)) for answer in doubted)]
        cautions += (f"Page {result.page}: {each}" if result.page else each for each in words if each)
        yield from (export_of(answer, target, result.page, time_limit) for answer in result.puzzles)
    if why_none and not found_any:
        raise why_none
