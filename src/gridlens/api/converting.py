"""From whatever holds puzzles to another format."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import Literal, overload

from gridlens.api.calls import solve_all
from gridlens.api.values import Result
from gridlens.drawing.files import write_file
from gridlens.formats.table import FORMATS
from gridlens.formats.values import Export
from gridlens.formats.writing import Format
from gridlens.inputs.pages import PageChoice
from gridlens.inputs.sources import Source
from gridlens.model import Kind
from gridlens.reading.settings import DEFAULT_TIME_LIMIT
from gridlens.results import Answer, number_alphabet

TextFormat = Literal[
    "line", "sdk", "csv", "tatham", "cages", "json", "fpuzzles", "sudokupad", "sudokuwiki", "sudokuexchange", "svg"
]
BinaryFormat = Literal["png", "pdf"]
Corners = Iterable[Iterable[float]] | None


@overload
def convert(
    source: Source,
    /,
    to: TextFormat,
    *,
    pages: PageChoice | None = None,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Corners = None,
    time_limit: float = ...,
) -> str: ...
@overload
def convert(
    source: Source,
    /,
    to: BinaryFormat,
    *,
    pages: PageChoice | None = None,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Corners = None,
    time_limit: float = ...,
) -> bytes: ...
def convert(
    source: Source,
    /,
    to: TextFormat | BinaryFormat,
    *,
    pages: PageChoice | None = None,
    kind: Kind | None = None,
    size: int | None = None,
    corners: Corners = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> str | bytes:
    """Every puzzle of `source` in another format: bytes for "png" and "pdf", else text without a final line end.

    The other arguments are those of `solve`. Raises `GridlensError` if any part of the input can't be used, or if the
    format can't hold a puzzle; pages without one are passed over. Warns of each grid that is left out, and of each
    reading that is in doubt.

    >>> convert([[1, 0, 0, 0], [0, 0, 1, 2], [0, 1, 0, 0], [0, 0, 3, 0]], "tatham")
    '2x2:1e1_2a1d3a'
    """
    if to not in FORMATS:
        raise ValueError(f"The format must be one of {', '.join(FORMATS)}, not {to!r}.")
    target = FORMATS[to]
    results = solve_all(source, pages=pages, kind=kind, size=size, corners=corners, time_limit=time_limit)
    cautions: list[str] = []
    written = b"".join(write_file(target, _exports(results, target, cautions)))
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    return written if target.is_binary else written.decode().removesuffix("\n")


def export_of(answer: Answer, target: Format) -> Export:
    """The solution goes only where it is listed as data, and only if it is trusted."""
    solution = answer.solution if target.lists_solution and answer.status == "solved" else None
    return Export(
        answer.puzzle,
        solution,
        entries=answer.entries,
        alphabet=None if answer.alphabet == number_alphabet(answer.puzzle.size) else answer.alphabet,
        status=answer.status,
        doubts=answer.doubts,
    )


def caution_about(answer: Answer) -> str:
    """Why not to pass this puzzle on unseen, or nothing."""
    if answer.status == "unsure":
        return "The reading is unsure. Compare what was written with the picture."
    fault = {
        "multiple": "The puzzle has several solutions",
        "none": "The puzzle has no solution",
        "unfinished": "The puzzle wasn't solved within the time limit",
    }.get(answer.status)
    return f"{fault}{', so it may have been misread' if answer.corners else ''}." if fault else ""


def _exports(results: Iterable[Result], target: Format, cautions: list[str]) -> Iterator[Export]:
    blank_page, found_any = None, False
    for result in results:
        if result.error and result.error.code == "no_puzzle" and result.page:
            blank_page = result.error
            if result._scene and result._scene.page.boards:
                cautions.append(f"Page {result.page} was left out. {result.error.message}")
        elif result.error:
            raise result.error
        found_any = found_any or bool(result.puzzles)
        words = [
            *result.notes,
            *(caution_about(answer) for answer in result.puzzles if answer.corners or answer.status == "unsure"),
        ]
        cautions += (f"Page {result.page}: {each}" if result.page else each for each in words if each)
        yield from (export_of(answer, target) for answer in result.puzzles)
    if blank_page and not found_any:
        raise blank_page
