"""What `solve`, `check`, `hint` and `explain` have in common: from their inputs to their exit code."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, nullcontext
from itertools import chain, islice
from typing import TYPE_CHECKING, NoReturn

import click

from gridlens.cli.bulk import answer_in_bulk, suits_kernel
from gridlens.cli.exits import ALL_SOLVED, FAILED, ending_quietly
from gridlens.cli.items import every_item
from gridlens.cli.options import Options, settings_of
from gridlens.cli.progress import ProgressBar
from gridlens.cli.reports import Report, Reporter
from gridlens.cli.saving import Destination, SaveError, plan_destination
from gridlens.cli.scheduling import cores, reports_in_order
from gridlens.inputs.sources import expand_folders
from gridlens.pipeline import Task
from gridlens.results import Finding

if TYPE_CHECKING:
    from gridlens.cli.binding import Binding


def run(
    task: Task[Finding], options: Options, *, picture_name: str, is_quick: bool, as_lines: bool = False
) -> NoReturn:
    """`picture_name` ends the names of files in a folder. `is_quick` says that the task adds little to solving.

    `as_lines` answers each puzzle of a collection with a line in place of a board.
    """
    settings = settings_of(options)
    with ending_quietly():  # here, or click would answer Ctrl-C and a closed pipe with the code for "not solved"
        sources = expand_folders(options["inputs"])
        items = every_item(sources, options["pages"], find_collections=as_lines and not options["as_json"])
        ahead = list(islice(items, 2 if options["output"] is not None else 0))
        several = len(ahead) > 1 and not (len(sources) == 1 and ahead[1].is_later_frame)
        destination = plan_destination(options["output"], options["stages"], sources, several, options["force"])
        reporter = Reporter(
            task=task,
            is_quick=is_quick,
            settings=settings,
            as_json=options["as_json"],
            answer_format=destination.answer_format,
            with_stages=options["stages"] is not None,
        )
        jobs = options["jobs"] or cores()
        work = answer_in_bulk(items, reporter.as_json, jobs) if suits_kernel(reporter) else chain(ahead, items)
        reports = reports_in_order(work, reporter, jobs)
        try:
            with _binding(destination) as binding, closing(reports):
                code = _deliver(reports, destination, binding, picture_name)
                if binding:
                    click.echo(binding.finish(), err=True)
        except SaveError as error:
            click.echo(str(error), err=True)
            code = FAILED
        sys.exit(code)


def _binding(destination: Destination) -> AbstractContextManager[Binding | None]:
    if destination.book is None:
        return nullcontext()

    from gridlens.cli.binding import Binding

    return closing(Binding(destination.book))


def _deliver(reports: Iterator[Report], destination: Destination, binding: Binding | None, picture_name: str) -> int:
    """Print and save each report as it comes, and give the worst exit code."""
    worst, previous = ALL_SOLVED, None
    with closing(ProgressBar(sys.stderr)) as bar:
        for report in reports:
            worst = max(worst, report.exit_code)
            notes = list(report.notes)
            try:
                notes += destination.save(report, picture_name)
                if binding:
                    binding.add(report.leaf)
            except SaveError as error:
                worst = FAILED
                notes.append(str(error))
            if notes or sys.stdout.isatty():
                bar.clear()
            if report.text:
                gap = "\n" if previous and (previous.is_board or report.is_board) else ""
                click.echo(gap + report.text, color=True)
                previous = report
            for note in notes:
                click.echo(note, err=True, color=True)
            bar.advance(report.progress, report.count)
    return worst
