"""Everything that the command prints and saves for one item, made ready wherever the item is solved."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from gridlens.api.pipeline import Task, run_item
from gridlens.api.values import Result
from gridlens.cli.exits import ALL_SOLVED, FAILED, exit_code
from gridlens.cli.naming import stem_of
from gridlens.drawing.encoding import encode_picture
from gridlens.drawing.terminal import Look, result_text
from gridlens.errors import GridlensError
from gridlens.formats import puzzle_to_line
from gridlens.inputs.items import Item
from gridlens.phrases import listed, printable
from gridlens.reading.settings import Settings
from gridlens.results import Answer, Finding, wording

if TYPE_CHECKING:
    from gridlens.drawing.books.pages import AnswerPage
    from gridlens.formats.values import Export


@dataclass(frozen=True, kw_only=True)
class Report:
    progress: float
    text: str = ""
    """For standard output."""
    notes: tuple[str, ...] = ()
    """For standard error."""
    exit_code: int = ALL_SOLVED
    count: int = 1
    """How many items it answers."""
    is_board: bool = False
    """Whether `text` needs a blank line between it and its neighbours."""
    source: str = ""
    stem: str = ""
    """What to name its files after."""
    picture: bytes | None = None
    page: AnswerPage | None = None
    """In place of `picture`, for a PDF."""
    stages: tuple[tuple[str, bytes], ...] = ()
    exports: tuple[Export, ...] = ()


@dataclass(frozen=True)
class Reporter:
    task: Task[Finding]
    is_quick: bool
    """Whether the task adds little to the time of solving."""
    settings: Settings
    as_json: bool
    picture_format: str | None = None
    with_stages: bool = False
    out_look: Look = field(default_factory=lambda: Look.of(sys.stdout))
    error_look: Look = field(default_factory=lambda: Look.of(sys.stderr))

    @property
    def draws(self) -> bool:
        return bool(self.picture_format) or self.with_stages

    def report(self, item: Item) -> Report:
        """Never raises: even a fault of ours costs only this item."""
        try:
            result = _naming_flags(run_item(item, self.settings, self.task))
            report = self._describe(item, result)
        except Exception as error:
            return self.report_fault(item, repr(error))
        try:
            return self._illustrate(report, item, result)
        except Exception as error:
            note = f"{wording.place(result)}: the pictures couldn't be drawn: {printable(repr(error))}"
            return replace(report, notes=(*report.notes, note), exit_code=FAILED)

    def report_fault(self, item: Item, cause: str) -> Report:
        message = f"gridlens failed on this input ({cause}). If memory is short, try --jobs 1; else please report it."
        error = GridlensError("unreadable", message)
        return self._describe(item, Result(source=item.source, page=item.page, line=item.line, error=error))

    def _describe(self, item: Item, result: Result[Finding]) -> Report:
        text, is_board = "", False
        if self.as_json:
            text = json_line(result.to_dict())
        elif item.in_collection:
            text = _solution_line(result)
        elif not result.error:
            text, is_board = result_text(result, self.out_look), True
        return Report(
            text=text,
            notes=tuple(self._notes(result)),
            exit_code=exit_code(result),
            progress=item.progress,
            stem=stem_of(item) if self.draws else "",
            is_board=is_board,
        )

    def _notes(self, result: Result[Finding]) -> list[str]:
        if self.as_json:  # the record holds them
            return []
        error = [result_text(result, self.error_look)] if result.error else []
        return error + [self.error_look.fit(f"{wording.place(result)}: {note}") for note in result.notes]

    def _illustrate(self, report: Report, item: Item, result: Result[Finding]) -> Report:
        if self.picture_format == "GIF" and any(isinstance(each, Answer) and each.traces for each in result.puzzles):
            report = replace(report, picture=result.animation())
        elif self.picture_format == "PDF":
            from gridlens.drawing.books.pages import answer_page

            report = replace(report, page=answer_page(item, result.puzzles, result._scene))
        elif self.picture_format and not result.error:
            report = replace(report, picture=encode_picture(result.answer_picture(), self.picture_format))
        if self.with_stages:
            stages = tuple((name, encode_picture(image, "PNG")) for name, image in result.stage_pictures().items())
            report = replace(report, stages=stages)
        return report


def _naming_flags(result: Result[Finding]) -> Result[Finding]:
    if not (error := result.error) or not error.options:
        return result
    flags = listed((f"--{option}" for option in error.options), "or")
    remedy = f"{error.remedy.removesuffix('.')} ({flags})."
    return replace(result, error=GridlensError(error.code, error.cause, remedy, error.options))


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record, separators=(",", ":"))


def _solution_line(result: Result[Finding]) -> str:
    """The one solution, or a word that says why there isn't one."""
    if result.error:
        return result.error.code
    (answer,) = result.puzzles
    if not (result.solved and result.solution):
        return answer.status
    return puzzle_to_line(result.solution, answer.alphabet if max(map(len, answer.alphabet)) == 1 else None)
