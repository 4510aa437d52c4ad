"""What `convert` writes and says for one item, made ready wherever the item is read."""

from dataclasses import dataclass
from typing import Any

from gridlens.api.converting import caution_about, export_of
from gridlens.api.values import Result
from gridlens.cli.exits import FAILED, exit_code
from gridlens.cli.naming import stem_of_input
from gridlens.cli.reports import Report, Reporter, json_line
from gridlens.errors import GridlensError
from gridlens.formats.table import format_named
from gridlens.inputs.items import Item
from gridlens.phrases import printable
from gridlens.results import Answer, Finding, plain, shared_fields, wording


@dataclass(frozen=True, kw_only=True)
class Converter(Reporter):
    format_name: str | None
    """A name, as workers can't be sent the format's functions."""

    def _describe(self, item: Item, result: Result[Any]) -> Report:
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
                outcomes.append({"text": None, "error": plain.error_json(error)})
                words, code = [f"{error.message} [{error.code}]"], FAILED
            if words:
                which = f", puzzle {number}" if len(result.puzzles) > 1 else ""
                note = "\n  ".join(map(printable, words))
                notes.append(self.error_look.fit(f"{wording.place(result)}{which}: {note}"))
        return Report(
            text=_record(result, outcomes) if self.as_json else "",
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


def _record(result: Result[Answer], outcomes: list[dict[str, object]]) -> str:
    record = result.to_dict()
    for fields, outcome in zip(record["puzzles"], outcomes, strict=True):
        del fields["solution"]
        fields |= outcome
    return json_line(record)
