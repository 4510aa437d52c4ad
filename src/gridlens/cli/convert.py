"""`gridlens convert`."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import groupby
from operator import attrgetter
from typing import Unpack

import click

from gridlens.api.pipeline import keep_answer
from gridlens.cli.conversions import Converter
from gridlens.cli.options import INPUT_HELP, Options, input_options, settings_of
from gridlens.cli.printing import Printer
from gridlens.cli.puzzle_output import PuzzleOutput, output_options
from gridlens.cli.reports import Report
from gridlens.cli.scheduling import every_item, reports_in_order
from gridlens.formats.table import FORMATS
from gridlens.formats.writing import Format
from gridlens.inputs.batches import one_by_one
from gridlens.inputs.sources import expand_folders
from gridlens.phrases import listed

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

Exit code: 0 if every puzzle was written and is solved, 1 if a page has no puzzle, or one that was written is unsure \
or hasn't one solution, 2 for any other error.
"""
_JSON_HELP = "Print a line of JSON for each picture, page or typed puzzle, with each puzzle's converted text."


@click.command(epilog=_EPILOG)
@output_options(default="what the name after -o implies")
@click.option("--json", "as_json", is_flag=True, help=_JSON_HELP)
@input_options
def convert(to: str | None, **options: Unpack[Options]) -> None:
    """Write puzzles as text, as a link or as a clean board."""
    settings, as_json, printer = settings_of(options), options["as_json"], Printer()
    sources = expand_folders(options["inputs"])
    output = PuzzleOutput(to, options["output"], options["force"], sources)
    only_records = as_json and not (output.file or output.folder)
    if not to and not output.file:
        raise click.UsageError(f"Give --to with the format to write: {listed(FORMATS, 'or')}.")
    if only_records and output.format.is_drawing:
        raise click.UsageError(f"With --json the records go to standard output, so name a file: -o puzzles.{to}.")

    converter = Converter(keep_answer, True, settings, as_json, format_name=output.format_name)
    items = one_by_one(every_item(sources, options["pages"]))
    with closing(printer.printed(reports_in_order(items, converter, options["jobs"]))) as printed:
        reports = (report for report in printed if not only_records)
        reports = _minding_entries(reports, output.format, printer)
        # In a folder each input has files of its own.
        groups = groupby(reports, attrgetter("source", "stem")) if output.folder else [(("", ""), reports)]
        for (_, stem), group in groups:
            output.write((export for report in group for export in report.exports), stem, printer)
    sys.exit(printer.exit_code)


def _minding_entries(reports: Iterable[Report], target: Format, printer: Printer) -> Generator[Report]:
    """Says once that the format has no room for them."""
    is_said = False
    for report in reports:
        for export in report.exports:
            kind = export.puzzle.kind
            if not is_said and export.has_entries and kind not in target.kinds_with_entries:
                is_said = True
                keepers = [name for name in ("fpuzzles", "json") if kind in FORMATS[name].kinds_with_entries]
                printer.say(f"Only the clues are written. To keep the player's entries, use {listed(keepers, 'or')}.")
        yield report
