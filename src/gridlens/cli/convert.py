"""`gridlens convert`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Unpack

import click

from gridlens.cli.conversions import Conversion, Converter
from gridlens.cli.exits import ALL_SOLVED, FAILED, ending_quietly
from gridlens.cli.items import every_item
from gridlens.cli.options import INPUT_HELP, Options, reading_options, settings_of
from gridlens.cli.outlet import Outlet, outlet_options, plan_outlet
from gridlens.cli.progress import ProgressBar
from gridlens.cli.reports import Report
from gridlens.cli.saving import SaveError, check_replaceable
from gridlens.cli.scheduling import cores, reports_in_order
from gridlens.errors import GridlensError
from gridlens.exporting import FORMATS
from gridlens.formats.values import Export
from gridlens.inputs.sources import expand_folders
from gridlens.phrases import listed
from gridlens.pipeline import keep_answer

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
_INPUT = attrgetter("source", "stem")
_JSON_HELP = "Print a line of JSON for each picture, page or typed puzzle, with each puzzle's converted text."


def _reading_parameters() -> list[click.Parameter]:
    """Those of the other commands, but for the ones that mean something else here."""
    command = click.command()(reading_options("")(lambda: None))
    return [each for each in command.params if each.name not in ("as_json", "output", "stages")]


@click.command(epilog=_EPILOG)
@outlet_options(default="what the name after -o implies")
@click.option("--json", "as_json", is_flag=True, help=_JSON_HELP)
def convert(to: str | None, **options: Unpack[Options]) -> None:
    """Write puzzles as text, as a link or as a clean board."""
    settings = settings_of(options)
    outlet = _planned(to, options["output"], as_json=options["as_json"])
    with ending_quietly():
        sources = expand_folders(options["inputs"])
        if outlet.file:
            check_replaceable(outlet.file, sources, options["force"])
        converter = Converter(
            format_name=outlet.format_name,
            task=keep_answer,
            is_quick=True,
            settings=settings,
            as_json=options["as_json"],
        )
        items = every_item(sources, options["pages"])
        with closing(reports_in_order(items, converter, options["jobs"] or cores())) as reports:
            sys.exit(_Delivery(outlet, as_json=options["as_json"]).run(reports))


convert.params += _reading_parameters()


def _planned(to: str | None, output: str | None, *, as_json: bool) -> Outlet:
    outlet = plan_outlet(to, output)
    if not to and not outlet.file:
        raise click.UsageError(f"Give --to with the format to write: {listed(FORMATS, 'or')}.")
    if as_json and outlet.format.is_drawing and outlet.is_standard_output:
        raise click.UsageError(f"With --json the records go to standard output, so name a file: -o puzzles.{to}.")
    return outlet


class _Delivery:
    """Says what there is to say about each report as the outlet takes its puzzles."""

    def __init__(self, outlet: Outlet, *, as_json: bool) -> None:
        self._outlet = outlet
        self._only_records = as_json and outlet.is_standard_output
        self._bar = ProgressBar(sys.stderr)
        self._exit_code = ALL_SOLVED
        self._left_out_entries = False

    def run(self, reports: Iterable[Report]) -> int:
        with closing(self._bar):
            conversions = self._announced(reports)
            if self._only_records:
                conversions = (replace(conversion, exports=()) for conversion in conversions)
            # In a folder each input has files of its own.
            groups = groupby(conversions, _INPUT) if self._outlet.folder else [(("", ""), conversions)]
            for (_, stem), group in groups:
                self._write((export for conversion in group for export in conversion.exports), stem)
        return self._exit_code

    def _write(self, exports: Iterator[Export], stem: str) -> None:
        try:
            self._say(self._outlet.deliver(self._minding_entries(exports), stem))
        except (GridlensError, SaveError) as error:
            self._exit_code = FAILED
            self._say(f"Error: {error}")

    def _announced(self, reports: Iterable[Report]) -> Iterator[Conversion]:
        for report in reports:
            self._exit_code = max(self._exit_code, report.exit_code)
            if sys.stdout.isatty():
                self._bar.clear()
            if report.text:
                with ending_quietly():  # or a closed pipe would be blamed on the file that is being written
                    click.echo(report.text)
            for note in report.notes:
                self._say(note)
            if isinstance(report, Conversion):
                yield report
            self._bar.advance(report.progress)

    def _minding_entries(self, exports: Iterable[Export]) -> Iterator[Export]:
        kinds = self._outlet.format.kinds_with_entries
        for export in exports:
            if not self._left_out_entries and export.has_entries and export.puzzle.kind not in kinds:
                self._left_out_entries = True
                keepers = [
                    name for name in ("fpuzzles", "json") if export.puzzle.kind in FORMATS[name].kinds_with_entries
                ]
                self._say(f"Only the clues are written. To keep the player's entries, use {listed(keepers, 'or')}.")
            yield export

    def _say(self, note: str) -> None:
        if note:
            self._bar.clear()
            click.echo(note, err=True, color=True)
