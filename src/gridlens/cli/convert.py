"""`gridlens convert`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Unpack

import click

from gridlens.api.converting import cautions_about, export_of, is_answer_key
from gridlens.api.pipeline import keep_answer
from gridlens.api.scheduling import every_item, reports_in_order
from gridlens.api.values import Result
from gridlens.cli.exits import ALL_SOLVED, FAILED, exit_code
from gridlens.cli.naming import stem_of_input
from gridlens.cli.options import INPUT_HELP, Options, input_options, settings_of
from gridlens.cli.puzzle_output import PuzzleOutput, output_options
from gridlens.cli.reports import Report, Reporter, json_line
from gridlens.drawing.layout import Layout
from gridlens.errors import GridlensError
from gridlens.formats.table import FORMATS, format_named
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.items import Item
from gridlens.inputs.sources import expand_folders
from gridlens.phrases import listed, printable
from gridlens.results import plain, wording

_EPILOG = f"""{INPUT_HELP} A link that holds a puzzle is read without going online.

\b
Examples:
  gridlens convert photo.jpg --to sudokupad
  gridlens convert photo.jpg -o clean.pdf
  gridlens convert book.pdf --pages 3-40 --to line -o book.sdm
  gridlens convert scans/ --to svg -o boards/
  gridlens convert 3:_a_aa_a__,a5d3m6a1a2 --to cages
  gridlens convert - --to csv < puzzles.txt

A puzzle with a rule that the format can't hold is refused by name, and the others go on.

Exit code: 0 if every puzzle was written and is solved, 1 if a page has neither a puzzle nor a key, or one that was \
written is unsure or hasn't one solution, 2 for any other error.
"""
_JSON_HELP = "Print a line of JSON for each picture, page or typed puzzle, with each puzzle's converted text."


@click.command(epilog=_EPILOG)
@output_options(default="what the name after -o implies")
@click.option("--json", "as_json", is_flag=True, help=_JSON_HELP)
@click.option("--no-grades", is_flag=True, help="Leave the grades out of a CSV or PDF, which is far quicker.")
@input_options
def convert(to: str | None, layout: Layout, no_grades: bool, **options: Unpack[Options]) -> None:
    """Write puzzles as text, as a link or as a clean board."""
    settings, as_json, sources = settings_of(options), options["as_json"], expand_folders(options["inputs"])
    output = PuzzleOutput(to, options["output"], options["force"], layout, sources)
    only_records = as_json and not (output.file or output.folder)
    if not to and not output.file:
        raise click.UsageError(f"Give --to with the format to write: {listed(FORMATS, 'or')}.")
    if only_records and output.format.is_drawing:
        raise click.UsageError(f"With --json the records go to standard output, so name a file: -o puzzles.{to}.")

    def save(reports: Iterator[Report]) -> None:
        output.save(_minding_play((report for report in reports if not only_records), output))

    converter = Converter(keep_answer, True, settings, as_json, format_name=output.format_name, grades=not no_grades)
    items = one_by_one(every_item(sources, options["pages"]))
    output.printer.run(reports_in_order(items, converter, options["jobs"]), save)


@dataclass(frozen=True, kw_only=True)
class Converter(Reporter):
    format_name: str | None
    """A name, as workers can't be sent the format's functions."""
    grades: bool

    def _describe(self, item: Item, result: Result[Any]) -> Report:
        target, record = format_named(self.format_name), result.to_dict() if self.as_json else None
        exports, code, notes = [], ALL_SOLVED if is_answer_key(result) else exit_code(result), self._notes(result)
        for at, answer in enumerate(result.puzzles):
            export = export_of(answer, target, result.page, self.settings.time_limit if self.grades else 0)
            try:
                text, error, words = target.text_of(export), None, cautions_about(answer)
                exports.append(export)
            except GridlensError as refusal:
                text, error, words, code = None, plain.error_json(refusal), [f"{refusal} [{refusal.code}]"], FAILED
            if record:
                del record["puzzles"][at]["solution"]
                record["puzzles"][at] |= {"text": text, "error": error}
            elif words:
                place = wording.place(result) + (f", puzzle {at + 1}" if len(result.puzzles) > 1 else "")
                notes.append(self.error_look.fit(f"{place}: " + "\n  ".join(map(printable, words))))
        return Report(
            text=json_line(record) if record else "",
            notes=tuple(notes),
            exit_code=code,
            progress=item.progress,
            stem=stem_of_input(item),
            source=item.source,
            exports=tuple(exports),
        )


def _minding_play(reports: Iterable[Report], output: PuzzleOutput) -> Iterator[Report]:
    """Says once that the format has no room for a player's entries or marks."""
    is_said = False
    for report in reports:
        for export in () if is_said else report.exports:
            has_room = export.puzzle.kind in output.format.kinds_with_entries
            keepers = "fpuzzles or json" if export.puzzle.kind in FORMATS["fpuzzles"].kinds_with_entries else "json"
            if export.has_entries and not has_room:
                output.printer.say(f"Only the clues are written. To keep the player's entries, use {keepers}.")
            elif export.marks and not (has_room and output.format.holds_marks):
                output.printer.say(f"The pencil marks are left out. To keep them, use {keepers}.")
            else:
                continue
            is_said = True
            break
        yield report
