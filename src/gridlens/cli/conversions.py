"""What `convert` writes and says for one item, made ready wherever the item is read."""

import json
from dataclasses import dataclass

from gridlens.cli.exits import FAILED, exit_code
from gridlens.cli.naming import stem_of_input
from gridlens.cli.reports import Report, Reporter
from gridlens.converting import caution_about, export_of
from gridlens.drawing import wording
from gridlens.errors import GridlensError
from gridlens.exporting import format_named
from gridlens.formats.values import Export
from gridlens.inputs.items import Item
from gridlens.phrases import printable
from gridlens.pipeline import keep_answer, run_item
from gridlens.results import Answer, Finding, Result, shared_fields


@dataclass(frozen=True, kw_only=True)
class Conversion(Report):
    source: str
    exports: tuple[Export, ...]
    """The puzzles that the format can hold."""


@dataclass(frozen=True, kw_only=True)
class Converter(Reporter):
    format_name: str | None
    """A name, as workers can't be sent the format's functions."""

    def report(self, item: Item) -> Report:
        try:
            return self._convert(item, run_item(item, self.settings, keep_answer))
        except Exception as error:
            return self.report_fault(item, repr(error))

    def _convert(self, item: Item, result: Result[Answer]) -> Conversion:
        target = format_named(self.format_name)
        exports, code = [], exit_code(result)
        outcomes: list[dict[str, object]] = []
        notes = self._notes(result)
        for number, answer in enumerate(result.puzzles, 1):
            export = export_of(answer, target)
            try:
                outcomes.append({"text": target.text_of(export), "error": None})
                exports.append(export)
                words = _cautions(answer)
            except GridlensError as error:
                outcomes.append({"text": None, "error": {"code": error.code, "message": error.message}})
                words, code = [f"{error.message} [{error.code}]"], FAILED
            if words:
                which = f", puzzle {number}" if len(result.puzzles) > 1 else ""
                note = "\n  ".join(map(printable, words))
                notes.append(self.error_look.fit(f"{wording.place(result)}{which}: {note}"))
        return Conversion(
            text=_json_line(result, outcomes) if self.as_json else "",
            notes=() if self.as_json else tuple(notes),
            exit_code=code,
            progress=item.progress,
            stem=stem_of_input(item),
            source=item.source,
            exports=tuple(exports),
        )


def _cautions(answer: Answer) -> list[str]:
    """The doubts and clashes, with no word about the solution."""
    if not (caution := caution_about(answer)):
        return []
    return [caution, *(text for _, text in wording.notes(Finding(**shared_fields(answer))))]


def _json_line(result: Result[Answer], outcomes: list[dict[str, object]]) -> str:
    record = result.to_dict()
    for fields, outcome in zip(record["puzzles"], outcomes, strict=True):
        del fields["solution"]
        fields |= outcome
    return json.dumps(record, separators=(",", ":"))
